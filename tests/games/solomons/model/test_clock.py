"""Turns as dates and hours."""

import pytest

from pbem.games.solomons.model.clock import Clock, Month


def clock(year=1942, month=Month.AUGUST, day=5, hour=10):
    return Clock(year=year, month=month, day=day, hour=hour, hours_a_turn=6, daylight=(10, 16))


@pytest.mark.rule("SO-1")
@pytest.mark.parametrize(
    ("turn", "date"),
    [(107, "31 Aug 22:00"), (108, "1 Sep 04:00"), (595, "31 Dec 22:00"), (596, "1 Jan 04:00")],
)
def test_months_and_years_roll_over(turn, date):
    assert clock().date(turn) == date


def test_a_leap_day_in_the_following_year_is_counted():
    assert clock(1943, Month.DECEMBER, 31).date(241) == "29 Feb 10:00"


def test_two_day_turns_are_followed_by_nightfall_and_another_night_turn():
    assert [clock().is_day(turn) for turn in range(1, 6)] == [True, True, False, False, True]
    assert [turn for turn in range(1, 9) if clock().is_nightfall(turn)] == [3, 7]


def test_the_opening_month_starts_with_the_first_turn():
    assert clock().first_turn_of(Month.AUGUST) == 1


def test_a_game_can_start_on_the_last_day_of_a_month_but_no_later():
    assert clock(month=Month.SEPTEMBER, day=30).date(1) == "30 Sep 10:00"
    with pytest.raises(ValueError, match="September has 30 days"):
        clock(month=Month.SEPTEMBER, day=31)
