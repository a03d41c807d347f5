"""The shape of scenarios/solomons.yaml."""

from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.chart import Point
from pbem.engine.hexmap import Grid, hex_map
from pbem.engine.orders.fields import Number, Section
from pbem.engine.scenario import Data, Positive, Scenario, all_known, each_once, require_bounds
from pbem.games.solomons.cards import Card, Kind
from pbem.games.solomons.clock import Clock

ALLIES, JAPAN = "allies", "japan"
SIDES = (ALLIES, JAPAN)
ENEMY = {ALLIES: JAPAN, JAPAN: ALLIES}

OPTIONS = Section(
    {"turn limit": Number(1, 2400, default=240, rule="SO-G16", help="The last turn of the game.")},
    noun="option",
)


class Base(StrEnum):
    AIRSTRIP = "airstrip"
    AIRFIELD = "airfield"
    SEAPLANE = "seaplane base"


BASE_RULES = {Base.AIRSTRIP: "SO-50", Base.AIRFIELD: "SO-51", Base.SEAPLANE: "SO-52"}


class Economy(Data, frozen=True):
    income: int
    troop_price: Positive
    fuel: tuple[float, float, float, float, float]
    air_patrol: float
    knots_a_hex: Positive


class Ports(Data, frozen=True):
    refund_lost_a_hull: int
    repair_turns: Annotated[tuple[int, ...], msgspec.Meta(min_length=1)]
    crippled_turns: int
    patch_turns: int
    rearm_turns: int
    reserve_opens_at: int


class Ammunition(Data, frozen=True):
    gun_actions: int
    torpedo_attacks: dict[Kind, int]
    other_torpedo_attacks: int


class Search(Data, frozen=True):
    day: int
    patrol_by_day: int
    night: int
    patrol_by_night: int


class Air(Data, frozen=True):
    radius: int
    patrol_radius: int
    search: Search
    turns_between_strikes: int
    turns_between_patrol_strikes: int
    ferried_extra: int
    carrier_rearming: int
    sectors_a_counter: Positive


class Battle(Data, frozen=True):
    columns: Annotated[int, msgspec.Meta(ge=7)]
    rows: Annotated[int, msgspec.Meta(ge=5)]
    apart_by_day: int
    apart_by_night: int
    most_turns: Positive
    quiet_turns: Positive
    turns_at_anchor: int
    ships_a_sector: Positive
    aircraft_a_sector: Positive


class Submarines(Data, frozen=True):
    contact_on: int
    detected_on: int
    range: tuple[int, int]
    infiltrator_range: tuple[int, int]
    turns_to_escape: int


class Land(Data, frozen=True):
    landing_limit: Positive
    troops_a_die: Positive
    most_support: int
    support: dict[Kind, int]


class BaseValues(Data, frozen=True):
    squadrons: int
    cargo: Positive
    turns: int


class Victory(Data, frozen=True):
    prize: str
    foothold: str
    foothold_turns: int
    outpost: str
    southern_islands: tuple[str, ...]
    japanese_capital_ships: int
    american_capital_ships: int


class Defaults(Data, frozen=True):
    sleep: Positive
    keep: int
    carrier_warning: Positive


class Charts(Data, frozen=True):
    theatre: tuple[float, float, float, float]
    islands: tuple[float, float, float, float]


class Site(Data, frozen=True):
    """A land sector, and how it stands at the start."""

    name: str
    at: Point
    largest: Base = Base.SEAPLANE
    solomon: bool = False
    port: bool = False
    holder: str | None = None
    troops: int = 0
    base: Base | None = None
    airstrip_due: int | None = None

    def allows(self, base: Base) -> bool:
        return base in (Base.SEAPLANE, self.largest) or self.largest is Base.AIRFIELD


class Navy(Data, frozen=True):
    home: str
    points: int
    contacts: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class SolomonsScenario(Scenario, frozen=True):
    clock: Clock
    economy: Economy
    ports: Ports
    ammunition: Ammunition
    air: Air
    battle: Battle
    submarines: Submarines
    land: Land
    bases: dict[Base, BaseValues]
    victory: Victory
    defaults: Defaults
    charts: Charts
    grid: Grid
    islands: tuple[Site, ...]
    navies: dict[str, Navy]
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.side_ids != SIDES or set(self.navies) != set(SIDES):
            raise ValueError(f"the sides and the navies must be {ALLIES} and {JAPAN}")
        if set(self.bases) != set(Base):
            raise ValueError(f"bases must give values for {', '.join(Base)}")
        names = [site.name for site in self.islands]
        names += [name for card in self.cards for name in (card.name, *card.ships, *card.reserve)]
        each_once("island or unit", names)
        require_bounds("theatre", self.charts.theatre)
        require_bounds("islands", self.charts.islands)
        self._check_places()

    def _check_places(self) -> None:
        sites, victory = {site.name: site for site in self.islands}, self.victory
        named = (victory.prize, victory.foothold, victory.outpost, *victory.southern_islands)
        all_known("island", named, sites)
        for side, navy in self.navies.items():
            home = sites.get(navy.home)
            if not (home and home.port and home.holder == side):
                raise ValueError(f"{navy.home} must be a port that {side} holds")
        try:
            sea = hex_map(self.grid)
        except KeyError as error:
            raise ValueError(f"land names hex {error.args[0]}, which is off the grid") from None
        places = [sea.hex_at(site.at) for site in self.islands]
        for site, place in zip(self.islands, places, strict=True):
            if place not in sea.distances_to(places[0]) or places.count(place) > 1:
                raise ValueError(f"{site.name} needs a hex of its own that ships can reach")
            if site.holder not in (None, *SIDES) or (site.troops and not site.holder):
                raise ValueError(f"{site.name} needs {ALLIES} or {JAPAN} as its holder")

    @property
    def turn_limit(self) -> int:
        return int(self.options["turn limit"])
