"""The map: terrain, levels, cliffs, arcs and line of sight (TA-11, TA-45, TA-B3)."""

import re
from collections.abc import Iterable
from enum import StrEnum
from string import ascii_uppercase

from pbem.engine.checklist import Checklist
from pbem.engine.hexes import Hex
from pbem.engine.scenario import Data
from pbem.engine.sight import lines_from_origin

OCEAN_LEVEL = -1

_RANGE_THAT_LENGTHENS_A_SHADOW = 5
_BEARING_OF_THE_FIRST_CORNER = 210


class Terrain(StrEnum):
    OCEAN = "ocean"
    OPEN = "open"
    JUNGLE = "jungle"
    WOODEN = "wooden building"
    STONE = "stone building"

    @property
    def is_close(self) -> bool:
        return self not in (Terrain.OCEAN, Terrain.OPEN)


class Facing(StrEnum):
    """A hex corner. Corner n lies between the engine's directions n and n + 1."""

    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"
    EAST = "east"
    SOUTH_EAST = "south-east"

    @property
    def corner(self) -> int:
        return _FACINGS.index(self)

    @property
    def bearing(self) -> int:
        """Degrees from north."""
        return (_BEARING_OF_THE_FIRST_CORNER + 60 * self.corner) % 360

    def turned(self, sixths: int) -> "Facing":
        return _FACINGS[(self.corner + sixths) % 6]


_FACINGS = tuple(Facing)
_LETTERS = {"o": Terrain.OPEN, "j": Terrain.JUNGLE, "w": Terrain.WOODEN, "s": Terrain.STONE}


def _sides_of(cliff: str) -> list[str]:
    return [name.strip().upper() for name in cliff.split("/")]


class Map(Data, frozen=True):
    rows: tuple[str, ...]
    cliffs: tuple[str, ...] = ()

    def cells(self) -> dict[str, tuple[Hex, Terrain, int]]:
        """The engine's rows are our columns, which turns its hexes flat side up."""
        rows = [row.lower().split() for row in self.rows]
        cells = {}
        for column, letter in enumerate(ascii_uppercase[: len(rows[0])]):
            for row, codes in enumerate(rows):
                name, code, place = f"{letter}{row + 1}", codes[column], Hex.in_rows(row, column)
                if code == "~~":
                    cells[name] = place, Terrain.OCEAN, OCEAN_LEVEL
                else:
                    cells[name] = place, _LETTERS[code[0]], int(code[1])
        return cells

    def __post_init__(self) -> None:
        with Checklist() as check:
            self._check_rows(check)
            check.stop_if_any()
            cells = self.cells()
            for cliff in self.cliffs:
                sides = [cells[name][0] for name in _sides_of(cliff) if name in cells]
                is_hexside = len(sides) == 2 and sides[0].distance(sides[1]) == 1
                cause = f"the cliff {cliff} needs two adjacent hexes, as in D4/D3"
                check.require(is_hexside, cause, cliff)

    def _check_rows(self, check: Checklist) -> None:
        widths = [len(row.split()) for row in self.rows]
        usual = max(set(widths), key=widths.count, default=0)
        cause = f"the map must be from 1 to {len(ascii_uppercase)} hexes wide"
        check.require(0 < usual <= len(ascii_uppercase), cause, "rows")
        for number, (row, width) in enumerate(zip(self.rows, widths, strict=True), 1):
            cause = f"row {number} of the map has {width} hexes, and the others {usual}"
            check.require(width == usual, cause, row)
            for letter, code in zip(ascii_uppercase, row.lower().split(), strict=False):
                cause = f'{letter}{number} is "{code}": write ~~, or o, j, w or s and 0, 1 or 2'
                check.require(re.fullmatch("~~|[ojws][012]", code), cause, row)


