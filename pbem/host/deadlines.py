"""What the passing of time does: running an exchange, or pausing. Times are seconds since 1970."""

from pbem.host.catching_up import catch_up
from pbem.host.clock import Clock, Pause, deadline_from, read_clock, save_clock, start_clock
from pbem.host.computer_orders import still_to_think
from pbem.host.outgoing import tell_everyone
from pbem.host.pauses import pause, resume
from pbem.host.recovery import send_requests
from pbem.host.reminders import reminder_times
from pbem.host.steps import Step, hindrance, take_step
from pbem.host.store import HostStore
from pbem.host.waiting import Awaited, Wait, cannot_be_reached, is_stalled, on_last_miss, waiting
from pbem.record.schedule import DAY, HOUR
from pbem.storage.mail_store import FOR_EVER

LONGEST_DELAY = DAY
"""How long mail that cannot be read may keep a deadline from falling."""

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
    if early:
        _end_pause_if_due(store, wait, now)
    clock = read_clock(store)
    if clock.paused and not (early and store.attendance.is_drawn):
        return None
    is_late = late and _is_past_the_deadline(store, clock, wait, now)
    if is_late and is_stalled(store, wait):
        pause(store, now, Pause.FOR_SILENCE)
    elif is_late and _earns_a_pause_for_mail(store, wait):
        pause(store, now, Pause.FOR_MAIL, until=deadline_from(store, Clock(), now))
    elif (early or is_late) and hindrance(store, wait, force=is_late) is None:
        return None if still_to_think(store) else take_step(store, force=is_late)
    return None


def _is_past_the_deadline(store: HostStore, clock: Clock, wait: Wait, now: int) -> bool:
    schedule = store.terms.schedule
    grace = schedule.grace if schedule and (wait.missing or wait.drafts) else 0
    return clock.due is not None and now > clock.due + grace


def _earns_a_pause_for_mail(store: HostStore, wait: Wait) -> bool:
    """A side that would forfeit unwarned gets one pause, and no other until it is heard from."""
    cut_off = [side for side in on_last_miss(store, wait.missing) if cannot_be_reached(store, side)]
    return bool([side for side in cut_off if store.mail.is_first_sight(f"paused for {side} ")])


def _end_pause_if_due(store: HostStore, wait: Wait, now: int) -> None:
    clock = read_clock(store)
    is_over = clock.paused_until is not None and now >= clock.paused_until
    if clock.paused is Pause.FOR_MAIL:
        at_risk = on_last_miss(store, wait.missing)
        if is_over or not at_risk:
            # The deadline has passed, so the exchange goes on at once.
            clock.paused = clock.paused_until = None
            save_clock(store, clock)
        elif not any(cannot_be_reached(store, side) for side in at_risk):
            resume(store, now)
    elif is_over or (clock.paused is Pause.FOR_SILENCE and not is_stalled(store, wait)):
        resume(store, now)


def run_clock(store: HostStore) -> bool:
    """Start the clock if it can be, and say whether that put a correction in the post."""
    clock = start_clock(store, waiting(store).missing)
    if clock and clock.due and not clock.paused and clock.due > (clock.told or 0) + _SLACK:
        return bool(tell_everyone(store))
    return False


def delay_deadline(store: HostStore, now: int) -> int | None:
    """While some mail cannot be read: until when a deadline that has passed is kept waiting."""
    clock = read_clock(store)
    if (
        store.outcome
        or clock.paused
        or not _is_past_the_deadline(store, clock, waiting(store), now)
    ):
        return None
    if clock.delayed_since is None:
        clock.delayed_since = now
        save_clock(store, clock)
    until = clock.delayed_since + LONGEST_DELAY
    return until if now < until else None


def next_event(store: HostStore, now: int) -> int:
    """When the passing of time alone will next give the host something to do."""
    if store.is_recovering or still_to_think(store):
        return now
    if store.outcome:
        return FOR_EVER
    clock, schedule = read_clock(store), store.terms.schedule
    moments = [*reminder_times(store, clock), clock.paused_until or 0]
    moments += [clock.set_back.went_back_from] if clock.set_back else []
    if schedule and clock.due is not None and not clock.paused:
        moments += [clock.due + 1, clock.due + schedule.grace + 1]
    return min((moment for moment in moments if moment > now), default=FOR_EVER)
