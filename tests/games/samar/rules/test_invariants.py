"""An amendment cannot leave a state that the rules could not play on from."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.tables import Kind
from tests.games.samar.board import Board


@pytest.mark.parametrize(
    ("key", "value"), [("initiative", "Japan"), ("round", -1), ("cycle", -1), ("commands", {})]
)
def test_a_broken_battle_is_refused(key, value):
    board = Board().play()
    setattr(board.state, key, value)
    assert list(board.rules.validate(board.state))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *((counter, -1) for counter in ("speed_lost", "evading", "silent_until", "reloads")),
        ("heading", 6),
        ("heading", -1),
        ("side", "Japan"),
        ("group", "Escorts"),
        ("kind", Kind.CARRIER),
        ("full_hull", 0),
        ("full_speed", 9),
        ("at", Hex(60, 0)),
        ("at", Hex(45, 0)),
        ("at", Hex(30, -60)),
    ],
)
def test_a_broken_ship_is_refused(key, value):
    board = Board().play()
    setattr(board["Hoel"], key, value)
    [fault] = board.rules.validate(board.state)
    assert fault.startswith("Hoel")
