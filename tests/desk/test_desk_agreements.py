"""Draws, time off and claims at the desk, in a game that is played by files."""

import time
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from pbem import Schedule
from tests.desk.player import PHONE
from tests.table import Table

pytestmark = pytest.mark.long


@pytest.fixture
def game(tmp_path):
    terms = {"schedule": Schedule.read("3 days"), "holiday_days": 7, "claim_after": 1}
    return Table(tmp_path / "table", "coral-sea", **terms)


def hand_in(player, game):
    """Save the letter, and drop the host's answers on the desk."""
    player.press("Post")
    (delivery,) = game.host.submit(player.save("Save the file", player.page.locator("#post")))
    player.give([file for file in delivery.wrote if file.parent.name == "allies"])
    for file in (each for each in delivery.wrote if each.parent.name == "japan"):
        game.deliver("japan", file)


def propose(player, choice, field=None, value=None):
    player.press("Propose…")
    dialog = player.page.get_by_role("dialog")
    if field:
        dialog.get_by_label(field).fill(value)
    else:
        dialog.get_by_label(choice, exact=True).check()
    expect(dialog.get_by_label(choice, exact=True)).to_be_checked()
    player.press("Send", dialog)


def test_a_pause_is_proposed_a_holiday_taken_and_a_draw_accepted(sit_at, game):
    player, japan = sit_at(game.seats["allies"].folder), game.seats["japan"]
    offers = player.page.locator("#alerts .offer")
    day = date.fromtimestamp(time.time()) + timedelta(days=9)
    propose(player, "A pause", "The day on which the pause ends", day.isoformat())
    expect(offers).to_contain_text("You have offered a pause until")
    hand_in(player, game)
    expect(offers).to_contain_text("It waits for Japan")
    game.send("japan", japan.accept())
    player.page.reload()
    expect(player.page.locator(".standing")).to_contain_text("The game is paused until")

    propose(player, "Take a holiday", "Days", "2")
    expect(player.page.locator(".outgoing h2")).to_have_text(["Send your notice of a holiday"])
    hand_in(player, game)
    assert player.seat.status().negotiations.holiday_left == 5

    game.send("japan", japan.draw())
    player.page.set_viewport_size(PHONE)
    player.page.reload()
    expect(offers).to_contain_text("Japan offers a draw.")
    player.press("Accept")
    player.press("Agree the draw")
    expect(offers.get_by_role("button")).to_have_text(["Withdraw"])
    hand_in(player, game)
    expect(offers).to_have_count(0)
    player.give(game.host.run().files["allies"])
    expect(player.page.locator(".verdict")).to_contain_text("a draw by agreement")


def test_the_computer_is_asked_to_take_an_absent_side(sit_at, game):
    game.order("allies")
    game.run(force=True)
    player = sit_at(game.seats["allies"].folder)
    player.press("Go on without them…")
    player.page.get_by_label("The computer takes Japan").check()
    player.press("Send")
    expect(player.page.locator("#alerts .offer")).to_contain_text("the computer take Japan")
    hand_in(player, game)
    assert game.host.status().computer == ["japan"]
