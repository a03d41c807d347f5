"""A copy of a host's folder or a seat that is whole, even while the original is in use."""

import shutil
import tempfile
from pathlib import Path

from pbem.errors import Refusal
from pbem.host import recovery
from pbem.host.store import HostStore
from pbem.mail.settings import TOKEN_FILE
from pbem.storage.files import OWNER_ONLY_FOLDER, write_new_secret
from pbem.storage.folder import Folder
from pbem.storage.layout import (
    CLUB_FILE,
    CLUB_URL_FILE,
    HOST_FILE,
    LIBRARY_FOLDER,
    LIBRARY_MARK,
    SEAT_FILE,
    SETTINGS_FILE,
    database_of,
    games_in,
    is_game,
    is_host,
)
from pbem.storage.pass_log import PASS_LOG_FILE
from pbem.storage.store import copy_database

_SHARED = (SETTINGS_FILE, TOKEN_FILE, CLUB_URL_FILE)
_NOT_COPIED = shutil.ignore_patterns(
    *(f"{name}*" for name in (HOST_FILE, SEAT_FILE)), "mail.lock*", PASS_LOG_FILE, ".*.part"
)


def backup(folder: str | Path, copy: str | Path) -> Path:
    """Copy a game, a seat or a folder of them to a new folder, which appears whole or not at all.

    A host's copy knows that it may be behind, and asks the players before it plays on.
    """
    source, target = Path(folder), Path(copy)
    is_club = (source / CLUB_FILE).is_file()
    # A club has members before it has games.
    games = [] if is_club and not any(map(is_game, source.iterdir())) else games_in(source)
    if target.exists():
        raise Refusal(f"{target} already exists.", "Name a new folder, such as one with the date.")
    if target.resolve().is_relative_to(source.resolve()):
        raise Refusal(f"{target} is inside {source}.", "Name a folder outside it.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".", suffix=".part") as scratch:
        draft = Path(scratch, "copy")
        if games != [source]:
            draft.mkdir(OWNER_ONLY_FOLDER)
            for settings in filter(Path.is_file, (source / name for name in _SHARED)):
                shutil.copy2(settings, draft)
            if is_club:
                _back_up_club(source, draft)
        for game in games:
            _back_up_one(game, draft / game.relative_to(source))
        draft.rename(target)
    return target


def _back_up_club(source: Path, target: Path) -> None:
    """Before its games, so that it names none that the copy lacks."""
    write_new_secret(target / CLUB_FILE, b"")
    copy_database(source / CLUB_FILE, target / CLUB_FILE)
    library, copy = source / LIBRARY_FOLDER, target / LIBRARY_FOLDER
    if (library / LIBRARY_MARK).is_file():
        # The club makes the rest again from these.
        (copy / "archives").mkdir(parents=True)
        for file in (library / LIBRARY_MARK, *library.glob("archives/*.zip")):
            shutil.copy2(file, copy / file.relative_to(library))


def _back_up_one(source: Path, target: Path) -> None:
    _copy(source, target, database_of(source))
    if is_host(target):
        restored = Folder(target, HOST_FILE)
        with restored.transaction() as db:
            if (store := HostStore(restored, db)).outcome is None:
                recovery.begin(store, is_unopened_backup=True)


def _copy(source: Path, target: Path, database: str) -> None:
    """A host's own seat lies inside it, and is copied under its own lock."""
    seats = {file.parent for file in source.glob(f"*/{SEAT_FILE}")}

    def not_copied(folder: str, names: list[str]) -> set[str]:
        return _NOT_COPIED(folder, names) | {n for n in names if Path(folder, n) in seats}

    with Folder(source, database).transaction():
        shutil.copytree(source, target, symlinks=True, ignore=not_copied)
        target.chmod(OWNER_ONLY_FOLDER)
        write_new_secret(target / database, b"")
        copy_database(source / database, target / database)
    for seat in seats:
        _copy(seat, target / seat.name, SEAT_FILE)
