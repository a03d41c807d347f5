"""The parts of a scenario file: its classes, forces, map and tables."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta

from pbem.engine.chart import Point
from pbem.engine.hexes import Hex
from pbem.engine.prose import listed
from pbem.engine.scenario import Count, Data, Positive


class Kind(StrEnum):
    CARRIER = "carrier"
    LIGHT_CARRIER = "light carrier"
    CRUISER = "cruiser"
    DESTROYER = "destroyer"
    TRANSPORT = "transport"
    SUBMARINE = "submarine"
    OILER = "oiler"

    @cached_property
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


class Look(StrEnum):
    """What a force is, or is taken for, in a blind game (CS-75)."""

    CARRIERS = "carriers"
    ONE_CARRIER = "one carrier"
    CRUISERS = "cruisers"
    OILER = "an oiler"
    SMALL_SHIPS = "small ships"
    NOTHING = "nothing"
    # These are never the truth.
    SHIPS = "ships"
    RADIO = "carrier radio traffic"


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


class BasedAir(Data, frozen=True, omit_defaults=True):
    name: str
    type: str
    base: str
    search: str = ""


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


class Combat(Data, frozen=True, omit_defaults=True):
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
    air_rounds: Count = 0
    """With none, aircraft are never spent and guns fire in every round (CS-66)."""
    bombing_a_force_that_closes: int = 0
    escorts_shield_bombers: bool = False
    carriers_rearm: bool = False
    ambush_bonus: int = 0
    dummies_outlast_bombers: bool = False
    steps_lost_by_a_wasted_strike: Count = 0


class Search(Data, frozen=True):
    found_on: Positive
    large_group: Positive
    submarine_modifier: int
    longest_air_search: Count


class Points(Data, frozen=True, omit_defaults=True):
    control: int
    all_areas: int
    all_areas_lost: int
    air_unit_lost: int
    replacement: int
    repair: int
    unrepaired: int
    mission: int = 0


class Blind(Data, frozen=True):
    """Each number is the least that one die must show, unless it is a count or a modifier."""

    fronts: tuple[str, ...]
    front_drifts_on: Positive
    weather_modifier: int
    areas_to_a_scout: Positive
    scouts_find_on: Positive
    others_find_on: Positive
    aircraft_report_in_time_on: Positive
    submarines_report_in_time_on: Positive
    radio_fix_on: Positive
    bombing_a_force_that_rearms: int
    attack_finds_on: Positive
    report_modifier: int
    scouts_report_modifier: int
    reported_as: dict[str, Annotated[tuple[Look, ...], Meta(min_length=6, max_length=6)]]

    def scouts_for(self, areas: int) -> int:
        """The carrier air units that it takes to search so many (CS-73)."""
        return -(-areas // self.areas_to_a_scout)
