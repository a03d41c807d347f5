"""What a seat's player must do next. The terminal, the desk and its home page all show this."""

from enum import StrEnum
from typing import TYPE_CHECKING

import msgspec

from pbem.engine.prose import capitalised
from pbem.record.letters import Receipt
from pbem.seat.files import was_sealed_from_another_file
from pbem.seat.receipts import letter_name
from pbem.seat.store import SeatStore, outbox_kind
from pbem.seat.unanswered import unanswered, unanswered_proposals

if TYPE_CHECKING:
    from pbem.seat.status import SeatStatus

_LEFT_BEHIND = (
    "The host has gone on from an older copy, without your latest report. "
    "Ask the host for a new invitation."
)


class Action(StrEnum):
    SEND = "send"
    SEAL = "seal"
    RELEASE_KEY = "release key"
    MAKE_FINAL = "make final"
    FETCH = "fetch"
    """The host has sent something that must be opened, or else asked for again."""
    WAIT = "wait"
    NONE = "none"
    """The game is over, or this seat is out of it."""


class Outgoing(msgspec.Struct, frozen=True):
    """A letter that the host is not yet known to have."""

    kind: str
    what: str
    file: str
    is_sent: bool
    """Whether pbem has sent it. It cannot tell when a player has."""


class NextStep(msgspec.Struct, frozen=True):
    action: Action = Action.WAIT
    text: str = ""
    letters: tuple[Outgoing, ...] = ()
    """The most pressing first, which is the one that `send` means."""
    needs_orders: bool = False
    """Whether orders must be sealed, now or after this step."""
    is_from_another_file: bool = False
    """Whether the orders to be sealed again are not those in the form."""


def next_step(store: SeatStore, status: "SeatStatus", receipt: Receipt | None) -> NextStep:
    """`receipt` is the one for the seat's answer, orders or key."""
    is_playing = not (status.over or status.retired or store.is_left_behind)
    is_behind = is_playing and store.last_exchange("received") > store.open_exchange
    refused = (receipt and receipt.refused) or ""
    is_overruled = status.sealed_elsewhere and not status.locked
    # A refusal is signed prose, and ends with its remedy: to seal anew, or to open a later file.
    must_reseal = ". Seal " in refused and not is_overruled
    must_fetch = is_behind or bool(refused and not (must_reseal or is_overruled))
    is_due = status.orders_due and not status.sealed_elsewhere
    is_open = is_playing and not (must_fetch or status.is_drawn)
    needs_orders = is_open and (is_due or status.changed or must_reseal)
    letters = _letters(
        store, has_no_use_for_orders=is_behind or is_overruled or store.is_left_behind
    )
    unsent = next((each for each in letters if not each.is_sent), None)

    def step(action: Action, text: str) -> NextStep:
        return NextStep(action, text, letters, needs_orders)

    def seal_again(action: Action, text: str) -> NextStep:
        if not was_sealed_from_another_file(store, store.open_exchange):
            return step(action, text)
        text += " It was not sealed from your form, so seal its own file again."
        return NextStep(action, text, letters, needs_orders, is_from_another_file=True)

    if unsent and unsent.kind == "recap":
        return step(Action.SEND, "The host was restored from a copy. Send it your recovery reply.")
    if is_playing and status.key_question:
        return step(Action.RELEASE_KEY, "Your key is held back.")
    if needs_orders:
        if status.changed:
            return step(Action.SEAL, "Your changes are not sealed.")
        if must_reseal:
            return seal_again(Action.SEAL, f"The host refused your {status.version}.")
        if store.view(status.exchange).is_stopped:
            return step(Action.SEAL, f"A battle waits for your word in exchange {status.exchange}.")
        return step(Action.SEAL, f"Orders for exchange {status.exchange} are due.")
    if unsent:
        return step(Action.SEND, f"Send {unsent.what}, then open the host's reply.")
    if store.is_left_behind and not status.retired:
        return step(Action.NONE, _LEFT_BEHIND)
    if not is_playing:
        return step(Action.NONE, "The game is over." if status.over else status.retired or "")
    if letters:
        return step(Action.WAIT, f"Sent {letters[0].what}. Wait for the host's receipt.")
    if must_fetch:
        return step(Action.FETCH, "The game has moved on. Open the host's latest file.")
    if status.draft and receipt and not (status.locked or is_overruled or status.is_drawn):
        return seal_again(
            Action.MAKE_FINAL, f"The host has your draft for exchange {status.exchange}."
        )
    return step(Action.WAIT, _why_wait(status))


def _letters(store: SeatStore, *, has_no_use_for_orders: bool) -> tuple[Outgoing, ...]:
    items = unanswered(store)
    if reply := store.mail.latest("recap"):
        # It carries the letters that were written before it.
        items = [each for each in items if each.number >= reply.number]
    proposals = {outbox_kind(each): f"your {each.name}" for each in unanswered_proposals(store)}
    return tuple(
        Outgoing(
            each.kind,
            proposals.get(each.kind) or letter_name(each.kind, each.exchange),
            str(each.path),
            bool(each.sent),
        )
        for each in sorted(items, key=lambda each: (each.kind != "recap", -each.number))
        if not (each.kind == "orders" and has_no_use_for_orders)
    )


def _why_wait(status: "SeatStatus") -> str:
    exchange = status.exchange
    if not exchange:
        return "You are in. The game begins when everyone has joined."
    if status.is_drawn:
        return "The draw is agreed. Wait for the last report."
    if status.locked and not status.key_sent:
        return f"Exchange {exchange} was locked with no orders of yours. Wait for its report."
    if status.sealed_elsewhere and not status.locked:
        return "The host has the orders from your other device. Wait for its next file."
    if not (status.sealed or status.key_sent):
        return f"You have nothing to order in exchange {exchange}. Wait for its report."
    what = letter_name("key" if status.locked else "orders", exchange)
    if not status.receipt:
        return f"Your recovery reply gave the host {what}. Wait for its next file."
    return f"The host has {what}. Wait for its next file."


def standing_line(status: "SeatStatus") -> str:
    """How the seat's part in this exchange stands, in a few words."""
    if status.over:
        return ""
    if status.has_unsent:
        return "NOT sent yet"
    if any(each.kind == "resignation" for each in status.next_step.letters):
        return "Resignation: no receipt yet"
    if status.retired or status.next_step.action is Action.NONE:
        return "Out of the game"
    if status.locked and not status.key_sent:
        return "Locked: key held back" if status.key_question else "Locked without your orders"
    if status.sealed_elsewhere and not status.locked:
        return "Orders from your other device are in ✓"
    if status.exchange and not (status.sealed or status.locked):
        return "Nothing sealed yet" if status.orders_due else "Nothing to order"
    orders = f"{capitalised(status.version or '')}{', as a draft' * status.draft}"
    what = "Key" if status.locked else orders if status.exchange else "Answer"
    answers = {"accepted": "receipt received ✓", "refused": "refused by the host"}
    return f"{what}: {answers.get(status.receipt or '', 'no receipt yet')}"
