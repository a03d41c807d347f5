"""Each game, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

from tests.desk.player import TABLET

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
    player.click("Brisbane")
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
    player.press("Set then: return to Townsville")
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


def test_tarawa(play):
    player = play("tarawa", "us")
    posts = player.written("set up")
    player.click("Sherman")
    surf = player.legal_places()
    assert posts["Sherman"] in surf
    assert "A1" not in surf
    player.click("A1", "hex")
    expect(player.page.locator("#prompt")).to_contain_text("no order can name A1")
    beach = "G3"
    player.click(beach, "hex")
    # The captain has no counter of his own, and is found under that of his stack.
    stack = next(name for name, at in posts.items() if at == posts["Captain"])
    player.click(stack)
    player.choose("Go on to Captain")
    player.click("Baker 3")
    player.choose(f"Set up: {posts['Baker 3']}")
    player.press("All orders")
    player.click(beach, "hex")
    expect(player.panel.locator("h2")).to_have_text("Sherman")
    player.go_on("Seal and play")
    assert player.played("set up") == {**posts, "Sherman": beach, "Captain": posts["Baker 3"]}

    player.go_on("Give orders")
    player.click("Baker 1")
    column, row = posts["Baker 1"][0], int(posts["Baker 1"][1:])
    ashore = f"{column}{row + 1}"
    player.click(ashore, "hex", button="right")
    player.choose(f"Move: {ashore}")
    expect(player.way("Baker 1")).to_have_count(1)
    expect(player.page.locator(".tag")).to_contain_text("Cost")
    player.press("advance: none")
    player.click("N9", "hex")
    expect(player.problem("advance").get_by_role("link")).to_contain_text("TA-")
    player.press("Undo")
    player.click(stack)
    for enemy in player.counters("Enemy in "):
        player.click(enemy)
        player.choose(f"Fire: {(target := enemy.split()[-1])}")
        if not player.problem("fire").count():
            break
    player.go_on("Seal and play")
    assert player.played("stacks", "Baker 1", "move") == [ashore]
    assert player.played("stacks", "Baker 1", "advance") is None
    assert player.played("stacks", stack, "fire") == target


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
