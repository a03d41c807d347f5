"""What a side is told of a battle that is to be fought by hand (SO-H4)."""

import msgspec

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import ActionKind

TORPEDOES, GUNS, WITHDREW = "torpedo attacks", "fired guns", "withdrew"
TROOPS_LOST, CARGO_LOST = "troops lost", "cargo lost"


class Secrets(msgspec.Struct, frozen=True, omit_defaults=True):
    """What only its owner's sheet says of a unit."""

    name: str
    base: str = ""
    gun_actions: int = 0
    patched: bool = False


class Station(msgspec.Struct, frozen=True, omit_defaults=True):
    """A ship or squadron as the battle opens, under the name that both sides have for it."""

    side: str
    name: str
    card: str
    at: Hex
    contact: str = ""
    """Of a surface ship's force, if that is at sea."""
    parked: bool = False
    detected: bool = False
    secrets: Secrets | None = None


class Course(msgspec.Struct, frozen=True, omit_defaults=True):
    """A force that is under way."""

    side: str
    contact: str
    heading: int
    name: str = ""
    """Told only to its owner."""


class Facts(msgspec.Struct, frozen=True, omit_defaults=True):
    turn: int
    kind: ActionKind
    hex: Hex
    attacker: str
    stations: tuple[Station, ...]
    courses: tuple[Course, ...]
    bearing: int
    """Where a strike comes from."""
    turned: int
    """By how many sixths the board is swung anticlockwise from the chart."""
    unseen: tuple[str, ...] = ()
    """The reader's own boats that take no part."""


def force_line(contact: str) -> str:
    """A force's name in a result."""
    return f"Force {contact}"
