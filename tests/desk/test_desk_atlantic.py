"""The Atlantic, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

from tests.desk.player import TABLET

pytestmark = pytest.mark.long


def test_the_atlantic_as_the_allies_on_a_tablet(play):
    player = play("atlantic", "allies")
    player.page.set_viewport_size(TABLET)
    escorts, routes = next(iter(player.written("forces"))), player.written("routes")
    player.click(escorts)
    player.click("Gibraltar", "site")
    player.choose("Start at: Gibraltar")
    player.click("Cape St Vincent")
    expect(player.way(escorts)).to_have_count(1)

    # A route has no counter, and is found along its way.
    player.press("All orders")
    player.click("North Atlantic")
    player.choose("Canada")
    landfall = routes["Canada"]["sail"][-1]
    player.click(landfall)
    expect(player.problem("sail").get_by_role("link")).to_contain_text("AT-")
    player.click("Bay of Biscay")
    player.press("Less: points")
    player.take("Cape")
    player.press("Disband route")
    player.go_on("Seal and play")
    assert set(player.played("routes")) == set(routes) - {"Cape"}
    force, route = player.played("forces", escorts), player.played("routes", "Canada")
    assert (force["start at"], force["patrol"]) == ("Gibraltar", "Cape St Vincent")
    assert route["sail"] == [*routes["Canada"]["sail"][:-1], "Bay of Biscay"]
    assert route["points"] == routes["Canada"]["points"] - 1


def test_the_atlantic_as_the_axis(play):
    player = play("atlantic", "axis")
    untouched = player.written()
    player.press("Ask the staff for orders")
    assert player.written() != untouched
    player.press("Undo")
    player.click("Wolf Pack")
    player.click("Faeroes Gap")
    player.press("always", "commit")
    player.go_on("Seal and play")
    pack = {**untouched["forces"]["Wolf Pack"], "patrol": "Faeroes Gap", "commit": "always"}
    assert player.played("forces") == {**untouched["forces"], "Wolf Pack": pack}
