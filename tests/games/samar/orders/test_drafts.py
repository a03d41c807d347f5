"""What the chart shows of orders that are not yet sealed, and the words that they may use."""

import pytest

from pbem.reading.document import from_data
from pbem.referee.judging import judge
from tests.games.samar.board import Board, orders


def judged(board, sent, side="allies"):
    return judge(board.rules, board.view(side), from_data(sent))


def counters(board, sent, side="allies"):
    [chart] = board.rules.draft_charts(board.view(side), judged(board, sent, side).orders)
    return {counter.name: counter for counter in chart.counters}, chart


@pytest.mark.parametrize("side", ["allies", "japan"])
def test_an_untouched_form_leaves_the_chart_as_it_is(side):
    board = Board()
    for sent in ({}, orders(Hoel={"move": "flee"}), {}):
        assert [counters(board, {}, side)[1]] == board.rules.charts(board.view(side))
        board.play(sent)


@pytest.mark.parametrize("start", ["Z14", "Z17"])
def test_the_set_up_is_drawn_as_chosen(start):
    drawn, chart = counters(Board(), {"set up": {"DesRon 2": start, "DesRon 10": "Z15"}}, "japan")
    assert drawn["DesRon 2"].at == next(site.at for site in chart.sites if site.name == start)


def test_a_ship_given_her_own_move_leaves_her_groups_counter_on_our_chart_alone():
    board = Board({"Hoel": 0, "Johnston": 0, "Heermann": 0, "Tone": 9})
    assert counters(board, {})[0]["Destroyers"].members == ("Johnston", "Hoel", "Heermann")
    drawn, _ = counters(board, sent := orders(Hoel={"move": "stop"}))
    assert drawn["Destroyers"].members == ("Johnston", "Heermann")
    assert drawn["Hoel"].members == ("Destroyers",)
    assert "Hoel" not in counters(board.play(sent), {}, "japan")[0]


@pytest.mark.parametrize(
    ("goal", "options", "stop"),
    [("5550", {}, 3), ("5350", {}, None), ("5350", {"orders": "every cycle"}, 1)],
)
def test_a_move_marks_where_it_ends_for_now(goal, options, stop):
    board = Board({"St. Lo": 0, "Tone": -9}, **options)
    [line] = judged(board, orders(Carriers={"move": f"make for {goal}"})).forecast
    assert (line.way[0], line.way[-1], line.stop) == ("5050", goal, stop)


def test_flights_and_torpedoes_are_aimed_and_a_launch_turns_the_ship_away():
    board = Board({"St. Lo": -2, "Hoel": 0, "Tone": 4}, flights=[1])
    signal = {"move": "chase Tone", "torpedoes": "within 2", "after launch": "steer west"}
    lines = judged(board, orders(Destroyers=signal)).forecast
    assert [line.aim for line in lines if line.aim] == [("St. Lo", "Tone"), ("5250", "Tone")]
    assert [line.way for line in lines if line.way] == [
        ("5050", "5150", "5250", "5150", "5050", "4950")
    ]


def test_the_survey_lights_what_a_group_can_reach_in_the_round():
    board = Board({"St. Lo": 0, "Tone": 9})
    view, read = board.view("allies"), judged(board, {}).orders
    reaches = board.rules.survey(view, read, ("groups", "Carriers")).reaches
    assert ("5350" in reaches, "5450" in reaches, len(reaches)) == (True, False, 37)
    assert board.rules.survey(view, read, ("air", "Flight 1")) is None


COURSES = ("north", "north-east", "south-west", "N", "NE", "E")
OFFERED = [
    *({"move": f"steer {course}"} for course in COURSES),
    *({"move": move} for move in ("flee", "stop", "chase nearest", "cut off nearest")),
    *({"torpedoes": words} for words in ("hold", "within 0", "within 2 hexes")),
    {"distance": "2 hexes", "stragglers": "wait", "exit": "yes", "smoke": "no"},
    {"move": "make for 5050", "stragglers": "leave", "after launch": "none"},
]


@pytest.mark.parametrize(
    ("side", "group", "kinds"),
    [
        ("allies", "Escorts", ["battleships", "cruisers", "light cruisers", "CruDiv 7"]),
        ("japan", "DesRon_2", ["carriers", "destroyers", "escorts"]),
    ],
)
def test_every_word_that_the_rulebook_offers_is_accepted(side, group, kinds):
    board = Board().play()
    hunts = [{"move": f"{verb} {kind}"} for verb in ("chase", "cut off") for kind in kinds]
    for signal in (*OFFERED, *hunts, {"targets": kinds}):
        assert judged(board, orders(**{group: signal}), side).problems == (), signal
