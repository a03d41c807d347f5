"""The club's library: a thread that adds each published game once it is over, and its routes."""

import re
from dataclasses import dataclass

from flask import Blueprint, Response, abort, send_from_directory

from pbem.club.club import Club
from pbem.club.games import Game
from pbem.errors import Refusal
from pbem.host.outgoing import archive
from pbem.library.collection import Collection
from pbem.library.pages import Verifier, render, write_pages
from pbem.record.notes import Note, noting_trouble
from pbem.storage.layout import LIBRARY_FOLDER
from pbem.text import replace_control_characters

_PUBLIC = re.compile(
    r"(index|ladder|playing)\.html|library\.css|search\.js|ratings\.json|archives\.zip"
    r"|(games|members|replays)/[a-z0-9-]+\.html|archives/[a-z0-9-]+\.zip"
)
_MEMBER = re.compile(r"members/([0-9a-f]{16})\.html")
# Players' keys are stored under this origin, and the sandbox keeps a replay's script from them.
_REPLAYS = "sandbox allow-scripts allow-downloads; frame-ancestors 'none'"
_NOT_READY = "The library is not ready. If the club has just started, try again in a minute."


@dataclass(frozen=True)
class Playing:
    """All that is shown of a game that is not over."""

    title: str
    name: str
    players: tuple[tuple[str, str], ...]
    """Each side's name, with its player's."""
    exchange: int


class Librarian:
    """It has a thread of its own, so that no audit holds up a request or a deadline."""

    def __init__(self, club: Club) -> None:
        self.club, self.folder = club, club.folder / LIBRARY_FOLDER
        self._collection: Collection | None = None
        self._settled: set[str] = set()
        """The terms' hashes of the games that are in the library, or never will be."""
        self._playing: dict[str, tuple[object, Playing | None]] = {}
        self._told: set[Note] = set()

    def run(self) -> None:
        """Until the process ends."""
        while True:
            self.club.round_made.clear()
            self.update()
            self.club.round_made.wait()

    def update(self) -> None:
        notes: list[Note] = []
        with noting_trouble(notes, "library"):
            # Should this fail part of the way, the next update starts from what is on the disk.
            collection, self._collection = self._collection, None
            is_outdated = collection is None
            collection = collection or self._open(notes)
            before, playing = len(collection.games), []
            for game in self.club.games.search():
                if game.terms_digest not in self._settled:
                    with noting_trouble(notes, game.path):
                        playing.append(self._look_at(game, collection, notes))
            listed = sorted(filter(None, playing), key=lambda each: (each.title, each.name))
            collection.write("playing.html", render("playing", root="", is_club=True, games=listed))
            if is_outdated or len(collection.games) > before:
                write_pages(collection, Verifier("/", f"{LIBRARY_FOLDER}/"), is_club=True)
            self._collection = collection
        # Trouble that lasts is logged once.
        for note in (each for each in notes if each not in self._told):
            self.club.log(note)
        self._told = set(notes)

    def _open(self, notes: list[Note]) -> Collection:
        collection = Collection(self.folder)
        for file in collection.unchecked():
            with noting_trouble(notes, file):
                collection.add(file.read_bytes())
        self._settled = {game.terms_digest for game in collection.games}
        return collection

    def _look_at(self, game: Game, collection: Collection, notes: list[Note]) -> Playing | None:
        """Add it if it is over. A game that has not changed is not opened."""
        stamp, (seen, playing) = game.stamp(), self._playing.get(game.terms_digest, (None, None))
        if stamp and stamp == seen:
            return playing
        with game.reading() as store:
            if not store.terms.published:
                self._settled.add(game.terms_digest)
                return None
            content, playing = archive(store) if store.outcome else None, None
            if store.open_exchange and not content:
                scenario, players = store.rules.scenario, store.attendance.players
                names = tuple((side.name, players[side.id].name) for side in scenario.sides)
                title = replace_control_characters(scenario.title)
                playing = Playing(title, game.name, names, store.open_exchange)
        if content:
            try:
                collection.add(content)
                notes.append(Note(str(game.path), "It is now in the library."))
                self._settled.add(game.terms_digest)
                return None
            except Refusal as refusal:
                # It is tried again only if the game changes.
                notes.append(
                    Note(str(game.path), f"It is left out of the library. {refusal}", True)
                )
        self._playing[game.terms_digest] = stamp, playing
        return playing


def library_routes(club: Club) -> Blueprint:
    routes, folder = Blueprint("library", __name__), club.folder.absolute() / LIBRARY_FOLDER

    @routes.get("/library/")
    @routes.get("/library/<path:name>")
    def file(name: str = "index.html") -> Response:
        if not _PUBLIC.fullmatch(name):
            abort(404)
        if not (folder / "index.html").is_file():
            abort(503, _NOT_READY)
        if (member := _MEMBER.fullmatch(name)) and not (folder / name).is_file():
            return Response(render("newcomer", root="../", is_club=True, member=member[1]))
        response = send_from_directory(folder, name)
        if name.startswith("replays/"):
            response.headers["Content-Security-Policy"] = _REPLAYS
        return response

    return routes
