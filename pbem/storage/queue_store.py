"""The mail queue: which of the outbox's files have been mailed, and which were refused."""

import hashlib
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path

import msgspec

from pbem.storage.mail_store import Item, MailStore
from pbem.storage.store import first_row


class Sending(StrEnum):
    WAITING = "waiting"
    REFUSED = "refused"
    GIVEN_UP = "given up"
    BOUNCED = "bounced"


class Failure(msgspec.Struct, frozen=True):
    state: Sending
    problem: str
    attempts: int = 0
    since: int = 0
    retry_at: int = 0


class Bundle(msgspec.Struct, frozen=True):
    """Files that go to one recipient in one mail. It stays the same until it has been sent."""

    id: str
    recipient: str
    address: str | None
    """Set if it must go to an address that the recipient no longer has."""
    items: tuple[Item, ...]
    failure: Failure | None = None


class QueueStore:
    """Seen from inside one transaction."""

    def __init__(self, mail: MailStore) -> None:
        self.mail, self.db = mail, mail.db

    def unsent(self) -> list[Bundle]:
        """Oldest first. Bundles are fixed before any is sent, so that a retry repeats its id."""
        loose = (
            "SELECT recipient, address, min(path), min(armour) FROM outbox"
            " WHERE bundle IS NULL GROUP BY recipient, address"
        )
        tie = "UPDATE outbox SET bundle = ? WHERE bundle IS NULL AND recipient = ? AND address IS ?"
        for recipient, address, path, armour in self.db.execute(loose).fetchall():
            self.db.execute(tie, [_bundle_id(Path(path), armour), recipient, address])
        return self._bundles("sent IS NULL")

    def undelivered(self) -> list[Bundle]:
        """Those that bounced, or that the server refused until pbem gave up."""
        return self._bundles("sent NOT NULL AND bundle IN (SELECT bundle FROM failures)")

    def _bundles(self, condition: str) -> list[Bundle]:
        query = (
            f"SELECT bundle, recipient, address FROM outbox WHERE {condition}"
            " GROUP BY bundle ORDER BY min(number)"
        )
        return [
            Bundle(name, recipient, address, tuple(self.mail.bundled(name)), self._failure(name))
            for name, recipient, address in self.db.execute(query).fetchall()
        ]

    def _failure(self, bundle: str) -> Failure | None:
        query = "SELECT state, problem, attempts, since, retry_at FROM failures WHERE bundle = ?"
        row = self.db.execute(query, [bundle]).fetchone()
        return Failure(Sending(row[0]), *row[1:]) if row else None

    def has_unsent(self, recipient: str, kinds: Collection[str]) -> bool:
        query = "SELECT kind FROM outbox WHERE recipient = ? AND sent IS NULL AND address IS NULL"
        return any(kind in kinds for (kind,) in self.db.execute(query, [recipient]))

    def last_sent(self, recipient: str, kind: str) -> int | None:
        """When the latest file of a kind was mailed, if it was."""
        query = "SELECT sent FROM outbox WHERE recipient = ? AND kind = ? ORDER BY number DESC"
        row = first_row(self.db, query, recipient, kind)
        return (row["sent"] or None) if row else None

    def sending_times(self, first: int, last: int) -> dict[str, int | None]:
        """When each recipient's last file among these numbers was sent."""
        query = "SELECT recipient, sent FROM outbox WHERE number BETWEEN ? AND ?"
        return dict(self.db.execute(query, [first, last]).fetchall())

    def mark_sent(self, bundle: Bundle, now: int) -> None:
        self.db.execute("UPDATE outbox SET sent = ? WHERE bundle = ?", [now, bundle.id])
        self.db.execute("DELETE FROM failures WHERE bundle = ?", [bundle.id])
        self.mail.clear_trouble(bundle.recipient, "refused")

    def note_failure(self, bundle: str, recipient: str, failure: Failure) -> None:
        row = [bundle, recipient, *msgspec.structs.astuple(failure)]
        self.db.execute("INSERT OR REPLACE INTO failures VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def note_bounce(self, mail: str, bundle: str, why: str) -> str | None:
        """Record that a bundle came back, and say to whom it went, unless this is old news."""
        query = "SELECT recipient, address, group_concat(kind, ', ') AS kinds FROM outbox"
        row = first_row(self.db, f"{query} WHERE bundle = ? GROUP BY recipient", bundle)
        if row is None or not self.mail.is_first_sight(mail):
            return None
        if row["address"]:
            return f"The last mail to {row['address']}, who no longer plays, bounced: {why}"
        text = f"The mail with their {row['kinds']} bounced: {why}"
        self.mail.note_trouble(row["recipient"], "bounce", text)
        self.note_failure(bundle, row["recipient"], Failure(Sending.BOUNCED, why))
        return f"{row['recipient']}: {text}"

    def forget_bounces(self, recipient: str) -> None:
        self.mail.clear_trouble(recipient, "bounce")
        query = "DELETE FROM failures WHERE recipient = ? AND state != ?"
        self.db.execute(query, [recipient, Sending.REFUSED])

    def forget_failures(self, recipient: str) -> None:
        self.db.execute("DELETE FROM failures WHERE recipient = ?", [recipient])

    def send_again(self, items: Collection[Item]) -> None:
        """As one mail with a new id, since mail servers and pbem both pass over a repeated one."""
        first = next(iter(items))
        query = "SELECT bundle FROM outbox WHERE number = ?"
        (before,) = self.db.execute(query, [first.number]).fetchone()
        self.db.execute("DELETE FROM failures WHERE bundle = ?", [before])
        again = "UPDATE outbox SET sent = NULL, bundle = ?, resent = resent + 1 WHERE number = ?"
        name = _bundle_id(first.path, f"{before} {first.resent} {first.armour}")
        self.db.executemany(again, [(name, item.number) for item in items])

    def hold_back(self, recipient: str, after: int = 0) -> None:
        """Keep files out of the mail. They stay in the outbox, to be sent by hand if wanted."""
        held = "recipient = ? AND number > ? AND sent IS NULL"
        self.db.execute(f"UPDATE outbox SET sent = 0, bundle = '' WHERE {held}", [recipient, after])

    def keep_address(self, recipient: str, address: str | None) -> None:
        """What is waiting for a player still goes to them after their side has passed on."""
        if address is None:
            self.hold_back(recipient)
        keep = "UPDATE outbox SET address = coalesce(address, ?)"
        self.db.execute(f"{keep} WHERE recipient = ? AND sent IS NULL", [address, recipient])

    def undo_clock_jump(self, now: int, tolerance: int) -> None:
        """Times that were noted while the clock ran fast would put off every retry."""
        self.db.execute("UPDATE outbox SET sent = ? WHERE sent > ?", [now, now + tolerance])
        afresh = "UPDATE failures SET since = min(since, ?), retry_at = 0 WHERE retry_at > ?"
        self.db.execute(afresh, [now, now + tolerance])


def _bundle_id(first: Path, content: str) -> str:
    number = int(first.name.partition("-")[0])
    return f"{number}.{hashlib.sha256(content.encode()).hexdigest()[:16]}"
