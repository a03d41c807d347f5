"""The forces and the map that a game starts with."""

from collections import Counter

import pytest

from pbem.games.coral_sea.model.events import Arrived
from pbem.games.coral_sea.orders.wording import air_values
from tests.games.coral_sea.board import Board

AREAS = (
    *("Solomon Sea", "Coral Sea", "Guadalcanal", "Brisbane", "New Caledonia"),
    *("Ontong Java", "Gilberts", "Ellice", "Fiji"),
)
BASES = ("Rabaul", "Buna", "Port Moresby", "Cairns", "Townsville", "Guadalcanal")
# Great-circle distances in hundreds of miles, to each of the areas and then each of the bases.
TRUE_DISTANCES = {
    "Rabaul": (2, 6, 7, 14, 13, 5, 15, 15, 20, 0, 4, 5, 10, 11, 6),
    "Port Moresby": (3, 2, 9, 12, 13, 10, 19, 18, 21, 5, 1, 0, 5, 7, 9),
    "Cairns": (7, 3, 10, 8, 11, 14, 22, 20, 21, 10, 6, 5, 0, 2, 11),
    "Townsville": (9, 5, 10, 7, 11, 14, 23, 19, 20, 11, 7, 7, 2, 0, 11),
    "Kwajalein": (16, 20, 15, 24, 20, 10, 6, 13, 20, 14, 18, 19, 23, 24, 14),
}


def ships_at(board, side, place):
    forces = board.view(side).known.forces
    return [ship for force in forces if force.place == place for ship in force.ships]


def kinds(ships):
    return Counter(ship.kind.value for ship in ships)


def land_air(board, side):
    return sorted((unit.base, air_values(unit)) for unit in board.view(side).known.own_air)


@pytest.mark.rule("CS-5", "CS-58", "CS-59")
def test_japan_starts_at_rabaul_with_the_landing_group_and_five_more_destroyers():
    board = Board()
    assert {force.place for force in board.state.forces_of("japan")} == {"Rabaul"}
    assert kinds(ships_at(board, "japan", "Rabaul")) == {"destroyer": 7, "transport": 1}
    assert kinds(board.force("japan", "Landing Group").ships) == {"destroyer": 2, "transport": 1}
    aboard = {troops.name for troops in board.state.troops if troops.place == "aboard"}
    assert aboard == {"SNLF 4-3", "Engineer 1-3", "Supplies"}
    assert land_air(board, "japan") == [("Kwajalein", "6-10"), *[("Rabaul", "6-10")] * 2]


@pytest.mark.rule("CS-5", "CS-61")
def test_the_us_fleet_starts_at_pearl_harbor():
    ships = ships_at(Board(), "allies", "Pearl Harbor")
    assert kinds(ships) == {"carrier": 2, "cruiser": 5, "destroyer": 10}
    assert {ship.name for ship in ships if ship.kind != "destroyer"} == {
        *("Yorktown", "Lexington"),
        *("Minneapolis", "New Orleans", "Astoria", "Portland", "Chester"),
    }


@pytest.mark.rule("CS-62", "CS-63")
def test_australia_starts_with_three_cruisers_a_submarine_and_its_land_air():
    board = Board()
    ports = ("Port Moresby", "Cairns", "Townsville")
    in_port = [[ship.name for ship in ships_at(board, "allies", port)] for port in ports]
    assert in_port == [["Canberra"], ["Australia"], ["Chicago", "S-42"]]
    assert land_air(board, "allies") == [
        ("Cairns", "4-7"),
        ("Port Moresby", "3-2/1"),
        ("Port Moresby", "4-7"),
        ("Townsville", "4-7"),
    ]
    assert [(t.name, t.place) for t in board.state.troops if t.side == "allies"] == [
        ("Infantry 6-3", "Port Moresby")
    ]


@pytest.mark.rule("CS-57", "CS-60")
def test_japans_carriers_miss_phase_1_and_then_appear_at_rabaul():
    board = Board()
    assert board.check("japan", {"forces": {"Early": {"ships": ["Shokaku"]}}}).problems
    arrivals = board.play().events(Arrived, "japan")
    assert {each.port for each in arrivals} == {"Rabaul"}
    assert kinds(board.ship(name) for each in arrivals for name in each.ships) == {
        "carrier": 2,
        "light carrier": 1,
        "cruiser": 4,
        "destroyer": 5,
        "submarine": 2,
    }
    assert board.ship("Shokaku") in ships_at(board, "japan", "Rabaul")


@pytest.mark.rule("CS-9", "CS-65")
def test_counters_carry_the_values_that_the_source_shows():
    board = Board.quiet()
    assert board.ship("Yorktown").values[1:] == (10, 40)
    assert board.ship("Shoho").values.armor == 9
    assert board.ship("Myoko").values == (2, 10, 48)
    assert board.ship("Ushio").values == board.ship("Sims").values == (0, 8, 48)
    assert board.ship("S-42").values == (2, 8, 26)
    board.ship("Canberra").steps = board.air("Yorktown Air 1").steps = 1
    assert board.ship("Canberra").values.armor == 8
    assert air_values(board.air("Yorktown Air 1")) == "2-3/2"


@pytest.mark.rule("CS-60", "CS-61", "CS-64")
@pytest.mark.parametrize(("option", "units"), [("three", 3), ("one", 1)])
def test_the_air_units_option_sets_what_a_fleet_carrier_has(option, units):
    board = Board.quiet(**{"air units": option})
    names = ("Yorktown", "Lexington", "Shokaku", "Zuikaku", "Shoho")
    aboard = [list(map(air_values, board.ship(name).air)) for name in names]
    assert aboard == [*[["3-3/2"] * units] * 2, *[["3-4/2"] * units] * 2, ["2-4/3"]]


@pytest.mark.rule("CS-37")
@pytest.mark.parametrize(
    ("base", "airfields"),
    [
        *((major, 2) for major in ("Port Moresby", "Pearl Harbor", "Rabaul", "Buna")),
        *((minor, 1) for minor in ("Cairns", "Townsville")),
    ],
)
def test_a_base_has_a_port_and_its_airfields(base, airfields):
    facilities = Board().rules.theatre.facilities.values()
    found = Counter(each.is_port for each in facilities if each.base.name == base)
    assert found == {True: 1, False: airfields}


@pytest.mark.rule("CS-19")
def test_the_hex_grid_agrees_with_the_globe_on_what_is_in_range():
    board = Board()
    theatre = board.rules.theatre
    facilities = {each.base.name: name for name, each in theatre.facilities.items()}
    targets = (*AREAS, *(facilities[base] for base in BASES))
    for unit in board.state.land_air:
        for target, distance in zip(targets, TRUE_DISTANCES[unit.base], strict=True):
            in_range = distance <= unit.counter.range
            assert theatre.reaches(unit, target) == in_range, (unit.name, target)
            assert abs(theatre.distance(unit, target) - distance) <= 2, (unit.name, target)


@pytest.mark.rule("CS-65")
def test_japans_fleet_carriers_and_their_aircraft_take_damage_badly():
    carrier = Board.quiet().ship("Shokaku")
    assert (carrier.reduced, carrier.air[0].counter.reduced) == ((0, 7, 30), 1)
