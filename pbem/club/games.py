"""The games in a club's folder, with the little of each that every request needs kept in memory."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from pbem.envelope.keys import SIGNING_KEY_FILE
from pbem.errors import Refusal, UnusableFolder
from pbem.host.disputes import open_battles
from pbem.host.link_store import LinkSeat
from pbem.host.links import open_links
from pbem.host.store import HostStore
from pbem.record.challenges import PlayedGame
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE

# A file that is written twice within this time may not show the second write in its date.
_COARSEST_CLOCK = 2 * 10**9
_SECONDS_BETWEEN_SEARCHES = 1
_PATIENCE = 3
"""Seconds to wait for a game that is locked, since requests about others wait too."""
T = TypeVar("T")


@dataclass(frozen=True)
class Letterbox:
    seat: LinkSeat
    bookmark: str
    """That of its newest letter."""
    news: tuple[int, str] | None
    has_battle: bool


@dataclass(frozen=True)
class OpenSide:
    """One that is waiting for a player."""

    token: str
    seating: int
    is_mailed: bool


@dataclass(frozen=True)
class Standing:
    is_over: bool
    exchange: int
    open_sides: dict[str, OpenSide]


class Game:
    def __init__(self, path: Path) -> None:
        self.path, self._file = path, path / HOST_FILE
        self._kept: dict[object, tuple[object, Any]] = {}
        self.identity = _identity(path)
        self.is_in_doubt = True
        """Whether it may have missed a letter: it is new to this run of the club, or has failed."""
        with self.reading() as store:
            self.name, self.terms_digest = store.terms.game, store.entry(0).digest
            if store.recovery.is_unopened_backup():
                raise Refusal("This is a backup.", "Bring it to life with `pbem recover`.")

    @contextmanager
    def reading(self) -> Iterator[HostStore]:
        with self._doubting(), (folder := Folder(self.path, HOST_FILE)).reading(_PATIENCE) as db:
            yield HostStore(folder, db)

    @contextmanager
    def writing(self) -> Iterator[HostStore]:
        with self._doubting(), (folder := Folder(self.path, HOST_FILE)).transaction() as db:
            yield HostStore(folder, db)

    @contextmanager
    def _doubting(self) -> Iterator[None]:
        try:
            yield
        except UnusableFolder:
            self.is_in_doubt = True
            raise

    def stamp(self) -> object:
        """Differs after any change, by a command too. None while it is too soon to tell."""
        now, status = time.time_ns(), self._file.stat()
        is_settled = now - status.st_mtime_ns > _COARSEST_CLOCK
        return (status.st_mtime_ns, status.st_size, status.st_ino) if is_settled else None

    def letterboxes(self) -> dict[str, Letterbox]:
        """By signing key."""
        return self._remembered(_letterboxes)

    def standing(self) -> Standing:
        return self._remembered(standing_of)

    def _remembered(self, read: Callable[[HostStore], T]) -> T:
        stamp, (seen, found) = self.stamp(), self._kept.get(read, (None, None))
        if not stamp or stamp != seen:
            with self.reading() as store:
                found = read(store)
            self._kept[read] = (stamp, found)
        return cast(T, found)


def _letterboxes(store: HostStore) -> dict[str, Letterbox]:
    links, has_battle = store.links, bool(open_battles(store))
    return {
        seat.key: Letterbox(seat, links.latest_bookmark(seat), links.latest_news(seat), has_battle)
        for seat in links.seats()
    }


def standing_of(store: HostStore) -> Standing:
    # A host that was restored may have lost the answer of a side's player.
    rows = {} if store.is_recovering else {side: store.side(side) for side in open_links(store)}
    sides = {s: OpenSide(r["token"], r["seating"], bool(r["address"])) for s, r in rows.items()}
    return Standing(store.outcome is not None, store.open_exchange, sides)


def _identity(path: Path) -> object:
    """Differs once another game, or a copy of this one, is put in the folder's place."""
    status = (path / "keys" / SIGNING_KEY_FILE).stat()
    return status.st_ino, status.st_mtime_ns


class Games:
    """Found by their own names, whatever their folders are called. Two may have one name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._games: list[Game] = []
        self._by_name: dict[str, list[Game]] = {}
        self._lock, self._next_search = Lock(), 0.0
        self._listed: object = None

    def paths(self) -> list[Path]:
        return sorted(file.parent for file in self.folder.glob(f"[!.]*/{HOST_FILE}"))

    def named(self, name: str) -> list[Game]:
        if name not in self._by_name or self.folder.stat().st_mtime_ns != self._listed:
            self.search(only_if_due=True)
        return self._by_name.get(name, [])

    def find(self, wanted: PlayedGame) -> Game | None:
        return next((g for g in self.named(wanted.name) if g.terms_digest == wanted.terms), None)

    def search(self, *, only_if_due: bool = False) -> list[Game]:
        """Every game that can be read. Strangers' guesses cause at most one search a second."""
        with self._lock:
            listed = self.folder.stat().st_mtime_ns
            if not only_if_due or listed != self._listed or time.monotonic() > self._next_search:
                known = {game.path: game for game in self._games}
                found: dict[str, Game] = {}
                # Of two copies of one game, the one that was being served stays so.
                for path in sorted(self.paths(), key=lambda path: path not in known):
                    with suppress(Refusal, OSError):
                        game = known.get(path)
                        if game is None or game.identity != _identity(path):
                            game = Game(path)
                        found.setdefault(game.terms_digest, game)
                by_name: dict[str, list[Game]] = {}
                for game in found.values():
                    by_name.setdefault(game.name, []).append(game)
                self._games, self._by_name, self._listed = list(found.values()), by_name, listed
                self._next_search = time.monotonic() + _SECONDS_BETWEEN_SEARCHES
            return self._games

    def letterboxes(self) -> Iterator[tuple[Game, Letterbox]]:
        """Those of every seat that still plays its side."""
        for game in self.search(only_if_due=True):
            with suppress(Refusal, OSError):
                yield from ((game, b) for b in game.letterboxes().values() if b.seat.last is None)
