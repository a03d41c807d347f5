"""Measure Samar's balance and its computer player. docs/rules/samar.md has the results."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from pbem.catalog import load_scenario
from pbem.games.samar.rules import ending
from pbem.local.simulation import PLAYERS, play_out

SIDES = ("allies", "japan")
EQUALS = ("computer", "computer")
WEAK = ("easy", "random", "untouched form")
JAPANESE_WINS_BETWEEN_EQUALS = (0.50, 0.65)
LEAST_GAIN_OVER_WEAK_PLAY = 0.10


class Result(NamedTuple):
    japan_won: float
    carriers_sunk: float
    allied_points: float
    japanese_points: float
    exchanges: float


@cache
def rules_with(options):
    return load_scenario("samar", dict(option.split("=", 1) for option in options))


def one_game(names, options, seed):
    rules = rules_with(options)
    players = {side: PLAYERS[name] for side, name in zip(SIDES, names, strict=True)}
    *_, last = play_out(rules, players, seed)
    score = ending.score(rules.theatre, last.state.ships)
    return Result(
        last.outcome.winners == ("japan",),
        ending.carriers_sunk(last.state.ships),
        *(score[side] for side in SIDES),
        last.exchange,
    )


def mean(games):
    return Result(*map(fmean, zip(*games, strict=True)))


def row(names, games):
    each = mean(games)
    figures = (str(len(games)), f"{each.japan_won:.1%}", *(f"{value:.1f}" for value in each[1:]))
    return f"| {' | '.join((*names, *figures))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="between computer players")
    parser.add_argument("--weak-games", type=int, default=100, help="for each weaker player")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    options = tuple(args.option)
    weak = WEAK if args.weak_games else ()
    pairings = [pair for name in weak for pair in ((name, "computer"), ("computer", name))]

    print("| Allies | Japan | Games | Japan wins | Carriers sunk | Allied points ", end="")
    print(f"| Japanese points | Exchanges |\n{'|---' * 8}|")
    with ProcessPoolExecutor(args.jobs) as pool:

        def play(names, number):
            seeds = range(args.first_seed, args.first_seed + number)
            games = list(pool.map(partial(one_game, names, options), seeds, chunksize=10))
            print(row(names, games), flush=True)
            return mean(games).japan_won

        par = play(EQUALS, args.games)
        least, most = JAPANESE_WINS_BETWEEN_EQUALS
        missed = [] if least <= par <= most else [EQUALS]
        for names in pairings:
            gain = (play(names, args.weak_games) - par) * (1 if names[1] == "computer" else -1)
            missed += [names] if gain < LEAST_GAIN_OVER_WEAK_PLAY else []
    if missed:
        sys.exit(f"Target missed: {'; '.join(map(' against '.join, missed))}")


if __name__ == "__main__":
    main()
