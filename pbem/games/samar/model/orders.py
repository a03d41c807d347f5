"""What a commodore can signal, to a group or to one ship."""

from enum import StrEnum
from functools import lru_cache

import msgspec
from msgspec.structs import asdict, force_setattr, replace

from pbem.engine.scenario import Data
from pbem.games.samar.model.sea import INITIALS

NEAREST = "nearest"


class Verb(StrEnum):
    STEER = "steer"
    MAKE_FOR = "make for"
    CHASE = "chase"
    CUT_OFF = "cut off"
    FLEE = "flee"
    SCREEN = "screen"
    TOW = "tow"
    STOP = "stop"


class Move(Data, frozen=True):
    do: Verb
    object: str | None = msgspec.field(default=None, name="with")

    def __post_init__(self) -> None:
        if self.do is Verb.STEER and self.object in INITIALS:
            force_setattr(self, "object", INITIALS[self.object])

    def __str__(self) -> str:
        return f"{self.do} {self.object or ''}".strip()


class Launch(StrEnum):
    WITHIN = "within"
    HOLD = "hold"


class TorpedoOrder(Data, frozen=True):
    do: Launch
    range: int | None = msgspec.field(default=None, name="with")

    def __str__(self) -> str:
        return "hold torpedoes" if self.range is None else f"torpedoes within {self.range}"


class Answer(StrEnum):
    """A ship's yes or no needs a third value, None, to mean that it does as its group does."""

    YES = "yes"
    NO = "no"


class Stragglers(StrEnum):
    LEAVE = "leave"
    WAIT = "wait"


class Signal(Data, frozen=True):
    """Standing orders. Where a ship's own orders leave a field empty, her group's apply."""

    move: Move | None = None
    distance: int | None = None
    smoke: Answer | None = None
    targets: tuple[str, ...] = ()
    torpedoes: TorpedoOrder | None = None
    after_launch: Move | None = None
    stragglers: Stragglers | None = None
    exit: Answer | None = None

    def over(self, general: "Signal") -> "Signal":
        """These orders, with their empty fields filled from `general`."""
        return _over(self, general)


@lru_cache(maxsize=1024)
def _over(own: Signal, general: Signal) -> Signal:
    given = {key: value for key, value in asdict(own).items() if value not in (None, ())}
    return replace(general, **given)


NO_SIGNAL = Signal()
CANCELLED = Signal(
    move=Move(Verb.STOP),
    distance=1,
    smoke=Answer.NO,
    torpedoes=TorpedoOrder(Launch.HOLD),
    stragglers=Stragglers.LEAVE,
    exit=Answer.NO,
)
"""What is left of a group's orders after `none`."""


class SideOrders(Data, frozen=True):
    set_up: dict[str, str] = {}
    air: dict[str, str | None] = {}
    groups: dict[str, Signal] = {}
    ships: dict[str, Signal] = {}
