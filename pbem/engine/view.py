"""All that one side may know, as plain data."""

from typing import Generic, TypeVar

import msgspec

from pbem.engine.events import EventT
from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Problem

KnownT = TypeVar("KnownT")


class Outcome(msgspec.Struct, frozen=True):
    """How a game ended. A draw has no winners."""

    winners: tuple[str, ...]
    grade: str


class Message(msgspec.Struct, frozen=True):
    sender: str
    to: str
    """A side, or `all`."""
    text: str


class View(msgspec.Struct, Generic[KnownT, EventT], frozen=True):
    """The only way out of a game's state."""

    side: str
    exchange: int
    """The exchange that this view answers. The set-up is 0."""
    known: KnownT
    events: tuple[EventT, ...]
    outcome: Outcome | None = None
    orders: Orders | None = None
    """This side's orders, as they were played."""
    dropped: tuple[Problem, ...] = ()
    messages: tuple[Message, ...] = ()
    absent: tuple[str, ...] = ()
    """Sides that had orders to give and sent none."""
