"""Deadlines, reminders and pauses, under an injected clock."""

import os
import time

import pytest

from pbem import Host, Refusal, Schedule, Seat, mail_pass, verify
from tests.mail.timed_game import DAY, DUE, HOUR, SIDES, START, TimedGame


def test_every_side_is_told_the_deadline(timed):
    assert timed.host.status().deadline == timed.seats["east"].status().deadline == DUE
    assert "Orders for exchange 1 are due Friday 8 January, 10:00 UTC." in timed.report("east")


def test_the_clock_starts_when_the_report_was_really_sent(tmp_path):
    timed = TimedGame(tmp_path)
    (timed.shared / "to-west").write_text("in the way", "utf-8")
    paths = {"maildir": timed.maildir, "shared_folder": timed.shared}
    assert any(
        n.is_trouble for n in mail_pass([timed.host.folder], paths=paths, clock=lambda: START)
    )
    assert (timed.exchange, timed.host.status().deadline) == (1, None)
    (timed.shared / "to-west").unlink()
    timed.poll(START + 9 * DAY)
    assert (timed.exchange, timed.host.status().deadline) == (1, DUE + 9 * DAY)
    assert timed.seats["north"].status().deadline == DUE + 9 * DAY


def test_it_runs_early_once_all_are_in(timed):
    timed.seal(START + HOUR, *SIDES)
    assert "Played exchange 1" in timed.poll(START + 2 * HOUR)
    assert timed.host.status().deadline == DUE + 2 * HOUR


def test_a_draft_holds_it_off_until_the_deadline_and_then_counts(timed):
    timed.seal(START + HOUR, "east", "south", "west")
    timed.seal(START + HOUR, "north", orders="fuel: 1", draft=True)
    assert "Played" not in timed.poll(DUE)
    with pytest.raises(Refusal, match="only draft orders from north"):
        timed.host.run()
    assert "Played exchange 1" in timed.poll(DUE + 1)
    assert (timed.seats["north"].view().orders["fuel"], timed.seats["north"].view().absent) == (
        1,
        (),
    )


def test_final_orders_lift_the_hold(timed):
    timed.seal(START + HOUR, *SIDES, draft=True)
    timed.poll(START + HOUR)
    timed.seal(START + 2 * HOUR, *SIDES)
    assert "Played exchange 1" in timed.poll(START + 2 * HOUR)


def test_only_late_sides_are_reminded_and_only_once(timed):
    timed.seal(START + HOUR, "north", "east", "south")
    assert "Reminded" not in timed.poll(DUE - DAY - 1)
    assert timed.poll(DUE - DAY).count("Reminded") == 1
    assert [file.parent.name for file in timed.root.glob("host/outbox/*/*reminder*")] == ["west"]
    assert timed.poll(DUE - HOUR) == ""


def test_lateness_goes_by_arrival_and_not_by_date_or_by_when_we_polled(timed):
    timed.arrive(timed.seats["north"].seal().file, DUE - 1, Date="Fri, 1 Jan 2038 00:00:00 +0000")
    timed.arrive(timed.seats["east"].seal().file, DUE + 1, Date="Tue, 5 Jan 2027 11:00:00 +0000")
    said = timed.poll(DUE + 2 * DAY)
    assert timed.seats["north"].view().absent == ("east", "south", "west")
    assert "already been closed" in said
    assert "East missed this exchange, so standing orders were played." in timed.report("north")
    assert timed.host.status().deadline == DUE + 5 * DAY


def test_orders_count_during_grace(tmp_path):
    timed = TimedGame(tmp_path, grace="6h")
    timed.poll(START)
    timed.seal(START + HOUR, "north", "east")
    assert "Reminded south" in timed.poll(DUE + HOUR)
    timed.seal(DUE + 6 * HOUR, "south")
    assert "west missed it" in timed.poll(DUE + 6 * HOUR + 1)
    assert timed.seats["south"].view().absent == ("west",)


def test_no_deadline_falls_while_the_mailbox_cannot_be_read(timed):
    timed.seal(START + HOUR, "north")
    timed.poll(START + HOUR)
    timed.seal(DUE - HOUR, "east")
    away = timed.maildir.rename(timed.root / "away")
    timed.poll(DUE + HOUR, trouble=True)
    assert timed.exchange == 1
    away.rename(timed.maildir)
    timed.poll(DUE + 2 * HOUR)
    assert timed.seats["east"].view().absent == ("south", "west")


def test_the_policy_can_be_to_wait(tmp_path):
    timed = TimedGame(tmp_path, missed_turn="wait")
    timed.poll(START)
    timed.seal(START + HOUR, "north", "east", "south")
    assert "Played" not in timed.poll(DUE + 30 * DAY)
    timed.seal(DUE + 31 * DAY, "west")
    assert "Played exchange 1" in timed.poll(DUE + 31 * DAY)


def test_if_nobody_sends_orders_the_game_pauses_until_somebody_does(timed):
    assert "Paused because nobody has answered" in timed.poll(DUE + 1)
    assert "The game is paused." in timed.report("west")
    assert timed.poll(DUE + 20 * DAY) == ""
    timed.seal(DUE + 21 * DAY, "north")
    assert "Resumed" in timed.poll(DUE + 21 * DAY)
    assert (timed.exchange, timed.seats["west"].status().deadline) == (1, DUE + 24 * DAY)


