"""Killed, out of room or raced, a step happens once or not at all, and can be finished."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from pbem import Host, Seat, mail_pass, verify
from tests.faults import KILLED, Child, all_at_once, disk_full_from, killed_at, no_file_over
from tests.table import Table, stored

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="these need fork()"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

TYPED = "exchange: 1\nfuel: 3\nmessage: Typed with care\n"
TWO_SIDES = """
name: pair
title: Pair
summary: The drill for two, with one round.
rules: convoy-drill
sides: [{id: north, name: North}, {id: east, name: East}]
rounds: 2
resting in round 2: east
buoys: [A, B]
boats: [Ash]
"""


def seal(table):
    return ["seal", "north"]


def submit(table):
    return ["submit", "host", table.seats["north"].seal().file]


def run(table):
    table.order("north")
    return ["run", "host"]


def open_(table):
    table.order("north")
    return ["open", "north", table.host.run().files["north"]]


def mail_the_host(table):
    table.seats["north"].seal()
    mail_pass(["north"], paths={"shared_folder": "sync"})
    return ["mail", "host", "--shared", "sync"]


def mail_the_seat(table):
    table.order("north")
    mail_pass(["host"], paths={"shared_folder": "sync"})
    return ["mail", "north", "--shared", "sync"]


every_command = pytest.mark.parametrize(
    "command", [seal, submit, run, open_, mail_the_host, mail_the_seat]
)


class Trial:
    """A game in which East has sent its orders and North has typed its own."""

    def __init__(self, root, command):
        self.root, self.saved = root, root.with_name("saved")
        (root / "sync").mkdir()
        (root / "pair.yaml").write_text(TWO_SIDES, "utf-8")
        self.table = Table(root, root / "pair.yaml")
        for party in ("host", "north"):
            mail_pass([party], paths={"shared_folder": "sync"})
        for file in root.glob("sync/*/*"):
            file.unlink()
        self.table.order("east")
        self.table.seats["north"].form.write_text(TYPED, "utf-8")
        self.words = command(self.table)
        shutil.copytree(root, self.saved)
        self.before = self.progress()
        assert Child(self.words).wait().status == 0
        self.after = self.progress()
        assert self.after != self.before
        self.finished = self.finish()

    def start_again(self):
        for folder in ("host", "north", "east", "sync"):
            shutil.rmtree(self.root / folder)
            shutil.copytree(self.saved / folder, self.root / folder)

    def progress(self):
        host, seat = stored(self.root / "host"), stored(self.root / "north")
        return tuple(map(len, (host["letters"], host["entries"], seat["sent"], seat["entries"])))

    def check_and_finish(self):
        reached = self.progress()
        steps = zip(self.before, reached, self.after, strict=True)
        assert all(now in (before, after) for before, now, after in steps)
        # Any command finishes a step that was taken, and one that was not is simply given again.
        Host("host").status(), Seat("north").status()
        if reached != self.after or self.words[0] == "mail":
            again = Child(self.words).wait()
            assert again.status == 0, again.said
        assert self.progress() == self.after
        assert self.finish() == self.finished

    def finish(self):
        """With only the files on the disk, play to the end, and say what everyone then has."""
        north, host = self.table.seats["north"], self.table.host
        for party in (host, north):
            rows = stored(party.folder, but=())["outbox"]
            assert len(rows) == len(list(party.folder.glob("outbox/**/*.pbem")))
        if self.words[:2] == ["mail", "host"]:
            assert list(Path("sync/to-north").glob("*report-1*"))
        if north.status().exchange == 2:
            assert "exchange: 2" in north.form.read_text("utf-8")
            assert Path("north/reports/001/report.html").is_file()
        elif host.status().exchange == 1:
            host.submit(max(north.folder.glob("outbox/*.pbem")))
            host.run()
        for side, seat in self.table.seats.items():
            seat.open(max(host.folder.glob(f"outbox/{side}/*report*")))
        host.submit(north.seal().file)
        host.run()
        archive = self.root / "archive.zip"
        archive.unlink(missing_ok=True)
        verdict = verify(host.export(archive), seat="north")
        drafts = [file.read_text("utf-8") for file in north.folder.glob("drafts/*.yaml")]
        assert set(drafts) == {TYPED}
        return verdict.outcome, verdict.replayed, self.table.report("east", "view.json")


@pytest.fixture
def trial(tmp_path, command, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    return Trial(tmp_path / "game", command)


@every_command
def test_killed_at_each_write(trial):
    for number in count():
        trial.start_again()
        ending = Child(trial.words, killed_at(number)).wait()
        if ending.status != KILLED:
            break
        trial.check_and_finish()
    assert (ending.status, number > 4) == (0, True)


@every_command
def test_the_disk_fills_at_each_write(trial):
    for number in count():
        trial.start_again()
        ending = Child(trial.words, disk_full_from(number)).wait()
        if ending.status == 0:
            break
        assert (ending.status, "room" in ending.said) == (1, True), ending.said
        trial.check_and_finish()
    assert number > 2


@every_command
def test_the_system_refuses_to_write_part_of_the_way_through(trial):
    for size in (0, 20_000):
        trial.start_again()
        ending = Child(trial.words, no_file_over(size)).wait()
        assert (ending.status, "room" in ending.said) == (1, True), ending.said
        trial.check_and_finish()


@every_command
def test_two_at_once(trial):
    for _ in range(2):
        trial.start_again()
        endings = all_at_once(trial.words, trial.words)
        statuses = sorted(each.status for each in endings)
        assert statuses in {"run": [[0, 1]], "mail": [[0, 0], [0, 1]]}.get(trial.words[0], [[0, 0]])
        if trial.words[0] == "seal":
            # Sealing twice is two revisions by design, and they must not share a number.
            assert len({row[3] for row in stored(Path("north"))["sent"] if row[2] == "orders"}) == 2
        else:
            assert trial.progress() == trial.after
        assert trial.finish() == trial.finished
