"""The Solomons, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

from pbem.desk.solo import SoloGames

pytestmark = pytest.mark.long


@pytest.fixture
def player(sit_at, tmp_path):
    """The Allies, in a game of three days."""
    game = SoloGames(tmp_path / "games").start("solomons", "allies", {"turn limit": 12})
    game.play_on()
    player = sit_at(game=game.folder.name)
    player.go_on("Give orders")
    return player


def form_force(player, name):
    player.page.keyboard.press("Escape")
    player.press("+ New force")
    player.pick(name)


def add_step(player, verb):
    player.press("Add step", "plan")
    player.pick(verb)


def sleep_until(player, turn):
    player.take("General orders")
    box = player.order("sleep until").get_by_role("spinbutton")
    box.fill(str(turn))
    box.press("Enter")
    player.wait()


def test_buying_for_a_force_and_disbanding_it(player):
    form_force(player, "Force 1")
    expect(player.problem("ships")).to_contain_text("Force 1 has no ships")
    player.buy("Carriers", "Hornet")
    wasp = player.panel.locator(".ware", has_text="Wasp")
    expect(wasp).to_contain_text("September, turn 108")
    expect(wasp).to_contain_text("20 points")
    expect(wasp.get_by_role("button", name="Buy Wasp")).to_be_disabled()
    expect(player.panel.get_by_role("button", name="Buy Hornet")).to_be_disabled()
    player.buy("Dive bombers", "Dauntless", times=4)
    player.take_remedy("Buy only 3")
    player.buy("Destroyers", "Benson")
    player.press("Undo")
    expect(player.order("ships")).to_contain_text("has Hornet and 3 Dauntless squadrons")
    expect(player.order("ships")).not_to_contain_text("none")
    assert player.counters("Force") == ["Force 1"]
    till = player.panel.locator(".till")
    expect(till).to_contain_text("Total 59 points: 59 to buy, and 0 for fuel")
    player.click("Rennell", "site")
    expect(till).to_contain_text("Total 87 points: 59 to buy, and 28 for fuel")

    player.press("Disband force")
    assert (player.written("buy"), player.counters("Force")) == ([], [])


def test_the_solomons_to_the_end(player):
    form_force(player, "Force 1")
    player.buy("Transports", "Transport", times=2)
    player.buy("Cruisers", "Quincy")
    add_step(player, "load troops")
    player.click("Guadalcanal", "site")
    player.press("+ at", "plan")
    player.press("More: sail at", "plan")
    player.press("+ by night", "plan")
    add_step(player, "unload")
    expect(player.order("plan")).to_contain_text("troops on Guadalcanal")
    player.press("Without by night", "plan")
    expect(player.way("Force 1").locator(".stop")).to_have_count(1)
    expect(player.order("plan")).to_contain_text("2 of its 15 hexes along")
    # Only a force that can have aircraft is offered a raid.
    player.click("Rabaul", "site", button="right")
    assert "Attack: Rabaul" not in player.menu()
    player.page.keyboard.press("Escape")
    player.buy("Carriers", "Hornet")
    player.click("Rabaul", "site", button="right")
    player.choose("Attack: Rabaul")
    player.panel.get_by_text("More orders").click()
    player.press("Row 1, column 3: empty")
    player.pick("Quincy")
    sleep_until(player, 2)
    player.go_on("Seal and play")

    assert player.played("buy") == [
        {"do": "Transport", "count": 2, "for": "Force 1"},
        {"do": "Quincy", "for": "Force 1"},
        {"do": "Hornet", "for": "Force 1"},
    ]
    force = player.played("forces", "Force 1")
    assert force["plan"] == [
        {"do": "load troops"},
        {"do": "sail", "to": "Guadalcanal", "at": 14},
        {"do": "unload"},
    ]
    assert (force["attack"][0], force["formation"]) == ({"do": "Rabaul"}, {"Quincy": [2, 0]})

    # The first click starts a new plan, and the next adds to it.
    player.go_on("Give orders")
    player.click("Force 1", "counter")
    player.click("Rennell", "site")
    add_step(player, "unload")
    player.click("San Cristobal", "site")
    player.go_on("Seal and play")
    assert player.played("forces", "Force 1", "plan") == [
        {"do": "sail", "to": "Rennell"},
        {"do": "unload"},
        {"do": "sail", "to": "San Cristobal"},
    ]

    while not player.seat.view().outcome:
        player.go_on("Give orders")
        if player.counters("Force 1") and not player.written("forces", "Force 1", "plan"):
            player.click("Force 1", "counter")
            player.click("New Hebrides", "site")
        player.go_on("Seal and play")
    assert player.seat.view().known.turn == 13
    expect(player.page.locator(".news .score-note")).to_contain_text("at the turn limit")
