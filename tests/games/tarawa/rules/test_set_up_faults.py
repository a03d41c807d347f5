"""Which line of a faulty set-up is blamed, and what the set-up makes of the units."""

import pytest
from msgspec.structs import replace

from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.rules import setup
from tests.games.tarawa.board import Board, rules_with

POSTS = {"Rifle 1": "A4", "Rifle 2": "G8", "Rifle 3": "C8", "Rifle 4": "C6", "Dummy 1": "E8"}
DRAWN = SideOrders(
    set_up=POSTS,
    hidden=("Rifle 3",),
    wire={f"Wire {n}": at for n, at in enumerate(("B4", "C4", "E4", "F4", "I4", "J4", "A4"), 1)},
    trenches={"Trench 1": "C8", "Trench 2": "E8", "Trench 3": "G8"},
)


def changed(drawn, changes):
    fields = {
        key: getattr(drawn, key) | new if isinstance(new, dict) else new
        for key, new in changes.items()
    }
    return replace(drawn, **fields)


@pytest.mark.rule("TA-B1")
@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({}, []),
        ({"wire": {"Wire 1": "C4"}}, [("wire", "Wire 1")]),
        ({"wire": {"Wire 2": "B4"}}, [("wire", "Wire 2")]),
        ({"wire": {"Wire 1": "M4", "Wire 7": "B4"}}, [("wire", "Wire 7")]),
        ({"trenches": {"Trench 3": "C3"}}, [("trenches", "Trench 3")]),
        ({"trenches": {"Trench 2": "A8"}}, [("trenches", "Trench 2")]),
        ({"trenches": {"Trench 1": "A8"}}, [("trenches", "Trench 1")]),
        ({"set_up": {"Dummy 1": "A8"}}, [("set up", "Dummy 1")]),
        ({"hidden": ("Rifle 4",)}, [("hidden",)]),
        ({"hidden": ("Rifle 1",)}, []),
        ({"hidden": ("Rifle 2",), "trenches": {"Trench 3": "A8"}}, [("hidden",)]),
        ({"set_up": {"Rifle 1": "C8", "Rifle 2": "C8"}}, []),
        (
            {"set_up": {"Rifle 1": "C6", "Rifle 2": "C6", "Rifle 3": "C6"}, "hidden": ()},
            [("set up", "Rifle 3")],
        ),
    ],
)
def test_the_line_that_japan_changed_is_blamed(changes, blamed):
    board = Board({})
    found = setup.faults(
        board.island, [board[name] for name in POSTS], DRAWN, changed(DRAWN, changes)
    )
    assert [problem.path for problem in found] == blamed


def marines_faults(changes, **options):
    board = Board(**options)
    drawn = board.as_it_stands("us")
    return list(setup.faults(board.island, board.state.force("us"), drawn, changed(drawn, changes)))


@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"aboard": {"Able 5": "LVT 4"}}, []),
        ({"aboard": {"Able 1": "LVT 2"}}, [("aboard", "Able 1")]),
        ({"aboard": {"Major": "LVT 1"}}, [("aboard", "Major")]),
        ({"set_up": {"LVT 1": "D3"}}, []),
        ({"set_up": {"LVT 1": "D3", "LVT 2": "D3"}}, [("set up", "LVT 2")]),
        ({"set_up": {"Scout 2": "E3"}}, []),
        ({"set_up": {"Scout 2": "E3", "Scout 3": "E3"}}, [("set up", "Scout 3")]),
    ],
)
def test_the_marines_are_blamed_for_overfilling_a_hex_or_an_lvt(changes, blamed):
    assert [problem.path for problem in marines_faults(changes)] == blamed


def test_a_misplaced_marine_is_told_where_to_go():
    [wader] = marines_faults({"set_up": {"Baker 1": "C1"}})
    [tank] = marines_faults({"set_up": {"Sherman": "C3"}}, **{"low tide": "no"})
    assert wader.text == "Baker 1: its hex must be ocean by the shore. Try A3 to N3."
    assert tank.text == "Sherman: its hex must be two hexes out. Try A2 to N2."


def test_without_the_low_tide_a_swimming_tank_still_starts_at_the_shore():
    board = Board(**{"low tide": "no", "dd sherman": "yes"})
    assert (board["Sherman"].at, board["LVT 1"].at, board["Baker 1"].at) == ("D3", "B3", "C3")
    assert board.island.chassis(board["LVT 1"]).water_points == 3


def test_only_the_sherman_has_a_turret():
    board = Board()
    assert (board["Sherman"].turret, board["LVT 1"].turret) == ("south-west", None)


def test_the_garrison_starts_concealed_with_its_guns_and_one_squad_hidden():
    board = Board({})
    names = ("West gun", "Rifle 1", "Rifle 2", "Rifle 3", "Commander", "Dummy 1")
    units = [board[name] for name in names]
    orders = SideOrders(
        dict.fromkeys(names, "A4"), facing={"West gun": Facing.EAST}, hidden=("Rifle 2",)
    )
    setup.deploy_garrison(rules_with().theatre, units, orders)
    assert all(unit.concealed for unit in units)
    assert [unit.name for unit in units if unit.hidden] == ["West gun", "Rifle 2"]
    assert [unit.stack for unit in units] == [
        "West gun",
        "Rifle 1",
        "Rifle 2",
        "Rifle 1",
        "Rifle 1",
        "Dummy 1",
    ]
    form = setup.as_it_stands(units, board.state.works)
    assert (form.facing, form.hidden) == ({"West gun": "east"}, ("Rifle 2",))


def test_scouts_start_as_stacks_of_their_own_and_vehicles_have_no_facing_on_the_form():
    board = Board()
    assert (board["Baker 4"].stack, board["Scout 1"].stack) == ("Baker 3", "Scout 1")
    assert board.as_it_stands("us").facing == {}


def test_the_marines_see_nothing_until_japan_has_set_up():
    board = Board()
    assert (board.view("us").known.contacts, board.view("japan").known.contacts) == ((), ())
    assert len(board.view("japan").known.works.wire) == 6


def test_if_no_line_was_changed_the_last_is_blamed():
    board, orders = Board({}), changed(DRAWN, {"wire": {"Wire 7": "M4"}})
    found = setup.faults(board.island, [board[name] for name in POSTS], orders, orders)
    assert [problem.path for problem in found] == [("wire", "Wire 7")]


def test_a_tank_that_must_start_farther_out_keeps_to_its_column():
    scenario = rules_with(**{"low tide": "no"}).scenario
    sherman, *others = scenario.marines
    island = Island(replace(scenario, marines=(replace(sherman, at="G3"), *others)), 1)
    assert setup.usual_placement(island).set_up["Sherman"] == "G2"
