"""The example orders and the rulebook's first turn do as they say, and reports show the truth."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from pbem.conformance.play import MASTHEAD
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.terms import Arm
from pbem.local.simulation import computer, play_out
from pbem.referee.order_file import read_sheet
from pbem.report.rendering import html_report, text_report
from tests.games.atlantic.board import FAEROES, Board

ROOT = Path(__file__).parents[3]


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
    assert (board.unit("U-boat 1").box, board.unit("Graf Spee").place) == (3, "Kiel")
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
    doctrine = ("combat", "surprise", "losses", "aim_at")
    for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed=2):
        assert not any(view.dropped for view in position.views.values())
        for navy in position.state.of():
            for force in navy.orders.forces.values():
                seen.update(each for each in doctrine if getattr(force, each))
        for told in position.events:
            seen[type(told.event)] += 1
            seen[getattr(told.event, "item", None)] += 1
    expected = (events.Combat, events.ConvoysMoved, events.Stayed, events.Lent, events.WarDeclared)
    bought = ("submarine", "escort", "convoy point", "pilot", "complete", "repair")
    assert [each for each in (*expected, *bought, *doctrine) if not seen[each]] == []


def test_a_crowded_port_has_one_stack_and_the_escorts_show_where_they_patrolled():
    board = Board()
    for ship in ("York", "Sussex", "Fiji"):
        board.place("Scapa Flow", ship, patrol=FAEROES)
    (chart,) = board.rules.charts(board.play().position.views["allies"])
    faces = {(each.name, each.note, each.figures, each.faded) for each in chart.counters}
    assert faces == {
        ("3 at Scapa Flow", "", "3 CA", False),
        ("British", "", "3 CA", True),
        ("Western Escorts", "", "2 CA", False),
        ("Biscay Escorts", "", "1 CV+1", False),
    }
    members = {each.name: each.members for each in chart.counters}
    assert members["3 at Scapa Flow"] == ("British ships", "British ships 2", "British ships 3")
    assert members["Western Escorts"] == ("Birmingham", "Devonshire")


def test_the_computers_usa_makes_good_british_losses():
    board = Board(20).at_war("usa")
    board.usa.convoys.ready, board.usa.yards.build_points = 30, 20
    board.cw.convoys.at_sea, board.cw.convoys.ready = {}, 20
    board.play(allies=board.rules.advise(board.view("allies"), Random(1)))
    assert len(board.events(events.Bought, power="usa", item="convoy point")) == 8


def test_the_rulebooks_classes_are_the_scenarios():
    rulebook = (ROOT / "docs" / "rules" / "atlantic.md").read_text("utf-8")
    for each in Board().rules.scenario.classes:
        ratings = (each.strike, each.air, each.box)
        if each.kind.arm is not Arm.AIRCRAFT:
            fighting = (each.attack, each.asw, each.defence, each.anti_aircraft)
            ratings = (each.item, *fighting, each.move, each.range)
        cells = (*(rating or "" for rating in ratings), "+".join(map(str, each.cost)), each.turns)
        assert f"| {each.name} | {' | '.join(map(str, cells))} |" in rulebook
