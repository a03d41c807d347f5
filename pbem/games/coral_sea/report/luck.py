"""The rolls by which a side tried to do harm, for the replay's reckoning of luck."""

from collections.abc import Iterator

from pbem.engine.rules import Luck
from pbem.games.coral_sea.model.events import BaseBombed, Dogfight, Shot
from pbem.games.coral_sea.rules.view import CoralSeaView


def luck(view: CoralSeaView) -> Iterator[Luck]:
    for event in view.events:
        if isinstance(event, Shot | Dogfight | BaseBombed) and event.side == view.side:
            in_the_air = "dogfight" if isinstance(event, Dogfight) else "base bombing"
            kind = event.weapon.value if isinstance(event, Shot) else in_the_air
            yield Luck(kind, event.roll.odds, int(event.roll.success))
