"""What an action leaves behind, and what each side learns from it."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.state import Loss, Sighting
from pbem.games.solomons.rules.aftermath import settle
from tests.games.solomons.arena import Arena
from tests.games.solomons.board import OPEN_SEA, Board, told


@pytest.mark.rule("SO-F5")
def test_enemy_units_of_one_type_are_lettered_and_then_doubly_lettered():
    arena = Arena()
    arena.ship("Benson"), arena.ship("Kagero")
    for _ in range(28):
        arena.ship("Fubuki")
    settle(arena.action)
    names = [unit.name for unit in arena.turn.journal.heard_by("allies")[0].units]
    assert names[:4] == ["Benson 1", "Kagero", "Fubuki A", "Fubuki B"]
    assert names[-3:] == ["Fubuki Z", "Fubuki AA", "Fubuki BB"]


@pytest.mark.rule("SO-F4", "SO-F7")
def test_a_battle_leaves_a_sighting_of_the_enemy_ships_afloat():
    board = Board()
    board.put("allies", "A", ["Boise"], break_off=100)
    board.put("japan", "J", ["Zuiho", "Aoba", "Fubuki"], break_off=100, attack=[])
    board.put("japan", "K", ["Transport"])
    board.base("japan", "Zuiho", "Zero")
    board.ship("Aoba").damage = 1
    after = board.play()
    assert not after.fight().unnoticed
    ships = (("Zuiho", "Zuiho class", 0), ("Aoba", "Aoba class", 1), ("", "Fubuki", 0))
    here = board.theatre.places[OPEN_SEA]
    assert board.allies.sightings == [
        Sighting(1, here, "Contact J", ships),
        Sighting(1, here, "Contact K", (("", "Transport", 0),)),
    ]


@pytest.mark.parametrize(
    ("contact", "sunk", "kept"),
    [
        ("Able", False, [("Able", 1), ("Baker", 0), ("", 0)]),
        ("Able", True, [("Baker", 0), ("", 0)]),
        ("", False, [("", 1), ("Able", 0), ("Baker", 0), ("", 0)]),
    ],
)
def test_a_new_sighting_replaces_only_that_of_the_same_contact(contact, sunk, kept):
    arena = Arena()
    allies = arena.board.allies
    allies.sightings = [Sighting(0, Hex(0, 0), name, ()) for name in ("Able", "Baker", "")]
    arena.ship("Boise")
    aoba = arena.ship("Aoba")
    aoba.force.contact, aoba.lost = contact, sunk
    settle(arena.action)
    assert [(each.contact, each.turn) for each in allies.sightings] == kept


def test_only_the_twelve_latest_sightings_are_kept():
    arena = Arena()
    arena.board.allies.sightings = [Sighting(0, Hex(0, 0), "", ())] * 12
    arena.ship("Boise"), arena.ship("Aoba")
    settle(arena.action)
    assert [each.turn for each in arena.board.allies.sightings] == [1] + [0] * 11


@pytest.mark.rule("SO-L2")
@pytest.mark.parametrize(
    ("troops", "cargo", "lines"),
    [
        (0, 0, []),
        (2, 0, ["Transport 1 sinks with 2 troops."]),
        (0, 7, ["Transport 1 sinks with 7 cargo."]),
    ],
)
def test_only_its_owner_is_told_what_went_down_with_a_ship(troops, cargo, lines):
    arena = Arena()
    arena.ship("Transport", troops=troops, cargo=cargo).lost = True
    settle(arena.action)
    assert (told(arena.turn), told(arena.turn, "japan")) == (lines, [])
    assert arena.board.state.sunk == [Loss(1, "allies", "Transport", "")]


@pytest.mark.rule("SO-39", "SO-40")
def test_ammunition_spent_adds_to_what_was_spent_before():
    board = Board()
    board.put("allies", "A", ["Boise"])
    (aoba,) = board.put("japan", "J", ["Aoba"]).ships
    aoba.gun_actions = aoba.torpedo_attacks = 1
    board.play()
    assert (aoba.gun_actions, aoba.torpedo_attacks) == (2, 2)
