"""Time pbem against its targets, as ratios to a floor. docs/performance.md has the results."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from speed_games import idle_games, ready_commands, solomons_archive

from pbem import catalog, simulate

PBEM = Path(sys.executable).with_name("pbem")
FLOOR = [sys.executable, "-c", "import click, cryptography, jinja2, sqlite_utils, yaml"]
TARGETS = {"check": 1.2, "seal": 1.2, "open": 1.2, "run": 2}
MOST_MEGABYTES = 80
ENGINE_TARGETS = {"coral-sea": 2, "solomons": 2}
LONGER = 10

# A child's peak memory starts from its parent's, so a small parent starts each command.
LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
started = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - started
print(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Timing:
    ratio: float
    seconds: float
    floor: float
    megabytes: float


def once(command, folder=None):
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    seconds, megabytes = subprocess.check_output(launch, cwd=folder).split()
    return float(seconds), float(megabytes)


def timed(words, repeats, snapshot=None):
    """Each run follows one of the floor, in a fresh copy of its folder. The first warms up."""
    runs = []
    for _ in range(repeats + 1):
        with tempfile.TemporaryDirectory() as scratch:
            if snapshot:
                shutil.copytree(snapshot, scratch, dirs_exist_ok=True)
                os.sync()
            floor, _ = once(FLOOR)
            seconds, megabytes = once([PBEM, *words], scratch)
            runs.append((seconds / floor, seconds, floor, megabytes))
    return Timing(*map(median, zip(*runs[1:], strict=True)))


class Benchmark:
    def __init__(self, args, scratch):
        self.args, self.scratch, self.missed = args, scratch, []

    def judged(self, what, figure, is_met):
        self.missed += [] if is_met else [what]
        return figure if is_met else f"**{figure}**"

    def row(self, what, timing, target):
        ratio = self.judged(what, f"{timing.ratio:.2f}", timing.ratio <= target)
        print(f"| {what} | {target} | {ratio} | {timing.seconds:.2f} s | {timing.floor:.3f} s |")

    def commands(self):
        print("| Scenario | When | `check` | `seal` | `open` | `run` | `run`, MB |")
        print("|---" * 7 + "|")
        for name in self.args.scenario or catalog.scenario_names():
            for when, commands in ready_commands(name, self.scratch / name):
                cells = []
                for command, target in TARGETS.items():
                    snapshot, words = commands[command]
                    timing = timed([command, *words], self.args.repeats, snapshot)
                    what = f"{command} of {name}, {when}"
                    cells.append(self.judged(what, f"{timing.ratio:.2f}", timing.ratio <= target))
                size = timing.megabytes
                cells.append(self.judged(f"memory in {what}", f"{size:.0f}", size < MOST_MEGABYTES))
                print(f"| {name} | {when} | {' | '.join(cells)} |", flush=True)

    def others(self):
        print("| What | Target | Ratio | Time | Floor |\n" + "|---" * 5 + "|")
        repeats = self.args.repeats
        self.row("`pbem --help`", timed(["--help"], repeats), 0.5)
        games = idle_games(self.scratch / "games", self.args.games)
        self.row(f"`mail` over {self.args.games:,} games", timed(["mail", games], repeats), 10)
        for turns, target in ((240, 10), (240 * LONGER, 10 * LONGER)):
            archive = solomons_archive(self.scratch / str(turns), turns)
            self.row(f"`verify` of {turns:,} turns", timed(["verify", archive], repeats), target)

    def engine(self):
        print("| Scenario | Game turns a second | `diplomacy` phases a second | Ratio | Target |")
        print("|---" * 5 + "|")
        yardstick = [self.args.diplomacy, Path(__file__).with_name("speed_yardstick.py")]
        for name in self.args.scenario or catalog.scenario_names():
            games = max(2, round(2 / simulate(name, 2, jobs=1).seconds))
            runs = []
            for _ in range(self.args.repeats):
                theirs = float(subprocess.check_output(yardstick))
                ours = simulate(name, games, jobs=1)
                rate = ours.turns / ours.seconds
                runs.append((rate, theirs, rate / theirs))
            rate, theirs, ratio = map(median, zip(*runs, strict=True))
            target = ENGINE_TARGETS.get(name, 0)
            shown = self.judged(f"turns a second in {name}", f"{ratio:.2f}", ratio >= target)
            print(f"| {name} | {rate:.0f} | {theirs:.0f} | {shown} | {target or ''} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="commands, others or engine [all three]")
    parser.add_argument("--scenario", action="append")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--games", type=int, default=1000, help="for the mail pass")
    parser.add_argument("--diplomacy", default=sys.executable, help="a Python that has it")
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args, Path(scratch))
        for part in args.parts or ("commands", "others", "engine"):
            getattr(benchmark, part)()
            print()
    if benchmark.missed:
        sys.exit(f"Targets missed, in bold above: {'; '.join(benchmark.missed)}")


if __name__ == "__main__":
    main()
