"""Resources, and the chains of convoy points that carry them (AT-31 to AT-35, AT-93)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from pbem.games.atlantic.model.orders import RouteOrders
from pbem.games.atlantic.model.state import Cargo, Passage, Situation, State
from pbem.games.atlantic.model.tables import Market, Resource
from pbem.games.atlantic.model.terms import Alliance, Power
from pbem.games.atlantic.model.theatre import Theatre, remembered
from pbem.games.atlantic.rules.flow import Network

Routes = Sequence[tuple[str, RouteOrders]]


@dataclass(frozen=True)
class Trade:
    """What is waiting to be shipped in one turn, and the convoy points at sea."""

    theatre: Theatre
    situation: Situation
    british: Mapping[str, int]
    american: Mapping[str, int]
    resources_lent: int

    @classmethod
    def of(cls, theatre: Theatre, state: State) -> Self:
        british, american = state.of(Alliance.ALLIES)
        lent = american.orders.policy.lend_resources
        return cls(theatre, state.situation, british.convoys.at_sea, american.convoys.at_sea, lent)

    @cached_property
    def cargoes(self) -> list[Resource]:
        """Those for Britain."""
        scenario = self.theatre.scenario
        loan = replace(scenario.american_resources, count=self.resources_lent)
        offered = (*scenario.resources, loan)
        return [each for each in offered if each.first_turn <= self.situation.turn and each.count]

    def carries(self, flag: Power, *, to_britain: bool) -> bool:
        """Whether one Ally's convoy points may carry cargo for the other (AT-43)."""
        if to_britain == (flag is Power.COMMONWEALTH) or Power.USA in self.situation.at_war:
            return True
        armed = self.theatre.scenario.us_entry.armed_merchantmen
        return to_britain and self.situation.turn >= armed

    def immune(self, area: str) -> int:
        """A neutral USA's points are attacked only once armed, and beside British ones (AT-43)."""
        is_armed = self.situation.turn >= self.theatre.scenario.us_entry.armed_merchantmen
        is_exposed = Power.USA in self.situation.at_war or (is_armed and area in self.british)
        return 0 if is_exposed else self.american.get(area, 0)

    def is_exposed(self, area: str) -> bool:
        return self.british.get(area, 0) + self.american.get(area, 0) > self.immune(area)

    def ship(self, routes: Routes = (), build_points: int = 0) -> list[Passage]:
        """America's own oil goes first, then Britain's resources, then any lent build points."""
        scenario = self.theatre.scenario
        oil = scenario.american_oil
        passages, spare = self._ship_american_oil(routes)
        to_britain = _carry(self.theatre, self.cargoes, spare, scenario.britain, routes)
        spare -= _used(to_britain)
        left = oil.count - count(passages, Cargo.AMERICAN_OIL)
        if left and self.carries(Power.COMMONWEALTH, to_britain=False):
            rest = [replace(oil, count=left)]
            late = _carry(self.theatre, rest, spare, scenario.america, routes, Cargo.AMERICAN_OIL)
            passages, spare = passages + late, spare - _used(late)
        if build_points:
            loan = [replace(scenario.american_resources, count=build_points)]
            passages += _carry(self.theatre, loan, spare, scenario.britain, (), Cargo.BUILD_POINTS)
        return to_britain + passages

    def cargo_shipped(self) -> int:
        """All that `ship` would carry, for less work."""
        passages, spare = self._ship_american_oil()
        oil = count(passages, Cargo.AMERICAN_OIL)
        if oil < self.theatre.scenario.american_oil.count:
            return count(self.ship(), *Cargo)
        return oil + self._bound_for_britain(spare).fill()

    def _ship_american_oil(self, routes: Routes = ()) -> tuple[list[Passage], Counter[str]]:
        """In American points. Also gives the points that are then free to carry to Britain."""
        passages = list(_american_oil(self.theatre, tuple(self.american.items()), tuple(routes)))
        spare = Counter(self.british)
        if self.carries(Power.USA, to_britain=True):
            spare.update(self.american)
            spare.subtract(_used(passages))
        return passages, spare

    def _bound_for_britain(self, points: Mapping[str, int]) -> Network:
        network = Network(self.theatre.links, points, self.theatre.scenario.britain.areas)
        for cargo in self.cargoes:
            network.offer(cargo.name, cargo.count, cargo.areas)
        return network

    def without(self, area: str) -> "Trade":
        british = {name: points for name, points in self.british.items() if name != area}
        american = {name: points for name, points in self.american.items() if name != area}
        return Trade(self.theatre, self.situation, british, american, self.resources_lent)

    def stakes(self) -> dict[str, int]:
        """The deliveries to Britain that would be lost with all of each area's convoy points."""
        oil, spare = self._ship_american_oil()
        network, oil_lane = self._bound_for_britain(spare), _used(oil)
        passages = _carry(self.theatre, self.cargoes, spare, self.theatre.scenario.britain, ())
        whole, used, stakes = delivered(passages), _used(passages), {}
        for area in self.theatre.areas:
            if area in oil_lane:
                # America's oil then goes another way or not at all, which frees other points.
                rest = self._bound_for_britain(self.without(area)._ship_american_oil()[1])
                stakes[area] = whole - _refill(rest, passages)
            elif area in used:
                stakes[area] = whole - _refill(network.without(area), passages)
            elif area in self.british or area in self.american:
                stakes[area] = 0
        return stakes


