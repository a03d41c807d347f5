"""The ways in which the computer's plans differ."""

from collections.abc import Iterator
from random import Random

import msgspec
from msgspec.structs import replace

from pbem.games.coral_sea.model.orders import Intercept, Withdraw

_ALL = 9
_WATCHES = (Intercept.SECOND_TASK_FORCE, Intercept.SECOND_TASK_FORCE, Intercept.TASK_FORCES)


class Style(msgspec.Struct, frozen=True, kw_only=True):
    """Whatever is None is left to the player's own judgement."""

    whim: float = 1.6
    """How many points chance may add to a course for the carriers."""
    sails: bool | None = None
    guards_a_lead: bool = False
    """Whether the carriers stay out of harm's way once the game is nearly won on points."""
    bars_the_way: float = 0
    """What it is worth, when moving first, to wait in the area that most routes cross."""
    covers_bases: float = 0
    """What it is worth to lie off a base, for each point that a raid on it may score."""
    by_night: bool | None = None
    daring: bool | None = None
    """Whether the carriers attack next door, whatever may be there."""
    escorts: int | None = None
    divides: bool = False
    """Whether one carrier sails apart from the rest."""
    watch: Intercept | None = None
    closes: bool | None = None
    dummys_lot: float | None = None
    """The dummy's place in the order of sailing, from 0 to 1."""
    dummy_slips_off: float = 0.3
    """The chance that it leaves a fleet that stays. It is less often seen, and would stand out."""
    lurks: float = 0.5
    """The chance that a submarine lies in wait, and does not go looking for a target."""
    stalks: float = 2
    """What it is worth to a submarine to be where the enemy is. An ambush needs it elsewhere."""
    settles: float = 0
    """What it is worth to a submarine to stay where it is, and to be where routes cross."""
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
    whim=1,
    sails=True,
    bars_the_way=6,
    covers_bases=3,
    daring=False,
    escorts=_ALL,
    closes=False,
    lurks=1,
    stalks=0,
    settles=1,
    caution=3,
    hoards_the_night=0,
    spoilers=3,
    contests=True,
    goes_home=0,
    bombers_go_for=Intercept.ANYTHING,
    preys=False,
    raiding=0,
)


def styles(rng: Random) -> Iterator[Style]:
    # One lot for every plan, or the search would always put the dummy first, and be read.
    # It leans to the rear, since the search sails the fleet more often when the dummy leads.
    sound = replace(_SOUND, dummys_lot=rng.uniform(0.13, 1), watch=rng.choice(_WATCHES))
    yield sound
    yield replace(sound, whim=3, daring=None, bars_the_way=0, covers_bases=1)
    yield replace(sound, sails=False)
    while True:
        yield replace(
            sound,
            whim=rng.choice((1, 3, 8, 8)),
            guards_a_lead=rng.random() < 0.5,
            bars_the_way=rng.choice((0, 6)),
            covers_bases=rng.choice((0, 3)),
            by_night=rng.choice((None, None, False, True)),
            daring=rng.choice((None, True, False, False)),
            escorts=rng.choice((3, 4, _ALL, _ALL)),
            divides=rng.random() < 0.08,
            watch=rng.choice((*_WATCHES, *_WATCHES, Intercept.ANYTHING)),
            closes=rng.choice((False, False, None, True)),
            lurks=rng.choice((1, 1, 1, 0.5)),
            withdraw=rng.choice(
                (Withdraw.AT_ONCE, Withdraw.NEVER, *[Withdraw.WHEN_OUTMATCHED] * 8)
            ),
            prefer=rng.choice(((), (), (), ("destroyers",))),
            contests=rng.random() < 0.8,
            preys=rng.random() < 0.15,
            goes_home=rng.choice((0, 0, 0, 1)),
        )
