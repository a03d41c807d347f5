"""The club's own thread: deadlines, reminders and mail, all through the pass of `pbem mail`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from threading import Event
from time import monotonic

from pbem.club.announcements import Announcer
from pbem.club.club import Club
from pbem.club.games import Game
from pbem.errors import explain
from pbem.host.links import make_up_for_downtime
from pbem.mail.mail_pass import mail_pass
from pbem.record.notes import Note
from pbem.record.schedule import HOUR, MINUTE
from pbem.storage.mail_store import FOR_EVER

_PUT_BACK = "The club was down, so the deadline was put back by as long."
_GATHERING = 2
"""Seconds for which games that were stirred wait for others, to share one login."""


class Rounds:
    def __init__(self, club: Club, every: int = MINUTE) -> None:
        self.club, self.every, self.stopping = club, every, Event()
        self._announcer, self._told = Announcer(club), set[Note]()
        self._has_just_started = True
        self._owed: dict[Game, tuple[int, int]] = {}
        """When the club went down, and the latest deadline that this can have mattered to."""

    def run(self) -> None:
        while not self.stopping.is_set():
            self.make_round()
            next_round = monotonic() + self.every
            while not self.stopping.is_set() and (left := next_round - monotonic()) > 0:
                with suppress(Empty):
                    stirred = {self.club.stirred.get(timeout=left)}
                    if not self.stopping.wait(_GATHERING):
                        stirred |= {
                            self.club.stirred.get() for _ in range(self.club.stirred.qsize())
                        }
                        self.make_round(sorted(filter(None, stirred)))

    def make_round(self, games: list[Path] | None = None) -> None:
        """Over these games, or all. No deadline falls unless any downtime was first made up for."""
        notes: list[Note] = []
        with _noting(notes, self.club.folder):
            unready = self._make_up_for_downtime(notes)
            served = [game.path for game in self.club.games.search()]
            chosen = [g for g in (served if games is None else games) if g not in unready]
            if chosen:
                notes += mail_pass([self.club.folder], clock=self.club.clock, club_games=chosen)
            notes += self._announcer.announce()
        # Trouble that lasts is logged once.
        for note in (each for each in notes if each not in self._told):
            self.club.log(note)
        lasting = {note for note in notes if note.is_trouble or note.alert}
        self._told = lasting if games is None else self._told | lasting

    def _make_up_for_downtime(self, notes: list[Note]) -> set[Path]:
        """Returns the games in which that is still owed. A full disk counts as being down."""
        now = self.club.now()
        with self.club.store() as store:
            last_up = store.last_up() or now
        is_long = now - last_up > self.every + 2 * MINUTE
        if is_long or self._has_just_started:
            for game in self.club.games.search():
                self._owed.setdefault(game, (last_up, FOR_EVER if is_long else now + HOUR))
        for game, (went_down, due_before) in list(self._owed.items()):
            with _noting(notes, game.path):
                if game.path.is_dir():
                    with game.writing() as host:
                        if make_up_for_downtime(host, went_down, now, due_before):
                            notes.append(Note(str(game.path), _PUT_BACK))
                del self._owed[game]
        with self.club.store() as store:
            store.set_last_up(now)
        self._has_just_started = False
        return {game.path for game in self._owed}


@contextmanager
def _noting(notes: list[Note], subject: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        notes.append(Note(str(subject), explain(error), is_trouble=True))
