"""Measure the Atlantic's balance. docs/rules/atlantic.md has the results."""

import argparse
import sys
from collections import Counter
from statistics import mean

from pbem.catalog import load_scenario
from pbem.games.atlantic.rules.victory import net
from pbem.local.simulation import PLAYERS, play_out

DELIVERIES = (10, 13)
RESULTS = ("allies major", "allies minor", "draw", "axis minor", "axis major")


def one_game(rules, names, seed):
    """How it ended, and each turn's figures."""
    chosen = dict(zip(("allies", "axis"), names, strict=True))
    sides = rules.scenario.side_ids
    players = {side: PLAYERS[chosen[rules.theatre.alliance_of(side)]] for side in sides}
    *_, last = play_out(rules, players, seed)
    winners, grade = last.outcome.winners, last.outcome.grade
    result = f"{rules.theatre.alliance_of(winners[0])} {grade.split()[1]}" if winners else "draw"
    return result, last.state.history


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="atlantic")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--allies", choices=PLAYERS, default="computer")
    parser.add_argument("--axis", choices=PLAYERS, default="computer")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    rules = load_scenario(args.scenario, dict(option.split("=", 1) for option in args.option))
    seeds = range(args.first_seed, args.first_seed + args.games)
    games = [one_game(rules, (args.allies, args.axis), seed) for seed in seeds]

    results = Counter(result for result, _ in games)
    turns = [(number, tally) for _, history in games for number, tally in enumerate(history, 1)]
    deliveries = mean(tally.delivered for _, tally in turns)
    print(", ".join(f"{result}: {results[result]}" for result in RESULTS))
    print(f"Deliveries a turn: {deliveries:.1f}. Turns a game: {len(turns) / len(games):.1f}.")
    print(f"Final net score: {mean(net(history) for _, history in games):.1f}.\n")
    print(
        "| Year | Deliveries | US oil | Convoy points sunk | Submarines sunk |\n" + "|---" * 5 + "|"
    )
    for year in rules.scenario.years:
        if tallies := [tally for number, tally in turns if rules.scenario.year(number) == year]:
            fields = ("delivered", "american_oil", "convoys_sunk", "submarines_sunk")
            means = (f"{mean(getattr(tally, each) for tally in tallies):.1f}" for each in fields)
            print(f"| {year} | {' | '.join(means)} |")
    winners = {result.split()[0] for result in results}
    is_balanced = DELIVERIES[0] <= deliveries <= DELIVERIES[1] and {"allies", "axis"} <= winners
    if args.allies == args.axis == "computer" and not is_balanced:
        sys.exit("Target missed: 10 to 13 deliveries a turn, and some wins for each side.")


if __name__ == "__main__":
    main()
