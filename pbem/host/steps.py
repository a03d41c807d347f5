"""The game's next step: who it waits for, and taking it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Any

from pbem.engine.canonical import plain
from pbem.engine.prose import counted, listed
from pbem.engine.view import Outcome, Power, Ruling
from pbem.errors import Refusal
from pbem.host.recording import close_exchange, give_notice, lock_orders
from pbem.host.recovery import missing_entries, unheard, witnesses
from pbem.host.store import HostStore
from pbem.record.adjudication import ExchangeInputs, reveal
from pbem.record.chain import salt
from pbem.record.schedule import MissedTurn
from pbem.referee.exchange import has_orders_to_give
from pbem.referee.judging import salvage


class Awaited(StrEnum):
    ANSWERS = "answers"
    ORDERS = "orders"
    KEYS = "keys"
    RECOVERY_REPLIES = "recaps"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Wait:
    what: Awaited
    expected: list[str]
    missing: list[str]
    drafts: list[str] = field(default_factory=list)
    shut_out: list[str] = field(default_factory=list)
    """Sides with orders to give that the lock has closed without."""

    @property
    def is_silent(self) -> bool:
        return self.what in (Awaited.ORDERS, Awaited.KEYS) and self.missing == self.expected


class Deed(StrEnum):
    STARTED = "started"
    LOCKED = "locked"
    PLAYED = "played"
    RULED = "ruled"
    RECOVERY_REQUESTED = "recalled"
    ABANDONED = "abandoned"
    RECOVERED = "recovered"


@dataclass(frozen=True)
class Step:
    deed: Deed
    exchange: int
    absent: list[str]
    outcome: Outcome | None
    files: dict[str, Path]
    """The report, call for keys, recovery request or bulletin to send to each side."""

    def __str__(self) -> str:
        said = {
            Deed.STARTED: "The game has begun.",
            Deed.LOCKED: f"Locked the orders for exchange {self.exchange}, and called for keys.",
            Deed.PLAYED: f"Played exchange {self.exchange}.",
            Deed.RULED: f"The ruling is on the record, in exchange {self.exchange}.",
            Deed.RECOVERY_REQUESTED: "This folder was restored from a copy, so it has asked "
            "the players where the game stands.",
            Deed.ABANDONED: f"The game goes on from exchange {self.exchange}. Use "
            "`pbem replace` on each player who holds a later report.",
            Deed.RECOVERED: "Caught up with the players.",
        }[self.deed]
        if self.deed is Deed.RECOVERY_REQUESTED and not self.files:
            said = (
                "This copy knows no player to ask. If the game went further, have one send "
                "`pbem ask`, and submit that."
            )
        if self.deed is Deed.RULED and self.outcome:
            said = f"Ended the game {self.outcome.grade}, in exchange {self.exchange}."
        return said + (f" {listed(self.absent)} missed it." if self.absent else "")


def waiting(store: HostStore) -> Wait:
    attendance = store.attendance
    unseated = list(attendance.vacant if store.open_exchange else store.sides)
    answered = [side for side in unseated if store.answer(side)]
    if store.is_recovering and (
        store.open_exchange or answered == unseated or missing_entries(store)
    ):
        return Wait(Awaited.RECOVERY_REPLIES, list(witnesses(store)), unheard(store))
    if store.outcome or (attendance.concession() and not answered):
        return Wait(Awaited.NOTHING, [], [])
    if unseated:
        # A newcomer who has answered is seated even for a game's end, so as to be told of it.
        expected = answered if attendance.concession() else unseated
        return Wait(Awaited.ANSWERS, expected, [side for side in expected if side not in answered])
    orders = store.all_counting("orders")
    playing = [side for side in _with_orders_to_give(store) if side not in attendance.retired]
    missing = [side for side in playing if side not in orders]
    if store.lock:
        # Even of a side that has since retired, or a host could escape its own locked orders.
        keys = store.all_counting("key")
        return Wait(Awaited.KEYS, list(orders), [s for s in orders if s not in keys], [], missing)
    drafts = [side for side in playing if side in orders and orders[side].letter.draft]
    return Wait(Awaited.ORDERS, playing, missing, drafts)


def hindrance(store: HostStore, wait: Wait, *, force: bool) -> Refusal | None:
    """Why the next step cannot be taken now."""
    exchange, missing = store.open_exchange, listed(wait.missing)
    if store.outcome:
        return Refusal("The game is over.", "Write its archive with `pbem export`.")
    if wait.what is Awaited.ANSWERS and wait.missing:
        remedy = "Send the invitations from the outbox, and submit each answer."
        return Refusal(f"Still waiting for {missing} to join.", remedy)
    if wait.missing:
        cause = f"Exchange {exchange} is still waiting for {wait.what} from {missing}."
        policy = store.terms.missed_turn
        if _can_only_be_voided(store, wait):
            remedy = "Submit them, or add --force to close the exchange unplayed and open another."
        elif policy is MissedTurn.WAIT:
            return Refusal(cause, "Its terms say to wait. See also `pbem replace` and `pbem end`.")
        elif wait.is_silent:
            return Refusal(cause, f"Nobody has sent {wait.what}, and the host's dice will not do.")
        else:
            how = "the computer" if policy is MissedTurn.COMPUTER else policy
            remedy = f"Submit them, or add --force to play on with {how}."
        if not force:
            return Refusal(cause, remedy)
    if wait.drafts and not force:
        cause = f"Exchange {exchange} has only draft orders from {listed(wait.drafts)}."
        return Refusal(cause, "Wait for the final ones, or add --force to play the drafts.")
    return None


def _can_only_be_voided(store: HostStore, wait: Wait) -> bool:
    """Whether a lock waits only for players who have left, or has no key and shuts others out."""
    if wait.what is not Awaited.KEYS or not wait.missing:
        return False
    if store.terms.missed_turn is MissedTurn.WAIT:
        return store.attendance.retired.keys() >= set(wait.missing)
    return wait.is_silent and bool(wait.shut_out)


def take_step(store: HostStore, *, force: bool) -> Step:
    wait, exchange = waiting(store), store.open_exchange
    if refusal := hindrance(store, wait, force=force):
        raise refusal
    if wait.what is Awaited.ANSWERS:
        return seat_players(store, wait.expected)
    if _can_only_be_voided(store, wait):
        return void(store)
    _apply_forfeits(store, wait.missing)
    if outcome := store.attendance.concession():
        step = rule(
            store, ExchangeInputs(exchange, ruling=Ruling(Power.CONCESSION), outcome=outcome)
        )
        return replace(step, absent=wait.missing)
    if store.terms.two_step and not store.lock:
        return Step(Deed.LOCKED, exchange, wait.missing, None, lock_orders(store))
    return play_exchange(store)


def void(store: HostStore) -> Step:
    return rule(store, ExchangeInputs(store.open_exchange, ruling=Ruling(Power.VOIDING)))


def rule(store: HostStore, inputs: ExchangeInputs) -> Step:
    """Close the open exchange unplayed."""
    files = close_exchange(store, inputs, {}, [])
    return Step(Deed.RULED, inputs.exchange, [], store.outcome, files)


def _with_orders_to_give(store: HostStore) -> list[str]:
    return [side for side in store.sides if has_orders_to_give(store.rules, store.view(side))]


def seat_players(store: HostStore, sides: list[str]) -> Step:
    exchange = store.open_exchange
    answers = {side: answer for side in sides if (answer := store.answer(side))}
    if exchange:
        side = sides[0]
        inputs = ExchangeInputs(exchange, ruling=Ruling(Power.REPLACEMENT, side=side))
        files = close_exchange(store, inputs, {side: answers[side]}, [])
        return Step(Deed.RULED, exchange, [], None, files)
    sent = reveal({side: each.document for side, each in answers.items()}, {}, {})
    return Step(
        Deed.STARTED, 0, [], None, close_exchange(store, ExchangeInputs(0, sent), answers, sides)
    )


def _apply_forfeits(store: HostStore, missing: list[str]) -> None:
    limit = store.terms.forfeit_after
    playing = set(_with_orders_to_give(store)) - store.attendance.retired.keys()
    for side in (side for side in missing if side in playing):
        if limit and store.attendance.misses[side] + 1 >= limit:
            give_notice(store, Ruling(Power.FORFEIT, f"{counted(limit, 'exchange')} missed", side))


def play_exchange(store: HostStore) -> Step:
    exchange, attendance = store.open_exchange, store.attendance
    counting, ordering = store.all_counting("orders"), _with_orders_to_give(store)
    sent = reveal(
        {side: each.document for side, each in counting.items()},
        {side: each.document for side, each in store.all_counting("key").items()},
        attendance.players,
    )
    silent = [side for side in ordering if side not in sent]
    absent = [side for side in silent if side not in attendance.retired]
    stands_in = store.terms.missed_turn is MissedTurn.COMPUTER
    computer = {s: _computer_orders(store, s) for s in silent if stands_in or s not in absent}
    files = close_exchange(
        store, ExchangeInputs(exchange, sent, computer, tuple(absent)), counting, ordering
    )
    return Step(Deed.PLAYED, exchange, absent, store.outcome, files)


def _computer_orders(store: HostStore, side: str) -> dict[str, Any]:
    """From the side's view alone. The seed is secret, yet the same if the host is restored."""
    view = store.view(side)
    rng = Random(salt(store.folder.keys.dice_secret, store.open_exchange, f"computer {side}"))
    return salvage(store.rules, view, plain(store.rules.advise(view, rng))).orders
