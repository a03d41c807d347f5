"""Freeze a half-played game and a finished archive of each scenario, for tests/test_frozen.py.

A file that exists is never written again: it stands for what a release once stored.
The keys in these games guard nothing.
"""

import hashlib
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

from pbem import Host, Seat, catalog
from pbem.installed import game
from pbem.record.signed import FORMAT

FROZEN = Path(__file__).parent.parent / "tests" / "frozen"
HALFWAY = 2
LONGEST = 7
TYPED = "\n# Typed, and not yet sealed.\n"


def carry(host, seats, step):
    for side, file in step.files.items():
        for answer in seats[side].open(file)[0].wrote:
            if answer.suffix == ".pbem":
                host.submit(answer)
    return step


def order(host, seat):
    seat.suggest(0)
    seat.open(host.submit(seat.seal().file)[0].wrote[0])


def play(host, seats):
    for seat in (each for each in seats.values() if each.status().orders_due):
        order(host, seat)
    step = carry(host, seats, host.run())
    return carry(host, seats, host.run()) if step.deed == "locked" else step


def freeze(scenario, two_step, folder):
    live, kept = folder / "live", folder / "kept"
    host = Host.new(live / "host", scenario, two_step=two_step)
    seats = {file.parent.name: Seat.join(live / file.parent.name, file) for file in host.outbox()}
    for seat in seats.values():
        host.submit(seat.outbox()[0])
    carry(host, seats, host.run())
    while host.status().exchange < HALFWAY:
        play(host, seats)
    carry(host, seats, host.look("To put a ruling on the record").step)
    first, *_, last = seats.values()
    order(host, first)
    last.form.write_text(last.form.read_text("utf-8") + TYPED, "utf-8")
    # What can be written again from the stores is left out, to keep the files small.
    shutil.copytree(live, kept, ignore=shutil.ignore_patterns("reports", "outbox", "look"))
    facts = {
        "exchange": HALFWAY,
        "waiting_for": host.status().waiting_for,
        "typed": {last.folder.name: TYPED},
        "outbox": {
            file.relative_to(live).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
            for file in sorted(live.glob("*/outbox/**/*.pbem"))
        },
    }
    while not play(host, seats).outcome:
        if host.status().exchange > LONGEST:
            host.end("Long enough for a test")
            break
    host.export(kept / "archive.zip")
    facts |= {"winners": host.status().outcome.winners, "exchanges": host.status().exchange}
    (kept / "facts.json").write_text(json.dumps(facts, indent=2), "utf-8")
    return kept


def main():
    FROZEN.mkdir(exist_ok=True)
    for index, scenario in enumerate(catalog.scenario_names()):
        edition = game(catalog.load_scenario(scenario).scenario.rules).rules.edition
        file = FROZEN / f"{scenario}-format-{FORMAT}-edition-{edition}.zip"
        if file.exists():
            continue
        with tempfile.TemporaryDirectory() as scratch:
            kept = freeze(scenario, index % 2 == 1, Path(scratch))
            with zipfile.ZipFile(file, "w", zipfile.ZIP_LZMA) as frozen:
                for path in sorted(each for each in kept.rglob("*") if each.is_file()):
                    frozen.write(path, path.relative_to(kept))
        print(f"Wrote {file}")


if __name__ == "__main__":
    main()
