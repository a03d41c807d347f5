"""Answering the call for keys in a two-step game."""

from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.envelope.lockbox import one_time_key
from pbem.errors import Refusal
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Lock
from pbem.record.letters import Call, Key, Orders
from pbem.record.signed import Signed, parse
from pbem.record.versions import time_of_sealing
from pbem.seat.receipts import version_name
from pbem.seat.store import SeatStore


def answer_call(store: SeatStore, call: Call, *, is_new: bool) -> Delivery:
    """Release the key for one signed list of locked orders in each exchange, and for no other."""
    lock: Lock = parse(call.lock.text, Lock)
    exchange = lock.exchange
    if not call.lock.is_by(store.terms.host.keys, lock) or lock.game != store.terms.game:
        raise _false_call("the host did not sign its list of locked orders")
    earlier = store.latest("received", "lock", exchange)
    if earlier and earlier.document.text != call.lock.text:
        raise _false_call(f"you already have a different list for exchange {exchange}")
    orders = _own_locked_orders(store, lock, call.locked)
    revision = orders.revision if orders else 0
    receipts = store.receipts(exchange)
    if (accepted := max((each.promises for each in receipts), default=0)) > revision:
        version = version_name(store, exchange, accepted)
        raise _false_call(f"it leaves out your {version}, for which you have a receipt")
    fate = Fate.ACCEPTED if store.keep("received", lock, call.lock) else Fate.REPEATED
    yours = f"your {version_name(store, exchange, revision)}" if orders else "none of yours"
    text = f"The orders for exchange {exchange} are locked, with {yours}."
    text = " ".join(filter(None, [text, late_version_note(store, call)]))
    # A host that calls again after giving a receipt was restored, and has lost the key.
    is_answered = not is_new and any(each.of == "key" and not each.refused for each in receipts)
    if orders is None or is_answered or exchange < store.open_exchange:
        return Delivery(fate, text)
    if question := key_question(store):
        return Delivery(fate, f"{text} {question}")
    return Delivery(fate, f"{text} Send the host your key.", (_send_key(store, call, orders),))


def late_version_note(store: SeatStore, call: Call) -> str | None:
    sealed = store.latest("sent", "orders", call.exchange)
    locked = parse(call.locked.text, Orders).revision if call.locked else 0
    if sealed is None or sealed.revision <= locked:
        return None
    version = version_name(store, call.exchange, sealed.revision)
    return f"Your {version} came too late for the lock, and does not count."


def key_question(store: SeatStore) -> str | None:
    """A restored seat has lost its receipts, so only its player knows if later orders were sent."""
    exchange = store.open_exchange
    if store.get("backup_exchange") is None or store.latest("sent", "key", exchange):
        return None
    call = store.latest("received", "call", exchange)
    locked: Signed | None = call.letter.locked if call else None
    remembered = [paper.document.digest for paper in store.papers("sent", "orders", exchange)]
    if locked is None or locked.digest in remembered:
        return None
    sealed_at = time_of_sealing(parse(locked.text, Orders).revision, store.terms.zone)
    return (
        "This copy of your seat does not remember the orders that were locked. "
        f"They were sealed on {sealed_at}. "
        "Release their key only if you sealed none later."
    )


def release_key(store: SeatStore) -> Path:
    paper = store.latest("received", "call", store.open_exchange)
    if paper is None or key_question(store) is None:
        raise Refusal("No key is being held back.", "Any that is due is in your outbox already.")
    call: Call = paper.letter
    assert call.locked
    return _send_key(store, call, parse(call.locked.text, Orders))


def _send_key(store: SeatStore, call: Call, orders: Orders) -> Path:
    key = Key(
        format=store.terms.format,
        game=orders.game,
        exchange=orders.exchange,
        sender=store.side,
        recipient=HOST,
        revision=orders.revision,
        opened_by=orders.opened_by,
        # The same salt makes the same letter, so that a second copy is only a repeat.
        salt=orders.salt,
        lock=call.lock.digest,
        key=one_time_key(store.folder.keys.dice_secret, orders.salt),
    )
    return store.send(key)


def _own_locked_orders(store: SeatStore, lock: Lock, document: Signed | None) -> Orders | None:
    """They may have been sealed by another copy of this seat, so their signature decides."""
    if lock.letters.get(store.side) != (document.digest if document else None):
        raise _false_call("the orders in it are not those on its list")
    if document is None:
        return None
    orders: Orders = parse(document.text, Orders)
    is_for_this = (orders.exchange, orders.opened_by) == (lock.exchange, lock.opened_by)
    if not (document.is_by(store.party.keys, orders) and is_for_this):
        raise _false_call("you did not seal the orders in it for that exchange")
    return orders


def _false_call(why: str) -> Refusal:
    return Refusal(
        f"Your key stays with you: the host signed this call for keys, but {why}.",
        "Keep the file, which is proof, and show it to the host and the other players.",
    )
