"""What one stack sees and can reach, from what its side knows (TA-B3, TA-F5)."""

from msgspec.structs import replace

from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Survey
from pbem.games.tarawa.model.ground import Ground
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.report.draft import as_ordered
from pbem.games.tarawa.rules.setup import SET_UP
from pbem.games.tarawa.rules.view import TarawaView


def survey(island: Island, view: TarawaView, orders: SideOrders, path: Path) -> Survey | None:
    """Sight is from where this turn's move ends, since that is where the stack will fire from."""
    drafted = as_ordered(island, view.known, orders)
    unit = next((each for each in drafted.ours if path[1:2] == (each.name,)), None)
    if unit is None or (orders.stacks and unit.name not in orders.stacks):
        return None
    ground, origin, reaches = island.ground, unit.at, set[str]()
    if orders.stacks:
        staff = Staff(island, view.known)
        rehearsals = staff.rehearse_all(orders)
        # One of a stack that is given a move of its own goes alone.
        names = (
            [u.name for u in rehearsals[unit.name].before]
            if unit.name in rehearsals
            else [unit.name]
        )
        carrier = rehearsals.get(unit.aboard or "")
        own = staff.rehearse(
            unit.name, names, replace(orders.stacks[unit.name], join=None), carrier
        )
        origin, reaches = rehearsals.get(unit.stack, own).end, _reach(staff, own, carrier)
    elif path[0] == SET_UP and unit.kind is Kind.DUMMY:
        # Shade over what it cannot see would hide the few hexes where it can stand.
        dug_in = island.with_works(drafted.works)
        return Survey(origin, reaches=tuple(sorted(filter(dug_in.is_cover, ground.land))))
    blockers = {place: ground.blocker(origin, place) for place in ground.names}
    return Survey(
        origin,
        reaches=tuple(sorted(reaches)),
        sees=tuple(place for place, blocker in blockers.items() if not blocker),
        blocked={place: (at, _obstacle(ground, at)) for place, at in blockers.items() if at},
    )


def _reach(staff: Staff, stack: Rehearsal, carrier: Rehearsal | None) -> set[str]:
    """Each hex is tried as a destination, so that the chart and the forecast cannot differ."""
    neighbours, names = staff.island.ground.neighbours, [unit.name for unit in stack.before]
    start = stack.before[0].at
    reached, tried, waiting = set[str](), {start, *staff.enemy}, list(neighbours[start])
    while waiting:
        if (goal := waiting.pop()) in tried:
            continue
        tried.add(goal)
        plan = staff.rehearse(
            stack.name, names, replace(stack.orders, move=(goal,), slip=None), carrier
        ).plan
        if plan and plan.end == goal:
            reached.add(goal)
            waiting += neighbours[goal]
    return reached


def _obstacle(ground: Ground, place: str) -> str:
    terrain = ground.terrain[place]
    if not terrain.is_close:
        return f"the hill in {place}"
    return f"the {terrain}{' on the hill' * (ground.level[place] > 0)} in {place}"
