"""Samar, played against the computer by clicking."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

ESCORTS = ("Samuel B. Roberts", "Dennis", "Raymond", "John C. Butler")


def test_samar_is_played_to_its_end(play):
    player = play("samar", "allies")
    set_up(player)
    first_round(player)
    player.go_on("Give orders")
    overruled_click(player)
    while True:
        aim_a_flight(player)
        player.go_on("Seal and play")
        assert player.played("air", "Flight 2") == "Nagato"
        if (view := player.seat.view()).outcome:
            break
        player.go_on("Give orders")
    expect(player.page.locator(".verdict").first).to_contain_text("The game is over")
    winner = "the Allies win" if view.outcome.winners == ("allies",) else "Japan wins"
    expect(player.page.locator(".score-note").first).to_contain_text(winner)


def counter_box(player, name):
    spot = player.page.locator(f'.spots [data-kind=counter][data-name="{name}"]')
    return spot.get_attribute("d")


def set_up(player):
    starts = player.written("set up")
    first, second = (next(n for n in ESCORTS if starts[n] == at) for at in ("D2", "D4"))
    before = counter_box(player, first)
    player.click(first)
    player.click("D4", "site")
    assert counter_box(player, first) != before
    callout = player.page.locator("#callout")
    expect(callout).to_contain_text("3 of the 4 are in D4")
    player.press(f"Move {second} to D2", callout)
    player.go_on("Seal and play")
    assert player.played("set up") == {**starts, first: "D4", second: "D2"}


def first_round(player):
    player.go_on("Give orders")
    player.click("Carriers")
    player.choose("Carriers")
    assert player.legal_places() & {"5551", "5651"} == {"5551"}
    player.press("Zoom out")
    player.click("5651")
    expect(player.way("Carriers").locator(".stop")).to_have_count(1)
    player.press("move: make for")
    player.pick("screen", "Carriers")
    expect(player.problem("move")).to_contain_text("Nothing can screen itself")
    player.press("Undo")

    player.take("Flight 1")
    player.click("CruDiv 7")
    player.choose("Air: Suzuya")
    expect(player.page.locator('[data-aim="Flight 1"]')).to_have_count(1)

    player.take("Escorts")
    player.click("BatDiv 1")
    player.choose("Targets: BatDiv 1")
    player.press("after launch: none")
    player.pick("flee")

    player.page.keyboard.press("Escape")
    player.click("Carriers")
    player.choose("Fanshaw Bay")
    player.click("5552")
    assert player.counters("Fanshaw Bay") == ["Fanshaw Bay"]

    player.take("Destroyers")
    player.click("BatDiv 1")
    player.choose("Move: chase BatDiv 1")
    player.go_on("Seal and play")
    assert player.played("air", "Flight 1") == "Suzuya"
    assert player.played("groups", "Carriers", "move") == {"do": "make for", "with": "5651"}
    assert player.played("groups", "Destroyers", "move") == {"do": "chase", "with": "BatDiv 1"}
    assert player.played("groups", "Escorts", "targets") == ["BatDiv 1"]
    expect(player.page.locator("turn-playback")).to_contain_text("Our aircraft went for their")


def overruled_click(player):
    """The escorts keep out of harm's way in the first round, so some are always left."""
    player.take("Escorts")
    player.press("Zoom out")
    player.click("5453")
    callout = player.page.locator("#callout")
    expect(callout).to_contain_text(re.compile("make for 5453.*flee|flee.*make for 5453"))
    player.press("Cancel the order for after launch", callout)
    assert player.written("groups", "Escorts", "after launch") is None


def aim_a_flight(player):
    """At Nagato, whether she has a counter of her own or her group's."""
    player.take("Flight 2")
    player.press("Show the whole chart")
    if player.counters("Nagato"):
        player.click("Nagato")
    else:
        player.click("BatDiv 1")
        player.choose("Air: Nagato")
