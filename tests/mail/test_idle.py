"""A pass skips the games that have nothing to do, and never one that has."""

import pytest

from pbem import Host, Schedule, Seat, mail_pass
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.game_pass import GamePass
from tests.table import Table

HOUR = 3600


class Round:
    def __init__(self, root, monkeypatch):
        self.root, self.now, self.visited = root, 2_000_000_000, []
        (root / "sync").mkdir()
        visit = HostCorrespondence.advance

        def noting(host, *words, **how):
            self.visited.append(host.folder.path)
            return visit(host, *words, **how)

        monkeypatch.setattr(HostCorrespondence, "advance", noting)

    def make(self, *folders):
        self.visited.clear()
        paths = {"shared_folder": self.root / "sync"}
        return [note.text for note in mail_pass(folders, paths=paths, clock=lambda: self.now)]

    def settle(self, *folders):
        for _ in range(3):
            self.make(*folders)
        assert self.visited == []


@pytest.fixture
def passes(tmp_path, monkeypatch):
    return Round(tmp_path, monkeypatch)


def test_only_the_game_that_a_letter_is_for_wakes(passes, tmp_path):
    busy, quiet = Table(tmp_path / "busy"), Table(tmp_path / "quiet")
    passes.settle(busy.host.folder, quiet.host.folder)
    busy.seats["north"].seal()
    passes.make(busy.seats["north"].folder)
    assert "north: orders" in " ".join(passes.make(busy.host.folder, quiet.host.folder))
    assert set(passes.visited) == {busy.host.folder}


def test_time_wakes_it_for_the_reminder_and_for_the_deadline(passes, tmp_path):
    table = Table(tmp_path, schedule=Schedule.read("10h", reminder="2h"))
    table.order("north")
    passes.settle(table.host.folder)
    due = table.host.status().deadline
    for moment, what in ((due - 2 * HOUR, "Reminded east."), (due + 1, "Played exchange 1.")):
        passes.now = moment - 1
        passes.settle(table.host.folder)
        passes.now = moment
        assert any(note.startswith(what) for note in passes.make(table.host.folder))


def test_orders_submitted_by_hand_wake_it_even_in_the_middle_of_a_pass(passes, table, monkeypatch):
    for side in ("north", "east", "south"):
        table.order(side)
    passes.make(table.host.folder)
    set_idle = GamePass.set_idle
    with monkeypatch.context() as patched:
        patched.setattr(
            GamePass, "set_idle", lambda *words: (table.order("west"), set_idle(*words))
        )
        passes.make(table.host.folder)
    assert "Played exchange 1." in passes.make(table.host.folder)


def test_the_hosts_own_orders_wake_it(passes, tmp_path):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="japan")
    host.submit(Seat.join(tmp_path / "friend", host.outbox()[0]).outbox()[0])
    passes.settle(host.folder)
    Seat(host.folder / "japan").seal()
    assert "japan: orders" in passes.make(host.folder)[0]
