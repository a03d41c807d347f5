"""A state that no game could reach is refused, with its fault."""

import pytest
from msgspec.structs import replace

from pbem.games.coral_sea.model.orders import RETURN, ForceOrders, Then
from pbem.games.coral_sea.model.tables import Role
from tests.games.coral_sea.board import OPEN_SEA, Board

IMPOSSIBLE_AIR = "has an impossible base, side or number of steps"
CONTACT_NAME = "Chicago has a contact name only if it is at sea on the surface"
UNREAL_WRECK = "the wrecked facilities are not all real"


def faults(board):
    return list(board.rules.validate(board.state))


def change(thing, fields):
    for name, value in fields.items():
        setattr(thing, name, value)


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ({"phase": 0}, ["there is no phase 0"]),
        ({"phase": 1}, []),
        ({"phase": 6}, []),
        ({"phase": 7}, ["there is no phase 7"]),
        ({"control": {"Fiji": "japan"}}, ["an area that does not score is controlled"]),
        ({"control": {"Brisbane": "france"}}, ["no side is called france"]),
        ({"initiative": "france"}, ["no side is called france"]),
        ({"commands": {}}, ["each side must have one command"]),
        ({"wrecked": ["Fiji port"]}, [UNREAL_WRECK]),
        ({"overdue": ["Buna port"]}, [UNREAL_WRECK]),
        ({"wrecked": ["Buna port"], "overdue": ["Buna port"]}, []),
        ({"land_air": []}, ["the land air units are not the scenario's"]),
    ],
)
def test_the_games_own_facts_must_fit_the_scenario(fields, found):
    board = Board()
    change(board.state, fields)
    assert faults(board) == found


def test_every_facility_may_be_wrecked_at_once():
    board = Board()
    board.state.wrecked = list(board.rules.theatre.facilities)
    assert faults(board) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"home": "Rabaul", "place": "Rabaul"}, "Chicago has no friendly home port"),
        ({"orders": ForceOrders(then=Then(RETURN, "Buna"))}, "Chicago has no friendly home port"),
        ({"place": "Fiji", "contact": "Contact Kite"}, "Chicago cannot be at Fiji"),
        ({"place": "Brisbane"}, CONTACT_NAME),
        ({"contact": "Contact Kite"}, CONTACT_NAME),
        ({"name": "Canberra"}, "two forces of allies share a name"),
    ],
)
def test_a_force_needs_a_port_a_station_and_a_name_that_it_could_have(fields, fault):
    board = Board()
    change(board.force("allies", "Chicago"), fields)
    assert faults(board) == [fault]


def test_a_game_may_end_with_a_force_in_any_area():
    board = Board()
    board.put("Blue", ["Sims"], "Fiji")
    board.state.over = True
    assert faults(board) == []


def test_two_contacts_cannot_share_a_name():
    board = Board()
    board.put("Blue", ["Sims"], OPEN_SEA).contact = "Contact Kite"
    board.put("Green", ["Morris"], "Brisbane").contact = "Contact Kite"
    assert faults(board) == ["two forces of allies share a name"]


@pytest.mark.parametrize(("name", "role"), [("TF 17", Role.DUMMY), ("Dummy", Role.REAL)])
def test_only_a_dummy_is_without_ships(name, role):
    board = Board()
    board.force("allies", name).role = role
    assert f"{name} must have ships unless it is a dummy" in faults(board)


@pytest.mark.parametrize("fields", [{"steps": 0}, {"steps": 3}, {"side": "japan"}])
def test_a_ship_in_a_force_is_afloat_and_friendly(fields):
    board = Board()
    change(board.ship("Sims"), fields)
    assert faults(board) == ["Sims cannot be in TF 17"]


def test_reinforcements_are_checked_before_they_arrive():
    board = Board()
    board.state.reinforcements[0].force.ships[0].steps = 0
    assert faults(board) == ["Shokaku cannot be in Strike Force"]


def test_a_ship_is_in_exactly_one_place():
    board = Board()
    board.state.sunk += [replace(board.ship("Morris"), steps=0), board.ship("Astoria")]
    board.force("allies", "TF 17").ships.remove(board.ship("Sims"))
    assert faults(board) == [
        "Astoria is in 2 places",
        "Morris is in 2 places",
        "Sims is in 0 places",
        "a sunk ship has steps left",
    ]


@pytest.mark.parametrize("name", ["Cairns Bomber", "Yorktown Air 1"])
@pytest.mark.parametrize(
    "fields", [{"steps": -1}, {"steps": 3}, {"side": "japan"}, {"base": "Buna"}]
)
def test_an_air_unit_keeps_its_base_its_side_and_at_most_two_steps(name, fields):
    board = Board()
    change(board.air(name), fields)
    assert faults(board) == [f"{name} {IMPOSSIBLE_AIR}"]


def test_troops_are_aboard_lost_or_at_a_base():
    board = Board()
    board.state.troops[0].place = "Fiji"
    assert faults(board) == ["Infantry 6-3 cannot be at Fiji"]


def test_the_census_counts_every_kind_of_unit_once():
    board = Board()
    census = list(board.rules.census(board.state))
    ships, carrier_air, land_air, troops, dummies = 45, 13, 7, 4, 2
    assert len(census) == len(set(census)) == ships + carrier_air + land_air + troops + dummies
    assert {"Shoho", "Shoho Air 1", "Cairns Bomber", "Supplies", "japan dummy"} <= set(census)
