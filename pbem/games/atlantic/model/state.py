"""The full state of a game between two turns, secrets included."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from pbem.games.atlantic.model.orders import Standing
from pbem.games.atlantic.model.terms import Alliance, Power

T = TypeVar("T")

_BOTH = tuple(Alliance)


class Situation(msgspec.Struct, frozen=True, cache_hash=True):
    """The date and the politics, which everyone knows."""

    turn: int
    """The turn being played, or between turns the next."""
    at_war: tuple[Power, ...]
    aligned: tuple[str, ...] = ()


class Unit(msgspec.Struct, omit_defaults=True):
    name: str
    place: str
    box: int | None = None
    """None in port."""
    spent: bool = False
    damaged: bool = False
    plane: str = ""
    """The class of a carrier's plane."""

    @property
    def at_sea(self) -> bool:
        return self.box is not None

    def put_in(self, port: str) -> None:
        self.place, self.box, self.spent = port, None, True


class Convoys(msgspec.Struct):
    at_sea: dict[str, int] = {}
    ready: int = 0
    spent: int = 0

    @property
    def total(self) -> int:
        return sum(self.at_sea.values()) + self.ready + self.spent

    def add(self, area: str, points: int) -> None:
        self.at_sea[area] = self.at_sea.get(area, 0) + points
        if not self.at_sea[area]:
            del self.at_sea[area]


class Stage(StrEnum):
    """What an `Arrival` delivers."""

    HULL = "hull"
    UNIT = "unit"
    TRANSFER = "transfer"
    CONVOY_POINTS = "convoy points"
    PILOT = "pilot"
    CARRIER_PLANE = "carrier plane"


class Arrival(msgspec.Struct, frozen=True, omit_defaults=True):
    turn: int
    stage: Stage
    name: str = ""
    count: int = 1


class Yards(msgspec.Struct):
    """A power's build points, pilots and fuel, and all its units that are off the map."""

    build_points: int = 0
    pilots: int = 0
    pool: list[str] = []
    transfer_pool: list[str] = []
    hulls: list[str] = []
    """Ships that wait for their second building cycle to be paid for."""
    repairs: list[str] = []
    reserve: list[str] = []
    """Planes that have no pilot."""
    carrier_planes: list[str] = []
    spiral: list[Arrival] = []
    """What is due in a later turn. The board game calls this the production spiral."""
    gone: list[str] = []
    """Named ships that were sunk, and planes that were scrapped."""
    oil: int = 0
    gas: int = 0

    @property
    def ships_to_transfer(self) -> list[str]:
        """Those in the Transfer Pool, and those on their way to it."""
        return [*self.transfer_pool, *(a.name for a in self.spiral if a.stage is Stage.TRANSFER)]


class Navy(msgspec.Struct):
    power: Power
    orders: Standing
    yards: Yards
    convoys: Convoys
    units: list[Unit] = []
    naval_actions: int = 0
    """Taken this year out of a yearly allowance."""

    def units_of(self, force: str) -> list[Unit]:
        names = self.orders.forces[force].units
        return [unit for unit in self.units if unit.name in names]


class Seen(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """A unit as the other side sees it. A hidden submarine has no name."""

    power: Power
    place: str
    box: int
    """0 in port."""
    unit_class: str
    name: str = ""
    plane: str = ""


class Sighting(msgspec.Struct, frozen=True):
    area: str
    turn: int
    submarines: int
    sunk: int | UnsetType = UNSET
    """How many of them were seen to sink. The first edition keeps no count."""

    @property
    def afloat(self) -> int:
        return self.submarines - (self.sunk or 0)


class Cargo(StrEnum):
    RESOURCES = "resources"
    OIL = "oil"
    AMERICAN_OIL = "American oil"
    BUILD_POINTS = "build points"


class Passage(msgspec.Struct, frozen=True):
    """Cargo that got through."""

    cargo: Cargo
    origin: str
    way: tuple[str, ...]
    count: int
    route: str = ""
    """The ordered route that it kept to, if any."""
    flag: Power | None = None


class Tally(msgspec.Struct, frozen=True, array_like=True):
    """One turn's public figures."""

    delivered: int
    american_oil: int
    allied_points: int
    axis_points: int
    convoys_sunk: int
    submarines_sunk: int


class State(msgspec.Struct):
    situation: Situation
    marker: int
    """The initiative: above 0 it favours the Allies."""
    navies: dict[Power, Navy]
    history: list[Tally] = []
    sightings: list[Sighting] = []
    """The Allies' latest of submarines in each area."""
    stations: list[Seen] = []
    """What was openly at sea during the last turn."""
    passages: dict[Alliance, tuple[Passage, ...]] = {}
    """The last turn's shipping, as each side can trace it."""
    shortfalls: dict[str, int] = {}
    """The convoy points that each area then lacked for the Allies' routes."""
    losses: dict[Power, dict[str, int]] = {}
    """How many convoy points, and units of each kind, every power has lost in the war."""
    fixes: dict[str, int] | UnsetType = UNSET
    """The boats in each patrol line that the Allies have located for the coming turn."""

    def count_loss(self, power: Power, kind: str) -> None:
        lost = self.losses.setdefault(power, {})
        lost[kind] = lost.get(kind, 0) + 1

    def of(self, *alliances: Alliance) -> Iterator[Navy]:
        return iter([self.navies[power] for each in alliances or _BOTH for power in each.powers])


def copied(value: T) -> T:
    """A copy that shares no mutable part."""
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))
