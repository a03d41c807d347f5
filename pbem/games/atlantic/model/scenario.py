"""An Atlantic scenario as a whole, and the cross-checks made when one is loaded."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.checklist import Checklist
from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import NOTHING, caseless, folded
from pbem.engine.scenario import Count, Scenario
from pbem.games.atlantic.model import tables
from pbem.games.atlantic.model.terms import (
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
    source: str
    """The name in the scenario that its own is made from."""


class AtlanticScenario(Scenario, frozen=True):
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
    patrol_lines: tables.PatrolLines | UnsetType = UNSET
    """Unset, submarines move and stay at sea as ships do."""
    direction_finding: tables.DirectionFinding | UnsetType = UNSET

    def cross_check(self, check: Checklist) -> None:
        check.has_rows("players", self.players, Power)
        check.has_rows("powers", self.powers, Power)
        check.all_known("side", self.players.values(), self.side_ids)
        self._check_places(check)
        self._check_classes(check)
        for power in self.powers:
            self._check_calendar(check, power)
        check.stop_if_any()
        self._check_tables(check)
        for power in Power:
            self._check_units(check, power)
        self._check_unit_names(check)
        check.stop_if_any()
        for sheet in self.powers.values():
            placed = set(map(_unstarred, sheet.set_up))
            for name in (name for names in sheet.ships.values() for name in names):
                check.require(name in placed, f"the set-up has no place for {name}", name)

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
                yield from (Entry(ship, power, classes[class_name], None, ship) for ship in ships)
            numbers: Counter[str] = Counter()
            for batch in sheet.pool:
                rating = classes[batch.unit_class]
                for year in batch.years or self.years:
                    if _may_build(sheet, batch, rating.kind, year):
                        numbers[batch.name] += 1
                        name = f"{batch.name} {numbers[batch.name] if batch.years else year}"
                        yield Entry(name, power, self._dated(rating, year), year, batch.name)

    def _dated(self, rating: tables.UnitClass, year: int) -> tables.UnitClass:
        if rating.kind.arm is not Arm.AIRCRAFT or year < self.production.better_planes_from:
            return rating
        return replace(rating, air=rating.air + 1, strike=rating.strike + bool(rating.strike))

    def _check_places(self, check: Checklist) -> None:
        areas, ports = [area.name for area in self.areas], [port.name for port in self.ports]
        forces = [force for sheet in self.powers.values() for force in sheet.forces]
        routes = [route for sheet in self.powers.values() for route in sheet.routes]
        check.each_once("place", areas + ports)
        check.each_once("force", (force.name for force in forces))
        check.each_once("route", (route.name for route in routes))
        check.spelt_alike("country", (port.country for port in self.ports))
        cargoes = (*self.resources, self.american_resources, self.american_oil)
        for group in (cargoes, self.ports, (self.britain, self.america)):
            check.all_known("sea area", (area for each in group for area in each.areas), areas)
        waters = [name for area in self.areas for name in area.next_to]
        waters += [name for route in routes for name in route.sail]
        waters += [*self.us_entry.escorts, *(force.patrol for force in forces if force.patrol)]
        check.all_known("sea area", waters, areas)
        check.all_known("port", (self.britain.port, self.america.port), ports)
        for power, sheet in self.powers.items():
            own = [port.name for port in self.ports if port.power is power]
            homes = [sheet.home_port, *(force.port for force in sheet.forces if force.port)]
            check.all_known(f"{sheet.adjective} port", homes, own)

    def _check_classes(self, check: Checklist) -> None:
        names = [each.name for each in self.classes]
        check.each_once("class", names)
        items = check.spelt_alike("thing to build", (each.item for each in self.classes))
        orders = [CONVOY_POINT, PILOT, COMPLETE, REPAIR]
        ships = [n for sheet in self.powers.values() for ns in sheet.ships.values() for n in ns]
        taken = set(map(folded, (*NOTHING, *orders, *ships)))
        for item in items:
            cause = f"{item} already means something else in a build list. Rename the item"
            check.require(folded(item) not in taken, cause, item)
        for sheet in self.powers.values():
            check.spelt_alike("batch", (batch.name for batch in sheet.pool))
            check.all_known("class", [*sheet.ships, *(b.unit_class for b in sheet.pool)], names)
            check.all_known("thing to build", sheet.build, orders + items)
            # A nation that is not listed is never built (AT-4), so only its case can be wrong.
            ours = set(map(caseless, sheet.nations))
            nations = (batch.nation for batch in sheet.pool if caseless(batch.nation) in ours)
            check.all_known("nation", nations, sheet.nations)
        has_plane = any(each.kind is Kind.CARRIER_PLANE for each in self.classes)
        check.require(has_plane, "classes must include a carrier plane", "classes")

    def _check_tables(self, check: Checklist) -> None:
        has_both = self.options.get("oil") is True and self.options.get("gas") is True
        cause = "oil and gas both use Britain's oil, so choose one of them"
        check.require(not has_both, cause, "options")
        cause = "direction finding locates patrol lines, so it needs patrol lines too"
        is_whole = bool(self.patrol_lines) or not self.direction_finding
        check.require(is_whole, cause, "direction finding")
        check.has_rows("air missions", self.air_missions, Impulse)
        check.has_rows("convoy sunk", self.combat.convoy_sunk, Result, "combat")
        for side in self.side_ids:
            alliances = {power.alliance for power in Power if self.players[power] == side}
            cause = f"players: {side} must play one power, or two partners"
            check.require(len(alliances) == 1, cause, "players")
        cause = "overflow must be one of the results, counted from 0"
        check.require(self.combat.overflow < len(self.combat.results), cause, "combat", "overflow")
        is_in_order = list(self.combat.columns) == sorted(self.combat.columns)
        check.require(is_in_order, "columns must run from the least up", "combat", "columns")
        check.bounds(self.chart, "chart")
        links = {area.name: area.next_to for area in self.areas}
        check.links_run_both_ways(links)
        for route in (route for sheet in self.powers.values() for route in sheet.routes):
            for here, there in pairwise(route.sail):
                cause = f"{route.name}: {there} is not next to {here}"
                check.require(there in links[here], cause, there)

    def _check_calendar(self, check: Checklist, power: Power) -> None:
        sheet, rounds, years = self.powers[power], self.calendar.rounds, len(self.years)
        cause = f"{power}: income needs a figure for each of the calendar's {years} years"
        check.require(len(sheet.income) == years, cause, sheet, "income")
        cause = f"{power}: give an action for each of the calendar's {rounds} rounds"
        check.require(len(sheet.actions) == rounds, cause, sheet, "actions")
        is_ready = sheet.at_war or len(sheet.neutral_actions) == rounds
        check.require(is_ready, cause, sheet, "neutral actions")

    def _check_unit_names(self, check: Checklist) -> None:
        roster = list(self.roster())
        check.each_once("unit", (entry.name for entry in roster if entry.year is None))
        uses = Counter(folded(entry.name) for entry in roster)
        pooled = {folded(entry.name) for entry in roster if entry.year}
        for entry in (entry for entry in roster if uses[folded(entry.name)] > 1):
            if entry.year:
                cause = f"units named after {entry.source} would share names with others"
                check.require(False, f"{cause}. Rename them", entry.source)
            elif folded(entry.name) in pooled:
                check.require(False, f"{entry.name} is also the name of a pool's unit", entry.name)

    def _check_units(self, check: Checklist, power: Power) -> None:
        sheet, units = self.powers[power], (entry.name for entry in self.roster(power))
        check.all_known(f"{sheet.adjective} unit", sheet.set_up, units, _unstarred)
        check.no_repeats(sheet.set_up, "has more than one place in the set-up")
        for name in (name for name in sheet.outside_transfer_pools if name.endswith(STAR)):
            check.require(False, f"{name}: only a ship in a transfer pool takes a {STAR}", name)


def _unstarred(name: str) -> str:
    return name.removesuffix(STAR)


def _may_build(sheet: tables.PowerSheet, batch: tables.Batch, kind: Kind, year: int) -> bool:
    """AT-4, AT-5, AT-62 and AT-65."""
    is_foreign = batch.nation and batch.nation not in sheet.nations
    is_warship = kind in (Kind.CARRIER, Kind.BATTLESHIP, Kind.CRUISER)
    return not is_foreign and not (is_warship and year < sheet.warships_from)
