"""Of things given about 70%, do about 70% happen? docs/computer.md has the results."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from pbem.catalog import load_scenario
from pbem.computer.odds import odds
from pbem.computer.search import finish
from pbem.local.simulation import computer, play_out

SCENARIOS = {"coral-sea": 60, "solomons": 6, "samar": 12, "tarawa": 5, "atlantic": 3}
BANDS = ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01))
SHARE_OF_TURNS = 0.5


def one_game(scenario, effort, seed):
    """Pairs of a chance that was given, and whether the thing then happened."""
    rules, rng = load_scenario(scenario), Random(seed)
    players = dict.fromkeys(rules.scenario.side_ids, computer)
    turns = [position.views for position in play_out(rules, players, seed)]
    pairs = []
    for side in rules.scenario.side_ids:
        views = [turn[side] for turn in turns]
        for number, after in enumerate(views[1:], 1):
            if after.orders and rng.random() < SHARE_OF_TURNS:
                given = finish(odds(rules, views[:number], after.orders, effort))
                shares = {(each.path, each.text): each.share for each in given.chances}
                outcomes = rules.prospects(views[number - 1], after)
                pairs += [(shares.get((e.path, e.text), 0), e.happened) for e in outcomes]
    return pairs


def cell(pairs, low, high):
    if not (band := [pair for pair in pairs if low <= pair[0] < high]):
        return ""
    given, happened = map(fmean, zip(*band, strict=True))
    return f"{given:.0%}: {happened:.0%} of {len(band)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(SCENARIOS))
    parser.add_argument("--seed", type=int, default=500_000)
    parser.add_argument("--effort", type=float, default=0.5, help="a share of the usual trials")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    print(
        "| Game | Under 20% | 20 to 40% | 40 to 60% | 60 to 80% | 80% or more |\n"
        + "|---" * 6
        + "|"
    )
    with ProcessPoolExecutor(args.jobs) as pool:
        for scenario in args.scenarios:
            seeds = range(args.seed, args.seed + SCENARIOS[scenario])
            games = pool.map(partial(one_game, scenario, args.effort), seeds)
            pairs = [pair for game in games for pair in game]
            print(
                f"| {scenario} | {' | '.join(cell(pairs, *band) for band in BANDS)} |", flush=True
            )


if __name__ == "__main__":
    main()
