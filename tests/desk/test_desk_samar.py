"""Samar, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_samar(play):
    player = play("samar", "allies")
    escorts = player.written("set up")
    for ship in (name for name, start in escorts.items() if start == "D2"):
        player.click(ship)
        player.press("D4", "set up")
    player.go_on("Show me")
    expect(player.panel.locator(".problem").first).to_contain_text("SA-")
    while player.written("set up") != escorts:
        player.press("Undo")
    first, second = (next(n for n in escorts if escorts[n] == at) for at in ("D2", "D4"))
    for ship, start in ((first, "D4"), (second, "D2")):
        player.take(ship)
        player.click(start, "site")
    player.go_on("Seal and play")
    assert player.played("set up") == {**escorts, first: "D4", second: "D2"}

    player.go_on("Give orders")
    player.click("Carriers")
    player.click("5152")
    expect(player.way("Carriers")).to_have_count(1)
    player.press("move: make for")
    player.pick("screen", "Carriers")
    expect(player.problem("move")).to_contain_text("Nothing can screen itself")
    player.press("Undo")
    player.take("Destroyers")
    player.click("BatDiv 1")
    player.choose("Move: chase BatDiv 1")
    player.click("BatDiv 1")
    player.choose("Targets: BatDiv 1")
    player.go_on("Seal and play")
    assert player.played("groups", "Carriers", "move") == {"do": "make for", "with": "5152"}
    assert player.played("groups", "Destroyers", "move") == {"do": "chase", "with": "BatDiv 1"}
    assert player.played("groups", "Destroyers", "targets")[-1] == "BatDiv 1"
