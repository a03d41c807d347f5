import pytest

from pbem.games.samar.model.orders import Answer, Launch, Move, Signal, TorpedoOrder, Verb
from tests.games.samar.board import Board, orders


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Move(Verb.FLEE), "flee"),
        (Move(Verb.STEER, "N"), "steer north"),
        (Move(Verb.STEER, "SE"), "steer south-east"),
        (Move(Verb.STEER, "west"), "steer west"),
        (Move(Verb.CHASE, "N"), "chase N"),
        (TorpedoOrder(Launch.HOLD), "hold torpedoes"),
        (TorpedoOrder(Launch.WITHIN, 0), "torpedoes within 0"),
    ],
)
def test_an_order_in_words(order, words):
    assert str(order) == words


def test_a_ship_takes_from_her_group_only_what_her_own_orders_leave_empty():
    own = Signal(distance=0, smoke=Answer.NO)
    group = Signal(distance=2, smoke=Answer.YES, targets=("Tone",), exit=Answer.YES)
    assert own.over(group) == Signal(
        distance=0, smoke=Answer.NO, targets=("Tone",), exit=Answer.YES
    )


def test_a_group_with_no_distance_keeps_one_hex():
    board = Board({"Hoel": 0, "Tone": 4}).play(orders(Destroyers={"move": "chase Tone"}))
    assert board["Hoel"].at == (3, 0)


def test_none_puts_a_ship_back_under_her_groups_orders():
    board = Board({"Hoel": 0, "Tone": 9}).play(orders(Hoel={"move": "flee"}))
    assert board.play(orders(Hoel=None)).moves("Hoel") == []
    assert "Hoel" not in board.state.commands["allies"].signals
