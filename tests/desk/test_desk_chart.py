"""What the chart does for every game: the turn played out, fresh routes, and a phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.desk.player import PHONE

pytestmark = pytest.mark.long


@pytest.fixture
def after_a_battle(play):
    """Canberra has run past Rabaul's bombers, which always go for her."""
    player = play("coral-sea", "allies")
    player.click("Canberra")
    player.click("Coral Sea", "region")
    player.go_on("Seal and play")
    return player


def step_to_a_battle(page):
    playback = page.locator("turn-playback").first
    while not playback.get_by_role("button", name="Open the battle").is_visible():
        playback.get_by_label("Next scene").click()
    return playback


def test_a_new_turn_plays_by_itself_and_can_be_stepped_skipped_and_played_again(after_a_battle):
    player, page = after_a_battle, after_a_battle.page
    caption, piece = page.locator("turn-playback p"), page.locator('[data-piece="Chicago"]')
    expect(caption).to_contain_text("2 of ")
    player.press("Skip")
    expect(caption).to_be_empty()
    expect(page.locator("#sea .stage")).to_have_count(0)
    expect(piece).to_have_count(0)

    playback = step_to_a_battle(page)
    expect(page.locator("#sea .flare")).to_be_visible()
    expect(page.locator('#sea .counter[data-counter="TF 17"]')).to_be_hidden()
    page.locator("#sea .flare").click()
    expect(page.locator("#report .action:focus details")).to_have_attribute("open", "")
    number = int(caption.inner_text().split()[0])
    playback.get_by_label("Previous scene").click()
    expect(caption).to_contain_text(f"{number - 1} of ")

    player.press("Skip")
    expect(page.locator('#sea .counter[data-counter="TF 17"]')).to_be_visible()
    player.press("Watch the turn")
    expect(caption).to_contain_text("1 of ")


def test_with_reduced_motion_nothing_moves_unasked_and_nothing_glides(tab, request):
    tab.emulate_media(reduced_motion="reduce")
    request.addfinalizer(lambda: tab.emulate_media(reduced_motion="null"))
    player = request.getfixturevalue("after_a_battle")
    expect(tab.locator("turn-playback p")).to_be_empty()
    player.press("Next scene")
    expect(tab.locator("#sea .piece.acting").first).to_be_visible()
    assert tab.evaluate("document.querySelector('.stage').getAnimations({subtree: true})") == []


def test_the_report_file_plays_the_turn_too(after_a_battle, tab):
    tab.route("http://127.0.0.1:8000/report", lambda route: route.fulfill(path=file))
    file = next(after_a_battle.game.folder.path.rglob("001/report.html"))
    tab.goto("http://127.0.0.1:8000/report")
    step_to_a_battle(tab).get_by_role("button", name="Open the battle").click()
    expect(tab.locator(".action:focus .dice").first).to_be_visible()


def test_the_first_click_of_a_turn_starts_a_new_route_and_the_next_adds_to_it(play):
    player = play("coral-sea", "allies")
    player.take("TF 17")
    assert player.written("forces", "TF 17", "sail") == ["Fiji"]
    expect(player.way("TF 11").locator('[data-back-to="Townsville"]')).to_have_count(1)
    player.click("Fiji", "region")
    assert player.written("forces", "TF 17", "sail") == ["Fiji"]
    player.click("Ellice", "region")
    assert player.written("forces", "TF 17", "sail") == ["Fiji", "Ellice"]


def test_a_click_that_makes_trouble_says_so_on_the_chart_with_its_fix(play):
    player = play("coral-sea", "allies")
    player.click("Chicago")
    player.click("Fiji", "region")
    callout = player.page.locator("#callout")
    expect(callout).to_contain_text("cannot stay on station at Fiji")
    player.press("Return to Townsville", callout)
    expect(callout).to_be_empty()
    player.page.keyboard.press("s")
    expect(player.next_step.get_by_role("button", name="Seal and play")).to_be_focused()


def test_on_a_phone_the_chart_and_the_papers_take_the_screen_in_turn(tab, play):
    tab.set_viewport_size(PHONE)
    player = play("coral-sea", "allies")
    chart, papers = tab.locator("#map"), tab.locator("#papers")
    expect(chart).to_be_hidden()
    player.take("Chicago")
    player.press("Chart")
    expect(papers).to_be_hidden()
    assert chart.bounding_box()["height"] > 0.7 * PHONE["height"]
    counter = tab.locator('.spots [data-kind="counter"][data-name="Chicago"]')
    expect(counter).to_be_in_viewport()
    assert counter.bounding_box()["width"] >= 40
    player.click("Brisbane", "region")
    expect(tab.locator("#callout")).to_contain_text("Chicago sails to Brisbane")
    player.press("Orders for Chicago")
    expect(player.order("sail")).to_be_visible()


