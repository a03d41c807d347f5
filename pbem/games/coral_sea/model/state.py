"""Everything about a game between two phases, secrets included."""

from operator import attrgetter

import msgspec
from msgspec import UNSET, UnsetType

from pbem.games.coral_sea.model.orders import AirOrders
from pbem.games.coral_sea.model.reports import Report, Signal
from pbem.games.coral_sea.model.tables import Arrival, Kind, Mission
from pbem.games.coral_sea.model.units import BY_RANK, AirUnit, Force, Ship

ABOARD = "aboard"
LOST = "lost"

_BY_CONTACT = attrgetter("contact", "rank")


class SeenShip(msgspec.Struct, frozen=True, gc=False):
    name: str
    kind: Kind
    damaged: bool
    air: tuple[int, ...] = ()
    """The strength of each air unit aboard."""

    @classmethod
    def of(cls, ship: Ship) -> "SeenShip":
        air = tuple([unit.strength for unit in ship.air if unit.steps]) if ship.air else ()
        return cls(ship.name, ship.kind, ship.damaged, air)


class Sighting(msgspec.Struct, frozen=True, gc=False):
    """What was last seen of an enemy force. A dummy shows no ships (CS-F4)."""

    contact: str
    area: str
    phase: int
    ships: tuple[SeenShip, ...]
    seen_since: tuple[str, ...] | UnsetType = UNSET
    """Those of its ships that were in a later sighting, which has since been replaced."""


class Troops(msgspec.Struct):
    name: str
    side: str
    place: str
    """A base, `aboard` or `lost`."""


class Reinforcement(msgspec.Struct):
    arrives: Arrival
    force: Force


class Command(msgspec.Struct):
    """What belongs to one side, other than its units."""

    air_orders: dict[str, AirOrders]
    score: int = 0
    mission: Mission | None = None
    missions_used: list[Mission] = []
    night_used: bool = False
    held_all_areas: bool = False
    lost_all_areas: bool = False
    sightings: dict[str, Sighting] = {}
    contact_names_used: list[str] = []
    reports: tuple[Report, ...] | UnsetType = UNSET
    """In a blind game, those that came in as the last phase ended."""
    delayed: tuple[Signal, ...] | UnsetType = UNSET


class State(msgspec.Struct, kw_only=True):
    phase: int
    """The next to be played, or the last once the game is over."""
    initiative: str
    commands: dict[str, Command]
    forces: list[Force]
    reinforcements: list[Reinforcement]
    land_air: list[AirUnit]
    troops: list[Troops]
    wild_card_is_real: bool
    sunk: list[Ship] = []
    control: dict[str, str] = {}
    wrecked: list[str] = []
    """Facilities that are knocked out."""
    overdue: list[str] = []
    """Wrecked facilities for which the enemy has already scored a missed repair (CS-45)."""
    over: bool = False
    weather: tuple[str, ...] | UnsetType = UNSET
    """In a blind game, the area that each front is over."""

    def forces_of(self, side: str) -> list[Force]:
        return sorted([each for each in self.forces if each.side == side], key=BY_RANK)

    def at_sea(self, side: str, area: str | None = None) -> list[Force]:
        """A side's forces at sea, sorted by contact name so that the order reveals nothing."""
        found = [
            force
            for force in self.forces
            if (area is None or force.place == area)
            and force.side == side
            and force.place != force.home
        ]
        return sorted(found, key=_BY_CONTACT) if len(found) > 1 else found

    def on_surface(self, side: str, area: str | None = None) -> list[Force]:
        """The forces that the enemy can see, dummies among them."""
        return [force for force in self.at_sea(side, area) if not force.is_submarine]
