"""The ways in which the computer's plans differ."""

from collections.abc import Iterator
from random import Random

import msgspec

from pbem.games.coral_sea.model.orders import Intercept, Withdraw

_ALL = 9


class Style(msgspec.Struct, frozen=True, kw_only=True):
    """Whatever is None is left to the player's own judgement."""

    whim: float = 1.6
    """How many points chance may add to a course for the carriers."""
    sails: bool | None = None
    by_night: bool | None = None
    daring: bool | None = None
    """Whether the carriers attack next door, whatever may be there."""
    escorts: int | None = None
    withdraw: Withdraw = Withdraw.WHEN_OUTMATCHED
    prefer: tuple[str, ...] = ()
    picket_worth: float = 1.2
    spoilers: int = 0
    """How many single ships go to deny the enemy an area."""
    bombers_go_for: Intercept | None = None
    raiding: float = 0.35
    """The chance that a bomber with no ship to strike raids a base."""


def styles(rng: Random) -> Iterator[Style]:
    yield Style(whim=0.8, escorts=_ALL, raiding=0)
    yield Style(whim=3, escorts=_ALL, raiding=0, daring=True, withdraw=Withdraw.NEVER)
    yield Style(sails=False, raiding=0)
    while True:
        yield Style(
            whim=rng.choice((1, 3, 8)),
            sails=True,
            by_night=rng.choice((None, False, False, True)),
            daring=rng.random() < 0.5,
            escorts=rng.choice((0, None, _ALL, _ALL, _ALL, _ALL)),
            withdraw=rng.choice(tuple(Withdraw)),
            prefer=rng.choice(((), (), (), ("destroyers",))),
            picket_worth=rng.choice((0, 0.6, 1.2, 2)),
            spoilers=rng.choice((0, 0, 1, 2)),
            bombers_go_for=rng.choice((None, None, Intercept.ANYTHING, Intercept.NEVER)),
            raiding=rng.choice((0, 0, 0.35, 1)),
        )
