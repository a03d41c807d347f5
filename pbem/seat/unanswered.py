"""Which of a seat's letters the host is not yet known to have."""

from pathlib import Path

from pbem.record.attendance import notices_in
from pbem.record.letters import Call, Key, Orders, Proposal, Receipt, Request
from pbem.seat.store import Paper, SeatStore, outbox_kind
from pbem.storage.mail_store import Item


def receipt_for(store: SeatStore, sent: Paper) -> Receipt | None:
    """An acceptance outweighs a refusal, but not a later sign that the host has lost the letter."""
    letter, found = sent.letter, None
    if isinstance(letter, Request):
        # Its receipt is for whichever exchange the host has open.
        return next((r for r in store.receipts() if r.answers == sent.document.digest), None)
    for each in store.receipts_and_calls(letter.exchange):
        if isinstance(each, Receipt) and each.answers == sent.document.digest:
            found = found if found and not found.refused else each
        elif found and not found.refused and _shows_lack_of(store, each, sent):
            found = None
    return found


def _shows_lack_of(store: SeatStore, news: Receipt | Call, sent: Paper) -> bool:
    if isinstance(news, Call):
        return isinstance(sent.letter, Key)
    return (
        news.of == "request"
        and not news.refused
        and isinstance(sent.letter, Orders)
        and (news.counts or 0) < sent.revision
        and any(later.document.digest == news.answers for later in store.sent_after(sent))
    )


def post_lost_orders_again(store: SeatStore, receipt: Receipt) -> Path | None:
    """If this receipt, for a request, shows that the host lacks them."""
    sent = store.latest("sent", "orders", receipt.exchange)
    if not (sent and _shows_lack_of(store, receipt, sent)):
        return None
    is_wanted = any(item.kind == "orders" for item in unanswered(store))
    return store.post(sent.letter, sent.document) if is_wanted else None


def unanswered(store: SeatStore) -> list[Item]:
    """The latest letter of each kind that can still matter and has no answer, oldest first."""
    exchange, attendance = store.open_exchange, store.attendance()
    if store.side in attendance.revoked:
        return []
    wanted = {"recap": _needs_recovery_reply(store)}
    if not (exchange and store.record(exchange).outcome):
        resignation = next(reversed(store.papers("sent", "resignation")), None)
        is_resigning = resignation is not None and not receipt_for(store, resignation)
        wanted["resignation"] = is_resigning and store.side not in attendance.conceded
        wanted["request"] = _open_request(store) is not None
        wanted |= dict.fromkeys(map(outbox_kind, unanswered_proposals(store)), True)
        is_out = store.side in attendance.retired or (resignation and store.why_retired())
        sent = None if is_out else turn_letter(store)
        if sent and not receipt_for(store, sent):
            wanted[sent.letter.kind] = True
    items = (store.mail.latest(kind) for kind, is_wanted in wanted.items() if is_wanted)
    return sorted(filter(None, items), key=lambda item: item.number)


def last_proposals(store: SeatStore) -> list[Paper]:
    """The seat's last word on each motion."""
    return list({each.letter.motion: each for each in store.papers("sent", "proposal")}.values())


def unanswered_proposals(store: SeatStore) -> list[Proposal]:
    """Those that have no receipt, and are in no notice either."""
    sent = [each for each in last_proposals(store) if not receipt_for(store, each)]
    if not sent:
        return []
    notices = [each.letter for each in store.papers("received", "notice")]
    notices += (notice for entry in store.records() for notice in notices_in(entry))
    recorded = {notice.proof for notice in notices}
    return [each.letter for each in sent if each.document not in recorded]


def turn_letter(store: SeatStore) -> Paper | None:
    """The seat's latest part in the exchange: its answer, its orders, or once locked its key."""
    exchange = store.open_exchange
    # A call for keys is answered even if the report before it was lost.
    locked_in = store.last_exchange("received", "lock")
    if locked_in >= max(exchange, 1):
        return store.latest("sent", "key", locked_in)
    return store.latest("sent", "orders" if exchange else "answer", exchange)


def _needs_recovery_reply(store: SeatStore) -> bool:
    """A host gives no receipt for any other letter until it has caught up."""
    reply = store.latest("sent", "recap", store.open_exchange)
    if reply is None:
        return False
    return not any(receipt_for(store, each) for each in (reply, *store.sent_after(reply)))


def _open_request(store: SeatStore) -> Paper | None:
    last = store.last_sent_but_keys()
    if not (last and isinstance(letter := last.letter, Request)):
        return None
    is_answered = (
        letter.exchange + 1 in store.numbers()
        or store.mail.was_seen(f"answered {last.document.digest}")
        or receipt_for(store, last)
    )
    return None if is_answered else last


def note_request_answered(store: SeatStore) -> None:
    """The host answers with several files, and a player may open only the report or the call."""
    if (request := _open_request(store)) and request.letter.exchange == store.open_exchange:
        store.mail.is_first_sight(f"answered {request.document.digest}")
