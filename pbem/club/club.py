"""What the club's routes and its own thread share."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock

from pbem.club.games import Games
from pbem.club.store import ClubStore, club_store
from pbem.errors import Refusal, explain
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.own_seat import take_due_steps
from pbem.record.notes import Note
from pbem.record.schedule import HOUR
from pbem.storage.layout import CLUB_FILE, url_of_club

SIGN_IN = "sign-in"


class Club:
    def __init__(
        self,
        folder: Path,
        log: Callable[[Note], object] = str,
        clock: Callable[[], float] = time.time,
    ) -> None:
        url = url_of_club(folder)
        if not (url and (folder / CLUB_FILE).is_file()):
            raise Refusal(f"{folder} is not a club.", "Name the folder that `pbem serve` serves.")
        self.folder, self.url, self.log, self.clock = folder, url, log, clock
        self.games = Games(folder)
        self.stirred = SimpleQueue[Path | None]()
        """Games that may have mail to send, for the club's own thread. None is for no one game."""
        self.round_made = Event()
        """Tells the library's thread that a game may have moved on."""
        self.making_games, self.listing_vacancies = Lock(), Lock()

    def now(self) -> int:
        return int(self.clock())

    def store(self) -> AbstractContextManager[ClubStore]:
        return club_store(self.folder)

    def sign_in_link(self) -> str:
        with self.store() as store:
            return f"{self.url}/console/sign-in#{store.issue(SIGN_IN, self.now(), HOUR)}"

    def play_on(self, game: Path) -> None:
        """Take each step that everyone is in for. If that fails, the next pass tries again."""
        try:
            host, now = HostCorrespondence(game), self.now()
            for note in take_due_steps(host, now, self.clock, late=False):
                self.log(note)
            host.send_by_link(now)
            if host.start_the_clock():
                host.send_by_link(now)
        except Exception as error:
            self.log(Note(str(game), explain(error), is_trouble=True))
        self.stirred.put(game)
