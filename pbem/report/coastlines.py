"""Natural Earth's coastlines, cut to a chart's frame."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate

from pbem.engine.chart import Frame, Point

_STEPS_PER_DEGREE = 100
_MARGIN = 1


@lru_cache(maxsize=4)
def land(frame: Frame) -> list[list[Point]]:
    """The outline of each piece of land in the frame."""
    limits = (
        (0, frame.west - _MARGIN, 1),
        (0, frame.east + _MARGIN, -1),
        (1, frame.south - _MARGIN, 1),
        (1, frame.north + _MARGIN, -1),
    )
    outlines = []
    for ring in _rings_near(frame):
        clipped = ring
        for axis, limit, sign in limits:
            clipped = _clip(clipped, axis, limit, sign)
        if clipped:
            outlines.append(clipped)
    return outlines


def _rings_near(frame: Frame) -> Iterator[list[Point]]:
    """Each line of the file is a ring: its bounds, then steps east and north from the origin."""
    for line in (files("pbem.templates") / "coastlines.txt").read_text("ascii").splitlines():
        if line.startswith("#"):
            continue
        *bounds, steps = line.split(" ", 4)
        west, east, south, north = (int(bound) / _STEPS_PER_DEGREE for bound in bounds)
        for turn in (-360, 0, 360):
            overlaps = west + turn < frame.east and east + turn > frame.west
            if overlaps and south < frame.north and north > frame.south:
                numbers = list(map(int, steps.split()))
                points = zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)
                yield [(x / _STEPS_PER_DEGREE + turn, y / _STEPS_PER_DEGREE) for x, y in points]


def _clip(ring: list[Point], axis: int, limit: float, sign: int) -> list[Point]:
    """The part of a ring on one side of a line (Sutherland and Hodgman's method)."""
    kept: list[Point] = []
    for before, point in zip(ring[-1:] + ring[:-1], ring, strict=True):
        is_inside = sign * (point[axis] - limit) >= 0
        if is_inside != (sign * (before[axis] - limit) >= 0):
            part = (limit - before[axis]) / (point[axis] - before[axis])
            kept.append(
                (
                    before[0] + part * (point[0] - before[0]),
                    before[1] + part * (point[1] - before[1]),
                )
            )
        if is_inside:
            kept.append(point)
    return kept
