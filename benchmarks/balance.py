"""Measure each game's balance, the worth of its fog, and the strength of its computer player.

docs/balance.md has the results. The seeds from FIRST_SEED up are never used for tuning.
"""

import argparse
import importlib
import sys
import time
from functools import partial

from benchmarks.matches import Matches, gain, share

GAMES = ("coral_sea", "coral_sea_blind", "solomons", "samar", "tarawa", "atlantic")
FIRST_SEED = 700_000
FAIR = (0.40, 0.60)
MOST_FOR_A_RIVAL = 0.40
MOST_FOR_AN_UNTOUCHED_FORM = 0.15
EASY_WINS = (0.15, 0.35)
LEAST_WORTH_OF_DUMMIES = 0.05


def fairness(matches):
    """The first side's share of the decided games."""
    decided = [each.outcome.winners for each in matches.between_equals() if each.outcome.winners]
    return share([matches.sides[0] in winners for winners in decided], *FAIR)


def worth_of_dummies(matches):
    game = matches.game
    wins = partial(matches.wins, opponent="normal", games=game.PAIRS, sides=game.SIDES_WITH_DUMMIES)
    return gain(wins("normal"), wins(game.without_dummies), LEAST_WORTH_OF_DUMMIES)


def winning(player, opponent, least=0, most=1, **how):
    return lambda matches: share(matches.wins(player, opponent, **how), least, most)


def measures(game, sides):
    """Each has a short name, a description, and a function from `Matches` to a `Figure`."""
    yield "fair", f"`hard` against `hard`: {sides[0]} wins, of decided games", fairness
    at_full_effort = {"games": game.GAMES_AT_FULL_EFFORT, "effort": 1}
    full = winning("hard", "normal", game.HARD_MUST_WIN, **at_full_effort)
    yield "full", "`hard` beats `normal`, at full effort", full
    yield "hard", "`hard` beats `normal`", winning("hard", "normal", game.HARD_MUST_WIN)
    yield "easy", "`easy` beats `normal`", winning("easy", "normal", *EASY_WINS, games=game.PAIRS)
    if least := getattr(game, "ALL_SEEING_MUST_WIN", None):
        seeing = winning("all-seeing", "hard", least, games=game.GAMES_BETWEEN_EQUALS)
        yield "all-seeing", "`all-seeing` beats `hard`", seeing
    if hasattr(game, "without_dummies"):
        yield "dummies", "What its dummies are worth to `normal`", worth_of_dummies
    for side in sides:
        idle = winning("untouched form", "hard", most=MOST_FOR_AN_UNTOUCHED_FORM, sides=[side])
        yield "untouched", f"An untouched form beats `hard`, as {side}", idle
    for rival in game.RIVALS:
        told = f"The rival *{rival.__name__.replace('_', ' ')}* beats `hard`"
        yield rival.__name__, told, winning(rival, "hard", most=MOST_FOR_A_RIVAL)
    yield from getattr(game, "MEASURES", ())


def target(figure):
    is_share = 0 <= figure.least <= figure.most <= 1
    least, most = (
        f"{each:.0%}" if is_share else f"{each:g}" for each in (figure.least, figure.most)
    )
    if figure.least <= 0:
        return f"under {most}"
    return f"{least} or more" if most in ("100%", "inf") else f"{least} to {most}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--only", action="append", help="a measure's short name, or a rival's")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    is_missed = False
    for name in args.games or GAMES:
        game = importlib.import_module(f"benchmarks.rivals.{name}")
        matches = Matches(game, args.seed, args.scale, args.jobs)
        print(f"\n### `{game.SCENARIO}`\n\nReduced effort: {game.EFFORT:g}.\n")
        print("| Measure | Result | 95% interval | Target | |\n" + "|---" * 5 + "|")
        for short_name, description, measure in measures(game, matches.sides):
            if args.only and short_name not in args.only:
                continue
            started, found = time.perf_counter(), measure(matches)
            # A measure may give several figures, by what each adds to its description.
            for part, figure in (found if isinstance(found, dict) else {"": found}).items():
                is_missed |= "missed" in figure.verdict
                cells = (figure.text, figure.interval, target(figure), figure.verdict)
                print(f"| {description}{part} | {' | '.join(cells)} |", flush=True)
            print(f"{short_name}: {time.perf_counter() - started:.0f} s", file=sys.stderr)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
