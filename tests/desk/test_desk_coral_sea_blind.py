"""The blind Coral Sea, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def order_on_the_chart(player, area, order):
    player.click(area, "region", button="right")
    player.choose(f"{order}: {area}")


def test_a_newcomer_searches_strikes_and_then_sees_the_false_reports(sit_at):
    player = sit_at()
    page = player.page
    player.press("Play as Allies", page.get_by_role("region", name="Coral Sea, double blind"))
    expect(page.locator("#report")).to_contain_text("Thick weather lies over the Coral Sea")
    expect(page.locator("#sea .veil")).to_have_count(1)

    player.click("TF 17", "counter")
    player.click("New Caledonia", "region")
    order_on_the_chart(player, "Guadalcanal", "Search")
    order_on_the_chart(player, "Coral Sea", "Search")
    expect(player.panel).to_contain_text("TF 17 then searches the Coral Sea, in thick weather")
    player.take("Chicago")
    expect(page.locator('.aim.harmless[data-aim="TF 17"]')).to_have_count(2)
    player.go_on("Seal and play")
    assert player.played("forces", "TF 17", "search") == ["Guadalcanal", "Coral Sea"]
    expect(page.locator("#report")).to_contain_text("Sighting reports", ignore_case=True)

    player.go_on("Give orders")
    player.click("TF 17", "counter")
    order_on_the_chart(player, "Guadalcanal", "Target")
    expect(player.panel).to_contain_text("TF 17 strikes Guadalcanal with 4 bombers and 2 escorts")
    player.go_on("Seal and play")
    assert player.played("forces", "TF 17", "target") == "Guadalcanal"

    while not player.seat.status().over:
        player.go_on("Give orders")
        player.go_on("Seal and play")
    player.go_on("Watch the replay")
    replay = page.frame_locator(".replay iframe")
    replay.get_by_text("Umpire", exact=True).click()
    for number, frame in enumerate(
        replay.locator("#data").evaluate("(e) => JSON.parse(e.textContent).frames")
    ):
        replay.get_by_label("Turn", exact=True).fill(str(number))
        truths = [each["truth"] for each in frame["false reports"]]
        expect(replay.locator("#false-reports td:last-child")).to_have_text(truths)
