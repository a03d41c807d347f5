"""A host's database, seen from inside one transaction."""

from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from pbem.engine.rules import AnyView
from pbem.engine.scenario import HOST
from pbem.engine.view import Outcome
from pbem.host.link_store import LinkStore
from pbem.host.recovery_store import RecoveryStore
from pbem.record.agreements import Agreements
from pbem.record.archive import OpenedExchange
from pbem.record.attendance import Attendance
from pbem.record.entries import Notice, Party, Share
from pbem.record.letters import FromSeat
from pbem.record.signed import Signed, parse
from pbem.record.store import RecordStore, read_view
from pbem.release import RELEASE
from pbem.storage.folder import Folder
from pbem.storage.mail_store import Label
from pbem.storage.store import Connection, first_row, tables

if TYPE_CHECKING:
    from sqlite_utils.db import Table


class Accepted(msgspec.Struct, frozen=True):
    revision: int
    document: Signed

    @property
    def letter(self) -> Any:
        return parse(self.document.text, FromSeat)


class HostStore(RecordStore):
    def __init__(self, folder: Folder, db: Connection) -> None:
        super().__init__(folder, db)
        self.recovery, self.links = RecoveryStore(db), LinkStore(db)
        self.archive: bytes | None = None
        self._agreements: Agreements | None = None

    def _table(self, name: str) -> "Table":
        return tables(self.db).table(name)

    @property
    def is_recovering(self) -> bool:
        """Whether the folder may be behind its players, and must not go on until it knows."""
        return bool(first_row(self.db, "SELECT 1 FROM holds"))

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(row[0] for row in self.db.execute("SELECT side FROM sides ORDER BY rowid"))

    @property
    def outcome(self) -> Outcome | None:
        return self.record(self.open_exchange).outcome if self.open_exchange else None

    def entry_number(self, digest: str) -> int | None:
        row = first_row(self.db, "SELECT number FROM entries WHERE digest = ?", digest)
        return row["number"] if row else None

    def dates(self) -> tuple[str, ...]:
        return tuple(row[0] for row in self.db.execute("SELECT date FROM entries ORDER BY number"))

    def add_entry(self, number: int, entry: Signed) -> None:
        date = datetime.now(UTC).isoformat(timespec="seconds")
        made = {"date": date, "release": RELEASE}
        self._table("entries").insert({"number": number, **made, **_columns(entry)})
        self._agreements = None

    def releases(self) -> dict[str, str]:
        """The latest release of pbem that played under each edition of the rules."""
        rows = self.db.execute("SELECT number, release FROM entries ORDER BY number").fetchall()
        return {str(self.edition(number)): release for number, release in rows}

    @property
    def attendance(self) -> Attendance:
        return self.agreements().attendance

    def agreements(self) -> Agreements:
        if self._agreements is None:
            notices: list[Notice] = [parse(each.text, Notice) for each in self.notices()]
            self._agreements = Agreements.of(self.terms, self.records(), notices)
        return self._agreements

    def reader(self, side: str) -> Party | None:
        """Whom to write to for a side, if anyone."""
        player = self.attendance.players.get(side)
        is_gone = side in self.attendance.revoked or (player and self.is_computer(player))
        return None if is_gone else player

    def is_computer(self, player: Party) -> bool:
        """Whether the host itself answered for this player, so that nobody reads its mail."""
        return player.keys == self.terms.host.keys

    def readers(self) -> dict[str, Party]:
        return {side: reader for side in self.sides if (reader := self.reader(side))}

    def notices(self) -> list[Signed]:
        """Those of the open exchange."""
        query = "SELECT text, signature FROM notices WHERE exchange = ? ORDER BY position"
        return [Signed(*row) for row in self.db.execute(query, [self.open_exchange])]

    def add_notice(self, notice: Notice, document: Signed) -> None:
        place = {"exchange": notice.exchange, "position": notice.index}
        self._table("notices").insert({**place, **_columns(document)})
        self._agreements = None

    @property
    def lock(self) -> Signed | None:
        """That of the open exchange."""
        row = first_row(self.db, "SELECT * FROM locks WHERE exchange = ?", self.open_exchange)
        return Signed(row["text"], row["signature"]) if row else None

    def add_lock(self, lock: Signed) -> None:
        self._table("locks").insert({"exchange": self.open_exchange, **_columns(lock)})

    def forget_notices_and_lock(self) -> None:
        for table in ("notices", "locks"):
            self.db.execute(f"DELETE FROM {table} WHERE exchange = ?", [self.open_exchange])
        self._agreements = None

    def secret(self, exchange: int, holder: str) -> str:
        query = "SELECT text FROM secrets WHERE exchange = ? AND holder = ?"
        text: str = self.db.execute(query, [exchange, holder]).fetchone()[0]
        return text

    def add_secret(self, exchange: int, holder: str, text: str) -> None:
        self._table("secrets").insert({"exchange": exchange, "holder": holder, "text": text})

    def view(self, side: str) -> AnyView:
        return read_view(self.rules, self.secret(self.open_exchange - 1, side))

    def views(self, side: str) -> list[AnyView]:
        """All of that side's, oldest first."""
        return [read_view(self.rules, self.secret(n, side)) for n in range(self.open_exchange)]

    def opened(self, exchange: int) -> OpenedExchange:
        """A closed exchange, as the archive holds it."""
        shares = {side: self.secret(exchange, side) for side in self.sides}
        opened = OpenedExchange(self.entry(exchange + 1), self.secret(exchange, HOST), shares)
        for side, text in shares.items():
            share: Share = parse(text, Share)
            if row := first_row(self.db, "SELECT * FROM letters WHERE digest = ?", share.counted):
                opened.letters[side] = Signed(row["text"], row["signature"])
                if row["kind"] == "orders" and (key := self.counting(side, exchange, "key")):
                    opened.keys[side] = key.document
        return opened

    def add_side(self, side: str, address: str | None) -> None:
        self._table("sides").insert({"side": side, "address": address, "seating": 0, "quoted": 0})

    def side(self, side: str) -> dict[str, Any]:
        return dict(self.db.execute("SELECT * FROM sides WHERE side = ?", [side]).fetchone())

    def update_side(self, side: str, **values: object) -> None:
        self._table("sides").update(side, values)

    def early_handovers(self) -> dict[str, str]:
        """The sides handed to the computer before the start, each with the reason."""
        return dict(self.db.execute("SELECT side, handover FROM sides WHERE handover NOT NULL"))

    def addresses(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT side, address FROM sides WHERE address NOT NULL"))

    def answer(self, side: str) -> Accepted | None:
        """The answer to the side's latest invitation."""
        answer = self.counting(side, 0, "answer")
        return answer if answer and answer.revision == self.side(side)["seating"] else None

    def accept(self, letter: FromSeat, document: Signed) -> None:
        place = {"side": letter.sender, "exchange": letter.exchange, "revision": letter.revision}
        self._table("letters").insert({**place, "kind": letter.kind, **_columns(document)})
        self.update_side(
            letter.sender, quoted=max(letter.exchange, self.side(letter.sender)["quoted"])
        )

    def forget_letters(self, exchange: int, *kinds: str) -> None:
        for kind in kinds:
            self.db.execute("DELETE FROM letters WHERE exchange = ? AND kind = ?", [exchange, kind])

    def forget_answers(self, side: str, since: int) -> None:
        query = "DELETE FROM letters WHERE side = ? AND kind = 'answer' AND revision >= ?"
        self.db.execute(query, [side, since])

    def was_accepted(self, letter: Signed) -> bool:
        return bool(first_row(self.db, "SELECT 1 FROM letters WHERE digest = ?", letter.digest))

    def was_sent_at_once(self, letter: FromSeat) -> bool:
        """Whether another letter of its kind and revision has been accepted from its side."""
        query = "SELECT 1 FROM letters WHERE side = ? AND kind = ? AND revision = ?"
        return bool(first_row(self.db, query, letter.sender, letter.kind, letter.revision))

    def counting(self, side: str, exchange: int, kind: str = "orders") -> Accepted | None:
        """The highest revision that was accepted."""
        query = "SELECT * FROM letters WHERE side = ? AND exchange = ? AND kind = ?"
        row = first_row(self.db, f"{query} ORDER BY revision DESC", side, exchange, kind)
        return Accepted(row["revision"], Signed(row["text"], row["signature"])) if row else None

    def all_counting(self, kind: str) -> dict[str, Accepted]:
        """For the open exchange, by side."""
        exchange = self.open_exchange
        return {side: each for side in self.sides if (each := self.counting(side, exchange, kind))}

    def forget_mail_trouble(self, side: str) -> None:
        """The side has a new address or player, so all its mail deserves a fresh try."""
        self.mail.clear_trouble(side)
        self.mail.forget_marks(f"paused for {side} ")
        self.queue.forget_failures(side)

    def clock(self) -> str | None:
        row = first_row(self.db, "SELECT state FROM clock")
        return row["state"] if row else None

    def set_clock(self, state: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO clock VALUES (1, ?)", [state])

    def post(self, side: str, kind: str, exchange: int, armour: str) -> Path:
        return self.mail.post(Label(self.terms.game, kind, exchange, HOST, side), armour)

    def close_bundles(self) -> None:
        """Whatever is posted next goes in a mail of its own."""
        self.queue.unsent()

    def first_address(self, side: str, kind: str, exchange: int) -> str | None:
        """Where the first such file went, if not simply to the side's address."""
        query = "SELECT address FROM outbox WHERE recipient = ? AND kind = ? AND exchange = ?"
        row = first_row(self.db, f"{query} ORDER BY number", side, kind, exchange)
        return row["address"] if row else None

    def address_last_file(self, address: str) -> None:
        update = "UPDATE outbox SET address = ? WHERE number = ?"
        self.db.execute(update, [address, self.mail.last_posted()])


def _columns(document: Signed) -> dict[str, str]:
    return {"digest": document.digest, "text": document.text, "signature": document.signature}
