"""Where a game stands, as one seat knows it."""

from dataclasses import dataclass, field, replace
from typing import Any

from pbem.engine.view import Outcome
from pbem.referee.exchange import has_orders_to_give
from pbem.seat.agreements import Negotiations, negotiations
from pbem.seat.alerts import SeatAlert, seat_alerts
from pbem.seat.files import (
    deadline_note,
    describe_blocked,
    has_changed_since_sealing,
    latest_bulletin,
    report_folder,
)
from pbem.seat.next_step import NextStep, next_step
from pbem.seat.receipts import version_name
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import receipt_for, turn_letter
from pbem.seat.unlocking import key_question
from pbem.storage.pass_log import read_pass_log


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
    forfeits_on_next_miss: bool = False
    blocked: str | None = None
    """Says which files could not be brought up to date, because another program has them open."""
    last_pass: int | None = None
    """When `pbem mail` last served this seat with no trouble, in seconds since 1970."""
    key_question: str | None = None
    """What a restored seat asks before it releases the key to orders that it does not remember."""
    key_sent: bool = False
    club: str | None = None
    """The address of the club that carries this seat's letters, if one does."""
    has_unsent: bool = False
    """For a seat at a club: whether any letter has still to reach it."""
    sealed_elsewhere: bool = False
    """Whether the orders that count are ones that another copy of this seat sealed."""
    version: str | None = None
    """What `sealed` is called for the player, such as `2nd version`."""
    next_step: NextStep = field(default_factory=NextStep)
    alerts: tuple[SeatAlert, ...] = ()
    negotiations: Negotiations = field(default_factory=Negotiations)
    is_drawn: bool = False
    """Whether a draw has been agreed, though the last report may be still to come."""


def seat_status(store: SeatStore) -> SeatStatus:
    exchange, terms = store.open_exchange, store.terms
    view = store.view(exchange) if exchange else None
    outcome = view.outcome if view else None
    sent = store.latest("sent", "orders", exchange)
    is_locked = store.latest("received", "lock", exchange) is not None
    last = turn_letter(store)
    receipt = receipt_for(store, last) if last else None
    retired, bulletin = store.why_retired(), latest_bulletin(store)
    is_playing = view is not None and not (outcome or retired)
    log = read_pass_log(store.folder.path)
    status = SeatStatus(
        game=terms.game,
        scenario=store.rules.scenario.name,
        options=dict(store.rules.scenario.options),
        side=store.side,
        exchange=exchange - bool(outcome),
        over=outcome is not None,
        outcome=outcome,
        orders_due=orders_are_due(store),
        sealed=sent.revision if sent else None,
        changed=bool(sent) and not is_locked and has_changed_since_sealing(store, exchange),
        draft=bool(sent and sent.letter.draft),
        locked=is_locked,
        receipt=("refused" if receipt.refused else "accepted") if receipt else None,
        retired=retired,
        deadline=bulletin.due if bulletin and not (bulletin.paused or retired) else None,
        deadline_text=deadline_note(store),
        report=str(report_folder(store, exchange - 1) / "report.html") if view else None,
        terms=terms.policy(),
        mail_trouble=[*store.mail.troubles(), *log.troubles],
        host=terms.host.name,
        host_fingerprint=terms.host.keys.fingerprint,
        fingerprint=store.party.keys.fingerprint,
        forfeits_on_next_miss=is_playing and store.attendance().is_on_last_miss(store.side, terms),
        blocked=describe_blocked(store.blocked) or None,
        last_pass=log.last_good,
        key_question=key_question(store) if is_locked else None,
        key_sent=is_locked and last is not None,
        club=store.get("club"),
        has_unsent=bool(
            store.get("club") and not store.get("club_refusal") and store.mail.unsent()
        ),
        sealed_elsewhere=max((r.promises for r in store.receipts(exchange)), default=0)
        > (sent.revision if sent else 0),
        version=version_name(store, exchange, sent.revision) if sent else None,
        negotiations=negotiations(store),
        is_drawn=store.attendance().is_drawn,
    )
    step, alerts = next_step(store, status, receipt), seat_alerts(store, status, receipt)
    return replace(status, next_step=step, alerts=alerts)


def orders_are_due(store: SeatStore) -> bool:
    exchange = store.open_exchange
    if not exchange or store.latest("sent", "orders", exchange):
        return False
    is_out = store.why_retired() or store.is_left_behind or store.attendance().is_drawn
    is_shut_out = is_out or store.latest("received", "lock", exchange)
    return not is_shut_out and has_orders_to_give(store.rules, store.view(exchange))
