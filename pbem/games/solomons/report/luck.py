"""How a side's dice fell against their odds."""

from collections.abc import Iterator
from fractions import Fraction

from pbem.engine.dice import Roll
from pbem.engine.rules import Luck
from pbem.games.solomons.model.events import Fought, LandBattle, Signal, SolomonsEvent, Topic
from pbem.games.solomons.model.signals import Crossed, Searched
from pbem.games.solomons.rules.view import SolomonsView


def luck(view: SolomonsView) -> Iterator[Luck]:
    for event in view.events:
        if isinstance(event, Fought):
            for blow in event.blows:
                if blow.pool and event.units[blow.by].side == view.side:
                    yield Luck(blow.deed.value, blow.pool.odds, int(blow.pool.success))
        elif isinstance(event, LandBattle):
            pool = event.sides[view.side].pool
            yield Luck("land battle", Fraction(len(pool.faces), 6), pool.successes)
        elif roll := _search_roll(event):
            yield Luck("search", roll.odds, int(roll.success))


def _search_roll(event: SolomonsEvent) -> Roll | None:
    if isinstance(event, Signal):
        return event.roll if event.topic is Topic.SEARCH else None
    return event.roll if isinstance(event, Crossed | Searched) else None
