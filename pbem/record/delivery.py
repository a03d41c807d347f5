"""What became of a letter that was taken in, by a host or by a seat."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from pbem.envelope.armour import Block, search
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal, TooNew, UnusableFolder
from pbem.storage.files import Incoming, read_incoming


class Fate(StrEnum):
    ACCEPTED = "accepted"
    REPEATED = "repeated"
    REFUSED = "refused"
    PASSED_OVER = "passed over"
    """An old, damaged or misdirected letter, quoted in a file that also brought a new one."""


@dataclass(frozen=True)
class Delivery:
    fate: Fate
    text: str
    """What it was and what was done with it, or the cause and remedy of its refusal."""
    wrote: tuple[Path, ...] = ()
    is_stray: bool = False
    """Whether it was refused as old, damaged or someone else's, as a quoted letter may be."""
    is_our_fault: bool = False
    """Whether it was refused only because this folder or this pbem cannot take it now."""

    def lines(self) -> list[str]:
        """Its text, and the files that it wrote for the user to read."""
        return [self.text, *(f"Wrote {path}" for path in self.wrote if path.suffix != ".pbem")]


def deliver(file: Incoming, take_in: Callable[[Block], Delivery]) -> list[Delivery]:
    """Hand over each letter in a file. One that is refused does not stop the next."""
    try:
        found = search(read_incoming(file))
    except Refusal as refusal:
        found = [refusal]
    return excuse_strays(_one(each, take_in) for each in found)


def excuse_strays(deliveries: Iterable[Delivery]) -> list[Delivery]:
    deliveries = list(deliveries)
    if not any(each.fate is Fate.ACCEPTED for each in deliveries):
        return deliveries
    return [
        replace(each, fate=Fate.PASSED_OVER, text=f"Passed over another letter in it. {each.text}")
        if each.is_stray
        else each
        for each in deliveries
    ]


def _one(found: Block | Refusal, take_in: Callable[[Block], Delivery]) -> Delivery:
    if isinstance(found, Refusal):
        return Delivery(Fate.REFUSED, str(found), is_stray=True)
    try:
        return take_in(found)
    except Refusal as refusal:
        return Delivery(
            Fate.REFUSED,
            str(refusal),
            is_stray=isinstance(refusal, NotForUs),
            is_our_fault=isinstance(refusal, UnusableFolder | TooNew),
        )
