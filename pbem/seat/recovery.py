"""Answering a host that was restored from a copy, and asks where the game stands."""

from dataclasses import replace
from pathlib import Path

from pbem.record.delivery import Delivery, Fate
from pbem.record.letters import RecoveryReply, RecoveryRequest
from pbem.record.signed import Signed
from pbem.seat.store import Paper, SeatStore
from pbem.seat.unanswered import last_proposals, receipt_for


def answer_recovery_request(
    store: SeatStore, request: RecoveryRequest, document: Signed
) -> Delivery:
    fate = Fate.ACCEPTED if store.keep("received", request, document) else Fate.REPEATED
    text = "The host was restored from a copy, and asks where the game stands."
    text += " Send it your recovery reply."
    if store.latest("sent", "orders", store.open_exchange):
        text += f" It holds your orders for exchange {store.open_exchange}, as last sealed."
    return Delivery(fate, text, (_send_reply(store, request, document),))


def with_fresh_reply(store: SeatStore, news: Delivery) -> Delivery:
    """A restored host numbers its files from the copy, so what it lost may be opened last."""
    last = store.last_sent_but_keys()
    if not (last and isinstance(reply := last.letter, RecoveryReply)):
        return news
    if any(each.answers == last.document.digest for each in store.receipts(reply.exchange)):
        return news
    requests = store.papers("received", "recall")
    request = next(each for each in requests if each.document.digest == reply.request)
    text = f"{news.text} Your recovery reply lacked this, so send the new one too."
    fresh = _send_reply(store, request.letter, request.document)
    return replace(news, text=text, wrote=(*news.wrote, fresh))


def _send_reply(store: SeatStore, request: RecoveryRequest, document: Signed) -> Path:
    """Send back the host's own papers, and this side's latest word on the open exchange."""
    exchange = store.open_exchange
    since = [number for number in store.numbers() if number > request.exchange]
    bulletins = store.papers("received", "bulletin")
    announced = [
        *store.papers("received", "notice", exchange),
        *store.papers("received", "lock", exchange),
        *sorted(bulletins, key=lambda each: each.revision)[-1:],
    ]
    calls = store.papers("received", "call", exchange)[-1:]
    # Even with no receipt, which may be lying unopened.
    own = [
        *store.papers("sent", "orders", exchange)[-1:],
        *store.papers("sent", "key", exchange)[-1:],
        *store.papers("sent", "resignation")[-1:],
        *(each for each in last_proposals(store) if not _was_refused(store, each)),
    ]
    reply = RecoveryReply(
        **store.heading(),
        request=document.digest,
        papers=(*map(store.entry, since), *(each.document for each in announced)),
        recovery_records=(
            *filter(None, map(store.recovery_record, since)),
            *(c.letter.recovery_record for c in calls),
        ),
        letters=tuple(each.document for each in own),
    )
    return store.send(reply)


def _was_refused(store: SeatStore, sent: Paper) -> bool:
    receipt = receipt_for(store, sent)
    return bool(receipt and receipt.refused)
