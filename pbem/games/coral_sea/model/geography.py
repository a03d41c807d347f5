"""Sea areas, bases and the ways between them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from pbem.engine.hexes import Hex, shortest_path
from pbem.engine.pathfinding import breadth_first
from pbem.games.coral_sea.model.scenario import CoralSeaScenario
from pbem.games.coral_sea.model.tables import Base, Blind, Role
from pbem.games.coral_sea.model.units import FULL_STEPS, AirUnit, OwnForce

Route = tuple[str, ...]
Reach = tuple[frozenset[str], ...]
"""For each of some land air units, the sea areas in its range."""


@dataclass(frozen=True)
class Leg:
    area: str
    cost: int
    along_the_coast_of: str = ""


@dataclass(frozen=True)
class Facility:
    name: str
    base: Base
    is_port: bool


class Theatre:
    """A scenario's map, indexed. All of it is public."""

    def __init__(self, scenario: CoralSeaScenario, edition: int) -> None:
        self.scenario, self.edition = scenario, edition
        self.sides, self.is_blind = scenario.side_ids, scenario.blind is not None
        self.enemies = {side: scenario.enemy_of(side) for side in self.sides}
        self.areas = {area.name: area for area in scenario.areas}
        self.scoring_areas = tuple(area.name for area in scenario.areas if area.scoring)
        self.bases = {base.name: base for base in scenario.bases}
        self.facilities = {each.name: each for base in scenario.bases for each in _facilities(base)}
        self.landing_area = self.bases[scenario.landing.base].on[0].area
        self.legs = self._legs()
        self.links = {place: tuple(onward) for place, onward in self.legs.items()}
        self.costs = {
            place: {area: leg.cost for area, leg in onward.items()}
            for place, onward in self.legs.items()
        }
        self._airfields = {
            base.name: {each.name for each in _facilities(base) if not each.is_port}
            for base in scenario.bases
        }
        # The map never changes, so each of these questions is worked out only once.
        self.ports = cache(self._ports)
        self.port_at = cache(self._port_at)
        self.routes = cache(self._routes)
        self.routes_to = cache(self._routes_to)
        self.stations = cache(self._stations)
        self.targets_on = cache(self._targets_on)
        self.targets = cache(self._targets)
        self.can_attack = cache(self._can_attack)
        self.in_carrier_range = cache(self._in_carrier_range)
        self.attack_areas = cache(self._attack_areas)
        self.raiding_areas = cache(self._raiding_areas)
        self.areas_within = cache(self._areas_within)
        self.shore_hexes = cache(self._shore_hexes)
        self.hexes_between = cache(Hex.distance)
        self._distance = cache(self._find_distance)
        self._safest_route = cache(self._find_safest_route)
        self._flights: dict[tuple[str, Hex], list[Hex]] = {}

    @property
    def blind(self) -> Blind:
        assert self.scenario.blind is not None, "this is not a blind game"
        return self.scenario.blind

    def _legs(self) -> dict[str, dict[str, Leg]]:
        """Leaving port is free, and each area entered has its cost (CS-10)."""
        cost = self.scenario.movement.area_cost
        legs = {
            area.name: {onward: Leg(onward, cost) for onward in area.adjacent}
            for area in self.scenario.areas
        }
        for base in self.scenario.bases:
            if base.port:
                legs[base.name] = {
                    shore.area: Leg(shore.area, cost + shore.extra_cost, shore.along_the_coast_of)
                    for shore in base.on
                }
        return legs

    def _ports(self, side: str) -> tuple[str, ...]:
        return tuple(base.name for base in self.scenario.bases if base.port and base.side == side)

    def _port_at(self, place: Hex, side: str) -> str:
        return next((port for port in self.ports(side) if self.bases[port].hex == place), "")

    def adjoining(self, *bases: str) -> list[str]:
        return [shore.area for base in bases for shore in self.bases[base].on]

    def _shore_hexes(self, area: str) -> frozenset[Hex]:
        """Those of the bases on a sea area."""
        there = (base for base in self.scenario.bases if area in self.adjoining(base.name))
        return frozenset(base.hex for base in there if base.hex is not None)

    def legs_of(self, start: str, route: Route) -> list[Leg]:
        return [
            self.legs[here][onward] for here, onward in zip((start, *route), route, strict=False)
        ]

    def cost(self, start: str, route: Route) -> int:
        total, here = 0, start
        for area in route:
            total, here = total + self.costs[here][area], area
        return total

    def _routes(self, start: str, budget: int) -> list[Route]:
        """The cheapest routes to each area within a budget, and those one area longer."""
        # Each node of the search is a whole route, so that several can end in one area.
        shortest = {start: 0}

        def longer(route: Route) -> list[Route]:
            onward = self.links[route[-1] if route else start]
            return [(*route, area) for area in onward if area not in (start, *route)]

        def end_of(end: str, before: Route, route: Route) -> str | None:
            is_direct = len(route) <= shortest.setdefault(route[-1], len(route)) + 1
            return route[-1] if is_direct and self.cost(start, route) <= budget else None

        starts: dict[Route, str] = {(): start} if budget >= 0 else {}
        ends = breadth_first(starts, longer, end_of)
        return [route for route, end in ends.items() if end in self.areas]

    def _routes_to(self, start: str, goal: str, budget: int) -> list[Route]:
        return [route for route in self.routes(start, budget) if (start, *route)[-1] == goal]

    def _stations(self, start: str, budget: int) -> dict[Route, str]:
        """Those of the routes that end in a scoring area, each with that area."""
        ends = {route: (start, *route)[-1] for route in self.routes(start, budget)}
        return {route: area for route, area in ends.items() if area in self.scoring_areas}

    def safest_route(
        self, start: str, goals: Collection[str], budget: int, threats: Iterable[AirUnit] = ()
    ) -> Route | None:
        """The route to any goal that passes the fewest bombers, and of those the shortest."""
        return self._safest_route(start, frozenset(goals), budget, self.reach_of(threats))

    def _find_safest_route(
        self, start: str, goals: frozenset[str], budget: int, threats: Reach
    ) -> Route | None:
        routes = [each for each in self.routes(start, budget) if (start, *each)[-1] in goals]
        return min(routes, key=lambda each: (exposure(each, threats), len(each)), default=None)

    def exposure(self, route: Route, bombers: Iterable[AirUnit]) -> int:
        return exposure(route, self.reach_of(bombers))

    def reach_of(self, air: Iterable[AirUnit]) -> Reach:
        return tuple([self.areas_within(unit.counter.range, unit.base) for unit in air])

    def _areas_within(self, hexes: int, base: str) -> frozenset[str]:
        return frozenset(area for area in self.areas if self._distance(base, area) <= hexes)

    def allowance(self, force: OwnForce) -> int:
        """A force's MP: those of its slowest ship, or of the ship that it may hide."""
        if force.role is Role.DUMMY:
            return self.scenario.movement.dummy
        speeds = [(s.full if s.steps == FULL_STEPS else s.reduced).movement for s in force.ships]
        if force.role is Role.WILD_CARD:
            hidden = self.scenario.wild_card.carrier
            speeds += [c.full.movement for c in self.scenario.ship_classes if hidden in c.ships]
        return min(speeds)

    def uses_marker(self, force: OwnForce) -> bool:
        """CS-15."""
        large = len(force.ships) >= self.scenario.movement.ships_under_a_marker
        return large or force.role is not Role.REAL

    def hex_of(self, target: str) -> Hex:
        """The hex of a sea area or a facility."""
        if target in self.areas:
            return self.areas[target].hex
        return self.base_hex(self.facilities[target].base.name)

    def base_hex(self, base: str) -> Hex:
        place = self.bases[base].hex
        assert place is not None, f"{base} is off the map"
        return place

    def distance(self, unit: AirUnit, target: str) -> int:
        return self._distance(unit.base, target)

    def _find_distance(self, base: str, target: str) -> int:
        return self.base_hex(base).distance(self.hex_of(target))

    def reaches(self, unit: AirUnit, target: str) -> bool:
        """Whether a land air unit has the range, counted from its base (CS-19)."""
        return self._distance(unit.base, target) <= unit.counter.range

    def flight(self, unit: AirUnit, target: str) -> list[Hex]:
        """The hexes flown to a target, round enemy ports if the range allows (CS-22)."""
        start, goal = self.base_hex(unit.base), self.hex_of(target)
        if (unit.name, goal) not in self._flights:
            enemy = self.scenario.enemy_of(unit.side)
            hexes = (self.bases[port].hex for port in self.ports(enemy))
            ports = {each for each in hexes if each is not None and each != goal}
            around = shortest_path(start, goal, longest=unit.counter.range, blocked=ports)
            direct = shortest_path(start, goal, longest=unit.counter.range)
            self._flights[unit.name, goal] = around or direct or [goal]
        return self._flights[unit.name, goal]

    def has_airfield(self, unit: AirUnit, wrecked: Collection[str]) -> bool:
        """A land air unit flies while one airfield of its base works (CS-40)."""
        return not self._airfields[unit.base].issubset(wrecked)

    def can_fly(self, unit: AirUnit, wrecked: Collection[str]) -> bool:
        return unit.steps > 0 and (not wrecked or self.has_airfield(unit, wrecked))

    def bombers(self, air: Iterable[AirUnit], side: str, wrecked: Collection[str]) -> list[AirUnit]:
        return [u for u in air if u.side == side and u.is_bomber and self.can_fly(u, wrecked)]

    def _targets(self, owner: str, *, landed: bool) -> tuple[str, ...]:
        """A side's facilities that can be bombed. The landing's base exists only after it."""
        return tuple(
            name
            for name, each in self.facilities.items()
            if each.base.side == owner
            and each.base.hex is not None
            and (landed or each.base.name != self.scenario.landing.base)
        )

    def _targets_on(self, area: str, owner: str, *, landed: bool) -> tuple[str, ...]:
        """Those of them that are on the shores of a sea area."""
        targets = self.targets(owner, landed=landed)
        return tuple(name for name in targets if area in self.attack_areas(name))

    def is_on_the_map(self, target: str) -> bool:
        """Whether a target is a sea area or a facility, and not a contact that may move."""
        return target in self.areas or target in self.facilities

    def _can_attack(self, start: str, target: str) -> bool:
        """Whether an attack move from a sea area reaches a target (CS-13)."""
        reach = self.scenario.movement.attack_allowance
        return self.safest_route(start, self.attack_areas(target), reach) is not None

    def _in_carrier_range(self, start: str) -> tuple[str, ...]:
        """In a blind game, aircraft fly as far as an attack move would go (CS-73)."""
        return tuple(area for area in self.areas if self.can_attack(start, area))

    def _attack_areas(self, target: str) -> tuple[str, ...]:
        """The areas from which ships can attack a sea area or a facility."""
        if target in self.areas:
            return (target,)
        return tuple(self.adjoining(self.facilities[target].base.name))

    def _raiding_areas(self, targets: tuple[str, ...]) -> frozenset[str]:
        """Those from which an attack move reaches any of the targets."""
        return frozenset(a for a in self.areas for target in targets if self.can_attack(a, target))


@lru_cache(maxsize=8192)
def exposure(route: Route, bombers: Reach) -> int:
    """How many of the bombers can reach some part of a route."""
    return sum(not areas.isdisjoint(route) for areas in bombers)


def port_facility(port: str) -> str:
    return f"{port} port"


def _facilities(base: Base) -> Iterator[Facility]:
    """CS-37."""
    if base.port:
        yield Facility(port_facility(base.name), base, is_port=True)
    for number in range(1, base.airfields + 1):
        suffix = f" {number}" if base.airfields > 1 else ""
        yield Facility(f"{base.name} airfield{suffix}", base, is_port=False)
