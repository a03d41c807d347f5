"""A party's folder. It holds no absolute path, so it can be moved or copied whole."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from pbem.engine.scenario import HOST
from pbem.envelope.keys import KEY_FILES, Keys
from pbem.errors import Refusal, UnusableFolder
from pbem.storage.files import OWNER_ONLY_FOLDER, write_file, write_new_secret
from pbem.storage.layout import HOST_FILE, SEAT_FILE

if TYPE_CHECKING:
    from sqlite_utils import Database

STORE_FORMAT = 1

_SECONDS_TO_WAIT_FOR_A_LOCK = 30


@dataclass(frozen=True)
class Schema:
    columns: dict[str, type]
    key: str | tuple[str, ...]


_COMMON_TABLES = {
    "outbox": Schema(
        {
            "number": int,
            "recipient": str,
            "kind": str,
            "exchange": int,
            "path": str,
            "posted": int,
            "written": int,
            "bundle": str,
            "address": str,
            "sent": int,
            # Last, so that a search of the other columns need not read past it.
            "armour": str,
        },
        "number",
    ),
    "seen": Schema({"mark": str}, "mark"),
    "bookmarks": Schema({"mailbox": str, "place": str}, "mailbox"),
    "rest": Schema({"changes": int, "until": int, "created": str, "own_seat": str}, "changes"),
    "troubles": Schema({"side": str, "kind": str, "text": str}, ("side", "kind")),
}


@dataclass(frozen=True)
class Label:
    """What a file in the outbox is. Its name shows this much to anyone."""

    game: str
    kind: str
    exchange: int
    sender: str
    recipient: str


class Folder:
    """Keys, one SQLite file, and the outbox that is written from it."""

    def __init__(self, path: Path, database: str) -> None:
        self.path = path
        self._file = path / database

    def create(self, keys: Keys) -> None:
        """Claim the folder and put the keys in it. The first transaction adds the tables."""
        for name in ("keys", "outbox", "orders.yaml", HOST_FILE, SEAT_FILE):
            if (self.path / name).exists():
                raise Refusal(
                    f"{self.path} already holds {name}, which pbem will not overwrite.",
                    "Name a new folder.",
                )
        self.path.mkdir(mode=OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        (self.path / "keys").mkdir(mode=OWNER_ONLY_FOLDER)
        for name, content in keys.as_files().items():
            write_new_secret(self.path / "keys" / name, content)
        write_new_secret(self._file, b"")

    @cached_property
    def keys(self) -> Keys:
        try:
            return Keys.from_files({n: (self.path / "keys" / n).read_bytes() for n in KEY_FILES})
        except (OSError, ValueError):
            raise UnusableFolder(
                f"A key in {self.path / 'keys'} is missing, damaged or not yours to read.",
                "Restore that folder from a copy.",
            ) from None

    @contextmanager
    def transaction(
        self, new: Mapping[str, Schema] | None = None, *, restful: bool = False
    ) -> Iterator[Connection]:
        """All of it happens or none. Files that were posted in it are written once it has.

        `new` declares the tables of a folder that has just been created. A change that is
        `restful` gives a mail pass no reason to look in.
        """
        with self._connected() as db:
            # Taking the write lock first makes a second process wait instead of failing.
            db.execute("BEGIN IMMEDIATE")
            if new:
                _declare(db, {**new, **_COMMON_TABLES})
            self._check_format(db)
            yield db
            if db.total_changes and not restful:
                db.execute("UPDATE rest SET changes = changes + 1, until = 0")
            has_post = first_row(db, "SELECT 1 FROM outbox WHERE written = 0")
            db.commit()
            if has_post:
                self._write_outbox(db)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as db:
            db.execute("BEGIN")
            self._check_format(db)
            yield db

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with closing(sqlite3.connect(self._file, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK)) as db:
                db.row_factory = sqlite3.Row
                yield db
        except sqlite3.DatabaseError as error:
            raise UnusableFolder(
                f"{self._file} cannot be used: {error}.",
                "Check that the disk has room and that no other pbem is stuck on this folder. "
                "If the file is damaged, restore it from a copy.",
            ) from None

    def post(self, db: Connection, label: Label, armour: str) -> Path:
        """Put a file in the outbox, under a name that sorts after all the others."""
        # Counted for each recipient, or the gaps would tell a side how much the others write.
        query = "SELECT count(*) + 1 FROM outbox WHERE recipient = ?"
        number = db.execute(query, [label.recipient]).fetchone()[0]
        what = (
            f"{label.kind}-{label.exchange}"
            if label.exchange or label.kind == "report"
            else label.kind
        )
        if label.recipient == HOST:
            path = Path("outbox", f"{number:06}-{label.game}-{what}-from-{label.sender}.pbem")
        else:
            name = f"{number:06}-{label.game}-{what}-for-{label.recipient}.pbem"
            path = Path("outbox", label.recipient, name)
        db.execute(
            "INSERT INTO outbox (recipient, kind, exchange, path, armour, posted, written)"
            " VALUES (?, ?, ?, ?, ?, ?, 0)",
            [
                label.recipient,
                label.kind,
                label.exchange,
                path.as_posix(),
                armour,
                int(time.time()),
            ],
        )
        return self.path / path

    def restore_outbox(self) -> list[Path]:
        """Write again whatever is missing from the outbox, and list all of it."""
        with self.transaction() as db:
            db.execute("UPDATE outbox SET written = 0")
            return [self.path / row["path"] for row in db.execute("SELECT path FROM outbox")]

    def _write_outbox(self, db: Connection) -> None:
        try:
            db.execute("BEGIN IMMEDIATE")
            for name, armour in db.execute("SELECT path, armour FROM outbox WHERE written = 0"):
                path = self.path / name
                if not path.is_file() or path.read_bytes() != armour.encode():
                    write_file(path, armour)
            db.execute("UPDATE outbox SET written = 1 WHERE written = 0")
            db.commit()
        except (OSError, sqlite3.DatabaseError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise UnusableFolder(
                f"Nothing is lost, but the files in {self.path / 'outbox'} are not all written "
                f"({why}).",
                "Make room on the disk. `pbem outbox` then writes and lists them.",
            ) from None

    def _check_format(self, db: Connection) -> None:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > STORE_FORMAT:
            raise UnusableFolder(
                f"{self.path} was made by a newer pbem.", "Upgrade pbem to open it."
            )
        if version == 0:
            raise UnusableFolder(f"{self.path} was never finished.", "Start again in a new folder.")


def last_posted(db: Connection) -> int:
    number: int = db.execute("SELECT coalesce(max(number), 0) FROM outbox").fetchone()[0]
    return number


def first_row(db: Connection, sql: str, *values: object) -> dict[str, Any] | None:
    row = db.execute(f"{sql} LIMIT 1", values).fetchone()
    return dict(row) if row else None


def tables(db: Connection) -> "Database":
    """The same connection through sqlite-utils. It is slow to import, so reads avoid it."""
    from sqlite_utils import Database

    return Database(db, execute_plugins=False)


def _declare(db: Connection, schemas: Mapping[str, Schema]) -> None:
    for name, schema in schemas.items():
        tables(db).table(name).create(schema.columns, pk=schema.key)
    db.execute("INSERT INTO rest (changes, until, created) VALUES (0, 0, '')")
    db.execute(f"PRAGMA user_version = {STORE_FORMAT}")
