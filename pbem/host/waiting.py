"""What the game is waiting for, from whom, and what a miss would cost them."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec

from pbem.host.clock import read_clock
from pbem.host.disputes import open_battles
from pbem.host.recovery import missing_entries, unheard, witnesses
from pbem.host.store import HostStore
from pbem.record.schedule import MissedTurn
from pbem.referee.exchange import has_orders_to_give

WAY_OUT = (
    "It goes on when one of them answers. Otherwise seat another player with `pbem replace`, let "
    "the computer play with `pbem handover`, or stop with `pbem end`."
)


class Awaited(StrEnum):
    ANSWERS = "answers"
    ORDERS = "orders"
    KEYS = "keys"
    RECOVERY_REPLIES = "recaps"
    NOTHING = "nothing"


class Wait(msgspec.Struct, frozen=True):
    what: Awaited
    expected: list[str]
    missing: list[str]
    drafts: list[str] = []
    shut_out: list[str] = []
    """Sides with orders to give that the lock has closed without."""
    is_one_sided: bool = False
    """Whether only one player has orders to give in this exchange."""

    @property
    def is_silent(self) -> bool:
        return self.what in (Awaited.ORDERS, Awaited.KEYS) and self.missing == self.expected


def waiting(store: HostStore) -> Wait:
    attendance = store.attendance
    unseated = list(attendance.vacant if store.open_exchange else store.sides)
    answered = [side for side in unseated if store.answer(side)]
    if store.is_recovering and (
        store.open_exchange or answered == unseated or missing_entries(store)
    ):
        return Wait(Awaited.RECOVERY_REPLIES, list(witnesses(store)), unheard(store))
    is_decided = attendance.early_end(store.terms)
    if store.outcome or (is_decided and not answered):
        return Wait(Awaited.NOTHING, [], [])
    if unseated:
        # A newcomer who has answered is seated even for a game's end, so as to be told of it.
        expected = answered if is_decided else unseated
        return Wait(Awaited.ANSWERS, expected, [side for side in expected if side not in answered])
    orders = store.all_counting("orders")
    playing = [side for side in with_orders_to_give(store) if side not in attendance.retired]
    missing = [side for side in playing if side not in orders]
    if store.lock:
        # Even of a side that has since retired, or a host could escape its own locked orders.
        keys = store.all_counting("key")
        unopened = [side for side in orders if side not in keys]
        return Wait(Awaited.KEYS, list(orders), unopened, [], missing, len(playing) == 1)
    drafts = [side for side in playing if side in orders and orders[side].letter.draft]
    return Wait(Awaited.ORDERS, playing, missing, drafts, is_one_sided=len(playing) == 1)


def waits_for_ever(store: HostStore) -> bool:
    """Whether the open exchange cannot be played without a side that misses it."""
    if store.terms.missed_turn is not MissedTurn.WAIT:
        return False
    return store.terms.on_a_miss(at_a_stop=bool(open_battles(store))) is MissedTurn.WAIT


def with_orders_to_give(store: HostStore) -> list[str]:
    return [side for side in store.sides if has_orders_to_give(store.rules, store.view(side))]


def is_stalled(store: HostStore, wait: Wait) -> bool:
    """Whether nobody has answered, so that the exchange cannot be played even by force."""
    # A side that missed the lock cannot end a silence, so then the exchange is voided instead.
    if not (wait.is_silent and wait.missing) or wait.shut_out:
        return False
    if not wait.is_one_sided:
        return True
    # Format 1 lets no exchange be played without orders, but does allow a forfeit.
    follows_the_terms = store.terms.format > 1 or store.terms.missed_turn is MissedTurn.WAIT
    return not (follows_the_terms or due_to_forfeit(store, wait.missing))


def on_last_miss(store: HostStore, sides: Iterable[str]) -> list[str]:
    """Those of these sides that the terms would put out for missing the open exchange."""
    sides = [side for side in sides if store.attendance.is_on_last_miss(side, store.terms)]
    playing = with_orders_to_give(store) if sides else []
    return [side for side in sides if side in playing]


def due_to_forfeit(store: HostStore, missing: Iterable[str]) -> list[str]:
    return [side for side in on_last_miss(store, missing) if not cannot_be_reached(store, side)]


def cannot_be_reached(store: HostStore, side: str) -> bool:
    """Whether the side's mail bounced, or its report or reminder has still not gone."""
    # With no clock running the files go by hand, and pbem is never told that they went.
    is_mailed = read_clock(store).started is not None
    is_unsent = is_mailed and store.queue.has_unsent(side, ("report", "call", "reminder"))
    return is_unsent or store.mail.has_trouble(side)
