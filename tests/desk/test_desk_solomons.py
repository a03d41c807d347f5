"""The Solomons, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_the_solomons(play):
    player = play("solomons", "allies")
    player.press("+ New force")
    player.pick("Force 1")
    expect(player.problem("ships")).to_contain_text("Force 1 has no ships")
    for unit in ("Transport", "Quincy"):
        player.press("Add unit", "buy for Force 1")
        player.pick(unit)
    player.press("More: How many Transport")
    expect(player.problem("ships")).to_have_count(0)

    player.press("Add step", "plan")
    player.pick("load troops")
    player.click("Guadalcanal", "site")
    player.press("+ by night", "plan")
    player.press("+ at", "plan")
    player.press("More: sail at", "plan")
    player.press("Add step", "plan")
    player.pick("unload")
    expect(player.way("Force 1")).to_have_count(1)
    expect(player.order("plan")).to_contain_text("troops on Guadalcanal")
    player.click("Rabaul", "site", button="right")
    player.choose("Attack: Rabaul")
    player.panel.get_by_text("More orders").click()
    player.press("Row 1, column 3: empty")
    player.pick("Quincy")
    player.go_on("Seal and play")

    assert player.played("buy") == [
        {"do": "Transport", "count": 2, "for": "Force 1"},
        {"do": "Quincy", "for": "Force 1"},
    ]
    force = player.played("forces", "Force 1")
    assert force["plan"] == [
        {"do": "load troops"},
        {"do": "sail", "to": "Guadalcanal", "by night": True, "at": 14},
        {"do": "unload"},
    ]
    assert (force["attack"][0], force["formation"]) == ({"do": "Rabaul"}, {"Quincy": [2, 0]})
