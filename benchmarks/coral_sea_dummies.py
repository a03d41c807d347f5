"""Can the Coral Sea's dummy be guessed? docs/balance.md has the results."""

import argparse
from collections import defaultdict
from statistics import fmean

from pbem.catalog import load_scenario
from pbem.games.coral_sea.model.events import Moved
from pbem.local.simulation import Searcher, computer, play_out

MOST_FROM_CHANCE = 0.10


def markers(views, side, enemy):
    """Each marker's move as the enemy saw it, in order of sailing, and whether it was the dummy."""

    def moves(view):
        return [m for m in view.happened(Moved) if m.side == side and not (m.kinds or m.to_attack)]

    return [
        (seen, true.name == "Dummy")
        for seen, true in zip(moves(views[enemy]), moves(views[side]), strict=True)
    ]


def guesses(theatre, known, sailed):
    """For each way of guessing, the markers that it points to."""
    bombers = theatre.bombers(known.land_air, known.side, wrecked=())
    measures = {
        "Sails first": lambda move: -[m for m, _ in sailed].index(move),
        "Takes the longest route": lambda move: len(move.route),
        "Passes the most bombers": lambda move: theatre.exposure(move.route, bombers),
        "Comes out of port": lambda move: not move.start,
    }
    for name, measure in measures.items():
        best = max(measure(move) for move, _ in sailed)
        yield name, [is_dummy for move, is_dummy in sailed if measure(move) == best]
    unseen = {each.name for each in known.contacts if not known.sighting(each.name)}
    yield "Is left at sea unsighted", [is_dummy for move, is_dummy in sailed if move.name in unseen]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=["normal", "hard"], default="normal")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=700_000)
    parser.add_argument("--effort", type=float, default=0.1)
    args = parser.parse_args()
    rules = load_scenario("coral-sea")
    player = Searcher(args.effort) if args.level == "hard" else computer
    sides, tally = rules.scenario.side_ids, defaultdict(list)
    for seed in range(args.seed, args.seed + args.games):
        for position in play_out(rules, dict.fromkeys(sides, player), seed):
            for side, enemy in (sides, sides[::-1]):
                sailed = markers(position.views, side, enemy)
                if len(sailed) < 2:
                    continue
                chance = fmean(is_dummy for _, is_dummy in sailed)
                for name, picked in guesses(rules.theatre, position.views[enemy].known, sailed):
                    tally[name] += [(fmean(picked), chance)] if picked else []
    print("| The marker that | Is the dummy | Chance | Guesses | Target |\n|---|---|---|---|---|")
    for name, results in tally.items():
        right, chance = map(fmean, zip(*results, strict=True))
        verdict = "met" if abs(right - chance) <= MOST_FROM_CHANCE else "**missed**"
        print(f"| {name} | {right:.0%} | {chance:.0%} | {len(results)} | {verdict} |")


if __name__ == "__main__":
    main()
