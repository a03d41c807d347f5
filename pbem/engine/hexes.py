"""Axial hex coordinates. Rows run east, and directions count anticlockwise from east."""

import math
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from pbem.engine.pathfinding import cheapest_first

ROW_HEIGHT = math.sqrt(3) / 2
COMPASS = ("east", "north-east", "north-west", "west", "south-west", "south-east")

_DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def in_rows(cls, column: int, row: int) -> "Hex":
        """A hex of a rectangular board, whose odd rows are set half a hex to the east."""
        return cls(column - row // 2, row)

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    def centre(self) -> tuple[float, float]:
        """East and south of hex 0, 0, in hex widths. For drawing only: it is not exact."""
        return self.q + self.r / 2, self.r * ROW_HEIGHT

    def plus(self, offset: "Hex", times: int = 1) -> "Hex":
        return Hex(self.q + offset.q * times, self.r + offset.r * times)

    def step(self, direction: int, times: int = 1) -> "Hex":
        across, down = _DIRECTIONS[direction % 6]
        return Hex(self.q + across * times, self.r + down * times)

    def turned(self, sixths: int) -> "Hex":
        """Swung anticlockwise about hex 0, 0."""
        q, r = self
        for _ in range(sixths % 6):
            q, r = q + r, -q
        return Hex(q, r)

    def direction_to(self, other: "Hex") -> int:
        """That of the step which ends nearest to it, and the lower of two that are as good."""
        across, down = other.q - self.q, other.r - self.r
        east, north_east, south_east = 2 * across + down, across - down, across + 2 * down
        headway = (east, north_east, -south_east, -east, -north_east, south_east)
        return headway.index(max(headway))

    def squared_distance(self, other: "Hex") -> int:
        """The square of the distance as the crow flies."""
        across, down = self.q - other.q, self.r - other.r
        return across * across + across * down + down * down

    def distance(self, other: "Hex") -> int:
        across, down = self.q - other.q, self.r - other.r
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + across, self.r + down) for across, down in _DIRECTIONS]


@lru_cache(maxsize=4096)
def within(centre: Hex, reach: int) -> tuple[Hex, ...]:
    """Every hex so near, the nearest first."""
    span = range(-reach, reach + 1)
    near = (Hex(centre.q + q, centre.r + r) for q in span for r in span if abs(q + r) <= reach)
    return tuple(sorted(near, key=centre.squared_distance))


def nearest_hex(q: float, r: float) -> Hex:
    """The hex in which a point with fractional coordinates lies."""
    candidates = within(Hex(round(q), round(r)), 1)
    return min(candidates, key=lambda h: (h.q - q) ** 2 + (h.q - q) * (h.r - r) + (h.r - r) ** 2)


def ray(start: Hex, bearing: Hex, length: int) -> list[Hex]:
    """The first hexes entered on a straight line that runs the way from 0, 0 to `bearing`."""
    span = Hex(0, 0).distance(bearing)
    path = [Hex(0, 0)]
    for number in range(1, length + 1):
        # Both sides are scaled by the span, to keep to whole numbers.
        aim = Hex(0, 0).plus(bearing, number)
        steps = path[-1].neighbours()
        path.append(min(steps, key=lambda h: Hex(h.q * span, h.r * span).squared_distance(aim)))
    return [start.plus(offset) for offset in path[1:]]


_Reached = tuple[tuple[int, int], Hex, list[Hex]]
"""The least length that a path can come to, its drift from the line, its end and the path."""


def shortest_path(
    start: Hex, goal: Hex, *, longest: int, blocked: Container[Hex] = ()
) -> list[Hex] | None:
    """The hexes entered on the way, keeping near the straight line; None if that is too far."""

    def drift(place: Hex) -> int:
        along = (goal.q - start.q) * (place.r - start.r)
        return abs(along - (goal.r - start.r) * (place.q - start.q))

    def onward(reached: _Reached) -> Iterator[_Reached]:
        (_, drifted), here, path = reached
        for step in here.neighbours():
            at_best = len(path) + 1 + step.distance(goal)
            if at_best <= longest and step not in blocked:
                yield (at_best, drifted + drift(step)), step, [*path, step]

    if start.distance(goal) > longest:
        return None
    first: _Reached = (start.distance(goal), 0), start, []
    return next((path for _, here, path in cheapest_first([first], onward) if here == goal), None)
