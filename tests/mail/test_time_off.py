"""Pauses, later deadlines and holidays that the players arrange, under an unattended host."""

import json
import time
import zipfile
from pathlib import Path

import pytest

from pbem import Host, Refusal, Schedule, Seat, verify
from tests.docs import outside_verifier
from tests.mail.timed_game import DAY, DUE, HOUR, START, TimedGame


class Game(TimedGame):
    def __init__(self, root, monkeypatch):
        self.now = START
        monkeypatch.setattr(time, "time", lambda: self.now)
        super().__init__(root, "coral-sea", holiday_days=10)
        self.poll(START)

    def poll(self, at, **how):
        self.now = at
        return super().poll(at, **how)

    def write(self, at, side, deed, *words):
        self.now = at
        self.arrive(getattr(self.seats[side], deed)(*words), at)

    def says(self, at, side, deed, *words):
        self.write(at, side, deed, *words)
        return self.poll(at)

    @property
    def deadline(self):
        (due,) = {each.status().deadline for each in (self.host, *self.seats.values())}
        return due


@pytest.fixture
def game(tmp_path, monkeypatch):
    return Game(tmp_path, monkeypatch)


def test_a_pause_needs_everyone_and_gives_back_the_time_that_was_left(game):
    game.says(START + DAY, "allies", "propose_pause", "2027-01-16 10:00")
    assert game.deadline == DUE
    (offer,) = game.seats["japan"].status().negotiations.offers
    assert offer.text == "Allies offers a pause until Saturday 16 January, 10:00 UTC."
    game.says(START + DAY, "japan", "accept")
    assert game.deadline == START + 11 * DAY + 2 * DAY
    assert "paused until Saturday 16 January" in game.seats["allies"].status().deadline_text
    game.seal(START + DAY, "allies")
    assert "Reminded" not in game.poll(START + 10 * DAY)
    with pytest.raises(Refusal, match="nobody is late before Saturday 16 January"):
        game.host.run(force=True)
    assert "japan missed it" in game.poll(START + 13 * DAY + 60)
    game.host.end("Enough")
    archive = game.host.export(game.root / "archive.zip")
    assert outside_verifier.verify(archive)
    powers = [ruling.power for _, ruling in verify(archive).rulings]
    assert powers == ["offer", "acceptance", "agreement", "ending"]
    assert "until" not in json.dumps(json.loads(game.report("japan", "view.json"))["rulings"])


def test_a_shorter_pause_ends_a_long_one_but_not_a_holiday(game):
    game.says(START, "allies", "propose_pause", "300 days")
    game.says(START, "japan", "accept")
    with pytest.raises(Refusal, match="by agreeing a shorter one"):
        game.host.resume(now=START)
    game.says(START + DAY, "japan", "take_holiday", 4)
    game.says(START + DAY, "allies", "propose_pause", "1 day")
    assert game.deadline == DUE + 300 * DAY
    game.says(START + DAY, "japan", "accept")
    assert game.deadline == DUE + 5 * DAY


def test_an_exchange_with_everyone_in_is_played_and_the_next_period_begins_after_the_pause(game):
    game.says(START, "allies", "propose_pause", "10 days")
    game.says(START, "japan", "accept")
    game.seal(START + HOUR, "allies", "japan")
    game.poll(START + HOUR)
    assert (game.exchange, game.deadline) == (2, START + 13 * DAY)


def test_crossing_offers_of_different_dates_leave_the_later_to_arrive_standing(game):
    game.write(START + 1, "allies", "propose_pause", "2027-01-20")
    game.write(START + 2, "japan", "propose_pause", "2027-01-25")
    game.poll(START + 3)
    (offer,) = game.seats["allies"].status().negotiations.offers
    assert (game.deadline, offer.is_ours, "25 January" in offer.text) == (DUE, False, True)


def test_a_later_deadline_runs_from_the_present_one(game):
    game.says(START + HOUR, "allies", "propose_deadline", "2 days")
    game.says(START + 2 * HOUR, "japan", "accept")
    assert game.deadline == DUE + 2 * DAY
    with pytest.raises(Refusal, match="The deadline is already Sunday 10 January"):
        game.seats["japan"].propose_deadline("2027-01-09")


