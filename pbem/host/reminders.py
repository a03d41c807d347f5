"""Reminding the sides that the game waits for, and chasing them. Times are seconds since 1970."""

from dataclasses import dataclass
from pathlib import Path

from pbem.host.clock import Clock, Pause, read_clock, save_clock
from pbem.host.invitations import invite_again
from pbem.host.outgoing import send_bulletin, send_call, send_report
from pbem.host.recovery import ask_unheard, is_still_unheard, remind_witnesses
from pbem.host.store import HostStore
from pbem.host.waiting import Awaited, Wait, waiting, waits_for_ever
from pbem.record.schedule import DAY, HOUR

_CHASES_BEFORE_ASKING_FOR_HELP = 3
_MOST_CHASES = 8
_LONGEST_GAP = 14 * DAY
_PATIENCE_WITH_NO_DEADLINE = 6 * DAY
# A key needs no thought, so one that is slow to come means that a mail was lost.
_FIRST_GAP_FOR_A_KEY = 3 * HOUR


@dataclass(frozen=True)
class Reminded:
    side: str
    is_unresponsive: bool = False
    """Whether the game master should now be told that reminders are not working."""


def remind(store: HostStore, now: int) -> list[Reminded]:
    """Once ahead of the deadline and once at it, then at growing intervals if the game waits."""
    if store.is_recovering:
        return [Reminded(side) for side in remind_witnesses(store, now)]
    clock, wait, reminded = read_clock(store), waiting(store), []
    is_time = any((clock.reminded or 0) < moment <= now for moment in _by_deadline(store, clock))
    for side in _awaited(clock, wait):
        moment = _next_chase(store, clock, wait, side)
        is_chased = moment is not None and moment <= now
        if is_chased:
            clock.chases[side], clock.chased_at[side] = clock.chases.get(side, 0) + 1, now
        if (is_time or is_chased) and send_again(store, side, "reminder"):
            enough = _CHASES_BEFORE_ASKING_FOR_HELP + 2 * (wait.what is Awaited.KEYS)
            reminded.append(Reminded(side, is_chased and clock.chases[side] == enough))
    if is_time or reminded:
        clock.reminded = now if is_time else clock.reminded
        save_clock(store, clock)
    return reminded


def send_again(store: HostStore, side: str, kind: str) -> Path | None:
    """A bulletin, with whatever the side must answer. For all we know, that was lost."""
    reader, quoted = store.reader(side), store.side(side)["quoted"]
    if reader is None:
        return invite_again(store, side) if waiting(store).what is Awaited.ANSWERS else None
    if quoted < store.open_exchange:
        send_report(store, side, quoted)
    send_call(store, side)
    if is_still_unheard(store, side):
        ask_unheard(store, side)
    return send_bulletin(store, side, reader, kind)


def reminder_times(store: HostStore, clock: Clock) -> list[int]:
    wait = waiting(store)
    chases = (_next_chase(store, clock, wait, side) for side in _awaited(clock, wait))
    return [*_by_deadline(store, clock), *filter(None, chases)]


def _awaited(clock: Clock, wait: Wait) -> list[str]:
    """With no deadline to play it, a draft holds the game up as silence does."""
    return wait.missing if clock.due else [*wait.missing, *wait.drafts]


def _by_deadline(store: HostStore, clock: Clock) -> list[int]:
    schedule = store.terms.schedule
    if schedule is None or clock.due is None or clock.started is None or clock.paused:
        return []
    ahead = clock.due - min(schedule.reminder, (clock.due - clock.started) // 2)
    moments = [ahead] if schedule.reminder else []
    if schedule.grace or waits_for_ever(store):
        moments.append(clock.due)
    return moments


def _next_chase(store: HostStore, clock: Clock, wait: Wait, side: str) -> int | None:
    chases, waits = clock.chases.get(side, 0), waits_for_ever(store)
    is_paused = clock.paused and not (waits and clock.paused is Pause.FOR_SILENCE)
    if is_paused or chases >= _MOST_CHASES or side == store.terms.host_plays:
        return None
    start, gap = None, DAY
    if wait.what is Awaited.ANSWERS:
        start = store.queue.last_sent(side, "invitation")
    elif wait.what is Awaited.KEYS:
        start, gap = clock.started, _FIRST_GAP_FOR_A_KEY
    elif clock.due is None and clock.started:
        start = clock.started + _PATIENCE_WITH_NO_DEADLINE
    elif waits and clock.due:
        start = max(clock.due, clock.reminded or 0)
    if start is None:
        return None
    return max(start, clock.chased_at.get(side, 0), clock.time_off_until) + min(
        gap << chases, _LONGEST_GAP
    )
