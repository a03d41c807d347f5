"""Turns as dates and hours (SO-1, SO-G3)."""

from calendar import monthrange
from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.checklist import Checklist
from pbem.engine.scenario import Data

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
    hour: Annotated[int, msgspec.Meta(ge=0, le=23)]
    hours_a_turn: Annotated[int, msgspec.Meta(ge=1, le=12)]
    daylight: tuple[int, ...]

    def __post_init__(self) -> None:
        with Checklist() as check:
            days = self._days_in(_MONTHS.index(self.month))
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
        while day > (length := self._days_in(month)):
            day, month = day - length, month + 1
        return f"{day} {_MONTHS[month % len(_MONTHS)][:3]} {hour:02}:00"

    def first_turn_of(self, wanted: Month) -> int:
        days, month = 1 - self.day, _MONTHS.index(self.month)
        while _MONTHS[month % len(_MONTHS)] is not wanted:
            days, month = days + self._days_in(month), month + 1
        return max(1, 1 - (self.hour - days * _HOURS) // self.hours_a_turn)

    def _days_in(self, months_on: int) -> int:
        """Months are counted from the January of the first year."""
        years_on, month = divmod(months_on, len(_MONTHS))
        return monthrange(self.year + years_on, month + 1)[1]

    def _hours(self, turn: int) -> int:
        return self.hour + (turn - 1) * self.hours_a_turn
