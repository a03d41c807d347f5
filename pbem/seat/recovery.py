"""Answering a host that was restored from a copy, and asks where the game stands."""

from dataclasses import replace
from pathlib import Path

from pbem.record.delivery import Delivery, Fate
from pbem.record.letters import Recall, Recap
from pbem.record.signed import Signed, parse
from pbem.seat.store import SeatStore
from pbem.storage.folder import first_row


def answer_recall(store: SeatStore, recall: Recall, document: Signed) -> Delivery:
    fate = Fate.ACCEPTED if store.keep("received", recall, document) else Fate.REPEATED
    text = "The host was restored from a copy, and asks where the game stands. Send it your recap."
    if store.latest("sent", "orders", store.open_exchange):
        text += f" It holds your orders for exchange {store.open_exchange}, as last sealed."
    return Delivery(fate, text, (_send_recap(store, recall, document),))


def with_fresh_recap(store: SeatStore, news: Delivery) -> Delivery:
    """A restored host numbers its files from the copy, so what it lost may be opened last."""
    query = "SELECT * FROM sent WHERE kind != 'key' ORDER BY rowid DESC"
    last = first_row(store.db, query)
    if (
        not last
        or last["kind"] != "recap"
        or any(receipt.answers == last["digest"] for receipt in store.receipts(last["exchange"]))
    ):
        return news
    recap: Recap = parse(last["text"], Recap)
    recall = next(
        p for p in store.papers("received", "recall") if p.document.digest == recap.recall
    )
    text = f"{news.text} Your recap lacked this, so send the new one too."
    fresh = _send_recap(store, recall.letter, recall.document)
    return replace(news, text=text, wrote=(*news.wrote, fresh))


def _send_recap(store: SeatStore, recall: Recall, document: Signed) -> Path:
    """Send back the host's own papers, and this side's latest word on the open exchange."""
    exchange = store.open_exchange
    since = [number for number in store.numbers() if number > recall.exchange]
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
    ]
    recap = Recap(
        **store.heading(),
        recall=document.digest,
        papers=(*map(store.entry, since), *(each.document for each in announced)),
        keepsakes=(*filter(None, map(store.keepsake, since)), *(c.letter.keepsake for c in calls)),
        letters=tuple(each.document for each in own),
    )
    return store.send(recap)
