"""A turn as one side saw it happen, in scenes that the chart plays one after another."""

import msgspec

from pbem.engine.chart import Point, Symbol
from pbem.engine.overlays import LineOfFire, Veil


class Move(msgspec.Struct, frozen=True):
    """A piece goes along some points. With only one, it just stands there."""

    name: str
    """That of its counter, if it has one at the end of the turn."""
    side: str
    symbol: Symbol
    points: tuple[Point, ...]
    by_air: bool = False
    """A flight is seen only during its scene."""
    appears: bool = False
    """Whether it is first seen now. If not, it stands at its first point from the start."""


class Scene(msgspec.Struct, frozen=True):
    """One sentence, and what the chart shows meanwhile: the moves, then the fire and the clash."""

    text: str
    moves: tuple[Move, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    clash: Point | None = None
    gone: tuple[str, ...] = ()
    """Pieces that leave the chart at its end: sunk, destroyed or lost from sight."""
    account: str = ""
    """The `tag` of the report's account that tells it in full."""
    veils: tuple[Veil, ...] = ()
    """The smoke and squalls at that time. The chart's own are hidden while it plays."""
