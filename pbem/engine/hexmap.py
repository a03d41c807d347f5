"""A hex grid laid on the globe, and routes round its land."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta

from pbem.engine.chart import HexLayer, Point
from pbem.engine.hexes import ROW_HEIGHT, Hex, nearest_hex
from pbem.engine.pathfinding import breadth_first
from pbem.engine.scenario import Data, Positive

_MILES_IN_A_DEGREE = 60
_ROUTES_REMEMBERED = 4096
_TwoDigits = Annotated[int, Meta(ge=1, le=99)]


class Grid(Data, frozen=True):
    """Rows of hexes that run west to east. A hex is named by its column and row, as `0712`."""

    origin: Point
    """The centre of axial hex 0, 0, which lies in the top row."""
    true_at: Annotated[float, Meta(ge=-80, le=80)]
    """The latitude at which the scale is true."""
    miles: Positive
    first_column: int
    columns: _TwoDigits
    rows: _TwoDigits
    land: str = ""
    """The names of the hexes that no ship can enter, with spaces between."""


class HexMap:
    """A grid of named hexes laid over the globe."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._degrees_north = grid.miles / _MILES_IN_A_DEGREE
        self._degrees_east = self._degrees_north / math.cos(math.radians(grid.true_at))
        self.hexes = {
            f"{column + 1:02}{row + 1:02}": Hex.in_rows(column + grid.first_column, row)
            for column in range(grid.columns)
            for row in range(grid.rows)
        }
        self.names = {place: name for name, place in self.hexes.items()}
        self.land = frozenset(self.hexes[name] for name in grid.land.replace(",", " ").split())
        self.water = frozenset(self.names) - self.land
        self._distances: dict[tuple[Hex, frozenset[Hex]], dict[Hex, int]] = {}
        self.route = lru_cache(_ROUTES_REMEMBERED)(self._route)

    @cached_property
    def _onward(self) -> dict[Hex, list[Hex]]:
        water = self.water
        return {place: [step for step in place.neighbours() if step in water] for place in water}

    def centre(self, place: Hex) -> Point:
        (across, down), (east, north) = place.centre(), self.grid.origin
        return (
            round(east + across * self._degrees_east, 3),
            round(north - down * self._degrees_north, 3),
        )

    def hex_at(self, point: Point) -> Hex:
        across = (point[0] - self.grid.origin[0]) / self._degrees_east
        row = (self.grid.origin[1] - point[1]) / self._degrees_north / ROW_HEIGHT
        return nearest_hex(across - row / 2, row)

    def layer(self, shown: Iterable[Hex] | None = None) -> HexLayer:
        cells = tuple(
            (self.names[place], self.centre(place), place in self.land)
            for place in sorted(self.names if shown is None else shown)
        )
        return HexLayer(cells, self._degrees_east)

    def distances_to(self, goal: Hex, shunned: frozenset[Hex] = frozenset()) -> dict[Hex, int]:
        """How far each hex is by sea. One from which the goal cannot be reached is left out."""
        if (goal, shunned) not in self._distances:

            def further(distance: int, here: Hex, there: Hex) -> int | None:
                return distance + 1 if here == goal or here not in shunned else None

            starts = {goal: 0} if goal in self.water else {}
            self._distances[goal, shunned] = breadth_first(
                starts, self._onward.__getitem__, further
            )
        return self._distances[goal, shunned]

    def _route(
        self, start: Hex, goal: Hex, shunned: frozenset[Hex] = frozenset()
    ) -> tuple[Hex, ...]:
        """The hexes entered on a shortest way by sea, or none if there is no way.

        Each step depends only on where it is taken, so a voyage plotted afresh keeps its course.
        It may start or end in a shunned hex, but does not pass through one.
        """
        left = self.distances_to(goal, shunned)
        path, here = [], start
        while left.get(here):
            steps = (step for step in self._onward[here] if step == goal or step not in shunned)
            closer = (step for step in steps if left.get(step, left[here]) < left[here])
            here = min(closer, key=goal.squared_distance)
            path.append(here)
        return tuple(path)


@lru_cache(maxsize=4)
def hex_map(grid: Grid) -> HexMap:
    """One for a scenario's checks and its rules alike."""
    return HexMap(grid)
