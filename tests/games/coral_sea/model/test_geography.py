"""Routes, ranges and facilities."""

import pytest
from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.games.coral_sea.model.geography import Theatre
from tests.games.coral_sea.board import Board

RABAUL_AIRFIELDS = ["Rabaul airfield 1", "Rabaul airfield 2"]


@pytest.fixture
def board():
    return Board()


@pytest.fixture
def theatre(board):
    return Theatre(board.rules.scenario, board.rules.edition)


@pytest.mark.rule("CS-10")
@pytest.mark.parametrize(
    ("start", "route", "cost"),
    [
        ("Rabaul", (), 0),
        ("Rabaul", ("Solomon Sea", "Coral Sea"), 10),
        ("Townsville", ("Brisbane",), 5),
        ("Cairns", ("Brisbane",), 7),
        ("Pearl Harbor", ("Fiji",), 30),
    ],
)
def test_each_area_costs_five_and_a_distant_port_more(theatre, start, route, cost):
    assert theatre.cost(start, route) == cost


@pytest.mark.rule("CS-37")
def test_guadalcanal_has_no_port(theatre):
    assert theatre.ports("japan") == ("Rabaul", "Buna", "Kwajalein")


@pytest.mark.parametrize(
    ("start", "budget", "routes"),
    [
        ("Brisbane", -1, []),
        ("Brisbane", 0, [()]),
        ("Brisbane", 9, [(), ("Coral Sea",), ("New Caledonia",)]),
        ("Cairns", 4, []),
        ("Cairns", 6, [("Coral Sea",)]),
        ("Cairns", 7, [("Coral Sea",), ("Brisbane",)]),
    ],
)
def test_routes_keep_within_the_budget(theatre, start, budget, routes):
    assert theatre.routes(start, budget) == routes


def test_a_route_is_at_most_one_area_longer_than_the_shortest(theatre):
    assert [route for route in theatre.routes("Brisbane", 40) if route[-1:] == ("Coral Sea",)] == [
        ("Coral Sea",),
        ("New Caledonia", "Coral Sea"),
    ]


@pytest.mark.rule("CS-13")
@pytest.mark.parametrize(
    ("bombers", "budget", "route"),
    [
        ([], 15, ("Coral Sea", "Solomon Sea")),
        (["Townsville Bomber"], 15, ("Guadalcanal", "Solomon Sea")),
        ([], 9, None),
    ],
)
def test_the_safest_route_passes_the_fewest_bombers(board, theatre, bombers, budget, route):
    threats = map(board.air, bombers)
    assert theatre.safest_route("New Caledonia", ["Solomon Sea"], budget, threats) == route


@pytest.mark.rule("CS-10", "CS-56")
@pytest.mark.parametrize(
    ("name", "allowance"),
    [("Dummy", 48), ("Wild Card", 40), ("Landing Group", 30)],
)
def test_a_marker_has_the_mp_of_the_slowest_ship_that_it_may_hide(board, theatre, name, allowance):
    marker = board.force("japan", name)
    assert (theatre.allowance(marker), theatre.uses_marker(marker)) == (allowance, True)


@pytest.mark.rule("CS-22")
@pytest.mark.parametrize(("reach", "hexes", "over_moresby"), [(3, 3, False), (2, 2, True)])
def test_bombers_fly_round_a_port_only_if_they_have_the_range(board, reach, hexes, over_moresby):
    in_a_row = {"Rabaul": Hex(0, 0), "Port Moresby": Hex(1, 0), "Cairns": Hex(2, 0)}
    scenario, bomber = board.rules.scenario, board.air("Rabaul Bomber 1")
    bases = tuple(replace(base, hex=in_a_row.get(base.name, base.hex)) for base in scenario.bases)
    bomber.counter = replace(bomber.counter, range=reach)
    path = Theatre(replace(scenario, bases=bases), 1).flight(bomber, "Cairns port")
    assert (len(path), path[-1], Hex(1, 0) in path) == (hexes, Hex(2, 0), over_moresby)


@pytest.mark.rule("CS-40")
@pytest.mark.parametrize(
    ("steps", "wrecked", "flies"),
    [
        (1, [], True),
        (0, [], False),
        (2, ["Rabaul port", "Rabaul airfield 1", "Buna airfield 2"], True),
        (2, RABAUL_AIRFIELDS, False),
    ],
)
def test_an_air_unit_flies_while_one_airfield_of_its_own_base_works(
    board, theatre, steps, wrecked, flies
):
    bomber = replace(board.air("Rabaul Bomber 1"), steps=steps)
    assert theatre.can_fly(bomber, wrecked) == flies


def test_a_sides_bombers_are_those_that_can_fly(board, theatre):
    bombers = theatre.bombers(board.state.land_air, "allies", ["Cairns airfield"])
    assert [unit.name for unit in bombers] == ["Moresby Bomber", "Townsville Bomber"]


@pytest.mark.rule("CS-37")
def test_every_allied_facility_can_be_bombed_but_pearl_harbors(theatre):
    assert theatre.targets("allies", landed=False) == (
        *("Townsville port", "Townsville airfield", "Cairns port", "Cairns airfield"),
        *("Port Moresby port", "Port Moresby airfield 1", "Port Moresby airfield 2"),
    )


@pytest.mark.rule("CS-37")
@pytest.mark.parametrize("landed", [True, False])
def test_guadalcanal_has_an_airfield_once_troops_land(theatre, landed):
    assert ("Guadalcanal airfield" in theatre.targets("japan", landed=landed)) == landed


@pytest.mark.parametrize(
    ("target", "is_fixed"), [("Fiji", True), ("Buna port", True), ("Contact Kite", False)]
)
def test_areas_and_facilities_are_on_the_map_and_contacts_are_not(theatre, target, is_fixed):
    assert theatre.is_on_the_map(target) == is_fixed


@pytest.mark.rule("CS-13", "CS-38")
@pytest.mark.parametrize(
    ("start", "target", "in_reach"),
    [
        ("Brisbane", "Brisbane", True),
        ("Brisbane", "Buna port", True),
        ("Fiji", "Buna port", False),
        ("Ellice", "Rabaul port", True),
    ],
)
def test_an_attack_reaches_two_areas_and_the_bases_on_them(theatre, start, target, in_reach):
    assert theatre.can_attack(start, target) == in_reach
