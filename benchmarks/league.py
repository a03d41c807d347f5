"""Play the computer's levels against each other and against scripted rivals.

docs/computer.md has the results. The seeds from FIRST_SEED up are never used for tuning.
"""

import argparse
import importlib
import sys
import time

from pbem import catalog, simulate
from pbem.local.balance import confidence_interval

GAMES = ("coral_sea", "solomons", "samar", "tarawa", "atlantic")
FIRST_SEED = 500_000
MOST_FOR_A_RIVAL = 0.40
EASY_WINS = (0.15, 0.35)


def match(scenario, player, opponent, games, effort, args):
    """The player's wins and games, half of them from each seat. A draw is not a win."""
    first, second = catalog.load_scenario(scenario).scenario.side_ids
    each, wins = max(1, round(games * args.scale / 2)), 0
    for side, other in ((first, second), (second, first)):
        players = {side: player, other: opponent}
        played = simulate(
            scenario, each, seed=args.seed, jobs=args.jobs, players=players, effort=effort
        )
        wins += played.wins[side]
    return wins, 2 * each


def verdict(low, high, least, most):
    if least <= low and high <= most:
        return "met"
    return "**missed**" if high < least or low > most else "unresolved"


def matches(game):
    """Each with its name, players, games, effort, and the least and most that it should win."""
    target = (game.HARD_MUST_WIN, 1)
    yield "full", "hard", "normal", game.GAMES_AT_FULL_EFFORT, 1, target
    yield "hard", "hard", "normal", game.GAMES, game.EFFORT, target
    for rival in game.RIVALS:
        bot = f"{game.__file__}:{rival.__name__}"
        yield rival.__name__, bot, "hard", game.GAMES, game.EFFORT, (0, MOST_FOR_A_RIVAL)
    yield "easy", "easy", "normal", 4 * game.GAMES, 1, EASY_WINS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--only", action="append", help="full, hard, easy or a rival's name")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    print(
        "| Game | Player | Against | Effort | Wins | 95% interval | Target |\n" + "|---" * 7 + "|"
    )
    is_missed = False
    for name in args.games or GAMES:
        game, started = importlib.import_module(f"benchmarks.rivals.{name}"), time.perf_counter()
        for label, player, opponent, games, effort, target in matches(game):
            if args.only and label not in args.only:
                continue
            wins, played = match(game.SCENARIO, player, opponent, games, effort, args)
            low, high = confidence_interval(wins, played)
            result = verdict(low, high, *target)
            is_missed |= "missed" in result
            who = player.rpartition(":")[2].replace("_", " ")
            cells = [game.SCENARIO, who, opponent, f"{effort:g}" * ("hard" in (player, opponent))]
            cells += [f"{wins / played:.0%} of {played}", f"{low:.0%} to {high:.0%}", result]
            print(f"| {' | '.join(cells)} |", flush=True)
        print(f"{name}: {time.perf_counter() - started:.0f} s", file=sys.stderr)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
