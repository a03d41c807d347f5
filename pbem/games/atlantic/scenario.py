"""An Atlantic scenario as a whole, and the cross-checks made when one is loaded."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import hint, listed
from pbem.engine.scenario import Scenario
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
    players: dict[Power, str]
    calendar: tables.Calendar
    initiative: tables.Initiative
    victory: tables.Victory
    weather: tables.Climate
    air_missions: dict[Impulse, tables.Count]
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
        _once("unit", (entry.name for entry in self.roster()))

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
        if self.options.get("oil") is True and self.options.get("gas") is True:
            raise ValueError("oil and gas both use Britain's oil, so choose one of them")
        _complete("players", self.players, Power)
        _complete("powers", self.powers, Power)
        _complete("air missions", self.air_missions, Impulse)
        _complete("convoy sunk", self.combat.convoy_sunk, Result)
        _known("players", "side", self.players.values(), self.side_ids)
        for side in self.side_ids:
            if len({power.alliance for power in Power if self.players[power] == side}) != 1:
                raise ValueError(f"players: {side} must play one power, or two partners")
        if self.combat.overflow >= len(self.combat.results):
            raise ValueError("combat: the overflow must be one of the results, counted from 0")
        _once("class", (each.name for each in self.classes))
        if not any(each.kind is Kind.CARRIER_PLANE for each in self.classes):
            raise ValueError("classes: there must be a carrier plane")

    def _check_map(self) -> None:
        links = {area.name: area.next_to for area in self.areas}
        _once("place", [place.name for place in self.areas] + [port.name for port in self.ports])
        for name, neighbours in links.items():
            _known(name, "sea area", neighbours, links)
            if one_way := [each for each in neighbours if name not in links[each]]:
                raise ValueError(f"{name} is next to {one_way[0]}, which does not list it in turn")
        cargoes = (*self.resources, self.american_resources, self.american_oil)
        for name, areas in [(c.name, c.areas) for c in cargoes] + [
            (port.name, port.areas) for port in self.ports
        ]:
            _known(name, "sea area", areas, links)
        for name, market in (("britain", self.britain), ("america", self.america)):
            _known(name, "sea area", market.areas, links)
            _known(name, "port", [market.port], [port.name for port in self.ports])
        _known("us entry", "sea area", self.us_entry.escorts, links)

    def _check_power(self, power: Power) -> None:
        sheet, rounds = self.powers[power], self.calendar.rounds
        if len(sheet.income) != len(self.years):
            raise ValueError(f"{power}: income needs a figure for each of {len(self.years)} years")
        if len(sheet.actions) != rounds or not (
            sheet.at_war or len(sheet.neutral_actions) == rounds
        ):
            raise ValueError(f"{power}: give an action for each of the {rounds} rounds")
        classes = [*sheet.ships, *(batch.unit_class for batch in sheet.pool)]
        _known(power, "class", classes, [each.name for each in self.classes])
        ports = [port.name for port in self.ports if port.power is power]
        _known(power, "port", [sheet.home_port, *(f.port for f in sheet.forces if f.port)], ports)

        placed = [*sheet.transfer_pool, *sheet.reserve, *sheet.hulls]
        placed += [unit for force in sheet.forces for unit in force.units]
        placed += [unit for due in sheet.spiral for unit in (*due.hulls, *due.transfer_pool)]
        placed = [name.removesuffix(STAR) for name in placed]
        _known(power, "unit", placed, [entry.name for entry in self.roster(power)])
        _once("place in the set-up", placed, "{} has more than one {}")
        if left := [name for names in sheet.ships.values() for name in names if name not in placed]:
            raise ValueError(f"{power}: the set-up has no place for {listed(left)}")
        items = [CONVOY_POINT, PILOT, COMPLETE, REPAIR, *(each.item for each in self.classes)]
        _known(power, "thing to build", sheet.build, items)

        links = {area.name: area.next_to for area in self.areas}
        _known(power, "sea area", [force.patrol for force in sheet.forces if force.patrol], links)
        for route in sheet.routes:
            _known(route.name, "sea area", route.sail, links)
            for here, there in pairwise(route.sail):
                if there not in links[here]:
                    raise ValueError(f"{route.name}: {there} is not next to {here}")


def _may_build(sheet: tables.PowerSheet, batch: tables.Batch, kind: Kind, year: int) -> bool:
    """AT-4, AT-5, AT-62 and AT-65."""
    is_foreign = batch.nation and batch.nation not in sheet.nations
    is_warship = kind in (Kind.CARRIER, Kind.BATTLESHIP, Kind.CRUISER)
    return not is_foreign and not (is_warship and year < sheet.warships_from)


def _known(owner: str, noun: str, used: Iterable[str], names: Collection[str]) -> None:
    for name in used:
        if name not in names:
            advice = hint(name, filter(None, names)).removesuffix(".")
            raise ValueError(f'{owner}: no {noun} is called "{name}". {advice}')


def _once(noun: str, names: Iterable[str], fault: str = "{} names more than one {}") -> None:
    for name, uses in Counter(names).items():
        if uses > 1:
            raise ValueError(fault.format(name, noun))


def _complete(table: str, given: Collection[str], needed: Iterable[str]) -> None:
    if missing := [each for each in needed if each not in given]:
        raise ValueError(f"{table}: there is no entry for {listed(missing)}")
