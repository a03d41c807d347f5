"""The ways in which the computer's plans differ."""

from collections.abc import Iterator
from random import Random

import msgspec
from msgspec.structs import replace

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
    goes_home: float = 0.4
    """The chance that the carriers return to port, where nobody can see them."""
    bombers_go_for: Intercept | None = None
    raiding: float = 0.15
    """The chance that a bomber with no ship to strike raids a base."""


BEGINNER = Style(whim=12, sails=True, by_night=False, escorts=0, withdraw=Withdraw.NEVER, raiding=1)
"""Sails without a thought for bombers, sends strikes unescorted, and never knows when to leave."""


_BOLD = Style(
    whim=0.5,
    daring=True,
    escorts=_ALL,
    withdraw=Withdraw.NEVER,
    spoilers=1,
    bombers_go_for=Intercept.ANYTHING,
    raiding=0,
)


def styles(rng: Random) -> Iterator[Style]:
    yield _BOLD
    yield replace(_BOLD, whim=3, daring=False, withdraw=Withdraw.WHEN_OUTMATCHED)
    yield replace(_BOLD, sails=False)
    while True:
        yield Style(
            whim=rng.choice((1, 3, 8)),
            sails=True,
            by_night=rng.choice((None, False, False, True)),
            daring=rng.random() < 0.65,
            escorts=rng.choice((0, None, *[_ALL] * 6)),
            withdraw=rng.choice((*Withdraw, *[Withdraw.NEVER] * 3, Withdraw.WHEN_OUTMATCHED)),
            prefer=rng.choice(((), (), (), ("destroyers",))),
            picket_worth=rng.choice((0, 0.6, 1.2, 2)),
            spoilers=rng.choice((0, 1, 1, 2)),
            bombers_go_for=rng.choice((None, *[Intercept.ANYTHING] * 4)),
            raiding=rng.choice((0, 0, 0, 0.5)),
        )
