"""What the desk is given to draw while orders are being written."""

import pytest
from msgspec.structs import replace

from pbem.engine.orders.fields import standing
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from tests.games.tarawa.board import Board, flat, rules_on
from tests.reading.positions import position, read_at


def judged(board, side, orders):
    return judge(board.rules, board.view(side), from_data(orders))


def drafted(board, side, orders):
    [chart] = board.rules.draft_charts(board.view(side), judged(board, side, orders).orders)
    hexes = {plot.at: plot.name for plot in chart.relief.plots}
    return chart, {each.name: (hexes[each.at], each.arc, each.members) for each in chart.counters}


def surveyed(board, name, **orders):
    side = board[name].side
    given = judged(board, side, {"stacks": {name: orders}}).orders
    return board.rules.survey(board.view(side), given, ("stacks", name))


def test_an_untouched_form_is_drawn_as_the_report_is():
    board = Board()
    views = [board.view("us"), board.view("japan")]
    for sent in ({}, {}, {"us": {"stacks": {"Baker 1": {"move": "A9"}}}}):
        views += board.send(sent).views.values()
    for view in views:
        orders = standing(board.rules.form(view))
        assert board.rules.draft_charts(view, orders) == board.rules.charts(view)


def test_a_gun_takes_its_arc_along_and_works_move():
    board = Board()
    orders = {
        "set up": {"West gun": "N4"},
        "facing": {"West gun": "north-west"},
        "wire": {"Wire 1": "A4"},
        "trenches": {"Trench 1": "H8"},
    }
    chart, counters = drafted(board, "japan", orders)
    assert counters["West gun"] == ("N4", 330, ())
    wire, trenches = board.state.works.wire, board.state.works.trenches
    assert {plot.name for plot in chart.relief.plots if plot.wire} == {"A4", *wire[1:]}
    assert {plot.name for plot in chart.relief.plots if plot.trench} == {"H8", *trenches[1:]}


def test_an_lvt_takes_its_passengers_along():
    _, counters = drafted(Board().send({}), "us", {"set up": {"LVT 1": "N3"}})
    assert counters["Able 1"] == ("N3", None, ("Able 2", "Lieutenant"))


def test_in_play_a_turned_gun_and_a_split_stack_are_drawn_without_last_turns_lines():
    board = Board({"West gun": "D4", "Rifle 1": "C6", "Rifle 2": "Rifle 1"})
    board.order("Rifle 1", move=("C8",))
    assert board.rules.charts(board.view("japan"))[0].tracks
    orders = {"stacks": {"West gun": {"face": "east"}, "Rifle 2": {"move": "B6"}}}
    chart, counters = drafted(board, "japan", orders)
    assert (counters["West gun"][1], counters["Rifle 2"][0], chart.tracks) == (90, "C6", ())


def test_a_long_route_marks_where_this_turns_move_ends():
    board = Board({"Scout 2": "I4"})
    [far], [near] = (board.forecast({"Scout 2": {"move": goal}}) for goal in ("A9", "I5"))
    assert (far.way[far.stop], far.way[-1], near.stop) == ("G6", "A9", None)


def test_each_attack_is_aimed_from_where_it_is_made():
    board = Board({"Scout 1": "C3", "Baker 1": "E4", "Baker 2": "E4", "Baker 3": "F4"}, wire="C4")
    orders = {
        "Scout 1": {"throw": "C4"},
        "Baker 1": {"fire": "E6"},
        "Baker 2": {"fire": "E6"},
        "Baker 3": {"move": "F5", "fire": "E6", "advance": "F6"},
    }
    assert {line.aim for line in board.forecast(orders) if line.aim} == {
        ("Scout 1", "C4"),
        ("Baker 1", "E6"),
        ("Baker 2", "E6"),
        ("F5", "E6"),
        ("F5", "F6"),
    }


