"""Of things given about 70%, do about 70% happen? docs/balance.md has the results."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from msgspec.structs import replace

from pbem.catalog import load_scenario
from pbem.computer.odds import odds
from pbem.computer.search import finish
from pbem.conformance.play import through_storage
from pbem.local.simulation import computer, dice_for, play_out, submissions, untouched_form
from pbem.referee.exchange import play

SCENARIOS = {
    "coral-sea": 40,
    "coral-sea-blind": 30,
    "solomons": 8,
    "samar": 12,
    "tarawa": 5,
    "atlantic": 5,
}
BANDS = ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01))
SHARE_OF_TURNS = 0.5


def what_happened(rules, before, position, seed):
    """Where the odds look past the exchange, the true game goes on with that side's orders left."""
    side, position = before.side, through_storage(rules, position)
    after = position.views[side]
    until = max((each.until for each in rules.prospects(before, after)), default=0)
    players = dict.fromkeys(position.views, computer) | {side: untouched_form}
    while position.outcome is None and rules.turns(after) < until:
        sent = submissions(rules, position, players, seed)
        position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
        later = position.views[side]
        after = replace(later, events=after.events + later.events, orders=after.orders)
    return rules.prospects(before, after)


def one_game(scenario, effort, seed):
    """Pairs of a chance that was given, and whether the thing then happened."""
    rules, rng = load_scenario(scenario), Random(seed)
    players = dict.fromkeys(rules.scenario.side_ids, computer)
    positions = [through_storage(rules, position) for position in play_out(rules, players, seed)]
    pairs = []
    for side in rules.scenario.side_ids:
        views = [position.views[side] for position in positions]
        for number, after in enumerate(views[1:], 1):
            if after.orders and rng.random() < SHARE_OF_TURNS:
                given = finish(odds(rules, views[:number], after.orders, effort))
                shares = {(each.path, each.text): each.share for each in given.chances}
                outcomes = what_happened(rules, views[number - 1], positions[number], seed)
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
    parser.add_argument("--seed", type=int, default=700_000)
    parser.add_argument("--effort", type=float, default=1, help="a share of the usual trials")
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
