"""The order files in examples/samar, and the rulebook's first game, do as they say."""

import re
from pathlib import Path

from pbem.games.samar.model.events import AirAttack, Hindrance
from pbem.games.samar.model.tables import SIDES, Box
from pbem.referee.order_file import read_sheet
from tests.games.samar.board import Board

ROOT = Path(__file__).parents[3]


def example(name):
    return (ROOT / "examples" / "samar" / f"{name}.yaml").read_text("utf-8")


def read(board, side, text):
    return read_sheet(board.rules, board.view(side), "any-game", text)


def play(board, step):
    sheets = [read(board, side, example(f"{side}-{step}")) for side in SIDES]
    assert [sheet.problems for sheet in sheets] == [(), ()]
    return board.play(*(sheet.orders for sheet in sheets))


def test_the_examples_play_out_as_their_comments_say():
    board = play(play(Board(), "set-up"), "round-1")
    assert board.events(AirAttack)[0].target == "Kumano"
    [spread] = board.salvoes("Johnston", Box.TORPEDO)
    assert board[spread.target].kind == "CA"
    assert Hindrance.SWITCHED in board.hindrances("Johnston")
    assert {board[salvo.target].kind for salvo in board.salvoes("Haguro")} >= {"DD"}


def test_each_mistake_gets_the_message_that_its_comment_quotes():
    text = example("mistakes")
    quoted = {
        number: match[1]
        for number, line in enumerate(text.splitlines(), 1)
        if (match := re.search(r'# "(.*)"$', line))
    }
    problems = read(Board().play(), "allies", text).problems
    assert [problem.line for problem in problems] == list(quoted)
    for problem in problems:
        assert quoted[problem.line] in problem.text


def test_the_rulebooks_first_round_is_forecast_as_printed():
    rulebook = (ROOT / "docs" / "rules" / "samar.md").read_text("utf-8")
    orders, printed = re.findall(r"```(?:yaml|text)\n(.*?)```", rulebook, re.DOTALL)[:2]
    forecast = read(play(Board(), "set-up"), "allies", orders).forecast
    assert len(printed.splitlines()) > 2
    assert set(printed.splitlines()) <= {each.text for each in forecast}


def test_the_rulebooks_ship_table_is_the_scenarios():
    rulebook = (ROOT / "docs" / "rules" / "samar.md").read_text("utf-8")
    for design in Board().rules.scenario.classes.values():
        armor = {box: f" {grade[0].upper()}" for box, grade in design.armor.items()}
        boxes = [f"{number or ''}{armor.get(box, '')}" for box, number in design.boxes().items()]
        cells = [design.kind, *boxes, design.flak or "", design.speed, design.points]
        assert " ".join(f"| {' | '.join(map(str, cells))} |".split()) in rulebook


def test_the_rulebooks_leads_are_the_scenarios():
    rulebook = (ROOT / "docs" / "rules" / "samar.md").read_text("utf-8")
    leads = " | ".join(map(str, Board().rules.scenario.ending.lead_to_win))
    assert f"| Lead that it needs | {leads} |" in rulebook
