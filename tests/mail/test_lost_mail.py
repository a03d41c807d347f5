"""Lost mail mends itself, with nobody stepping in."""

from itertools import pairwise

import pytest

from tests.host.test_faults import TWO_SIDES
from tests.mail.lossy_post import DAY, HOUR, Post, soak

SIDES = ("north", "east")


class Pair:
    """One game, in which the next so many mails with a word in their subject can be lost."""

    def __init__(self, post, scenario):
        self.post, self.scenario, self.losing = post, scenario, {}
        post.fate = self._fate

    def _fate(self, subject):
        for word, times in self.losing.items():
            if times and word in subject:
                self.losing[word] -= 1
                return []
        return [0]

    def begin(self, **terms):
        self.host = self.post.new_game("game", self.scenario, SIDES, **terms)
        self.wait(4)
        return self

    def seat(self, side):
        (address,) = (a for a, (_, each) in self.post.players.items() if each == side)
        return self.post.seats[address]

    def wait(self, hours):
        for _ in range(hours):
            self.post.pass_an_hour()

    def gaps(self, word):
        times = [moment for moment, subject in self.post.subjects if word in subject]
        return [(later - earlier) // HOUR for earlier, later in pairwise(times)]

    def alerts(self):
        mails = self.post.servers.sent_to(self.post.address)
        return [" ".join(m.get_content().split()) for m in mails if "needs you" in m["Subject"]]


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "pair.yaml").write_text(TWO_SIDES, "utf-8")
    return tmp_path / "pair.yaml"


@pytest.fixture
def pair(servers, tmp_path, scenario):
    with Post(servers, tmp_path, None).running() as post:
        yield Pair(post, scenario)


def test_orders_go_again_at_growing_intervals_until_there_is_a_receipt(pair):
    pair.begin(deadline="7 days").losing["] Orders"] = 4
    pair.seat("north").seal()
    pair.wait(48)
    assert pair.gaps("] Orders") == [1, 2, 4, 8]
    assert pair.seat("north").status().receipt == "accepted"


def test_in_the_last_day_they_go_every_three_hours(pair):
    pair.begin(deadline="20 hours").losing["] Orders"] = 4
    pair.seat("north").seal()
    pair.wait(12)
    assert pair.gaps("] Orders") == [1, 2, 3, 3]


def test_a_reminder_sends_them_at_once(pair, monkeypatch):
    monkeypatch.setattr("pbem.mail.smtp.SmtpOutlet.patience", 10 * DAY)
    pair.begin().losing["] Orders"] = 1
    pair.seat("north").seal()
    pair.wait(44)
    assert "north" in pair.host.status().waiting_for
    pair.wait(5)
    assert "north" not in pair.host.status().waiting_for


@pytest.mark.parametrize("lost", ["] Key", "] Call", "eceipt", "] Report for exchange 1"])
def test_a_two_step_exchange_outlives_the_loss_of_any_of_its_mails(pair, lost):
    pair.begin(two_step=True).losing[lost] = 3
    for side in SIDES:
        pair.seat(side).seal()
    while not all(pair.seat(side).status().exchange == 2 for side in SIDES):
        pair.wait(6)
        assert len(pair.post.subjects) < 100
    assert [pair.seat(side).view().absent for side in SIDES] == [(), ()]
    assert pair.losing[lost] < 3


def test_a_lost_last_report_is_asked_for(pair):
    pair.begin().seat("north").seal()
    pair.wait(2)
    pair.losing["] Report"] = 2
    pair.host.end("Enough")
    pair.wait(24)
    assert not pair.seat("north").status().over
    pair.wait(4 * 24)
    assert all(pair.seat(side).status().over for side in SIDES)


def test_a_lost_answer_goes_again(pair):
    pair.losing["] Answer"] = 2
    pair.begin().wait(2)
    assert pair.seat("north").status().orders_due


def test_an_invitation_is_chased_and_then_the_game_master_is_told(pair):
    pair.losing["] Invitation"] = 8
    pair.begin().wait(6 * 24)
    assert (pair.gaps("] Invitation")[1::2], pair.alerts()) == ([24, 48], [])
    pair.wait(10 * 24)
    (alert,) = pair.alerts()
    assert "north has not answered the invitation" in alert
    assert pair.host.status().exchange == 1


@pytest.mark.parametrize(("deadline", "first"), [("3 days", [24, 24, 48, 96]), (None, [48, 96])])
def test_a_late_side_is_chased_under_wait_and_then_the_game_master_is_told(pair, deadline, first):
    pair.begin(deadline=deadline, missed_turn="wait").seat("north").seal()
    pair.wait(14 * 24)
    assert pair.gaps("reminder")[: len(first)] == first
    (alert,) = pair.alerts()
    assert "east has not answered several reminders for exchange 1" in alert


def test_an_invitation_says_who_invites_to_what_and_what_to_do(pair):
    pair.begin(name="Sam")
    mail = pair.post.servers.sent_to(next(iter(pair.post.players)))[0]
    (file,) = mail.iter_attachments()
    for text in (mail.get_body().get_content(), file.get_content().decode()):
        words = " ".join(text.split())
        assert words.startswith("Sam invites you to play North in Pair, a wargame by mail.")
        assert ("umpired by pbem, a free program" in words, "pbem join" in words) == (True, True)


def test_ten_games_lose_no_early_order_though_a_fifth_of_the_mail_goes_astray(
    servers, tmp_path, scenario
):
    tally, unplayed = soak(servers, tmp_path, 0, [(scenario, SIDES)])
    assert min(tally["lost"], tally["doubled"], tally["late"], tally["early orders"]) > 5
    assert (unplayed, tally["unfinished seats"], tally["archives verified"]) == ([], 0, 10)
