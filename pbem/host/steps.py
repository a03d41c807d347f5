"""The game's next step: who it waits for, and taking it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from msgspec import UNSET

from pbem.engine.orders.fields import Orders
from pbem.engine.prose import counted, listed
from pbem.engine.view import Outcome, Power, Ruling
from pbem.errors import Refusal
from pbem.host.computer_orders import computer_orders
from pbem.host.disputes import HOW_TO_SETTLE, open_battles
from pbem.host.recording import close_exchange, give_notice, lock_orders
from pbem.host.store import HostStore
from pbem.host.waiting import (
    WAY_OUT,
    Awaited,
    Wait,
    due_to_forfeit,
    is_stalled,
    waiting,
    waits_for_ever,
    with_orders_to_give,
)
from pbem.record.adjudication import ExchangeInputs, reveal
from pbem.record.schedule import MissedTurn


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
    extra_files: tuple[tuple[str, Path], ...] = ()
    """Any others to send, each with its recipient in words."""
    forfeited: tuple[str, ...] = ()
    """The sides that forfeited, if the game goes on without them."""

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
        if self.deed is Deed.RULED and not self.exchange:
            said = "The ruling will go on the record as the game begins."
        if self.deed is Deed.RULED and self.outcome:
            said = f"Ended the game {self.outcome.grade}, in exchange {self.exchange}."
        said += f" {listed(self.absent)} missed it." if self.absent else ""
        return said + (f" {listed(self.forfeited)} forfeited." if self.forfeited else "")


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
        battles = open_battles(store)
        policy = store.terms.on_a_miss(at_a_stop=bool(battles))
        if _can_only_be_voided(store, wait):
            remedy = "Submit them, or add --force to close the exchange unplayed and open another."
        elif not force and any(each.is_disputed for each in battles):
            return Refusal(f"{cause} A battle is in dispute.", HOW_TO_SETTLE)
        elif policy is MissedTurn.WAIT:
            return Refusal(cause, "Its terms say to wait. See also `pbem replace` and `pbem end`.")
        elif is_stalled(store, wait):
            return Refusal(f"{cause} Nobody has sent {wait.what}, so it cannot be played.", WAY_OUT)
        else:
            how = "the computer" if policy is MissedTurn.COMPUTER else str(policy)
            how = "no answer from them" if battles else how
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
    if waits_for_ever(store):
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
    forfeited = _apply_forfeits(store, wait.missing)
    if early_end := store.attendance.early_end(store.terms):
        power, outcome = early_end
        step = rule(store, ExchangeInputs(exchange, ruling=Ruling(power), outcome=outcome))
        return replace(step, absent=wait.missing)
    if store.terms.two_step and not store.lock:
        step = Step(Deed.LOCKED, exchange, wait.missing, None, lock_orders(store))
    else:
        step = play_exchange(store)
    return replace(step, forfeited=forfeited)


def void(store: HostStore) -> Step:
    return rule(store, ExchangeInputs(store.open_exchange, ruling=Ruling(Power.VOIDING)))


def rule(store: HostStore, inputs: ExchangeInputs) -> Step:
    """Close the open exchange unplayed."""
    files = close_exchange(store, inputs, {}, [])
    return Step(Deed.RULED, inputs.exchange, [], store.outcome, files)


def seat_players(store: HostStore, sides: list[str]) -> Step:
    exchange = store.open_exchange
    answers = {side: answer for side in sides if (answer := store.answer(side))}
    if exchange:
        side = sides[0]
        inputs = ExchangeInputs(exchange, ruling=Ruling(Power.REPLACEMENT, side=side))
        files = close_exchange(store, inputs, {side: answers[side]}, [])
        return Step(Deed.RULED, exchange, [], None, files)
    sent = reveal({side: each.document for side, each in answers.items()}, {}, {})
    files = close_exchange(store, ExchangeInputs(0, sent), answers, sides)
    return Step(Deed.STARTED, 0, [], None, files, _announce_early_handovers(store))


def _announce_early_handovers(store: HostStore) -> tuple[tuple[str, Path], ...]:
    """The record has no place for a ruling before the start, so these have waited until now."""
    bulletins: dict[str, Path] = {}
    for side, reason in store.early_handovers().items():
        level = store.side(side)["level"] or UNSET
        store.update_side(side, handover=None, level=None)
        if not store.is_recovering:
            bulletins |= give_notice(store, Ruling(Power.HANDOVER, reason, side, level))
    return tuple(bulletins.items())


def _apply_forfeits(store: HostStore, missing: list[str]) -> tuple[str, ...]:
    missed = counted(store.terms.forfeit_after or 0, "exchange")
    sides = tuple(due_to_forfeit(store, missing))
    for side in sides:
        give_notice(store, Ruling(Power.FORFEIT, f"{missed} missed", side))
    return sides


def play_exchange(store: HostStore, recorded: Mapping[str, Orders] | None = None) -> Step:
    """A restored host has the computer's orders as `recorded`, if its release kept them."""
    exchange, attendance = store.open_exchange, store.attendance
    counting, ordering = store.all_counting("orders"), with_orders_to_give(store)
    sent = reveal(
        {side: each.document for side, each in counting.items()},
        {side: each.document for side, each in store.all_counting("key").items()},
        attendance.players,
    )
    silent = [side for side in ordering if side not in sent]
    absent = [side for side in silent if side not in attendance.retired]
    stands_in = store.terms.missed_turn is MissedTurn.COMPUTER
    computer = {
        side: recorded[side] if recorded and side in recorded else computer_orders(store, side)
        for side in silent
        if stands_in or side not in absent
    }
    files = close_exchange(
        store, ExchangeInputs(exchange, sent, computer, tuple(absent)), counting, ordering
    )
    return Step(Deed.PLAYED, exchange, absent, store.outcome, files)
