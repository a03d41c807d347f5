"""The seat's post: what it has to send, and its mail account."""

from pathlib import Path
from typing import Any, Self

import msgspec

from pbem.desk import hosting
from pbem.seat.next_step import Outgoing, standing_line
from pbem.seat.receipts import REFUSED, describe_receipt
from pbem.seat.seat import Seat
from pbem.seat.status import SeatStatus
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import receipt_for, turn_letter
from pbem.storage.layout import HOST_FILE, SETTINGS_FILE

_FOR_PLAYERS = {
    "report": "the report for exchange {}",
    "call": "the call for keys",
    "recall": "the recovery request",
    "bulletin": "the notice",
    "offer": "word of the offer",
    "revocation": "the notice",
    "unreadable": "word of a damaged file",
}


class Letter(msgspec.Struct, frozen=True):
    kind: str
    what: str
    name: str
    text: str
    mailed: bool = False
    to: str | None = None
    """Whom it is for, if it is not for the host."""


class Remark(msgspec.Struct, frozen=True):
    text: str
    is_trouble: bool

    @classmethod
    def of(cls, text: str, *, is_trouble: bool) -> Self:
        """A receipt that was rightly opened is still trouble if it is a refusal."""
        return cls(text, is_trouble or REFUSED in text)


def tray(store: SeatStore, status: SeatStatus) -> dict[str, Any]:
    sent = turn_letter(store) if status.receipt == "accepted" and not status.retired else None
    receipt = sent and receipt_for(store, sent)
    return {
        "letters": [_for_the_host(store, each) for each in status.next_step.letters],
        "for_others": for_others(store),
        "standing": standing_line(status),
        "receipt": describe_receipt(store, receipt) if receipt and not receipt.dropped else None,
        "host_address": store.get("host_address"),
        "is_backed_up": bool(store.get("is_backed_up")),
        "is_the_hosts": hosting.host_folder(store) is not None,
        "hosts_turn": hosting.hosts_turn(store, status.next_step),
        "can_mail": _can_mail(store.folder.path),
    }


def for_others(store: SeatStore) -> list[Letter]:
    return [
        Letter(
            item.kind,
            _FOR_PLAYERS.get(item.kind, f"the {item.kind}").format(item.exchange),
            item.path.name,
            item.armour,
            to=to,
        )
        for to, item in hosting.files_for_the_others(store)
    ]


def send_and_fetch(seat: Seat) -> list[Remark]:
    from pbem.mail.mail_pass import mail_pass  # A browser has no sockets, and never asks for this.

    # The desk shows these files itself.
    notes = [n for n in mail_pass([seat.folder]) if not n.text.startswith(("Wrote ", "Send by "))]
    remarks = [Remark.of(note.text, is_trouble=note.is_trouble) for note in notes]
    return remarks or [Remark("Nothing new has come.", False)]


def _for_the_host(store: SeatStore, letter: Outgoing) -> Letter:
    item = store.mail.latest(letter.kind)
    assert item
    return Letter(letter.kind, letter.what, item.path.name, item.armour, letter.is_sent)


def _can_mail(folder: Path) -> bool:
    above = folder.resolve().parent
    places = (folder / SETTINGS_FILE, above / SETTINGS_FILE, above / HOST_FILE)
    return any(place.is_file() for place in places)
