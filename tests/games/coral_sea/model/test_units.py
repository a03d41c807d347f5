"""The values of ships, aircraft and forces."""

import pytest

from pbem.games.coral_sea.model.state import SeenShip
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import air_strength, gun_strength
from tests.games.coral_sea.board import OPEN_SEA, Board


@pytest.mark.rule("CS-29")
@pytest.mark.parametrize(
    ("name", "steps", "runs"),
    [
        ("Rabaul Bomber 1", 2, 3),
        ("Rabaul Bomber 1", 1, 2),
        ("Cairns Bomber", 2, 2),
        ("Cairns Bomber", 1, 1),
        ("Yorktown Air 1", 2, 3),
        ("Yorktown Air 1", 1, 2),
    ],
)
def test_only_land_bombers_are_halved_against_ships(name, steps, runs):
    unit = Board().air(name)
    unit.steps = steps
    assert unit.strength_against_ships == runs


@pytest.fixture
def worn():
    """Yorktown is damaged, with one air unit full, one reduced and one destroyed."""
    board = Board()
    board.ship("Yorktown").steps = board.air("Yorktown Air 2").steps = 1
    board.air("Yorktown Air 3").steps = 0
    return board


@pytest.mark.rule("CS-34")
@pytest.mark.parametrize(
    ("ship", "value"),
    [("Lexington", 9), ("Yorktown", 5), ("Astoria", 2), ("Sims", 1), ("Transports", 0)],
)
def test_strength_counts_gunnery_air_strength_and_one_for_a_destroyer(worn, ship, value):
    assert gun_strength([worn.ship(ship)]) + air_strength([worn.ship(ship)]) == value


def test_a_ship_is_seen_with_its_damage_and_the_aircraft_that_it_has_left(worn):
    assert SeenShip.of(worn.ship("Yorktown")) == SeenShip("Yorktown", Kind.CARRIER, True, (3, 2))


def test_a_sides_forces_are_listed_by_leading_ship_with_the_dummy_last():
    assert [force.name for force in Board().state.forces_of("allies")] == [
        *("TF 17", "TF 11", "Canberra", "Australia", "Chicago", "S-42", "Dummy")
    ]


def test_a_force_ranks_and_rolls_as_its_leading_ship():
    board = Board()
    ahead = board.put("Ahead", ["Astoria", "Sims"], OPEN_SEA)
    behind = board.put("Behind", ["Portland", "Morris"], OPEN_SEA)
    assert ahead.rank < behind.rank
    assert (ahead.key, board.force("allies", "Dummy").key) == ("Astoria", "allies dummy")


@pytest.mark.rule("CS-F5", "CS-F6")
def test_the_enemy_knows_a_force_by_its_contact_name_and_a_submarine_by_none():
    board = Board()
    ships, boat = board.put("Blue", ["Sims"], OPEN_SEA), board.put("Boat", ["S-42"], OPEN_SEA)
    assert [each.name_for("allies") for each in (ships, boat)] == ["Blue", "Boat"]
    assert [each.name_for("japan") for each in (ships, boat)] == ["Contact Sims", "a submarine"]
