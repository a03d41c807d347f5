"""A chart turned into shapes on a page, with room found for every counter and label."""

import math
import unicodedata
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import combinations, pairwise
from math import fsum

import msgspec

from pbem.engine.chart import Chart, Counter, Frame, Point, Region, Site, Track
from pbem.engine.scenes import Scene
from pbem.report.coastlines import land
from pbem.report.hex_layer import DrawnHexes, draw_hexes
from pbem.report.lane_layer import DrawnShipping, draw_shipping
from pbem.report.overlay_layer import DrawnOverlays, draw_overlays
from pbem.report.placement import Box, Page, is_inside
from pbem.report.playback import Playback, stage
from pbem.report.relief_layer import DrawnRelief, berths, draw_relief

PAGE_WIDTH = 1000
COUNTER_SIZE = 44

_SITE_SIZE = 11
_CLASH_SIZE = 26
_NAME_SIZE = 11.5
_NOTE_SIZE = 10
_LINE_HEIGHT = 1.2
_DEGREES_BETWEEN_GRID_LINES = 5


class Label(msgspec.Struct, frozen=True):
    """Text that is stretched to this width, so that it fits its room in any font."""

    text: str
    x: float
    y: float
    size: float
    width: float
    style: str
    counter: str = ""
    """The name of the one that it stands under."""


class PlacedCounter(msgspec.Struct, frozen=True):
    counter: Counter
    at: Point
    figures_width: float
    leader_to: Point | None
    scale: float = 1
    tag_width: float = 0


class Sheet(msgspec.Struct):
    """All that the SVG template draws, in page units."""

    chart: Chart
    sides: Sequence[str]
    width: int
    height: int
    land: str = ""
    grid: str = ""
    hexes: DrawnHexes | None = None
    relief: DrawnRelief | None = None
    overlays: DrawnOverlays = DrawnOverlays()
    shipping: DrawnShipping = DrawnShipping()
    regions: list[tuple[Region, str]] = []
    tracks: list[tuple[Track, str]] = []
    clashes: list[Point] = []
    sites: list[tuple[Site, Point]] = []
    counters: list[PlacedCounter] = []
    labels: list[Label] = []
    playback: Playback | None = None


def lay_out(chart: Chart, sides: Sequence[str], scenes: Sequence[Scene] = ()) -> Sheet:
    draughtsman = _Draughtsman(chart, sides)
    sheet = draughtsman.draw()
    if scenes:
        scale = max((placed.scale for placed in sheet.counters), default=chart.counter_scale)
        sheet.playback = stage(scenes, sides, draughtsman.project, scale)
    return sheet