class Ground:
    """Hexes go by their names. Sight is worked out when it is first asked for."""

    def __init__(self, chart: Map, heights: dict[Terrain, int]) -> None:
        cells = chart.cells()
        self.names = tuple(cells)
        self.hexes = {name: cell[0] for name, cell in cells.items()}
        self.terrain = {name: cell[1] for name, cell in cells.items()}
        self.level = {name: cell[2] for name, cell in cells.items()}
        self._named = {place: name for name, place in self.hexes.items()}
        self._height = {name: heights[terrain] for name, terrain in self.terrain.items()}
        self._obstacles: dict[tuple[int, int], str] = {
            place: name
            for place, name in self._named.items()
            if self.level[name] + self._height[name] > 0
        }
        self.neighbours = {
            name: tuple(self._named[each] for each in place.neighbours() if each in self._named)
            for name, place in self.hexes.items()
        }
        self.ocean = frozenset(name for name in cells if self.level[name] == OCEAN_LEVEL)
        self.land = tuple(name for name in cells if name not in self.ocean)
        self.shore = tuple(n for n in self.land if self.ocean.intersection(self.neighbours[n]))
        self.beach = tuple(name for name in self.shore if self.level[name] == 0)
        self.surf = self._ocean_beside(self.land)
        self.reef = self._ocean_beside(self.surf)
        self.cliffs = frozenset(frozenset(_sides_of(cliff)) for cliff in chart.cliffs)
        self._sight: dict[str, frozenset[str]] = {}
        self._ranges: dict[str, dict[str, int]] = {}
        self._in_range: dict[tuple[str, int], tuple[str, ...]] = {}
        self._nearer: dict[tuple[str, str], frozenset[str]] = {}

    def _ocean_beside(self, nearer: tuple[str, ...]) -> tuple[str, ...]:
        beside = {each for name in nearer for each in self.neighbours[name]}.difference(nearer)
        return tuple(name for name in self.names if name in beside and name in self.ocean)

    def is_cliff(self, one: str, other: str) -> bool:
        return frozenset((one, other)) in self.cliffs

    def range(self, start: str, end: str) -> int:
        if start not in self._ranges:
            distance = self.hexes[start].distance
            self._ranges[start] = {name: distance(place) for name, place in self.hexes.items()}
        return self._ranges[start][end]

    def nearer(self, start: str, end: str) -> frozenset[str]:
        """The hexes that a step from one hex to the other closes on."""
        if (start, end) not in self._nearer:
            closer = (at for at in self.names if self.range(end, at) < self.range(start, at))
            self._nearer[start, end] = frozenset(closer)
        return self._nearer[start, end]

    def offshore(self, place: str) -> int:
        return min(self.range(place, each) for each in self.shore)

    def in_arc(self, start: str, facing: Facing, end: str) -> bool:
        """The 60-degree wedge about a corner, with both of its boundary rows."""
        q, r = self.hexes[end].plus(self.hexes[start], -1).turned(-facing.corner)
        return r <= 0 <= q + r

    def turn_towards(self, start: str, facing: Facing, end: str) -> tuple[Facing, int]:
        """The nearest facing that covers a hex, and how many hexsides away it is."""
        turns = next(n for n in (0, 1, -1, 2, -2, 3) if self.in_arc(start, facing.turned(n), end))
        return facing.turned(turns), abs(turns)

    def sight(self, start: str) -> frozenset[str]:
        """Every hex that this one sees, and so that sees it."""
        if start not in self._sight:
            known = self._sight
            known[start] = frozenset(
                end
                for end in self.names
                if (start in known[end] if end in known else not self.blocker(start, end))
            )
        return self._sight[start]

    def in_range(self, start: str, reach: int) -> tuple[str, ...]:
        """The hexes in sight that are no farther than this."""
        if (start, reach) not in self._in_range:
            near = (at for at in sorted(self.sight(start)) if self.range(start, at) <= reach)
            self._in_range[start, reach] = tuple(near)
        return self._in_range[start, reach]

    def seen_from(self, posts: Iterable[str]) -> frozenset[str]:
        return frozenset[str]().union(*map(self.sight, posts))

    def blocker(self, start: str, end: str) -> str | None:
        """A hex that hides these two from each other, if any does."""
        low_end, high_end = (end, start) if self.level[end] < self.level[start] else (start, end)
        (q, r), (far_q, far_r) = sorted((self.hexes[start], self.hexes[end]))
        for line in lines_from_origin(Hex(far_q - q, far_r - r)):
            for across, down in line:
                obstacle = self._obstacles.get((q + across, r + down))
                if obstacle and self._blocks(obstacle, high_end, low_end):
                    return obstacle
        return None

    def _blocks(self, place: str, high_end: str, low_end: str) -> bool:
        """The ocean counts as level 0 here, so that the flat beach hides nothing."""
        level, height = self.level[place], self._height[place]
        top, low = level + height, max(0, self.level[low_end])
        if top <= low:
            return False
        high = max(0, self.level[high_end])
        if top >= high:
            return True
        farther = self.range(high_end, place) // _RANGE_THAT_LENGTHENS_A_SHADOW
        shadow = height + farther - (high - top - 1) + (level - low)
        return self.range(low_end, place) <= (max(1, shadow) if height else shadow - 1)
