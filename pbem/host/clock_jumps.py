"""Mending a game's times after the machine's clock has jumped. Times are seconds since 1970."""

from pbem.host.clock import Clock, Pause, SetBack, deadline_from, read_clock, save_clock
from pbem.host.pauses import announce
from pbem.host.store import HostStore
from pbem.record.schedule import HOUR


def undo_clock_jump(store: HostStore, now: int, last_pass: int | None) -> bool:
    """Say whether the deadline changed. Whichever clock was wrong, no side loses time."""
    clock = read_clock(store)
    noted: tuple[int | None, ...] = (
        clock.started,
        clock.paused_at,
        clock.reminded,
        clock.delayed_since,
        last_pass,
    )
    noted += (clock.made_up_to,)
    latest = max(filter(None, (*noted, *clock.chased_at.values())), default=now)
    if store.outcome:
        return False
    before = clock.due, clock.paused
    if latest > now + HOUR:
        _go_back(store, clock, now, latest)
    elif clock.set_back and now >= clock.set_back.went_back_from:
        _come_forward_again(store, clock, clock.set_back, now)
    else:
        return False
    save_clock(store, clock)
    if has_changed := (clock.due, clock.paused) != before:
        announce(store, clock)
    return has_changed


def _go_back(store: HostStore, clock: Clock, now: int, latest: int) -> None:
    clock.set_back = clock.set_back or SetBack(latest, clock.started, clock.due)
    if clock.due and clock.made_up_to and clock.made_up_to > now + HOUR:
        # A club took the jump for time during which it was down.
        clock.due, clock.made_up_to = clock.due - (clock.made_up_to - now), now
    if clock.started and clock.started > now + HOUR:
        clock.started, clock.extensions = now, []
        clock.due = deadline_from(store, clock, now)
    if clock.paused_at > now + HOUR and clock.paused in (Pause.FOR_SILENCE, Pause.FOR_MAIL):
        clock.paused = clock.paused_until = None
    clock.paused_at = min(clock.paused_at, now)
    clock.reminded = clock.delayed_since = None
    clock.chases, clock.chased_at = {}, {}


def _come_forward_again(store: HostStore, clock: Clock, set_back: SetBack, now: int) -> None:
    """The earlier time may have been the wrong one, and a period that it began too short."""
    clock.set_back = None
    if clock.due is None or clock.started is None:
        return
    if set_back.started and set_back.due:
        clock.started, clock.due = set_back.started, max(clock.due, set_back.due)
    elif clock.started < set_back.went_back_from:
        clock.started, clock.due = now, max(clock.due, deadline_from(store, clock, now) or 0)
