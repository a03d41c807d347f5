"""The club's own database: console passes, addresses, members, and when each game was up."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pbem.club.challenge_store import ChallengeStore
from pbem.club.member_store import MemberStore
from pbem.record.schedule import DAY
from pbem.storage.files import write_new_secret
from pbem.storage.layout import CLUB_FILE
from pbem.storage.store import Connection, begin_writing, connected, first_row


class Address(msgspec.Struct, frozen=True):
    member: str
    address: str
    token: str
    """Confirms the address, or stops its mail."""
    state: str


@contextmanager
def club_store(folder: Path) -> Iterator["ClubStore"]:
    file = folder / CLUB_FILE
    if not file.exists():
        write_new_secret(file, b"")
    with connected(file) as db:
        begin_writing(db, file, is_new=not file.stat().st_size)
        yield ClubStore(db)
        db.commit()


class ClubStore:
    """Seen from inside one transaction. Times are seconds since 1970."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self.members, self.challenges = MemberStore(db), ChallengeStore(db)

    def issue(self, kind: str, now: int, lifetime: int) -> str:
        secret = secrets.token_urlsafe(32)
        self.db.execute("DELETE FROM passes WHERE expires <= ?", [now])
        self.db.execute(
            "INSERT INTO passes VALUES (?, ?, ?)", [_hash(secret), kind, now + lifetime]
        )
        return secret

    def is_good(self, kind: str, secret: str, now: int) -> bool:
        query = "SELECT 1 FROM passes WHERE hash = ? AND kind = ? AND expires > ?"
        return bool(first_row(self.db, query, _hash(secret), kind, now))

    def revoke(self, secret: str | None = None) -> None:
        """One pass, or all."""
        query = "DELETE FROM passes WHERE hash = coalesce(?, hash)"
        self.db.execute(query, [None if secret is None else _hash(secret)])

    def note_request(self, digest: str, now: int) -> bool:
        """Say whether it is new. Its time may be a day ahead, and it is good for a day more."""
        self.db.execute("DELETE FROM requests WHERE expires < ?", [now])
        insert = "INSERT OR IGNORE INTO requests VALUES (?, ?)"
        return bool(self.db.execute(insert, [digest, now + 2 * DAY + 1]).rowcount)

    def addresses(self) -> dict[str, Address]:
        rows = self.db.execute("SELECT member, address, token, state FROM addresses")
        return {row[0]: Address(*row) for row in rows}

    def set_address(self, member: str, address: str | None) -> None:
        self.db.execute("DELETE FROM addresses WHERE member = ?", [member])
        if address:
            row = [member, address, secrets.token_urlsafe(24)]
            self.db.execute("INSERT INTO addresses VALUES (?, ?, ?, 'new')", row)

    def copy_address(self, member: str, heir: str) -> None:
        """With its token, so that one link stops the mail for both keys."""
        row = "SELECT ?, address, token, state FROM addresses WHERE member = ?"
        self.db.execute(f"INSERT OR IGNORE INTO addresses {row}", [heir, member])

    def members_with(self, token: str) -> list[str]:
        query = "SELECT member FROM addresses WHERE token = ?"
        return [row[0] for row in self.db.execute(query, [token])]

    def set_state(self, token: str, state: str) -> None:
        update = "UPDATE addresses SET state = ? WHERE token = ? AND state != 'confirmed'"
        self.db.execute(update, [state, token])

    def announced(self) -> dict[str, int]:
        return dict(self.db.execute("SELECT seat, place FROM announced").fetchall())

    def set_announced(self, key: str, place: int) -> None:
        self.db.execute("INSERT OR REPLACE INTO announced VALUES (?, ?)", [key, place])

    def last_up(self) -> dict[str, int]:
        return dict(self.db.execute("SELECT game, last_up FROM uptime").fetchall())

    def set_last_up(self, games: Iterable[str], now: int) -> None:
        rows = ((game, now) for game in games)
        self.db.executemany("INSERT OR REPLACE INTO uptime VALUES (?, ?)", rows)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
