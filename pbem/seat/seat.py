"""A player's operations."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Self

from pbem.engine.canonical import plain
from pbem.engine.orders.judging import salvage
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.orders.sheet import Sheet, read_sheet
from pbem.engine.prose import counted
from pbem.engine.referee import has_orders_to_give
from pbem.engine.rules import AnyView
from pbem.engine.scenario import HOST
from pbem.engine.view import Outcome
from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.record.audit import Evidence
from pbem.record.chain import Chain
from pbem.record.delivery import Delivery, deliver
from pbem.record.letters import Orders
from pbem.report.rendering import order_form
from pbem.seat.intake import take_in
from pbem.seat.joining import read_invitation, take_seat
from pbem.seat.papers import FORM_FILE, bring_up_to_date, report_folder, write_form
from pbem.seat.store import SeatStore
from pbem.storage.files import Incoming, read_incoming
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE, is_host
from pbem.text import decode


@dataclass(frozen=True)
class SeatStatus:
    game: str
    scenario: str
    options: dict[str, Any]
    side: str
    exchange: int
    """The one that is open, with 0 for joining; once the game is over, the last."""
    over: bool
    outcome: Outcome | None
    orders_due: bool
    sealed: int | None
    """The latest revision that this seat sealed for the open exchange."""
    receipt: str | None
    """`accepted` or `refused`, once the host has answered that revision."""
    report: str | None
    host: str
    host_fingerprint: str
    host_plays: str | None
    fingerprint: str


@dataclass(frozen=True)
class Sealed:
    file: Path
    exchange: int
    revision: int
    forecast: tuple[Forecast, ...]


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
        take_seat(Folder(Path(folder), SEAT_FILE), *read_invitation(invitation), name)
        return cls(folder)

    def open(self, file: Incoming) -> list[Delivery]:
        """Take in every receipt and report in a file, and write the reports and the next form."""

        def one_letter(block: Block) -> Delivery:
            with self._store() as store:
                delivery = take_in(store, block)
                return replace(delivery, wrote=tuple(bring_up_to_date(store)))

        return deliver(file, one_letter)

    def view(self) -> AnyView:
        """All that this side knows."""
        with self._store() as store:
            return _latest_view(store)

    def check(self, orders: Incoming | None = None) -> Sheet:
        """Read an order file, by default the seat's own form, and judge it."""
        with self._store() as store:
            return self._read(store, orders)

    def suggest(self, seed: int | None = None) -> list[Path]:
        """Fill in the form as the computer would. Returns any copy kept, and then the form."""
        with self._store() as store:
            rules, view = store.rules, _view_to_order_from(store)
            orders = salvage(rules, view, plain(rules.advise(view, Random(seed)))).orders
            typed = self._read(store, None).messages
            return write_form(store, order_form(rules, view, store.terms.game, orders, typed))

    def seal(self, orders: Incoming | None = None) -> Sealed:
        """Check, sign and encrypt. Sealing again makes a higher revision."""
        with self._store() as store:
            sheet, exchange = self._read(store, orders), store.open_exchange
            if sheet.problems:
                raise FaultyOrders(sheet.problems)
            letter = Orders(
                game=store.terms.game,
                exchange=exchange,
                sender=store.side,
                recipient=HOST,
                revision=_next_revision(store),
                opened_by=store.entry(exchange).digest,
                orders=sheet.orders,
                messages=sheet.messages,
                link=Chain(store.terms.game, store.side).link(
                    self._folder.keys.dice_secret, exchange
                ),
            )
            return Sealed(store.send(letter), exchange, letter.revision, sheet.forecast)

    def status(self) -> SeatStatus:
        with self._store() as store:
            exchange, terms = store.open_exchange, store.terms
            view = store.view(exchange) if exchange else None
            outcome, sent = view.outcome if view else None, store.last_sent(exchange)
            answers = [r for r in store.receipts(exchange) if sent and r.answers == sent.digest]
            return SeatStatus(
                game=terms.game,
                scenario=store.rules.scenario.name,
                options=dict(store.rules.scenario.options),
                side=store.side,
                exchange=exchange - bool(outcome),
                over=outcome is not None,
                outcome=outcome,
                orders_due=view is not None and not sent and has_orders_to_give(store.rules, view),
                sealed=sent.revision if sent and exchange else None,
                receipt=("refused" if all(r.refused for r in answers) else "accepted")
                if answers
                else None,
                report=str(report_folder(store, exchange - 1) / "report.html") if view else None,
                host=terms.host.name,
                host_fingerprint=terms.host.keys.fingerprint,
                host_plays=terms.host_plays,
                fingerprint=store.party.keys.fingerprint,
            )

    def outbox(self) -> list[Path]:
        """Every file that was ever sealed, oldest first. Any that is missing is written again."""
        return self._folder.restore_outbox()

    def evidence(self) -> Evidence:
        """What the host has signed to this seat, for `verify`."""
        with self._store() as store:
            entries = {number: store.entry(number) for number in store.numbers()}
            return Evidence(store.side, store.party, entries.pop(0), entries, store.receipts())

    def _read(self, store: SeatStore, orders: Incoming | None) -> Sheet:
        view = _view_to_order_from(store)
        if orders is None and not self.form.exists():
            bring_up_to_date(store)
        file = self.form if orders is None else orders
        try:
            text = decode(read_incoming(file))
        except Refusal as refusal:
            raise Refusal(f"{file!s}: {refusal.cause}", refusal.remedy) from None
        return read_sheet(store.rules, view, store.terms.game, text)

    @contextmanager
    def _store(self) -> Iterator[SeatStore]:
        with self._folder.transaction() as db:
            yield SeatStore(self._folder, db)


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
        raise Refusal("The game is over.", "Ask the host for its archive, and run `pbem verify`.")
    return view


def _next_revision(store: SeatStore) -> int:
    """The clock lets two copies of a seat agree on which of their revisions is the later."""
    sent = store.last_sent(store.open_exchange)
    known = [receipt.counts or 0 for receipt in store.receipts(store.open_exchange)]
    return max(int(time.time()), max([sent.revision if sent else 0, *known]) + 1)
