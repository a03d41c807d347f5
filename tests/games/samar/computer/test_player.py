"""The computer player's doctrine. benchmarks/samar_balance.py measures its results."""

from random import Random

from pbem.games.samar.model.events import SmokeLaid
from pbem.games.samar.model.tables import SIDES, Box
from tests.games.samar.board import Board


def advised(board):
    return board.play(*(board.rules.advise(board.view(side), Random(0)) for side in SIDES))


def test_the_destroyers_charge_under_smoke_while_the_carriers_run():
    board = advised(Board())
    start, enemy = board["St. Lo"].at, board["Kumano"].at
    advised(board)
    assert board["St. Lo"].at.distance(enemy) == start.distance(enemy) + 3
    assert len(board.events(SmokeLaid)[0].ships) == 7
    assert all(board.salvoes(ship, Box.TORPEDO) for ship in ("Johnston", "Hoel", "Heermann"))


def test_the_escorts_charge_once_the_enemy_is_close():
    far, near = (advised(Board({"St. Lo": 0, "Dennis": 0, "Tone": -gap})) for gap in (9, 3))
    assert far["Dennis"].at == far["St. Lo"].at
    assert near.salvoes("Dennis", Box.TORPEDO)[0].impulse == 5


def test_japan_gets_ahead_of_the_carriers():
    board = Board({"St. Lo": 0, "Nowaki": -1})
    board["St. Lo"].speed_lost = 9
    advice = board.rules.advise(board.view("japan"), Random(0))
    board.play({"groups": {"Carriers": {"move": "steer east"}}}, advice)
    assert board["Nowaki"].at.q > board["St. Lo"].at.q
