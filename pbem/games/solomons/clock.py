"""Turns as dates and hours (SO-1, SO-G3)."""

from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.checklist import Checklist
from pbem.engine.scenario import Data

_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_HOURS = 24


class Month(StrEnum):
    JANUARY = "January"
    FEBRUARY = "February"
    MARCH = "March"
    APRIL = "April"
    MAY = "May"
    JUNE = "June"
    JULY = "July"
    AUGUST = "August"
    SEPTEMBER = "September"
    OCTOBER = "October"
    NOVEMBER = "November"
    DECEMBER = "December"


_MONTHS = list(Month)


class Clock(Data, frozen=True):
    year: int
    month: Month
    day: Annotated[int, msgspec.Meta(ge=1, le=31)]
    hour: int
    hours_a_turn: Annotated[int, msgspec.Meta(ge=1, le=12)]
    daylight: tuple[int, ...]

    def __post_init__(self) -> None:
        with Checklist() as check:
            days = _DAYS[_MONTHS.index(self.month)]
            check.require(self.day <= days, f"{self.month} has {days} days", "day")

    def is_day(self, turn: int) -> bool:
        return self.hour_of(turn) in self.daylight

    def hour_of(self, turn: int) -> int:
        return self._hours(turn) % _HOURS

    def is_nightfall(self, turn: int) -> bool:
        return self.is_day(turn - 1) and not self.is_day(turn)

    def date(self, turn: int) -> str:
        """Such as `5 Aug 10:00`."""
        days, hour = divmod(self._hours(turn), _HOURS)
        day, month = self.day + days, _MONTHS.index(self.month)
        while day > _DAYS[month]:
            day, month = day - _DAYS[month], (month + 1) % len(_MONTHS)
        return f"{day} {_MONTHS[month][:3]} {hour:02}:00"

    def first_turn_of(self, wanted: Month) -> int:
        days, month = 1 - self.day, _MONTHS.index(self.month)
        while _MONTHS[month] is not wanted:
            days, month = days + _DAYS[month], (month + 1) % len(_MONTHS)
        return max(1, 1 - (self.hour - days * _HOURS) // self.hours_a_turn)

    def _hours(self, turn: int) -> int:
        return self.hour + (turn - 1) * self.hours_a_turn
