"""A chart layer for trade: what flowed along each lane, and where a chain is broken."""

import msgspec

Point = tuple[float, float]


class Lane(msgspec.Struct, frozen=True):
    """A convoy route, with the cargo that was planned for it and carried."""

    name: str
    """Empty for cargo that kept to no named route."""
    points: tuple[Point, ...]
    carried: int
    planned: int
    broken: bool = False


class Link(msgspec.Struct, frozen=True):
    """The shipping in one region."""

    region: str
    at: Point
    present: int
    short: int = 0


class Shipping(msgspec.Struct, frozen=True):
    """A chart's convoy routes."""

    lanes: tuple[Lane, ...] = ()
    links: tuple[Link, ...] = ()
