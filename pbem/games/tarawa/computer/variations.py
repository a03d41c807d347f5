"""The hard player's plans: its best doctrine, and then departures from it."""

from collections.abc import Iterator
from random import Random
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.search import Budget
from pbem.games.tarawa.computer.player import advise
from pbem.games.tarawa.computer.styles import BEST, Style
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import (
    Again,
    Hatch,
    Interdict,
    Odds,
    Pivot,
    Prefer,
    Repeat,
    Stragglers,
)
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.orders.check import checker_for
from pbem.games.tarawa.rules.view import Known

T = TypeVar("T", bound=msgspec.Struct)
Choices = dict[str, tuple[Any, ...]]

_STEPS, _PLANS = 170, 10
_CHANGED_AT_FIRST, _MOST_CHANGED = 0.06, 0.4
"""The share of the settings that the second plan changes. Later plans change more."""

_ATTACKING: Choices = {
    "packs_lvts": (True,),
    "blows_wire": (False,),
    "waits_for_the_gap": (True,),
    "wades_out": (False,),
    "unloads_at_sea": (False, False, True),
    "good_shot": (0.1, 2),
    "slack": (0, 2),
    "last_turns": (1, 4),
    "splits": (False,),
    "crowding": (0.1, 0.6),
    "wariness": (0.3,),
    "cover": (0.2, 0.6),
    "lingering": (3,),
    "storming": (-1, 0),
    "odds": (Odds.HALF, Odds.DOUBLE),
    "against_the_unknown": (12,),
    "throws": (True,),
    "softens": (True,),
    "rallies_on_leaders": (False,),
    "scouts_under": (0, 9),
    "shells_the_seen": (0.2, 1),
    "shells_the_unknown": (0.6,),
}
_DEFENDING: Choices = {
    "patience": (4, 8),
    "ambush_range": (1, 2),
    "watches_the_land": (False,),
    "caution": (0.3, 3),
    "zeal": (0.5, 3),
    "stealth": (0.7,),
    "feints": (0.1,),
    "inertia": (0.2, 3),
    "urgency": (1.2, 3),
    "last_turns": (2, 4),
    "thrift": (1, 3),
}
_STEALTHY: Choices = {
    "opens_at": (3, 4),
    "greets_waders": (0.85,),
    "dodges": (0, 1),
    "inertia": (1.5,),
    "objective": (0.5, 4),
    "caution": (1,),
    "thrift": (0.6, 3),
    "least_profit": (-1, 2),
}
_RIFLEMEN: Choices = {
    "again": (Again.ALWAYS,),
    "fire_group": (1,),
    "react_range": (1, 2),
    "repeat": (Repeat.SAME, Repeat.NEXT),
    "interdict": (Interdict.YES,),
    "stragglers": (Stragglers.HALT,),
}
_VEHICLES: Choices = {"hatch": (Hatch.CLOSED,), "pivot": (Pivot.YES,), "prefer": (None,)}
_GUNS: Choices = {
    "hold_fire": (False, False, True),
    "reveal_at": (2, 4),
    "prefer": (Prefer.INFANTRY,),
    "pivot": (Pivot.IF_NEEDED,),
    "repair": (False,),
}


def budget(island: Island, known: Known) -> Budget:
    """A set-up pays off over ten turns, which is too far to search. Doctrine draws it instead."""
    return Budget(_STEPS, _PLANS) if known.stage is Stage.BATTLE else Budget(steps=0, plans=1)


def plans(island: Island, known: Known, rng: Random) -> Iterator[Orders]:
    staff, share = checker_for(island, known).staff, _CHANGED_AT_FIRST
    yield advise(staff, rng, BEST)
    while True:
        yield advise(staff, rng, _departure(rng, share))
        share = min(_MOST_CHANGED, share + _CHANGED_AT_FIRST)


def _departure(rng: Random, share: float) -> Style:
    def varied(settings: T, choices: Choices, share: float = share) -> T:
        changed = {key: rng.choice(each) for key, each in choices.items() if rng.random() < share}
        return replace(settings, **changed)

    attacking, defending = varied(BEST.attacking, _ATTACKING), varied(BEST.defending, _DEFENDING)
    # Standing orders change little that one turn's trials can show, so they are varied less.
    return Style(
        replace(
            attacking,
            riflemen=varied(attacking.riflemen, _RIFLEMEN, share / 3),
            vehicles=varied(attacking.vehicles, _VEHICLES, share / 3),
        ),
        replace(
            defending,
            riflemen=varied(defending.riflemen, _RIFLEMEN, share / 3),
            stealthy=varied(defending.stealthy, _STEALTHY, 2 * share),
            guns=varied(defending.guns, _GUNS, share / 3),
        ),
    )
