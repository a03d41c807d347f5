"""Files are lost, late, doubled and out of order, and a seat is copied. The game goes on."""

import json
import shutil
import zipfile
from collections import Counter
from random import Random

import pytest

from pbem import Refusal, Seat, verify
from tests.table import Table

MOST_DAYS = 300


class BadPost:
    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.seats = {side: [seat] for side, seat in table.seats.items()}
        self.in_transit = []
        self.mishaps = Counter()

    def post(self, to, file):
        fate = self.rng.choices(["lost", "doubled", "sent"], [3, 2, 5])[0]
        self.mishaps[fate] += 1
        self.in_transit += [(to, file.read_bytes())] * {"lost": 0, "doubled": 2, "sent": 1}[fate]

    def deliver_some(self):
        self.rng.shuffle(self.in_transit)
        arriving = self.rng.randint(0, len(self.in_transit))
        today, self.in_transit = self.in_transit[:arriving], self.in_transit[arriving:]
        for to, content in today:
            receiver = (
                self.table.host.submit if to == "host" else self.rng.choice(self.seats[to]).open
            )
            (delivery,) = receiver(content)
            self.mishaps[delivery.fate] += 1
            assert to == "host" or delivery.fate != "refused", delivery.text
            for file in delivery.wrote:
                if file.suffix == ".pbem":
                    self.post(file.parent.name if to == "host" else "host", file)

    def players_act(self):
        """Each seals when orders are due, sometimes thinks again, and resends if left waiting."""
        for seat in (seat for copies in self.seats.values() for seat in copies):
            status = seat.status()
            if status.orders_due or (
                status.sealed and not status.locked and self.rng.random() < 0.15
            ):
                self.post("host", seat.seal(f"fuel: {self.rng.randrange(10)}").file)
            elif not status.over and self.rng.random() < 0.3:
                self.post("host", seat.outbox()[-1])

    def host_acts(self):
        try:
            played = self.table.host.run(force=self.rng.random() < 0.1)
        except Refusal:
            return
        for side, file in played.files.items():
            self.post(side, file)

    def play(self):
        everyone = self.seats.values()
        for day in range(MOST_DAYS):
            if all(seat.status().over for copies in everyone for seat in copies):
                return
            if day == 8:
                copy = shutil.copytree(self.table.root / "north", self.table.root / "laptop")
                self.seats["north"].append(Seat(copy))
            self.players_act()
            self.deliver_some()
            self.host_acts()
        pytest.fail("the game stalled")


@pytest.mark.parametrize("two_step", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_game_always_goes_on_and_every_receipt_stays_true(tmp_path, seed, two_step):
    table = Table(tmp_path, start=False, two_step=two_step)
    post = BadPost(table, Random(seed))
    post.play()
    assert min(post.mishaps[each] for each in ("lost", "doubled", "repeated")) > 0

    archive = table.host.export(tmp_path / "archive.zip")
    with zipfile.ZipFile(archive) as files:
        letters = [
            json.loads(files.read(n))
            for n in files.namelist()
            if "/letters/" in n and n.endswith(".json")
        ]
    counted = {(each["sender"], each["exchange"]): each["revision"] for each in letters}
    for side, copies in post.seats.items():
        for seat in copies:
            voided = dict(verify(archive, seat=seat.folder).rulings)
            promises = {r.exchange: r.promises for r in seat.evidence().receipts if r.promises}
            assert all(n in voided or counted[side, n] >= least for n, least in promises.items())


def test_one_report_makes_up_for_those_that_were_lost(table):
    table.order("north", "fuel: 1")
    for _ in range(2):
        for side in ("east", "south", "west"):
            table.order(side, "message: Are you there?")
        reports = table.host.run(force=True).files
        for side in ("east", "south", "west"):
            table.deliver(side, reports[side])
    table.deliver("north", reports["north"])
    assert "Are you there?" in (table.root / "north/reports/001/report.txt").read_text("utf-8")
    assert table.seats["north"].status().exchange == 3
