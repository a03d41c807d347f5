"""An unattended host under an injected clock, reading a Maildir and writing to a shared folder."""

import os
import time
from datetime import datetime
from email.message import EmailMessage

import pytest

from pbem import Host, Refusal, Schedule, Seat, mail_pass, verify
from tests.table import Table

HOUR, DAY = 3600, 86400
START = int(datetime.fromisoformat("2027-01-05T10:00Z").timestamp())
DUE = START + 3 * DAY
SIDES = ("north", "east", "south", "west")


class Club(Table):
    def __init__(self, root, *, grace="0", **terms):
        super().__init__(root, start=False, schedule=Schedule.read("3 days", grace=grace), **terms)
        self.maildir, self.shared = root / "Maildir", root / "shared"
        for folder in (self.maildir / "new", self.maildir / "cur", self.shared):
            folder.mkdir(parents=True)
        for seat in self.seats.values():
            self.arrive(seat.outbox()[0], START - HOUR)

    def arrive(self, file, at, **headers):
        message = EmailMessage()
        for name, value in headers.items():
            message[name.replace("_", "-")] = value
        message.set_content(file.read_text("utf-8"))
        path = self.maildir / "new" / f"{at}.{len(list(self.maildir.glob('*/*')))}"
        path.write_bytes(bytes(message))
        os.utime(path, (at, at))

    def seal(self, at, *sides, **how):
        for side in sides:
            self.arrive(self.seats[side].seal(**how).file, at)

    def poll(self, at, *, trouble=False):
        """A pass of the host's. Seats open what it sent, and any key arrives a minute later."""
        paths = {"maildir": self.maildir, "shared_folder": self.shared}
        notes = mail_pass([self.host.folder], paths=paths, clock=lambda: at)
        assert any(note.is_trouble for note in notes) == trouble, notes
        for file in sorted(self.shared.glob("to-*/*")):
            for wrote in self.deliver(file.parent.name.removeprefix("to-"), file).wrote:
                if wrote.suffix == ".pbem":
                    self.arrive(wrote, at + 60)
            file.unlink()
        return " ".join(note.text for note in notes)

    @property
    def exchange(self):
        return self.host.status().exchange


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    club.poll(START)
    return club


def test_every_side_is_told_the_deadline(club):
    assert club.host.status().deadline == club.seats["east"].status().deadline == DUE
    assert "Orders for exchange 1 are due Friday 8 January, 10:00 UTC." in club.report("east")


def test_the_clock_starts_when_the_report_was_really_sent(tmp_path):
    club = Club(tmp_path)
    (club.shared / "to-west").write_text("in the way", "utf-8")
    paths = {"maildir": club.maildir, "shared_folder": club.shared}
    assert any(
        n.is_trouble for n in mail_pass([club.host.folder], paths=paths, clock=lambda: START)
    )
    assert (club.exchange, club.host.status().deadline) == (1, None)
    (club.shared / "to-west").unlink()
    club.poll(START + 9 * DAY)
    assert (club.exchange, club.host.status().deadline) == (1, DUE + 9 * DAY)
    assert club.seats["north"].status().deadline == DUE + 9 * DAY


def test_it_runs_early_once_all_are_in(club):
    club.seal(START + HOUR, *SIDES)
    assert "Played exchange 1" in club.poll(START + 2 * HOUR)
    assert club.host.status().deadline == DUE + 2 * HOUR


def test_a_draft_holds_it_off_until_the_deadline_and_then_counts(club):
    club.seal(START + HOUR, "east", "south", "west")
    club.seal(START + HOUR, "north", orders="fuel: 1", draft=True)
    assert "Played" not in club.poll(DUE)
    with pytest.raises(Refusal, match="only draft orders from north"):
        club.host.run()
    assert "Played exchange 1" in club.poll(DUE + 1)
    assert (club.seats["north"].view().orders["fuel"], club.seats["north"].view().absent) == (1, ())


def test_final_orders_lift_the_hold(club):
    club.seal(START + HOUR, *SIDES, draft=True)
    club.poll(START + HOUR)
    club.seal(START + 2 * HOUR, *SIDES)
    assert "Played exchange 1" in club.poll(START + 2 * HOUR)


def test_only_late_sides_are_reminded_and_only_once(club):
    club.seal(START + HOUR, "north", "east", "south")
    assert "Reminded" not in club.poll(DUE - DAY - 1)
    assert club.poll(DUE - DAY).count("Reminded") == 1
    assert [file.parent.name for file in club.root.glob("host/outbox/*/*reminder*")] == ["west"]
    assert club.poll(DUE - HOUR) == ""


