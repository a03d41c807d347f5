"""One SQLite file: connections, transactions, its version, copies and locks."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from pbem.errors import UPGRADE, Refusal, UnusableFolder

if TYPE_CHECKING:
    from sqlite_utils import Database

__all__ = ["Connection", "DatabaseError"]

STORE_VERSION = 6
"""Raised whenever migrations are added, so that checking for them costs one read."""

DatabaseError = sqlite3.DatabaseError

_SECONDS_TO_WAIT_FOR_A_LOCK = 30
# A receipt must outlast a power cut. Only EXTRA syncs the journal's removal, which is the commit,
# and only fullfsync empties the disk's own cache on macOS.
_DURABILITY = ("PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON")


@contextmanager
def connected(file: Path, patience: int | None = None) -> Iterator[Connection]:
    try:
        with closing(sqlite3.connect(file, timeout=patience or _SECONDS_TO_WAIT_FOR_A_LOCK)) as db:
            db.row_factory = sqlite3.Row
            yield db
    except DatabaseError as error:
        raise UnusableFolder(
            f"{file} cannot be used: {error}.",
            "Check that the disk has room and that no other pbem is stuck on this folder. "
            "If the file is damaged, restore it from a copy.",
        ) from None


def begin_writing(db: Connection, file: Path, *, is_new: bool = False) -> None:
    """Start a transaction, with any migrations in it."""
    for setting in _DURABILITY:
        db.execute(setting)
    # Taking the write lock first makes a second process wait instead of failing.
    db.execute("BEGIN IMMEDIATE")
    if is_new or _version(db, file) < STORE_VERSION:
        from pbem.storage.migrations import migrate

        migrate(tables(db), file.name)
        db.execute(f"PRAGMA user_version = {STORE_VERSION}")


def begin_reading(db: Connection, file: Path) -> None:
    if _version(db, file) < STORE_VERSION:
        begin_writing(db, file)
        db.commit()
    db.execute("BEGIN")


def _version(db: Connection, file: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > STORE_VERSION:
        raise UnusableFolder(f"{file.parent} was made by a newer pbem.", UPGRADE)
    if version == 0:
        raise UnusableFolder(f"{file.parent} was never finished.", "Start again in a new folder.")
    return version


def first_row(db: Connection, sql: str, *values: object) -> dict[str, Any] | None:
    row = db.execute(f"{sql} LIMIT 1", values).fetchone()
    return dict(row) if row else None


def tables(db: Connection) -> "Database":
    """The same connection through sqlite-utils. It is slow to import, so reads avoid it."""
    from sqlite_utils import Database

    return Database(db, execute_plugins=False)


def copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


@contextmanager
def exclusive_lock(file: Path, seconds_to_wait: int, if_taken: Refusal) -> Iterator[None]:
    """SQLite's lock works alike on every system, and ends with the process that held it."""
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=seconds_to_wait)))
            lock.execute("BEGIN EXCLUSIVE")
        except DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise if_taken from None
            cause = f"{file} cannot be used: {error}."
            raise Refusal(cause, "Check its permissions and the disk's room.") from None
        yield
