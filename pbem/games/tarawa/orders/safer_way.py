"""Of the ways that cost the same, the one least under the fire of known enemies (TA-F5)."""

from collections.abc import Iterator
from functools import cache

from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import listed
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import paths, plans

_RANGE_OF_THE_UNKNOWN = 4


def safer_way(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    """Only for men on foot who were left to find their own way to one hex."""
    island, plan, goals = staff.island, rehearsal.plan, rehearsal.orders.move
    if not plan or plan.barred or len(goals) != 1 or rehearsal.before[0].is_vehicle:
        return
    found = (*(step.to for step in plan.steps), *plan.later)
    if len(found) < 2:
        return
    mover, [goal] = plans.mobility(island, rehearsal.before), goals
    efforts = paths.entries(island, mover)
    left = paths.ways_to(island, mover, goal, frozenset(staff.enemy))

    @cache
    def safest_from(here: str) -> tuple[int, tuple[str, ...]]:
        ways = [
            (_danger(staff, end) + safest_from(end)[0], (end, *safest_from(end)[1]))
            for end in island.ground.neighbours[here]
            if end in left
            and here in efforts[end]
            and efforts[end][here] + left[end][0] == left[here][0]
            and (end == goal or end not in staff.enemy)
        ]
        return min(ways, default=(0, ()))

    danger, way = safest_from(plan.start) if plan.start in left else (0, ())
    if way and danger < sum(_danger(staff, place) for place in found):
        path = (STACKS, rehearsal.name, "move")
        text = f"{rehearsal.name} could go by {listed(way[:-1])} as quickly, and under less fire."
        yield Forecast(path, text, fix=Fix("Take the safer way", path, list(way)))


def _danger(staff: Staff, place: str) -> int:
    """How many enemy positions have the hex in the open, in sight and in range."""
    island, ground = staff.island, staff.island.ground
    if island.is_cover(place):
        return 0
    return sum(
        ground.range(post, place)
        <= max(island.normal_range(u) if u.type else _RANGE_OF_THE_UNKNOWN for u in units)
        and not ground.blocker(post, place)
        for post, units in staff.enemy.items()
    )
