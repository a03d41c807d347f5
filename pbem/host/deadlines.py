"""What the passing of time does: running, reminding and pausing. Times are seconds since 1970."""

from pathlib import Path

from pbem.errors import Refusal
from pbem.host.catching_up import catch_up
from pbem.host.clock import Clock, Pause, deadline_from, read_clock, save_clock, start_clock
from pbem.host.outgoing import send_bulletin, send_call, send_report, tell_everyone
from pbem.host.recovery import remind_witnesses, send_requests
from pbem.host.steps import Awaited, Step, Wait, hindrance, take_step, waiting
from pbem.host.store import HostStore
from pbem.record.schedule import HOUR, MINUTE, MissedTurn, Schedule
from pbem.storage.mail_store import FOR_EVER

# A deadline that turns out this little later than was announced is not worth another mail.
_SLACK = HOUR


def take_due_step(store: HostStore, now: int, *, early: bool, late: bool) -> Step | None:
    """Take the next step: with `early` if everyone is in, and with `late` if time is up."""
    if store.outcome and not store.is_recovering:
        return None
    wait = waiting(store)
    if wait.what is Awaited.RECOVERY_REPLIES:
        send_requests(store)
        return catch_up(store, force=False) if early and not wait.missing else None
    run_clock(store)
    clock, schedule = read_clock(store), store.terms.schedule
    if clock.paused is Pause.FOR_SILENCE and early and not wait.is_silent:
        resume(store, now)
        clock = read_clock(store)
    if clock.paused:
        return None
    grace = schedule.grace if schedule and (wait.missing or wait.drafts) else 0
    is_late = late and clock.due is not None and now > clock.due + grace
    # A side that missed the lock cannot end a silence, so then the exchange is voided instead.
    if is_late and wait.is_silent and wait.missing and not wait.shut_out:
        pause(store, now, Pause.FOR_SILENCE)
    elif (early or is_late) and hindrance(store, wait, force=is_late) is None:
        return take_step(store, force=is_late)
    return None


def run_clock(store: HostStore) -> bool:
    """Start the clock if it can be, and say whether that put a correction in the post."""
    clock = start_clock(store, waiting(store).missing)
    if clock and clock.due and not clock.paused and clock.due > (clock.told or 0) + _SLACK:
        return bool(tell_everyone(store))
    return False


def remind(store: HostStore, now: int) -> dict[str, Path]:
    """Once ahead of the deadline, and once after it if the game is still waiting."""
    if store.is_recovering:
        return remind_witnesses(store, now)
    clock = read_clock(store)
    if not any((clock.reminded or 0) < moment <= now for moment in _reminders(store, clock)):
        return {}
    clock.reminded = now
    save_clock(store, clock)
    wait: Wait = waiting(store)
    late = {side: reader for side, reader in store.readers().items() if side in wait.missing}
    for side in (side for side in late if store.mail.has_bounced(side)):
        send_report(store, side, store.side(side)["quoted"])
        send_call(store, side)
    return {side: send_bulletin(store, side, reader, "reminder") for side, reader in late.items()}


def next_event(store: HostStore, now: int) -> int:
    """When the passing of time alone will next give the host something to do."""
    if store.is_recovering:
        return now
    clock, schedule = read_clock(store), store.terms.schedule
    if schedule is None or clock.due is None or clock.paused:
        return FOR_EVER
    moments = (*_reminders(store, clock), clock.due + 1, clock.due + schedule.grace + 1)
    return min((moment for moment in moments if moment > now), default=FOR_EVER)


def _reminders(store: HostStore, clock: Clock) -> list[int]:
    schedule = store.terms.schedule
    if schedule is None or clock.due is None or clock.started is None or clock.paused:
        return []
    ahead = clock.due - min(schedule.reminder, (clock.due - clock.started) // 2)
    moments = [ahead] if schedule.reminder else []
    if schedule.grace or store.terms.missed_turn is MissedTurn.WAIT:
        moments.append(clock.due)
    return moments


def pause(store: HostStore, now: int, why: Pause = Pause.BY_THE_HOST) -> dict[str, Path]:
    clock = _running_clock(store)
    if clock.paused is Pause.BY_THE_HOST:
        raise Refusal("The game is already paused.", "Go on with `pbem resume`.")
    clock.paused, clock.paused_at = why, now
    return _announce(store, clock)


def resume(store: HostStore, now: int) -> dict[str, Path]:
    """The sides get back the time that they had left, or a whole period if they had none."""
    clock = _running_clock(store)
    if clock.paused is None:
        raise Refusal("The game is not paused.", "See `pbem status`.")
    if clock.due is not None and clock.started is not None:
        left = clock.due - max(clock.paused_at, clock.started)
        clock.due = (
            now + left + -(now + left) % MINUTE if left > 0 else deadline_from(store, clock, now)
        )
        clock.started, clock.extension = now, 0
    clock.paused = clock.reminded = None
    return _announce(store, clock)


def extend(store: HostStore, seconds: int, now: int) -> dict[str, Path]:
    """From the deadline, or from now if that has passed."""
    clock, schedule = _running_clock(store), _schedule(store)
    if clock.due is None or (clock.paused and clock.due <= clock.paused_at):
        clock.extension += seconds
    else:
        start = clock.due if clock.paused else max(clock.due, now + -now % MINUTE)
        clock.due, clock.reminded = schedule.later(start, seconds), None
    return _announce(store, clock)


def _schedule(store: HostStore) -> Schedule:
    if store.terms.schedule is None:
        raise Refusal("This game has no deadlines.", "It waits until everyone is in.")
    return store.terms.schedule


def _running_clock(store: HostStore) -> Clock:
    if store.outcome:
        raise Refusal("The game is over.", "Write its archive with `pbem export`.")
    return read_clock(store)


def _announce(store: HostStore, clock: Clock) -> dict[str, Path]:
    clock.serial += 1
    save_clock(store, clock)
    return tell_everyone(store)
