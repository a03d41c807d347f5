"""A chart's smoke, squalls and lines of fire as paths."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from pbem.engine.chart import Chart, Point
from pbem.engine.overlays import LineOfFire, Veil
from pbem.report.hex_layer import hexagon

_FALL_SHORT = 11


@dataclass(frozen=True)
class DrawnOverlays:
    veils: list[tuple[Veil, str]] = field(default_factory=list)
    fire: list[tuple[LineOfFire, Point, Point]] = field(default_factory=list)


def draw_overlays(chart: Chart, project: Callable[[Point], Point], width: float) -> DrawnOverlays:
    """`width` is that of a hex on the page."""
    return DrawnOverlays(
        [(veil, hexagon(project(veil.at), width * 0.94)) for veil in chart.veils],
        [(line, *_shortened(project(line.start), project(line.end))) for line in chart.fire],
    )


def _shortened(start: Point, end: Point) -> tuple[Point, Point]:
    """Stop short of the target, so that the shots which fall round it can be told apart."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = end[0] - _FALL_SHORT * math.cos(angle), end[1] - _FALL_SHORT * math.sin(angle)
    return start, (round(x, 1), round(y, 1))
