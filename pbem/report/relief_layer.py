"""A land battle's map as paths, and its counters packed into their hexes."""

import math
from collections.abc import Callable, Iterator, Sequence

import msgspec

from pbem.engine.chart import Counter, Point
from pbem.engine.hexes import ROW_HEIGHT
from pbem.engine.relief import Plot, Relief, Surface
from pbem.report.hex_layer import hexagon

DRAWN_WIDTH = 78
"""The width of hex, from side to side, for which the template's symbols are drawn."""

_CARD = 46
_ARC_REACH = 1.5
_HALF_ARC = 30


class DrawnRelief(msgspec.Struct, frozen=True):
    plots: list[tuple[Plot, Point]]
    scale: float
    levels: list[tuple[int, str]]
    """The land at each level or above, the lowest first."""
    shore: str
    contours: str
    cliffs: str
    unseen: str
    arcs: list[tuple[Counter, str]]


def draw_relief(
    relief: Relief, counters: Sequence[Counter], project: Callable[[Point], Point], width: float
) -> DrawnRelief:
    centres = {plot.name: project(plot.at) for plot in relief.plots}
    land = [plot for plot in relief.plots if plot.surface is not Surface.OCEAN]
    drops = [
        (high, low)
        for high in land
        for low in relief.plots
        if low.level < high.level and math.dist(centres[high.name], centres[low.name]) < 1.1 * width
    ]

    def hexagons(plots: Sequence[Plot]) -> str:
        return "".join(hexagon(centres[plot.name], width, flat_top=True) for plot in plots)

    def edges(*, by_sea: bool) -> str:
        pairs = ((h, low) for h, low in drops if (low.surface is Surface.OCEAN) == by_sea)
        return "".join(_hexside(centres[high.name], centres[low.name]) for high, low in pairs)

    return DrawnRelief(
        plots=[(plot, centres[plot.name]) for plot in relief.plots],
        scale=round(width / DRAWN_WIDTH, 3),
        levels=[
            (level, hexagons([plot for plot in land if plot.level >= level]))
            for level in sorted({plot.level for plot in land})
        ],
        shore=edges(by_sea=True),
        contours=edges(by_sea=False),
        cliffs="".join(_hexside(centres[high], centres[low]) for high, low in relief.cliffs),
        unseen=hexagons([plot for plot in relief.plots if plot.unseen]),
        arcs=[
            (counter, _wedge(project(counter.at), counter.arc, _ARC_REACH * width))
            for counter in counters
            if counter.arc is not None and not counter.faded
        ],
    )


def berths(centre: Point, number: int, width: float) -> Iterator[tuple[Point, float]]:
    """Where each of so many counters stands in one hex, and its scale. None overlaps another."""
    columns = math.ceil(math.sqrt(number))
    rows = math.ceil(number / columns)
    pitch = width * min(0.62, 0.98 / columns, 0.84 / rows)
    for index in range(number):
        row, column = divmod(index, columns)
        in_row = min(columns, number - row * columns)
        x = centre[0] + (column - (in_row - 1) / 2) * pitch
        y = centre[1] + (row - (rows - 1) / 2) * pitch + width * 0.04
        yield (round(x, 1), round(y, 1)), round(pitch / _CARD, 3)


def _hexside(one: Point, other: Point) -> str:
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    across, down = ((a - b) / ROW_HEIGHT / 4 for a, b in zip(one, other, strict=True))
    return f"M{x - down:.1f} {y + across:.1f}L{x + down:.1f} {y - across:.1f}"


def _wedge(centre: Point, bearing: int, reach: float) -> str:
    def rim(degrees: int) -> str:
        angle = math.radians(degrees)
        return (
            f"{centre[0] + reach * math.sin(angle):.1f} {centre[1] - reach * math.cos(angle):.1f}"
        )

    start, end = rim(bearing - _HALF_ARC), rim(bearing + _HALF_ARC)
    return f"M{centre[0]} {centre[1]}L{start}A{reach:.0f} {reach:.0f} 0 0 1 {end}Z"
