"""A seat's answer to silence: sending again, and asking. Times are seconds since 1970."""

from collections.abc import Iterator

from pbem.record.schedule import DAY, HOUR
from pbem.seat.files import latest_bulletin
from pbem.seat.status import orders_are_due
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import unanswered
from pbem.storage.mail_store import FOR_EVER, Item

_LONGEST_GAP = 14 * DAY
_LONGEST_GAP_NEAR_THE_DEADLINE = 3 * HOUR
_MOST_TRIES = 20
_MOST_REQUESTS = 6
_PATIENCE_WITH_NO_DEADLINE = 6 * DAY


def retry(store: SeatStore, now: int, first_gap: int, *, is_reminded: bool) -> Iterator[Item]:
    """Queue whatever is due to go again, and yield each such letter."""
    for item in _unanswered(store):
        if item.sent and (is_reminded or now >= _next_try(store, item, first_gap)):
            store.queue.send_again([item])
            yield item


def ask_if_overdue(store: SeatStore, now: int) -> bool:
    """Only the seat can notice that a report is lost if the host is not waiting for it."""
    is_overdue = now >= _next_request(store)
    if is_overdue:
        store.send_request()
    return is_overdue


def next_event(store: SeatStore, first_gap: int) -> int:
    tries = (_next_try(store, item, first_gap) for item in _unanswered(store) if item.sent)
    return min([_next_request(store), *tries])


def _unanswered(store: SeatStore) -> list[Item]:
    """A request is never repeated: a new one is written when it is time."""
    if _is_finished(store):
        return []
    return [item for item in unanswered(store) if item.kind != "request"]


def _is_finished(store: SeatStore) -> bool:
    exchange = store.open_exchange
    return (
        bool(exchange and store.record(exchange).outcome)
        or store.side in store.attendance().revoked
    )


def _next_try(store: SeatStore, item: Item, first_gap: int) -> int:
    sent, due = item.sent or 0, _deadline(store)
    if item.resent >= _MOST_TRIES:
        return FOR_EVER
    moment = sent + min(first_gap << item.resent, _LONGEST_GAP)
    if due and sent < due:
        in_the_last_day = max(sent + max(first_gap, _LONGEST_GAP_NEAR_THE_DEADLINE), due - DAY)
        return min(moment, in_the_last_day)
    return moment


def _next_request(store: SeatStore) -> int:
    exchange, last = store.open_exchange, store.mail.latest()
    if _is_finished(store) or not (last and last.sent):
        return FOR_EVER
    asked = len(store.papers("sent", "request", store.last_unbroken_entry()))
    is_behind = any(
        each.letter.exchange > exchange for each in store.papers("received", "bulletin")
    )
    if is_behind and not asked:
        return 0
    bulletin, due = latest_bulletin(store), _deadline(store)
    is_our_move = (orders_are_due(store) and not due) or any(_unanswered(store))
    is_still = store.why_retired() or store.is_left_behind or (bulletin and bulletin.paused)
    if asked >= _MOST_REQUESTS or (not is_behind and (is_our_move or is_still)):
        return FOR_EVER
    if is_behind:
        return last.sent + (_LONGEST_GAP_NEAR_THE_DEADLINE << asked)
    return max(last.sent, due or last.sent + _PATIENCE_WITH_NO_DEADLINE) + (DAY << asked)


def _deadline(store: SeatStore) -> int | None:
    bulletin, schedule = latest_bulletin(store), store.terms.schedule
    return bulletin.due + schedule.grace if bulletin and bulletin.due and schedule else None
