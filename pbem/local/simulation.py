"""Whole games in memory, with no keys or files, for tests and for balancing a scenario."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

import msgspec

from pbem.computer.search import finish, search
from pbem.computer.trial import legal
from pbem.engine.dice import Dice
from pbem.engine.orders.fields import Orders
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.tabletop.form import ANSWER, DICE, battle_name
from pbem.referee.exchange import Position, Submission, has_orders_to_give, play, set_up
from pbem.referee.random_player import random_orders

Player = Callable[[AnyRules, AnyView, Random], Orders]


def computer(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    return rules.advise(view, rng)


def easy(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    return legal(rules, view, rules.misjudge(view, rng))


def untouched_form(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    return {}


class Searcher(msgspec.Struct, frozen=True):
    """The hard player, which is handed all of its side's views."""

    effort: float = 1
    sees_all: bool = False
    """Shown the true state, to measure what the fog is worth."""


Players = Mapping[str, Player | Searcher]

PLAYERS: dict[str, Player | Searcher] = {
    "easy": easy,
    "normal": computer,
    "computer": computer,
    "hard": Searcher(),
    "all-seeing": Searcher(sees_all=True),
    "random": random_orders,
    "untouched form": untouched_form,
}


def dice_for(seed: int, exchange: int) -> Dice:
    return Dice(hashlib.sha256(f"simulation {seed} {exchange}".encode()).digest())


def submissions(
    rules: AnyRules,
    position: Position,
    players: Players,
    seed: int,
    earlier: Sequence[Mapping[str, AnyView]] = (),
) -> dict[str, Submission]:
    """What each side sends. A player is handed its own views and nothing else."""

    def orders(side: str, view: AnyView) -> Orders:
        player, rng = players[side], Random(f"{seed} {side} {view.exchange}")
        if disputes := _disputes_to_the_dice(view):
            return disputes
        if not isinstance(player, Searcher):
            return player(rules, view, rng)
        views = [*(each[side] for each in earlier), view]
        truth = position.state if player.sees_all else None
        return finish(search(rules, views, rng, player.effort, truth))

    return {
        side: Submission(orders(side, view))
        for side, view in position.views.items()
        if has_orders_to_give(rules, view)
    }


def _disputes_to_the_dice(view: AnyView) -> Orders:
    """A simulation has no host to rule, and random players would never agree."""
    battles = enumerate(view.battles or (), 1)
    return {battle_name(n): {ANSWER: DICE} for n, each in battles if each.needs_a_ruling}


def play_out(rules: AnyRules, players: Players, seed: int) -> Iterator[Position]:
    """Each position of one game. A position's state is used up when the next is asked for."""
    position = set_up(rules, dice_for(seed, 0))
    earlier: list[Mapping[str, AnyView]] = []
    # Keeping every view gives the garbage collector much to do, so only a search gets them.
    remembers = any(isinstance(player, Searcher) for player in players.values())
    yield position
    while position.outcome is None:
        sent = submissions(rules, position, players, seed, earlier)
        if remembers:
            earlier.append(position.views)
        position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
        yield position
