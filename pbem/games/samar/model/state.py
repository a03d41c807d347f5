"""The state of a battle. Ships are public once set up; each side's command is its secret."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.games.samar.model.orders import NEAREST, NO_SIGNAL, Signal
from pbem.games.samar.model.tables import PLURALS, Aircraft, Box, Kind


class Fate(StrEnum):
    IN_PLAY = "in play"
    SUNK = "sunk"
    FLED = "fled"
    EXITED = "exited"


class Engines(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    WRECKED = "wrecked"


# An enum's member is slow to look up, and these are wanted for every ship in every impulse.
_IN_PLAY, _RUNNING, _HULL = Fate.IN_PLAY, Engines.RUNNING, Box.HULL


class Ship(msgspec.Struct):
    name: str
    side: str
    group: str
    kind: Kind
    at: Hex
    heading: int
    boxes: dict[Box, int]
    """How many boxes of each row are intact."""
    full_hull: int
    full_speed: int
    loaded: bool
    reloads: int
    lucky: bool
    fate: Fate = Fate.IN_PLAY
    engines: Engines = Engines.RUNNING
    speed_lost: int = 0
    evading: int = 0
    """The speed that it loses this round by dodging aircraft."""
    silent_until: int = 0
    """The impulse of this round from which it may fire."""
    bridge_out: tuple[int, ...] = ()
    """The cycles, counted from the start of the battle, in which it cannot fire."""
    turning_away: tuple[int, ...] | UnsetType = UNSET
    """For each time that it has turned from torpedoes, the last cycle that this costs it."""

    @property
    def in_play(self) -> bool:
        return self.fate is _IN_PLAY

    @property
    def is_stopped(self) -> bool:
        return self.engines is not _RUNNING

    @property
    def hull_lost(self) -> int:
        return self.full_hull - self.boxes[_HULL]

    @property
    def speed(self) -> int:
        """Neither damage nor evasion takes a ship that is under way below 1 (SA-16, SA-B11)."""
        if self.engines is not _RUNNING:
            return 0
        flooding = 2 * (self.full_hull - self.boxes[_HULL]) // self.full_hull
        return max(1, self.full_speed - flooding - self.speed_lost - self.evading)

    @property
    def has_torpedoes(self) -> bool:
        return self.loaded and self.boxes[Box.TORPEDO] > 0

    def cycles_still_turning(self, cycles_played: int) -> int:
        return max(0, self.turning_away[-1] - cycles_played) if self.turning_away else 0

    def answers_to(self, name: str | None) -> bool:
        return name in (self.name, self.group, NEAREST, PLURALS[self.kind])

    def copy(self) -> "Ship":
        return replace(self, boxes=dict(self.boxes))


class Flight(msgspec.Struct, frozen=True):
    name: str
    aircraft: Aircraft
    roll: int


class Command(msgspec.Struct):
    """What only one side knows."""

    signals: dict[str, Signal]
    """Standing orders, by the name of a group or ship."""
    detached: tuple[str, ...] = ()
    """Ships that have left the company of their groups."""
    flights: tuple[Flight, ...] = ()

    def signal_for(self, ship: Ship) -> Signal:
        """A ship's own move outranks both of her group's, before launch and after (SA-B4)."""
        own, general = self.signals.get(ship.name), self.signals[ship.group]
        if own is None:
            return general
        return own.over(replace(general, after_launch=None) if own.move else general)

    def has_own_move(self, ship: Ship) -> bool:
        return self.signals.get(ship.name, NO_SIGNAL).move is not None

    def copy(self) -> "Command":
        return replace(self, signals=dict(self.signals))


class End(StrEnum):
    BREAK_OFF = "Kurita broke off the chase"
    LOST_NERVE = "Kurita lost his nerve"
    LAST_ROUND = "the last round was played"
    EMPTY_SEA = "one side had no ship left on the chart"


class State(msgspec.Struct):
    ships: list[Ship]
    commands: dict[str, Command]
    round: int = 0
    """The current round. It is 0 until both sides have set up."""
    cycle: int = 0
    """How many of its cycles have been begun."""
    initiative: str | None = None
    end: End | None = None

    def fleet(self, side: str) -> list[Ship]:
        return fleet(self.ships, side)


def fleet(ships: Iterable[Ship], side: str) -> list[Ship]:
    return [ship for ship in ships if ship.side == side and ship.fate is _IN_PLAY]


def nearest(ships: Iterable[Ship], place: Hex) -> Ship:
    """The nearest by hexes, then by straight line, then the first in the list."""
    return min(ships, key=lambda ship: _remoteness(place, ship.at))


@lru_cache(maxsize=8192)
def _remoteness(start: Hex, end: Hex) -> tuple[int, int]:
    return start.distance(end), start.squared_distance(end)


def stacks(ships: Iterable[Ship]) -> list[list[Ship]]:
    """The ships of each group that share a hex."""
    together: dict[tuple[str, Hex], list[Ship]] = {}
    for ship in ships:
        together.setdefault((ship.group, ship.at), []).append(ship)
    return list(together.values())


def groups(ships: Iterable[Ship]) -> dict[str, list[Ship]]:
    by_group: dict[str, list[Ship]] = {}
    for ship in ships:
        by_group.setdefault(ship.group, []).append(ship)
    return by_group


def kinds_among(ships: Iterable[Ship], kinds: Iterable[Kind]) -> tuple[str, ...]:
    """The words for those of these kinds that are there."""
    present = {ship.kind for ship in ships}
    return tuple(kind.plural for kind in kinds if kind in present)
