"""Games against the computer, each with a real host, real seats and sealed files between them."""

import json
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pbem import catalog
from pbem.desk.background import Background, Job
from pbem.engine.prose import hint, matching
from pbem.engine.scenario import HOST, Scenario
from pbem.errors import Refusal
from pbem.record.delivery import Fate
from pbem.seat.files import open_store
from pbem.seat.seat import Seat
from pbem.seat.status import seat_status
from pbem.seat.store import SeatStore
from pbem.storage.files import OWNER_ONLY_FOLDER
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, SEAT_FILE

if TYPE_CHECKING:
    from pbem.host.host import Host

PLAYER, _COMPUTER = "seat", "computer"


class SoloGame:
    """A folder of `host`, the player's `seat`, and `computer/SIDE` for each other side."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seat = Seat(folder / PLAYER)

    @cached_property
    def level(self) -> str:
        with open_store(next(iter(self._computers().values()))) as store:
            level: str = store.get("level") or "normal"
        return level

    def play_on(self, background: Background | None = None) -> None:
        """Until the player has orders to give, or the computer is thinking in the background.

        If it is cut short, the next call carries on.
        """
        from pbem.host.host import Host  # Slow to import, and not needed to give orders.

        host, others = Host(self.folder / HOST), self._computers()
        seats = {side: Seat(folder.path) for side, folder in others.items()}
        while True:
            carry_letters(host, {self.seat.status().side: self.seat, **seats})
            status = self.seat.status()
            if status.over or status.orders_due:
                return
            due = [others[side] for side, seat in seats.items() if seat.status().orders_due]
            if not due:
                host.run()
            sealed = [self._seal_for(folder, background) for folder in due]
            if not all(sealed):
                return

    def begin_thinking(self, background: Background) -> None:
        """The hard player works while the player gives orders."""
        for folder in self._computers().values() if self.level == "hard" else ():
            with open_store(folder) as store:
                if seat_status(store).orders_due:
                    _job(store, background)

    def _seal_for(self, folder: Folder, background: Background | None) -> bool:
        """Seal a computer's orders, unless it is still thinking. Says whether it did."""
        seat = Seat(folder.path)
        if background is None or self.level != "hard":
            seat.suggest(level=self.level, unattended=True)
            seat.seal()
            return True
        with open_store(folder) as store:
            job = _job(store, background)
        if job.is_done:
            background.drop(folder.path)
            seat.seal(json.dumps(job.answer, ensure_ascii=False, indent=1))
        return job.is_done

    def _computers(self) -> dict[str, Folder]:
        places = sorted((self.folder / _COMPUTER).glob("[a-z]*"))
        return {place.name: Folder(place, SEAT_FILE) for place in places}


def _job(store: SeatStore, background: Background) -> Job:
    from pbem.computer.levels import Level, think

    return background.job(
        store.folder.path,
        store.entry(store.open_exchange).digest,
        lambda: think(store.rules, store.views(), Level.HARD, Random()),
    )


@dataclass(frozen=True)
class _Kept:
    """A game as its player's seat knows it."""

    folder: Path
    scenario: Scenario
    side: str
    is_over: bool


class SoloGames:
    """A folder of games, each named SCENARIO-NUMBER."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def in_progress(self, scenario: str, side: str | None = None) -> SoloGame | None:
        """The latest game of a scenario, or as one side of it, unless that game is over.

        A scenario file that has been edited is another scenario, though it keeps its name.
        """
        wanted = catalog.load_scenario(scenario).scenario
        is_installed = bool(matching(scenario, catalog.scenario_names()))
        side = side and _side_called(side, wanted)
        for game in self._read(wanted.name):
            is_same = is_installed or replace(game.scenario, options=wanted.options) == wanted
            if is_same and side in (None, game.side):
                return None if game.is_over else SoloGame(game.folder)
        return None

    def none_finished(self, scenario: str) -> bool:
        return not any(game.is_over for game in self._read(scenario))

    def start(
        self,
        scenario: str,
        side: str | None = None,
        options: Mapping[str, object] | None = None,
        level: str = "normal",
    ) -> SoloGame:
        """A new game, as the first side unless another is named. No earlier game is touched."""
        from pbem.computer.levels import Level
        from pbem.host.host import Host

        level = Level.called(level).value
        chosen = catalog.load_scenario(scenario, options).scenario
        side = _side_called(side, chosen) if side else chosen.side_ids[0]
        self.folder.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        # Made aside and then moved, so that a half-made game is never resumed.
        with TemporaryDirectory(prefix=".", dir=self.folder) as scratch:
            draft = Path(scratch, "game")
            for invitation in Host.new(draft / HOST, scenario, options=options).outbox():
                if invitation.parent.name == side:
                    Seat.join(draft / PLAYER, invitation, name="Player")
                else:
                    folder = draft / _COMPUTER / invitation.parent.name
                    Seat.join(folder, invitation, name="Computer")
                    with open_store(Folder(folder, SEAT_FILE)) as store:
                        store.set(level=level)
            number = max(self._numbered(chosen.name), default=0) + 1
            return SoloGame(draft.rename(self.folder / f"{chosen.name}-{number}"))

    def _read(self, scenario: str) -> Iterator[_Kept]:
        """From the latest. Any that cannot be read is passed over."""
        for _, folder in sorted(self._numbered(scenario).items(), reverse=True):
            if not (folder / PLAYER / SEAT_FILE).is_file():
                continue
            try:
                with open_store(Folder(folder / PLAYER, SEAT_FILE)) as store:
                    is_over = store.get("archive") is not None
                    game = _Kept(folder, store.rules.scenario, store.side, is_over)
            except Refusal:
                continue
            yield game

    def _numbered(self, scenario: str) -> dict[int, Path]:
        return {
            int(number): folder
            for folder in self.folder.glob(f"{scenario}-*")
            if (number := folder.name.removeprefix(f"{scenario}-")).isdecimal()
        }


def _side_called(typed: str, scenario: Scenario) -> str:
    """By its id, or by the name that the page gives it."""
    for side in scenario.sides:
        if matching(typed, [side.id, side.name]):
            return side.id
    cause = f'{scenario.title} has no side called "{typed}".'
    raise Refusal(cause, hint(typed, scenario.side_ids))


def carry_letters(host: "Host", seats: Mapping[str, Seat]) -> None:
    """Every letter to the host, and then all that it has for the seats."""
    readers: dict[str, Any] = {HOST: host.submit, **{s: seat.open for s, seat in seats.items()}}
    senders = [Folder(seat.folder, SEAT_FILE) for seat in seats.values()]
    for folder in [*senders, Folder(host.folder, HOST_FILE)]:
        with folder.queue() as queue:
            unsent = queue.unsent()
        for bundle in unsent:
            for item in (item for item in bundle.items if item.kind != "invitation"):
                for delivery in readers[bundle.recipient](item.armour):
                    if delivery.fate is Fate.REFUSED:
                        raise Refusal(delivery.text)
            with folder.queue() as queue:
                queue.mark_sent(bundle, int(time.time()))
