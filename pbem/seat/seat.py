"""A player's operations. Each imports the slow parts that it alone needs."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import Orders, in_force
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.prose import counted
from pbem.engine.rules import AnyView
from pbem.engine.view import Motion
from pbem.envelope.armour import Block
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.record.delivery import Delivery, deliver
from pbem.record.entries import reason_fault
from pbem.record.letters import Resignation, Stance
from pbem.seat import agreements
from pbem.seat.files import (
    bring_up_to_date,
    describe_blocked,
    note_sealing,
    open_store,
)
from pbem.seat.form_file import FORM_FILE, keep_notes, write_form
from pbem.seat.receipts import version_name
from pbem.seat.status import SeatStatus, seat_status
from pbem.seat.store import SeatStore
from pbem.seat.unlocking import release_key
from pbem.storage.files import Incoming, read_incoming, write_file, write_public_file
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE, is_host
from pbem.text import decode

if TYPE_CHECKING:
    from pbem.computer.odds import Odds
    from pbem.record.audit import Evidence
    from pbem.referee.order_file import Sheet


@dataclass(frozen=True)
class Sealed:
    file: Path
    exchange: int
    revision: int
    forecast: tuple[Forecast, ...]
    messages: dict[str, str]
    version: str = ""
    """What the revision is called for the player, such as `2nd version`."""


class FaultyOrders(Refusal):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(
            f"Nothing was sealed: the orders have {counted(len(problems), 'problem')}.",
            "Correct them and seal again.",
        )
        self.problems = tuple(problems)


class Seat:
    """A player's folder for one side of one game."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if is_host(self.folder):
            raise Refusal(f"{folder} is a host's folder.", "Name a player's seat instead.")
        self.form = self.folder / FORM_FILE
        self._folder = Folder(self.folder, SEAT_FILE)

    @classmethod
    def join(cls, folder: str | Path, invitation: Incoming, *, name: str | None = None) -> Self:
        """Make the seat and its keys, with the answer for the host in `outbox`."""
        from pbem.seat.joining import read_invitation, take_seat

        take_seat(
            Folder(Path(folder), SEAT_FILE), *read_invitation(invitation), name, Keys.generate()
        )
        return cls(folder)

    @classmethod
    def restore(cls, folder: str | Path, backup: Path | bytes) -> Self:
        """Make the seat from a backup, with a request in `outbox` for whatever it has missed."""
        from pbem.seat.backup import restore

        restore(Path(folder), read_incoming(backup))
        return cls(folder)

    def backup(self, file: str | Path) -> Path:
        """Write the seat as one zip, which `restore` and the page both take."""
        from pbem.seat.backup import backup_zip

        if Path(file).exists():
            raise Refusal(f"{file} already exists.", "Name a new file, such as one with the date.")
        write_file(Path(file), backup_zip(self._folder))
        return Path(file)

    def open(self, file: Incoming) -> list[Delivery]:
        """Take in every receipt and report in a file, and write the reports and the next form."""
        from pbem.seat.intake import open_block, take_in

        def one_letter(block: Block) -> Delivery:
            return take_in(self._folder, open_block(self._folder, block))

        return deliver(file, one_letter)

    @property
    def club(self) -> str | None:
        """The address of the club that carries this seat's letters, if one does."""
        with self._folder.reading() as db:
            address: str | None = SeatStore(self._folder, db).get("club")
        return address

    def view(self) -> AnyView:
        """All that this side knows."""
        with self._store() as store:
            # A copy of its own, which the caller is free to change.
            return store.rules.read_view(canonical(_latest_view(store)))

    def check(self, orders: Incoming | None = None) -> "Sheet":
        """Read an order file, by default the seat's own form, and judge it."""
        with self._store() as store:
            return self._read(store, orders)

    def odds(self, orders: Incoming | None = None) -> "Odds":
        """What an order file risks, by default the seat's own form. It takes a second or two."""
        from pbem.computer.odds import odds
        from pbem.computer.search import finish

        with self._store() as store:
            sheet, rules, views = self._read(store, orders), store.rules, store.views()
        if sheet.problems:
            raise FaultyOrders(sheet.problems)
        if views[-1].is_stopped:
            raise Refusal("A battle on the table has no odds.", "Check it without them.")
        found = finish(odds(rules, views, in_force(rules.form_for(views[-1]), sheet.orders)))
        if found is None:
            raise Refusal(f"{rules.scenario.title} has no odds.", "Go by the forecast.")
        return found

    def suggest(
        self, seed: int | None = None, *, level: str = "normal", unattended: bool = False
    ) -> list[Path]:
        """Fill in the form as the computer would. Returns any copy kept, and then the form.

        An `unattended` side has no player, so it asks to fight no battle on the table.
        """
        from pbem.computer.levels import Level, decide

        chosen = Level.called(level)
        with self._store() as store:
            rules, view = store.rules, _view_to_order_from(store)
            views = store.views() if chosen is Level.HARD else [view]
        return self._fill_in(decide(rules, views, chosen, Random(seed)), view.exchange, unattended)

    def _fill_in(self, orders: Orders, answered: int, unattended: bool) -> list[Path]:
        from pbem.report.rendering import order_form

        with self._store() as store:
            if (view := _view_to_order_from(store)).exchange != answered:
                raise Refusal("A report came while the computer was thinking.", "Ask it again.")
            rules, typed = store.rules, self._read(store, None)
            if not unattended:
                orders = rules.for_a_player(view, orders, typed.orders)
            form = order_form(rules, view, store.terms.game, orders, typed.messages)
            return write_form(store, form)

    def seal(self, orders: Incoming | None = None, *, draft: bool = False) -> Sealed:
        """Check, sign and encrypt. A draft counts, but asks the host not to play early."""
        from pbem.seat.sealing import orders_letter, refuse_unless_open

        with self._store() as store:
            text = self._text(store, orders)
            sheet = _judge(store, text)
            refuse_unless_open(store)
            if sheet.problems:
                raise FaultyOrders(sheet.problems)
            letter = orders_letter(store, sheet, draft=draft)
            note_sealing(store, letter, text)
            if store.get("backup_exchange") is not None and not store.get("resumed_exchange"):
                store.set(resumed_exchange=letter.exchange)
            file = store.send(letter)
            exchange, revision = letter.exchange, letter.revision
            version = version_name(store, exchange, revision)
            return Sealed(file, exchange, revision, sheet.forecast, sheet.messages, version)

    def release_key(self) -> Path:
        """Answer yes to the `key_question` in `status`."""
        with self._store() as store:
            return release_key(store)

    def ask(self) -> Path:
        """Write a request for whatever the host has sent that never came."""
        from pbem.seat.sealing import refuse_if_revoked

        with self._store() as store:
            refuse_if_revoked(store)
            return store.send_request()

    def resign(self, reason: str = "") -> Path:
        from pbem.seat.sealing import refuse_if_revoked

        with self._store() as store:
            _view_to_order_from(store)
            refuse_if_revoked(store)
            if fault := reason_fault(reason):
                raise Refusal(fault, "Shorten it.")
            return store.send(Resignation(**store.heading(), reason=reason))

    def draw(self) -> Path:
        """Offer a draw, or accept the one on offer."""
        with self._store() as store:
            return agreements.draw(store)

    def propose_pause(self, until: str) -> Path:
        """Until a date such as `2027-01-10`, or for a time such as `2 weeks`."""
        with self._store() as store:
            return agreements.propose_time(store, Motion.PAUSE, until)

    def propose_deadline(self, when: str) -> Path:
        """A date, or so much later than the present deadline."""
        with self._store() as store:
            return agreements.propose_time(store, Motion.DEADLINE, when)

    def take_holiday(self, days: int) -> Path:
        with self._store() as store:
            return agreements.take_holiday(store, days)

    def claim(self, side: str | None = None, *, instead: str | None = None) -> Path:
        """Have an absent side forfeit, or `instead` taken by the `computer` or a `newcomer`."""
        with self._store() as store:
            return agreements.claim(store, side, instead)

    def accept(self, offer: str | None = None) -> Path:
        """`offer` is its motion, such as `pause`, and is needed only if several stand."""
        with self._store() as store:
            return agreements.answer(store, Stance.ACCEPT, offer)

    def decline(self, offer: str | None = None) -> Path:
        with self._store() as store:
            return agreements.answer(store, Stance.DECLINE, offer)

    def withdraw(self, offer: str | None = None) -> Path:
        with self._store() as store:
            return agreements.answer(store, Stance.WITHDRAW, offer)

    def status(self) -> SeatStatus:
        with self._store() as store:
            return seat_status(store)

    def export(self, file: str | Path, *, partial: bool = False) -> Path:
        """Write the archive that came with the last report, or else this side's own record."""
        from pbem.seat.evidence import partial_archive

        with self._store() as store:
            content = partial_archive(store) if partial else store.get("archive")
        if content is None:
            raise Refusal(
                "The archive comes with the game's last report, which this seat does not have.",
                "If the host has vanished, save your side's record with --partial.",
            )
        return write_public_file(Path(file), content)

    def outbox(self) -> list[Path]:
        """Every file that was ever sealed, oldest first. Any that is missing is written again."""
        return self._folder.restore_outbox()

    def evidence(self) -> "Evidence":
        """What the host has signed to this seat, for `verify`."""
        from pbem.seat.evidence import evidence

        with self._store() as store:
            return evidence(store)

    def _read(self, store: SeatStore, orders: Incoming | None) -> "Sheet":
        return _judge(store, self._text(store, orders))

    def _text(self, store: SeatStore, orders: Incoming | None) -> str:
        _view_to_order_from(store)
        if orders is None and store.get("form_exchange") < store.open_exchange and store.blocked:
            raise Refusal(describe_blocked(store.blocked))
        if orders is None and not self.form.exists():
            bring_up_to_date(store)
        file = self.form if orders is None else orders
        try:
            text = decode(read_incoming(file))
        except Refusal as refusal:
            raise Refusal(f"{file!s}: {refusal.cause}", refusal.remedy) from None
        if orders is None:
            keep_notes(store, text)
        return text

    def _store(self) -> AbstractContextManager[SeatStore]:
        return open_store(self._folder)


def _judge(store: SeatStore, text: str) -> "Sheet":
    from pbem.referee.order_file import read_sheet

    return read_sheet(store.rules, _latest_view(store), store.terms.game, text)


def _latest_view(store: SeatStore) -> AnyView:
    if not store.open_exchange:
        raise Refusal(
            "No report has come yet.",
            "Send the host the answer in your outbox, and open the report that comes back.",
        )
    return store.view(store.open_exchange)


def _view_to_order_from(store: SeatStore) -> AnyView:
    view = _latest_view(store)
    if view.outcome:
        raise Refusal("The game is over.", "Save its archive with `pbem export`.")
    return view
