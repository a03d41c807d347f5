"""The rolls by which a side tried to do harm, for the replay's reckoning of luck."""

from collections.abc import Iterator

from pbem.engine.rules import Luck
from pbem.games.atlantic.model.events import Combat
from pbem.games.atlantic.rules.view import AtlanticView


def luck(view: AtlanticView) -> Iterator[Luck]:
    alliance = view.known.alliance
    for event in view.happened(Combat):
        for blow in event.share(alliance).blows:
            if blow.save:
                yield Luck("hits on ships", blow.save.odds, int(blow.save.success))
        for dogfight in event.share(alliance.enemy).dogfights:
            yield Luck("air combat", dogfight.roll.odds, int(dogfight.roll.success))
