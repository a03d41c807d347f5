"""Axial hex coordinates."""

from collections.abc import Container
from heapq import heappop, heappush
from typing import NamedTuple

_DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Hex(NamedTuple):
    q: int
    r: int

    def distance(self, other: "Hex") -> int:
        across, down = self.q - other.q, self.r - other.r
        return max(abs(across), abs(down), abs(across + down))

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + across, self.r + down) for across, down in _DIRECTIONS]


def shortest_path(
    start: Hex, goal: Hex, *, longest: int, blocked: Container[Hex] = ()
) -> list[Hex] | None:
    """The hexes entered on the way, keeping near the straight line; None if that is too far."""

    def drift(place: Hex) -> int:
        along = (goal.q - start.q) * (place.r - start.r)
        return abs(along - (goal.r - start.r) * (place.q - start.q))

    frontier: list[tuple[int, int, Hex, list[Hex]]] = [(start.distance(goal), 0, start, [])]
    reached: set[Hex] = set()
    while frontier:
        length, drifted, here, path = heappop(frontier)
        if length > longest:
            break
        if here == goal:
            return path
        if here in reached:
            continue
        reached.add(here)
        for step in here.neighbours():
            if step not in blocked and step not in reached:
                at_best = len(path) + 1 + step.distance(goal)
                heappush(frontier, (at_best, drifted + drift(step), step, [*path, step]))
    return None