def test_a_survey_gives_reach_sight_and_what_blocks_it():
    board = Board({"Baker 1": "D3", "HMG": "L4"})
    wading, ashore = {"C3", "D2", "E3"}, {"C4", "B4", "C5", "B5", "C6", "E4", "F4", "E5", "F5"}
    assert set(surveyed(board, "Baker 1").reaches) >= wading | ashore
    assert not {"B3", "C7"}.intersection(surveyed(board, "Baker 1").reaches)
    gunner = surveyed(board, "HMG")
    assert gunner.blocked["K3"] == ("K4", "the hill in K4")
    assert set(gunner.sees) == board.island.ground.sight("L4")
    assert surveyed(board, "Baker 1", move="C5").origin == "C5"


def test_a_hidden_enemy_changes_no_survey():
    empty, held = Board({"Baker 1": "C4"}), Board({"Baker 1": "C4", "Rifle 3": "C5"})
    assert "C5" not in surveyed(held, "Baker 1").reaches
    assert surveyed(held.hide("Rifle 3"), "Baker 1") == surveyed(empty, "Baker 1")


@pytest.mark.rule("TA-B2", "TA-F5")
def test_of_two_ways_as_quick_the_less_exposed_is_taken():
    seen, hidden = (flat({"Baker 1": "F6", "Rifle 3": "B7"}) for _ in range(2))
    orders = {"Baker 1": {"move": "H8"}}
    [safer], [usual] = seen.forecast(orders), hidden.hide("Rifle 3").forecast(orders)
    assert safer.figures["cost"] == usual.figures["cost"]
    assert (safer.way[1], usual.way[1]) == ("G7", "F7")
    assert tuple(seen.play(orders).track("Baker 1")) == safer.way[1:]


@pytest.mark.rule("TA-B2")
@pytest.mark.parametrize(("facing", "by"), [("south-east", "G7"), ("west", "F7")])
def test_the_safer_way_keeps_out_of_a_known_guns_covered_arc(facing, by):
    board = Board({"Baker 1": "F6", "West gun": "C6"}, land="", facing=facing)
    [move] = board.forecast({"Baker 1": {"move": "H8"}})
    assert move.way[1] == by


def test_without_that_setting_the_less_exposed_way_is_only_offered():
    rules = rules_on("")
    movement = replace(rules.scenario.movement, safer_ways=False)
    rules = type(rules)(replace(rules.scenario, movement=movement))
    board = Board({"Baker 1": "F6", "Rifle 3": "B7"}, rules=rules)
    move, safer = board.forecast({"Baker 1": {"move": "H8"}})
    [taken] = board.forecast({"Baker 1": {"move": safer.fix.value}})
    assert taken.figures["cost"] == move.figures["cost"]
    assert taken.way != move.way
    assert len(board.hide("Rifle 3").forecast({"Baker 1": {"move": "H8"}})) == 1


@pytest.mark.parametrize(
    ("orders", "label", "value"),
    [
        ({"move": "D4"}, "Go round", ["C4", "D4"]),
        ({"move": "C4", "pace": "assault"}, "Use the normal pace", "normal"),
        ({"move": "C4, C5, C6"}, "Stop in C4", ["C4"]),
        ({"move": "E4", "wire": "wait"}, "Cross the wire", "cross"),
    ],
)
def test_a_remark_carries_its_fix(orders, label, value):
    board = Board({"Baker 1": "D3", "Baker 2": "C3", "Rifle 3": "C5"}, wire="E4")
    found = judged(board, "us", {"stacks": {"Baker 1": orders}})
    remark, *_ = found.problems or found.forecast
    assert (remark.fix.label, remark.fix.value) == (label, value)


def test_a_dummy_that_is_being_set_up_is_shown_the_hexes_where_it_can_hide():
    rules, views = position("tarawa-set-up")
    orders = read_at("tarawa-set-up japan", "trenches: {Trench 1: E8}").orders
    survey = rules.survey(views["japan"], orders, ("set up", "Dummy 1"))
    assert {"E8", "A9", "H7"} <= set(survey.reaches)
    assert ("F8" in survey.reaches, survey.blocked) == (False, {})
