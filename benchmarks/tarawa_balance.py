"""Measure Tarawa's balance and its computer player. docs/rules/tarawa.md has the results."""

import argparse
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from pbem.catalog import load_scenario
from pbem.games.tarawa.rules import victory
from pbem.local.simulation import PLAYERS, play_out

SIDES = ("us", "japan")
EQUALS = ("computer", "computer")
PAIRINGS = (EQUALS, ("computer", "untouched form"), ("computer", "random"), ("random", "computer"))
LEAST_WINS_BETWEEN_EQUALS = 0.25
LEAST_WINS_AGAINST_RANDOM = 0.70
SHARE_OF_GAMES_AGAINST_RANDOM = 0.2


class Result(NamedTuple):
    us: float
    draw: float
    japan: float
    objectives: float
    squads_lost: float


@cache
def rules_with(scenario, options):
    return load_scenario(scenario, dict(option.split("=", 1) for option in options))


def one_game(scenario, options, names, seed):
    rules = rules_with(scenario, options)
    players = {side: PLAYERS[name] for side, name in zip(SIDES, names, strict=True)}
    *_, last = play_out(rules, players, seed)
    return Result(
        *(last.outcome.winners == winners for winners in (("us",), (), ("japan",))),
        victory.score(last.state.holders)["us"],
        victory.marine_losses(rules.scenario, last.state.units)[0] / 2,
    )


def misses_its_target(names, mean):
    if names == EQUALS:
        return min(mean.us, mean.japan) < LEAST_WINS_BETWEEN_EQUALS
    wins = mean.us if names[0] == "computer" else mean.japan
    return "random" in names and wins < LEAST_WINS_AGAINST_RANDOM


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each close pairing")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--scenario", default="tarawa", help="or a file of your own")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()

    print(
        "| Marines | Japan | Games | Marines win | Draw | Japan wins | Objectives | Squads lost |"
    )
    print(f"{'|---' * 8}|")
    missed = []
    with ExitStack() as stack:
        each = map if args.jobs == 1 else stack.enter_context(ProcessPoolExecutor(args.jobs)).map
        for names in PAIRINGS:
            games = math.ceil(
                args.games * (SHARE_OF_GAMES_AGAINST_RANDOM if "random" in names else 1)
            )
            play = partial(one_game, args.scenario, tuple(args.option), names)
            results = each(play, range(args.first_seed, args.first_seed + games))
            mean = Result(*map(fmean, zip(*results, strict=True)))
            figures = [*(f"{share:.1%}" for share in mean[:3]), *(f"{n:.1f}" for n in mean[3:])]
            print(f"| {' | '.join((*names, str(games), *figures))} |", flush=True)
            missed += [names] if misses_its_target(names, mean) else []
    if missed:
        sys.exit(f"Target missed: {'; '.join(map(' against '.join, missed))}")


if __name__ == "__main__":
    main()
