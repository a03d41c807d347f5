"""A side's rolls to do harm or to withstand it, from which the replay measures its luck."""

from collections.abc import Iterator

from pbem.engine.dice import Roll
from pbem.engine.rules import Luck
from pbem.games.tarawa.model.events import Aimed, Befell, Fired, Fought, Shelled, Trial
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.rules.view import TarawaView

_OWN_TRIALS = (Trial.MORALE, Trial.PIN, Trial.INTERDICTION, Trial.SNIPER, Trial.RALLY, Trial.BOG)


def luck(view: TarawaView) -> Iterator[Luck]:
    for event in view.events:
        match event:
            case Fired() if event.firers[0].side == view.side and not event.follows_on:
                yield _luck("fire", event.roll)
            case Aimed() if event.firer.side == view.side:
                yield _luck("to hit", event.roll)
            case Shelled() if view.side == US:
                yield _luck("fire", event.roll)
            case Fought() if event.side == view.side:
                yield _luck("close combat", event.roll)
            case Befell(roll=Roll() as roll) if event.who.name and event.trial in _OWN_TRIALS:
                yield _luck(str(event.trial), roll)


def _luck(kind: str, roll: Roll) -> Luck:
    return Luck(kind, roll.odds, int(roll.success))
