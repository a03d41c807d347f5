"""The tables that hosts and seats share: the outbox, the mail queue, and what has been read."""

import hashlib
import time
from dataclasses import dataclass
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.storage.store import Connection, first_row

FOR_EVER = 2**62


@dataclass(frozen=True)
class Label:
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


@dataclass(frozen=True)
class Item:
    """A file in the outbox."""

    path: Path
    kind: str
    """Such as `report` or `receipt`."""
    exchange: int
    armour: str
    posted: int
    number: int = 0
    sent: int | None = None


@dataclass(frozen=True)
class Bundle:
    """Files that go to one recipient in one mail. It stays the same until it has been sent."""

    id: str
    recipient: str
    address: str | None
    """Set if it must go to an address that the recipient no longer has."""
    items: tuple[Item, ...]


@dataclass(frozen=True)
class IdleStatus:
    """The little that a mail pass reads to tell whether a folder needs it."""

    changes: int
    """How many times the folder has changed."""
    idle_until: int
    """Every change to the folder sets this back to 0, so it is never out of date."""
    created: str
    own_seat: str | None
    """For a host who plays. This and `created` are known only while the folder is idle."""
    bookmarks: dict[str, str]
    has_unsent: bool


@dataclass(frozen=True)
class MailStore:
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

    def unwritten(self) -> list[Item]:
        return self._items("written = 0")

    def set_written(self, is_written: bool) -> None:
        self.db.execute("UPDATE outbox SET written = ? WHERE written != ?", [is_written] * 2)

    def _items(self, condition: str, *values: object) -> list[Item]:
        columns = "path, kind, exchange, armour, posted, number, sent"
        query = f"SELECT {columns} FROM outbox WHERE {condition} ORDER BY number"
        return [Item(self.folder / path, *rest) for path, *rest in self.db.execute(query, values)]

    def sending_times(self, first: int, last: int) -> dict[str, int | None]:
        """When each recipient's last file among these numbers was sent."""
        query = "SELECT recipient, sent FROM outbox WHERE number BETWEEN ? AND ?"
        return dict(self.db.execute(query, [first, last]).fetchall())

    def unsent(self) -> list[Bundle]:
        """Oldest first. Bundles are fixed before any is sent, so that a retry repeats its id."""
        loose = (
            "SELECT recipient, address, min(path), min(armour) FROM outbox"
            " WHERE bundle IS NULL GROUP BY recipient, address"
        )
        tie = "UPDATE outbox SET bundle = ? WHERE bundle IS NULL AND recipient = ? AND address IS ?"
        for recipient, address, path, armour in self.db.execute(loose).fetchall():
            number = int(Path(path).name.partition("-")[0])
            name = f"{number}.{hashlib.sha256(armour.encode()).hexdigest()[:16]}"
            self.db.execute(tie, [name, recipient, address])
        waiting = (
            "SELECT bundle, recipient, address FROM outbox WHERE sent IS NULL"
            " GROUP BY bundle ORDER BY min(number)"
        )
        return [
            Bundle(name, recipient, address, tuple(self._items("bundle = ?", name)))
            for name, recipient, address in self.db.execute(waiting).fetchall()
        ]

    def mark_sent(self, bundle: Bundle, now: int) -> None:
        self.db.execute("UPDATE outbox SET sent = ? WHERE bundle = ?", [now, bundle.id])
        self.clear_trouble(bundle.recipient, "refused")

    def hold_back(self, recipient: str, after: int) -> None:
        """Keep files out of the mail. They stay in the outbox, to be sent by hand if wanted."""
        held = "UPDATE outbox SET sent = 0, bundle = '' WHERE recipient = ? AND number > ?"
        self.db.execute(held, [recipient, after])

    def keep_address(self, recipient: str, address: str | None) -> None:
        """What is waiting for a player still goes to them after their side has passed on."""
        waiting = "recipient = ? AND sent IS NULL"
        if address:
            keep = f"UPDATE outbox SET address = coalesce(address, ?) WHERE {waiting}"
            self.db.execute(keep, [address, recipient])
        else:
            self.db.execute(f"UPDATE outbox SET sent = 0, bundle = '' WHERE {waiting}", [recipient])

    def note_bounce(self, mail: str, bundle: str, why: str) -> str | None:
        """Record that a bundle came back, and say to whom it went, unless this is old news."""
        query = "SELECT recipient, group_concat(kind, ', ') AS kinds FROM outbox WHERE bundle = ?"
        row = first_row(self.db, f"{query} GROUP BY recipient", bundle)
        if row is None or not self.is_first_sight(mail):
            return None
        text = f"The mail with their {row['kinds']} bounced: {why}"
        self.note_trouble(row["recipient"], "bounce", text)
        return f"{row['recipient']}: {text}"

    def troubles(self) -> list[str]:
        rows = self.db.execute("SELECT side, text FROM troubles ORDER BY side")
        return [f"{side}: {text}" for side, text in rows]

    def note_trouble(self, side: str, kind: str, text: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO troubles VALUES (?, ?, ?)", [side, kind, text])

    def has_bounced(self, side: str) -> bool:
        query = "SELECT 1 FROM troubles WHERE side = ? AND kind = 'bounce'"
        return bool(first_row(self.db, query, side))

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

    def move_bookmarks(self, places: dict[str, str]) -> None:
        """Note how far this folder has read in each mailbox."""
        self.db.executemany("INSERT OR REPLACE INTO bookmarks VALUES (?, ?)", places.items())

    def idle_status(self) -> IdleStatus:
        query = "SELECT changes, until, created, own_seat FROM rest"
        changes, until, created, own_seat = self.db.execute(query).fetchone()
        bookmarks = dict(self.db.execute("SELECT mailbox, place FROM bookmarks").fetchall())
        has_unsent = not until and first_row(self.db, "SELECT 1 FROM outbox WHERE sent IS NULL")
        return IdleStatus(changes, until, created, own_seat, bookmarks, bool(has_unsent))

    def set_idle(self, seen: IdleStatus, until: int, created: str, own_seat: str | None) -> None:
        """This takes effect only if nothing at all has changed since `seen` was read."""
        update = "UPDATE rest SET until = ?, created = ?, own_seat = ? WHERE changes = ?"
        self.db.execute(update, [until, created, own_seat, seen.changes])

    def end_idle(self) -> None:
        self.db.execute("UPDATE rest SET changes = changes + 1, until = 0")
