import pytest

from pbem.engine.view import Outcome
from pbem.games.samar.model.events import BreakOffRolled, Exited, Hindrance, RestartTried
from pbem.games.samar.model.state import End, Engines, Fate
from pbem.games.samar.model.tables import Box
from pbem.games.samar.rules import ending
from tests.games.samar.board import Board, changed, orders

CARRIERS = ("St. Lo", "White Plains", "Kalinin Bay")


def stand_off():
    return Board({"Hoel": 0, "Tone": 9})


@pytest.mark.rule("SA-T14", "SA-35", "SA-36")
@pytest.mark.parametrize(
    ("round_number", "die", "end"),
    [(2, 2, End.BREAK_OFF), (2, 3, None), (3, 4, End.BREAK_OFF), (3, 5, None)],
)
def test_kurita_breaks_off(round_number, die, end):
    board = stand_off()
    assert board.play().events(BreakOffRolled) == []
    for _ in range(round_number - 2):
        board.play()
    assert board.play(rolls={"break-off": [die]}).state.end is end


@pytest.mark.rule("SA-31")
@pytest.mark.parametrize(
    ("hoel", "move", "fate"),
    [(0, "stop", Fate.IN_PLAY), (-9, "tow St. Lo", Fate.IN_PLAY), (0, "tow St. Lo", Fate.EXITED)],
)
def test_a_stopped_ship_exits_only_in_tow(hoel, move, fate):
    board = Board({"St. Lo": 0, "Hoel": hoel, "Tone": 9})
    board["St. Lo"].engines = Engines.WRECKED
    board.play(orders(Carriers={"exit": "yes"}, Hoel={"move": move}))
    assert board["St. Lo"].fate is fate
    assert (Hindrance.ADRIFT in board.hindrances("St. Lo")) == (fate is Fate.IN_PLAY)


def test_the_fourth_round_is_the_last():
    board = stand_off().play().play().play()
    assert board.outcome is None
    assert board.play().state.end is End.LAST_ROUND


def test_the_battle_ends_when_a_side_has_gone():
    board = stand_off().play(orders(Hoel={"exit": "yes"}))
    assert (board.state.end, board.outcome.winners) == (End.EMPTY_SEA, ("allies",))


@pytest.mark.parametrize(
    ("carriers", "also", "winner"),
    [
        (2, [], "allies"),
        (3, [], "japan"),
        (3, ["Kongo"], "japan"),
        (3, ["Kongo", "Nowaki"], "allies"),
    ],
)
def test_japan_needs_three_carriers_and_the_higher_score(carriers, also, winner):
    board = stand_off().play()
    board.sink(*CARRIERS[:carriers], *also)
    assert board.play(rolls={"break-off": [1]}).outcome.winners == (winner,)


@pytest.mark.rule("SA-B13")
@pytest.mark.parametrize(
    ("sunk", "winner", "reason"),
    [
        (["Hoel"], "allies", "for the loss of no carrier"),
        (["St. Lo", "Tone"], "allies", "for the loss of 1 carrier"),
        (CARRIERS, "japan", "by sinking 3 carriers"),
        ([*CARRIERS, "Nagato"], "allies", "on points, despite losing 3 carriers"),
    ],
)
def test_the_outcome_says_how_the_battle_was_won(sunk, winner, reason):
    board = stand_off().sink(*sunk)
    board.state.end = End.LAST_ROUND
    assert board.outcome == Outcome((winner,), reason)


@pytest.mark.rule("SA-B13")
def test_a_sunk_ship_scores_her_points_and_any_other_her_lost_hull():
    board = stand_off().sink("St. Lo", "Dennis", "Nowaki")
    board["Hoel"].boxes[Box.HULL], board["Kongo"].boxes[Box.HULL] = 3, 10
    board["Tone"].boxes[Box.SECONDARY] = 0
    assert ending.score(board.rules.theatre, board.state.ships) == {"allies": 8, "japan": 25}


def test_only_sunk_ships_are_losses():
    board = stand_off().sink("St. Lo", "Nowaki")
    board["Yamato"].fate = Fate.FLED
    assert list(board.rules.losses(board.state)) == [("allies", "CVE"), ("japan", "DD")]


@pytest.mark.parametrize(("table", "rolls"), [((), 0), ((3,), 1)])
def test_kurita_rolls_only_after_the_rounds_that_the_scenario_lists(table, rolls):
    board = Board({"Hoel": 0, "Tone": 9}, changes=changed("ending", break_off_up_to=table))
    assert len(board.play().events(BreakOffRolled)) == rolls
    assert board.play().events(BreakOffRolled) == []


def test_kurita_does_not_roll_once_the_enemy_has_gone():
    board = stand_off().play().play(orders(Hoel={"exit": "yes"}))
    assert board.events(Exited, "japan") == [Exited(22, "Hoel")]
    assert (board.events(BreakOffRolled), board.state.end) == ([], End.EMPTY_SEA)
    assert board.state.round == 2


@pytest.mark.rule("SA-31")
def test_one_enemy_in_sight_keeps_a_ship_in_play():
    board = Board({"Hoel": 0, "Tone": 6, "Kongo": 20}).play(orders(Hoel={"exit": "yes"}))
    assert (board["Hoel"].in_play, board.hindered("Hoel")) == (True, [(22, Hindrance.IN_SIGHT)])


@pytest.mark.rule("SA-31")
@pytest.mark.parametrize(
    ("engines", "fate"), [(Engines.RUNNING, Fate.EXITED), (Engines.WRECKED, Fate.IN_PLAY)]
)
def test_one_friend_can_tow_a_ship_out_but_she_must_be_under_way(engines, fate):
    board = Board({"St. Lo": 0, "Hoel": 0, "Dennis": -2, "Tone": 9})
    board["St. Lo"].engines, board["Hoel"].engines = Engines.WRECKED, engines
    board.play(orders(Carriers={"exit": "yes"}, Hoel={"move": "tow St. Lo"}))
    assert board["St. Lo"].fate is fate


@pytest.mark.rule("SA-B12")
def test_only_a_stopped_ship_that_is_still_afloat_tries_her_engines():
    board = Board({"Hoel": 0, "Johnston": 0, "Heermann": 0, "Tone": 9}).sink("Johnston")
    board["Hoel"].engines = board["Johnston"].engines = Engines.STOPPED
    board["Heermann"].engines = Engines.WRECKED
    [tried] = board.play(rolls={"restart": [5]}).events(RestartTried, "japan")
    assert (tried.impulse, tried.ship, tried.engines) == (22, "Hoel", Engines.STOPPED)
