"""The shape of a Coral Sea scenario file."""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from pbem.engine.chart import Point
from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import Choice, Section
from pbem.engine.prose import listed
from pbem.engine.scenario import (
    Count,
    Data,
    Positive,
    Scenario,
    all_known,
    each_once,
    require,
    require_bounds,
)

OPTIONS = Section(
    {
        "air units": Choice(
            ("three", "one"), default="three", rule="CS-64", help="Air units on each fleet carrier."
        ),
        "scoring": Choice(
            ("majority", "strict"),
            default="majority",
            rule="CS-45",
            help="Whether a phase's point goes for holding more areas, or only for all five.",
        ),
    },
    noun="option",
)


class Kind(StrEnum):
    CARRIER = "carrier"
    LIGHT_CARRIER = "light carrier"
    CRUISER = "cruiser"
    DESTROYER = "destroyer"
    TRANSPORT = "transport"
    SUBMARINE = "submarine"

    @property
    def carries_aircraft(self) -> bool:
        return self in (Kind.CARRIER, Kind.LIGHT_CARRIER)


class AirRole(StrEnum):
    FIGHTER = "fighter"
    BOMBER = "bomber"
    CARRIER_AIR = "carrier air"


class Role(StrEnum):
    REAL = "real"
    DUMMY = "dummy"
    WILD_CARD = "wild card"


class Arrival(StrEnum):
    AT_START = "at start"
    AFTER_PHASE_1 = "after phase 1"
    WITH_ALL_AREAS = "with all areas"


class MissionKind(StrEnum):
    AIRSTRIKE = "airstrike"
    DEFEND = "defend"
    CLAIM = "claim"


class ShipValues(NamedTuple):
    gunnery: Count
    armor: Positive
    movement: Positive


class ShipClass(Data, frozen=True):
    kind: Kind
    side: str
    ships: tuple[str, ...]
    full: ShipValues
    reduced: ShipValues
    loss: int
    air: str = ""
    air_units: Count = 0


class AirClass(Data, frozen=True, omit_defaults=True):
    role: AirRole
    full: Positive
    reduced: Positive
    range: Positive
    quality: Count = 0
    halved_against_ships: bool = False


class BasedAir(Data, frozen=True):
    name: str
    type: str
    base: str


class StartingForce(Data, frozen=True):
    name: str
    port: str
    ships: tuple[str, ...] = ()
    role: Role = Role.REAL
    arrives: Arrival = Arrival.AT_START
    sail: tuple[str, ...] = ()
    return_to: str = ""


class Garrison(Data, frozen=True):
    name: str
    base: str


class Landing(Data, frozen=True):
    force: str
    transport: str
    base: str
    coastal_approach: Count
    always_ashore: tuple[str, ...]
    at_risk: tuple[str, ...]
    lost_up_to: Count


class WildCard(Data, frozen=True):
    carrier: str
    escorts: Positive
    real_up_to: Count


class Mission(Data, frozen=True):
    kind: MissionKind
    bases: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.kind is MissionKind.CLAIM:
            return "claim a sea area that nobody holds"
        return f"{self.kind} {listed(self.bases, 'or')}"


class Area(Data, frozen=True):
    name: str
    adjacent: tuple[str, ...]
    hex: Hex
    at: Point
    label_at: Point
    outline: Annotated[tuple[Point, ...], Meta(min_length=3)]
    scoring: bool = False


class Shore(Data, frozen=True):
    """A sea area that a base lies on."""

    area: str
    extra_cost: Count = 0
    along_the_coast_of: str = ""


class Base(Data, frozen=True):
    name: str
    side: str
    airfields: Count
    at: Point
    on: Annotated[tuple[Shore, ...], Meta(min_length=1)]
    hex: Hex | None = None
    port: bool = True
    off_chart: bool = False


class Movement(Data, frozen=True):
    area_cost: Positive
    attack_allowance: Count
    dummy: Positive
    ships_under_a_marker: Positive


class Combat(Data, frozen=True):
    land_bomber_bonus: int
    fighter_bonus_over_port: int
    unseen_submarine_bonus: int
    screen_modifier: int
    destroyers_in_a_screen: Positive
    destroyer_modifier: int
    destroyers_against_a_submarine: Count
    base_knocked_out_on: Positive
    flak_hits_up_to: Count
    most_rounds: Positive


class Search(Data, frozen=True):
    found_on: Positive
    large_group: Positive
    submarine_modifier: int
    longest_air_search: Count


class Points(Data, frozen=True):
    control: int
    all_areas: int
    all_areas_lost: int
    air_unit_lost: int
    replacement: int
    repair: int
    unrepaired: int


