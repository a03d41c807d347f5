"""The order files in examples/tarawa, and the rulebook's first turn, do as they say."""

import re
from pathlib import Path

from pbem.referee.order_file import read_sheet
from tests.games.tarawa.board import Board, rules_with

ROOT = Path(__file__).parents[3]
RULEBOOK = ROOT / "docs" / "rules" / "tarawa.md"


def example(name):
    return (ROOT / "examples" / "tarawa" / f"{name}.yaml").read_text("utf-8")


def read(board, side, text):
    return read_sheet(board.rules, board.view(side), "any-game", text)


def play(board, *names, **rolls):
    sheets = {
        side: read(board, side, example(name)) for name in names for side in name.split("-")[:1]
    }
    assert [problem for sheet in sheets.values() for problem in sheet.problems] == []
    return board.send({side: sheet.orders for side, sheet in sheets.items()}, **rolls)


def in_the_surf():
    return play(play(Board(), "japan-set-up"), "us-placement")


def test_the_examples_play_out_as_their_comments_say():
    board = play(in_the_surf(), "us-turn-1", "japan-turn-1", charge=[9, 7, 7], salvo=[6])
    assert board.state.works.wire == ("B4", "E4", "J4", "M4")
    assert (board["Baker 3"].at, board["Able 1"].at, board["Baker 8"].stack) == (
        "E3",
        "B5",
        "Baker 8",
    )
    assert [shell.phase for shell in board.shells("Sherman")][-1] == "advancing fire"
    assert board.shots("LVT 2")[0].phase == "prep fire"
    assert board.shells("West gun")[0].target == "C4"
    assert board["Rifle 3"].lost
    assert (board["Dummy 2"].at, board["Dummy 2"].lost) == ("E6", False)


def test_each_mistake_gets_the_message_that_its_comment_quotes():
    text = example("mistakes")
    quoted = {
        number: match[1]
        for number, line in enumerate(text.splitlines(), 1)
        if (match := re.search(r'# "(.*)"$', line))
    }
    problems = read(in_the_surf(), "us", text).problems
    assert [problem.line for problem in problems] == list(quoted)
    for problem in problems:
        assert quoted[problem.line] in problem.text


def test_the_rulebooks_first_turn_is_forecast_as_printed():
    orders, printed = re.findall(r"```(?:yaml|text)\n(.*?)```", RULEBOOK.read_text("utf-8"), re.S)[
        :2
    ]
    forecast = read(in_the_surf(), "us", orders).forecast
    assert printed.split() == " ".join(each.text for each in forecast).split()


def test_the_rulebooks_map_and_fire_table_are_the_scenarios():
    scenario, rulebook = rules_with().scenario, RULEBOOK.read_text("utf-8")
    assert all(f"{number}  {row}" in rulebook for number, row in enumerate(scenario.map.rows, 1))
    for figures in zip(*scenario.fire.columns, strict=True):
        assert f"| {' | '.join(map(str, figures))} |" in rulebook


def test_the_rulebooks_orders_for_japan_leave_a_dummy_behind():
    orders = re.findall(r"```yaml\n(.*?)```", RULEBOOK.read_text("utf-8"), re.S)[1]
    board = Board({"Baker 1": "F4", "Rifle 3": "G4"})
    board.send({"japan": read(board, "japan", orders).orders})
    assert (board["Rifle 3"].at, board["Dummy 1"].at, board["Dummy 1"].lost) == ("F6", "G4", False)
