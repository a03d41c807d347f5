"""Seeded matches between players, and figures from them that know their own error."""

import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from statistics import NormalDist, fmean, stdev

from pbem import catalog
from pbem.local.balance import CONFIDENCE, confidence_interval, play_one


@dataclass(frozen=True)
class Figure:
    """A measure and its 95% interval, and the least and most that it should be."""

    text: str
    interval: str
    low: float
    high: float
    least: float
    most: float

    @property
    def verdict(self):
        if self.least <= self.low and self.high <= self.most:
            return "met"
        return "**missed**" if self.high < self.least or self.low > self.most else "unresolved"


def share(happened, least=0, most=1):
    """Of a list of true and false."""
    if not happened:
        return Figure("no such game", "", 0, 1, least, most)
    low, high = confidence_interval(sum(happened), len(happened))
    text = f"{fmean(happened):.0%} of {len(happened)}"
    return Figure(text, f"{100 * low:.0f} to {high:.0%}", low, high, least, most)


def gain(first, second, least):
    """How much more often the first list is true than the second, from the same seeds."""
    differences = [int(one) - int(other) for one, other in zip(first, second, strict=True)]
    low, high = _around_the_mean(differences)
    text = f"{100 * fmean(differences):+.1f} points in {len(differences)} pairs"
    return Figure(text, f"{100 * low:+.1f} to {100 * high:+.1f}", low, high, least, 1)


def average(values, least=-math.inf, most=math.inf):
    low, high = _around_the_mean(values)
    text = f"{fmean(values):.1f} in {len(values)} games"
    return Figure(text, f"{low:.1f} to {high:.1f}", low, high, least, most)


def _around_the_mean(values):
    if len(values) < 2:
        return -math.inf, math.inf
    margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin


_rules = cache(catalog.load_scenario)


def _play(scenario, players, effort, seed):
    return play_one(_rules(scenario), players, seed, effort)


class Matches:
    """One game's. A player is a name that `pbem simulate` knows, or a bot."""

    def __init__(self, game, first_seed, scale, jobs):
        self.game, self.first_seed, self.scale, self.jobs = game, first_seed, scale, jobs
        self.sides = _rules(game.SCENARIO).scenario.side_ids
        self._played = {}

    def play(self, side, player, opponent, games=None, effort=None):
        """Each game's `Result`, with the player in this seat. No match is played twice."""
        players = {each: player if each == side else opponent for each in self.sides}
        games = max(1, round((games or self.game.GAMES) * self.scale))
        effort = effort or self.game.EFFORT
        if (key := (*players.values(), games, effort)) not in self._played:
            one = partial(_play, self.game.SCENARIO, players, effort)
            seeds = range(self.first_seed, self.first_seed + games)
            if self.jobs == 1:
                self._played[key] = list(map(one, seeds))
            else:
                with ProcessPoolExecutor(self.jobs) as pool:
                    self._played[key] = list(pool.map(one, seeds))
        return self._played[key]

    def wins(self, player, opponent, games=None, effort=None, sides=None):
        """Whether the player won each game, with the games shared among the seats."""
        sides = sides or self.sides
        each = (games or self.game.GAMES) / len(sides)
        return [
            side in result.outcome.winners
            for side in sides
            for result in self.play(side, player, opponent, each, effort)
        ]

    def between_equals(self):
        """The games of `hard` against `hard`."""
        return self.play(self.sides[0], "hard", "hard", self.game.GAMES_BETWEEN_EQUALS)
