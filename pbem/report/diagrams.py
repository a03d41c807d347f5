"""A battle diagram turned into shapes on a page, or into lines of text."""

from collections import defaultdict

import msgspec

from pbem.engine.chart import Diagram, Fate, Figure, Point
from pbem.engine.hexes import Hex
from pbem.report.hex_layer import hexagon
from pbem.report.placement import Box, Page

_HEX_WIDTH = 62
_MARGIN = 40
_FIGURE_WIDTH, _FIGURE_HEIGHT = 38, 22


class PlacedFigure(msgspec.Struct, frozen=True):
    figure: Figure
    at: Point
    track: str


class Plan(msgspec.Struct, frozen=True):
    """All that the SVG template draws, in page units."""

    width: int
    height: int
    sectors: str
    figures: list[PlacedFigure]


def lay_out_diagram(diagram: Diagram) -> Plan:
    across, down = zip(*(sector.centre() for sector in diagram.sectors), strict=True)

    def project(sector: Hex) -> Point:
        x, y = sector.centre()
        return (
            round(_MARGIN + (x - min(across)) * _HEX_WIDTH, 1),
            round(_MARGIN + (y - min(down)) * _HEX_WIDTH, 1),
        )

    width = round(2 * _MARGIN + (max(across) - min(across)) * _HEX_WIDTH)
    height = round(2 * _MARGIN + (max(down) - min(down)) * _HEX_WIDTH)
    page, figures = Page(width, height), []
    sharing: dict[Hex, list[Figure]] = defaultdict(list)
    for figure in diagram.figures:
        sharing[figure.track[-1]].append(figure)
    for sector, together in sharing.items():
        x, y = project(sector)
        for number, figure in enumerate(together):
            shift = (number - 0.5) * (_FIGURE_HEIGHT + 3) if len(together) > 1 and number < 2 else 0
            box: Box = page.place((x, y + shift), _FIGURE_WIDTH, _FIGURE_HEIGHT)
            at = round(box.x, 1), round(box.y, 1)
            points = [*map(project, figure.track[:-1]), at]
            track = "M" + " ".join(f"{x:g},{y:g}" for x, y in points) if len(points) > 1 else ""
            figures.append(PlacedFigure(figure, at, track))
    sectors = "".join(hexagon(project(sector), _HEX_WIDTH) for sector in diagram.sectors)
    return Plan(width, height, sectors, figures)


def diagram_text(diagram: Diagram) -> str:
    """Where each ship ended, in staggered rows. Aircraft are left to the story."""
    tags: dict[Hex, list[str]] = defaultdict(list)
    for figure in diagram.figures:
        if not figure.by_air:
            tags[figure.track[-1]].append(figure.tag + "*" * (figure.fate is Fate.LOST))
    shown = diagram.sectors
    if any(figure.by_air for figure in diagram.figures):
        shown = tuple(each for each in shown if any(each.distance(at) <= 1 for at in tags)) or shown
    cells = {sector: _cell(tags.get(sector, ["."])) for sector in shown}
    half = max(2, *(len(cell) // 2 + 1 for cell in cells.values()))
    left = min(2 * sector.q + sector.r for sector in cells)
    rows: dict[int, str] = {}
    for sector in sorted(cells, key=lambda each: (each.r, each.q)):
        start = (2 * sector.q + sector.r - left) * half
        rows[sector.r] = rows.get(sector.r, "").ljust(start) + cells[sector].center(2 * half)
    return "\n".join(f"  {row}".rstrip() for row in rows.values())


def _cell(tags: list[str]) -> str:
    """A crowd shows its first tag and how many more, so that the board fits the page."""
    return "+".join(tags) if len(tags) <= 2 else f"{tags[0]}+{len(tags) - 1}"
