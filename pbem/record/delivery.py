"""What became of a letter that was taken in, by a host or by a seat."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pbem.envelope.armour import Block, find_blocks
from pbem.errors import Refusal
from pbem.storage.files import Incoming, read_incoming


class Fate(StrEnum):
    ACCEPTED = "accepted"
    REPEATED = "repeated"
    REFUSED = "refused"


@dataclass(frozen=True)
class Delivery:
    fate: Fate
    text: str
    """What it was and what was done with it, or the cause and remedy of its refusal."""
    wrote: tuple[Path, ...] = ()


def deliver(file: Incoming, take_in: Callable[[Block], Delivery]) -> list[Delivery]:
    """Hand over each letter in a file. One that is refused does not stop the next."""
    try:
        blocks = find_blocks(read_incoming(file))
    except Refusal as refusal:
        return [Delivery(Fate.REFUSED, str(refusal))]
    deliveries = []
    for block in blocks:
        try:
            deliveries.append(take_in(block))
        except Refusal as refusal:
            deliveries.append(Delivery(Fate.REFUSED, str(refusal)))
    return deliveries
