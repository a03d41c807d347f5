"""The order files in examples/coral-sea, and the rulebook's first turn, do as they say."""

import re
from pathlib import Path

import pytest

from pbem.games.coral_sea.model.events import ActionBegan, ActionKind, Result
from pbem.referee.order_file import read_sheet
from tests.games.coral_sea.board import Board

ROOT = Path(__file__).parents[3]


def example(name):
    return (ROOT / "examples" / "coral-sea" / f"{name}.yaml").read_text("utf-8")


def read(board, side, text):
    return read_sheet(board.rules, board.view(side), "any-game", text)


def orders_in(board, side, text):
    sheet = read(board, side, text)
    assert sheet.problems == ()
    return sheet.orders


@pytest.mark.parametrize("side", ["allies", "japan"])
@pytest.mark.parametrize("air_units", ["three", "one"])
@pytest.mark.parametrize("wild_card", [1, 6])
def test_a_first_phase_example_fits_any_new_game(side, air_units, wild_card):
    board = Board(wild_card=wild_card, **{"air units": air_units})
    assert read(board, side, example(f"{side}-phase-1")).problems == ()


def test_the_examples_play_out_as_their_comments_say():
    board = Board()
    first = {
        side: orders_in(board, side, example(f"{side}-phase-1")) for side in ("allies", "japan")
    }
    after = board.play(**first, rolls={"mission": [4, 4], "initiative": [6, 1]})
    assert after.results("Moresby Bomber") == [Result.DRAWN_OFF]
    assert after.control == {
        **dict.fromkeys(("Brisbane", "New Caledonia"), "allies"),
        **dict.fromkeys(("Solomon Sea", "Guadalcanal"), "japan"),
    }

    after = board.play(allies=orders_in(board, "allies", example("allies-phase-2")))
    actions = {(each.kind, each.place) for each in after.events(ActionBegan)}
    assert {(ActionKind.INTERCEPTION, "Guadalcanal"), (ActionKind.RAID, "Buna")} <= actions
    assert Result.EXPOSED in after.results("Dummy")
    assert Result.STAFF_ORDER not in after.results("Moresby Bomber")
    assert after.control["Brisbane"] == "allies"


def test_each_mistake_gets_the_message_that_its_comment_quotes():
    text = example("mistakes")
    quoted = {
        number: match[1]
        for number, line in enumerate(text.splitlines(), 1)
        if (match := re.search(r'# "(.*)"$', line))
    }
    problems = read(Board(), "allies", text).problems
    assert [problem.line for problem in problems] == list(quoted)
    for problem in problems:
        assert quoted[problem.line] in problem.text


def test_the_rulebooks_first_turn_is_forecast_as_printed():
    rulebook = (ROOT / "docs" / "rules" / "coral-sea.md").read_text("utf-8")
    orders, printed = re.findall(r"```(?:yaml|text)\n(.*?)```", rulebook, re.DOTALL)[:2]
    forecast = [each.text for each in read(Board(), "allies", orders).forecast]
    assert len(printed.splitlines()) > 2
    assert set(printed.splitlines()) <= set(forecast)
