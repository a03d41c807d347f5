"""How a side's dice fell against their odds."""

from collections.abc import Iterator
from fractions import Fraction

from pbem.engine.rules import Luck
from pbem.games.solomons.model.events import Fought, LandBattle, Signal, Topic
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
        elif isinstance(event, Signal) and event.roll and event.topic is Topic.SEARCH:
            yield Luck("search", event.roll.odds, int(event.roll.success))
