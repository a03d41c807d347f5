import pytest

from pbem.games.samar.model.events import BreakOffRolled, Exited, Hindrance, RestartTried
from pbem.games.samar.model.state import End, Engines, Fate
from pbem.games.samar.model.tables import Box
from pbem.games.samar.rules import ending
from tests.games.samar.board import Board, as_before, changed, orders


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


def after_round(number, die, holed=(), sunk=(), changes=None):
    board = Board({"Hoel": 0, "Tone": 9}, changes=changes).sink(*sunk)
    board.state.round = number
    for name in holed:
        board[name].boxes[Box.HULL] -= 1
    return board.play(rolls={"break-off": [die]})


@pytest.mark.rule("SA-B16")
@pytest.mark.parametrize(
    ("holed", "sunk", "die", "end"),
    [
        (["Nowaki", "Hoel"], ["Yahagi"], 5, None),
        (["Tone"], [], 4, End.BREAK_OFF),
        (["Tone"], [], 5, End.LOST_NERVE),
        (["Tone", "Kongo"], [], 6, None),
        ([], ["Kongo"], 6, None),
        (["Tone"], ["Kongo"], 6, End.LOST_NERVE),
    ],
)
def test_blows_to_his_heavy_ships_tell_on_kuritas_nerve(holed, sunk, die, end):
    assert after_round(3, die, holed, sunk).state.end is end


@pytest.mark.rule("SA-B16")
def test_yamatos_flight_is_two_blows():
    board = stand_off()
    board["Yamato"].fate = Fate.FLED
    assert ending.blows(board.state.ships) == 2


@pytest.mark.rule("SA-35", "SA-B16")
def test_no_blow_alters_the_roll_after_round_two():
    assert after_round(2, 3, sunk=["Kongo", "Haruna"]).state.end is None


def test_without_the_setting_no_blow_tells():
    changes = as_before("ending", "shaken_by_blows")
    assert after_round(3, 5, sunk=["Kongo", "Haruna"], changes=changes).state.end is None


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
