from datetime import datetime

import pytest

from pbem import Refusal, Schedule


def moment(text):
    return int(datetime.fromisoformat(text).timestamp())


@pytest.mark.parametrize(
    ("deadline", "zone", "sent", "due"),
    [
        ("3 days", "UTC", "2027-01-05T10:00:30Z", "2027-01-08T10:01Z"),
        ("Mon, Thu 18:00", "Australia/Sydney", "2027-01-05T09:00+11:00", "2027-01-07T18:00+11:00"),
        # Too little notice for Thursday.
        ("mondays and thursdays at 18:00", "UTC", "2027-01-07T17:00Z", "2027-01-11T18:00Z"),
        ("daily 6:00", "UTC", "2027-01-07T06:05Z", "2027-01-08T06:00Z"),
        # London's clocks go forward on 28 March 2027, and back on 31 October.
        ("2 days", "Europe/London", "2027-03-27T18:00Z", "2027-03-29T18:00+01:00"),
        ("36h", "Europe/London", "2027-03-27T18:00Z", "2027-03-29T07:00+01:00"),
        ("Mon 18:00", "europe/london", "2027-10-29T12:00+01:00", "2027-11-01T18:00Z"),
        ("Sun 01:30", "Europe/London", "2027-03-26T12:00Z", "2027-03-28T02:30+01:00"),
        ("Sun 01:30", "Europe/London", "2027-10-29T12:00Z", "2027-10-31T01:30+01:00"),
    ],
)
def test_when_orders_are_due(deadline, zone, sent, due):
    assert Schedule.read(deadline, zone).due(moment(sent)) == moment(due)


def test_a_deadline_is_spelt_in_its_own_zone():
    schedule = Schedule.read("Fri 18:00", "Australia/Sydney", grace="6 hours")
    assert schedule.spell(moment("2027-01-08T07:00Z")) == "Friday 8 January, 18:00 Sydney time"
    assert str(schedule) == "on Friday at 18:00 Sydney time, with 6 hours of grace"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("soon",), "not a deadline"),
        (("3",), "not a length of time"),
        (("0 days",), "not a deadline"),
        (("2 months",), "not a length of time"),
        (("Frday 18:00",), "Did you mean Friday"),
        (("T 18:00",), "No weekday"),
        (("18:00",), "names no day"),
        (("3d", "Sydney"), "Did you mean Australia/Sydney"),
        (("3d", "../etc/passwd"), "No time zone"),
    ],
)
def test_a_mistake_is_named(words, cause):
    with pytest.raises(Refusal, match=cause):
        Schedule.read(*words)
