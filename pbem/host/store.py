"""A host's database, seen from inside one transaction."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from sqlite_utils import Database

from pbem.engine.referee import Position
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.scenario import HOST
from pbem.record.entries import Exchange, Party, Share, Terms, Umpire
from pbem.record.letters import Answer
from pbem.record.signed import Signed, parse
from pbem.storage.folder import Folder, Schema, first_row

_SIGNED: dict[str, type] = {"digest": str, "text": str, "signature": str}
TABLES = {
    "entries": Schema({"number": int, **_SIGNED, "date": str}, "number"),
    # Each side's share of an exchange, and under `host` the umpire's part.
    "secrets": Schema({"exchange": int, "holder": str, "text": str}, ("exchange", "holder")),
    # `quoted` is the latest entry that the side is known to have.
    "sides": Schema({"side": str, "address": str, "token": str, "quoted": int}, "side"),
    # Every letter that was accepted.
    "letters": Schema(
        {"side": str, "exchange": int, "revision": int, **_SIGNED}, ("side", "exchange", "revision")
    ),
}


@dataclass(frozen=True)
class Accepted:
    exchange: int
    revision: int
    letter: Signed


class HostStore:
    def __init__(self, folder: Folder, db: Database) -> None:
        self.folder = folder
        self.db = db

    @cached_property
    def terms(self) -> Terms:
        terms: Terms = parse(self.entry(0).text, Terms)
        return terms

    @cached_property
    def rules(self) -> AnyRules:
        return self.terms.bind()

    @property
    def sides(self) -> tuple[str, ...]:
        sides: tuple[str, ...] = self.rules.scenario.side_ids
        return sides

    @property
    def open_exchange(self) -> int:
        """The exchange that the latest entry opened. The terms open the set-up, which is 0."""
        latest: int = self.db.execute("SELECT max(number) FROM entries").fetchone()[0]
        return latest

    def entry(self, number: int) -> Signed:
        row = self.db.table("entries").get(number)
        return Signed(row["text"], row["signature"])

    def latest_exchange(self) -> Exchange | None:
        return parse(self.entry(self.open_exchange).text, Exchange) if self.open_exchange else None

    def entry_number(self, digest: str) -> int | None:
        row = first_row(self.db, "SELECT number FROM entries WHERE digest = ?", digest)
        return row["number"] if row else None

    def dates(self) -> tuple[str, ...]:
        return tuple(
            row["date"] for row in self.db.query("SELECT date FROM entries ORDER BY number")
        )

    def add_entry(self, number: int, entry: Signed) -> None:
        date = datetime.now(UTC).isoformat(timespec="seconds")
        self.db.table("entries").insert({"number": number, **_columns(entry), "date": date})

    def secret(self, exchange: int, holder: str) -> str:
        text: str = self.db.table("secrets").get((exchange, holder))["text"]
        return text

    def add_secret(self, exchange: int, holder: str, text: str) -> None:
        self.db.table("secrets").insert({"exchange": exchange, "holder": holder, "text": text})

    def view(self, side: str) -> AnyView:
        share: Share = parse(self.secret(self.open_exchange - 1, side), Share)
        return self.rules.read_view(bytes(share.view))

    def position(self) -> Position | None:
        """The game as it stands, or None before the set-up."""
        if not self.open_exchange:
            return None
        umpire: Umpire = parse(self.secret(self.open_exchange - 1, HOST), Umpire)
        views = {side: self.view(side) for side in self.sides}
        return Position(umpire.exchange, self.rules.read_state(bytes(umpire.state)), views)

    def add_side(self, side: str, address: str | None, token: str) -> None:
        self.db.table("sides").insert(
            {"side": side, "address": address, "token": token, "quoted": 0}
        )

    def token(self, side: str) -> str:
        token: str = self.db.table("sides").get(side)["token"]
        return token

    def addresses(self) -> dict[str, str]:
        return {
            row["side"]: row["address"] for row in self.db.table("sides").rows if row["address"]
        }

    def quoted(self, side: str) -> int:
        number: int = self.db.table("sides").get(side)["quoted"]
        return number

    def player(self, side: str) -> Party | None:
        if (joined := self.counting(side, 0)) is None:
            return None
        answer: Answer = parse(joined.letter.text, Answer)
        return answer.party

    def roster(self) -> dict[str, Party]:
        return {side: party for side in sorted(self.sides) if (party := self.player(side))}

    def accept(self, side: str, accepted: Accepted) -> None:
        place = {"side": side, "exchange": accepted.exchange, "revision": accepted.revision}
        self.db.table("letters").insert({**place, **_columns(accepted.letter)})
        self.db.execute("UPDATE sides SET quoted = ? WHERE side = ?", [accepted.exchange, side])

    def was_accepted(self, letter: Signed) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM letters WHERE digest = ?", letter.digest))

    def counting(self, side: str, exchange: int) -> Accepted | None:
        """The highest revision that was accepted."""
        query = "SELECT * FROM letters WHERE side = ? AND exchange = ? ORDER BY revision DESC"
        row = first_row(self.db, query, side, exchange)
        return (
            Accepted(exchange, row["revision"], Signed(row["text"], row["signature"]))
            if row
            else None
        )

    def post(self, side: str, what: str, armour: str) -> Path:
        return self.folder.post(self.db, side, f"{self.terms.game}-{what}-for-{side}", armour)


def _columns(document: Signed) -> dict[str, str]:
    return {"digest": document.digest, "text": document.text, "signature": document.signature}
