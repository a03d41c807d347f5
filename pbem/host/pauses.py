"""Stopping the clock, starting it again and moving the deadline. Times are seconds since 1970."""

from pathlib import Path

from pbem.errors import Refusal
from pbem.host.clock import Clock, Pause, deadline_from, read_clock, save_clock
from pbem.host.outgoing import tell_everyone
from pbem.host.store import HostStore
from pbem.record.schedule import MINUTE, SHORTEST_NOTICE, Schedule


def pause(
    store: HostStore, now: int, why: Pause = Pause.BY_THE_HOST, until: int | None = None
) -> dict[str, Path]:
    """A game that the host has paused already can be given a new end to its pause."""
    clock = _running_clock(store)
    if clock.paused is not Pause.BY_THE_HOST:
        clock.paused, clock.paused_at = why, now
    elif until is None:
        raise Refusal("The game is already paused.", "Go on with `pbem resume`.")
    clock.paused_until = until
    return announce(store, clock)


def resume(store: HostStore, now: int) -> dict[str, Path]:
    """The sides get back the time that they had left, or a whole period if they had none."""
    clock = _running_clock(store)
    if clock.paused is None and clock.time_off_until > now:
        cause = "This time off is the players' own."
        raise Refusal(cause, "They can end a pause sooner by agreeing a shorter one.")
    if clock.paused is None:
        raise Refusal("The game is not paused.", "See `pbem status`.")
    if clock.due is not None and clock.started is not None:
        left = clock.due - max(clock.paused_at, clock.started)
        clock.due = _whole_minute(now + left) if left > 0 else deadline_from(store, clock, now)
        clock.started, clock.extension = now, 0
    clock.paused = clock.paused_until = clock.reminded = clock.delayed_since = None
    return announce(store, clock)


def extend(store: HostStore, seconds: int, now: int) -> dict[str, Path]:
    """From the deadline, or from now if that has passed."""
    clock, schedule = _running_clock(store), _schedule(store)
    if clock.due is None or (clock.paused and clock.due <= clock.paused_at):
        clock.extension += seconds
        clock.extensions.append(seconds)
    else:
        start = clock.due if clock.paused else max(clock.due, _whole_minute(now))
        before, clock.due = clock.due, schedule.later(start, seconds)
        clock.reminded = clock.delayed_since = None
        clock.extensions.append(clock.due - before)
    return announce(store, clock)


def undo_extension(store: HostStore, now: int) -> dict[str, Path]:
    """The players were told the later date, so they are left some hours' notice of the earlier."""
    clock = _running_clock(store)
    if not clock.extensions:
        raise Refusal("This deadline has not been extended.", "See `pbem status`.")
    seconds = clock.extensions.pop()
    if clock.extension or clock.due is None:
        clock.extension = max(0, clock.extension - seconds)
    else:
        soonest = _whole_minute(clock.paused_at if clock.paused else now) + SHORTEST_NOTICE
        soonest = max(soonest, protected_until(store))
        clock.due, clock.reminded = min(clock.due, max(clock.due - seconds, soonest)), None
    return announce(store, clock)


def begin_holiday(store: HostStore, now: int, side: str, seconds: int) -> None:
    """It follows on from that side's last. Time that was off already is not given twice."""
    clock = read_clock(store)
    clock.holiday_ends[side] = max(now, clock.holiday_ends.get(side, 0)) + seconds
    _end_time_off_at(store, clock, now, max(clock.time_off_until, clock.holiday_ends[side]))


def pause_by_agreement(store: HostStore, now: int, until: int) -> None:
    """It replaces an earlier pause, and so may end that sooner. It cuts no holiday short."""
    clock = read_clock(store)
    _end_time_off_at(store, clock, now, max([until, *clock.holiday_ends.values()]))


def _end_time_off_at(store: HostStore, clock: Clock, now: int, until: int) -> None:
    gained = until - max(now, clock.time_off_until)
    if clock.due is not None and gained:
        moved = _whole_minute(max(clock.due, now) + gained)
        if gained < 0:
            soonest = max(until + SHORTEST_NOTICE, store.agreements().agreed_deadline)
            moved = min(clock.due, max(moved, _whole_minute(soonest)))
        clock.due, clock.reminded, clock.delayed_since = moved, None, None
    clock.time_off_until = _whole_minute(until)
    _end_pause_for_silence(clock)
    save_clock(store, clock)


def put_off_until(store: HostStore, deadline: int) -> None:
    """For a later deadline that the players agreed. Those of later steps heed it by themselves."""
    clock = read_clock(store)
    if clock.due is not None and clock.due < deadline:
        clock.due, clock.reminded, clock.delayed_since = deadline, None, None
        _end_pause_for_silence(clock)
        save_clock(store, clock)


def _end_pause_for_silence(clock: Clock) -> None:
    if clock.paused in (Pause.FOR_SILENCE, Pause.FOR_MAIL):
        clock.paused = clock.paused_until = None


def protected_until(store: HostStore) -> int:
    """Before this time nobody can be late, by the players' own agreement or by a holiday."""
    return max(read_clock(store).time_off_until, store.agreements().agreed_deadline)


def announce(store: HostStore, clock: Clock) -> dict[str, Path]:
    clock.serial += 1
    save_clock(store, clock)
    return tell_everyone(store)


def _whole_minute(moment: int) -> int:
    return moment + -moment % MINUTE


def _schedule(store: HostStore) -> Schedule:
    if store.terms.schedule is None:
        raise Refusal("This game has no deadlines.", "It waits until everyone is in.")
    return store.terms.schedule


def _running_clock(store: HostStore) -> Clock:
    if store.outcome:
        raise Refusal("The game is over.", "Write its archive with `pbem export`.")
    return read_clock(store)