def test_a_pause_stops_the_clock_and_gives_back_the_time_left(timed):
    timed.host.pause(now=START + DAY)
    timed.seal(START + 5 * DAY, "north")
    assert "Played" not in timed.poll(START + 10 * DAY)
    timed.host.resume(now=START + 10 * DAY)
    assert "Played" not in timed.poll(START + 12 * DAY)
    assert timed.seats["east"].status().deadline == START + 12 * DAY
    assert "Played exchange 1" in timed.poll(START + 12 * DAY + 1)


def test_an_extension_moves_the_deadline_and_is_announced(pbem, timed, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: START + HOUR)
    timed.seal(START + HOUR, "north")
    assert "Sunday 10 January" in pbem("extend", "host", "2", "days").stdout
    assert "Played" not in timed.poll(DUE + DAY)
    assert "due Sunday 10 January" in timed.report("east")
    assert "Played exchange 1" in timed.poll(DUE + 2 * DAY + 1)


def test_the_second_step_needs_no_human_and_has_a_deadline_of_its_own(tmp_path):
    timed = TimedGame(tmp_path, two_step=True, forfeit_after=2)
    timed.poll(START)
    now = START
    while not timed.host.status().over:
        timed.seal(now + HOUR, "north", "east", "south")
        now = (
            timed.host.status().deadline + 1 if timed.host.status().waiting_for[3:] else now + HOUR
        )
        assert "called for keys" in timed.poll(now)
        assert timed.seats["north"].status().deadline_text.startswith("Keys for exchange")
        now += HOUR
        assert "Played" in timed.poll(now)
    rulings = verify(timed.host.export(tmp_path / "a.zip"), seat=tmp_path / "west").rulings
    assert [(exchange, ruling.power, ruling.side) for exchange, ruling in rulings] == [
        (3, "forfeit", "west")
    ]


def test_a_draft_can_be_made_final_during_grace(tmp_path):
    timed = TimedGame(tmp_path, grace="6h")
    timed.poll(START)
    timed.seal(START + HOUR, *SIDES, orders="fuel: 1", draft=True)
    assert "Played" not in timed.poll(DUE + HOUR)
    timed.seal(DUE + 2 * HOUR, *SIDES, orders="fuel: 2")
    timed.poll(DUE + 2 * HOUR)
    assert timed.seats["north"].view().orders["fuel"] == 2


def test_a_resignation_ends_a_game_that_was_paused_for_silence(timed):
    timed.poll(DUE + 1)
    for side in SIDES[1:]:
        timed.arrive(timed.seats[side].resign(), DUE + DAY)
    assert "Ended the game by resignation" in timed.poll(DUE + DAY)


def test_an_extension_never_shortens_the_time_or_lies_in_the_past(timed):
    timed.poll(DUE + 1)
    timed.host.extend("2h", now=DUE + DAY)
    timed.seal(DUE + 2 * DAY, "north")
    timed.poll(DUE + 2 * DAY)
    assert timed.host.status().deadline == DUE + 5 * DAY + 2 * HOUR
    timed.host.extend("1 day", now=DUE + 9 * DAY)
    assert timed.host.status().deadline == DUE + 10 * DAY


def test_no_clock_runs_while_a_side_is_vacant(timed):
    timed.seal(START + HOUR, "north")
    timed.host.replace("west", "Vanished")
    timed.poll(START + 2 * HOUR)
    assert timed.host.status().deadline is timed.seats["east"].status().deadline is None
    timed.host.hand_over("west", "Nobody came")
    assert "Played" not in timed.poll(START + 20 * DAY)
    assert timed.host.status().deadline == timed.seats["east"].status().deadline == DUE + 20 * DAY


def test_a_fetched_mail_is_timed_by_the_server_that_got_it(timed):
    message = (
        "Received: from imap.example.org by home with IMAP; Sat, 9 Jan 2027 10:00:00 +0000\n"
        "Received: from friend by mx.example.org; Fri, 8 Jan 2027 09:59:00 +0000\n"
        "Received: from forged by the sender; Mon, 11 Jan 2027 00:00:00 +0000\n\n"
    )
    file = timed.maildir / "new/fetched"
    file.write_text(message + timed.seats["east"].seal().file.read_text("utf-8"), "utf-8")
    os.utime(file, (DUE + DAY, DUE + DAY))
    timed.seal(START + HOUR, "north")
    timed.poll(DUE + DAY)
    assert timed.seats["east"].view().absent == ("south", "west")


def test_no_deadline_falls_in_a_pass_with_no_mailbox(timed):
    timed.order("north")
    mail_pass([timed.host.folder], paths={"drafts": timed.root / "drafts"}, clock=lambda: DUE + DAY)
    assert timed.exchange == 1


def test_a_shared_folder_that_has_gone_is_not_made_again(timed):
    timed.shared.rename(timed.root / "away")
    timed.host.extend("1h", now=START)
    timed.poll(START + HOUR, trouble=True)
    assert not timed.shared.exists()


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
