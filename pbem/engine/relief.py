"""The chart layer for a battle on land: each hex's ground and works, and the cliffs between."""

from enum import StrEnum

import msgspec

Point = tuple[float, float]


class Surface(StrEnum):
    """What covers a hex of land or shallows."""

    OCEAN = "ocean"
    OPEN = "open"
    JUNGLE = "jungle"
    WOODEN = "wooden building"
    STONE = "stone building"


class Plot(msgspec.Struct, frozen=True):
    """One hex of the chart's hex layer, which must be flat side up."""

    name: str
    at: Point
    surface: Surface
    level: int
    unseen: bool = False
    wire: bool = False
    trench: bool = False
    wreck: bool = False
    holder: str | None = None
    """Only an objective has one."""


class Relief(msgspec.Struct, frozen=True):
    """The ground of a land chart, hex by hex."""

    plots: tuple[Plot, ...]
    cliffs: tuple[tuple[str, str], ...] = ()
    """The names of the hex above each, and of the hex below."""
