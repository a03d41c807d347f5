"""Compare how many game turns a second `simulate` plays here and in an older release.

Give the Python of an environment that has the older pbem installed. Each run is a new process
that plays the same seeds on one core. It is timed in CPU seconds, after one game to warm up.
"""

import argparse
import subprocess
import sys
from statistics import median

GAMES = {"coral-sea": 200, "solomons": 10, "samar": 40, "tarawa": 5, "atlantic": 3}
"""Enough of each for a run of a few seconds."""

# It uses only what every release has.
ONE_RUN = """
import sys, time
from pbem import simulate
scenario, games, seed = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
simulate(scenario, 1, seed=seed + games, jobs=1)
started = time.process_time()
turns = simulate(scenario, games, seed=seed, jobs=1).turns
print(turns / (time.process_time() - started))
"""
RELEASE = "from importlib.metadata import version; print(version('pbem'))"


def output_of(python, program, *arguments):
    # Without -I, an older Python that is started in this checkout would import the pbem here.
    command = [python, "-I", "-c", program, *map(str, arguments)]
    return subprocess.check_output(command, text=True).strip()


def rates(pythons, scenario, seed, runs):
    """For each run, the rate of each Python. They take turns, to meet the same load."""
    return [
        [float(output_of(python, ONE_RUN, scenario, GAMES[scenario], seed)) for python in pythons]
        for _ in range(runs)
    ]


def row(scenario, pairs):
    before, now = map(median, zip(*pairs, strict=True))
    ratios = [new / old for old, new in pairs]
    figures = f"{before:,.0f} | {now:,.0f} | {now / before:.2f}"
    return (
        f"| {scenario} | {GAMES[scenario]} | {figures} | {min(ratios):.2f} to {max(ratios):.2f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older_python")
    parser.add_argument("--scenario", action="append", choices=GAMES, help="by default, all")
    parser.add_argument("--runs", type=int, default=5, help="of each Python, for each scenario")
    parser.add_argument("--first-seed", type=int, default=1000)
    asked = parser.parse_args()
    if asked.runs < 1:
        parser.error("--runs must be 1 or more")
    try:
        release = output_of(asked.older_python, RELEASE)
    except (OSError, subprocess.CalledProcessError):
        parser.error(f"{asked.older_python} is not a Python that has pbem installed")
    print(f"| Scenario | Games | Turns a second, {release} | Now | Ratio | Ratio in single runs |")
    print("|---|---|---|---|---|---|")
    for scenario in asked.scenario or GAMES:
        pairs = rates((asked.older_python, sys.executable), scenario, asked.first_seed, asked.runs)
        print(row(scenario, pairs), flush=True)


if __name__ == "__main__":
    main()
