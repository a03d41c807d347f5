"""Ships, aircraft and the forces that they make up (CS-9)."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Self

import msgspec
from msgspec.structs import replace

from pbem.games.coral_sea.model.orders import ForceOrders
from pbem.games.coral_sea.model.tables import AirClass, AirRole, Kind, Role, ShipValues

FULL_STEPS = 2
BY_RANK = attrgetter("rank")
# Looking a member up in its enum takes longer than the tests that these serve.
_SUBMARINE, _REAL = Kind.SUBMARINE, Role.REAL
_BOMBER, _CARRIER_AIR = AirRole.BOMBER, AirRole.CARRIER_AIR


class AirUnit(msgspec.Struct, kw_only=True, gc=False):
    name: str
    side: str
    base: str
    """Its airfield's base, or its carrier."""
    counter: AirClass
    steps: int = FULL_STEPS

    @property
    def strength(self) -> int:
        return self.counter.full if self.steps == FULL_STEPS else self.counter.reduced

    @property
    def strength_against_ships(self) -> int:
        """A land bomber's strength is halved, rounding up (CS-29)."""
        return (self.strength + 1) // 2 if self.counter.halved_against_ships else self.strength

    @property
    def is_bomber(self) -> bool:
        return self.counter.role is _BOMBER

    @property
    def is_carrier_air(self) -> bool:
        return self.counter.role is _CARRIER_AIR


class Ship(msgspec.Struct, kw_only=True, gc=False):
    name: str
    side: str
    kind: Kind
    rank: int
    """Its place in the scenario, which orders every list of ships."""
    full: ShipValues
    reduced: ShipValues
    loss: int
    steps: int = FULL_STEPS
    air: list[AirUnit] = []

    @property
    def values(self) -> ShipValues:
        return self.reduced if self.steps < FULL_STEPS else self.full

    @property
    def damaged(self) -> bool:
        return self.steps < FULL_STEPS

    @property
    def sunk(self) -> bool:
        return self.steps == 0

    def copy(self) -> Self:
        return replace(self, air=list(map(replace, self.air)) if self.air else [])


class OwnForce(msgspec.Struct, kw_only=True, eq=False, gc=False):
    """A force as its owner knows it."""

    name: str
    side: str
    role: Role
    ships: list[Ship]
    place: str
    """A sea area or a port."""
    home: str
    """The port that it last left."""
    orders: ForceOrders
    standby: bool = False

    @property
    def at_sea(self) -> bool:
        return self.place != self.home

    @property
    def key(self) -> str:
        """Identifies the force in dice labels. Its name would let a player steer the dice."""
        return self.ships[0].name if self.ships else f"{self.side} dummy"

    @property
    def rank(self) -> tuple[bool, int]:
        return (False, self.ships[0].rank) if self.ships else (True, 0)

    @property
    def is_submarine(self) -> bool:
        for ship in self.ships:  # noqa: SIM110, as in `has`
            if ship.kind is _SUBMARINE:
                return True
        return False

    @property
    def is_real_surface(self) -> bool:
        return self.role is _REAL and bool(self.ships) and not self.is_submarine

    @property
    def has_carrier(self) -> bool:
        return self.has(Kind.CARRIER) or self.has(Kind.LIGHT_CARRIER)

    @property
    def air(self) -> list[AirUnit]:
        return [unit for ship in self.ships if ship.air for unit in ship.air if unit.steps]

    def has(self, kind: Kind) -> bool:
        for ship in self.ships:  # noqa: SIM110, since `any` takes four times as long
            if ship.kind is kind:
                return True
        return False


class Force(OwnForce, kw_only=True, eq=False):
    contact: str = ""
    """What the enemy calls it while it is on the surface at sea (CS-F5)."""

    def name_for(self, viewer: str) -> str:
        return self.name if viewer == self.side else self.contact or "a submarine"


def ships_of(forces: Iterable[OwnForce]) -> list[Ship]:
    return sorted([ship for force in forces for ship in force.ships], key=BY_RANK)


def air_strength(ships: Iterable[Ship]) -> int:
    return sum([unit.strength for ship in ships if ship.air for unit in ship.air if unit.steps])


def gun_strength(ships: Iterable[Ship]) -> int:
    """Gunnery, plus one for each destroyer."""
    return sum([ship.values.gunnery + (ship.kind is Kind.DESTROYER) for ship in ships])