def _carry(
    theatre: Theatre,
    cargoes: Sequence[Resource],
    points: Mapping[str, int],
    market: Market,
    routes: Routes,
    kind: Cargo | None = None,
) -> list[Passage]:
    """Ordered routes decide which way cargo goes, but never how much of it arrives."""
    network = Network(theatre.links, points, market.areas)
    room = [route.points for _, route in routes]
    # Oil is loaded first, and no later cargo can take its place.
    for is_oil in (True, False):
        batch = sorted((c for c in cargoes if c.oil is is_oil), key=lambda c: len(c.areas))
        for cargo in batch:
            network.offer(cargo.name, cargo.count, cargo.areas)
            for number, (_, route) in enumerate(routes):
                if route.sail[0] in cargo.areas:
                    room[number] -= network.send(cargo.name, route.sail, room[number])
        if batch:
            network.fill()

    kinds = {c.name: kind or (Cargo.OIL if c.oil else Cargo.RESOURCES) for c in cargoes}
    trace, passages = network.trace(), []
    for name, route in routes:
        left = route.points
        for origin, cargo_kind in kinds.items():
            if taken := trace.take(origin, route.sail, left):
                left -= taken
                passages.append(Passage(cargo_kind, origin, route.sail, taken, name, route.flag))
    return passages + [
        Passage(kinds[origin], origin, way, taken) for origin, way, taken in trace.rest()
    ]


@remembered
def _american_oil(
    theatre: Theatre, points: tuple[tuple[str, int], ...], routes: Routes
) -> tuple[Passage, ...]:
    """Asked for many times a turn, mostly of the same few points."""
    oil, market = theatre.scenario.american_oil, theatre.scenario.america
    return tuple(_carry(theatre, [oil], dict(points), market, routes, Cargo.AMERICAN_OIL))


def _refill(network: Network, before: Iterable[Passage]) -> int:
    """The most that can go. Starting with the ways that worked before only saves searching."""
    return sum(network.send(each.origin, each.way, each.count) for each in before) + network.fill()


def routes_of(state: State) -> Routes:
    return [
        each for navy in state.of(Alliance.ALLIES) for each in sorted(navy.orders.routes.items())
    ]


def count(passages: Iterable[Passage], *cargoes: Cargo) -> int:
    return sum(passage.count for passage in passages if passage.cargo in cargoes)


def delivered(passages: Iterable[Passage]) -> int:
    return count(passages, Cargo.RESOURCES, Cargo.OIL)


def _used(passages: Iterable[Passage]) -> Counter[str]:
    used: Counter[str] = Counter()
    for passage in passages:
        for area in passage.way:
            used[area] = used.get(area, 0) + passage.count
    return used
