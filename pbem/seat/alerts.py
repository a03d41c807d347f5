"""What a player must not miss. Each stays until play makes it moot, or the player dismisses it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from pbem.engine.prose import listed
from pbem.engine.view import Power
from pbem.record.letters import Receipt
from pbem.record.signed import digest
from pbem.referee.exchange import has_orders_to_give
from pbem.report.announcements import describe_ruling
from pbem.seat.agreements import describe_notice
from pbem.seat.files import has_changed_since_sealing, missed_orders_note, unsealed_changes_note
from pbem.seat.receipts import describe_receipt
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import last_proposals, receipt_for
from pbem.seat.unlocking import late_version_note
from pbem.text import replace_control_characters

if TYPE_CHECKING:
    from pbem.seat.status import SeatStatus


class SeatAlert(msgspec.Struct, frozen=True):
    text: str
    key: str | None = None
    """What dismisses it. A refusal has none, and stays until it is put right."""
    unsealed_in: int | None = None
    """The exchange whose unsealed form it tells of."""


def seat_alerts(
    store: SeatStore, status: "SeatStatus", receipt: Receipt | None
) -> tuple[SeatAlert, ...]:
    if status.over:
        return ()
    found = [*_refusals(store, status, receipt), *_since_sealing(store)]
    found += (*_missed(store), *_notices(store))
    if status.locked and not status.retired:
        found += (_alert(text, status.exchange) for text in _shut_out_by_the_lock(store))
    return tuple(each for each in found if not store.mail.was_seen(f"dismissed {each.key}"))


def dismiss(store: SeatStore, key: str) -> None:
    store.mail.is_first_sight(f"dismissed {key}")


def _alert(text: str, place: object, unsealed_in: int | None = None) -> SeatAlert:
    return SeatAlert(replace_control_characters(text), digest(f"{place} {text}"), unsealed_in)


def _refusals(
    store: SeatStore, status: "SeatStatus", receipt: Receipt | None
) -> Iterator[SeatAlert]:
    if store.is_left_behind:
        return
    if receipt and (receipt.refused or receipt.dropped) and not status.retired:
        text = describe_receipt(store, receipt)
        is_moot = not receipt.refused or status.sealed_elsewhere
        yield _alert(text, receipt.answers) if is_moot else SeatAlert(text)
    last = store.last_sent_but_keys()
    other = last and last.letter.kind in ("resignation", "request") and receipt_for(store, last)
    if other and other.refused:
        yield _alert(describe_receipt(store, other), other.answers)
    for proposal in last_proposals(store):
        answer = receipt_for(store, proposal)
        if answer and answer.refused and answer.exchange >= store.open_exchange - 1:
            yield _alert(describe_receipt(store, answer), answer.answers)


def _since_sealing(store: SeatStore) -> Iterator[SeatAlert]:
    """From every report since orders were last sealed, as several may have come at once."""
    last_sealed = store.last_exchange("sent", "orders")
    for number in (each for each in store.numbers()[1:] if each > last_sealed):
        # A new player is not troubled with what befell the one before.
        if last_sealed or number == store.open_exchange:
            ruling = store.record(number).ruling
            notes = (
                ruling and describe_ruling(ruling, store.side_names),
                missed_orders_note(store, number),
            )
            yield from (_alert(note, number) for note in notes if note)
        if note := unsealed_changes_note(store, number):
            yield _alert(note, number, unsealed_in=number - 1)


def _missed(store: SeatStore) -> Iterator[SeatAlert]:
    """The exchanges that were played without this player since they last sealed anything."""
    last_sealed, entries = store.last_exchange("sent", "orders"), store.records()
    seated = max((each.exchange for each in entries if store.side in each.roster), default=0)
    since = (each for each in entries if each.exchange > max(last_sealed, seated))
    if missed := [str(each.exchange) for each in since if store.side in each.absent]:
        which = f"exchange{'s' * (len(missed) > 1)} {listed(missed)}"
        yield _alert(f"You missed {which}: no orders of yours reached the host in time.", "")


def _notices(store: SeatStore) -> Iterator[SeatAlert]:
    """Those of the open exchange. Its report takes them over."""
    papers = [*store.papers("received", "notice", store.open_exchange), store.revocation()]
    for paper in dict.fromkeys(filter(None, papers)):
        ruling = paper.letter.ruling
        is_our_own = ruling.motion and paper.letter.proof and ruling.side == store.side
        # An offer is shown for as long as it stands, and an acceptance by what comes of it.
        if not (is_our_own or ruling.power in (Power.OFFER, Power.ACCEPTANCE)):
            yield _alert(describe_notice(store, paper.letter), paper.document.digest)


def _shut_out_by_the_lock(store: SeatStore) -> Iterator[str]:
    exchange = store.open_exchange
    lock = store.papers("received", "lock", exchange)[-1].letter
    call = store.latest("received", "call", exchange)
    if call and (late := late_version_note(store, call.letter)):
        yield late
    elif store.side not in lock.letters and has_orders_to_give(store.rules, store.view(exchange)):
        yield f"You missed exchange {exchange}: it was locked before any orders of yours came."
    if has_changed_since_sealing(store, exchange):
        yield f"Exchange {exchange} was locked before you sealed your last changes."
