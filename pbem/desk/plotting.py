"""Where a chart's places and counters lie on its page, so that they can be clicked."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from pbem.engine.chart import Point, Region
from pbem.report.hex_layer import hexagon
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


class Plot(msgspec.Struct, frozen=True):
    title: str
    width: int
    height: int
    open_sea: bool
    """Whether the hexes go on beyond the frame, with no coast left undrawn."""
    spots: list[Spot]
    """The topmost last."""


def plot(sheet: Sheet) -> Plot:
    chart = sheet.chart
    open_sea = chart.hexes is not None and not chart.frame.on_globe
    return Plot(chart.title, sheet.width, sheet.height, open_sea, list(_spots(sheet)))


def _spots(sheet: Sheet) -> Iterator[Spot]:
    for name, centre, *_ in sheet.chart.hexes.cells if sheet.chart.hexes else ():
        at = _project(sheet, centre)
        yield Spot(name, "hex", at, _cell(sheet, at))
    for region, outline in sheet.regions:
        yield Spot(region.name, "region", _middle(sheet, region), outline)
    for site, at in sheet.sites:
        yield Spot(site.name, "site", at, _cell(sheet, at))
    half = COUNTER_SIZE * sheet.chart.counter_scale / 2 + 1
    for placed in sheet.counters:
        x, y = placed.at
        square = f"M{x - half:.1f} {y - half:.1f}h{2 * half:.1f}v{2 * half:.1f}h{-2 * half:.1f}z"
        yield Spot(placed.counter.name, "counter", placed.at, square, placed.counter.side)


def _project(sheet: Sheet, point: Point) -> Point:
    frame = sheet.chart.frame
    across = (point[0] - frame.west) / (frame.east - frame.west)
    down = (frame.north - point[1]) / (frame.north - frame.south)
    return round(across * sheet.width, 1), round(down * sheet.height, 1)


def _cell(sheet: Sheet, at: Point) -> str:
    """The hex round a point, or on a chart without hexes a circle."""
    if sheet.hexes:
        return hexagon(at, sheet.hexes.width)
    half_turn = f"a{_SITE_REACH} {_SITE_REACH} 0 1 0"
    across = 2 * _SITE_REACH
    return f"M{at[0] - _SITE_REACH:.1f} {at[1]}{half_turn} {across} 0{half_turn} {-across} 0z"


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
