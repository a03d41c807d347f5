"""Answering a host that was restored from a copy, and asks where the game stands."""

from pbem.record.delivery import Delivery, Fate
from pbem.record.letters import Recall, Recap
from pbem.record.signed import Signed
from pbem.seat.store import SeatStore


def answer_recall(store: SeatStore, recall: Recall, document: Signed) -> Delivery:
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
    orders, key = (store.latest("sent", kind, exchange) for kind in ("orders", "key"))
    recap = Recap(
        **store.heading(),
        recall=document.digest,
        papers=(*map(store.entry, since), *(each.document for each in announced)),
        keepsakes=(*filter(None, map(store.keepsake, since)), *(c.letter.keepsake for c in calls)),
        letters=tuple(each.document for each in (orders, key) if each),
    )
    fate = Fate.ACCEPTED if store.keep("received", recall, document) else Fate.REPEATED
    text = "The host was restored from a copy, and asks where the game stands. Send it your recap."
    text += f" It holds your orders for exchange {exchange}, as you last sealed them." * bool(
        orders
    )
    return Delivery(fate, text, (store.send(recap),))
