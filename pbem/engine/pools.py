"""Handfuls of dice that are read one by one, for successes."""

from fractions import Fraction
from functools import lru_cache

import msgspec

from pbem.engine.dice import Roll


class Pool(msgspec.Struct, frozen=True, array_like=True):
    """A handful of dice that was rolled for successes."""

    faces: str
    """A digit for each die, highest first."""
    needed: int
    scores_from: int
    """The lowest face that is a success."""
    six_scores: int

    @classmethod
    def of(cls, roll: Roll, *, needed: int, scores_from: int, six_scores: int = 1) -> "Pool":
        faces = "".join(map(str, sorted(roll.faces, reverse=True)))
        return cls(faces, needed, scores_from, six_scores)

    @property
    def successes(self) -> int:
        scoring = sum(map(self.faces.count, "012345"[self.scores_from :]))
        return scoring + self.six_scores * self.faces.count("6")

    @property
    def success(self) -> bool:
        return self.successes >= self.needed

    @property
    def odds(self) -> Fraction:
        """The chance of success before the dice were thrown."""
        return chance(len(self.faces), self.needed, self.scores_from, self.six_scores)


@lru_cache(maxsize=8192)
def chance(dice: int, needed: int, scores_from: int, six_scores: int) -> Fraction:
    """The chance of at least so many successes."""
    ways = [1] + [0] * needed
    for _ in range(dice):
        after = [0] * (needed + 1)
        for so_far, number in enumerate(ways):
            for score, faces in ((0, scores_from - 1), (1, 6 - scores_from), (six_scores, 1)):
                after[min(needed, so_far + score)] += number * faces
        ways = after
    return Fraction(ways[needed], 6**dice)
