"""What happened, and who may know."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec

if TYPE_CHECKING:
    from pbem.engine.tabletop.table import Table


class Event(msgspec.Struct, frozen=True, tag=True, tag_field="event", gc=False):
    """A fact. One that two sides see differently is two events."""


EventT = TypeVar("EventT", bound=Event)

NOBODY: tuple[str, ...] = ()
"""The audience of a fact that only the finished archive shows."""


class Told(msgspec.Struct, Generic[EventT], frozen=True, gc=False):
    """An event, and the sides that learn of it."""

    audience: tuple[str, ...]
    event: EventT


class Journal(Generic[EventT]):
    """The events of one exchange, in order."""

    def __init__(self, table: "Table | None" = None) -> None:
        self.table = table
        """Where to offer battles, in a game whose players may fight them by hand."""
        self.told: list[Told[EventT]] = []

    def tell(self, audience: str | Iterable[str], event: EventT) -> None:
        sides = (audience,) if isinstance(audience, str) else tuple(sorted(audience))
        self.told.append(Told(sides, event))

    def heard_by(self, side: str) -> tuple[EventT, ...]:
        return tuple([told.event for told in self.told if side in told.audience])
