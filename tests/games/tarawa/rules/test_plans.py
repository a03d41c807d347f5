"""How far a stack plans to go in one turn, and at what pace."""

import pytest

from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.orders import AtWire, Pace, Unload, When
from pbem.games.tarawa.model.state import Going, Weapon, stacks
from pbem.games.tarawa.rules import plans
from tests.games.tarawa.board import flat

ROW_8 = "B8 C8 D8 E8 F8 G8 H8 I8 J8 K8 L8 M8 N8"


def plan(board, name, move, *, loaded=False, **orders):
    board.order(name, move=tuple(move.split()), **orders)
    side = board[name].side
    stack = stacks(board.state.force(side))[name]
    return plans.plan(board.island, stack, board.battle().picture(side), loaded=loaded)


def costs(made):
    return [step.cost for step in made.steps]


@pytest.mark.rule("TA-B2")
@pytest.mark.parametrize(
    ("names", "points"),
    [
        (["Baker 1"], 4),
        (["Able 1"], 4),
        (["Scout 1"], 4),
        (["HMG"], 3),
        (["Captain"], 6),
        (["Baker 1", "Captain"], 6),
        (["HMG", "Commander"], 5),
        (["Rifle 3", "HMG"], 3),
        (["LVT 1"], 12),
        (["Sherman"], 13),
    ],
)
def test_a_stack_has_the_points_of_its_slowest_unit(names, points):
    board = flat(dict.fromkeys(names, "C6"))
    assert plans.allowance(board.island, [board[name] for name in names]) == points


def test_a_wounded_leader_has_3_points_and_the_most_laden_men_have_1():
    board = flat({}).set("Captain", wounded=True).set("HMG", weapons=[Weapon("HMG")] * 3)
    assert [plans.allowance(board.island, [board[name]]) for name in ("Captain", "HMG")] == [3, 1]


@pytest.mark.parametrize(("state", "climb"), [("pinned", 8), ("exhausted", 6), ("wounded", 3)])
def test_double_time_is_counted_for_a_climb_unless_one_of_them_is_cx_or_wounded(state, climb):
    board = flat({"Baker 1": "C3", "Captain": "Baker 1"}).set("Captain", **{state: True})
    assert plans.mobility(board.island, [board["Baker 1"], board["Captain"]]).climb == climb


def test_the_rest_of_a_long_way_is_left_for_later():
    made = plan(flat({"Baker 1": "C4"}), "Baker 1", "C9")
    assert (made.end, made.cost, made.later, made.barred) == ("C8", 4, ["C9"], None)
    assert (made.pace, made.spends_all) == ("normal", False)


@pytest.mark.parametrize(
    ("start", "land", "move", "ordered", "pace", "steps", "spends_all"),
    [
        ("C5", "", "C8", "assault", "assault", [1], False),
        ("C5", "C6=j0", "C8", "assault", "assault", [1], False),
        ("C5", "C6=j1", "C6", "assault", "normal", [4], False),
        ("C4", "", "C3", "assault", "normal", [3], False),
        ("C3", "", "C4 C5", "assault", "normal", [2, 1], False),
        ("C3", "", "C9", "double", "double", [2, 1, 1, 1, 1], False),
        ("C1", "", "C3", "double", "normal", [3], False),
        ("C2", "", "C3 C4", "double", "double", [3, 2], False),
        ("C2", "", "C3 C4", "normal", "normal", [3], False),
        ("C2", "C4=j0", "C3 C4", "double", "normal", [3], False),
        ("C3", "C4=j0", "C4", "double", "double", [4], False),
        ("C5", "C6=j2", "C6", "normal", "normal", [4], True),
        ("C5", "C6=j2", "C6", "double", "normal", [4], True),
    ],
)
def test_a_squad_keeps_the_pace_that_the_ground_allows(
    start, land, move, ordered, pace, steps, spends_all
):
    made = plan(flat({"Baker 1": start}, land), "Baker 1", move, pace=Pace(ordered))
    assert (made.pace, costs(made), made.spends_all) == (pace, steps, spends_all)
    assert made.allowance == (6 if pace == "double" else 4)


@pytest.mark.parametrize(
    ("start", "land", "spent"), [("C3", "C4=j1", True), ("C5", "C4=j2", False)]
)
def test_only_a_climb_from_the_water_that_takes_every_point_leaves_men_spent(start, land, spent):
    board = flat({"Baker 1": start, "Captain": "Baker 1"}, land)
    made = plan(board, "Baker 1", "C4", pace=Pace.DOUBLE)
    assert (costs(made), made.spends_all) == ([8], spent)


def test_men_ashore_do_not_go_at_the_double_unbidden():
    made = plan(flat({"Baker 1": "C5", "Captain": "Baker 1"}, "C6=j2"), "Baker 1", "C6")
    assert (made.pace, costs(made), made.spends_all) == ("normal", [6], True)


def test_men_who_have_just_got_down_have_no_minimum_move():
    made = plan(flat({"LVT 1": "C5", "Able 2": "LVT 1"}, "C6=j1"), "Able 2", "C6 C7")
    assert (made.steps, made.barred.cause) == ([], "it has too few points left to enter C6")


