"""True line of sight over hexes: a straight line from centre to centre, in whole numbers."""

from functools import lru_cache

from pbem.engine.hexes import Hex

# A hex's corners, in thirds of an axial step from its centre.
_CORNERS = ((2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2))
_ORIGIN = Hex(0, 0)


def sight_lines(start: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes that lie between two others, nearest to `start` first.

    A line that runs along a hexside gives two lists, one for each side of it, and the game says
    which counts. A hex that the line touches only at a corner is in neither.
    """
    lines = lines_from_origin(end.plus(start, -1))
    return [[start.plus(offset) for offset in line] for line in lines]


@lru_cache(maxsize=4096)
def lines_from_origin(end: Hex) -> tuple[tuple[Hex, ...], ...]:
    """As `sight_lines` from hex 0, 0. They are the same shape from anywhere."""
    length = _ORIGIN.squared_distance(end)
    one_side: list[Hex] = []
    other_side: list[Hex] = []
    for place in sorted(_near_the_line(end), key=_ORIGIN.squared_distance):
        if max(place.squared_distance(_ORIGIN), place.squared_distance(end)) >= length:
            continue
        # Each corner's distance from the line, to some scale, signed by the side that it is on.
        offsets = [end.q * (3 * place.r + r) - end.r * (3 * place.q + q) for q, r in _CORNERS]
        crossed = min(offsets) < 0 < max(offsets)
        alongside = offsets.count(0) == 2
        if crossed or (alongside and max(offsets) > 0):
            one_side.append(place)
        if crossed or (alongside and min(offsets) < 0):
            other_side.append(place)
    return tuple(dict.fromkeys((tuple(one_side), tuple(other_side))))


def _near_the_line(end: Hex) -> list[Hex]:
    """Every hex that the line could touch: none has its centre farther off than a corner."""
    reach = max(abs(end.q * r - end.r * q) for q, r in _CORNERS)
    return [
        Hex(q, r)
        for q in range(min(0, end.q) - 1, max(0, end.q) + 2)
        for r in range(min(0, end.r) - 1, max(0, end.r) + 2)
        if 3 * abs(end.q * r - end.r * q) <= reach
    ]
