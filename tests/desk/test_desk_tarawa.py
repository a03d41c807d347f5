"""Tarawa, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

from pbem.catalog import load_scenario
from pbem.desk.solo import SoloGames
from pbem.games.tarawa.rules.infiltration import bolt_holes

pytestmark = pytest.mark.long


@pytest.fixture
def land(sit_at, tmp_path):
    """Start a game of three turns."""

    def start(side):
        game = SoloGames(tmp_path / "games").start("tarawa", side, {"turn limit": 3})
        game.play_on()
        player = sit_at(game=game.folder.name)
        player.go_on("Give orders")
        return player

    return start


def box(player, name, kind):
    return player.page.locator(f'.spots [data-name="{name}"][data-kind="{kind}"]').bounding_box()


def middle(player, name, kind):
    found = box(player, name, kind)
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def stands_in(player, name, place):
    (x, y), cell = middle(player, name, "counter"), box(player, place, "hex")
    return 0 < x - cell["x"] < cell["width"] and 0 < y - cell["y"] < cell["height"]


def take(player, name):
    """By its counter, and then from among its stack."""
    player.page.keyboard.press("Escape")
    player.click(name, "counter")
    if player.menu():
        player.choose(name)


def face(player, bearing):
    player.page.locator(f'[data-facing="{bearing}"]').click()
    player.wait()


def arcs(player):
    return player.page.locator("#sea .arc").evaluate_all("(all) => all.map((e) => e.outerHTML)")


def next_turn(player):
    player.go_on("Seal and play")
    player.go_on("Give orders")


def test_the_marines_land_and_fight_to_the_end(land):
    player = land("us")
    posts = player.written("set up")
    take(player, "LVT 1")
    assert "A3" in player.legal_places()
    player.click("A1", "hex")
    expect(player.page.locator("#prompt")).to_contain_text("no order can name A1")
    player.click("A3", "hex")
    assert stands_in(player, "LVT 1", "A3")
    assert stands_in(player, "Able 1", "A3")
    # The captain has no counter until he leaves his stack.
    player.press("All orders")
    player.click("Baker 5")
    player.choose("Captain")
    player.click("G3", "hex")
    assert stands_in(player, "Captain", "G3")
    next_turn(player)
    assert player.played("set up") == {**posts, "LVT 1": "A3", "Captain": "G3"}

    take(player, "Scout 2")
    assert {"I2", "H3"} <= player.legal_places()
    assert "I1" not in player.legal_places()
    player.page.mouse.move(*middle(player, "M6", "hex"))
    expect(player.page.locator("#prompt")).to_contain_text("Hidden from I3 by the ")
    expect(player.page.locator(".sight .obstacle")).to_have_count(1)
    player.click("M6", "hex", button="right")
    assert not [offer for offer in player.menu() if offer.startswith(("Fire", "Throw"))]
    player.page.keyboard.press("Escape")
    take(player, "Scout 2")
    player.click("I4", "hex", button="right")
    player.choose("Throw: I4")

    take(player, "Baker 1")
    player.click("B8", "hex")
    expect(player.way("Baker 1").locator(".stop")).to_have_count(1)
    expect(player.page.locator(".tag")).to_contain_text("This turn ends here")
    player.press("advance: none")
    player.click("M8", "hex")
    player.take_remedy("Cancel the advance")

    take(player, "LVT 2")
    # Japan's set-up is drawn at random, and the squad in G4 may be the hidden one.
    if player.counters("Enemy in G4"):
        player.click("Enemy in G4")
    else:
        player.click("G4", "hex", button="right")
    player.choose("Fire: G4")
    take(player, "Ringgold")
    player.click("K4", "hex", button="right")
    player.choose("Shell: K4")
    take(player, "Sherman")
    face(player, "south-east")
    for name in ("Scout 2", "LVT 2"):
        expect(player.page.locator(f'[data-aim="{name}"]').first).to_be_attached()
    player.go_on("Seal and play")
    played = player.played("stacks")
    assert (played["Baker 1"]["move"], played["Baker 1"]["advance"]) == (["B8"], None)
    assert (played["Scout 2"]["throw"], played["LVT 2"]["fire"]) == ("I4", "G4")
    assert player.played("ships", "Ringgold", "shell") == "K4"
    assert played["Sherman"]["face"] == "south-east"
    expect(player.page.locator("turn-playback p")).to_contain_text(" of ")

    # The dice decide who is left. The first click of a turn starts a new route.
    for goal in ("E8", "H8"):
        player.go_on("Give orders")
        afoot = player.counters("Baker") + player.counters("Scout")
        take(player, name := "Baker 1" if "Baker 1" in afoot else afoot[0])
        player.click(goal, "hex")
        player.go_on("Seal and play")
        assert player.played("stacks", name, "move") == [goal]
    expect(player.page.locator(".verdict")).to_contain_text("The game is over")
    expect(player.page.locator(".score-note")).to_contain_text("The higher score wins")


def test_japan_sets_up_and_turns_its_guns_on_the_chart(land):
    player = land("japan")
    take(player, "West gun")
    before = arcs(player)
    player.click("N4", "hex")
    assert stands_in(player, "West gun", "N4")
    moved = arcs(player)
    bearing = "east" if player.written("facing", "West gun") == "west" else "west"
    face(player, bearing)
    assert before != moved != arcs(player)

    wires = player.page.locator('#sea g:has(> use[href="#wire"])')
    laid = wires.evaluate_all("(all) => all.map((e) => e.getAttribute('transform'))")
    player.take("Wire 1")
    player.click("A4", "hex")
    if player.menu():
        player.choose("Wire: A4")
    assert wires.first.get_attribute("transform") not in laid
    expect(wires).to_have_count(len(laid))
    next_turn(player)
    known = player.seat.view().known
    assert [(u.at, u.facing) for u in known.ours if u.name == "West gun"] == [("N4", bearing)]
    assert "A4" in known.works.wire

    take(player, "West gun")
    before = arcs(player)
    face(player, "north-west")
    assert arcs(player) != before
    face(player, "north-west")
    assert arcs(player) == before
    face(player, "north-west")
    player.go_on("Seal and play")
    assert player.played("stacks", "West gun", "face") == "north-west"


def test_japan_slips_away_by_a_click_and_a_battle_opens_from_its_mark(land):
    player = land("japan")
    next_turn(player)
    view = player.seat.view()
    island = load_scenario("tarawa").theatre.with_works(view.known.works)
    dummy = next(unit for unit in view.known.ours if unit.kind == "dummy")
    taken = {unit.at for unit in view.known.ours}
    hole = next(place for place in bolt_holes(island, dummy.at) if place not in taken)
    player.take(dummy.name)
    player.click(hole, "hex", button="right")
    assert f"Slip: {hole}" in player.menu()
    player.choose(f"Move: {hole}")
    player.click(hole, "hex", button="right")
    player.choose(f"Slip: {hole}, in place of its move")
    assert player.written("stacks", dummy.name, "move") == []
    player.go_on("Seal and play")
    assert player.played("stacks", dummy.name, "slip") == hole
    # The computer's ships always fire, so there is a battle to open.
    player.page.locator("turn-playback").evaluate("(playback) => playback.skip()")
    player.page.locator("#sea [data-clash].opens").last.click()
    expect(player.page.locator("[data-account]:focus")).to_be_visible()
