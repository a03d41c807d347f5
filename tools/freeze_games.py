"""Freeze what this release stores and plays, for the tests:  `python -m tools.freeze_games`.

A file that exists is never written again: it stands for what a release once stored.
The keys in these games guard nothing.
"""

import hashlib
import json
import lzma
import shutil
import tempfile
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from pbem import Host, Refusal, Schedule, Seat, catalog
from pbem.conformance.play import mixed_players
from pbem.engine.canonical import plain
from pbem.local.simulation import dice_for, submissions
from pbem.record.signed import FORMAT
from pbem.referee.exchange import play as play_exchange
from pbem.referee.exchange import set_up
from pbem.referee.random_player import sample
from tests.host.table_campaign import ALLIED_VICTORY, answer, at_the_first_stop
from tests.stored_fields import RECORD, position_hash, stored_fields, types_of

FROZEN = Path(__file__).parent.parent / "tests" / "frozen"
HALFWAY = 2
LONGEST = 7
WITH_LETTERS = ("coral-sea", "samar")
"""The second is a two-step game."""
GAMES = {"coral-sea": 24, "coral-sea-blind": 24, "atlantic": 4, "atlantic-four": 2}
USUAL_GAMES = 8
LONGEST_RECORDED = 80
TYPED = "\n# Typed, and not yet sealed.\n"


def carry(host, seats, step):
    for side, file in step.files.items():
        for reply in seats[side].open(file)[0].wrote:
            if reply.suffix == ".pbem":
                host.submit(reply)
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


def zipped_game(scenario, two_step, file):
    with tempfile.TemporaryDirectory() as scratch:
        write_zip(freeze(scenario, two_step, Path(scratch)), file)


def write_zip(folder, file):
    file.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_LZMA) as frozen:
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            frozen.write(path, path.relative_to(folder))


def game_with_agreements(file):
    """Stopped for a battle whose result and a draw await Japan's answers, and then its archive."""
    with tempfile.TemporaryDirectory() as scratch:
        terms = {"schedule": Schedule.read("3 days"), "holiday_days": 7, "claim_after": 2}
        table = at_the_first_stop(Path(scratch, "live"), published=True, **terms)
        allies, japan = table.seats.values()
        table.send("japan", japan.take_holiday(2))
        table.send("allies", allies.propose_pause("5 days"))
        table.send("japan", japan.accept())
        table.play(allies=ALLIED_VICTORY)
        table.send("allies", allies.draw())
        kept = Path(scratch, "kept")
        shutil.copytree(table.root, kept, ignore=shutil.ignore_patterns("reports", "outbox"))
        table.play(japan=answer("confirm"))
        table.send("japan", japan.draw())
        table.run()
        table.host.export(kept / "archive.zip")
        write_zip(kept, file)


def letters(game, file):
    """Play on from a frozen game to its end, and keep every letter and command in order."""
    story = []

    def to_seat(path):
        story.append(["open", path.parent.name, path.read_text("utf-8")])
        for reply in seats[path.parent.name].open(path)[0].wrote:
            if reply.suffix == ".pbem":
                to_host(reply)

    def to_host(path):
        story.append(["submit", path.parent.parent.name, path.read_text("utf-8")])
        for reply in host.submit(path)[0].wrote:
            to_seat(reply)

    def command(name):
        story.append([name, "", ""])
        done = getattr(host, name)()
        for path in getattr(done, "files", done).values():
            to_seat(path)

    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(game) as frozen:
        frozen.extractall(scratch)
        host = Host(Path(scratch, "host"))
        seats = {side: Seat(Path(scratch, side)) for side in host.status().sides}
        *_, last = seats.values()
        command("pause")
        command("resume")
        to_host(last.ask())
        last.suggest(1)
        to_host(last.seal().file)
        while host.status().exchange == HALFWAY:
            command("run")
        if not host.status().over:
            to_host(last.resign("Enough"))
            command("run")
    write_json(file, story)


def games(scenario, file):
    """Whole games under a mix of options and players: their orders, and a hash of each result."""
    played = []
    for seed in range(GAMES.get(scenario, USUAL_GAMES)):
        rules = catalog.load_scenario(scenario)
        if seed % 8 >= 4 or seed == 1:
            with suppress(Refusal):
                rules = catalog.load_scenario(scenario, sample(rules.options, Random(seed)))
        position, orders = set_up(rules, dice_for(seed, 0)), []
        hashes = [position_hash(position)]
        while position.outcome is None and position.exchange < LONGEST_RECORDED:
            sent = submissions(rules, position, mixed_players(rules, seed + 2), seed)
            orders.append({side: plain(each.orders) for side, each in sent.items()})
            position = play_exchange(rules, position, sent, dice_for(seed, position.exchange + 1))
            hashes.append(position_hash(position))
        played.append({"options": rules.scenario.options, "orders": orders, "hashes": hashes})
    fields = stored_fields(types_of(rules))
    write_json(
        file, {"scenario": catalog.scenario_text(scenario), "fields": fields, "games": played}
    )


def write_json(file, value):
    file.write_bytes(lzma.compress(json.dumps(value).encode()))


def main():
    wanted = {
        f"format-{FORMAT}-fields.json.xz": lambda file: write_json(file, stored_fields(RECORD)),
        f"agreements/format-{FORMAT}.zip": game_with_agreements,
    }
    for index, scenario in enumerate(catalog.scenario_names()):
        edition = catalog.load_scenario(scenario).edition
        stem = f"{scenario}-format-{FORMAT}-edition-{edition}"
        wanted[f"{stem}.zip"] = partial(zipped_game, scenario, index % 2 == 1)
        wanted[f"{scenario}-edition-{edition}-games.json.xz"] = partial(games, scenario)
        if scenario in WITH_LETTERS:
            wanted[f"{stem}-letters.json.xz"] = partial(letters, FROZEN / f"{stem}.zip")
    for name, write in wanted.items():
        if not (FROZEN / name).exists():
            write(FROZEN / name)
            print(f"Wrote {FROZEN / name}")


if __name__ == "__main__":
    main()
