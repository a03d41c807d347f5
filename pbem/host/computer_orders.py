"""The orders of a side that the computer plays, made from that side's views alone."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from random import Random

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import Orders
from pbem.errors import Refusal
from pbem.host.store import HostStore
from pbem.host.waiting import with_orders_to_give
from pbem.record.chain import salt


def computer_orders(store: HostStore, side: str) -> Orders:
    """The quick levels decide now. The hard one has had to `think_ahead`."""
    from pbem.computer.levels import Level, decide

    level = Level(store.attendance.levels.get(side, Level.NORMAL))
    if level is not Level.HARD:
        rules, view = store.rules, store.view(side)
        advice = decide(rules, [view], level, _rng(store, side))
        return advice if side in store.attendance.retired else rules.for_a_player(view, advice, {})
    if side in still_to_think(store):
        raise Refusal(f"The computer has yet to think for {side}.", "Run the game again.")
    orders: Orders = msgspec.json.decode(store.side(side)["thought"])
    return orders


def still_to_think(store: HostStore) -> list[str]:
    hard = [side for side, level in store.attendance.levels.items() if level == "hard"]
    if not hard or store.outcome or store.is_recovering:
        return []
    opened_by, ordering = store.entry(store.open_exchange).digest, with_orders_to_give(store)
    return [s for s in hard if s in ordering and store.side(s)["thought_after"] != opened_by]


def think_ahead(open_store: Callable[[], AbstractContextManager[HostStore]]) -> bool:
    """It takes seconds, so no transaction is open meanwhile. Says whether there was any to do."""
    with open_store() as store:
        if not (sides := still_to_think(store)):
            return False
        rules, opened_by = store.rules, store.entry(store.open_exchange).digest
        tasks = [(side, store.views(side), _rng(store, side)) for side in sides]
    from pbem.computer.levels import Level, decide

    for side, views, rng in tasks:
        orders = canonical(decide(rules, views, Level.HARD, rng)).decode()
        with open_store() as store:
            store.update_side(side, thought=orders, thought_after=opened_by)
    return True


def _rng(store: HostStore, side: str) -> Random:
    """The seed is secret, yet the same if the host is restored."""
    return Random(salt(store.folder.keys.dice_secret, store.open_exchange, f"computer {side}"))
