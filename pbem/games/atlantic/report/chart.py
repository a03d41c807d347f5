"""The ocean as one side knows it: lanes, breaks, forces and sightings."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode

from pbem.engine.chart import Chart, Clash, Counter, Frame, Point, Region, Site, Symbol, Track
from pbem.engine.lanes import Lane, Link, Shipping
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.state import Cargo, Seen, Unit
from pbem.games.atlantic.model.terms import SEASONS, Alliance, Kind, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.report import losses
from pbem.games.atlantic.report.turns import turns_of
from pbem.games.atlantic.rules.view import AtlanticView

_FACES = {
    Kind.CARRIER: (Symbol.CARRIER, "CV"),
    Kind.BATTLESHIP: (Symbol.BATTLESHIP, "BB"),
    Kind.CRUISER: (Symbol.CRUISER, "CA"),
    Kind.ESCORT: (Symbol.DESTROYER, "ASW"),
    Kind.TRANSPORT: (Symbol.TRANSPORT, "TRS"),
    Kind.SUBMARINE: (Symbol.SUBMARINE, "SUB"),
    Kind.NAVAL_BOMBER: (Symbol.AIRCRAFT, "NAV"),
    Kind.LAND_BOMBER: (Symbol.AIRCRAFT, "LND"),
    Kind.FIGHTER: (Symbol.AIRCRAFT, "FTR"),
}
_JOINT = {Alliance.ALLIES: "Allied", Alliance.AXIS: "Axis"}
_COUNTER_SCALE = 0.72
_CLASH_OFFSET = (2.3, 2.1)


class Cartographer:
    def __init__(self, theatre: Theatre, view: AtlanticView) -> None:
        self.theatre, self.known = theatre, view.known
        self.last_turn = next(reversed(turns_of(view).values()), [])

    def chart(self) -> Chart:
        scenario = self.theatre.scenario
        fought = dict.fromkeys(e.area for e in self.last_turn if isinstance(e, events.Combat))
        return Chart(
            title="The Atlantic",
            frame=Frame(*scenario.chart),
            regions=tuple(Region(a.name, a.outline, a.label_at) for a in scenario.areas),
            sites=tuple(self._sites()),
            tracks=tuple(dict.fromkeys(self._voyages())),
            clashes=tuple(Clash(self.beside(area), area) for area in fought),
            counters=self.counters(),
            shipping=self.shipping(),
            counter_scale=_COUNTER_SCALE,
            opens_east=True,
            caption="A lane is as wide as its cargo. A disc gives an area's convoy "
            "points, and where it is short, those wanted. A counter shows its leading type, how "
            "many of those, and how many other units. A faded one marks a patrol that is over.",
        )

    def counters(self) -> tuple[Counter, ...]:
        return (
            *self.own_counters(),
            *self._sightings(),
            *self.located_lines(),
            *self._enemy_counters(),
            *self._escorts(),
        )

    def shipping(self, *, idle_too: bool = False) -> Shipping:
        """`idle_too` draws the routes that have nothing to carry."""
        return Shipping(tuple(self._lanes(idle_too=idle_too)), tuple(self._links()))

    def point(self, place: str) -> Point:
        theatre = self.theatre
        return theatre.areas[place].at if place in theatre.areas else theatre.ports[place].at

    def beside(self, area: str) -> Point:
        east, north = self.point(area)
        return east + _CLASH_OFFSET[0], north + _CLASH_OFFSET[1]

    def side(self, power: Power) -> str:
        return self.theatre.scenario.players[power]

    def _sites(self) -> Iterator[Site]:
        # From the south, which leaves the crowded Channel ports each with its own label.
        for port in sorted(self.theatre.scenario.ports, key=lambda port: port.at[1]):
            holder = self.theatre.holder(port, self.known.situation)
            yield Site(port.name, port.at, holder and self.side(holder))

    def _voyages(self) -> Iterator[Track]:
        """The Allies' would be mistaken for lanes, and only lead from port to convoy."""
        for move in self.last_turn if self.known.alliance is Alliance.AXIS else ():
            if isinstance(move, events.Sailed):
                by_air = self.theatre.is_plane(move.units[0])
                yield Track(tuple(map(self.point, move.way)), self.side(move.power), by_air)

    def course(self, way: tuple[str, ...]) -> tuple[Point, ...]:
        """A way's areas, and the port where it ends."""
        scenario = self.theatre.scenario
        market = scenario.britain if way[-1] in scenario.britain.areas else scenario.america
        return tuple(map(self.point, (*way, market.port)))

    def _lanes(self, *, idle_too: bool) -> Iterator[Lane]:
        known = self.known
        for navy in known.navies:
            for name, route in sorted(navy.orders.routes.items()):
                loads = [p for p in known.passages if (p.route, p.flag) == (name, navy.power)]
                carried = sum(load.count for load in loads)
                is_short = any(area in known.shortfalls for area in route.sail)
                if carried or is_short or idle_too:
                    title = known.title(self.theatre, navy.power, name)
                    yield Lane(title, self.course(route.sail), carried, route.points, is_short)
        strays: Tally[tuple[str, ...]] = Tally()
        for passage in known.passages:
            if not passage.route and passage.cargo is not Cargo.BUILD_POINTS:
                strays[passage.way] += passage.count
        for way, carried in strays.items():
            yield Lane("", self.course(way), carried, carried)

    def _links(self) -> Iterator[Link]:
        for area in self.theatre.areas:
            points, short = self.known.convoy_points(area), self.known.shortfalls.get(area, 0)
            if points or short:
                yield Link(area, self.point(area), points, short)

    def own_counters(self) -> Iterator[Counter]:
        """A side's forces in one port make a stack, so that there is room for it by the port."""
        berths: dict[tuple[str, str], dict[str, list[Unit]]] = defaultdict(dict)
        for navy in self.known.navies:
            for name in sorted(navy.orders.forces):
                if units := navy.units_of(name):
                    title = self.known.title(self.theatre, navy.power, name)
                    berths[berth(units), self.side(navy.power)][title] = units
        for (place, side), forces in berths.items():
            if place in self.theatre.ports and len(forces) > 1:
                stack = [unit for units in forces.values() for unit in units]
                yield self._force(f"{len(forces)} at {place}", place, side, stack, forces)
            else:
                for title, units in forces.items():
                    yield self._force(title, place, side, units, (unit.name for unit in units))

    def _force(
        self, name: str, place: str, side: str, units: Sequence[Unit], members: Iterable[str]
    ) -> Counter:
        away = sum(unit.place != place for unit in units)
        picture = face(self.theatre.rating(unit.name).kind for unit in units)
        note = f"{away} away" * bool(away)
        return Counter(name, self.point(place), side, *picture, note, members=tuple(members))

    def _escorts(self) -> Iterator[Counter]:
        """Faded, where the Allies' own forces were on patrol before they went home."""
        at_sea = {unit.name for navy in self.known.navies for unit in navy.units if unit.at_sea}
        stations = self.known.stations if self.known.alliance is Alliance.ALLIES else ()
        own = [u for u in stations if u.power.alliance is Alliance.ALLIES and u.name not in at_sea]
        yield from self._groups(own, faded=True)

    def _enemy_counters(self) -> Iterator[Counter]:
        """Those at sea now, and faded, where those that have gone home were on patrol."""
        known, theatre = self.known, self.theatre
        now = [unit for navy in known.enemies for unit in navy.units]
        at_sea = [unit for unit in now if unit.place in theatre.areas]
        still_there = {(unit.name, unit.place) for unit in at_sea}
        earlier = [u for u in known.enemy_stations if (u.name, u.place) not in still_there]
        out = {unit.name for unit in (*at_sea, *earlier)}
        yield from self._groups([unit for unit in now if unit in at_sea or unit.name not in out])
        yield from self._groups(earlier, faded=True)

    def _groups(self, units: Iterable[Seen], *, faded: bool = False) -> Iterator[Counter]:
        """One counter in each place, for both of an alliance's powers."""
        groups: dict[str, list[Seen]] = defaultdict(list)
        for unit in units:
            groups[unit.place].append(unit)
        for place, group in groups.items():
            power = mode(unit.power for unit in group)
            name = self.theatre.scenario.powers[power].adjective
            if any(unit.power is not power for unit in group):
                name = _JOINT[power.alliance]
            picture = face(self.theatre.classes[unit.unit_class].kind for unit in group)
            yield Counter(name, self.point(place), self.side(power), *picture, faded=faded)

    def located_lines(self) -> Iterator[Counter]:
        side = self.theatre.sides_of(Alliance.AXIS)[0]
        for area, boats in sorted((self.known.fixes or {}).items()):
            picture = face([Kind.SUBMARINE] * boats)
            yield Counter(line_name(self.theatre, area), self.point(area), side, *picture)

    def _sightings(self) -> Iterator[Counter]:
        """The boats that were met in the last turn, and not seen to sink."""
        side = self.theatre.sides_of(Alliance.AXIS)[0]
        combats = [event for event in self.last_turn if isinstance(event, events.Combat)]
        sunk = Tally(
            harm.area
            for harm in losses.harms(Words(self.theatre), combats)
            if harm.fate == losses.SUNK and harm.unit and not harm.unit.name
        )
        for each in self.known.sightings if self.theatre.fog else ():
            afloat = each.submarines - sunk[each.area]
            if each.turn == len(self.known.history) and afloat > 0:
                picture = face([Kind.SUBMARINE] * afloat)
                months = SEASONS[self.theatre.scenario.season(each.turn)]
                yield Counter(months, self.point(each.area), side, *picture, faded=True)


def line_name(theatre: Theatre, area: str) -> str:
    return f"{theatre.areas[area].short} line"


def berth(units: Sequence[Unit]) -> str:
    """A force stands where most of it is."""
    return mode(unit.place for unit in units)


def face(kinds: Iterable[Kind]) -> tuple[Symbol, str]:
    """A counter's picture and figures, such as `2 CA+1`."""
    tally = Tally(kinds)
    is_a_pack = 2 * tally[Kind.SUBMARINE] > tally.total()
    leading = Kind.SUBMARINE if is_a_pack else next(kind for kind in _FACES if tally[kind])
    symbol, letters = _FACES[leading]
    others = tally.total() - tally[leading]
    return symbol, f"{tally[leading]} {letters}{f'+{others}' if others else ''}"
