"""The seat's post: what it has to send, and its mail account."""

from pathlib import Path
from typing import Any

import msgspec

from pbem.seat.intake import describe_receipt
from pbem.seat.seat import Seat
from pbem.seat.status import SeatStatus
from pbem.seat.store import SeatStore
from pbem.storage.layout import HOST_FILE, SETTINGS_FILE


class Letter(msgspec.Struct, frozen=True):
    number: int
    kind: str
    exchange: int
    name: str
    text: str
    mailed: bool


class Remark(msgspec.Struct, frozen=True):
    text: str
    is_trouble: bool


def tray(store: SeatStore, status: SeatStatus) -> dict[str, Any]:
    receipts = store.receipts(store.open_exchange)
    return {
        "letters": unanswered(store, status),
        "receipt": describe_receipt(receipts[-1]) if status.receipt else None,
        "host_address": store.get("host_address"),
        "is_backed_up": bool(store.get("is_backed_up")),
        "can_mail": _can_mail(store.folder.path),
    }


def send_and_fetch(seat: Seat) -> list[Remark]:
    from pbem.mail.mail_pass import mail_pass  # A browser has no sockets, and never asks for this.

    notes = [note for note in mail_pass([seat.folder]) if not note.text.startswith("Wrote ")]
    remarks = [Remark(note.text, note.is_trouble) for note in notes]
    return remarks or [Remark("Nothing new has come, and nothing is left to send.", False)]


def _letters(store: SeatStore) -> list[Letter]:
    return [
        Letter(each.number, each.kind, each.exchange, each.path.name, each.armour, bool(each.sent))
        for each in store.mail.outbox()
    ]


def unanswered(store: SeatStore, status: SeatStatus) -> list[Letter]:
    """The latest letter of each kind that the host is not yet known to have."""
    held, letters = store.numbers(), _letters(store)
    # These get no receipt, so each is offered while it may still be wanted.
    wanted = {"request", "recap"} & {letters[-1].kind}
    if not any(receipt.of == "resignation" for receipt in store.receipts()):
        wanted.add("resignation")
    if status.receipt is None:
        wanted.add("key" if status.locked else "orders" if status.exchange else "answer")
        wanted.add("recap")
    latest = {each.kind: each for each in letters if each.exchange + 1 not in held}
    return [each for kind, each in latest.items() if kind in wanted and not status.over]


def _can_mail(folder: Path) -> bool:
    above = folder.resolve().parent
    places = (folder / SETTINGS_FILE, above / SETTINGS_FILE, above / HOST_FILE)
    return any(place.is_file() for place in places)
