"""Submarines: the search for them, their torpedoes and the answer."""

import pytest

from pbem.games.coral_sea.model.events import ActionBegan, ActionKind, Shot, SubmarineFound, Weapon
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

SCREEN = ["Morris", "Anderson", "Sims"]


def shots(after, weapon):
    return [shot for shot in after.events(Shot) if shot.weapon is weapon]


@pytest.mark.rule("CS-33")
def test_a_submarine_can_sink_a_carrier():
    after = Board.duel(["Yorktown", "Astoria"], ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA]), rolls={"torpedo": [8, 7]}
    )
    assert [loss.name for loss in after.known().sunk] == ["Yorktown"]


@pytest.mark.parametrize(("destroyers", "modifier"), [(2, 2), (3, 0)])
def test_an_unseen_boat_adds_two_and_a_screen_of_three_takes_it_away(destroyers, modifier):
    after = Board.duel(["Yorktown", *SCREEN[:destroyers]], ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA])
    )
    assert [shot.roll.modifier for shot in shots(after, Weapon.TORPEDO)] == [modifier] * 2


def test_a_boat_that_was_found_loses_its_bonus():
    board = Board.quiet()
    board.put("Blue", ["Astoria"], OPEN_SEA)
    board.put("Red", ["RO-33"], "Guadalcanal")
    after = board.play(japan=force("Red", attack=[OPEN_SEA]), rolls={"naval search": [6]})
    assert [shot.roll.modifier for shot in shots(after, Weapon.TORPEDO)] == [0, 0]


def test_two_destroyers_answer_at_minus_one_and_a_sunk_boat_scores_nothing():
    after = Board.duel(SCREEN, ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA]), rolls={"depth charge": [9, 8]}
    )
    assert [shot.roll.total for shot in shots(after, Weapon.DEPTH_CHARGE)] == [8, 7]
    assert [loss.name for loss in after.known().sunk] == ["RO-33"]
    assert after.score["japan"] == 0


def test_a_boat_fires_one_salvo_in_a_phase():
    board = Board.quiet()
    board.put("Red", ["RO-33"], "Brisbane")
    forces = {name: {"sail": ["Brisbane"]} for name in ("Chicago", "Australia")}
    after = board.play(allies={"forces": forces}, japan=force("Red", attack=["Brisbane"]))
    assert len(shots(after, Weapon.TORPEDO)) == 2
    assert "one salvo" in after.outcomes("japan")["Red"]


@pytest.mark.rule("CS-21")
def test_a_submarine_is_not_intercepted_on_its_way():
    board = Board.quiet()
    board.put("Blue", SCREEN, "Solomon Sea")
    after = board.play(
        allies=air("Moresby Bomber", intercept="anything"),
        japan=force("RO-33", sail=["Solomon Sea", "Guadalcanal"]),
    )
    assert not after.events(ActionBegan)


@pytest.mark.rule("CS-21", "CS-F6")
@pytest.mark.parametrize(("die", "actions"), [(2, []), (3, [ActionKind.AIR_ATTACK])])
def test_aircraft_find_it_where_its_move_ends_on_a_die_of_the_distance_or_more(die, actions):
    board = Board.quiet()
    board.air("Cairns Bomber").steps = 0
    after = board.play(
        allies=air("Moresby Bomber", intercept="anything"),
        japan=force("RO-33", sail=["Solomon Sea"]),
        rolls={"air search": [die]},
    )
    assert [each.kind for each in after.events(ActionBegan)] == actions
    assert len(after.events(SubmarineFound)) == len(after.known().sightings) == len(actions)


@pytest.mark.rule("CS-21", "CS-F6")
@pytest.mark.parametrize(("die", "actions"), [(5, []), (6, [ActionKind.HUNT])])
def test_destroyers_hunt_a_boat_that_the_naval_search_finds(die, actions):
    board = Board.quiet()
    board.put("Blue", SCREEN, OPEN_SEA)
    board.put("Red", ["RO-33"], "Guadalcanal")
    after = board.play(japan=force("Red", sail=[OPEN_SEA]), rolls={"naval search": [die]})
    assert [each.kind for each in after.events(ActionBegan)] == actions


def test_a_submarine_sees_through_a_dummy_and_its_owner_never_knows():
    board = Board.quiet()
    board.put("Red", ["RO-33"], "Brisbane")
    sail = force("Dummy", sail=["Brisbane"])
    after = board.play(allies=sail)
    assert [each.ships for each in after.known("japan").sightings] == [()]
    assert after.seen_by("allies") == Board.quiet().play(allies=sail).seen_by("allies")
