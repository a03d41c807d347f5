"""Games against the computer, each with a real host, real seats and sealed files between them."""

import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pbem import catalog
from pbem.engine.prose import hint, matching
from pbem.engine.scenario import HOST
from pbem.errors import Refusal
from pbem.host.host import Host
from pbem.record.delivery import Fate
from pbem.seat.seat import Seat
from pbem.seat.status import SeatStatus
from pbem.storage.files import OWNER_ONLY_FOLDER
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, SEAT_FILE
from pbem.storage.postbag import Postbag

_PLAYER, _COMPUTER = "seat", "computer"
_FIRST_GAME = "coral-sea"


class SoloGame:
    """A folder of `host`, the player's `seat`, and `computer/SIDE` for each other side."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seat = Seat(folder / _PLAYER)

    def play_on(self) -> None:
        """Until the player has orders to give. If it is cut short, the next call carries on."""
        host = Host(self.folder / HOST)
        others = {each.name: Seat(each) for each in (self.folder / _COMPUTER).glob("[a-z]*")}
        while True:
            _carry(host, {self.seat.status().side: self.seat, **others})
            status = self.seat.status()
            if status.over or status.orders_due:
                return
            if due := [seat for seat in others.values() if seat.status().orders_due]:
                for seat in due:
                    seat.suggest()
                    seat.seal()
            else:
                host.run()


class SoloGames:
    """A folder of games, each named SCENARIO-NUMBER."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._has_finished_one = False

    def offers(self) -> list[dict[str, Any]]:
        """Each installed scenario, and any game of it to resume."""
        offers = []
        for name in sorted(catalog.scenario_names(), key=lambda name: name != _FIRST_GAME):
            scenario, game = catalog.load_scenario(name).scenario, self.in_progress(name)
            offers.append(
                {
                    "name": name,
                    "title": scenario.title,
                    "summary": scenario.summary,
                    "sides": scenario.sides,
                    "is_for_newcomers": name == _FIRST_GAME,
                    "in_progress": game and game.seat.status(),
                }
            )
        return offers

    def in_progress(self, scenario: str, side: str | None = None) -> SoloGame | None:
        """The latest game of a scenario, or as one side of it, unless that game is over."""
        for _, folder in sorted(self._numbered(scenario).items(), reverse=True):
            status = _status(folder)
            if status and matching(side or status.side, [status.side]):
                return None if status.over else SoloGame(folder)
        return None

    def none_finished(self) -> bool:
        statuses = filter(None, map(_status, self.folder.glob("[a-z]*-[0-9]*")))
        self._has_finished_one = self._has_finished_one or any(each.over for each in statuses)
        return not self._has_finished_one

    def start(
        self, scenario: str, side: str | None = None, options: Mapping[str, object] | None = None
    ) -> SoloGame:
        """A new game, as the first side unless another is named. No earlier game is touched."""
        chosen = catalog.load_scenario(scenario, options).scenario
        sides = matching(side, chosen.side_ids) if side else chosen.side_ids
        if not sides:
            cause = f'{chosen.title} has no side called "{side}".'
            raise Refusal(cause, hint(side or "", chosen.side_ids))
        self.folder.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        # Made aside and then moved, so that a half-made game is never resumed.
        with TemporaryDirectory(prefix=".", dir=self.folder) as scratch:
            draft = Path(scratch, "game")
            for invitation in Host.new(draft / HOST, scenario, options=options).outbox():
                if invitation.parent.name == sides[0]:
                    Seat.join(draft / _PLAYER, invitation, name="Player")
                else:
                    folder = draft / _COMPUTER / invitation.parent.name
                    Seat.join(folder, invitation, name="Computer")
            number = max(self._numbered(chosen.name), default=0) + 1
            return SoloGame(draft.rename(self.folder / f"{chosen.name}-{number}"))

    def _numbered(self, scenario: str) -> dict[int, Path]:
        return {
            int(number): folder
            for folder in self.folder.glob(f"{scenario}-*")
            if (number := folder.name.removeprefix(f"{scenario}-")).isdecimal()
        }


def _status(folder: Path) -> SeatStatus | None:
    """None for a folder that this release cannot read as a game."""
    try:
        return Seat(folder / _PLAYER).status()
    except Refusal:
        return None


def _carry(host: Host, seats: Mapping[str, Seat]) -> None:
    """Every letter to the host, and then all that it has for the seats."""
    readers: dict[str, Any] = {HOST: host.submit, **{s: seat.open for s, seat in seats.items()}}
    senders = [Folder(seat.folder, SEAT_FILE) for seat in seats.values()]
    for postbag in map(Postbag, [*senders, Folder(host.folder, HOST_FILE)]):
        for bundle in postbag.unsent():
            for item in (item for item in bundle.items if item.kind != "invitation"):
                for delivery in readers[bundle.recipient](item.armour):
                    if delivery.fate is Fate.REFUSED:
                        raise Refusal(delivery.text)
            postbag.mark_sent(bundle, int(time.time()))
