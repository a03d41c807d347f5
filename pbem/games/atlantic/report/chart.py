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
from pbem.games.atlantic.report.briefing import turns_of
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
_MOST_FORCES_IN_A_PORT = 2
_TURNS_A_SIGHTING_IS_DRAWN = 2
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
            clashes=tuple(Clash(self._beside(area), area) for area in fought),
            counters=(
                *self._own_counters(),
                *self._sightings(),
                *self._enemy_counters(),
                *self._escorts(),
            ),
            shipping=Shipping(tuple(self._lanes()), tuple(self._links())),
            counter_scale=_COUNTER_SCALE,
            opens_east=True,
            caption="A lane is as wide as the cargo that it carried. A disc gives an area's convoy "
            "points, and where it is short, those wanted. A counter shows its leading type, how "
            "many of those, and how many other units. A faded one marks a patrol that is over.",
        )

    def _point(self, place: str) -> Point:
        theatre = self.theatre
        return theatre.areas[place].at if place in theatre.areas else theatre.ports[place].at

    def _beside(self, area: str) -> Point:
        east, north = self._point(area)
        return east + _CLASH_OFFSET[0], north + _CLASH_OFFSET[1]

    def _side(self, power: Power) -> str:
        return self.theatre.scenario.players[power]

    def _sites(self) -> Iterator[Site]:
        # From the south, which leaves the crowded Channel ports each with its own label.
        for port in sorted(self.theatre.scenario.ports, key=lambda port: port.at[1]):
            holder = self.theatre.holder(port, self.known.situation)
            yield Site(port.name, port.at, holder and self._side(holder))

    def _voyages(self) -> Iterator[Track]:
        """The Allies' would be mistaken for lanes, and only lead from port to convoy."""
        for move in self.last_turn if self.known.alliance is Alliance.AXIS else ():
            if isinstance(move, events.Sailed):
                by_air = self.theatre.is_plane(move.units[0])
                yield Track(tuple(map(self._point, move.way)), self._side(move.power), by_air)

    def _course(self, way: tuple[str, ...]) -> tuple[Point, ...]:
        """A way's areas, and the port where it ends."""
        scenario = self.theatre.scenario
        market = scenario.britain if way[-1] in scenario.britain.areas else scenario.america
        return tuple(map(self._point, (*way, market.port)))

    def _lanes(self) -> Iterator[Lane]:
        known = self.known
        for navy in known.navies:
            for name, route in sorted(navy.orders.routes.items()):
                loads = [p for p in known.passages if (p.route, p.flag) == (name, navy.power)]
                carried = sum(load.count for load in loads)
                is_short = any(area in known.shortfalls for area in route.sail)
                if carried or is_short:
                    title = known.title(self.theatre, navy.power, name)
                    yield Lane(title, self._course(route.sail), carried, route.points, is_short)
        strays: Tally[tuple[str, ...]] = Tally()
        for passage in known.passages:
            if not passage.route and passage.cargo is not Cargo.BUILD_POINTS:
                strays[passage.way] += passage.count
        for way, carried in strays.items():
            yield Lane("", self._course(way), carried, carried)

    def _links(self) -> Iterator[Link]:
        for area in self.theatre.areas:
            points, short = self.known.convoy_points(area), self.known.shortfalls.get(area, 0)
            if points or short:
                yield Link(area, self._point(area), points, short)

    def _own_counters(self) -> Iterator[Counter]:
        """Each force stands where most of it is. Those in a crowded port make one stack."""
        berths: dict[str, list[tuple[str, list[Unit]]]] = defaultdict(list)
        for navy in self.known.navies:
            for name in sorted(navy.orders.forces):
                if units := navy.units_of(name):
                    title = self.known.title(self.theatre, navy.power, name)
                    berths[mode(unit.place for unit in units)].append((title, units))
        for place, forces in berths.items():
            if place in self.theatre.ports and len(forces) > _MOST_FORCES_IN_A_PORT:
                stack = [unit for _, units in forces for unit in units]
                yield self._force(f"{len(forces)} forces", place, stack)
            else:
                yield from (self._force(title, place, units) for title, units in forces)

    def _force(self, name: str, place: str, units: Sequence[Unit]) -> Counter:
        side = self._side(self.theatre.roster[units[0].name].power)
        away = sum(unit.place != place for unit in units)
        face = _face(self.theatre.rating(unit.name).kind for unit in units)
        # A crowded chart can put a counter far from its port.
        notes = [f"at {place}"] * (place in self.theatre.ports) + [f"{away} away"] * bool(away)
        return Counter(name, self._point(place), side, *face, note=", ".join(notes))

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
            face = _face(self.theatre.classes[unit.unit_class].kind for unit in group)
            yield Counter(name, self._point(place), self._side(power), *face, faded=faded)

    def _sightings(self) -> Iterator[Counter]:
        side = self.theatre.sides_of(Alliance.AXIS)[0]
        for each in self.known.sightings if self.theatre.fog else ():
            if each.turn > len(self.known.history) - _TURNS_A_SIGHTING_IS_DRAWN:
                face = _face([Kind.SUBMARINE] * each.submarines)
                months = SEASONS[self.theatre.scenario.season(each.turn)]
                yield Counter(months, self._point(each.area), side, *face, faded=True)


def _face(kinds: Iterable[Kind]) -> tuple[Symbol, str]:
    """A counter's picture and figures, such as `2 CA+1`."""
    tally = Tally(kinds)
    leading = next(kind for kind in _FACES if tally[kind])
    symbol, letters = _FACES[leading]
    others = tally.total() - tally[leading]
    return symbol, f"{tally[leading]} {letters}{f'+{others}' if others else ''}"
