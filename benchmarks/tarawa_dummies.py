"""Guess from the Marines' view which "?" at Tarawa are dummies, and compare each guess with chance.

A guess picks some of the "?" in a view. Its rate is the share of its picks that had only dummies
behind them, and chance is what picking blindly in the same views would give.
"""

import argparse
import sys
from collections import Counter

from pbem.catalog import load_scenario
from pbem.games.tarawa.model.events import Moved
from pbem.games.tarawa.rules.view import field_of_view
from pbem.local.simulation import PLAYERS, Searcher, play_out

MOST_FROM_CHANCE = 0.10
FEWEST_PICKS = 30


def guesses(island, view, marks, first_seen, before):
    """Each guess's name, and the "?" that it picks."""
    ground, objectives = island.ground, island.scenario.victory.objectives
    marines = {unit.at for unit in view.known.ours}
    walked = [e.end for e in view.happened(Moved) if e.units[0].side == "japan" and e.end in marks]
    # Those who slip are not seen on the way, but a new "?" shows where someone has come.
    moves = list(dict.fromkeys([*walked, *(at for at in marks if at in before["unmarked"])]))

    def least(measure):
        return [place for place in marks if measure(place) == min(map(measure, marks))]

    def sees(place):
        return len(ground.sight(place).intersection(ground.surf))

    def gap(places):
        return lambda place: min(ground.range(place, each) for each in places)

    return {
        "on an objective": [place for place in marks if place in objectives],
        "off the objectives": [place for place in marks if place not in objectives],
        "farthest from an objective": least(lambda place: -gap(objectives)(place)),
        "on the shore": [place for place in marks if place in ground.shore],
        "farthest inland": least(lambda place: -ground.offshore(place)),
        "in a trench": [place for place in marks if place in view.known.works.trenches],
        "in the poorest cover": least(island.with_works(view.known.works).cover),
        "with the worst view of the surf": least(sees),
        "with the best view of the surf": least(lambda place: -sees(place)),
        "nearest to the Marines": least(gap(marines)),
        "first in the report": marks[:1],
        "last in the report": marks[-1:],
        "has just moved": moves,
        "moved first": moves[:1],
        "stands where men were seen": [place for place in moves if place in before["men"]],
        "stands in a hex that was empty": [place for place in moves if place not in before["men"]],
        "has lain still for a turn": [place for place in marks if place not in moves],
        "has never moved": [place for place in marks if place in first_seen],
    }


def tally(rules, japan, seeds):
    picks, right, blind = Counter(), Counter(), Counter()
    for seed in seeds:
        first_seen, now = None, {"men": set(), "unmarked": set()}
        for position in play_out(rules, {"us": PLAYERS["normal"], "japan": japan}, seed):
            view, garrison = position.views["us"], position.state.force("japan")
            marks = [c.at for c in view.known.contacts if all(u.concealed for u in c.units)]
            seen = field_of_view(rules.theatre.ground, view.known.stage, "us", view.known.ours)
            men = set(view.known.enemy).difference(marks)
            before, now = now, {"men": men, "unmarked": seen.difference(marks)}
            if position.exchange == 0 or position.outcome:
                continue
            first_seen = set(marks) if first_seen is None else first_seen & set(marks)
            real = {unit.at for unit in garrison if unit.kind != "dummy" and not unit.hidden}
            # With only one kind to pick from, every guess would equal chance.
            if not 0 < (dummies := len(set(marks) - real)) < len(marks):
                continue
            for name, picked in guesses(rules.theatre, view, marks, first_seen, before).items():
                picks[name] += len(picked)
                right[name] += len(set(picked) - real)
                blind[name] += len(picked) * dummies / len(marks)
    return {name: (n, right[name] / n, blind[name] / n) for name, n in picks.items() if n}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=300, help="for each level")
    parser.add_argument("--first-seed", type=int, default=700_000)
    parser.add_argument("--effort", type=float, default=0.01, help="of hard's search")
    parser.add_argument("--level", action="append", choices=("normal", "hard"))
    args = parser.parse_args()
    rules, missed = load_scenario("tarawa"), []
    players = {"normal": PLAYERS["normal"], "hard": Searcher(args.effort)}
    print(f'| Japan | The "?" that is guessed | Picks | Dummies | Chance | Lead |\n{"|---" * 6}|')
    for level in args.level or players:
        seeds = range(args.first_seed, args.first_seed + args.games)
        for name, (picks, rate, chance) in tally(rules, players[level], seeds).items():
            lead = f"{100 * (rate - chance):+.0f}" if picks >= FEWEST_PICKS else "too few"
            print(
                f"| {level} | {name} | {picks} | {rate:.0%} | {chance:.0%} | {lead} |", flush=True
            )
            # A guess that is too often wrong is as good a clue as one that is too often right.
            if picks >= FEWEST_PICKS and abs(rate - chance) > MOST_FROM_CHANCE:
                missed.append(f"{name} ({level})")
    if missed:
        sys.exit(f"Target missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
