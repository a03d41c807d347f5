"""All that one side may know, as plain data."""

from enum import StrEnum
from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.events import EventT
from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Problem
from pbem.engine.prose import listed
from pbem.engine.tabletop.battles import BattleView

KnownT = TypeVar("KnownT")
T = TypeVar("T")


class Outcome(msgspec.Struct, frozen=True):
    """How a game ended. A draw has no winners."""

    winners: tuple[str, ...]
    grade: str

    def __str__(self) -> str:
        return (
            f"{listed(self.winners)} won {self.grade}" if self.winners else f"a draw {self.grade}"
        )


class Message(msgspec.Struct, frozen=True):
    """What one player wrote to another with their orders."""

    sender: str
    to: str
    """A side, or `all`."""
    text: str


class Power(StrEnum):
    """The kinds of ruling."""

    LOOK = "look"
    HANDOVER = "handover"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    VACANCY = "vacancy"
    OFFER = "offer"
    ACCEPTANCE = "acceptance"
    REFUSAL = "refusal"
    WITHDRAWAL = "withdrawal"
    AGREEMENT = "agreement"
    HOLIDAY = "holiday"
    # Each of these closes the open exchange unplayed.
    REPLACEMENT = "replacement"
    AMENDMENT = "amendment"
    RERUN = "rerun"
    VOIDING = "voiding"
    ENDING = "ending"
    CONCESSION = "concession"
    DRAW = "draw"

    @property
    def closes_the_exchange(self) -> bool:
        return self.ends_the_game or self in ("replacement", "amendment", "rerun", "voiding")

    @property
    def ends_the_game(self) -> bool:
        return self in ("ending", "concession", "draw")


class Motion(StrEnum):
    """What a player can propose."""

    DRAW = "draw"
    PAUSE = "pause"
    DEADLINE = "deadline"
    HOLIDAY = "holiday"
    # Each of these is against a side that is absent.
    CLAIM = "claim"
    COMPUTER = "computer"
    NEWCOMER = "newcomer"


class Ruling(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something done outside the game's own rules. Every side sees this much of it."""

    power: Power
    reason: str = ""
    side: str | None = None
    level: Literal["easy", "hard"] | UnsetType = UNSET
    """Of the computer, in a handover. Unset for normal. All of these three are, in format 1."""
    motion: Motion | UnsetType = UNSET
    """Set if it is the players' doing, and not the host's."""
    against: str | UnsetType = UNSET
    """The absent side that an offer is about."""


class View(msgspec.Struct, Generic[KnownT, EventT], frozen=True):
    """The only way out of a game's state."""

    side: str
    exchange: int
    """The exchange that this view answers. The set-up is 0, and a ruling can use up a number."""
    known: KnownT
    events: tuple[EventT, ...]
    outcome: Outcome | None = None
    orders: Orders | None = None
    """This side's orders, as they were played."""
    dropped: tuple[Problem, ...] = ()
    messages: tuple[Message, ...] = ()
    absent: tuple[str, ...] = ()
    """Sides that had orders to give, and whose players gave none."""
    computer: tuple[str, ...] = ()
    """Sides whose orders the computer wrote."""
    rulings: tuple[Ruling, ...] = ()
    battles: tuple[BattleView, ...] | UnsetType = UNSET
    """Set while play is stopped for battles by hand. The view then shows nothing else new."""

    @property
    def is_stopped(self) -> bool:
        """A game that is ended at a stop has no battle left to fight."""
        return self.battles is not UNSET and self.outcome is None

    def happened(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def is_unplayed(self) -> bool:
        """Whether a ruling closed the exchange, and no turn was played."""
        return not self.is_rerun and any(each.power.closes_the_exchange for each in self.rulings)

    @property
    def is_rerun(self) -> bool:
        return any(ruling.power is Power.RERUN for ruling in self.rulings)
