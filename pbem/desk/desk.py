"""The games that lie on the desk, each by the name of its folder."""

import shutil
from collections import defaultdict
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pbem.desk.background import Background
from pbem.desk.solo import PLAYER, SoloGame, SoloGames
from pbem.desk.worksheet import Worksheet
from pbem.envelope.keys import PublicKeys
from pbem.errors import Refusal, UnusableFolder
from pbem.seat.files import open_store
from pbem.seat.seat import Seat
from pbem.seat.store import SeatStore
from pbem.storage.files import OWNER_ONLY_FOLDER
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, SEAT_FILE

NAMED_SEAT = "seat"
"""What the desk calls the seat that it was opened on, wherever that lies."""


@dataclass(frozen=True)
class Game:
    name: str
    folder: Folder
    """Of the player's seat."""
    solo: SoloGame | None

    @property
    def seat(self) -> Seat:
        return Seat(self.folder.path)

    def store(self) -> AbstractContextManager[SeatStore]:
        """All that the page is ever shown of a game comes from here."""
        return open_store(self.folder)

    def posted_seat(self) -> Seat:
        if self.solo:
            raise Refusal("A game against the computer has no post.", "Just seal your orders.")
        return self.seat

    def play_on(self, background: Background) -> None:
        if self.solo:
            self.solo.play_on(background)


class Desk:
    """A folder of seats and of games against the computer, and perhaps one seat elsewhere."""

    def __init__(self, folder: Path, seat: Path | None = None) -> None:
        if seat and (seat / HOST_FILE).is_file():
            raise Refusal(f"{seat} is a host's folder.", "Name a player's seat instead.")
        if seat and seat.is_file():
            cause = f"{seat} is a file, and a seat is a folder."
            raise Refusal(cause, "Name your seat, or a new folder, and drop the file on the page.")
        self.folder, self._named_seat = folder, seat
        self.solo_games = SoloGames(folder)
        self.background = Background()
        self.worksheets = defaultdict[str, Worksheet](Worksheet)

    def games(self) -> list[Game]:
        places = {path.name: path for path in sorted(self.folder.glob("[!.]*"))}
        if seat := self._named_seat:
            others = {name: path for name, path in places.items() if path != seat.absolute()}
            places = {**others, NAMED_SEAT: seat}
        return [game for name, path in places.items() if (game := _game_at(name, path))]

    def posted_games(self) -> list[Game]:
        return [game for game in self.games() if not game.solo]

    def public_keys(self) -> dict[PublicKeys, Game]:
        found = {}
        for game in self.posted_games():
            with suppress(UnusableFolder):
                found[game.folder.keys.public] = game
        return found

    def game(self, name: str) -> Game:
        for game in self.games():
            if game.name == name:
                return game
        raise Refusal("No game of that name is kept here.", "Choose one from the list.")

    def new_place(self, game: str, side: str) -> tuple[str, Path]:
        """The name and the folder for another seat."""
        if self._named_seat and not (self._named_seat / SEAT_FILE).is_file():
            return NAMED_SEAT, self._named_seat
        self.folder.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        names = (f"{game}-{side}{f'-{number}' if number > 1 else ''}" for number in count(1))
        name = next(name for name in names if not (self.folder / name).exists())
        return name, self.folder / name

    def remove(self, name: str) -> None:
        if self.game(name).name == NAMED_SEAT:
            raise Refusal("This seat is a folder that you named.", "Delete it yourself.")
        shutil.rmtree(self.folder / name)


def _game_at(name: str, path: Path) -> Game | None:
    if (path / SEAT_FILE).is_file():
        return Game(name, Folder(path, SEAT_FILE), None)
    if (path / PLAYER / SEAT_FILE).is_file():
        return Game(name, Folder(path / PLAYER, SEAT_FILE), SoloGame(path))
    return None
