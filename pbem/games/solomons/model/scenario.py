"""The shape of scenarios/solomons.yaml."""

from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.chart import Point
from pbem.engine.checklist import Checklist
from pbem.engine.hexmap import Grid, hex_map
from pbem.engine.orders.fields import Choice, Number, Section
from pbem.engine.prose import folded, listed
from pbem.engine.scenario import Count, Data, Positive, Scenario
from pbem.games.solomons.model.cards import Card, Kind
from pbem.games.solomons.model.clock import Clock

ALLIES, JAPAN = "allies", "japan"
SIDES = (ALLIES, JAPAN)
ENEMY = {ALLIES: JAPAN, JAPAN: ALLIES}

Amount = Annotated[int, msgspec.Meta(ge=0)]
"""Not capped as other games' counts are, since a game can last 2,400 turns."""
Turns = Annotated[int, msgspec.Meta(ge=1)]
Rate = Annotated[float, msgspec.Meta(ge=0, le=1000)]

OPTIONS = Section(
    {
        "turn limit": Number(
            1, 2400, default=240, rule="SO-G16", help="The last turn of the game."
        ),
        "battles": Choice(
            ("dice", "table"),
            default="dice",
            rule="SO-H1",
            help="Whether play may stop for the players to fight a battle with their miniatures.",
        ),
    },
    noun="option",
)


class Base(StrEnum):
    AIRSTRIP = "airstrip"
    AIRFIELD = "airfield"
    SEAPLANE = "seaplane base"


BASE_RULES = {Base.AIRSTRIP: "SO-50", Base.AIRFIELD: "SO-51", Base.SEAPLANE: "SO-52"}


class Economy(Data, frozen=True):
    income: Amount
    troop_price: Positive
    fuel: tuple[Rate, Rate, Rate, Rate, Rate]
    air_patrol: Rate
    knots_a_hex: Positive


class Ports(Data, frozen=True):
    refund_lost_a_hull: Amount
    repair_turns: Annotated[tuple[Amount, ...], msgspec.Meta(min_length=1)]
    crippled_turns: Amount
    patch_turns: Amount
    rearm_turns: Amount
    reserve_opens_at: Amount


class Ammunition(Data, frozen=True):
    gun_actions: Amount
    torpedo_attacks: dict[Kind, Amount]
    other_torpedo_attacks: Amount


class Search(Data, frozen=True):
    day: Amount
    patrol_by_day: Amount
    night: Amount
    patrol_by_night: Amount


class Air(Data, frozen=True):
    radius: Amount
    patrol_radius: Amount
    search: Search
    turns_between_strikes: Amount
    turns_between_patrol_strikes: Amount
    ferried_extra: Amount
    carrier_rearming: Amount
    sectors_a_counter: Positive
    strikes_on_entering_port: bool = True
    """Whether a carrier still strikes in the turn in which it comes in (SO-24)."""


class Battle(Data, frozen=True):
    columns: Annotated[int, msgspec.Meta(ge=7)]
    rows: Annotated[int, msgspec.Meta(ge=5)]
    apart_by_day: Amount
    apart_by_night: Amount
    most_turns: Positive
    quiet_turns: Positive
    turns_at_anchor: Amount
    ships_a_sector: Positive
    aircraft_a_sector: Positive


class Submarines(Data, frozen=True):
    contact_on: Amount
    detected_on: Amount
    range: tuple[Amount, Amount]
    infiltrator_range: tuple[Amount, Amount]
    turns_to_escape: Amount
    unescorted_dice: Count = 0
    """More torpedo dice against a force that has no destroyer (SO-B11)."""


class Land(Data, frozen=True):
    landing_limit: Positive
    troops_a_die: Positive
    most_support: Amount
    support: dict[Kind, Amount]
    overrun_at: Annotated[int, msgspec.Meta(ge=2)] | None = None
    """The odds, to one, at which the weaker side is overrun (SO-L6)."""


class Stops(Data, frozen=True):
    """SO-F7."""

    for_all_news: bool = True
    """Every fight and every change on an island, and not only those that call for a decision."""
    least_turns: Turns = 1
    """News does not stop an exchange before it has run so long."""


class BaseValues(Data, frozen=True):
    squadrons: Amount
    cargo: Positive
    turns: Amount


