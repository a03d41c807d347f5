"""What every scenario has. A game adds its own map, forces and tables."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

import msgspec

from pbem.engine.prose import nearest

HOST = "host"
EVERYONE = "all"

Slug = Annotated[str, msgspec.Meta(pattern=r"\A[a-z][a-z0-9-]{0,39}\Z")]
"""A name that is safe in a file name on every system."""
Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=1000)]


def spaced(name: str) -> str:
    """Spell a field as people type it: `sailing order` for `sailing_order`."""
    return name.replace("_", " ")


def require(condition: object, fault: str) -> None:
    """For a scenario's `__post_init__`. Name the key or the value, so that its line is found."""
    if not condition:
        raise ValueError(fault)


def each_once(noun: str, names: Iterable[str]) -> None:
    for name, uses in Counter(names).items():
        require(uses == 1, f"{name} is the name of more than one {noun}")


def all_known(noun: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in (name for name in names if name not in known):
        close = nearest(name, filter(None, known))
        require(name, f"a blank stands where the name of a {noun} belongs")
        raise ValueError(f"no {noun} is called {name}" + f". Did you mean {close}?" * bool(close))


def require_bounds(key: str, bounds: tuple[float, float, float, float]) -> None:
    west, east, south, north = bounds
    is_in_order = -360 <= west < east <= min(360, west + 360) and -85 <= south < north <= 85
    require(is_in_order, f"{key} must give degrees west, east, south and north, in that order")


class Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename=spaced):
    """A part of a scenario or of a side's orders.

    Storage sorts mappings, so whatever has an order belongs in a sequence.
    """


class Side(Data, frozen=True):
    id: Slug
    name: str


class Scenario(Data, frozen=True):
    name: Slug
    title: str
    summary: str
    rules: Slug
    sides: Annotated[tuple[Side, ...], msgspec.Meta(min_length=2)]
    options: dict[str, Any]

    own_words: ClassVar[tuple[str, ...]] = ()
    """Words of the rules that a file may give in any letter case, as it may its own names."""

    def __post_init__(self) -> None:
        if len({*self.side_ids, HOST, EVERYONE}) != len(self.sides) + 2:
            raise ValueError(f"each side needs an id of its own, other than {HOST} or {EVERYONE}")

    @property
    def side_ids(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.sides)

    def side_name(self, side: str) -> str:
        return next(each.name for each in self.sides if each.id == side)
