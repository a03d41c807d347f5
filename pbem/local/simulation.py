"""Whole games in memory, with no keys or files, for tests and for balancing a scenario."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from random import Random

from pbem.engine.dice import Dice
from pbem.engine.orders.fields import Orders
from pbem.engine.rules import AnyRules, AnyView
from pbem.referee.exchange import Position, Submission, has_orders_to_give, play, set_up
from pbem.referee.random_player import random_orders

Player = Callable[[AnyRules, AnyView, Random], Orders]


def computer(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    return rules.advise(view, rng)


def untouched_form(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    return {}


PLAYERS: dict[str, Player] = {
    "computer": computer,
    "random": random_orders,
    "untouched form": untouched_form,
}


def dice_for(seed: int, exchange: int) -> Dice:
    return Dice(hashlib.sha256(f"simulation {seed} {exchange}".encode()).digest())


def submissions(
    rules: AnyRules, position: Position, players: Mapping[str, Player], seed: int
) -> dict[str, Submission]:
    """What each side sends. A player is handed its own view and nothing else."""
    return {
        side: Submission(players[side](rules, view, Random(f"{seed} {side} {view.exchange}")))
        for side, view in position.views.items()
        if has_orders_to_give(rules, view)
    }


def play_out(rules: AnyRules, players: Mapping[str, Player], seed: int) -> Iterator[Position]:
    """Each position of one game. A position's state is used up when the next is asked for."""
    position = set_up(rules, dice_for(seed, 0))
    yield position
    while position.outcome is None:
        sent = submissions(rules, position, players, seed)
        position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
        yield position
