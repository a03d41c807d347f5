"""A map as data. The report decides how it looks, and finds room for counters and labels."""

from enum import StrEnum

import msgspec

from pbem.engine.hexes import Hex
from pbem.engine.lanes import Shipping
from pbem.engine.overlays import LineOfFire, Veil
from pbem.engine.relief import Relief

Point = tuple[float, float]
"""East and north. On the globe they are degrees, and east runs on past 180."""


class Frame(msgspec.Struct, frozen=True):
    """The edges of a chart."""

    west: float
    east: float
    south: float
    north: float
    on_globe: bool = True
    """Whether to draw the real coastlines."""


class Region(msgspec.Struct, frozen=True):
    """A sea area, hex or zone."""

    name: str
    outline: tuple[Point, ...]
    label_at: Point
    holder: str | None = None
    objective: bool = False


class Site(msgspec.Struct, frozen=True):
    """A port or base."""

    name: str
    at: Point
    side: str | None
    note: str = ""
    is_new: bool = False
    """Such as a wreck of this turn, which is not shown while the turn plays."""


class Symbol(StrEnum):
    """The picture on a counter."""

    CARRIER = "carrier"
    BATTLESHIP = "battleship"
    CRUISER = "cruiser"
    DESTROYER = "destroyer"
    TRANSPORT = "transport"
    SUBMARINE = "submarine"
    AIRCRAFT = "aircraft"
    DUMMY = "dummy"
    INFANTRY = "infantry"
    LEADER = "leader"
    MACHINE_GUN = "machine gun"
    GUN = "gun"
    TANK = "tank"
    AMPHIBIAN = "amphibian"
    DECOY = "dummy position"
    UNKNOWN = "contents unknown"


class Counter(msgspec.Struct, frozen=True):
    """A force, under the name that the order form uses for it."""

    name: str
    at: Point
    side: str
    symbol: Symbol
    figures: str = ""
    """A few characters along the foot of the counter."""
    note: str = ""
    faded: bool = False
    """An old sighting: it may not be there now."""
    # The rest are for a chart with relief, where a counter has no room for a label beside it.
    tag: str = ""
    """A short name along its head."""
    badge: str = ""
    """A word on its corner."""
    depth: int = 1
    """How many units are in the stack."""
    arc: int | None = None
    """The bearing of the middle of its covered arc."""
    members: tuple[str, ...] = ()
    """Other names on the form that a click on it may mean, such as the ships of a group."""


class Track(msgspec.Struct, frozen=True):
    """The line of a move, made or planned."""

    points: tuple[Point, ...]
    side: str
    by_air: bool = False
    planned: bool = False


class Clash(msgspec.Struct, frozen=True):
    """The mark of a battle."""

    at: Point
    name: str


class HexLayer(msgspec.Struct, frozen=True, cache_hash=True):
    """A grid of hexes over a chart."""

    cells: tuple[tuple[str, Point, bool], ...]
    """Each hex's name and centre, and whether it is closed to ships."""
    width: float
    """From one side of a hex to the opposite one."""
    flat_top: bool = False


class Chart(msgspec.Struct, frozen=True):
    """One map and all that is drawn on it, as data."""

    title: str
    frame: Frame
    regions: tuple[Region, ...] = ()
    sites: tuple[Site, ...] = ()
    tracks: tuple[Track, ...] = ()
    clashes: tuple[Clash, ...] = ()
    counters: tuple[Counter, ...] = ()
    caption: str = ""
    hexes: HexLayer | None = None
    counter_scale: float = 1
    opens_east: bool = False
    """Whether a screen too narrow for it shows its eastern end first."""
    veils: tuple[Veil, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    relief: Relief | None = None
    shipping: Shipping = Shipping()


class Fate(StrEnum):
    """What a battle did to a unit in its diagram."""

    UNHARMED = ""
    HARMED = "harmed"
    LOST = "lost"


class Figure(msgspec.Struct, frozen=True):
    """A unit in a battle diagram, drawn at the end of its track."""

    tag: str
    name: str
    side: str
    symbol: Symbol
    track: tuple[Hex, ...]
    fate: Fate = Fate.UNHARMED
    note: str = ""

    @property
    def by_air(self) -> bool:
        return self.symbol is Symbol.AIRCRAFT


class Diagram(msgspec.Struct, frozen=True):
    """One action on a board of hexes."""

    sectors: tuple[Hex, ...]
    figures: tuple[Figure, ...]
    caption: str = ""
