"""What happens in a turn. Each side is told of it in its own terms (TA-F2)."""

from enum import StrEnum

import msgspec

from pbem.engine.dice import Roll
from pbem.engine.events import Event
from pbem.games.tarawa.model.hindrances import Barred, Order
from pbem.games.tarawa.model.tables import Result


class Modifier(StrEnum):
    ADVANCING_FIRE = "advancing fire"
    AMBUSH = "ambush"
    BROKEN_ENEMY = "broken enemy"
    BUNKER = "bunker"
    BUTTONED_UP = "buttoned up"
    CAUGHT_IN_WIRE = "caught in wire"
    CLOSE_RANGE = "close range"
    CONCEALED = "concealed"
    COVER = "cover"
    CRITICAL_HIT = "critical hit"
    CX = "CX"
    HAND_TO_HAND = "hand to hand"
    IN_THE_OPEN = "in the open"
    LARGE_TARGET = "large target"
    LEADER = "leader"
    MOVING = "moving"
    MOVING_VEHICLE = "moving vehicle"
    OCEAN = "ocean"
    OWN_CHARGE = "own charge"
    PINNED = "pinned"
    SAME_TARGET = "same target"
    SURPRISE = "surprise"
    TANK_MOVED = "tank moved"
    THROWN = "thrown"
    TURNING = "turning"
    WIRE = "wire"


Modifiers = tuple[tuple[Modifier, int], ...]


class Phase(StrEnum):
    RALLY = "rally"
    SLIPPING = "slipping away"
    SCOUTING = "scouting"
    PREP_FIRE = "prep fire"
    MOVEMENT = "movement"
    DEFENSIVE_FIRE = "defensive fire"
    NAVAL_GUNFIRE = "naval gunfire"
    ADVANCING_FIRE = "advancing fire"
    ROUT = "rout"
    ADVANCE = "advance"
    CLOSE_COMBAT = "close combat"
    END = "end of the turn"


class Who(msgspec.Struct, frozen=True):
    side: str
    name: str
    """Empty for the enemy's units."""
    type: str
    """Empty for a concealed enemy."""
    at: str


class Gait(StrEnum):
    MOVE = "move"
    ROUT = "rout"
    CRAWL = "crawl"
    SLIP = "slip"
    ADVANCE = "advance"


class Moved(Event, frozen=True):
    phase: Phase
    units: tuple[Who, ...]
    start: str
    end: str
    gait: Gait


class Against(StrEnum):
    TROOPS = "troops"
    UNSEEN = "unseen"
    GUN_CREW = "gun crew"
    RIDERS = "riders"
    WIRE = "wire"


class Fired(Event, frozen=True):
    """One roll on the fire table, and its result for one class of target in the hex."""

    phase: Phase
    firers: tuple[Who, ...]
    weapons: tuple[str, ...]
    target: str
    against: Against
    firepower: float
    column: int
    modifiers: Modifiers
    roll: Roll
    result: Result
    cowered: bool = False
    follows_on: bool = False
    """Whether an earlier event has already reported the same shot."""


class Shelled(Event, frozen=True):
    """A ship's salvo, which reads the same whoever is in the hex."""

    phase: Phase
    ship: str
    target: str
    firepower: int
    roll: Roll
    result: Result


class Scouted(Event, frozen=True):
    phase: Phase
    scout: Who
    target: str


class Strike(StrEnum):
    MISS = "miss"
    WATER = "water"
    HIT = "hit"
    HULL = "hull"
    TURRET = "turret"
    CRITICAL = "critical"


class Aimed(Event, frozen=True):
    """A roll to hit."""

    phase: Phase
    firer: Who
    weapon: str
    target: str
    vehicle: Who | None
    modifiers: Modifiers
    roll: Roll
    strike: Strike


class Trial(StrEnum):
    MORALE = "morale check"
    PIN = "pin check"
    INTERDICTION = "interdiction"
    SNIPER = "sniper"
    WOUND = "wound"
    RALLY = "rally"
    REPAIR = "repair"
    BOG = "bog check"
    FREEING = "freeing"
    WIRE = "wire"
    KILL = "kill"
    SURVIVAL = "survival"
    ASSAULT = "assault"


class Fate(StrEnum):
    UNCHANGED = "unchanged"
    PINNED = "pinned"
    BROKEN = "broken"
    STEPPED_DOWN = "stepped down"
    REDUCED = "reduced"
    WOUNDED = "wounded"
    KILLED = "killed"
    CUT_OFF = "cut off"
    RALLIED = "rallied"
    REVEALED = "revealed"
    DUMMY = "dummy"
    JAMMED = "jammed"
    MENDED = "mended"
    RUINED = "ruined"
    STUNNED = "stunned"
    SILENCED = "silenced"
    SHOCKED = "shocked"
    IMMOBILISED = "immobilised"
    DESTROYED = "destroyed"
    BURNED = "burned"
    BOGGED = "bogged"
    MIRED = "mired"
    FREED = "freed"
    THROUGH = "through"
    CAUGHT = "caught"
    UNLOADED = "unloaded"
    AMBUSHED = "ambushed"
    VANISHED = "vanished"
    REBUILT = "rebuilt"


FATAL = (Fate.BURNED, Fate.DESTROYED, Fate.KILLED, Fate.CUT_OFF)


class Befell(Event, frozen=True):
    phase: Phase
    who: Who
    """The unit as it was before this happened to it."""
    fate: Fate
    trial: Trial | None = None
    roll: Roll | None = None
    weapon: str = ""


class Fought(Event, frozen=True):
    """One side's attack in close combat."""

    phase: Phase
    side: str
    at: str
    attack: float
    defence: float
    hand_to_hand: bool
    modifiers: Modifiers
    roll: Roll


class Hindered(Event, frozen=True):
    """A `Thwarted` in words, as the first edition stores it."""

    phase: Phase
    stack: str
    order: str
    cause: str
    rule: str
    unit: str = ""
    """If given, the cause is said of this unit: "was pinned"."""


class Thwarted(Event, frozen=True):
    """Why one of our own orders was not carried out in full."""

    phase: Phase
    stack: str
    order: Order
    barred: Barred
    unit: str = ""
    """If given, it was this unit's state that was the cause."""

    def in_words(self) -> Hindered:
        cause, rule = self.barred.cause, self.barred.rule
        return Hindered(self.phase, self.stack, self.order.value, cause, rule, self.unit)


class Captured(Event, frozen=True):
    phase: Phase
    objective: str
    side: str


TarawaEvent = (
    Moved | Fired | Aimed | Shelled | Scouted | Befell | Fought | Hindered | Thwarted | Captured
)
