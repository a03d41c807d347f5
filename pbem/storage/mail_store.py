"""The tables that hosts and seats share: the outbox, mail trouble, and what has been read."""

import json
import re
import time
from collections.abc import Collection
from pathlib import Path

import msgspec

from pbem.engine.scenario import HOST
from pbem.errors import UnusableFolder
from pbem.storage.store import Connection, first_row

_IN_THE_OUTBOX = re.compile(r"outbox/([\w-]+/)?[\w.-]+\.pbem")
FOR_EVER = 2**62


class Label(msgspec.Struct, frozen=True):
    """What a file in the outbox is. Its name shows this much to anyone."""

    game: str
    kind: str
    exchange: int
    sender: str
    recipient: str

    def path(self, number: int) -> Path:
        is_numbered = self.exchange or self.kind == "report"
        name = f"{number:06}-{self.game}-{self.kind}" + f"-{self.exchange}" * bool(is_numbered)
        if self.recipient == HOST:
            return Path("outbox", f"{name}-from-{self.sender}.pbem")
        return Path("outbox", self.recipient, f"{name}-for-{self.recipient}.pbem")


class Item(msgspec.Struct, frozen=True):
    """A file in the outbox."""

    path: Path
    kind: str
    """Such as `report` or `receipt`."""
    exchange: int
    armour: str
    posted: int
    number: int = 0
    sent: int | None = None
    resent: int = 0
    """How many times it has been queued again."""


class Bookmark(msgspec.Struct, frozen=True):
    """How far a folder has read in one mailbox. Times are seconds since 1970."""

    place: str
    """In the mailbox's own terms."""
    read_at: float = 0
    """A time by which all the mail up to that place had come. 0 if it is not known."""
    pending: dict[str, int] = {}
    """Mails before that place that are still to be read, each with when it was first tried."""


class IdleStatus(msgspec.Struct, frozen=True):
    """The little that a mail pass reads to tell whether a folder needs it."""

    changes: int
    """How many times the folder has changed."""
    idle_until: int
    """Every change to the folder sets this back to 0, so it is never out of date."""
    created: str
    own_seat: str | None
    """For a host who plays. This and `created` are known only while the folder is idle."""
    bookmarks: dict[str, Bookmark]
    has_unsent: bool
    made_at: float | None
    """Exactly when the folder was made, unless release 0.1.0 made it."""


class MailStore(msgspec.Struct, frozen=True):
    """Seen from inside one transaction."""

    folder: Path
    db: Connection

    def post(self, label: Label, armour: str) -> Path:
        """Put a file in the outbox, under a name that sorts after all the others."""
        # Counted for each recipient, or the gaps would tell a side how much the others write.
        query = "SELECT count(*) + 1 FROM outbox WHERE recipient = ?"
        path = label.path(self.db.execute(query, [label.recipient]).fetchone()[0])
        self.db.execute(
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
        return self.folder / path

    def last_posted(self) -> int:
        number: int = self.db.execute("SELECT coalesce(max(number), 0) FROM outbox").fetchone()[0]
        return number

    def outbox(self) -> list[Item]:
        return self._items("1")

    def has_unwritten(self) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM outbox WHERE written = 0"))

    def bundled(self, bundle: str) -> list[Item]:
        return self._items("bundle = ?", bundle)

    def latest(self, kind: str | None = None) -> Item | None:
        newest = "number = (SELECT max(number) FROM outbox WHERE kind = coalesce(?, kind))"
        return next(iter(self._items(newest, kind)), None)

    def unsent(self) -> list[Item]:
        return self._items("sent IS NULL")

    def mark_sent(self, names: Collection[str], now: int) -> None:
        sent = [(now, item.number) for item in self.unsent() if item.path.name in names]
        self.db.executemany("UPDATE outbox SET sent = ?, bundle = '' WHERE number = ?", sent)

    def unwritten(self) -> list[Item]:
        return self._items("written = 0")

    def set_written(self, is_written: bool) -> None:
        self.db.execute("UPDATE outbox SET written = ? WHERE written != ?", [is_written] * 2)

    def _items(self, condition: str, *values: object) -> list[Item]:
        columns = "path, kind, exchange, armour, posted, number, sent, resent"
        query = f"SELECT {columns} FROM outbox WHERE {condition} ORDER BY number"
        rows = self.db.execute(query, values).fetchall()
        # A store can come from a stranger, as a backup, and must not name other files to write.
        if not all(_IN_THE_OUTBOX.fullmatch(path) for path, *_ in rows):
            raise UnusableFolder(f"{self.folder} is damaged.", "Restore it from another copy.")
        return [Item(self.folder / path, *rest) for path, *rest in rows]

    def troubles(self) -> list[str]:
        rows = self.db.execute("SELECT side, text FROM troubles ORDER BY side")
        return [f"{side}: {text}" for side, text in rows]

    def note_trouble(self, side: str, kind: str, text: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO troubles VALUES (?, ?, ?)", [side, kind, text])

    def has_trouble(self, side: str) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM troubles WHERE side = ?", side))

    def clear_trouble(self, side: str, kind: str | None = None) -> None:
        query = "DELETE FROM troubles WHERE side = ? AND kind = coalesce(?, kind)"
        self.db.execute(query, [side, kind])

    def was_seen(self, mark: str) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM seen WHERE mark = ?", mark))

    def is_first_sight(self, mark: str) -> bool:
        """True once only, in whichever transaction first commits the mark."""
        return bool(self.db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [mark]).rowcount)

    def forget_marks(self, prefix: str) -> None:
        self.db.execute("DELETE FROM seen WHERE instr(mark, ?) = 1", [prefix])

    def move_bookmarks(self, bookmarks: dict[str, Bookmark]) -> None:
        rows = [
            (mailbox, each.place, each.read_at, json.dumps(each.pending))
            for mailbox, each in bookmarks.items()
        ]
        self.db.executemany("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?)", rows)

    def idle_status(self) -> IdleStatus:
        query = "SELECT changes, until, created, own_seat, made_at FROM rest"
        changes, until, created, own_seat, made_at = self.db.execute(query).fetchone()
        bookmarks = {
            mailbox: Bookmark(place, read_at, json.loads(pending))
            for mailbox, place, read_at, pending in self.db.execute("SELECT * FROM bookmarks")
        }
        has_unsent = not until and first_row(self.db, "SELECT 1 FROM outbox WHERE sent IS NULL")
        return IdleStatus(changes, until, created, own_seat, bookmarks, bool(has_unsent), made_at)

    def set_idle(self, seen: IdleStatus, until: int, created: str, own_seat: str | None) -> None:
        """This takes effect only if nothing at all has changed since `seen` was read."""
        update = "UPDATE rest SET until = ?, created = ?, own_seat = ? WHERE changes = ?"
        self.db.execute(update, [until, created, own_seat, seen.changes])

    def set_made_at(self, moment: float) -> None:
        self.db.execute("UPDATE rest SET made_at = ?", [moment])

    def end_idle(self) -> None:
        self.db.execute("UPDATE rest SET changes = changes + 1, until = 0")
