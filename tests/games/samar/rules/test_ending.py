import pytest

from pbem.games.samar.model.events import BreakOffRolled, Hindrance
from pbem.games.samar.model.state import End, Engines, Fate
from pbem.games.samar.model.tables import Box, Kind
from tests.games.samar.board import Board, orders


def stand_off():
    return Board({"Hoel": 0, "Tone": 9})


def sink(ship):
    ship.fate, ship.boxes[Box.HULL] = Fate.SUNK, 0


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
    for ship in [ship for ship in board.state.ships if ship.kind is Kind.CARRIER][:carriers]:
        sink(ship)
    for name in also:
        sink(board[name])
    assert board.play(rolls={"break-off": [1]}).outcome.winners == (winner,)


def test_orders_every_cycle_play_the_same_round_in_five_exchanges():
    whole, parts = Board().play().play(), Board(orders="every cycle").play()
    for cycle in range(5):
        assert parts.rules.form(parts.view("allies")).fields["air"].listed == (cycle == 0)
        assert parts.state.round == 1
        parts.play()
    assert (parts.state.round, parts.state.ships) == (2, whole.state.ships)


def test_orders_every_cycle_can_be_changed_inside_the_round():
    board = Board({"Hoel": 0, "Tone": 9}, orders="every cycle")
    board.play(orders(Hoel={"move": "steer east"})).play(orders(Hoel={"move": "steer west"}))
    assert (board.moves("Hoel"), board["Hoel"].at) == ([6], (0, 0))
    assert board.rules.brief(board.views["japan"]).moment == "end of round 1, cycle 2"
