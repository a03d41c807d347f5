"""A chart's hexes as paths and numbers."""

from functools import lru_cache

import msgspec

from pbem.engine.chart import Frame, HexLayer, Point
from pbem.engine.hexes import ROW_HEIGHT


class DrawnHexes(msgspec.Struct, frozen=True):
    outlines: str
    closed: str
    """The hexes that cannot be entered."""
    numbers: str
    """As SVG, since there are hundreds. A hex's name is digits, which need no escaping."""
    number_size: float
    width: float


def hexagon(centre: Point, width: float, *, flat_top: bool = False) -> str:
    half, side = width / 2, width / ROW_HEIGHT / 2
    if flat_top:
        return (
            f"M{centre[0] - side:.1f} {centre[1]:.1f}l{side / 2:.1f} {-half:.1f}h{side:.1f}"
            f"l{side / 2:.1f} {half:.1f} {-side / 2:.1f} {half:.1f}h{-side:.1f}z"
        )
    return (
        f"M{centre[0]:.1f} {centre[1] - side:.1f}l{half:.1f} {side / 2:.1f}v{side:.1f}"
        f"l{-half:.1f} {side / 2:.1f} {-half:.1f} {-side / 2:.1f}v{-side:.1f}z"
    )


@lru_cache(maxsize=8)
def draw_hexes(layer: HexLayer, frame: Frame, scale_x: float, scale_y: float) -> DrawnHexes:
    width, reach = layer.width * scale_x, layer.width
    cells = [
        (name, ((east - frame.west) * scale_x, (frame.north - north) * scale_y), closed)
        for name, (east, north), closed in layer.cells
        if frame.west - reach < east < frame.east + reach
        and frame.south - reach < north < frame.north + reach
    ]
    return DrawnHexes(
        outlines="".join(hexagon(at, width, flat_top=layer.flat_top) for _, at, _ in cells),
        closed="".join(
            hexagon(at, width, flat_top=layer.flat_top) for _, at, closed in cells if closed
        ),
        numbers="".join(
            f'<text x="{x:.0f}" y="{y - width * 0.24:.0f}">{name}</text>'
            for name, (x, y), closed in cells
            if name.isdecimal() and not closed
        ),
        number_size=round(min(11, width / 4), 1),
        width=width,
    )
