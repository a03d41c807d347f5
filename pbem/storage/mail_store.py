"""A folder's dealings with the post: what is still to send, what has been seen, what went wrong."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from pbem.storage.folder import Folder, first_row


@dataclass(frozen=True)
class Item:
    path: Path
    kind: str
    """Such as `report` or `receipt`."""
    exchange: int
    armour: str
    posted: int


@dataclass(frozen=True)
class Bundle:
    """Files that go to one recipient in one mail. It stays the same until it has been sent."""

    id: str
    recipient: str
    address: str | None
    """Set if it must go to an address that the recipient no longer has."""
    items: tuple[Item, ...]


class Postbag:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def unsent(self) -> list[Bundle]:
        """Oldest first. Bundles are fixed before any is sent, so that a retry repeats its id."""
        with self.folder.transaction() as db:
            loose = "bundle IS NULL AND recipient = ? AND address IS ?"
            groups = (
                "SELECT recipient, address, min(path), min(armour) FROM outbox"
                " WHERE bundle IS NULL GROUP BY recipient, address"
            )
            for recipient, address, path, armour in db.execute(groups).fetchall():
                number = int(Path(path).name.partition("-")[0])
                name = f"{number}.{hashlib.sha256(armour.encode()).hexdigest()[:16]}"
                db.execute(
                    f"UPDATE outbox SET bundle = ? WHERE {loose}", [name, recipient, address]
                )
            items: dict[tuple[str, str, str | None], list[Item]] = {}
            for row in db.execute("SELECT * FROM outbox WHERE sent IS NULL ORDER BY number"):
                item = Item(
                    self.folder.path / row["path"],
                    row["kind"],
                    row["exchange"],
                    row["armour"],
                    row["posted"],
                )
                items.setdefault((row["bundle"], row["recipient"], row["address"]), []).append(item)
            return [Bundle(*key, tuple(each)) for key, each in items.items()]

    def mark_sent(self, bundle: Bundle, now: int) -> None:
        with self.folder.transaction() as db:
            db.execute("UPDATE outbox SET sent = ? WHERE bundle = ?", [now, bundle.id])
            clear_trouble(db, bundle.recipient, "refused")

    def note_trouble(self, recipient: str, kind: str, text: str) -> None:
        with self.folder.transaction() as db:
            note_trouble(db, recipient, kind, text)

    def note_bounce(self, mail: str, bundle: str, why: str) -> str | None:
        """Record that a bundle came back, and say to whom it went, unless this is old news."""
        with self.folder.transaction() as db:
            query = (
                "SELECT recipient, group_concat(kind, ', ') AS kinds FROM outbox WHERE bundle = ?"
            )
            row = first_row(db, f"{query} GROUP BY recipient", bundle)
            if row is None or not is_first_sight(db, mail):
                return None
            text = f"The mail with their {row['kinds']} bounced: {why}"
            note_trouble(db, row["recipient"], "bounce", text)
            return f"{row['recipient']}: {text}"

    def has_seen(self, mark: str) -> bool:
        with self.folder.transaction() as db:
            return was_seen(db, mark)

    def see(self, mark: str) -> None:
        with self.folder.transaction() as db:
            is_first_sight(db, mark)

    def move_bookmarks(self, places: dict[str, str]) -> None:
        """Note how far this folder has read in each mailbox."""
        with self.folder.transaction(restful=True) as db:
            db.executemany("INSERT OR REPLACE INTO bookmarks VALUES (?, ?)", places.items())


def was_seen(db: Connection, mark: str) -> bool:
    return bool(first_row(db, "SELECT 1 FROM seen WHERE mark = ?", mark))


def is_first_sight(db: Connection, mark: str) -> bool:
    """True once only, in whichever transaction first commits the mark."""
    return bool(db.execute("INSERT OR IGNORE INTO seen (mark) VALUES (?)", [mark]).rowcount)


def hold_back(db: Connection, recipient: str, after: int) -> None:
    """Keep files out of the mail. They stay in the outbox, to be sent by hand if wanted."""
    held = "UPDATE outbox SET sent = 0, bundle = '' WHERE recipient = ? AND number > ?"
    db.execute(held, [recipient, after])


def keep_address(db: Connection, recipient: str, address: str | None) -> None:
    """What is waiting for a player still goes to them after their side has passed to another."""
    waiting = "recipient = ? AND sent IS NULL"
    if address:
        db.execute(
            f"UPDATE outbox SET address = coalesce(address, ?) WHERE {waiting}",
            [address, recipient],
        )
    else:
        db.execute(f"UPDATE outbox SET sent = 0, bundle = '' WHERE {waiting}", [recipient])


def troubles(db: Connection) -> list[str]:
    return [
        f"{row['side']}: {row['text']}"
        for row in db.execute("SELECT * FROM troubles ORDER BY side")
    ]


def note_trouble(db: Connection, side: str, kind: str, text: str) -> None:
    db.execute("INSERT OR REPLACE INTO troubles VALUES (?, ?, ?)", [side, kind, text])


def has_bounced(db: Connection, side: str) -> bool:
    return bool(first_row(db, "SELECT 1 FROM troubles WHERE side = ? AND kind = 'bounce'", side))


def clear_trouble(db: Connection, side: str, kind: str | None = None) -> None:
    db.execute("DELETE FROM troubles WHERE side = ? AND kind = coalesce(?, kind)", [side, kind])
