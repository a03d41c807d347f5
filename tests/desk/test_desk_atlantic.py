"""The Atlantic, played against the computer by clicking."""

import itertools
import math

import pytest
from playwright.sync_api import expect

from pbem import catalog
from pbem.desk.solo import SoloGames
from tests.desk.player import TABLET

pytestmark = pytest.mark.long


def _distance(player, counter, port):
    """On the chart's page, which is 1000 wide."""
    spots = (player.page.locator(f'.spots [data-name="{name}"]') for name in (counter, port))
    middle = "(e) => { const b = e.getBBox(); return [b.x + b.width / 2, b.y + b.height / 2] }"
    return math.dist(*(spot.evaluate(middle) for spot in spots))


def _take_on_the_chart(player, force):
    """By its counter, or from the stack that it is in."""
    player.page.keyboard.press("Escape")
    (chart,) = catalog.load_scenario("atlantic").charts(player.seat.view())
    counter = next(each for each in chart.counters if force in (each.name, *each.members))
    player.click(counter.name, "counter")
    if counter.name != force:
        player.choose(force)


def test_the_atlantic_as_the_allies_on_a_tablet(play):
    player = play("atlantic", "allies")
    player.page.set_viewport_size(TABLET)
    escorts, routes = next(iter(player.written("forces"))), player.written("routes")
    player.click(escorts)
    player.click("Gibraltar", "site")
    player.choose("Start at: Gibraltar")
    assert _distance(player, escorts, "Gibraltar") < 40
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
    expect(player.page.locator("#sea title", has_text="Bay of Biscay: 12 convoy")).to_have_count(1)
    player.press("Less: points")
    player.take("Cape")
    expect(player.way("Canada")).to_have_count(0)
    player.press("Disband route")
    # Liverpool is a cruiser in the shop too. The refusal outlasts a slow answer to the last click.
    prompt, surveys = player.page.locator("#prompt"), []
    player.page.route("**/survey", lambda route, _request: surveys.append(route))
    with player.page.expect_request("**/survey"):
        player.take("commonwealth")
    player.page.mouse.click(*player.point_of("Liverpool", "site"))
    expect(prompt).to_contain_text("no order can name Liverpool")
    surveys[0].continue_()
    player.wait()
    assert "no order can name Liverpool" in prompt.inner_text()
    player.page.unroute("**/survey")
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


def test_the_axis_buys_a_raider_and_plays_to_the_end(sit_at, tmp_path):
    game = SoloGames(tmp_path / "games").start("atlantic", "axis", {"turns per exchange": 6})
    game.play_on()
    player = sit_at(game=game.folder.name)
    player.go_on("Give orders")
    player.take("germany")
    player.buy("Cruisers", "Graf Spee")
    player.take_remedy("Save up for Graf Spee")
    expect(player.panel.locator(".till")).to_contain_text("spends 0 of 2 BP, and saves 2")
    player.go_on("Seal and play")

    # Germany's one move goes to the submarines, which would leave the raider in port.
    player.go_on("Give orders")
    for force in ("Wolf Pack", "German ships"):
        _take_on_the_chart(player, force)
        assert {"Faeroes Gap", "North Atlantic"} <= player.legal_places()
        assert "Cape Basin" not in player.legal_places()
        player.click("North Atlantic")
    expect(player.way("German ships")).to_have_count(0)
    player.take_remedy("Take a naval action in round 1")
    expect(player.way("German ships")).to_have_count(1)
    player.go_on("Seal and play")
    assert player.played("germany", "actions") == ["naval", "idle", "idle"]
    expect(player.page.locator("turn-playback")).to_be_visible()

    areas = itertools.cycle(("Cape St Vincent", "Bay of Biscay"))
    while not player.seat.view().outcome:
        player.go_on("Give orders")
        navies = player.seat.view().known.navies
        if afloat := [n for navy in navies for n, f in navy.orders.forces.items() if f.units]:
            _take_on_the_chart(player, afloat[0])
            player.click(area := next(areas), "region")
            assert player.written("forces", afloat[0], "patrol") == area
        player.go_on("Seal and play")
    expect(player.page.locator(".verdict")).to_be_visible()
    expect(player.page.locator(".news .score-note")).to_contain_text("lead")
