"""Measure Coral Sea's computer player and its balance. docs/rules/coral-sea.md has the results."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pbem.catalog import load_scenario
from pbem.games.coral_sea.model.events import DummyExposed, Shot, Weapon
from pbem.games.coral_sea.report.actions import fights
from pbem.local.simulation import PLAYERS, play_out

SIDES = ("allies", "japan")
FEATURES = ("carrier battle", "submarine attack", "interceptors drawn off by a dummy")
LEAST_WINS_AGAINST_WEAK_PLAY = 0.70
MOST_DRAWS = 0.25
MOST_WINS_BETWEEN_EQUALS = 0.65


def one_game(names, options, seed):
    """Who won and how, and which of the features occurred."""
    rules = load_scenario("coral-sea", options)
    players = {side: PLAYERS[name] for side, name in zip(SIDES, names, strict=True)}
    facts = set()
    for position in play_out(rules, players, seed):
        events = position.views["allies"].events
        occurred = (
            any(fight.is_carrier_battle for fight in fights("allies", events)),
            any(isinstance(e, Shot) and e.weapon is Weapon.TORPEDO for e in events),
            any(isinstance(e, DummyExposed) and e.drew_off and not e.by_submarine for e in events),
        )
        facts.update(name for name, did in zip(FEATURES, occurred, strict=True) if did)
    return [*facts, *(position.outcome.winners or ["draw"]), position.outcome.grade]


def shares(pool, names, options, seeds):
    games = pool.map(partial(one_game, names, options), seeds, chunksize=10)
    tally = Counter(fact for game in games for fact in game)
    return Counter({fact: number / len(seeds) for fact, number in tally.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    options = dict(option.split("=", 1) for option in args.option)
    seeds = range(args.first_seed, args.first_seed + args.games)
    pairings = [("computer", "computer")]
    for weak in ("random", "untouched form"):
        pairings += [("computer", weak), (weak, "computer")]

    missed = []
    print("| Allies | Japan | Allied wins | Japanese wins | Draws |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        results = {names: shares(pool, names, options, seeds) for names in pairings}
    for names, share in results.items():
        figures = (f"{share[fact]:.1%}" for fact in (*SIDES, "draw"))
        print(f"| {' | '.join((*names, *figures))} |")
        if names[0] != names[1]:
            met = share[SIDES[names.index("computer")]] >= LEAST_WINS_AGAINST_WEAK_PLAY
        else:
            even = max(share[side] for side in SIDES) <= MOST_WINS_BETWEEN_EQUALS
            met = even and share["draw"] < MOST_DRAWS and all(share[each] for each in FEATURES)
        missed += [] if met else [" against ".join(names)]
    print("\nShare of the games between computer players:")
    for fact, share in sorted(results[pairings[0]].items()):
        if fact not in (*SIDES, "draw"):
            print(f"  {fact}: {share:.1%}")
    if missed:
        sys.exit(f"Target missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
