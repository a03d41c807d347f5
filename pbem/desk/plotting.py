"""Where a chart's places and counters lie on its page, so that they can be clicked."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from pbem.engine.chart import Point, Region
from pbem.report.layout import COUNTER_SIZE, Sheet
from pbem.report.placement import is_inside

_SITE_REACH = 15


class Spot(msgspec.Struct, frozen=True):
    name: str
    kind: str
    """`region`, `hex`, `site` or `counter`."""
    at: Point
    outline: str
    side: str | None = None
    note: str = ""
    members: tuple[str, ...] = ()


class Plot(msgspec.Struct, frozen=True):
    title: str
    width: int
    height: int
    open_sea: bool
    """Whether the hexes go on beyond the frame, with no coast left undrawn."""
    spots: list[Spot]
    """The topmost last."""


def plot(sheet: Sheet) -> Plot:
    spots = list(_spots(sheet))
    runs_on = any(spot.kind == "hex" and not 0 <= spot.at[0] <= sheet.width for spot in spots)
    open_sea = runs_on and not sheet.chart.frame.on_globe
    return Plot(sheet.chart.title, sheet.width, sheet.height, open_sea, spots)


def _spots(sheet: Sheet) -> Iterator[Spot]:
    cells = sheet.chart.hexes.cells if sheet.chart.hexes else ()
    centres = {name: _project(sheet, centre) for name, centre, _ in cells}
    corners = (
        _hex_corners(list(centres.values())) if len(centres) > 1 else _polygon(16, _SITE_REACH)
    )
    for name, at in centres.items():
        yield Spot(name, "hex", at, _outline(at, corners))
    for region, outline in sheet.regions:
        yield Spot(region.name, "region", _middle(sheet, region), outline)
    for site, at in sheet.sites:
        yield Spot(site.name, "site", at, _outline(at, corners), note=site.note)
    for placed in sheet.counters:
        counter = placed.counter
        half = COUNTER_SIZE * placed.scale / 2 + 1
        square = _outline(placed.at, _polygon(4, half * math.sqrt(2), math.pi / 4))
        yield Spot(
            counter.name, "counter", placed.at, square, counter.side, counter.note, counter.members
        )


def _hex_corners(centres: Sequence[Point]) -> list[Point]:
    """The way to a neighbour gives the hexes' size, and whether a point or a side is uppermost."""
    x, y = centres[0]
    east, south = min(((e - x, s - y) for e, s in centres[1:]), key=lambda gap: math.hypot(*gap))
    return _polygon(
        6, math.hypot(east, south) / math.sqrt(3), math.atan2(south, east) + math.pi / 6
    )


def _polygon(sides: int, radius: float, first_angle: float = 0) -> list[Point]:
    angles = (first_angle + math.tau * corner / sides for corner in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _outline(at: Point, corners: Sequence[Point]) -> str:
    return "M" + " ".join(f"{at[0] + x:.1f},{at[1] + y:.1f}" for x, y in corners) + "Z"


def _project(sheet: Sheet, point: Point) -> Point:
    frame = sheet.chart.frame
    across = (point[0] - frame.west) / (frame.east - frame.west)
    down = (frame.north - point[1]) / (frame.north - frame.south)
    return round(across * sheet.width, 1), round(down * sheet.height, 1)


def _middle(sheet: Sheet, region: Region) -> Point:
    """Of the part that is on the page. A crooked region falls back on its label."""
    corners = [
        (min(max(x, 0), sheet.width), min(max(y, 0), sheet.height))
        for x, y in (_project(sheet, point) for point in region.outline)
    ]
    centre = _centroid(corners)
    return centre if centre and is_inside(centre, corners) else _project(sheet, region.label_at)


def _centroid(corners: Sequence[Point]) -> Point | None:
    area = across = down = 0.0
    for (x1, y1), (x2, y2) in pairwise([*corners, *corners[:1]]):
        slice_ = x1 * y2 - x2 * y1
        area, across, down = area + slice_, across + (x1 + x2) * slice_, down + (y1 + y2) * slice_
    return (round(across / area / 3, 1), round(down / area / 3, 1)) if area else None
