"""Of the ways that cost the same, the one least under the fire of known enemies (TA-B2, TA-F5)."""

from collections.abc import Mapping, Sequence
from functools import cache

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import paths, shots
from pbem.games.tarawa.rules.paths import Mobility

Picture = Mapping[str, Sequence[Unit]]
"""The enemy that a side sees, by hex."""

_RANGE_OF_THE_UNKNOWN = 4


def safest(
    island: Island, mover: Mobility, start: str, found: list[str], enemy: Picture
) -> list[str]:
    """A way as cheap as the one that was found, which is kept unless another is safer."""
    if len(found) < 2 or not enemy:
        return found
    goal, efforts = found[-1], paths.entries(island, mover)
    left = paths.ways_to(island, mover, goal, frozenset(enemy))

    @cache
    def safest_from(here: str) -> tuple[int, tuple[str, ...]]:
        ways = [
            (_danger(island, end, enemy) + safest_from(end)[0], (end, *safest_from(end)[1]))
            for end in island.ground.neighbours[here]
            if end in left
            and here in efforts[end]
            and efforts[end][here] + left[end][0] == left[here][0]
            and (end == goal or end not in enemy)
        ]
        return min(ways, default=(0, ()))

    danger, way = safest_from(start) if start in left else (0, ())
    is_safer = way and danger < sum(_danger(island, place, enemy) for place in found)
    return list(way) if is_safer else found


def _danger(island: Island, place: str, enemy: Picture) -> int:
    """How many enemy positions have the hex in the open, in sight and under their fire."""
    if island.is_cover(place):
        return 0
    sight = island.ground.sight(place)
    return sum(
        any(_bears_on(island, unit, place) for unit in units)
        for post, units in enemy.items()
        if post in sight
    )


def _bears_on(island: Island, unit: Unit, place: str) -> bool:
    """A gun counts only within its covered arc, since turning spoils its aim."""
    reach = island.normal_range(unit) if unit.type else _RANGE_OF_THE_UNKNOWN
    if island.ground.range(unit.at, place) <= reach:
        return True
    facing = unit.turret or unit.facing
    if not (facing and island.ground.in_arc(unit.at, facing, place)):
        return False
    guns = (each for each in shots.barrels_of(island, unit) if shots.is_ordnance(island, each))
    return any(not shots.obstacle(island, gun, place) for gun in guns)