def test_lateness_goes_by_arrival_and_not_by_date_or_by_when_we_polled(club):
    club.arrive(club.seats["north"].seal().file, DUE - 1, Date="Fri, 1 Jan 2038 00:00:00 +0000")
    club.arrive(club.seats["east"].seal().file, DUE + 1, Date="Tue, 5 Jan 2027 11:00:00 +0000")
    said = club.poll(DUE + 2 * DAY)
    assert club.seats["north"].view().absent == ("east", "south", "west")
    assert "already been closed" in said
    assert "East missed this exchange, so standing orders were played." in club.report("north")
    assert club.host.status().deadline == DUE + 5 * DAY


def test_orders_count_during_grace(tmp_path):
    club = Club(tmp_path, grace="6h")
    club.poll(START)
    club.seal(START + HOUR, "north", "east")
    assert "Reminded south" in club.poll(DUE + HOUR)
    club.seal(DUE + 6 * HOUR, "south")
    assert "west missed it" in club.poll(DUE + 6 * HOUR + 1)
    assert club.seats["south"].view().absent == ("west",)


def test_no_deadline_falls_while_the_mailbox_cannot_be_read(club):
    club.seal(START + HOUR, "north")
    club.poll(START + HOUR)
    club.seal(DUE - HOUR, "east")
    away = club.maildir.rename(club.root / "away")
    club.poll(DUE + HOUR, trouble=True)
    assert club.exchange == 1
    away.rename(club.maildir)
    club.poll(DUE + 2 * HOUR)
    assert club.seats["east"].view().absent == ("south", "west")


def test_the_policy_can_be_to_wait(tmp_path):
    club = Club(tmp_path, missed_turn="wait")
    club.poll(START)
    club.seal(START + HOUR, "north", "east", "south")
    assert "Played" not in club.poll(DUE + 30 * DAY)
    club.seal(DUE + 31 * DAY, "west")
    assert "Played exchange 1" in club.poll(DUE + 31 * DAY)


def test_if_nobody_sends_orders_the_game_pauses_until_somebody_does(club):
    assert "Paused because nobody has answered" in club.poll(DUE + 1)
    assert "The game is paused." in club.report("west")
    assert club.poll(DUE + 20 * DAY) == ""
    club.seal(DUE + 21 * DAY, "north")
    assert "Resumed" in club.poll(DUE + 21 * DAY)
    assert (club.exchange, club.seats["west"].status().deadline) == (1, DUE + 24 * DAY)


def test_a_pause_stops_the_clock_and_gives_back_the_time_left(club):
    club.host.pause(now=START + DAY)
    club.seal(START + 5 * DAY, "north")
    assert "Played" not in club.poll(START + 10 * DAY)
    club.host.resume(now=START + 10 * DAY)
    assert "Played" not in club.poll(START + 12 * DAY)
    assert club.seats["east"].status().deadline == START + 12 * DAY
    assert "Played exchange 1" in club.poll(START + 12 * DAY + 1)


def test_an_extension_moves_the_deadline_and_is_announced(pbem, club, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: START + HOUR)
    club.seal(START + HOUR, "north")
    assert "Sunday 10 January" in pbem("extend", "host", "2", "days").stdout
    assert "Played" not in club.poll(DUE + DAY)
    assert "due Sunday 10 January" in club.report("east")
    assert "Played exchange 1" in club.poll(DUE + 2 * DAY + 1)


def test_the_second_step_needs_no_human_and_has_a_deadline_of_its_own(tmp_path):
    club = Club(tmp_path, two_step=True, forfeit_after=2)
    club.poll(START)
    now = START
    while not club.host.status().over:
        club.seal(now + HOUR, "north", "east", "south")
        now = club.host.status().deadline + 1 if club.host.status().waiting_for[3:] else now + HOUR
        assert "called for keys" in club.poll(now)
        assert club.seats["north"].status().deadline_text.startswith("Keys for exchange")
        now += HOUR
        assert "Played" in club.poll(now)
    rulings = verify(club.host.export(tmp_path / "a.zip"), seat=tmp_path / "west").rulings
    assert [(exchange, ruling.power, ruling.side) for exchange, ruling in rulings] == [
        (3, "forfeit", "west")
    ]