class Victory(Data, frozen=True):
    prize: str
    foothold: str
    foothold_turns: Amount
    outpost: str
    southern_islands: tuple[str, ...]
    japanese_capital_ships: Amount
    american_capital_ships: Amount
    worth: dict[str, Count] = {}
    """What each island scores in a turn (SO-V1). With none, only the last turn's sectors count."""


class Defaults(Data, frozen=True):
    sleep: Turns
    keep: Amount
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
    troops: Amount = 0
    base: Base | None = None
    airstrip_due: Turns | None = None

    def allows(self, base: Base) -> bool:
        return base in (Base.SEAPLANE, self.largest) or self.largest is Base.AIRFIELD


class Navy(Data, frozen=True):
    home: str
    points: Amount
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
    stops: Stops = Stops()

    def cross_check(self, check: Checklist) -> None:
        check.sides_are(SIDES, self.side_ids)
        check.all_known("side", self.navies, SIDES)
        names = [site.name for site in self.islands]
        victory, homes = self.victory, [navy.home for navy in self.navies.values()]
        named = (victory.prize, victory.foothold, victory.outpost, *victory.southern_islands)
        check.all_known("island", (*named, *homes), names)
        check.all_known("island", victory.worth, names)
        names += [name for card in self.cards for name in (card.name, *card.ships, *card.reserve)]
        check.each_once("island or unit", names)
        self._check_serials(check, names)
        owners = [*(site.holder for site in self.islands), *(card.side for card in self.cards)]
        check.all_known("side", filter(None, owners), SIDES)
        check.stop_if_any()
        check.has_rows("navies", self.navies, SIDES)
        check.has_rows("bases", self.bases, Base)
        check.bounds(self.charts.theatre, "charts", "theatre")
        check.bounds(self.charts.islands, "charts", "islands")
        self._check_tables(check)
        self._check_places(check)

    def _check_serials(self, check: Checklist, names: list[str]) -> None:
        """The units of an unlimited card are numbered as they are bought, as in Fletcher 1."""
        unlimited = {folded(card.name): card.name for card in self.cards if not card.is_named}
        for name in names:
            stem, _, number = name.rpartition(" ")
            if number.lstrip("#").isdecimal() and (card := unlimited.get(folded(stem))):
                check.require(False, f"{name} is a name kept for a bought {card}. Rename it", name)

    def _check_tables(self, check: Checklist) -> None:
        ranges = {
            "range": self.submarines.range,
            "infiltrator range": self.submarines.infiltrator_range,
        }
        for key, (least, most) in ranges.items():
            check.require(least <= most, f"{key} must give the least first", "submarines", key)
        gaps = {
            "apart by day": self.battle.apart_by_day,
            "apart by night": self.battle.apart_by_night,
        }
        for key, gap in gaps.items():
            cause = f"{key} must be less than the battle's {self.battle.columns} columns"
            check.require(gap < self.battle.columns, cause, "battle", key)
        hours = sorted({self.clock.hour_of(turn) for turn in range(1, 25)})
        cause = f"daylight must be among the hours at which turns start: {listed(map(str, hours))}"
        check.require(set(self.clock.daylight) <= set(hours), cause, "clock", "daylight")

    def _check_places(self, check: Checklist) -> None:
        sites = {site.name: site for site in self.islands}
        for side, navy in self.navies.items():
            is_ours = sites[navy.home].port and sites[navy.home].holder == side
            check.require(is_ours, f"{navy.home} must be a port that {side} holds", navy.home)
        try:
            sea = hex_map(self.grid)
        except KeyError as error:
            cause = f"land names hex {error.args[0]}, which is off the grid"
            check.require(False, cause, "grid", "land")
            return
        places = [sea.hex_at(site.at) for site in self.islands]
        # The first island may be the stray one, so any that leads to most of the others will do.
        waters = (sea.distances_to(place) for place in places)
        joined = next((each for each in waters if 2 * len(each.keys() & places) > len(places)), ())
        for site, place in zip(self.islands, places, strict=True):
            cause = f"{site.name} needs a hex of its own that ships can reach"
            check.require(place in joined and places.count(place) == 1, cause, site, "at")
            cause = f"{site.name} has troops, so needs {ALLIES} or {JAPAN} as its holder"
            check.require(site.holder or not site.troops, cause, site, "troops")

    @property
    def turn_limit(self) -> int:
        return int(self.options["turn limit"])
