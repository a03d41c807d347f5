"""Where a game stands, as one seat knows it."""

from dataclasses import dataclass
from typing import Any

from pbem.engine.view import Outcome
from pbem.referee.exchange import has_orders_to_give
from pbem.seat.files import deadline_note, has_changed_since_sealing, latest_bulletin, report_folder
from pbem.seat.store import Paper, SeatStore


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
    changed: bool
    """Whether the form has been edited since."""
    draft: bool
    locked: bool
    receipt: str | None
    """`accepted` or `refused`, once the host has answered this seat's latest letter."""
    retired: str | None
    """Why this seat no longer plays its side, if it does not."""
    deadline: int | None
    """In seconds since 1970."""
    deadline_text: str | None
    report: str | None
    terms: list[str]
    mail_trouble: list[str]
    host: str
    host_fingerprint: str
    fingerprint: str


def seat_status(store: SeatStore) -> SeatStatus:
    exchange, terms = store.open_exchange, store.terms
    view = store.view(exchange) if exchange else None
    outcome = view.outcome if view else None
    sent = store.latest("sent", "orders", exchange)
    is_locked = store.latest("received", "lock", exchange) is not None
    last = store.latest(
        "sent", "key" if is_locked else "orders" if exchange else "answer", exchange
    )
    retired, bulletin = why_retired(store), latest_bulletin(store)
    can_order = view is not None and has_orders_to_give(store.rules, view)
    return SeatStatus(
        game=terms.game,
        scenario=store.rules.scenario.name,
        options=dict(store.rules.scenario.options),
        side=store.side,
        exchange=exchange - bool(outcome),
        over=outcome is not None,
        outcome=outcome,
        orders_due=can_order and not (sent or is_locked or retired),
        sealed=sent.revision if sent else None,
        changed=bool(sent) and not is_locked and has_changed_since_sealing(store),
        draft=bool(sent and sent.letter.draft),
        locked=is_locked,
        receipt=_receipt_for(store, last),
        retired=retired,
        deadline=bulletin.due if bulletin and not bulletin.paused else None,
        deadline_text=deadline_note(store),
        report=str(report_folder(store, exchange - 1) / "report.html") if view else None,
        terms=terms.policy(),
        mail_trouble=store.mail.troubles(),
        host=terms.host.name,
        host_fingerprint=terms.host.keys.fingerprint,
        fingerprint=store.party.keys.fingerprint,
    )


def why_retired(store: SeatStore) -> str | None:
    attendance = store.attendance()
    if store.papers("sent", "resignation"):
        return "You have resigned."
    if store.side in attendance.revoked:
        return "The host has revoked this seat's keys."
    return "The computer plays your side now." if store.side in attendance.retired else None


def _receipt_for(store: SeatStore, sent: Paper | None) -> str | None:
    receipts = store.receipts(store.open_exchange) if sent else []
    answers = [each for each in receipts if sent and each.answers == sent.document.digest]
    if not answers:
        return None
    return "refused" if all(each.refused for each in answers) else "accepted"