def test_an_overladen_wader_still_wades_a_hex():
    board = flat({"Able 1": "C2"}).set("Able 1", weapons=[Weapon("US MMG")] * 2)
    made = plan(board, "Able 1", "C3")
    assert (costs(made), made.spends_all) == ([1], True)


@pytest.mark.parametrize("name", ["Baker 1", "LVT 1"])
def test_a_move_stops_short_of_a_known_enemy(name):
    board = flat({name: "C5", "Rifle 3": "C7", "Rifle 4": "C7"}).set("Rifle 4", concealed=True)
    made = plan(board, name, "C6 C7")
    assert (made.end, made.later) == ("C6", ["C7"])
    assert made.barred.cause == "the enemy holds C7, which only an advance can enter"
    assert plan(board.set("Rifle 3", concealed=True), name, "C6 C7").end == "C7"


def test_an_enemy_beyond_this_turns_reach_is_no_hindrance():
    made = plan(flat({"Baker 1": "C3", "Rifle 3": "C9"}), "Baker 1", "C9")
    assert (made.end, made.barred) == ("C6", None)


def test_a_move_with_no_way_names_its_last_hex():
    made = plan(flat({"Rifle 3": "C7"}), "Rifle 3", "C6 C5 C2")
    assert (made.steps, made.barred.cause) == ([], "no way leads to C2")


@pytest.mark.parametrize("name", ["Baker 1", "LVT 1"])
@pytest.mark.parametrize(("order", "end"), [("cross", "C4"), ("wait", "C5"), ("avoid", "C6")])
def test_wire_is_entered_only_by_those_who_may_cross_it(name, order, end):
    assert plan(flat({name: "C6"}, wire="C4"), name, "C4", wire=AtWire(order)).end == end


@pytest.mark.parametrize(("order", "is_straight"), [("wait", True), ("cross", False)])
def test_a_stack_that_waits_for_wire_does_not_go_round_it(order, is_straight):
    made = plan(flat({"Baker 1": "C3"}, wire="C4"), "Baker 1", "C5", wire=AtWire(order))
    assert (made.later == ["C4", "C5"]) == is_straight


@pytest.mark.parametrize(
    ("facing", "price"), [("south-west", 1), ("west", 2), ("north-west", 3), ("east", 2)]
)
def test_a_vehicle_pays_1_to_start_and_1_for_each_hexside_turned(facing, price):
    made = plan(flat({"LVT 1": "C5"}).set("LVT 1", facing=Facing(facing)), "LVT 1", "C6")
    assert (made.spent, costs(made)) == (1, [price])


def test_a_swimmer_pays_nothing_to_start_stop_or_turn():
    made = plan(flat({"LVT 1": "C3"}), "LVT 1", "C2 C1 B1 A1")
    assert (made.spent, costs(made), made.later) == (0, [1, 1, 1], ["A1"])


def test_a_vehicle_ashore_can_always_take_its_first_hex():
    made = plan(flat({"Sherman": "C5"}, "C6=j2"), "Sherman", "C6 C7")
    assert (costs(made), made.later) == ([15], ["C7"])


@pytest.mark.parametrize(
    ("order", "place", "state", "wants"),
    [
        (Unload(When.ASHORE), "C3", {}, False),
        (Unload(When.ASHORE), "C4", {}, True),
        (Unload(When.NOW), "C3", {}, True),
        (Unload(When.AT, "C5"), "C4", {}, False),
        (Unload(When.AT, "C5"), "C5", {}, True),
        (Unload(When.ASHORE), "C3", {"stunned": 1}, True),
        (Unload(When.AT, "C5"), "C4", {"going": Going.BOGGED}, True),
        (Unload(When.NEVER), "C4", {"going": Going.BOGGED}, False),
    ],
)
def test_passengers_get_down_where_ordered_or_when_their_lvt_is_stuck(order, place, state, wants):
    board = flat({"LVT 1": place}).order("LVT 1", unload=order).set("LVT 1", **state)
    assert plans.wants_to_unload(board.island, board["LVT 1"], place) is wants


@pytest.mark.parametrize(
    ("name", "place", "price"), [("LVT 1", "C3", 1), ("LVT 1", "C5", 3), ("Sherman", "C5", 4)]
)
def test_unloading_costs_1_afloat_and_a_quarter_of_the_points_ashore(name, place, price):
    board = flat({name: place})
    assert plans.unloading_cost(board.island, board[name]) == price


def test_an_lvt_that_unloads_first_drives_on_with_what_is_left():
    board = flat({"LVT 1": "A8"}).set("LVT 1", facing=Facing.EAST)
    made = plan(board, "LVT 1", ROW_8, loaded=True)
    assert (made.unloads_in, made.spent, made.end) == ("A8", 3 + 1, "H8")


@pytest.mark.parametrize(("place", "unloads_in"), [("C8", "C8"), ("I8", "I8"), ("J8", None)])
def test_an_lvt_stops_to_unload_and_does_so_if_it_has_the_points(place, unloads_in):
    board = flat({"LVT 1": "A8"}).set("LVT 1", facing=Facing.EAST)
    made = plan(board, "LVT 1", ROW_8, loaded=True, unload=Unload(When.AT, place))
    assert (made.end, made.unloads_in) == (place, unloads_in)