class _Draughtsman:
    def __init__(self, chart: Chart, sides: Sequence[str]) -> None:
        self.chart, frame = chart, chart.frame
        squeeze = math.cos(math.radians((frame.north + frame.south) / 2)) if frame.on_globe else 1
        self.scale_x = PAGE_WIDTH / (frame.east - frame.west)
        self.scale_y = self.scale_x / squeeze
        height = round((frame.north - frame.south) * self.scale_y)
        self.sheet = Sheet(chart, sides, PAGE_WIDTH, height)
        self.page = Page(PAGE_WIDTH, height)
        self.outlines = {each: list(map(self.project, each.outline)) for each in chart.regions}

    def draw(self) -> Sheet:
        chart, sheet = self.chart, self.sheet
        if chart.frame.on_globe:
            sheet.land = _coasts(chart.frame, self.scale_x, self.scale_y)
            sheet.grid = "" if chart.hexes else self._grid()
        if chart.hexes:
            sheet.hexes = draw_hexes(chart.hexes, chart.frame, self.scale_x, self.scale_y)
        sheet.overlays = draw_overlays(chart, self.project, sheet.hexes.width if sheet.hexes else 0)
        sheet.shipping = draw_shipping(chart.shipping, self.project, self.page)
        sheet.regions = [(region, _outline(points)) for region, points in self.outlines.items()]
        sheet.sites = [(site, self._mark(site.at, _SITE_SIZE)) for site in chart.sites]
        sheet.clashes = [self._mark(clash.at, _CLASH_SIZE) for clash in chart.clashes]
        self._draw_tracks()
        ports = {site.at for site in chart.sites}
        moored = self._moor([each for each in chart.counters if each.at in ports])
        # A port that has close neighbours needs its label more than its counters need theirs.
        late = [each for each in moored if self._is_hemmed_in(each) and not self._names_port(each)]
        self._name_counters(each for each in moored if each not in late)
        self._name_sites(moored)
        for region in chart.regions:
            style = f"area side{sheet.sides.index(region.holder)}" if region.holder else "area"
            size = 13 if region.objective else 12
            self._caption(self.project(region.label_at), [(region.name.upper(), size, style)])
        if chart.relief and sheet.hexes:
            sheet.relief = draw_relief(
                chart.relief, chart.counters, self.project, sheet.hexes.width
            )
            self._pack_counters(sheet.hexes.width)
            return sheet
        self._name_counters(late)
        rest = [each for each in chart.counters if not (moored and each.at in ports)]
        for counter in sorted(rest, key=lambda each: (each.at in ports, each.faded)):
            self._place_counter(counter, in_port=counter.at in ports)
        return sheet

    def project(self, point: Point) -> Point:
        frame = self.chart.frame
        across, down = point[0] - frame.west, frame.north - point[1]
        return round(across * self.scale_x, 1), round(down * self.scale_y, 1)

    def _mark(self, point: Point, size: float) -> Point:
        at = self.project(point)
        self.page.reserve(Box(*at, size, size))
        return at

    def _grid(self) -> str:
        frame, step = self.chart.frame, _DEGREES_BETWEEN_GRID_LINES
        meridians = range(math.ceil(frame.west / step) * step, math.ceil(frame.east), step)
        parallels = range(math.ceil(frame.south / step) * step, math.ceil(frame.north), step)
        down = (f"M{self.project((east, 0))[0]} 0V{self.sheet.height}" for east in meridians)
        across = (f"M0 {self.project((0, north))[1]}H{PAGE_WIDTH}" for north in parallels)
        return "".join([*down, *across])

    def _draw_tracks(self) -> None:
        """Each leg is an arc, bowed further than any earlier one between the same points.

        On hexes a voyage is drawn as it was sailed, from centre to centre.
        """
        drawn: set[tuple[Point, Point, str, bool]] = set()
        bows: Tally[tuple[Point, Point]] = Tally()
        for track in self.chart.tracks:
            if self.chart.hexes and not track.by_air:
                points = list(map(self.project, track.points))
                if self.chart.relief:
                    # The arrow would be lost under the stack that made the move.
                    (x, y), (end_x, end_y) = points[-2:]
                    points[-1] = (
                        round(0.35 * x + 0.65 * end_x, 1),
                        round(0.35 * y + 0.65 * end_y, 1),
                    )
                line = _outline(points).removesuffix("Z")
                self.sheet.tracks.append((track, line))
                continue
            for start, end in pairwise(map(self.project, track.points)):
                if start != end and (leg := (start, end, track.side, track.by_air)) not in drawn:
                    drawn.add(leg)
                    bows[start, end] += 1
                    self.sheet.tracks.append((track, _arc(start, end, bows[start, end])))

    def _caption(
        self,
        near: Point,
        lines: Iterable[tuple[str, float, str]],
        above: float = 0,
        suits: Callable[[Box], bool] = lambda box: True,
        counter: str = "",
    ) -> Box:
        """Place lines of text, with a square of room above them if asked."""
        sized = [
            (text, size, style, _text_width(text, size, style))
            for text, size, style in lines
            if text
        ]
        height = above + fsum(size * _LINE_HEIGHT for _, size, _, _ in sized)
        box = self.page.place(near, max([above, *(each[3] for each in sized)]), height, suits)
        top = box.y - height / 2 + above
        for text, size, style, width in sized:
            baseline = top + size * 0.95
            self.sheet.labels.append(
                Label(text, round(box.x, 1), round(baseline, 1), size, width, style, counter)
            )
            top += size * _LINE_HEIGHT
        return box

    def _pack_counters(self, hex_width: float) -> None:
        sharing: dict[Point, list[Counter]] = {}
        for counter in self.chart.counters:
            sharing.setdefault(counter.at, []).append(counter)
        for centre, counters in sharing.items():
            places = berths(self.project(centre), len(counters), hex_width)
            for counter, (at, scale) in zip(counters, places, strict=True):
                figures, tag = (_face_width(text) for text in (counter.figures, counter.tag))
                self.sheet.counters.append(PlacedCounter(counter, at, figures, None, scale, tag))

    def _moor(self, counters: list[Counter]) -> list[PlacedCounter]:
        """Where ports crowd, their counters take their room before any label does."""
        ports, scale = [at for _, at in self.sheet.sites], self.chart.counter_scale
        size = COUNTER_SIZE * scale
        if self.chart.hexes or all(math.dist(*two) > size / 2 for two in combinations(ports, 2)):
            return []
        for counter in counters:
            port = self.project(counter.at)
            box = self.page.place(port, size, size, partial(_is_nearest, port, ports))
            at, width = (round(box.x, 1), round(box.y, 1)), _face_width(counter.figures)
            self.sheet.counters.append(PlacedCounter(counter, at, width, port, scale))
        return list(self.sheet.counters)

    def _is_hemmed_in(self, placed: PlacedCounter) -> bool:
        port, size = self.project(placed.counter.at), COUNTER_SIZE * placed.scale
        return any(0 < math.dist(port, at) < size for _, at in self.sheet.sites)

    def _names_port(self, placed: PlacedCounter) -> bool:
        counter = placed.counter
        return any(s.at == counter.at and counter.name.endswith(s.name) for s in self.chart.sites)

    def _name_sites(self, moored: Sequence[PlacedCounter]) -> None:
        """A counter such as `2 at Kiel` saves its port a label."""
        rivals = [at for _, at in self.sheet.sites] if moored else []
        named = {each.counter.at for each in moored if self._names_port(each)}
        for site, at in self.sheet.sites:
            if site.at not in named:
                lines = [(site.name, 12.5, "site"), (site.note, _NOTE_SIZE, "note")]
                suits = partial(_is_nearest, at, [at, *rivals])
                self._caption(at, lines, suits=suits, counter=site.name * site.is_new)

    def _name_counters(self, moored: Iterable[PlacedCounter]) -> None:
        for placed in moored:
            counter, (x, y) = placed.counter, placed.at
            lines = [(counter.name, _NAME_SIZE, "name"), (counter.note, _NOTE_SIZE, "note")]
            self._caption((x, y + _NAME_SIZE / 2), lines, counter=counter.name)

    def _place_counter(self, counter: Counter, *, in_port: bool) -> None:
        """At sea a counter stays inside its region. In port it keeps out of the contested ones."""
        anchor = self.project(counter.at)
        home = [points for points in self.outlines.values() if is_inside(anchor, points)]
        contested = [points for region, points in self.outlines.items() if region.objective]

        def suits(box: Box) -> bool:
            if in_port:
                return not any(is_inside(c, points) for c in box.corners() for points in contested)
            return all(is_inside(corner, points) for corner in box.corners() for points in home)

        style = "name faded" if counter.faded else "name"
        lines = [(counter.name, _NAME_SIZE, style), (counter.note, _NOTE_SIZE, "note")]
        size = COUNTER_SIZE * self.chart.counter_scale
        # Ranges are counted from a counter on hexes, so it is centred there, not with its name.
        drop = fsum(size * _LINE_HEIGHT for text, size, _ in lines if text) / 2
        near = (anchor[0], anchor[1] + drop) if self.chart.hexes else anchor
        box = self._caption(near, lines, size + 2, suits, counter.name)
        at = round(box.x, 1), round(box.y - box.height / 2 + size / 2, 1)
        is_astray = in_port or not suits(box) or self.chart.hexes is not None
        figures_width, scale = _face_width(counter.figures), self.chart.counter_scale
        self.sheet.counters.append(
            PlacedCounter(counter, at, figures_width, anchor if is_astray else None, scale)
        )


