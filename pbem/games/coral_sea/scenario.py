"""The shape of a Coral Sea scenario file."""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from pbem.engine.chart import Point
from pbem.engine.checklist import Checklist
from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import Choice, Section
from pbem.engine.prose import listed
from pbem.engine.scenario import Count, Data, Positive, Scenario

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

    def cross_check(self, check: Checklist) -> None:
        check.require(len(self.sides) == 2, "these rules need two sides", "sides")
        self._check_places(check)
        self._check_names(check)
        check.stop_if_any()
        check.has_rows("missions", self.missions, self.side_ids)
        check.bounds(self.chart, "chart")
        self._check_map(check)
        self._check_forces(check)
        self._check_markers(check)
        self._check_suggested_routes(check)

    def _check_places(self, check: Checklist) -> None:
        areas = [area.name for area in self.areas]
        check.each_once("place", areas + self._ports)
        check.each_once("base", (base.name for base in self.bases))
        shores = [shore for base in self.bases for shore in base.on]
        waters = [name for area in self.areas for name in area.adjacent]
        waters += [shore.area for shore in shores]
        waters += [shore.along_the_coast_of for shore in shores if shore.along_the_coast_of]
        check.all_known("sea area", waters, areas)
        on_map = [base.name for base in self.bases if base.hex is not None]
        named = [base for table in self.missions.values() for each in table for base in each.bases]
        named += [self.landing.base, *(each.base for each in self.land_air + self.garrisons)]
        check.all_known("base on the map", named, on_map)
        for force in self.forces:
            check.all_known("port", [force.port, *filter(None, [force.return_to])], self._ports)
            check.all_known("sea area or port", force.sail, areas + self._ports)

    def _check_names(self, check: Checklist) -> None:
        ships = [name for each in self.ship_classes for name in each.ships]
        placed = [name for force in self.forces for name in force.ships]
        check.each_once("unit", ships + [each.name for each in self.land_air])
        check.each_once("ship in a force", placed)
        check.each_once("contact name", self.contact_names)
        check.all_known("ship", [*placed, self.wild_card.carrier, self.landing.transport], ships)
        sides = [each.side for each in self.ship_classes] + [base.side for base in self.bases]
        check.all_known("side", [self.first_to_move, *self.missions, *sides], self.side_ids)
        types = [each.air for each in self.ship_classes if each.air]
        types += [each.type for each in self.land_air]
        check.all_known("air class", types, self.air_classes)
        check.all_known("force", [self.landing.force], [force.name for force in self.forces])

    def _check_map(self, check: Checklist) -> None:
        check.links_run_both_ways({area.name: area.adjacent for area in self.areas})
        west, east, south, north = self.chart
        places: list[Area | Base] = [*self.areas, *self.bases]
        for place in places if west < east and south < north else ():
            is_shown = west <= place.at[0] <= east and south <= place.at[1] <= north
            cause = f"{place.name} lies off the chart: give its degrees east, then north"
            check.require(is_shown, cause, place, "at")
        for mission in (each for table in self.missions.values() for each in table):
            is_sound = (mission.kind is MissionKind.CLAIM) != bool(mission.bases)
            cause = "a claim mission names no bases, and any other at least one"
            check.require(is_sound, cause, mission)

    def _check_forces(self, check: Checklist) -> None:
        owners = {name: each.side for each in self.ship_classes for name in each.ships}
        sides = {base.name: base.side for base in self.bases}
        placed = {name for force in self.forces for name in force.ships}
        for name in owners:
            check.require(name in placed, f"{name} is in no force", name)
        for design in self.ship_classes:
            cause = "a class with air units needs `air:` to give their air class"
            check.require(design.air or not design.air_units, cause, design, "air units")
        for force in self.forces:
            side, home = sides[force.port], force.return_to or force.port
            strangers = [name for name in force.ships if owners[name] != side]
            cause = f"the side that holds {force.port} does not own {listed(strangers)}"
            check.require(not strangers, cause, force, "port")
            check.require(sides[home] == side, f"{force.name} cannot return to {home}", home)
        for side in self.side_ids:
            check.each_once("force", (f.name for f in self.forces if sides[f.port] == side))

    def _check_markers(self, check: Checklist) -> None:
        sides = {base.name: base.side for base in self.bases}
        dummies = [sides[force.port] for force in self.forces if force.role is Role.DUMMY]
        for force in self.forces:
            is_dummy, side = force.role is Role.DUMMY, sides[force.port]
            cause = f"{force.name} must have ships unless it is a dummy, with none"
            check.require(bool(force.ships) != is_dummy, cause, force)
            is_spare = is_dummy and dummies.count(side) > 1
            check.require(not is_spare, f"{side} has more than one dummy", force)
            is_early = self.wild_card.carrier in force.ships and force.arrives is Arrival.AT_START
            cause = f"{self.wild_card.carrier} may be the wild card, so arrives later"
            check.require(not is_early, cause, force, "arrives")

    def _check_suggested_routes(self, check: Checklist) -> None:
        links = {base.name: [shore.area for shore in base.on] for base in self.bases if base.port}
        links |= {area.name: list(area.adjacent) for area in self.areas}
        for force in self.forces:
            for here, onward in pairwise((force.port, *force.sail)):
                cause = f"{force.name} cannot sail from {here} to {onward}"
                check.require(onward in links[here], cause, onward)

    @property
    def _ports(self) -> list[str]:
        return [base.name for base in self.bases if base.port]

    def air_units(self, design: ShipClass) -> int:
        """CS-64."""
        return min(design.air_units, 1) if self.options["air units"] == "one" else design.air_units

    def enemy_of(self, side: str) -> str:
        first, second = self.sides
        return second.id if side == first.id else first.id
