"""A game's deadline policy, which is part of its terms. Times are seconds since 1970."""

import re
from datetime import datetime, time, timedelta
from enum import StrEnum
from itertools import count
from typing import Annotated, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

import msgspec

from pbem.engine.prose import counted, hint, listed, matching
from pbem.errors import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST_NOTICE = 12 * HOUR
"""A fixed deadline that falls sooner than this after a report is passed over for the next."""

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LONGEST = 366 * DAY
_NEEDS_NO_YEAR = 150 * DAY

Seconds = Annotated[int, msgspec.Meta(ge=0, le=LONGEST)]


class MissedTurn(StrEnum):
    WAIT = "wait"
    STANDING_ORDERS = "standing orders"
    COMPUTER = "computer"


class Schedule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Either an interval, or weekdays (0 is Monday) and a minute of the day."""

    interval: Seconds = 0
    weekdays: tuple[Annotated[int, msgspec.Meta(ge=0, le=6)], ...] = ()
    minute: Annotated[int, msgspec.Meta(ge=0, lt=24 * 60)] = 0
    zone: str = "UTC"
    grace: Seconds = 0
    reminder: Seconds = 0

    def __post_init__(self) -> None:
        if bool(self.interval) == bool(self.weekdays):
            raise ValueError("a schedule has either an interval or weekdays")
        _zone(self.zone)

    @classmethod
    def read(
        cls, deadline: str, zone: str = "UTC", grace: str = "0", reminder: str = "1 day"
    ) -> Self:
        """From words such as `3 days` or `Mon, Thu 18:00`."""
        fixed = re.fullmatch(r"(.*?)\s*(?:at\s+)?([01]?\d|2[0-3]):([0-5]\d)", deadline.strip())
        interval = read_duration(deadline) if not fixed and re.match(r"\s*\d", deadline) else 0
        if not (fixed or interval):
            remedy = 'Write an interval such as "3 days", or days and a time: "Mon,Thu 18:00".'
            raise Refusal(f'"{deadline}" is not a deadline.', remedy)
        return cls(
            interval=interval,
            weekdays=_weekdays(fixed[1]) if fixed else (),
            minute=60 * int(fixed[2]) + int(fixed[3]) if fixed else 0,
            zone=_zone_name(zone),
            grace=read_duration(grace),
            reminder=read_duration(reminder),
        )

    def due(self, start: int) -> int:
        """The deadline for a report sent at this time."""
        if self.interval:
            return self.later(start + -start % MINUTE, self.interval)
        zone = _zone(self.zone)
        today, at = datetime.fromtimestamp(start, zone).date(), time(*divmod(self.minute, 60))
        days = (today + timedelta(days=ahead) for ahead in count())
        slots = (datetime.combine(day, at, zone) for day in days if day.weekday() in self.weekdays)
        return next(int(s.timestamp()) for s in slots if s.timestamp() >= start + SHORTEST_NOTICE)

    def later(self, moment: int, seconds: int) -> int:
        """Whole days keep the time on the wall across a change of the clocks."""
        if seconds % DAY:
            return moment + seconds
        local = datetime.fromtimestamp(moment, _zone(self.zone))
        return int((local + timedelta(seconds=seconds)).timestamp())

    def spell(self, moment: int, now: int | None = None) -> str:
        return spell_moment(moment, self.zone, now)

    def __str__(self) -> str:
        if self.interval:
            when = f"{spell_duration(self.interval)} after each report is sent"
        else:
            days = listed(_WEEKDAYS[day] for day in self.weekdays)
            when = f"on {days} at {self.minute // 60:02}:{self.minute % 60:02} {_place(self.zone)}"
        return when + (f", with {spell_duration(self.grace)} of grace" if self.grace else "")


def read_duration(text: str) -> int:
    """Seconds, from words such as `36h` or `2 days 12 hours`."""
    part = r"(\d{1,6})\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)\b[\s,]*"
    words = text.strip().lower()
    if words in ("0", "none"):
        return 0
    if re.fullmatch(f"(?:{part})+", words):
        sizes = {name[0]: size for name, size in _UNITS.items()}
        seconds = sum(int(number) * sizes[unit[0]] for number, unit in re.findall(part, words))
        if seconds <= LONGEST:
            return seconds
    raise Refusal(
        f'"{text}" is not a length of time up to a year.', 'Write it as "36h" or "3 days".'
    )


def read_moment(text: str, now: int, zone: str) -> int:
    """A time to come, from a date such as `2027-01-10 18:00` or a length such as `2 weeks`."""
    remedy = 'Write it as "2027-01-10", "2027-01-10 18:00" or "2 weeks".'
    try:
        local = datetime.fromisoformat(text.strip())
        moment = int(local.replace(tzinfo=local.tzinfo or _zone(zone)).timestamp())
    except (ValueError, OverflowError):
        try:
            moment = now + read_duration(text)
        except Refusal:
            raise Refusal(f'"{text}" is not a date or a length of time.', remedy) from None
    if not now < moment <= now + LONGEST:
        raise Refusal(f'"{text}" is not within the coming year.', remedy)
    return moment


def spell_moment(moment: int, zone: str, now: int | None = None) -> str:
    """With its year if that is far from `now`."""
    local = datetime.fromtimestamp(moment, _zone(zone))
    year = f" {local.year}" if now is not None and abs(moment - now) > _NEEDS_NO_YEAR else ""
    return (
        f"{_WEEKDAYS[local.weekday()]} {local.day} {local:%B}{year}, {local:%H:%M} {_place(zone)}"
    )


def _place(zone: str) -> str:
    return "UTC" if zone == "UTC" else f"{zone.rpartition('/')[2].replace('_', ' ')} time"


def roughly(seconds: int) -> str:
    """A length of time in one unit, rounded down."""
    unit = "day" if seconds >= 2 * DAY else "hour" if seconds >= 2 * HOUR else "minute"
    return counted(seconds // _UNITS[unit], unit)


def spell_duration(seconds: int) -> str:
    unit = next((name for name, size in _UNITS.items() if not seconds % size), "minute")
    return counted(seconds // _UNITS[unit], unit)


def _weekdays(text: str) -> tuple[int, ...]:
    days: set[int] = set()
    for word in re.findall(r"[^\s,]+", text.lower()):
        starts = [n for n, day in enumerate(_WEEKDAYS) if f"{day.lower()}s".startswith(word)]
        if word == "daily":
            days.update(range(7))
        elif len(starts) == 1:
            days.update(starts)
        elif word not in ("and", "every"):
            raise Refusal(f'No weekday is called "{word}".', hint(word, _WEEKDAYS))
    if not days:
        raise Refusal(
            "That deadline names no day.", 'Write it as "Mon,Thu 18:00" or "daily 18:00".'
        )
    return tuple(sorted(days))


def _zone_name(typed: str) -> str:
    if typed == "UTC":
        return typed
    zones = sorted(available_timezones())
    if found := matching(typed, zones):
        return found[0]
    by_city = {zone.rpartition("/")[2]: zone for zone in zones}
    cities = matching(typed, by_city)
    remedy = f"Did you mean {by_city[cities[0]]}?" if cities else hint(typed, zones)
    raise Refusal(f'No time zone is called "{typed}".', remedy)


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, OSError) as error:
        raise ValueError(f"no time zone is called {name}") from error
