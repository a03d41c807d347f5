"""The club's own thread: deadlines, reminders and mail, all through the pass of `pbem mail`."""

from contextlib import suppress
from pathlib import Path
from queue import Empty
from time import monotonic, sleep

from pbem.club.announcements import Announcer
from pbem.club.challenges import end_lapsed
from pbem.club.club import Club
from pbem.club.games import Game
from pbem.club.seating import make_games
from pbem.club.vacancies import list_vacancies
from pbem.host.links import make_up_for_downtime
from pbem.mail.mail_pass import mail_pass
from pbem.record.notes import Note, noting_trouble
from pbem.record.schedule import HOUR, MINUTE
from pbem.storage.mail_store import FOR_EVER

_PUT_BACK = "The game was out of reach, so the deadline was put back by as long."
_GATHERING = 2
"""Seconds for which games that were stirred wait for others, to share one login."""


class Rounds:
    def __init__(self, club: Club, every: int = MINUTE) -> None:
        self.club, self.every = club, every
        self._announcer, self._told = Announcer(club), set[Note]()

    def run(self) -> None:
        """Until the process ends."""
        while True:
            self.make_round()
            next_round = monotonic() + self.every
            while (left := next_round - monotonic()) > 0:
                with suppress(Empty):
                    stirred = {self.club.stirred.get(timeout=left)}
                    sleep(_GATHERING)
                    stirred |= {self.club.stirred.get() for _ in range(self.club.stirred.qsize())}
                    self.make_round(sorted(filter(None, stirred)))

    def make_round(self, games: list[Path] | None = None) -> None:
        """Over these games, or all. No deadline falls unless any downtime was first made up for."""
        notes: list[Note] = []
        with noting_trouble(notes, self.club.folder):
            make_games(self.club, notes)
            up = self._make_up_for_downtime(notes)
            working = [game.path for game in up]
            chosen = [path for path in working if games is None or path in games]
            if chosen:
                notes += mail_pass([self.club.folder], clock=self.club.clock, club_games=chosen)
            with self.club.store() as store:
                end_lapsed(store, self.club.now())
            list_vacancies(self.club, up, notes)
            notes += self._announcer.announce()
        self.club.round_made.set()
        # Trouble that lasts is logged once.
        for note in (each for each in notes if each not in self._told):
            self.club.log(note)
        lasting = {note for note in notes if note.is_trouble or note.alert}
        self._told = lasting if games is None else self._told | lasting

    def _make_up_for_downtime(self, notes: list[Note]) -> list[Game]:
        """Returns the games that are up. One is down while it cannot take letters."""
        now, working = self.club.now(), []
        with self.club.store() as store:
            last_up = store.last_up()
        for game in self.club.games.search():
            went_down = last_up.get(game.terms_digest, now)
            is_long = now - went_down > self.every + 2 * MINUTE
            with noting_trouble(notes, game.path):
                game.letterboxes()
                if is_long or game.is_in_doubt:
                    with game.writing() as host:
                        # Whether or not the deadline moves, this shows that it can be written.
                        host.mail.end_idle()
                        # A short stop can have mattered only to a deadline that is near.
                        if make_up_for_downtime(
                            host, went_down, now, FOR_EVER if is_long else now + HOUR
                        ):
                            notes.append(Note(str(game.path), _PUT_BACK))
                    game.is_in_doubt = False
                working.append(game)
        with self.club.store() as store:
            store.set_last_up((game.terms_digest for game in working), now)
        return working
