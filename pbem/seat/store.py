"""A seat's database, seen from inside one transaction."""

from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from pbem.engine.rules import AnyView
from pbem.engine.scenario import HOST
from pbem.engine.view import Power
from pbem.record.agreements import Agreements
from pbem.record.attendance import Attendance
from pbem.record.entries import Lock, Notice, Party, Share
from pbem.record.letters import (
    AnyLetter,
    Call,
    FromSeat,
    Letter,
    Proposal,
    Receipt,
    Request,
    quoting,
    seal,
)
from pbem.record.signed import Signed, parse, signed
from pbem.record.store import RecordStore, read_view
from pbem.storage.mail_store import Label
from pbem.storage.store import first_row


class Paper(msgspec.Struct, frozen=True):
    revision: int
    document: Signed

    @property
    def letter(self) -> Any:
        return parse(self.document.text, AnyLetter | Notice | Lock)


def outbox_kind(letter: FromSeat) -> str:
    """A letter outdates only the earlier ones of this kind."""
    return f"proposal-{letter.motion}" if isinstance(letter, Proposal) else letter.kind


class SeatStore(RecordStore):
    blocked: tuple[str, ...] = ()
    """Files that lag behind the store because another program has them open."""

    @cached_property
    def side(self) -> str:
        side: str = self.get("side")
        return side

    @property
    def side_names(self) -> dict[str, str]:
        return {side.id: side.name for side in self.rules.scenario.sides}

    def add_seat(self, side: str) -> None:
        self.db.execute("INSERT INTO seat (side, form, form_exchange) VALUES (?, '', 0)", [side])

    def get(self, column: str) -> Any:
        return self.db.execute(f"SELECT {column} FROM seat").fetchone()[0]

    def set(self, **values: object) -> None:
        for column, value in values.items():
            self.db.execute(f"UPDATE seat SET {column} = ?", [value])

    @property
    def party(self) -> Party:
        party: Party = self.papers("sent", "answer")[0].letter.party
        return party

    def attendance(self, up_to: int | None = None) -> Attendance:
        """As of an entry, or else as of now."""
        attendance = Attendance()
        for entry in self.records():
            if entry.number <= (up_to or entry.number):
                attendance.follow(entry)
        for paper in [] if up_to else self.papers("received", "notice", self.open_exchange):
            attendance.note(paper.letter.ruling, self.open_exchange)
        if not up_to and self.revocation():
            attendance.revoked.add(self.side)
        return attendance

    def agreements(self) -> Agreements:
        notices = (each.letter for each in self.papers("received", "notice", self.open_exchange))
        return Agreements.of(self.terms, self.records(), notices)

    def revocation(self) -> Paper | None:
        """The notice that unseated us, though we may be behind the host or in a history it left."""
        exchange = self.open_exchange
        for paper in self.papers("received", "notice"):
            notice: Notice = paper.letter
            is_ours = (notice.ruling.power, notice.ruling.side) == (Power.VACANCY, self.side)
            if is_ours and (notice.exchange >= exchange or self.is_left_behind):
                return paper
        return None

    @property
    def is_left_behind(self) -> bool:
        """Whether the host has gone on from an older copy, without this seat's latest report."""
        return self.mail.was_seen(f"left behind in {self.open_exchange}")

    def set_left_behind(self, is_left: bool) -> None:
        self.mail.forget_marks("left behind ")
        if is_left:
            self.mail.is_first_sight(f"left behind in {self.open_exchange}")

    def why_retired(self) -> str | None:
        """Why this seat no longer plays its side, if it does not."""
        attendance = self.attendance()
        if self.side in attendance.revoked:
            return "The host has revoked this seat's keys."
        for paper in self.papers("sent", "resignation"):
            refused = {r.answers for r in self.receipts(paper.letter.exchange) if r.refused}
            if paper.document.digest not in refused or self.side in attendance.conceded:
                return "You have resigned."
        if attendance.conceded.get(self.side) is Power.FORFEIT and attendance.early_end(self.terms):
            return "Your side has forfeited."
        if self.side in attendance.retired:
            return "The computer plays your side now."
        refusal: str | None = self.get("club_refusal")
        return refusal

    def numbers(self) -> list[int]:
        """The entries that have come. Lost reports may leave gaps."""
        return [row[0] for row in self.db.execute("SELECT number FROM entries ORDER BY number")]

    def share(self, number: int) -> Share:
        share: Share = parse(self.share_text(number), Share)
        return share

    def share_text(self, number: int) -> str:
        query = "SELECT share FROM entries WHERE number = ?"
        text: str = self.db.execute(query, [number]).fetchone()[0]
        return text

    def recovery_record(self, number: int) -> str | None:
        query = "SELECT keepsake FROM entries WHERE number = ?"
        record: str | None = self.db.execute(query, [number]).fetchone()[0]
        return record

    def view(self, number: int) -> AnyView:
        return read_view(self.rules, self.share_text(number))

    def views(self) -> list[AnyView]:
        """All that have come, oldest first."""
        query = "SELECT share FROM entries WHERE share NOT NULL ORDER BY number"
        return [read_view(self.rules, row[0]) for row in self.db.execute(query).fetchall()]

    def add_entry(
        self, number: int, entry: Signed, share: str | None, recovery_record: str | None = None
    ) -> None:
        row = [number, entry.text, entry.signature, recovery_record, share]
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)

    def heading(self) -> dict[str, Any]:
        """How a letter about the open exchange is addressed."""
        return {
            "format": self.terms.format,
            "game": self.terms.game,
            "exchange": self.open_exchange,
            "sender": self.side,
            "recipient": HOST,
            "opened_by": self.entry(self.open_exchange).digest,
        }

    def send(self, letter: FromSeat) -> Path:
        """Sign a letter, remember it, and seal it into the outbox."""
        document = signed(letter, self.folder.keys)
        self.keep("sent", letter, document)
        return self.post(letter, document)

    def post(self, letter: FromSeat, document: Signed) -> Path:
        label = Label(letter.game, outbox_kind(letter), letter.exchange, letter.sender, HOST)
        proof = quoting(*self._proofs(letter.exchange))
        return self.mail.post(label, seal(document, self.terms.host.keys, proof))

    def last_unbroken_entry(self) -> int:
        held = self.numbers()
        return next(number for number in held if number + 1 not in held)

    def send_request(self) -> Path:
        """A gap among the reports is filled by quoting the entry before it."""
        whole = self.last_unbroken_entry()
        quoted = {"exchange": whole, "opened_by": self.entry(whole).digest}
        return self.send(Request(**{**self.heading(), **quoted}))

    def _proofs(self, exchange: int) -> list[Signed]:
        """What shows a restored host, over its own signature, that it is behind and who we are."""
        if exchange not in self.numbers()[1:]:
            return []
        query = "SELECT min(number) FROM entries WHERE instr(text, ?)"
        seating = self.db.execute(query, [self.party.dice_tip]).fetchone()[0]
        return [self.entry(number) for number in dict.fromkeys((exchange, seating))]

    def keep(self, table: str, paper: Letter | Notice | Lock, document: Signed) -> bool:
        """File a paper under `sent` or `received`, and say whether it is new."""
        revision = getattr(paper, "revision", getattr(paper, "index", 0))
        row = [
            document.digest,
            paper.exchange,
            paper.kind,
            revision,
            document.text,
            document.signature,
        ]
        return bool(
            self.db.execute(f"INSERT OR IGNORE INTO {table} VALUES (?,?,?,?,?,?)", row).rowcount
        )

    def papers(
        self, table: str, kind: str | None = None, exchange: int | None = None
    ) -> list[Paper]:
        """In order of exchange and revision."""
        query = (
            f"SELECT revision, text, signature FROM {table} WHERE kind = coalesce(?, kind)"
            " AND exchange = coalesce(?, exchange) ORDER BY exchange, revision, rowid"
        )
        rows = self.db.execute(query, [kind, exchange])
        return [Paper(revision, Signed(text, signature)) for revision, text, signature in rows]

    def latest(self, table: str, kind: str, exchange: int) -> Paper | None:
        return next(reversed(self.papers(table, kind, exchange)), None)

    def last_sent_but_keys(self) -> Paper | None:
        row = first_row(self.db, "SELECT * FROM sent WHERE kind != 'key' ORDER BY rowid DESC")
        return Paper(row["revision"], Signed(row["text"], row["signature"])) if row else None

    def sent_after(self, paper: Paper) -> list[Paper]:
        query = (
            "SELECT revision, text, signature FROM sent"
            " WHERE rowid > (SELECT rowid FROM sent WHERE digest = ?)"
        )
        rows = self.db.execute(query, [paper.document.digest])
        return [Paper(revision, Signed(text, signature)) for revision, text, signature in rows]

    def last_exchange(self, table: str, kind: str | None = None) -> int:
        """The latest that any such paper is about, or 0."""
        query = f"SELECT max(exchange) FROM {table} WHERE kind = coalesce(?, kind)"
        return self.db.execute(query, [kind]).fetchone()[0] or 0

    def receipts_and_calls(self, exchange: int) -> list[Receipt | Call]:
        """In the order in which they were opened."""
        query = "SELECT text FROM received WHERE exchange = ? AND kind IN ('receipt', 'call')"
        rows = self.db.execute(f"{query} ORDER BY rowid", [exchange])
        return [parse(text, Receipt | Call) for (text,) in rows]

    def receipts(self, exchange: int | None = None) -> list[Receipt]:
        return [paper.letter for paper in self.papers("received", "receipt", exchange)]
