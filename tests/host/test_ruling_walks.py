"""Seeded walks through rulings, missed turns and late files. An honest game always verifies."""

from contextlib import suppress
from random import Random

import pytest

from pbem import Refusal, Seat, verify
from tests.table import Table

POLICIES = [
    {"missed_turn": "wait"},
    {"missed_turn": "computer"},
    {"missed_turn": "standing orders", "forfeit_after": 2},
]


class Walk:
    def __init__(self, table, rng):
        self.table, self.host, self.rng = table, table.host, rng
        self.seats, self.post = list(table.seats.values()), []

    def step(self):
        host, rng = self.host, self.rng
        side = rng.choice(sorted(self.table.seats))
        seat = self.table.seats[side]
        choices = {
            lambda: {side: seat.seal().file}: 12,
            lambda: host.run(force=rng.random() < 0.6).files: 8,
            lambda: {side: seat.resign()}: 0.4,
            lambda: host.look("Curious").step.files: 0.4,
            lambda: host.amend("Mending", {"flotillas/west/score": 3}).files: 0.5,
            lambda: host.rerun("Again").files: 0.5,
            lambda: host.hand_over(side, "Gone").files: 0.7,
            lambda: host.replace(side, "Lost").files: 0.7,
        }
        with suppress(Refusal):
            self.post += rng.choices(list(choices), list(choices.values()))[0]().values()
        while self.post and rng.random() < 0.9:
            self.carry(self.post.pop(rng.randrange(len(self.post))))

    def carry(self, file):
        side = file.parent.name
        if "invitation" in file.name:
            seat = self.table.seats[side] = Seat.join(
                self.table.root / f"seat {len(self.seats)}", file
            )
            self.seats.append(seat)
            self.post += seat.outbox()
            return
        receive = self.host.submit if side == "outbox" else self.table.seats[side].open
        for delivery in receive(file):
            assert "which is proof" not in delivery.text
            self.post += [each for each in delivery.wrote if each.suffix == ".pbem"]


@pytest.mark.parametrize("seed", range(6))
def test_an_honest_game_verifies_with_every_seat_that_played(tmp_path, seed):
    table = Table(tmp_path, two_step=seed % 2 == 0, **POLICIES[seed % 3])
    walk = Walk(table, Random(seed))
    for _ in range(70):
        walk.step()
    with suppress(Refusal):
        table.host.end("Time")
    archive = table.host.export(tmp_path / "archive.zip")
    verdicts = [verify(archive, seat=seat.folder) for seat in walk.seats if seat.status().report]
    assert {verdict.seat for verdict in verdicts if verdict.replayed} == set(table.seats)
