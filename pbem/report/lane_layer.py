"""A chart's shipping lanes as ribbons that run side by side."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

import msgspec

from pbem.engine.lanes import Lane, Link, Point, Shipping
from pbem.report.placement import Box, Page

# Told apart by readers with any common kind of colour blindness.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#8a4f9e", "#56b4e9", "#8c5a2b", "#cc79a7", "#5f6b1e")
_UNNAMED = "#54778c"
_WIDTH_PER_CARGO = 2.2
_NARROWEST = 2.0
_GAP = 1.2
_DISC = 26


class Ribbon(msgspec.Struct, frozen=True):
    lane: Lane
    path: str
    width: float
    colour: str


class DrawnShipping(msgspec.Struct, frozen=True):
    ribbons: list[Ribbon] = []
    links: list[tuple[Link, Point]] = []


def draw_shipping(
    shipping: Shipping, project: Callable[[Point], Point], page: Page
) -> DrawnShipping:
    """Room is kept on the page for each link's disc."""
    drawn = DrawnShipping(links=[(link, project(link.at)) for link in shipping.links])
    for _, at in drawn.links:
        page.reserve(Box(*at, _DISC, _DISC))
    # Lanes that start further south keep to the right of the others, so that few cross.
    lanes = sorted(shipping.lanes, key=lambda lane: (-lane.points[0][1], lane.points))
    breadth: Counter[Point] = Counter()
    for lane in lanes:
        breadth.update(dict.fromkeys(lane.points, _width(lane) + _GAP))
    taken: Counter[Point] = Counter()
    named = [lane.name for lane in shipping.lanes if lane.name]
    for lane in lanes:
        room = _width(lane) + _GAP
        offsets = [taken[point] + (room - breadth[point]) / 2 for point in lane.points[:-1]]
        taken.update(dict.fromkeys(lane.points, room))
        course = _offset(list(map(project, lane.points)), [*offsets, 0])
        colour = _COLOURS[named.index(lane.name) % len(_COLOURS)] if lane.name else _UNNAMED
        drawn.ribbons.append(Ribbon(lane, _curve(course), _width(lane), colour))
    return drawn


def _width(lane: Lane) -> float:
    return round(max(_NARROWEST, lane.carried * _WIDTH_PER_CARGO), 1)


def _neighbours(points: Sequence[Point], index: int) -> tuple[Point, Point]:
    return points[max(0, index - 1)], points[min(len(points) - 1, index + 1)]


def _offset(points: Sequence[Point], offsets: Sequence[float]) -> list[Point]:
    """Each point moved to the right of its heading."""
    moved = []
    for index, ((x, y), offset) in enumerate(zip(points, offsets, strict=True)):
        before, after = _neighbours(points, index)
        heading = math.atan2(after[1] - before[1], after[0] - before[0])
        moved.append((x - offset * math.sin(heading), y + offset * math.cos(heading)))
    return moved


def _curve(points: Sequence[Point]) -> str:
    """A smooth line through every point."""

    def handle(index: int, sign: int) -> str:
        (x, y), (before, after) = points[index], _neighbours(points, index)
        across, down = after[0] - before[0], after[1] - before[1]
        return f"{x + sign * across / 8:.1f},{y + sign * down / 8:.1f}"

    legs = (f"C{handle(i - 1, 1)} {handle(i, -1)} {handle(i, 0)}" for i in range(1, len(points)))
    return f"M{handle(0, 0)}{''.join(legs)}"
