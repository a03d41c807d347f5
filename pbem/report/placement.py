"""Finding room on a page for things that must not overlap."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import msgspec

from pbem.engine.chart import Point

_STEP = 6
_CLEARANCE = 2
_FARTHEST_FOR_A_PREFERENCE = 170


class Box(msgspec.Struct, frozen=True):
    x: float
    y: float
    """Its centre."""
    width: float
    height: float

    def distance_to(self, point: Point) -> float:
        """From its nearest edge."""
        across, down = abs(point[0] - self.x), abs(point[1] - self.y)
        return math.hypot(max(0, across - self.width / 2), max(0, down - self.height / 2))

    def corners(self) -> list[Point]:
        across, down = self.width / 2, self.height / 2
        return [(self.x + i * across, self.y + j * down) for i in (-1, 1) for j in (-1, 1)]


class Page:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.taken: list[Box] = []

    def reserve(self, box: Box) -> Box:
        self.taken.append(box)
        return box

    def place(
        self,
        near: Point,
        width: float,
        height: float,
        suits: Callable[[Box], bool] = lambda box: True,
    ) -> Box:
        """The free spot nearest a point: one that suits if any is close, and otherwise any."""
        searches = (
            (_FARTHEST_FOR_A_PREFERENCE, suits),
            (self.width + self.height, lambda box: True),
        )
        across, down = width / 2 + _CLEARANCE, height / 2 + _CLEARANCE
        # Each box that is taken, as the zone in which this one's centre cannot lie.
        zones = [(b.x, b.y, b.width / 2 + across, b.height / 2 + down) for b in self.taken]
        for reach, is_wanted in searches:
            for east, south in _spiral(int(reach)):
                x, y = near[0] + east, near[1] + south
                on_page = across <= x <= self.width - across and down <= y <= self.height - down
                if (
                    on_page
                    and _is_clear(x, y, zones)
                    and is_wanted(box := Box(x, y, width, height))
                ):
                    return self.reserve(box)
        return Box(*near, width, height)


def _is_clear(x: float, y: float, zones: list[tuple[float, float, float, float]]) -> bool:
    for zone in zones:
        if abs(x - zone[0]) < zone[2] and abs(y - zone[1]) < zone[3]:
            # What blocks one spot is likely to block the next.
            if zone is not zones[0]:
                zones.remove(zone)
                zones.insert(0, zone)
            return False
    return True


def _spiral(reach: int) -> Iterator[Point]:
    yield 0, 0
    for radius in range(_STEP, reach, _STEP):
        yield from _ring(radius)


@cache
def _ring(radius: int) -> list[Point]:
    spokes = 4 * min(12, 1 + radius // (2 * _STEP))
    angles = (math.tau * spoke / spokes for spoke in range(spokes))
    return [(-radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True)
    )
    return crossings % 2 == 1
