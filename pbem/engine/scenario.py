"""What every scenario has. A game adds its own map, forces and tables."""

from typing import Annotated, Any

import msgspec

from pbem.engine.checklist import Checklist

HOST = "host"
EVERYONE = "all"

_SLUG = "Use up to 40 plain letters, digits and hyphens, starting with a letter."
Slug = Annotated[str, msgspec.Meta(pattern=r"\A[a-z][a-z0-9-]{0,39}\Z", description=_SLUG)]
"""A name that is safe in a file name on every system."""
Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=1000)]


def spaced(name: str) -> str:
    """Spell a field as people type it: `sailing order` for `sailing_order`."""
    return name.replace("_", " ")


class Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename=spaced):
    """A part of a scenario or of a side's orders.

    Storage sorts mappings, so whatever has an order belongs in a sequence.
    """


class Side(Data, frozen=True):
    """Its `id` is used in files and commands, and its `name` in reports."""

    id: Slug
    name: str


class Scenario(Data, frozen=True):
    """What every scenario file has. A game's own subclass adds its map, forces and tables."""

    name: Slug
    title: str
    summary: str
    rules: Slug
    sides: Annotated[tuple[Side, ...], msgspec.Meta(min_length=2)]
    options: dict[str, Any]

    def __post_init__(self) -> None:
        with Checklist() as check:
            for side in self.side_ids:
                is_free = self.side_ids.count(side) == 1 and side not in (HOST, EVERYONE)
                cause = f"each side needs an id of its own, other than {HOST} or {EVERYONE}"
                check.require(is_free, cause, side)
            check.stop_if_any()
            self.cross_check(check)

    def cross_check(self, check: Checklist) -> None:
        """A game's own checks that the parts fit together."""

    @property
    def side_ids(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.sides)

    def side_name(self, side: str) -> str:
        return next(each.name for each in self.sides if each.id == side)
