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
    guards_a_lead: bool = False
    """Whether the carriers stay out of harm's way once the game is nearly won on points."""
    bars_the_way: float = 0
    """What it is worth, when moving first, to wait in the area that most routes cross."""
    by_night: bool | None = None
    daring: bool | None = None
    """Whether the carriers attack next door, whatever may be there."""
    escorts: int | None = None
    divides: bool = False
    """Whether one carrier sails apart from the rest."""
    watch: Intercept | None = None
    closes: bool | None = None
    shadows: float = 0.9
    """The chance that the dummy goes where the fleet does, to draw the enemy's first strike."""
    dummys_lot: float | None = None
    """Its place in the order of sailing, from 0 to 1."""
    lurks: float = 0.5
    """The chance that a submarine lies in wait, and does not go looking for a target."""
    stalks: float = 2
    """What it is worth to a submarine to be where the enemy is. An ambush needs it elsewhere."""
    caution: float = 1
    """How much the carriers make of the enemy's aircraft and submarines."""
    hoards_the_night: float = 0.25
    """What the night action is worth for each phase in which it could still be used."""
    withdraw: Withdraw = Withdraw.WHEN_OUTMATCHED
    prefer: tuple[str, ...] = ()
    picket_worth: float = 1.2
    spoilers: int = 0
    """How many single ships go to deny the enemy an area."""
    contests: bool = False
    """Whether single ships also go to every other area, to spoil the enemy's missions."""
    goes_home: float = 0.4
    """The chance that the carriers return to port, where nobody can see them."""
    bombers_go_for: Intercept | None = None
    preys: bool = True
    """Whether bombers give up intercepting to strike at ships without fighters."""
    raiding: float = 0.15
    """The chance that a bomber with no ship to strike raids a base."""


BEGINNER = Style(whim=12, sails=True, by_night=False, escorts=0, withdraw=Withdraw.NEVER, raiding=1)
"""Sails without a thought for bombers, sends strikes unescorted, and never knows when to leave."""


_SOUND = Style(
    whim=0.5,
    sails=True,
    guards_a_lead=True,
    bars_the_way=3,
    daring=False,
    escorts=4,
    watch=Intercept.TASK_FORCES,
    shadows=1,
    lurks=1,
    stalks=-2,
    caution=3,
    hoards_the_night=0,
    spoilers=3,
    contests=True,
    goes_home=0.2,
    bombers_go_for=Intercept.ANYTHING,
    preys=False,
    raiding=0,
)


def styles(rng: Random) -> Iterator[Style]:
    # One lot for every plan, or the search would always put the dummy first, and be read.
    # It leans to the rear, since the search sails the fleet more often when the dummy leads.
    sound = replace(_SOUND, dummys_lot=rng.uniform(0.13, 1))
    yield sound
    yield replace(sound, whim=3, daring=True, guards_a_lead=False, bars_the_way=0)
    yield replace(sound, sails=False)
    while True:
        yield replace(
            sound,
            whim=rng.choice((1, 3, 8, 8)),
            guards_a_lead=rng.random() < 0.5,
            bars_the_way=rng.choice((0, 3)),
            by_night=rng.choice((None, False, False, True)),
            daring=rng.choice((None, True, False)),
            escorts=rng.choice((3, 4, 4, _ALL)),
            divides=rng.random() < 0.08,
            watch=rng.choice((None, *[Intercept.TASK_FORCES] * 4, Intercept.ANYTHING)),
            closes=rng.choice((None, None, None, True)),
            lurks=rng.choice((1, 1, 1, 0.5)),
            withdraw=rng.choice(
                (Withdraw.AT_ONCE, Withdraw.NEVER, *[Withdraw.WHEN_OUTMATCHED] * 6)
            ),
            prefer=rng.choice(((), (), (), ("destroyers",))),
            contests=rng.random() < 0.8,
            preys=rng.random() < 0.15,
            goes_home=rng.choice((0, 0, 1)),
        )
