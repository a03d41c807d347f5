"""A seat's database, seen from inside one transaction."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sqlite_utils import Database

from pbem.engine.rules import AnyRules, AnyView
from pbem.record.entries import Exchange, Party, Share, Terms
from pbem.record.letters import Answer, FromSeat, Receipt, seal
from pbem.record.signed import Signed, parse, signed
from pbem.storage.folder import Folder, Schema, first_row

_LETTERS = Schema(
    {"digest": str, "exchange": int, "revision": int, "text": str, "signature": str}, "digest"
)
TABLES = {
    # `form` is the order form as pbem last wrote it, to tell what the player has typed.
    "seat": Schema({"side": str, "form": str, "form_exchange": int}, "side"),
    "entries": Schema({"number": int, "text": str, "signature": str, "share": str}, "number"),
    "sent": _LETTERS,
    "receipts": _LETTERS,
}


@dataclass(frozen=True)
class Sent:
    revision: int
    digest: str


class SeatStore:
    def __init__(self, folder: Folder, db: Database) -> None:
        self.folder = folder
        self.db = db

    @cached_property
    def side(self) -> str:
        side: str = self.db.execute("SELECT side FROM seat").fetchone()[0]
        return side

    @cached_property
    def terms(self) -> Terms:
        terms: Terms = parse(self.entry(0).text, Terms)
        return terms

    @cached_property
    def rules(self) -> AnyRules:
        return self.terms.bind()

    @property
    def party(self) -> Party:
        row = self.db.execute("SELECT text FROM sent WHERE exchange = 0").fetchone()
        answer: Answer = parse(row[0], Answer)
        return answer.party

    @property
    def roster(self) -> dict[str, Party]:
        first: Exchange = parse(self.entry(1).text, Exchange)
        return first.roster

    def numbers(self) -> list[int]:
        """The entries that have come. Lost reports may leave gaps."""
        return [row[0] for row in self.db.execute("SELECT number FROM entries ORDER BY number")]

    @property
    def open_exchange(self) -> int:
        return self.numbers()[-1]

    def entry(self, number: int) -> Signed:
        row = self.db.table("entries").get(number)
        return Signed(row["text"], row["signature"])

    def share(self, number: int) -> Share:
        share: Share = parse(self.db.table("entries").get(number)["share"], Share)
        return share

    def view(self, number: int) -> AnyView:
        return self.rules.read_view(bytes(self.share(number).view))

    def add_entry(self, number: int, entry: Signed, share: str | None) -> None:
        row = {"number": number, "text": entry.text, "signature": entry.signature, "share": share}
        self.db.table("entries").insert(row)

    def send(self, letter: FromSeat) -> Path:
        """Sign a letter, remember it, and seal it into the outbox."""
        document = signed(letter, self.folder.keys)
        self.db.table("sent").insert(_row(letter, document))
        what = f"orders-{letter.exchange}" if letter.exchange else "answer"
        label = f"{letter.game}-{what}-from-{letter.sender}"
        return self.folder.post(self.db, "", label, seal(document, self.terms.host.keys))

    def last_sent(self, exchange: int) -> Sent | None:
        query = "SELECT * FROM sent WHERE exchange = ? ORDER BY revision DESC"
        row = first_row(self.db, query, exchange)
        return Sent(row["revision"], row["digest"]) if row else None

    def add_receipt(self, receipt: Receipt, document: Signed) -> bool:
        """Keep it, and say whether it is new."""
        if first_row(self.db, "SELECT 1 FROM receipts WHERE digest = ?", document.digest):
            return False
        self.db.table("receipts").insert(_row(receipt, document))
        return True

    def receipts(self, exchange: int | None = None) -> list[Receipt]:
        query = "SELECT text FROM receipts WHERE exchange = coalesce(?, exchange)"
        return [parse(row[0], Receipt) for row in self.db.execute(query, [exchange])]

    def written_form(self) -> tuple[int, str]:
        exchange, text = self.db.execute("SELECT form_exchange, form FROM seat").fetchone()
        return exchange, text

    def note_form(self, exchange: int, text: str) -> None:
        self.db.execute("UPDATE seat SET form_exchange = ?, form = ?", [exchange, text])


def _row(letter: FromSeat | Receipt, document: Signed) -> dict[str, object]:
    return {
        "digest": document.digest,
        "exchange": letter.exchange,
        "revision": letter.revision,
        "text": document.text,
        "signature": document.signature,
    }
