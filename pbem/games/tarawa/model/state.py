"""Everything that the umpire knows."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.orders import BLANK, StackOrders
from pbem.games.tarawa.model.scenario import HALF_SQUADS, Kind


class Stage(StrEnum):
    JAPANESE_SET_UP = "Japanese set-up"
    US_PLACEMENT = "US placement"
    BATTLE = "battle"
    OVER = "over"


class Weapon(msgspec.Struct, omit_defaults=True):
    type: str
    jammed: bool = False


class Going(StrEnum):
    FREE = "free"
    BOGGED = "bogged"
    MIRED = "mired"
    IMMOBILISED = "immobilised"


class Unit(msgspec.Struct, omit_defaults=True, eq=False):
    name: str
    side: str
    type: str
    kind: Kind
    at: str
    stack: str = ""
    """The unit under whose name it takes its orders."""
    orders: StackOrders = BLANK
    weapons: list[Weapon] = []
    charges: int = 0
    aboard: str | None = None
    lost: bool = False
    concealed: bool = False
    hidden: bool = False
    """A hidden unit is concealed too."""
    broken: bool = False
    desperate: bool = False
    wounded: bool = False
    exhausted: bool = False
    caught: bool = False
    """Whether it is caught in wire."""
    facing: Facing | None = None
    turret: Facing | None = None
    going: Going = Going.FREE
    stunned: int = 0
    """How many turns must end, counting this one, before the crew recovers."""
    acquired: tuple[str, int] | None = None
    """The hex that its gun last fired at, and how often."""
    # The rest last only until the turn ends.
    pinned: bool = False
    moved: bool = False
    waded: bool = False

    def copy(self) -> "Unit":
        return replace(self, weapons=[replace(weapon) for weapon in self.weapons])

    @property
    def is_vehicle(self) -> bool:
        return self.kind is Kind.VEHICLE

    @property
    def is_leader(self) -> bool:
        return self.kind is Kind.LEADER

    @property
    def half_squads(self) -> int:
        return HALF_SQUADS.get(self.kind, 0)

    @property
    def is_infantry(self) -> bool:
        return self.is_leader or self.kind in HALF_SQUADS

    @property
    def is_on_foot(self) -> bool:
        return not (self.is_vehicle or self.aboard)

    @property
    def can_act(self) -> bool:
        return not (self.lost or self.broken or self.stunned)


class Works(msgspec.Struct, frozen=True):
    wire: tuple[str, ...] = ()
    trenches: tuple[str, ...] = ()


class Sighting(msgspec.Struct, frozen=True):
    at: str
    turn: int
    units: tuple[Unit, ...]
    """Copies, which have no names in a view. One "?" stands for all that is concealed there."""


class State(msgspec.Struct):
    units: list[Unit]
    works: Works
    holders: dict[str, str]
    memory: dict[str, dict[str, Sighting]]
    """By side, what it last saw in each hex that it no longer sees."""
    self_rally: dict[str, tuple[str, ...]]
    stage: Stage = Stage.JAPANESE_SET_UP
    turn: int = 0
    """The number of the latest turn to have begun."""
    points: dict[str, int] | UnsetType = UNSET
    """Each side's, if the scenario counts them."""

    def force(self, side: str) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and not unit.lost]

    def units_in(self, place: str, side: str) -> list[Unit]:
        return [u for u in self.units if u.at == place and u.side == side and not u.lost]


def stacks(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    found: dict[str, list[Unit]] = {}
    for unit in units:
        found.setdefault(unit.stack, []).append(unit)
    return found


def by_hex(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    found: dict[str, list[Unit]] = {}
    for unit in units:
        found.setdefault(unit.at, []).append(unit)
    return dict(sorted(found.items()))