def test_a_phone_closes_in_on_a_side_s_first_counter(tab, play):
    tab.set_viewport_size(PHONE)
    player = play("solomons", "japan")
    player.press("+ New force")
    player.pick("Force 1")
    player.buy("Transports", "Transport")
    player.press("Chart")
    counter = tab.locator('.spots [data-kind="counter"][data-name="Force 1"]')
    expect(counter).to_be_in_viewport()
    assert counter.bounding_box()["width"] >= 40


def test_a_phone_opens_on_our_counters_and_not_on_the_ends_of_their_routes(tab, play):
    tab.set_viewport_size(PHONE)
    player = play("samar", "japan")
    player.go_on("Seal and play")
    player.go_on("Give orders")
    player.press("Chart")
    expect(tab.locator('.spots [data-kind="counter"][data-name="BatDiv 1"]')).to_be_in_viewport()


@pytest.fixture
def in_the_surf(play):
    player = play("tarawa", "us")
    player.go_on("Seal and play")
    player.go_on("Give orders")
    player.take("Scout 2")
    return player


def test_a_held_finger_brings_up_the_menu_and_gives_no_order_as_it_lifts(in_the_surf, tab):
    player, screen = in_the_surf, tab.context.new_cdp_session(tab)
    wire = tab.locator('.spots [data-kind="hex"][data-name="I4"]').bounding_box()
    finger = {"x": wire["x"] + wire["width"] / 2, "y": wire["y"] + wire["height"] * 0.8}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(tab.get_by_role("menu")).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    player.choose("Throw: I4")
    scouts = player.written("stacks", "Scout 2")
    assert (scouts["throw"], scouts["move"]) == ("I4", [])


def test_a_menu_leaves_out_an_order_that_could_not_take_effect(in_the_surf):
    player = in_the_surf
    # A mistake in another unit's orders makes no difference.
    player.take("Sherman")
    player.click("D6", "hex")
    player.click("B6", "hex")
    expect(player.problem("move")).to_be_visible()
    player.take("Able 1")
    player.click("C4", "hex", button="right")
    assert "Watch: C4" in player.menu()
    assert "Advance: C4" not in player.menu()


def test_the_click_that_closes_a_menu_gives_no_order(in_the_surf):
    player, untouched = in_the_surf, in_the_surf.written()
    player.click("I4", "hex", button="right")
    player.click("B8", "hex")
    assert (player.menu(), player.written()) == ([], untouched)
    player.click("I4", "hex", button="right")
    player.page.keyboard.press("Escape")
    player.click("B8", "hex")
    assert player.written("stacks", "Scout 2", "move") == ["B8"]


def test_a_click_on_a_battle_does_not_take_up_the_counter_beneath_it(after_a_battle):
    page = after_a_battle.page
    step_to_a_battle(page).get_by_role("button", name="Open the battle").click()
    x, y = page.locator('.spots [data-name="Chicago"]').evaluate(
        "(e) => { const b = e.getBBox(); return [b.x + b.width / 2, b.y + b.height / 2] }"
    )
    flare = page.locator("#sea .flare")
    flare.evaluate(f"(e) => e.setAttribute('transform', 'translate({x} {y}) scale(3)')")
    flare.click()
    expect(page.locator("#report .action:focus")).to_be_visible()
    expect(after_a_battle.panel).to_be_hidden()


def test_the_report_file_brings_the_turn_into_view_on_a_phone(after_a_battle, tab):
    tab.set_viewport_size({**PHONE, "height": 600})
    file = next(after_a_battle.game.folder.path.rglob("001/report.html"))
    tab.route("http://127.0.0.1:8000/report", lambda route: route.fulfill(path=file))
    tab.goto("http://127.0.0.1:8000/report")
    tab.locator(".scroll").first.evaluate("(frame) => frame.scrollTo(1000, 0)")
    tab.get_by_role("button", name="Watch the turn").dispatch_event("click")
    step_to_a_battle(tab)
    expect(tab.locator(".flare")).to_be_in_viewport()
