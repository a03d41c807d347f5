"""An Atlantic scenario as a whole, and the cross-checks made when one is loaded."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import listed
from pbem.engine.scenario import Count, Scenario, all_known, each_once, require, require_bounds
from pbem.games.atlantic import tables
from pbem.games.atlantic.terms import (
    COMPLETE,
    CONVOY_POINT,
    PILOT,
    REPAIR,
    SEASONS,
    Arm,
    Impulse,
    Kind,
    Power,
    Result,
)

STAR = "*"

OPTIONS = Section(
    {
        "fog": Flag(default=True, rule="AT-F2", help="Whether submarines and yards are hidden."),
        "oil": Flag(rule="AT-25", help="Whether spent British units need oil to recover."),
        "gas": Flag(rule="AT-26", help="Whether British actions cost gas."),
        "turns per exchange": Number(1, 6, default=1, help="Turns played on one set of orders."),
    },
    noun="option",
)


class Entry(NamedTuple):
    """A unit's counter."""

    name: str
    power: Power
    rating: tables.UnitClass
    year: int | None
    """None for a named ship, which is never in a force pool."""


class AtlanticScenario(Scenario, frozen=True):
    own_words = (CONVOY_POINT, PILOT, COMPLETE, REPAIR)

    players: dict[Power, str]
    calendar: tables.Calendar
    initiative: tables.Initiative
    victory: tables.Victory
    weather: tables.Climate
    air_missions: dict[Impulse, Count]
    search: tables.Search
    surprise: tables.SurpriseCosts
    combat: tables.CombatTable
    production: tables.Production
    fuel: tables.Fuel
    us_entry: tables.UsEntry
    declarations: tuple[tables.Declaration, ...]
    britain: tables.Market
    america: tables.Market
    resources: tuple[tables.Resource, ...]
    american_resources: tables.Resource
    american_oil: tables.Resource
    classes: tuple[tables.UnitClass, ...]
    powers: dict[Power, tables.PowerSheet]
    ports: tuple[tables.Port, ...]
    chart: tables.Bounds
    areas: tuple[tables.Area, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_tables()
        self._check_map()
        for power in Power:
            self._check_power(power)
        each_once("force", (f.name for sheet in self.powers.values() for f in sheet.forces))
        each_once("route", (r.name for sheet in self.powers.values() for r in sheet.routes))
        each_once("unit", (entry.name for entry in self.roster()))

    def year(self, turn: int) -> int:
        seasons_gone = self.calendar.first_season + turn - 2
        return self.calendar.first_year + seasons_gone // len(SEASONS)

    def season(self, turn: int) -> int:
        return (self.calendar.first_season + turn - 2) % len(SEASONS)

    @property
    def years(self) -> range:
        return range(self.calendar.first_year, self.year(self.calendar.turns) + 1)

    def roster(self, *powers: Power) -> Iterator[Entry]:
        """Every unit in the game, less those that its power may not build (AT-60)."""
        classes = {each.name: each for each in self.classes}
        for power in powers or Power:
            sheet = self.powers[power]
            for class_name, ships in sorted(sheet.ships.items()):
                yield from (Entry(ship, power, classes[class_name], None) for ship in ships)
            numbers: Counter[str] = Counter()
            for batch in sheet.pool:
                rating = classes[batch.unit_class]
                for year in batch.years or self.years:
                    if _may_build(sheet, batch, rating.kind, year):
                        numbers[batch.name] += 1
                        name = f"{batch.name} {numbers[batch.name] if batch.years else year}"
                        yield Entry(name, power, self._dated(rating, year), year)

    def _dated(self, rating: tables.UnitClass, year: int) -> tables.UnitClass:
        if rating.kind.arm is not Arm.AIRCRAFT or year < self.production.better_planes_from:
            return rating
        return replace(rating, air=rating.air + 1, strike=rating.strike + bool(rating.strike))

    def _check_tables(self) -> None:
        has_both = self.options.get("oil") is True and self.options.get("gas") is True
        require(not has_both, "oil and gas both use Britain's oil, so choose one of them")
        for table, given, needed in (
            ("players", self.players, Power),
            ("powers", self.powers, Power),
            ("air missions", self.air_missions, Impulse),
            ("convoy sunk", self.combat.convoy_sunk, Result),
        ):
            missing = [each.value for each in needed if each not in given]
            require(not missing, f"{table} has no entry for {listed(missing)}")
        all_known("side", self.players.values(), self.side_ids)
        for side in self.side_ids:
            alliances = {power.alliance for power in Power if self.players[power] == side}
            require(len(alliances) == 1, f"players: {side} must play one power, or two partners")
        require(
            self.combat.overflow < len(self.combat.results),
            "overflow must be one of the results, counted from 0",
        )
        each_once("class", (each.name for each in self.classes))
        kinds = [each.kind for each in self.classes]
        require(Kind.CARRIER_PLANE in kinds, "classes must include a carrier plane")

    def _check_map(self) -> None:
        require_bounds("chart", self.chart)
        links = {area.name: area.next_to for area in self.areas}
        ports = [port.name for port in self.ports]
        each_once("place", [*(area.name for area in self.areas), *ports])
        for name, neighbours in links.items():
            all_known("sea area", neighbours, links)
            for each in neighbours:
                fault = f"{name} is next to {each}, which does not list it in turn"
                require(name in links[each], fault)
        cargoes = (*self.resources, self.american_resources, self.american_oil)
        for group in (cargoes, self.ports, (self.britain, self.america)):
            all_known("sea area", (area for each in group for area in each.areas), links)
        all_known("port", (self.britain.port, self.america.port), ports)
        all_known("sea area", self.us_entry.escorts, links)

    def _check_power(self, power: Power) -> None:
        sheet, rounds, years = self.powers[power], self.calendar.rounds, len(self.years)
        fault = f"{power}: income needs a figure for each of {years} years"
        require(len(sheet.income) == years, fault)
        require(
            len(sheet.actions) == rounds and (sheet.at_war or len(sheet.neutral_actions) == rounds),
            f"{power}: give an action for each of the {rounds} rounds",
        )
        classes = [*sheet.ships, *(batch.unit_class for batch in sheet.pool)]
        all_known("class", classes, (each.name for each in self.classes))
        ports = [port.name for port in self.ports if port.power is power]
        homes = [sheet.home_port, *(force.port for force in sheet.forces if force.port)]
        all_known(f"{sheet.adjective} port", homes, ports)

        placed = [*sheet.transfer_pool, *sheet.reserve, *sheet.hulls]
        placed += [unit for force in sheet.forces for unit in force.units]
        placed += [unit for due in sheet.spiral for unit in (*due.hulls, *due.transfer_pool)]
        placed = [name.removesuffix(STAR) for name in placed]
        all_known(f"{sheet.adjective} unit", placed, (entry.name for entry in self.roster(power)))
        each_once("unit in the set-up", placed)
        left = [name for names in sheet.ships.values() for name in names if name not in placed]
        require(not left, f"{power}: the set-up has no place for {listed(left)}")
        items = [CONVOY_POINT, PILOT, COMPLETE, REPAIR, *(each.item for each in self.classes)]
        all_known("thing to build", sheet.build, items)

        links = {area.name: area.next_to for area in self.areas}
        all_known("sea area", (force.patrol for force in sheet.forces if force.patrol), links)
        for route in sheet.routes:
            all_known("sea area", route.sail, links)
            for here, there in pairwise(route.sail):
                require(there in links[here], f"{route.name}: {there} is not next to {here}")


def _may_build(sheet: tables.PowerSheet, batch: tables.Batch, kind: Kind, year: int) -> bool:
    """AT-4, AT-5, AT-62 and AT-65."""
    is_foreign = batch.nation and batch.nation not in sheet.nations
    is_warship = kind in (Kind.CARRIER, Kind.BATTLESHIP, Kind.CRUISER)
    return not is_foreign and not (is_warship and year < sheet.warships_from)
