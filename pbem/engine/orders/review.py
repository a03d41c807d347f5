"""What a check says about a set of orders."""

import re
from typing import Any

import msgspec

from pbem.engine.orders.fields import Path

# Not the stop in a name such as "St. Lo" or "Samuel B. Roberts".
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\b[A-Z])\. ")

MOST_PROBLEMS = 100


class Problem(msgspec.Struct, frozen=True):
    """Why one order cannot stand."""

    path: Path
    text: str
    rule: str = ""
    line: int | None = None

    def __str__(self) -> str:
        if not self.rule:
            return self.text
        cause, *remedy = _SENTENCE_END.split(self.text, maxsplit=1)
        return " ".join([f"{cause.removesuffix('.')} ({self.rule}).", *remedy])


class Forecast(msgspec.Struct, frozen=True):
    """What an order will do if the enemy does nothing."""

    path: Path
    text: str
    figures: dict[str, Any] = {}
    """The desk writes `cost` and `allowance`, if they are here, at the end of the way."""
    warning: bool = False
    """The order is legal, but may not be what the player wants."""
    way: tuple[str, ...] = ()
    """For a move, the places on the chart that it passes through, from its start to its end."""


def first_of(problems: list[Problem]) -> tuple[Problem, ...]:
    """As many as anyone would read, and a count of the rest."""
    shown, rest = problems[:MOST_PROBLEMS], problems[MOST_PROBLEMS:]
    more = f"There are more mistakes from here on: {len(rest):,}."
    return (*shown, Problem((), more, line=rest[0].line)) if rest else tuple(shown)
