"""Chart layers for a tactical battle: what hides a hex, and who fired on whom."""

from enum import StrEnum

import msgspec

Point = tuple[float, float]


class Cover(StrEnum):
    """What a `Veil` is made of."""

    SMOKE = "smoke"
    SQUALL = "squall"


class Veil(msgspec.Struct, frozen=True):
    """Over one hex of the chart's hex layer. Several in one place are drawn darker."""

    at: Point
    cover: Cover
    outline: tuple[Point, ...] = ()
    """Its shape, on a chart that has no hexes."""


class Missile(StrEnum):
    """What a `LineOfFire` stands for."""

    SHELL = "gunfire"
    TORPEDO = "torpedoes"


class LineOfFire(msgspec.Struct, frozen=True):
    """One attack, drawn from the firer to its target."""

    start: Point
    end: Point
    side: str
    missile: Missile
    hit: bool
