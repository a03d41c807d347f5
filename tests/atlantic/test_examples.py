"""The example orders and the rulebook's first turn do as they say, and reports show the truth."""

import re
from collections import Counter
from pathlib import Path

import pytest

from pbem.conformance.play import MASTHEAD
from pbem.engine.orders.sheet import read_sheet
from pbem.games.atlantic import events
from pbem.report.rendering import html_report, text_report
from pbem.table.simulation import computer, play_out
from tests.atlantic.board import FAEROES, Board

ROOT = Path(__file__).parents[2]


def example(name):
    return (ROOT / "examples" / "atlantic" / f"{name}.yaml").read_text("utf-8")


def read(board, side, text):
    return read_sheet(board.rules, board.view(side), "any-game", text)


def test_the_openings_play_out_as_forecast():
    board = Board(bare=False)
    sheets = {side: read(board, side, example(f"{side}-opening")) for side in ("allies", "axis")}
    assert [sheet.problems for sheet in sheets.values()] == [(), ()]
    board.play(**{side: sheet.orders for side, sheet in sheets.items()})
    assert board.last.delivered == sheets["allies"].forecast[0].figures["delivered"] == 15
    assert sheets["axis"].forecast[1].figures["delivered"] == 16
    assert (board.unit("U-boat 1").box, board.unit("Graf Spee").place) == (2, "Kiel")
    for side, sheet in sheets.items():
        ways = {line.way for line in sheet.forecast if line.path[0] == "forces" and line.way}
        assert ways == {each.way for each in board.events(events.Sailed, side)}


def test_each_mistake_gets_the_message_that_its_comment_quotes():
    text = example("mistakes")
    lines = enumerate(text.splitlines(), 1)
    quoted = {
        number: found[1] for number, line in lines if (found := re.search(r'# "(.*)"$', line))
    }
    problems = read(Board(), "allies", text).problems
    assert [problem.line for problem in problems] == list(quoted)
    assert all(quoted[problem.line] in problem.text for problem in problems)


def test_the_rulebooks_first_turn_is_forecast_as_printed():
    rulebook = (ROOT / "docs" / "rules" / "atlantic.md").read_text("utf-8")
    orders, printed = re.findall(r"```(?:yaml|text)\n(.*?)```", rulebook, re.DOTALL)[:2]
    forecast = [each.text for each in read(Board(bare=False), "axis", orders).forecast]
    assert len(printed.splitlines()) > 2
    assert set(printed.splitlines()) <= set(forecast)


def test_a_break_shows_in_the_news_the_chart_and_the_graph():
    board = Board()
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=4)
    board.play({"axis search": [1]}, allies={"commonwealth": {"refill": False}})
    view = board.position.views["allies"]
    (chart,) = board.rules.charts(view)
    assert {link.region: link.present for link in chart.shipping.links if link.short}[FAEROES] == 0
    assert {lane.name: lane.carried for lane in chart.shipping.lanes}["Canada"] == 0
    assert {c.name for c in chart.counters if not c.faded} == set(board.cw.orders.forces)
    assert "9 resources reached Britain: 1 point to the Axis." in text_report(
        board.rules, view, MASTHEAD
    )
    page = html_report(board.rules, view, MASTHEAD)
    assert "Resources landed in Britain, turn by turn: 9" in page
    assert "Faeroes Gap: 0 convoy points" in page


@pytest.mark.parametrize("scenario", ["atlantic", "atlantic-four"])
def test_the_computer_uses_the_breadth_of_the_rules(scenario):
    rules, seen = Board(scenario=scenario).rules, Counter()
    for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed=2):
        assert not any(view.dropped for view in position.views.values())
        for told in position.events:
            seen[type(told.event)] += 1
            seen[getattr(told.event, "item", None)] += 1
    expected = (events.Combat, events.ConvoysMoved, events.Stayed, events.Lent, events.WarDeclared)
    bought = ("submarine", "escort", "convoy point", "pilot", "complete", "repair")
    assert [each for each in (*expected, *bought) if not seen[each]] == []
