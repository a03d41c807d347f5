"""What each step costs, and the cheapest legal way to a hex (TA-13 to TA-31, TA-B2)."""

from typing import NamedTuple

from pbem.engine.pathfinding import cheapest_first
from pbem.games.tarawa.model.ground import Terrain
from pbem.games.tarawa.model.hindrances import Barred, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, Chassis
from pbem.games.tarawa.model.state import Works

_USUAL_DELAY_IN_WIRE = 4
_WORTH_OF_A_BOG_CHECK = 3


class Step(NamedTuple):
    to: str
    cost: int
    bog: int | None = None
    """The modifier of a bog check, if there is one."""
    is_last: bool = False


class Mobility(NamedTuple):
    """All that decides where a stack can go."""

    side: str
    chassis: Chassis | None = None
    climb: int = 0
    """The most that infantry can pay to leave the water."""
    wire: tuple[str, ...] = ()
    """The hexes of wire that count when its way is chosen."""
    shuns_wire: bool = False


def step(island: Island, mover: Mobility, start: str, end: str) -> Step | Barred:
    if island.ground.is_cliff(start, end):
        return Barred(Why.CLIFF, "TA-19", end, start)
    if mover.chassis:
        return _drive(island, mover.chassis, start, end, end in mover.wire)
    return _walk(island, mover, start, end)


def _walk(island: Island, mover: Mobility, start: str, end: str) -> Step | Barred:
    ground = island.ground
    if end in ground.ocean and mover.side == JAPAN:
        return Barred(Why.NO_WADING, "TA-G27")
    rise = max(0, ground.level[end] - ground.level[start])
    cost = island.scenario.terrain[ground.terrain[end]].cost << rise
    if start in ground.ocean and end not in ground.ocean:
        if ground.level[end] > 1:
            return Barred(Why.TOO_HIGH, "TA-G5", end)
        if cost > mover.climb:
            return Barred(Why.TOO_STEEP, "TA-18", end, figures=(float(cost), float(mover.climb)))
    return Step(end, cost)


def _drive(island: Island, chassis: Chassis, start: str, end: str, wired: bool) -> Step | Barred:
    ground, costs = island.ground, island.scenario.movement
    terrain = ground.terrain[end]
    if wired and not chassis.crosses_wire:
        return Barred(Why.TANK_AT_WIRE, "TA-24", end)
    if terrain is Terrain.OCEAN:
        if start not in ground.ocean:
            return Barred(Why.STAYS_ASHORE, "TA-B2")
        wading = costs.tank_wading_at_low_tide if island.low_tide else costs.tank_wading
        return Step(end, costs.swimming if chassis.water_points else wading)
    if start in ground.ocean and not island.is_landing(end):
        return Barred(Why.NO_BEACH, "TA-G27", end)
    if terrain in (Terrain.WOODEN, Terrain.STONE):
        return Barred(Why.BUILDING, "TA-B2", end)
    if wired:
        return Step(end, costs.amphibian_in_wire, costs.bog_wire, is_last=True)
    bog = costs.bog_trench if end in island.works.trenches else None
    if start in ground.ocean:
        bog = bog if chassis.crosses_wire else costs.bog_landing
        swims = bool(chassis.water_points)
        return Step(end, costs.amphibian_landing if swims else costs.tank_landing, bog, swims)
    climb = costs.vehicle_climb * max(0, ground.level[end] - ground.level[start])
    if terrain is Terrain.JUNGLE:
        return Step(end, -(-chassis.points // 2) + climb, costs.bog_jungle)
    return Step(end, island.scenario.terrain[terrain].cost + climb, bog)


def route(
    island: Island, mover: Mobility, start: str, goal: str, shunned: frozenset[str] = frozenset()
) -> list[str] | None:
    """The hexes entered on the way. It goes round the shunned ones if it can."""
    if start in entries(island, mover)[goal]:
        return [goal]
    onward = _by_water(island, mover, start, goal) or ways_to(island, mover, goal, shunned)
    if start not in onward:
        return route(island, mover, start, goal) if shunned else None
    path = [start]
    while path[-1] != goal:
        path.append(onward[path[-1]][1])
    return path[1:]


def _by_water(
    island: Island, mover: Mobility, start: str, goal: str
) -> dict[str, tuple[int, str]] | None:
    """A landing ends an amphibian's move, so it swims to a beach that it can reach in one turn."""
    ground, costs = island.ground, island.scenario.movement
    if not (mover.chassis and start in ground.ocean and island.is_landing(goal)):
        return None
    swim = (ground.range(start, goal) - 1) * costs.swimming + costs.amphibian_landing
    if swim > mover.chassis.water_points:
        return None
    onward = ways_to(island, mover, goal, frozenset(ground.land))
    return onward if start in onward else None


def ways_to(
    island: Island, mover: Mobility, goal: str, shunned: frozenset[str] = frozenset()
) -> dict[str, tuple[int, str]]:
    """For each hex from which the goal can be reached, the effort left and the next hex."""

    def search() -> dict[str, tuple[int, str]]:
        efforts = entries(island, mover)

        def back_from(reached: tuple[int, str, str]) -> list[tuple[int, str, str]]:
            effort, here, _ = reached
            if here != goal and here in shunned:
                return []
            return [(effort + more, before, here) for before, more in efforts[here].items()]

        found = cheapest_first([(0, goal, goal)], back_from)
        return {here: (effort, onward) for effort, here, onward in found}

    return island.remembered(("ways", mover, _ditches(island, mover), goal, shunned), search)


def entries(island: Island, mover: Mobility) -> dict[str, dict[str, int]]:
    """For each hex, the effort of entering it from each neighbour that has a way in."""
    ditches = _ditches(island, mover)

    def work_out() -> dict[str, dict[str, int]]:
        if works := (*mover.wire, *ditches):
            bare = entries(island.with_works(Works()), mover._replace(wire=()))
            return bare | {end: _efforts_into(island, mover, end) for end in works}
        return {end: _efforts_into(island, mover, end) for end in island.ground.names}

    return island.remembered(("entries", mover, ditches), work_out)


def walks(island: Island, side: str) -> dict[str, dict[str, int]]:
    """For each hex, the MF of each step that men can take from it without leaving the water."""

    def exits(start: str) -> dict[str, int]:
        steps = (
            step(island, Mobility(side), start, end) for end in island.ground.neighbours[start]
        )
        return {each.to: each.cost for each in steps if isinstance(each, Step)}

    return island.remembered(("walks", side), lambda: {at: exits(at) for at in island.ground.names})


def _ditches(island: Island, mover: Mobility) -> tuple[str, ...]:
    """Trenches hinder only vehicles."""
    return island.works.trenches if mover.chassis else ()


def _efforts_into(island: Island, mover: Mobility, end: str) -> dict[str, int]:
    efforts, wired = {}, end in mover.wire
    for start in () if wired and mover.shuns_wire else island.ground.neighbours[end]:
        if isinstance(taken := step(island, mover, start, end), Step):
            risk = 0 if taken.bog is None else _WORTH_OF_A_BOG_CHECK
            efforts[start] = taken.cost + risk + _USUAL_DELAY_IN_WIRE * wired
    return efforts
