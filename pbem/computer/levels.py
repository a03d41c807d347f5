"""How well the computer plays."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from random import Random

from pbem.computer.search import Thinking, finish, search
from pbem.computer.trial import legal
from pbem.engine.orders.fields import Orders
from pbem.engine.prose import one_of
from pbem.engine.rules import AnyRules, AnyView
from pbem.referee.history import history


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @classmethod
    def called(cls, typed: str) -> "Level":
        name = one_of([*cls, "computer"], typed, "level")
        return cls.NORMAL if name == "computer" else cls(name)


def think(rules: AnyRules, views: Sequence[AnyView], level: Level, rng: Random) -> Thinking[Orders]:
    """Legal orders for the latest of a side's views."""
    if level is Level.HARD:
        # An amendment can make a position that the game cannot imagine. Play must still go on.
        with suppress(Exception):
            return (yield from search(rules, history(views), rng, steady=True))
    player = rules.misjudge if level is Level.EASY else rules.advise
    return legal(rules, views[-1], player(views[-1], rng))


def decide(rules: AnyRules, views: Sequence[AnyView], level: Level, rng: Random) -> Orders:
    return finish(think(rules, views, level, rng))
