"""Every order has its outcome in the report, and every roll its rule."""

import re
from pathlib import Path

from pbem.engine.briefing import Account
from tests.games.coral_sea.board import After, Board, air, force
from tests.games.coral_sea.games import random_games

RULEBOOK = Path(__file__).parents[4] / "docs" / "rules" / "coral-sea.md"


def test_every_order_in_random_games_has_an_outcome():
    for rules, phases in random_games():
        for views in phases:
            for side, view in views.items():
                orders, outcomes = view.orders, After(rules, views).outcomes(side)
                ordered = {*orders["forces"], *orders["air"], *orders["repair"], *orders["replace"]}
                if orders["night action"] or orders["sailing order"]:
                    ordered.add("All ships")
                assert ordered <= {unit for unit, outcome in outcomes.items() if outcome}


def test_every_roll_in_random_games_has_its_odds_and_a_rule_that_the_rulebook_holds():
    rules_in_book = set(re.findall(r"CS-F?\d+", RULEBOOK.read_text("utf-8")))
    rolls = [
        line
        for rules, phases in random_games()
        for views in phases
        for section in rules.brief(views["allies"]).sections
        if isinstance(section, Account)
        for line in section.lines
        if line.dice
    ]
    assert len(rolls) > 1000
    assert all(line.odds and line.rule in rules_in_book for line in rolls)


def test_faulty_orders_in_random_games_are_dropped_and_the_game_goes_on():
    for _, phases in random_games():
        assert phases[-1]["allies"].outcome is not None
    assert sum(len(views["japan"].dropped) for _, game in random_games() for views in game) > 100


def test_a_force_that_was_disbanded_is_told_of():
    orders = {"forces": {"Chicago": None, "Scouts": {"ships": ["Chicago"]}}}
    assert Board().play(allies=orders).outcomes()["Chicago"] == "Its ships joined other forces."


def test_air_units_that_stand_down_or_are_destroyed_have_outcomes():
    board = Board.quiet()
    board.air("Cairns Bomber").steps = 0
    outcomes = board.play().outcomes()
    assert outcomes["Cairns Bomber"] == "Is destroyed, so did not fly."
    assert outcomes["Moresby Fighter"] == "Stayed on the ground."


def test_the_log_gives_a_dummys_track_before_its_exposure():
    board = Board.quiet()
    after = board.play(
        allies=force("Dummy", sail=["Coral Sea"]),
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    sections = board.rules.brief(after.views["japan"]).sections
    log = next(each for each in sections if each.title == "Signals log")
    assert [line.rule for line in log.lines[:2]] == ["CS-F1", "CS-F3"]
