"""The parts of a scenario file: its tables, forces and map."""

from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, UnsetType, field

from pbem.engine.chart import Point
from pbem.engine.scenario import Count, Data, Positive
from pbem.games.atlantic.model.terms import Alliance, Impulse, Kind, Power, Result

_RESULTS = "Write a result with the letters X, D and A."

Names = Annotated[tuple[str, ...], Meta(min_length=1)]


class Calendar(Data, frozen=True):
    first_year: int
    first_season: Annotated[int, Meta(ge=1, le=6)]
    turns: Positive
    rounds: Annotated[int, Meta(ge=1, le=6)]


class Initiative(Data, frozen=True):
    marker: int
    farthest: Count
    surprise: Count


class Victory(Data, frozen=True):
    par: Count
    most_points: Positive
    allied_major: int
    axis_major: int
    allied_minor: int
    axis_minor: int


class Season(NamedTuple):
    fine: Count
    poor: Count


class Climate(Data, frozen=True):
    seasons: Annotated[tuple[Season, ...], Meta(min_length=6, max_length=6)]
    short_turn_per_storm: Count


class Search(Data, frozen=True):
    highest_box: Positive
    bad_weather: int
    naval_bomber: Count
    long_range_carrier_planes_from: int
    convoy_points_per_bonus: Positive
    farther_area: int
    bouts: Positive
    """The most combats in one area in one round."""
    odds_against: Positive
    """A side is outmatched by more than this many times its own factors."""


class PatrolLines(Data, frozen=True):
    arrival_box: Count
    """The highest that a submarine takes in a turn in which it sails."""
    columns_per_boat: Count = 0
    """What each boat of a line after the first adds to its attack on a convoy."""


class DirectionFinding(Data, frozen=True):
    per_boat: Count
    doubled_from_turn: Positive


class SurpriseCosts(Data, frozen=True):
    avoid: Positive
    type: Positive
    target: Positive
    column: Positive
    air_combat: Positive


class Multiplier(NamedTuple):
    least_ships: Positive
    multiplier: Positive


class CombatTable(Data, frozen=True):
    columns: tuple[Positive, ...]
    multipliers: Annotated[tuple[Multiplier, ...], Meta(min_length=1)]
    results: tuple[Annotated[str, Meta(pattern=r"\A[XDA]*\Z", description=_RESULTS)], ...]
    overflow: Positive
    convoy_ship: Positive
    convoy_sunk: dict[Result, Count]
    better_cruisers_from: int
    armed_convoys_from: int
    convoy_points_per_asw: Positive
    air_asw_doubled_from: int
    bomber_aborted_on: int
    bomber_destroyed_on: int
    anti_aircraft_per_factor: Positive
    asw_per_column: Positive | UnsetType = UNSET
    """Of a close escort, to shift an attack on its convoy down. Unset, it shifts nothing."""


class Price(Data, frozen=True):
    cost: Count
    turns: Positive


class Production(Data, frozen=True):
    convoy_point: Price
    pilot: Price
    scrapping_age: Positive
    better_planes_from: int


class Fuel(Data, frozen=True):
    oil_per_usable: Positive
    quarters_per_oil: Positive
    """Oil is counted in quarters. One quarter restores one convoy point."""
    quick_plane_turns: Count
    most_oil_saved: Count
    gas_per_oil: Count
    first_gas: Count
    least_gas: Count
    """With none, Britain could never mend the routes that bring its oil."""
    most_gas: Count
    gas_costs: dict[Impulse, Count]


class UsEntry(Data, frozen=True):
    escorts: dict[str, Positive]
    """The first turn in which neutral warships may escort in each area."""
    most_escorts: Count
    armed_merchantmen: Positive
    build_points_from: Positive
    most_build_points: Count
    convoy_points_if_attacked: Count | UnsetType = UNSET
    """For each turn by which the Axis forestalls its own declaration. Unset, it gains none."""


class Declaration(Data, frozen=True):
    by: Power
    against: Power
    first_turn: Positive = 1
    usual: Positive | None = None


class Market(Data, frozen=True):
    port: str
    areas: Names


class Resource(Data, frozen=True):
    name: str
    count: Count
    areas: Names
    oil: bool = False
    first_turn: Positive = 1


class UnitClass(Data, frozen=True):
    name: str
    kind: Kind
    cost: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=2)]
    turns: Positive
    item: str = ""
    """What a build list calls a new one."""
    attack: Count = 0
    defence: Count = 0
    anti_aircraft: Count = 0
    asw: Count = 0
    move: Count = 0
    range: Count = 0
    strike: Count = 0
    air: Count = 0
    box: Count = 0
    search: Count = 0


class Batch(Data, frozen=True):
    name: str
    unit_class: str = field(name="class")
    years: tuple[int, ...] = ()
    nation: str = ""


class FirstForce(Data, frozen=True):
    name: str
    units: Names
    port: str = ""
    patrol: str | None = None


class FirstRoute(Data, frozen=True):
    name: str
    points: Count
    sail: Names


class Scheduled(Data, frozen=True):
    turn: Annotated[int, Meta(ge=2)]
    convoy_points: Count = 0
    hulls: tuple[str, ...] = ()
    transfer_pool: tuple[str, ...] = ()


class PowerSheet(Data, frozen=True):
    name: str
    adjective: str
    home_port: str
    income: tuple[Count, ...]
    actions: tuple[Impulse, ...]
    combined_moves: Count
    article: str = ""
    at_war: bool = False
    neutral_actions: tuple[Impulse, ...] = ()
    naval_a_year: Count = 0
    nations: tuple[str, ...] = ()
    warships_from: int = 0
    ships: dict[str, Names] = {}
    pool: tuple[Batch, ...] = ()
    transfer_pool: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    hulls: tuple[str, ...] = ()
    spiral: tuple[Scheduled, ...] = ()
    forces: tuple[FirstForce, ...] = ()
    convoy_points: Count = 0
    routes: tuple[FirstRoute, ...] = ()
    build: tuple[str, ...] = ()

    @property
    def set_up(self) -> list[str]:
        """The units that start somewhere or are due to, each as it is written."""
        due_to_transfer = (unit for due in self.spiral for unit in due.transfer_pool)
        return [*self.transfer_pool, *due_to_transfer, *self.outside_transfer_pools]

    @property
    def outside_transfer_pools(self) -> list[str]:
        placed = [*self.reserve, *self.hulls, *(unit for due in self.spiral for unit in due.hulls)]
        return placed + [unit for force in self.forces for unit in force.units]


class Port(Data, frozen=True):
    name: str
    power: Power
    areas: Names
    at: Point
    first_turn: Positive = 1
    last_turn: Positive | None = None
    country: str = ""
    """The country that must be aligned first."""
    off_the_map: bool = False


class Area(Data, frozen=True):
    name: str
    short: Annotated[str, Meta(max_length=12)]
    """What the computer calls a force that serves there."""
    next_to: Names
    at: Point
    label_at: Point
    outline: Annotated[tuple[Point, ...], Meta(min_length=3)]
    south: bool = False
    where: str = "in the"
    closed_to: Alliance | None = None


class Bounds(NamedTuple):
    west: float
    east: float
    south: float
    north: float
