"""What a stack can be told to do (TA-B13)."""

from enum import StrEnum

import msgspec

from pbem.engine.scenario import Data
from pbem.games.tarawa.model.ground import Facing


class Pace(StrEnum):
    NORMAL = "normal"
    ASSAULT = "assault"
    DOUBLE = "double"


class Prefer(StrEnum):
    VEHICLES = "vehicles"
    INFANTRY = "infantry"


class Again(StrEnum):
    ADJACENT = "adjacent"
    ALWAYS = "always"
    NEVER = "never"


class Otherwise(StrEnum):
    NEAREST = "nearest"
    AREA = "area"
    HOLD = "hold"


class Repeat(StrEnum):
    UNTIL_BROKEN = "until broken"
    SAME = "same"
    NEXT = "next"
    STOP = "stop"


class Pivot(StrEnum):
    IF_NEEDED = "if needed"
    YES = "yes"
    NO = "no"


class Stragglers(StrEnum):
    PRESS_ON = "press on"
    HALT = "halt"


class AtWire(StrEnum):
    CROSS = "cross"
    WAIT = "wait"
    AVOID = "avoid"


class Interdict(StrEnum):
    UNLESS_CONCEALED = "unless concealed"
    YES = "yes"
    NO = "no"


class Odds(StrEnum):
    ANY = "any"
    HALF = "1-2"
    EVEN = "1-1"
    BETTER = "3-2"
    DOUBLE = "2-1"
    TRIPLE = "3-1"

    def are_met(self, ours: float, theirs: float) -> bool:
        if self is Odds.ANY:
            return True
        attack, defence = map(int, self.split("-"))
        return ours * defence >= theirs * attack


class Hatch(StrEnum):
    CLOSED = "closed"
    OPEN = "open"


class When(StrEnum):
    ASHORE = "ashore"
    NOW = "now"
    AT = "at"
    NEVER = "never"


class Unload(Data, frozen=True):
    do: When
    at: str | None = msgspec.field(default=None, name="with")


class StackOrders(Data, frozen=True, omit_defaults=True):
    move: tuple[str, ...] = ()
    pace: Pace = Pace.NORMAL
    fire: str | None = None
    throw: str | None = None
    place: str | None = None
    charges: int | None = None
    advance: str | None = None
    scout: str | None = None
    slip: str | None = None
    unload: Unload = Unload(When.ASHORE)
    face: Facing | None = None
    join: str | None = None
    hold_fire: bool = False
    react_range: int | None = None
    min_firepower: int = 2
    watch: tuple[str, ...] = ()
    prefer: Prefer | None = None
    again: Again = Again.ADJACENT
    reveal_at: int | None = None
    otherwise: Otherwise = msgspec.field(default=Otherwise.NEAREST, name="else")
    repeat: Repeat = Repeat.UNTIL_BROKEN
    fire_group: int | None = None
    pivot: Pivot = Pivot.IF_NEEDED
    stragglers: Stragglers = Stragglers.PRESS_ON
    wire: AtWire = AtWire.CROSS
    rally_point: str | None = None
    interdict: Interdict = Interdict.UNLESS_CONCEALED
    min_odds: Odds = Odds.EVEN
    repair: bool = True
    hatch: Hatch = Hatch.CLOSED


BLANK = StackOrders()


class ShipOrders(Data, frozen=True):
    shell: str | None = None


class SideOrders(Data, frozen=True):
    set_up: dict[str, str] = {}
    aboard: dict[str, str] = {}
    facing: dict[str, Facing] = {}
    hidden: tuple[str, ...] = ()
    wire: dict[str, str] = {}
    trenches: dict[str, str] = {}
    stacks: dict[str, StackOrders] = {}
    ships: dict[str, ShipOrders] = {}
    rebuild: dict[str, str | None] = {}
    self_rally: tuple[str, ...] = ()
