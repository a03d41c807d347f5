"""The computer player. benchmarks/balance.py measures it over many more games."""

from random import Random

import pytest

from pbem import catalog
from pbem.games.coral_sea.model.events import OrderResult, Result
from pbem.local.simulation import PLAYERS, computer, play_out
from tests.games.coral_sea.board import Board

GAMES = 10


@pytest.mark.parametrize("opponent", ["random", "untouched form"])
@pytest.mark.parametrize(("side", "other"), [("allies", "japan"), ("japan", "allies")])
def test_it_beats_weak_play(side, other, opponent):
    rules, wins = catalog.load_scenario("coral-sea"), 0
    for seed in range(GAMES):
        *_, last = play_out(rules, {side: computer, other: PLAYERS[opponent]}, seed)
        wins += last.outcome.winners == (side,)
    assert wins >= 0.7 * GAMES


def test_its_orders_stand_and_mostly_see_to_the_mission_without_the_staff():
    rules = catalog.load_scenario("coral-sea")
    views = [
        view
        for seed in range(GAMES)
        for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed)
        for view in position.views.values()
        if view.exchange > 1
    ]
    assert not any(view.dropped for view in views)
    results = [e.result for view in views for e in view.events if isinstance(e, OrderResult)]
    assert results.count(Result.STAFF_ORDER) < len(views) / 4


def test_ships_bound_for_port_wait_out_the_attacks_away_from_the_fighting():
    board = Board.quiet()
    board.put("Red", ["Transports"], "Guadalcanal")
    red = board.rules.advise(board.view("japan"), Random(0))["forces"]["Red"]
    assert (red["sail"], red["then"]["do"]) == (["Ontong Java"], "return to")
