"""Dice derived from a seed and a label, so that no roll moves any other."""

import hmac
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated, Self, TypeVar

import msgspec
from msgspec.structs import replace

from pbem.engine.canonical import canonical

Part = str | int
T = TypeVar("T")

_SAMPLE_SPACE = 2**64


class LabelReused(Exception):
    """Two rolls had one label, and so would always agree. This is a fault in a game's rules."""


class Roll(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Dice as they fell, and the totals that would succeed."""

    faces: tuple[int, ...]
    sides: int = 6
    modifier: int = 0
    at_least: int | None = None
    at_most: int | None = None

    def plus(self, modifier: int) -> Self:
        return replace(self, modifier=self.modifier + modifier)

    def needing(self, *, at_least: int | None = None, at_most: int | None = None) -> Self:
        return replace(self, at_least=at_least, at_most=at_most)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def success(self) -> bool:
        return self._succeeds(self.total)

    @property
    def odds(self) -> Fraction:
        """The chance of success before the dice were thrown."""
        throws = list(product(range(1, self.sides + 1), repeat=len(self.faces)))
        wins = sum(self._succeeds(sum(throw) + self.modifier) for throw in throws)
        return Fraction(wins, len(throws))

    def _succeeds(self, total: int) -> bool:
        high_enough = self.at_least is None or total >= self.at_least
        return high_enough and (self.at_most is None or total <= self.at_most)


class Throw(msgspec.Struct, frozen=True, array_like=True, gc=False):
    label: tuple[Part, ...]
    sides: Annotated[int, msgspec.Meta(ge=1, lt=2**53)]
    faces: tuple[int, ...]


class Contest(msgspec.Struct, frozen=True):
    """One die a side, the higher winning."""

    winner: str
    winning_face: int
    losing_face: int


class Dice:
    """The dice of one exchange.

    A roll's label is its scope, its kind and whatever else tells it from every other roll. Build
    labels from the scenario's names and the rules' own counts, never from what a player wrote.
    """

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._scope: tuple[Part, ...] = ()
        self._rolls: dict[tuple[Part, ...], Roll] = {}

    def within(self, *scope: Part) -> Self:
        """The same dice, for one turn, battle or round."""
        # A shallow copy, in a quarter of the time that `copy.copy` takes.
        inner = object.__new__(type(self))
        inner.__dict__ = self.__dict__ | {"_scope": self._scope + scope}
        return inner

    def roll(self, kind: str, *parts: Part, dice: int = 1, sides: int = 6) -> Roll:
        label = (*self._scope, kind, *parts)
        if label in self._rolls:
            raise LabelReused(label)
        roll = self._rolls[label] = Roll(self._throw(kind, label, dice, sides), sides)
        return roll

    def thrown(self) -> tuple[Throw, ...]:
        """Every roll so far, in every scope, so that each can be checked without the rules."""
        return tuple([Throw(label, roll.sides, roll.faces) for label, roll in self._rolls.items()])

    def agrees_with(self, throw: Throw) -> bool:
        return self._throw("", throw.label, len(throw.faces), throw.sides) == throw.faces

    def one(self, kind: str, *parts: Part) -> Roll:
        return self.roll(kind, *parts)

    def two(self, kind: str, *parts: Part) -> Roll:
        return self.roll(kind, *parts, dice=2)

    def pick(self, items: Sequence[T], kind: str, *parts: Part) -> tuple[T, Roll]:
        """One item at equal odds, on an ordinary die if the items divide it evenly."""
        sides = 6 if 6 % len(items) == 0 else len(items)
        width = sides // len(items)
        roll = self.roll(kind, *parts, sides=sides)
        index = (roll.total - 1) // width
        return items[index], roll.needing(at_least=index * width + 1, at_most=(index + 1) * width)

    def contest(self, kind: str, first: str, second: str) -> Contest:
        """Roll off between two sides, again after a tie."""
        attempt = 0
        while True:
            faces = {side: self.one(kind, side, attempt).total for side in (first, second)}
            if faces[first] != faces[second]:
                loser, winner = sorted(faces, key=faces.__getitem__)
                return Contest(winner, faces[winner], faces[loser])
            attempt += 1

    def _throw(self, kind: str, label: tuple[Part, ...], dice: int, sides: int) -> tuple[int, ...]:
        keyed = _keyed_with(self._seed)
        if dice == 1:
            return (_face(keyed, label, 0, sides),)
        return tuple([_face(keyed, label, index, sides) for index in range(dice)])


@lru_cache(maxsize=4)
def _keyed_with(seed: bytes) -> hmac.HMAC:
    """Setting the key is half the work of a short digest, so each die starts from a copy."""
    return hmac.new(seed, digestmod="sha256")


def _face(keyed: hmac.HMAC, label: tuple[Part, ...], index: int, sides: int) -> int:
    # Samples past the last whole multiple of `sides` would favour the low faces.
    fair, attempt = _SAMPLE_SPACE - _SAMPLE_SPACE % sides, 0
    while True:
        code = keyed.copy()
        code.update(canonical([label, index, attempt]))
        if (sample := int.from_bytes(code.digest()[:8])) < fair:
            return sample % sides + 1
        attempt += 1
