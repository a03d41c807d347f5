"""The Coral Sea, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def sail_a_force(player):
    """Send the first that can go to an area that is lit, taking any remedy that is offered."""
    for force in player.written("forces"):
        player.click(force, "counter")
        for area in sorted(player.legal_places()):
            player.click(area, "region")
            if player.panel.locator(".remedy").count():
                player.panel.locator(".remedy").first.click()
                player.wait()
            if not player.panel.locator(".problem").count():
                return force, area
            player.press("Start again")
    raise AssertionError("No force can sail")


def test_a_newcomer_clicks_through_coral_sea_to_the_replay(sit_at):
    player = sit_at()
    page = player.page
    player.press("Play as Allies", page.get_by_role("region", name="Coral Sea 1942"))
    expect(page.locator("#report")).to_contain_text("How to win. Sink both", use_inner_text=True)
    expect(page.locator('.spots [data-name="Rabaul Flotilla"]')).to_have_count(0)

    player.click("Chicago")
    assert player.legal_places() == {"Coral Sea", "Brisbane"}
    player.click("New Caledonia")
    expect(player.panel).to_contain_text("Chicago sails to New Caledonia for 10 of 48 MP")
    expect(page.locator(".tag")).to_have_text("Cost 10 of 48")

    player.click("Fiji")
    expect(player.problem("then")).to_contain_text("cannot stay on station at Fiji")
    expect(player.way("TF 17")).to_have_count(1)
    player.problem("then").get_by_role("link", name="CS-16").click()
    expect(page.locator(".book .sought")).to_be_in_viewport()
    expect(page.locator(".book .sought")).to_contain_text("CS-16")
    player.press("Close")
    player.take_remedy("Return to Townsville")
    player.click("Cairns")
    player.take("Moresby Bomber")
    player.click("Solomon Sea")
    player.go_on("Seal and play")
    chicago = player.played("forces", "Chicago")
    assert chicago["sail"] == ["Brisbane", "New Caledonia", "Fiji"]
    assert chicago["then"] == {"do": "return to", "with": "Cairns"}
    assert player.played("air", "Moresby Bomber", "strike") == ["Solomon Sea"]

    while not player.seat.status().over:
        player.go_on("Give orders")
        force, area = sail_a_force(player)
        player.go_on("Seal and play")
        assert player.played("forces", force, "sail") == [area]
    player.press("Earlier")
    player.go_on("Back to the latest")
    expect(page.locator("#report .verdict")).to_contain_text("The game is over")
    player.go_on("Watch the replay")
    expect(page.locator(".audit")).to_contain_text("It matches every report and receipt")
    expect(page.frame_locator(".replay iframe").locator("#truth")).to_contain_text(
        "Rabaul Flotilla"
    )


def test_the_hard_player_and_the_odds_think_in_the_background(sit_at):
    player = sit_at()
    player.page.get_by_label("Level").select_option("hard")
    player.press("Play as Allies", player.page.get_by_role("region", name="Coral Sea 1942"))
    player.click("Canberra")
    player.click("Coral Sea", "region")
    player.press("Show the odds")
    odds = player.panel.get_by_role("region", name="Odds")
    expect(odds).to_contain_text("Canberra loses a ship: ")
    expect(odds).not_to_contain_text("TF 17")
    player.press("Start again")
    expect(odds).to_contain_text("Average losses, Allies")
    expect(odds).not_to_contain_text("Canberra")
    for phase in (1, 2):
        player.go_on("Seal and play")
        expect(player.page.locator("#masthead")).to_contain_text(f"End of phase {phase}")
        player.go_on("Give orders")
