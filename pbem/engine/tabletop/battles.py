"""What is stored of a battle that play has stopped for."""

from enum import StrEnum
from typing import Any

import msgspec

from pbem.engine.dice import Throw
from pbem.engine.orders.fields import Orders

DAMAGE = "damage"

Result = dict[str, dict[str, dict[str, int]]]
"""By side and unit: its `damage` in all, its counts, and its ticks as 1. Only what has changed."""


class Participant(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line of a battle sheet. Both sides see its name, hull and damage."""

    side: str
    name: str
    hull: int = 0
    """The damage that destroys it. 0 for a line with only counts and ticks, such as a force's."""
    damage: int = 0
    flies: bool = False
    """If so, it is either lost or not."""
    counts: dict[str, int] = {}
    """What it can spend or lose in the battle, each with the most that the reader knows of."""
    ticks: tuple[str, ...] = ()
    """What it can do or not, such as `withdrew`."""


class Situation(msgspec.Struct, frozen=True):
    """All that one side is told of a battle. Each side's lists the same units."""

    units: tuple[Participant, ...]
    facts: dict[str, Any] = {}
    """The game's own, as plain data. Its report puts them into words."""


class Word(msgspec.Struct, frozen=True):
    """A side's latest word on a battle."""

    result: Result | None
    """None leaves it to the dice."""


class Settled(StrEnum):
    AGREED = "agreed"
    UNANSWERED = "unanswered"
    RULED = "ruled"
    DICE_BY_CONSENT = "dice by consent"
    NONE_ENTERED = "none entered"

    @property
    def is_by_hand(self) -> bool:
        return self in (Settled.AGREED, Settled.UNANSWERED, Settled.RULED)

    @property
    def label(self) -> str:
        return "fought by hand" if self.is_by_hand else "left to the dice"

    @property
    def sentence(self) -> str:
        return {
            Settled.AGREED: "Both sides signed its result.",
            Settled.UNANSWERED: "One side's result went unanswered, and stands.",
            Settled.RULED: "The host ruled, and upheld one side's result.",
            Settled.DICE_BY_CONSENT: "Both sides left it to the dice.",
            Settled.NONE_ENTERED: "Neither side entered a result, so it was left to the dice.",
        }[self]


class Settlement(msgspec.Struct, frozen=True):
    how: Settled
    result: Result | None
    """None if the dice decide."""


class Battle(msgspec.Struct, kw_only=True):
    key: str
    situations: dict[str, Situation]
    asked: tuple[str, ...]
    """The sides whose answer is awaited."""
    words: dict[str, Word] = {}
    calls: int = 0
    """How many exchanges have asked for its result."""
    is_disputed: bool = False
    ruled_for: str | None = None
    """The side whose result a ruling upheld. A word for the dice cannot be upheld."""
    settled: Settlement | None = None

    @property
    def settlement(self) -> Settlement | None:
        upheld = self.words.get(self.ruled_for or "")
        if self.settled is None and upheld and upheld.result is not None:
            return Settlement(Settled.RULED, upheld.result)
        return self.settled


class Stop(msgspec.Struct):
    """An exchange that is half played. The rest of the state is as it was before that exchange."""

    orders: dict[str, Orders]
    throws: tuple[Throw, ...]
    """The dice that have fallen in it so far."""
    battles: list[Battle]
    """Those on offer now."""
    earlier: list[Battle] = []


class BattleView(msgspec.Struct, frozen=True):
    """A battle on offer, as one of its sides knows it."""

    situation: Situation
    words: dict[str, Word]
    is_asked: bool
    calls: int
    is_disputed: bool
    settled: Settled | None

    @property
    def needs_a_ruling(self) -> bool:
        return self.is_disputed and self.settled is None
