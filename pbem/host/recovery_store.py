"""The tables of a restored host that is recovering, seen from inside one transaction."""

import msgspec

from pbem.record.signed import Signed
from pbem.storage.store import Connection, first_row


class RecoveryStore(msgspec.Struct, frozen=True):
    db: Connection

    def begin(self, exchange: int) -> None:
        self.db.execute("INSERT INTO holds (exchange) VALUES (?)", [exchange])

    def end(self) -> None:
        for table in ("holds", "recalls", "recovered"):
            self.db.execute(f"DELETE FROM {table}")

    def is_unopened_backup(self) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM holds WHERE asleep"))

    def set_unopened_backup(self, is_unopened: bool) -> None:
        self.db.execute("UPDATE holds SET asleep = ?", [is_unopened])

    def last_asked(self) -> int | None:
        """When a mail pass last sent the requests."""
        moment: int | None = self.db.execute("SELECT asked FROM holds").fetchone()[0]
        return moment

    def set_last_asked(self, moment: int | None) -> None:
        self.db.execute("UPDATE holds SET asked = ?", [moment])

    def add_request(self, request: Signed, fingerprint: str) -> None:
        self.db.execute("INSERT INTO recalls VALUES (?, ?, 0)", [request.digest, fingerprint])

    def mark_answered(self, request: str) -> None:
        self.db.execute("UPDATE recalls SET answered = 1 WHERE digest = ?", [request])

    def forget_requests(self) -> None:
        self.db.execute("DELETE FROM recalls")
        self.set_last_asked(None)

    def asked(self) -> set[str]:
        """The key fingerprint of each player who has been sent a request."""
        return {row[0] for row in self.db.execute("SELECT reader FROM recalls")}

    def answered(self) -> set[str]:
        return {row[0] for row in self.db.execute("SELECT reader FROM recalls WHERE answered")}

    def keep(self, document: Signed, kind: str, exchange: int, revision: int) -> bool:
        """Store what a seat has sent back, and say whether it is new."""
        row = [kind, exchange, revision, document.digest, document.text, document.signature]
        insert = "INSERT OR IGNORE INTO recovered VALUES (?, ?, ?, ?, ?, ?)"
        return bool(self.db.execute(insert, row).rowcount)

    def kept(self, kind: str, exchange: int | None = None) -> list[Signed]:
        """Oldest first."""
        query = (
            "SELECT text, signature FROM recovered WHERE kind = ?"
            " AND exchange = coalesce(?, exchange) ORDER BY exchange, revision, rowid"
        )
        return [Signed(*row) for row in self.db.execute(query, [kind, exchange])]