class CoralSeaScenario(Scenario, frozen=True):
    phases: Positive
    first_to_move: str
    movement: Movement
    combat: Combat
    search: Search
    points: Points
    ship_classes: tuple[ShipClass, ...]
    air_classes: dict[str, AirClass]
    land_air: tuple[BasedAir, ...]
    forces: tuple[StartingForce, ...]
    garrisons: tuple[Garrison, ...]
    landing: Landing
    wild_card: WildCard
    missions: dict[str, Annotated[tuple[Mission, ...], Meta(min_length=6, max_length=6)]]
    chart: tuple[float, float, float, float]
    areas: tuple[Area, ...]
    bases: tuple[Base, ...]
    contact_names: Annotated[tuple[str, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.sides) != 2 or set(self.missions) != set(self.side_ids):
            raise ValueError("these rules need two sides, and missions for each")
        require_bounds("chart", self.chart)
        self._check_map()
        self._check_forces()
        self._check_markers()
        self._check_suggested_routes()

    def _check_map(self) -> None:
        areas = {area.name: area for area in self.areas}
        each_once("place", [area.name for area in self.areas] + self._ports)
        each_once("base", (base.name for base in self.bases))
        for area in self.areas:
            all_known("sea area", area.adjacent, areas)
            if one_way := [each for each in area.adjacent if area.name not in areas[each].adjacent]:
                raise ValueError(f"{area.name} is adjacent to {one_way[0]}, but not the reverse")
        for base in self.bases:
            all_known("side", [base.side], self.side_ids)
            all_known("sea area", (shore.area for shore in base.on), areas)
            all_known("sea area", (shore.along_the_coast_of for shore in base.on), [*areas, ""])
        west, east, south, north = self.chart
        places: list[Area | Base] = [*self.areas, *self.bases]
        for place in places:
            is_shown = west <= place.at[0] <= east and south <= place.at[1] <= north
            require(is_shown, f"{place.name} lies off the map: give its degrees east, then north")
        on_map = [base.name for base in self.bases if base.hex is not None]
        named = [base for table in self.missions.values() for each in table for base in each.bases]
        named += [self.landing.base, *(each.base for each in self.land_air + self.garrisons)]
        all_known("base on the map", named, on_map)
        for mission in (each for table in self.missions.values() for each in table):
            if (mission.kind is MissionKind.CLAIM) == bool(mission.bases):
                raise ValueError("a claim mission names no bases, and any other at least one")

    def _check_forces(self) -> None:
        ships = {name: each for each in self.ship_classes for name in each.ships}
        all_names = [name for each in self.ship_classes for name in each.ships]
        each_once("unit", all_names + [each.name for each in self.land_air])
        each_once("contact name", self.contact_names)
        all_known(
            "side", [self.first_to_move, *(each.side for each in ships.values())], self.side_ids
        )
        for design in self.ship_classes:
            require(
                design.air or not design.air_units,
                f"{design.ships[0]} needs `air:` for its air units",
            )
        types = [each.air for each in self.ship_classes if each.air_units]
        all_known("air class", types + [each.type for each in self.land_air], self.air_classes)
        placed = [name for force in self.forces for name in force.ships]
        each_once("ship in a force", placed)
        all_known(
            "ship in a force", [*ships, self.wild_card.carrier, self.landing.transport], placed
        )
        all_known("force", [self.landing.force], [force.name for force in self.forces])
        sides = {base.name: base.side for base in self.bases}
        for force in self.forces:
            all_known("port", [force.port, force.return_to or force.port], self._ports)
            own = [name for name, each in ships.items() if each.side == sides[force.port]]
            all_known(f"ship of the side that holds {force.port}", force.ships, own)
            home = force.return_to or force.port
            require(sides[home] == sides[force.port], f"{force.name} cannot return to {home}")
        for side in self.side_ids:
            each_once("force", (force.name for force in self.forces if sides[force.port] == side))

    def _check_markers(self) -> None:
        sides = {base.name: base.side for base in self.bases}
        for force in self.forces:
            if bool(force.ships) == (force.role is Role.DUMMY):
                raise ValueError(f"{force.name} must have ships unless it is a dummy, with none")
            if self.wild_card.carrier in force.ships and force.arrives is Arrival.AT_START:
                raise ValueError(f"{self.wild_card.carrier} may be the wild card, so arrives later")
        for side in self.side_ids:
            if sum(f.role is Role.DUMMY and sides[f.port] == side for f in self.forces) > 1:
                raise ValueError(f"{side} has more than one dummy")

    def _check_suggested_routes(self) -> None:
        links = {base.name: [shore.area for shore in base.on] for base in self.bases if base.port}
        links |= {area.name: list(area.adjacent) for area in self.areas}
        for force in self.forces:
            for here, onward in pairwise((force.port, *force.sail)):
                if onward not in links[here]:
                    raise ValueError(f"{force.name} cannot sail from {here} to {onward}")

    @property
    def _ports(self) -> list[str]:
        return [base.name for base in self.bases if base.port]

    def air_units(self, design: ShipClass) -> int:
        """CS-64."""
        return min(design.air_units, 1) if self.options["air units"] == "one" else design.air_units

    def enemy_of(self, side: str) -> str:
        first, second = self.sides
        return second.id if side == first.id else first.id