def test_consent_that_comes_after_the_deadline_fell_serves_the_next_exchange(game):
    game.says(START, "japan", "propose_deadline", "9 days")
    game.seal(START, "allies")
    game.write(DUE + HOUR, "allies", "accept")
    assert "japan missed it" in game.poll(DUE + 2 * HOUR)
    assert (game.exchange, game.deadline) == (2, DUE + 9 * DAY)


def test_a_holiday_that_came_in_time_saves_a_deadline_however_late_the_pass(game):
    game.seal(START, "allies")
    game.write(DUE - HOUR, "japan", "take_holiday", 4)
    game.poll(DUE + DAY)
    assert (game.exchange, game.deadline) == (1, DUE + 4 * DAY)
    (alert,) = game.seats["allies"].status().alerts
    assert alert.text == "Japan took a holiday of 4 days."


def test_holidays_follow_on_for_one_player_overlap_for_two_and_run_out(game):
    game.says(START, "japan", "take_holiday", 4)
    game.says(START, "japan", "take_holiday", 3)
    game.says(START, "allies", "take_holiday", 5)
    assert game.deadline == DUE + 7 * DAY
    japan = game.seats["japan"]
    assert japan.status().negotiations.holiday_left == 3
    with pytest.raises(Refusal, match="You have 3 days of holiday left"):
        japan.take_holiday(4)
    letter = game.read(japan.take_holiday(3), "host")
    greedy = game.forge(letter, signer="japan", reader="host", days=4)
    assert "3 days of holiday left" in game.host.submit(greedy)[0].text


def test_an_offer_whose_date_has_passed_cannot_be_accepted(game):
    game.says(START, "allies", "propose_pause", "1 day")
    acceptance = game.seats["japan"].accept()
    game.arrive(acceptance, START + 2 * DAY)
    assert "not within the coming year" in game.poll(START + 2 * DAY)
    assert (game.deadline, game.seats["allies"].status().negotiations.offers) == (DUE, ())


def test_no_orders_are_said_to_be_due_once_a_draw_is_agreed(game):
    game.says(START, "allies", "draw")
    (delivery,) = game.host.submit(game.seats["japan"].draw())
    (bulletin,) = (each for each in delivery.wrote if each.parent.name == "allies")
    (news,) = game.seats["allies"].open(bulletin)
    assert news.text == "Japan accepted a draw. All have agreed to a draw."


def test_a_drawn_game_ends_though_the_host_has_paused_it(game):
    game.host.pause(now=START)
    game.says(START, "allies", "draw")
    game.says(START, "japan", "draw")
    assert game.seats["allies"].status().over


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"holiday_days": 5}, "this game has none"),
        ({"holiday_days": -1, "schedule": Schedule.read("1 day")}, "cannot have -1 days"),
        ({"claim_after": 2, "missed_turn": "wait"}, "does not wait for it"),
        ({"claim_after": 0}, "only after one miss or more"),
        ({"rated": True, "host_plays": "japan"}, "cannot be rated"),
    ],
)
def test_terms_that_make_no_sense_are_refused(tmp_path, terms, cause):
    with pytest.raises(Refusal, match=cause):
        Host.new(tmp_path / "game", "coral-sea", **terms)


def test_a_game_whose_loser_could_force_a_ruling_cannot_be_rated(tmp_path):
    with pytest.raises(Refusal, match="on the table cannot be rated"):
        Host.new(tmp_path / "game", "solomons", options={"battles": "table"}, rated=True)


def test_a_game_of_the_first_format_says_that_it_has_no_agreements(tmp_path, pbem):
    with zipfile.ZipFile(
        Path(__file__).parents[1] / "frozen/coral-sea-format-1-edition-1.zip"
    ) as z:
        z.extractall(tmp_path)
    before = Seat(tmp_path / "japan").outbox()
    for words in (["draw"], ["propose", "pause", "2d"], ["holiday", "2"], ["claim"], ["accept"]):
        assert "begun with pbem 0.1.0" in pbem(words[0], "japan", *words[1:], status=1).output
    assert Seat(tmp_path / "japan").outbox() == before