def test_a_draft_can_be_made_final_during_grace(tmp_path):
    club = Club(tmp_path, grace="6h")
    club.poll(START)
    club.seal(START + HOUR, *SIDES, orders="fuel: 1", draft=True)
    assert "Played" not in club.poll(DUE + HOUR)
    club.seal(DUE + 2 * HOUR, *SIDES, orders="fuel: 2")
    club.poll(DUE + 2 * HOUR)
    assert club.seats["north"].view().orders["fuel"] == 2


def test_a_resignation_ends_a_game_that_was_paused_for_silence(club):
    club.poll(DUE + 1)
    for side in SIDES[1:]:
        club.arrive(club.seats[side].resign(), DUE + DAY)
    assert "Ended the game by resignation" in club.poll(DUE + DAY)


def test_an_extension_never_shortens_the_time_or_lies_in_the_past(club):
    club.poll(DUE + 1)
    club.host.extend("2h", now=DUE + DAY)
    club.seal(DUE + 2 * DAY, "north")
    club.poll(DUE + 2 * DAY)
    assert club.host.status().deadline == DUE + 5 * DAY + 2 * HOUR
    club.host.extend("1 day", now=DUE + 9 * DAY)
    assert club.host.status().deadline == DUE + 10 * DAY


def test_no_clock_runs_while_a_side_is_vacant(club):
    club.seal(START + HOUR, "north")
    club.host.replace("west", "Vanished")
    club.poll(START + 2 * HOUR)
    assert club.host.status().deadline is club.seats["east"].status().deadline is None
    club.host.hand_over("west", "Nobody came")
    assert "Played" not in club.poll(START + 20 * DAY)
    assert club.host.status().deadline == club.seats["east"].status().deadline == DUE + 20 * DAY


def test_a_fetched_mail_is_timed_by_the_server_that_got_it(club):
    message = (
        "Received: from imap.example.org by home with IMAP; Sat, 9 Jan 2027 10:00:00 +0000\n"
        "Received: from friend by mx.example.org; Fri, 8 Jan 2027 09:59:00 +0000\n"
        "Received: from forged by the sender; Mon, 11 Jan 2027 00:00:00 +0000\n\n"
    )
    file = club.maildir / "new/fetched"
    file.write_text(message + club.seats["east"].seal().file.read_text("utf-8"), "utf-8")
    os.utime(file, (DUE + DAY, DUE + DAY))
    club.seal(START + HOUR, "north")
    club.poll(DUE + DAY)
    assert club.seats["east"].view().absent == ("south", "west")


def test_no_deadline_falls_in_a_pass_with_no_mailbox(club):
    club.order("north")
    mail_pass([club.host.folder], paths={"drafts": club.root / "drafts"}, clock=lambda: DUE + DAY)
    assert club.exchange == 1


def test_a_shared_folder_that_has_gone_is_not_made_again(club):
    club.shared.rename(club.root / "away")
    club.host.extend("1h", now=START)
    club.poll(START + HOUR, trouble=True)
    assert not club.shared.exists()


class TestAHostWhoPlays:
    @pytest.fixture(autouse=True)
    def begin(self, tmp_path, monkeypatch):
        self.now, self.shared = START, tmp_path / "shared"
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.shared.mkdir()
        terms = {"host_plays": "allies", "schedule": Schedule.read("3 days"), "forfeit_after": 1}
        self.host = Host.new(tmp_path / "game", "coral-sea", **terms)
        self.host.submit(Seat.join(tmp_path / "friend", self.host.outbox()[1]).outbox()[0])
        self.poll()
        self.own = Seat(tmp_path / "game/allies")

    def poll(self):
        paths = {"shared_folder": self.shared}
        return mail_pass([self.host.folder], paths=paths, clock=lambda: self.now)

    def test_can_be_late_like_anyone(self):
        self.now = DUE + 7 * DAY
        self.own.seal()
        self.poll()
        status = self.host.status()
        assert (status.over, status.waiting_for, status.deadline) == (
            False,
            ["japan"],
            DUE + 10 * DAY,
        )

    def test_is_in_time_if_they_sealed_in_time(self):
        self.own.seal()
        self.now = DUE + 7 * DAY
        self.poll()
        assert self.host.status().outcome.winners == ("allies",)

    def test_resumes_from_the_true_time_though_the_mailbox_cannot_be_read(self):
        self.now = DUE + DAY
        self.poll()
        self.own.seal()
        self.shared = self.shared / "gone"
        self.poll()
        assert self.host.status().deadline == DUE + 4 * DAY
