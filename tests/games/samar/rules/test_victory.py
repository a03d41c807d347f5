import pytest

from pbem.games.samar.model.state import End, Fate
from pbem.games.samar.model.tables import Box
from pbem.games.samar.rules import victory
from tests.games.samar.board import Board, as_before, changed

CARRIERS = ("St. Lo", "White Plains", "Kalinin Bay")
BY_CARRIERS = changed("ending", carriers_to_sink=3, lead_to_win=())


def ended(sunk, rounds=2, end=End.BREAK_OFF, changes=None):
    board = Board({"Hoel": 0, "Tone": 9}, changes=changes).sink(*sunk)
    board.state.round, board.state.end = rounds, end
    return board


def with_leads(*leads):
    return changed("ending", lead_to_win=leads)


@pytest.mark.rule("SA-B17")
@pytest.mark.parametrize(
    ("rounds", "end", "result"),
    [
        (1, End.BREAK_OFF, "japan won decisively, after 1 round"),
        (2, End.BREAK_OFF, "japan won narrowly, after 2 rounds"),
        (3, End.BREAK_OFF, "allies won narrowly, after 3 rounds"),
        (3, End.LOST_NERVE, "allies won decisively, after 3 rounds"),
        (4, End.LAST_ROUND, "allies won decisively, after 4 rounds"),
    ],
)
def test_a_lead_of_forty_is_judged_by_the_time_that_japan_had(rounds, end, result):
    assert str(ended(CARRIERS[:2], rounds, end, with_leads(10, 40, 41, 70)).outcome) == result


@pytest.mark.rule("SA-B17")
def test_the_allies_points_can_undo_three_sunk_carriers():
    assert ended(CARRIERS, 3).outcome.winners == ("japan",)
    assert ended([*CARRIERS, "Kumano"], 3).outcome.winners == ("allies",)


@pytest.mark.rule("SA-B17")
@pytest.mark.parametrize(("gone", "winner"), [("Hoel", "japan"), ("Tone", "allies")])
def test_japan_cannot_bank_a_lead_by_leaving(gone, winner):
    board = ended(CARRIERS, end=End.EMPTY_SEA)
    board[gone].fate = Fate.EXITED
    assert board.outcome.winners == (winner,)


@pytest.mark.rule("SA-B13")
@pytest.mark.parametrize(
    ("ship", "hull", "points", "before"),
    [
        ("St. Lo", 3, 2, 2),
        ("St. Lo", 2, 10, 3),
        ("Nagato", 8, 35, 8),
        ("Kumano", 3, 12, 4),
        ("Kumano", 0, 25, 25),
    ],
)
def test_a_ship_scores_in_full_if_sunk_by_half_if_crippled_or_else_by_the_box(
    ship, hull, points, before
):
    for changes, expected in ((None, points), (as_before("ending", "cripples_score_half"), before)):
        board = ended([] if hull else [ship], changes=changes)
        board[ship].boxes[Box.HULL], board["Tone"].boxes[Box.SECONDARY] = hull, 0
        score = victory.score(board.rules.theatre, board.state.ships)
        assert (score[board[ship].side], sum(score.values())) == (0, expected)


@pytest.mark.parametrize(
    ("sunk", "result"),
    [
        (["Hoel"], "allies won for the loss of no carrier"),
        (CARRIERS[:2], "allies won for the loss of 2 carriers"),
        ([*CARRIERS, "Kongo"], "japan won by sinking 3 carriers"),
        ([*CARRIERS, "Kongo", "Nowaki"], "allies won on points, despite losing 3 carriers"),
    ],
)
def test_an_old_scenario_asks_for_three_carriers_and_any_lead(sunk, result):
    assert str(ended(sunk, changes=BY_CARRIERS).outcome) == result


def test_the_odds_have_a_word_for_each_kind_that_is_lost():
    board = ended(["St. Lo", "Nowaki"])
    words = [board.rules.kind_in_words(kind) for _, kind in board.rules.losses(board.state)]
    assert words == ["carriers", "destroyers"]
