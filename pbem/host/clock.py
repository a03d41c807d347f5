"""The clock on the step that the game is waiting for. Times are seconds since 1970."""

from enum import StrEnum

import msgspec

from pbem.engine.canonical import canonical
from pbem.host.disputes import open_battles
from pbem.host.store import HostStore
from pbem.record.schedule import DAY


class Pause(StrEnum):
    BY_THE_HOST = "by the host"
    FOR_SILENCE = "because nobody has answered"
    FOR_MAIL = "because mail is not reaching a side that would forfeit"


class SetBack(msgspec.Struct):
    """The machine's clock went back. Either time may prove to be the wrong one."""

    went_back_from: int
    started: int | None = None
    due: int | None = None
    """These two are the step's own from before, while it is still the same step."""


class Clock(msgspec.Struct):
    serial: int = 0
    """Rises with every change that players are told of."""
    announced_by: tuple[int, int] = (0, 0)
    """The first and last outbox numbers of the files that open this step."""
    started: int | None = None
    due: int | None = None
    told: int | None = None
    """The deadline that went out with the step's first file, before the clock had started."""
    extension: int = 0
    """Granted while no deadline was running."""
    reminded: int | None = None
    """When the latest reminder went."""
    paused: Pause | None = None
    paused_at: int = 0
    paused_until: int | None = None
    extensions: list[int] = []
    """How far each `extend` of this step moved its deadline, so that it can be taken back."""
    delayed_since: int | None = None
    """When mail that could not be read first kept this deadline from falling."""
    chases: dict[str, int] = {}
    """How often each side has been chased in this step."""
    chased_at: dict[str, int] = {}
    set_back: SetBack | None = None
    made_up_to: int | None = None
    """The deadline already allows for a club's being down until then."""
    time_off_until: int = 0
    """The end of the players' pauses and holidays. No period begins before it."""
    holiday_ends: dict[str, int] = {}


def read_clock(store: HostStore) -> Clock:
    stored = store.clock()
    return msgspec.json.decode(stored, type=Clock) if stored else Clock()


def save_clock(store: HostStore, clock: Clock) -> None:
    store.set_clock(canonical(clock).decode())


def reset_clock(store: HostStore, posted_before: int) -> None:
    """A new step has begun. Its clock waits for the files posted since to be sent."""
    old = read_clock(store)
    clock = Clock(old.serial + 1, (posted_before + 1, store.mail.last_posted()))
    clock.set_back = SetBack(old.set_back.went_back_from) if old.set_back else None
    clock.time_off_until, clock.holiday_ends = old.time_off_until, old.holiday_ends
    if old.paused is Pause.BY_THE_HOST:
        clock.paused, clock.paused_at = old.paused, old.paused_at
        clock.paused_until = old.paused_until
    save_clock(store, clock)


def deadline_from(store: HostStore, clock: Clock, start: int) -> int | None:
    schedule = store.terms.schedule
    if schedule is None or not store.open_exchange or store.outcome:
        return None
    if store.attendance.vacant or store.is_recovering:
        return None
    due, battles = schedule.due(max(start, clock.time_off_until)), open_battles(store)
    if battles and not store.lock:
        if all(each.is_disputed for each in battles):
            return None
        if any(each.calls == 0 for each in battles):
            due = schedule.later(due, (store.terms.battle_days or 0) * DAY)
    return schedule.later(max(due, store.agreements().agreed_deadline), clock.extension)


def start_clock(store: HostStore, awaited: list[str]) -> Clock | None:
    """Start it from the sending of the last of this step's files to a side that must answer."""
    clock = read_clock(store)
    sent = store.queue.sending_times(*clock.announced_by)
    times = [moment for moment in sent.values() if moment]
    if clock.started is not None or not times or not all(sent.get(s, True) for s in awaited):
        return None
    clock.started = max(times)
    clock.due = deadline_from(store, clock, clock.started)
    clock.serial, clock.extension = clock.serial + 1, 0
    save_clock(store, clock)
    return clock
