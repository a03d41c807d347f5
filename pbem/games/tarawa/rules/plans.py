"""A stack's move for one turn, plotted from what its side knows (TA-14 to TA-18, TA-B2, TA-F5)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.hindrances import Barred, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import AtWire, Pace, When
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import paths
from pbem.games.tarawa.rules.paths import Mobility, Step
from pbem.games.tarawa.rules.safer_way import Picture, safest

_START = _STOP = _GETTING_DOWN = 1
_SHARE_TO_UNLOAD = 4


@dataclass
class Plan:
    start: str
    allowance: int
    spent: int = 0
    """The points that are spent before the first step."""
    steps: list[Step] = field(default_factory=list)
    later: list[str] = field(default_factory=list)
    """The rest of the way, for other turns."""
    pace: Pace = Pace.NORMAL
    spends_all: bool = False
    """A minimum move or the hardest climb, which leaves the stack pinned and CX."""
    unloads_in: str | None = None
    barred: Barred | None = None
    """Why it goes no farther, if that is not for want of points."""

    @property
    def end(self) -> str:
        return self.steps[-1].to if self.steps else self.start

    @property
    def cost(self) -> int:
        return self.spent + sum(step.cost for step in self.steps)


def allowance(island: Island, units: Sequence[Unit]) -> int:
    costs = island.scenario.movement
    if units[0].is_vehicle:
        chassis = island.chassis(units[0])
        return chassis.water_points if is_swimming(island, units[0]) else chassis.points
    bonus = costs.leader_bonus if any(unit.is_leader for unit in units) else 0

    def points(unit: Unit) -> int:
        if unit.is_leader:
            return costs.wounded_leader if unit.wounded else costs.leader
        load = sum(island.design(weapon).load for weapon in unit.weapons)
        return max(1, costs.infantry + bonus - max(0, load - costs.free_load))

    return min(map(points, units))


def is_swimming(island: Island, vehicle: Unit) -> bool:
    return vehicle.at in island.ground.ocean and bool(island.chassis(vehicle).water_points)


def may_double(units: Sequence[Unit]) -> bool:
    return not any(unit.exhausted or unit.is_vehicle or unit.wounded for unit in units)


def mobility(island: Island, units: Sequence[Unit]) -> Mobility:
    head, at_wire = units[0], units[0].orders.wire
    wire = () if at_wire is AtWire.WAIT else island.works.wire
    if head.is_vehicle:
        return Mobility(head.side, island.chassis(head), 0, wire, at_wire is AtWire.AVOID)
    climb = allowance(island, units) + island.scenario.movement.double_time * may_double(units)
    return Mobility(head.side, None, climb, wire, at_wire is AtWire.AVOID)


def whole_way(island: Island, units: Sequence[Unit], enemy: Picture) -> list[str] | None:
    """Every hex to be entered, in this turn or later, or None if there is no legal way."""
    mover, way, shunned = mobility(island, units), [units[0].at], frozenset(enemy)
    for goal in units[0].orders.move:
        leg = [] if goal == way[-1] else paths.route(island, mover, way[-1], goal, shunned)
        if leg is None:
            return None
        way += _safer(island, units, way, leg, enemy) if len(leg) > 1 else leg
    return way[1:]


def _safer(
    island: Island, units: Sequence[Unit], before: list[str], leg: list[str], enemy: Picture
) -> list[str]:
    """A vehicle also pays for turning and for landing early, which a safer way must not add to."""
    if not island.scenario.movement.safer_ways:
        return leg
    ground, facing = island.ground, units[0].facing
    safer = safest(island, mobility(island, units), before[-1], leg, enemy)
    if not facing:
        return safer

    def toll(way: list[str], heading: Facing) -> tuple[bool, int]:
        turned = 0
        for start, end in pairwise([*before, *way]):
            heading, turns = ground.turn_towards(start, heading, end)
            turned += turns
        return way[-2] not in ground.ocean, turned

    return safer if toll(safer, facing) <= toll(leg, facing) else leg


def plan(island: Island, units: Sequence[Unit], enemy: Picture, *, loaded: bool = False) -> Plan:
    """Plot the move of those in a stack who are fit. `loaded` means that it has passengers."""
    head = units[0]
    made = Plan(head.at, allowance(island, units), _GETTING_DOWN if head.aboard else 0)
    if loaded and wants_to_unload(island, head, head.at):
        made.unloads_in, made.spent = head.at, unloading_cost(island, head)
    way = whole_way(island, units, enemy) if head.orders.move else []
    if way is None:
        made.barred = Barred(Why.NO_WAY, "TA-B2", head.orders.move[-1])
    elif way and head.is_vehicle:
        _drive(island, head, way, enemy, made, loaded=loaded and not made.unloads_in)
    elif way:
        _march(island, units, way, enemy, made)
    if way and not (made.steps or made.barred):
        made.barred = Barred(Why.TOO_FEW_POINTS, "TA-B2", way[0])
    return made


def wants_to_unload(island: Island, carrier: Unit, place: str) -> bool:
    order = carrier.orders.unload
    if order.do is When.NEVER:
        return False
    if order.do is When.NOW or carrier.going is not Going.FREE or carrier.stunned:
        return True
    return place == order.at if order.do is When.AT else place not in island.ground.ocean


def unloading_cost(island: Island, carrier: Unit) -> int:
    points = island.chassis(carrier).points
    return 1 if is_swimming(island, carrier) else -(-points // _SHARE_TO_UNLOAD)


def placing_cost(island: Island, units: Sequence[Unit], start: str, target: str) -> Step | Barred:
    """A charge is placed for the price of entering its hex (TA-B9)."""
    return paths.step(island, mobility(island, units), start, target)


def _next_step(
    island: Island, units: Sequence[Unit], start: str, end: str, enemy: Picture
) -> Step | Barred:
    if any(not unit.concealed for unit in enemy.get(end, ())):
        return Barred(Why.ENEMY_HOLDS, "TA-B2", end)
    if end in island.works.wire and units[0].orders.wire is AtWire.WAIT:
        return Barred(Why.WAITS_AT_WIRE, "TA-B13", end)
    return paths.step(island, mobility(island, units), start, end)


def _drive(
    island: Island, vehicle: Unit, way: list[str], enemy: Picture, made: Plan, *, loaded: bool
) -> None:
    swims, facing = is_swimming(island, vehicle), vehicle.facing
    assert facing
    made.spent += 0 if swims else _START
    for place in way:
        step = _next_step(island, [vehicle], made.end, place, enemy)
        if isinstance(step, Barred):
            made.barred = step
            break
        facing, turns = island.ground.turn_towards(made.end, facing, place)
        step = step._replace(cost=step.cost + (0 if swims else turns))
        # The first step is always allowed ashore, or a steep jungle hex would hold it for ever.
        if (swims or made.steps) and made.cost + step.cost + _STOP * (not swims) > made.allowance:
            break
        made.steps.append(step)
        if loaded and wants_to_unload(island, vehicle, place):
            if made.cost + unloading_cost(island, vehicle) <= made.allowance:
                made.unloads_in = place
            break
        if step.is_last:
            break
    made.later = way[len(made.steps) :]


def _march(
    island: Island, units: Sequence[Unit], way: list[str], enemy: Picture, made: Plan
) -> None:
    steps: list[Step] = []
    barred = None
    for start, end in zip([made.start, *way], way, strict=False):
        step = _next_step(island, units, start, end, enemy)
        if isinstance(step, Barred):
            barred = step
            break
        steps.append(step)
    if steps:
        _set_the_pace(island, units, steps, made)
    made.later = way[len(made.steps) :]
    made.barred = barred if len(made.steps) == len(steps) else None


def _set_the_pace(island: Island, units: Sequence[Unit], steps: list[Step], made: Plan) -> None:
    ocean, ordered = island.ground.ocean, units[0].orders.pace
    extra, first = island.scenario.movement.double_time, steps[0]
    wading, left = made.start in ocean, made.allowance - made.spent
    made.steps = _affordable(steps, left)
    if ordered is Pace.ASSAULT and not wading and first.to not in ocean and first.cost < left:
        made.steps, made.pace = [first], Pace.ASSAULT
    elif may_double(units) and (ordered is Pace.DOUBLE or (wading and not made.steps)):
        farther = _affordable(steps, left + extra)
        # From the water, double time is only for a move that ends ashore (TA-G6).
        if farther and farther[-1].to not in ocean:
            made.steps, made.pace, made.allowance = farther, Pace.DOUBLE, made.allowance + extra
            made.spends_all = wading and first.cost >= made.allowance
    if not made.steps and not made.spent and (first.to in ocean or not wading):
        made.steps, made.spends_all = [first._replace(cost=made.allowance)], True


def _affordable(steps: list[Step], points: int) -> list[Step]:
    taken: list[Step] = []
    for step in steps:
        if (points := points - step.cost) < 0:
            break
        taken.append(step)
    return taken
