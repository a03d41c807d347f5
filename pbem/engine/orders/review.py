"""What a check says about a set of orders."""

import re
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.orders.fields import Path

# Not the stop in a name such as "St. Lo" or "Samuel B. Roberts".
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\b[A-Z])\. ")

MOST_PROBLEMS = 100


class Fix(msgspec.Struct, frozen=True):
    """The one change that puts an order right. The desk makes a button of it."""

    label: str
    """Such as `Return to Townsville`."""
    path: Path
    """Of the field to change, which need not be the one at fault."""
    value: Any
    """In the shape of that field. None disbands a group."""
    typed: str = ""
    """The same change as a line of the order file. pbem fills this in."""


class Problem(msgspec.Struct, frozen=True):
    """Why one order cannot stand, in words that suit both the desk and the file."""

    path: Path
    text: str
    rule: str = ""
    line: int | None = None
    fix: Fix | UnsetType = UNSET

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
    """The desk writes `cost` and `allowance`, if they are here, where the move ends. A line with
    a `total` is a shop's running total."""
    warning: bool = False
    """The order is legal, but may not be what the player wants."""
    way: tuple[str, ...] = ()
    """For a move, the places on the chart that it passes through, from its start to its end."""
    stop: int | None = None
    """The index in `way` of the place where this turn's move ends, if it goes on afterwards."""
    aim: tuple[str, str] | None = None
    """For an attack, the counter or place that it comes from, and the one that it is aimed at."""
    fix: Fix | None = None
    purpose: str = ""
    """A word such as `search`, if the `aim` is no attack. The desk writes it there."""
    back_to: str = ""
    """The place that it returns to after its `way`, by a route that is not played out."""
    is_void: bool = False
    """The order cannot take effect at all, so the desk's menus leave it out."""


class Survey(msgspec.Struct, frozen=True):
    """What the unit in hand sees and can reach, by the names of places on the chart."""

    origin: str
    reaches: tuple[str, ...] = ()
    """Where it could end this turn's move."""
    sees: tuple[str, ...] = ()
    blocked: dict[str, tuple[str, str]] = {}
    """For each place that it cannot see, the place that is in the way and what stands there."""


def needless_order(path: Path, cause: str, before: Any, remedy: str = "Undo it.") -> Forecast:
    """A warning for a changed order that its unit cannot act on, as when it `has no carrier`."""
    text = f"{path[-2]} {cause}, so its order for {path[-1]} does nothing. {remedy}"
    return Forecast(path, text, warning=True, fix=Fix("Undo it", path, before), is_void=True)


def first_of(problems: list[Problem]) -> tuple[Problem, ...]:
    """As many as anyone would read, and a count of the rest."""
    shown, rest = problems[:MOST_PROBLEMS], problems[MOST_PROBLEMS:]
    more = f"There are more mistakes from here on: {len(rest):,}."
    return (*shown, Problem((), more, line=rest[0].line)) if rest else tuple(shown)
