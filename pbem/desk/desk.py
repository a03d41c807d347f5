"""The seat that lies on the desk, and where its game stands."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from pbem import catalog
from pbem.desk import post
from pbem.desk.solo import SoloGame, SoloGames
from pbem.desk.worksheet import Worksheet, current_text, version_of
from pbem.errors import Refusal
from pbem.referee.exchange import has_orders_to_give
from pbem.seat.files import open_store
from pbem.seat.seat import Seat
from pbem.seat.status import seat_status
from pbem.seat.store import SeatStore
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, SEAT_FILE


class Desk:
    """Either a seat that is played by post, made yet or not, or games against the computer."""

    def __init__(self, folder: Path | None = None, games: SoloGames | None = None) -> None:
        if folder and (folder / HOST_FILE).is_file():
            raise Refusal(f"{folder} is a host's folder.", "Name a player's seat instead.")
        if folder and folder.is_file():
            cause = f"{folder} is a file, and a seat is a folder."
            raise Refusal(cause, "Name your seat, or a new folder, and drop the file on the page.")
        self.worksheet = Worksheet()
        self._folder, self._games = folder, games
        self._solo: SoloGame | None = None
        self._is_first_game = False

    def store(self) -> AbstractContextManager[SeatStore]:
        """All that the page is ever shown of a game comes from here."""
        return open_store(Folder(self._seat().folder, SEAT_FILE))

    def state(self) -> dict[str, Any]:
        if not self._is_seated():
            return {"solo": self._games is not None, "folder": str(self._folder or "")}
        with self.store() as store:
            status, scenario = seat_status(store), store.rules.scenario
            is_open = status.exchange and not (status.over or status.locked or status.retired)
            can_order = bool(is_open) and has_orders_to_give(
                store.rules, store.view(store.open_exchange)
            )
            return {
                "solo": self._games is not None,
                "folder": str(self._folder),
                "kept_as": self._solo and self._solo.folder.name,
                "status": status,
                "title": scenario.title,
                "sides": scenario.sides,
                "reports": [number - 1 for number in store.numbers()[1:]],
                "can_order": can_order,
                "version": version_of(store, current_text(store)) if can_order else None,
                "is_newcomer": self._is_first_game if self._games else status.exchange < 2,
                "is_installed": scenario.name in catalog.scenario_names(),
                "has_archive": store.get("archive") is not None,
                "post": None if self._solo else post.tray(store, status),
            }

    def seal(self, version: str, *, draft: bool) -> None:
        """Seal the very text that the page was last shown."""
        with self.store() as store:
            text = self.worksheet.text_at(store, version)
        self._seat().seal(text, draft=draft and not self._solo)
        self._play_on()

    def resign(self, game: str) -> None:
        """Another tab may have put a different game on the desk."""
        if self._seat().status().game != game:
            raise Refusal(
                "Another game is on the desk now, so none was resigned.", "Reload the page."
            )
        self._seat().resign()
        self._play_on()

    def join(self, invitation: bytes, name: str | None) -> None:
        if self._games or self._folder is None or self._is_seated():
            raise Refusal("This desk has its game already.", "Join in a new folder.")
        Seat.join(self._folder, invitation, name=name)

    def posted_seat(self) -> Seat:
        if self._games:
            raise Refusal("A game against the computer has no post.", "Use `pbem desk` for mail.")
        return self._seat()

    def solo_games(self) -> SoloGames:
        if self._games is None:
            raise Refusal("This desk serves one seat.", "Use `pbem play` to face the computer.")
        return self._games

    def start(self, scenario: str, side: str | None) -> None:
        """The page may name an installed scenario, and never a file."""
        games = self.solo_games()
        if scenario not in catalog.scenario_names():
            raise Refusal("No scenario of that name is installed.", "Choose one from the list.")
        self.take_up(games.start(scenario, side))

    def take_up(self, game: SoloGame) -> None:
        game.play_on()
        self._solo, self._folder, self.worksheet = game, game.seat.folder, Worksheet()
        self._is_first_game = self.solo_games().none_finished(game.seat.status().scenario)

    def _play_on(self) -> None:
        if self._solo:
            self._solo.play_on()

    def _is_seated(self) -> bool:
        return self._folder is not None and (self._folder / SEAT_FILE).is_file()

    def _seat(self) -> Seat:
        if self._folder is None or not self._is_seated():
            raise Refusal("There is no game on the desk yet.", "Reload the page.")
        return Seat(self._folder)
