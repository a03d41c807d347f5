"""Finding room on a page for things that must not overlap."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pbem.engine.chart import Point

_STEP = 6
_CLEARANCE = 2
_FARTHEST_FOR_A_PREFERENCE = 170


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    """Its centre."""
    width: float
    height: float

    def touches(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width + 2 * _CLEARANCE
            and 2 * abs(self.y - other.y) < self.height + other.height + 2 * _CLEARANCE
        )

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
        for reach, is_wanted in searches:
            for x, y in _spiral(near, reach):
                box = Box(x, y, width, height)
                if self._is_free(box) and is_wanted(box):
                    return self.reserve(box)
        return Box(*near, width, height)

    def _is_free(self, box: Box) -> bool:
        across, down = box.width / 2 + _CLEARANCE, box.height / 2 + _CLEARANCE
        on_page = across <= box.x <= self.width - across and down <= box.y <= self.height - down
        return on_page and not any(map(box.touches, reversed(self.taken)))


def _spiral(centre: Point, reach: float) -> Iterator[Point]:
    yield centre
    for radius in range(_STEP, int(reach), _STEP):
        spokes = 4 * min(12, 1 + radius // (2 * _STEP))
        for spoke in range(spokes):
            angle = math.tau * spoke / spokes
            yield centre[0] - radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True)
    )
    return crossings % 2 == 1
