"""What a side can be told."""

from enum import StrEnum

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.dice import Roll
from pbem.engine.events import Event
from pbem.engine.hexes import Hex
from pbem.engine.pools import Pool
from pbem.engine.tabletop.battles import Settled
from pbem.games.solomons.model.signals import AnyEntry, PlayStopped


class Topic(StrEnum):
    ORDER = "order"
    """One of the reader's orders was carried out."""
    HITCH = "hitch"
    """One of the reader's orders was held up, or could not be carried out."""
    PURCHASE = "purchase"
    SEARCH = "search"
    LOSS = "loss"
    CONTACT = "contact"
    ISLAND = "island"


class Signal(Event, frozen=True, omit_defaults=True):
    """A line of a first-edition game's log."""

    turn: int
    topic: Topic
    text: str
    rule: str = ""
    force: str = ""
    roll: Roll | None = None


class Sailed(Event, frozen=True):
    """A force's track over the exchange, under the name that the reader has for it."""

    side: str
    name: str
    track: tuple[Hex, ...]
    turns: tuple[int, ...] | UnsetType = UNSET
    """The turn in which it entered each hex but the first."""


class Accounts(Event, frozen=True):
    """One side's fuel bill in each turn of an exchange, and its points after each."""

    fuel: tuple[int, ...]
    points: tuple[int, ...]


class Stopped(Event, frozen=True):
    """A first-edition game's `PlayStopped`."""

    first_turn: int
    reason: str


class Assault(msgspec.Struct, frozen=True, array_like=True):
    troops: int
    support: int
    pool: Pool


class LandBattle(Event, frozen=True):
    turn: int
    island: str
    sides: dict[str, Assault]


class ActionKind(StrEnum):
    BATTLE = "surface action"
    PORT_RAID = "port raid"
    STRIKE = "air strike"
    AIR_RAID = "air raid"
    AMBUSH = "submarine attack"


class Deed(StrEnum):
    INITIATIVE = "initiative"
    SLOW = "slow"
    BREAK_OFF = "break off"
    LEAVE = "leave"
    SEARCH = "search"
    SCREEN = "screen"
    ANTIAIR = "antiair"
    PRESS = "press"
    BOMBS = "bombs"
    STRAFE = "strafe"
    GUNS = "guns"
    SECONDARY = "secondary"
    TORPEDOES = "torpedoes"
    DEPTH_CHARGES = "depth charges"
    REARM = "rearm"
    NIGHT_LANDING = "night landing"
    STATION = "station"
    DETECT = "detect"


class Result(StrEnum):
    NOTHING = ""
    SUCCESS = "success"
    ABORTED = "aborted"
    HIT = "hit"
    CRIPPLED = "crippled"
    DESTROYED = "destroyed"


class Modifier(StrEnum):
    """What changed a shot's dice or its effect. `report/rolls.py` has the words."""

    CRIPPLED = "crippled"
    RADAR = "radar"
    REROLL = "Night Fighter reroll"
    LOW_ON_AMMUNITION = "low on ammunition"
    SMALL_TARGET = "small target"
    DARKNESS = "darkness"
    HARRIED = "harried"
    LONG_LANCE = "Long Lance"
    ESCORTED = "escorted"
    PRESSED_HOME = "pressed home"
    ALTERNATE_PAYLOAD = "Alternate Payload"
    HIGH_LEVEL = "high level"
    EXPERT_BOMBER = "Expert Bomber"
    EXPERT_DOGFIGHTER = "Expert Dogfighter"
    EXPERT_TORPEDOES = "Expert Torpedoes"
    NO_DESTROYER = "no destroyer"


class Blow(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """One thing done in an action. Units are given by their place in its list."""

    turn: int
    deed: Deed
    by: int
    target: int
    result: Result
    amount: int = 0
    """The range of a shot, or the number of rearming counters."""
    pool: Pool | None = None
    modifiers: tuple[Modifier, ...] | str = msgspec.field(default=(), name="note")
    """A first-edition game has them in words."""
    roll: Roll | None = None


class Combatant(msgspec.Struct, frozen=True, array_like=True):
    side: str
    name: str
    card: str
    track: tuple[Hex, ...]
    damage_before: int
    damage: int
    lost: bool


class Fought(Event, frozen=True):
    turn: int
    kind: ActionKind
    hex: Hex
    attacker: str
    units: tuple[Combatant, ...]
    blows: tuple[Blow, ...]
    bearing: int
    """Where the attacker came from."""
    withdrew: tuple[str, ...] = ()
    unnoticed: bool = False
    """The enemy never knew of it (SO-F3)."""
    flown_from: Hex | None = None
    """Told only to the side that flew."""
    forces: tuple[str, ...] | UnsetType = UNSET
    """For each unit, its force or base as the reader knows it, or nothing if that is secret."""
    settled: Settled | UnsetType = UNSET
    """Set if play stopped for it (SO-H1)."""


SolomonsEvent = AnyEntry | Sailed | Accounts | PlayStopped | LandBattle | Fought | Signal | Stopped