def _is_nearest(port: Point, ports: Sequence[Point], box: Box) -> bool:
    return min(ports, key=box.distance_to) == port


@lru_cache(maxsize=4)
def _coasts(frame: Frame, scale_x: float, scale_y: float) -> str:
    """Projected and written in one step, since an ocean's coasts have 20,000 points."""
    west, north = frame.west, frame.north
    rings = (
        " ".join([f"{(x - west) * scale_x:.1f},{(north - y) * scale_y:.1f}" for x, y in ring])
        for ring in land(frame)
    )
    return "".join(f"M{ring}Z" for ring in rings)


def _face_width(text: str) -> float:
    return min(COUNTER_SIZE - 8, _text_width(text, 9.5, "name"))


def _text_width(text: str, size: float, style: str) -> float:
    def width(character: str) -> float:
        if unicodedata.east_asian_width(character) in ("W", "F") or character in "mwMW":
            return 0.9
        if character in " iljtfI.,'-":
            return 0.31
        return 0.7 if character.isupper() else 0.56

    spacing = 0.18 if style.startswith("area") else 0.02
    # Plain `sum` rounds differently from one Python to the next.
    return round(fsum(width(character) + spacing for character in text) * size, 1)


def _outline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:g},{y:g}" for x, y in points) + "Z"


def _arc(start: Point, end: Point, bow: int) -> str:
    """A curve that stops short of both ends, leaving room for what is drawn there."""
    across, down = end[0] - start[0], end[1] - start[1]
    length = math.hypot(across, down)
    gap, swing = min(0.25, 17 / length), 0.11 * bow

    def along(part: float, aside: float) -> str:
        x, y = start[0] + across * part + down * aside, start[1] + down * part - across * aside
        return f"{x:.1f},{y:.1f}"

    return f"M{along(gap / 2, swing * gap)}Q{along(0.5, swing)} {along(1 - gap, 2 * swing * gap)}"
