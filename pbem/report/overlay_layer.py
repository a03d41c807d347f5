"""A chart's smoke, squalls and lines of fire as paths."""

import math
from collections.abc import Callable

import msgspec

from pbem.engine.chart import Chart, Point
from pbem.engine.overlays import LineOfFire, Veil
from pbem.report.hex_layer import hexagon

_FALL_SHORT = 11
_FALL_SHORT_OF_A_STACK = 33


class DrawnOverlays(msgspec.Struct, frozen=True):
    veils: list[tuple[Veil, str]] = []
    fire: list[tuple[LineOfFire, Point, Point]] = []


def draw_overlays(chart: Chart, project: Callable[[Point], Point], width: float) -> DrawnOverlays:
    """`width` is that of a hex on the page."""
    short = _FALL_SHORT_OF_A_STACK if chart.relief else _FALL_SHORT
    return DrawnOverlays(
        [(veil, _shape(veil, project, width)) for veil in chart.veils],
        [(line, *_shortened(project(line.start), project(line.end), short)) for line in chart.fire],
    )


def _shape(veil: Veil, project: Callable[[Point], Point], width: float) -> str:
    if not veil.outline:
        return hexagon(project(veil.at), width * 0.94)
    return f"M{'L'.join(f'{x} {y}' for x, y in map(project, veil.outline))}Z"


def _shortened(start: Point, end: Point, short: float) -> tuple[Point, Point]:
    """Stop short of the target, so that the shots which fall round it can be told apart."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = end[0] - short * math.cos(angle), end[1] - short * math.sin(angle)
    return start, (round(x, 1), round(y, 1))
