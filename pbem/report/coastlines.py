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
    box = frame.west - _MARGIN, frame.east + _MARGIN, frame.south - _MARGIN, frame.north + _MARGIN
    limits = ((0, box[0], 1), (0, box[1], -1), (1, box[2], 1), (1, box[3], -1))
    outlines = []
    for ring, is_cut in _rings_near(frame, box):
        clipped = ring
        for axis, limit, sign in limits if is_cut else ():
            clipped = _clip(clipped, axis, limit, sign)
        if clipped:
            outlines.append(clipped)
    return outlines


def _rings_near(frame: Frame, box: tuple[float, ...]) -> Iterator[tuple[list[Point], bool]]:
    """Each line of the file is a ring: its bounds, then steps east and north from the origin."""
    unit = _STEPS_PER_DEGREE
    for line in (files("pbem.templates") / "coastlines.txt").read_text("ascii").splitlines():
        if line.startswith("#"):
            continue
        west, east, south, north, steps = line.split(" ", 4)
        if not (int(south) < frame.north * unit and int(north) > frame.south * unit):
            continue
        for turn in (-360, 0, 360):
            if int(west) / unit + turn < frame.east and int(east) / unit + turn > frame.west:
                numbers = list(map(int, steps.split()))
                points = zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)
                yield _thinned([(x / unit + turn, y / unit) for x, y in points], box)


def _thinned(ring: list[Point], box: tuple[float, ...]) -> tuple[list[Point], bool]:
    """Less the points that wander in one quarter outside the box, and whether any is outside."""
    west, east, south, north = box
    quarters = [(x < west) + 2 * (x > east) + 4 * (y < south) + 8 * (y > north) for x, y in ring]
    before, after = quarters[-1:] + quarters[:-1], quarters[1:] + quarters[:1]
    around = zip(ring, before, quarters, after, strict=True)
    return [point for point, a, b, c in around if not (b and a == b == c)], any(quarters)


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
