"""Answering a host that was restored from a copy, and asks where the game stands."""

from pbem.record.delivery import Delivery, Fate
from pbem.record.letters import Recall, Recap
from pbem.record.signed import Signed
from pbem.seat.store import SeatStore


def answer_recall(store: SeatStore, recall: Recall, document: Signed) -> Delivery:
    """Send back only what the host has had before: its own papers, and letters that it took."""
    exchange = store.open_exchange
    since = [number for number in store.numbers() if number > recall.exchange]
    had = {store.share(number).counted for number in since}
    had |= {each.answers for each in store.receipts() if not each.refused}
    had |= {lock.letter.letters.get(store.side) for lock in store.papers("received", "lock")}
    letters = [
        *store.papers("sent", "answer"),
        *(each for each in store.papers("sent", "orders") if each.document.digest in had),
        *store.papers("sent", "key"),
    ]
    announced = [
        *store.papers("received", "notice", exchange),
        *store.papers("received", "lock", exchange),
        *store.papers("received", "bulletin", exchange)[-1:],
    ]
    recap = Recap(
        **store.heading(),
        recall=document.digest,
        papers=(*map(store.entry, since), *(each.document for each in announced)),
        letters=tuple(
            each.document
            for each in letters
            if each.letter.kind == "answer" or each.letter.exchange >= recall.exchange
        ),
    )
    fate = Fate.ACCEPTED if store.keep("received", recall, document) else Fate.REPEATED
    text = "The host was restored from a copy, and asks where the game stands. Send it your recap."
    return Delivery(fate, text, (store.send(recap),))
