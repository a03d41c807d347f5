"""Time `pbem library` on more and more archives. docs/performance.md has the results."""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.library.games import Members

MEMBERS = 40


def play(root, number, rng):
    """A rated Coral Sea game that one side resigns at once."""
    pair = rng.sample([f"Member {each}" for each in range(MEMBERS)], 2)
    archive = Members(root / "table", *pair).resigned_by(rng.choice(["allies", "japan"]))
    kept = archive.rename(root / f"{number}.zip")
    shutil.rmtree(root / "table")
    return kept


def seconds(archives, site):
    """Of CPU time."""
    command = [sys.executable, "-m", "pbem", "library", *archives, "--site", site, "--no-page"]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    most, rng = parser.parse_args().games, Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        archives = [play(root, number, rng) for number in range(most + 1)]
        print("| Archives | First run | For each | Again, with one more |\n|---|---|---|---|")
        for games in (most // 4, most):
            site = root / f"site-{games}"
            first, again = seconds(archives[:games], site), seconds(archives[: games + 1], site)
            print(f"| {games} | {first:.1f} s | {first / games * 1000:.0f} ms | {again:.1f} s |")


if __name__ == "__main__":
    main()
