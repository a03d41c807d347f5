"""What the page does in any game: its controls, its file, the keyboard and the post."""

import pytest
from playwright.sync_api import expect

from pbem import Host, Schedule, Seat, mail_pass
from tests.club.served import Served
from tests.desk.player import Player
from tests.table import Table

pytestmark = pytest.mark.long
HOSTILE = '<img src=x onerror="throw 1"><b>'


@pytest.fixture
def north(sit_at, table):
    """At the general orders of the drill, which has a field of nearly every kind."""
    player = sit_at(table.seats["north"].folder)
    player.go_on("Give orders")
    player.take("General orders")
    return player


def test_every_kind_of_field_is_set_without_typing(north):
    with north.game.store() as store:
        buoys, boats = store.rules.scenario.buoys, store.rules.scenario.boats
    north.press("green", "flag")
    north.press("Less: fuel")
    north.press("yes", "lights")
    north.click(buoys[1], "site", button="right")
    north.choose(f"Rally: {buoys[1]}")
    north.press("Add buoy", "route")
    north.click(buoys[2], "site")
    north.press("More: speed", "route")
    north.press("do: none", "route")
    north.pick("wait")
    north.press("Add boat", "lookouts")
    north.pick("All of them")
    north.press(f"Remove {boats[0]}", "lookouts")
    for item in ("oil", "oil", "rope"):
        north.press("Add choice", "buy")
        north.pick(item)
    north.press("Move rope up", "buy")
    north.press("escort", "task")
    north.press("Add unit", "task")
    north.pick(boats[1])
    north.press("Row 2, column 3: empty")
    north.pick(boats[0])
    north.press("All orders")
    north.press("+ New team")
    north.pick("Team 1")
    north.press("Add boat", "boats")
    north.pick(boats[0])
    assert north.written() == {
        "flag": "green",
        "fuel": 4,
        "lights": True,
        "rally": buoys[1],
        "route": [{"to": buoys[2], "speed": 15, "do": {"do": "wait", "with": 1}}],
        "lookouts": list(boats[1:]),
        "teams": {"Team 1": {"boats": [boats[0]]}},
        "buy": ["oil", "rope", "oil"],
        "task": {"do": "escort", "with": [boats[1]]},
        "screen": {boats[0]: [2, 1]},
    }


def test_work_survives_a_reload_and_a_change_outside_is_never_lost(north):
    page, form = north.page, north.seat.form
    north.press("green", "flag")
    north.press("red", "flag")
    page.reload()
    north.go_on("Give orders")
    north.take("General orders")
    expect(north.order("flag").get_by_role("button", pressed=True)).to_have_text("red")
    north.press("Undo")
    expect(north.order("flag").get_by_role("button", pressed=True)).to_have_text("green")

    # The page would otherwise be free to notice the change before the next click does.
    page.route("**/state", lambda route: route.abort())
    edited = form.read_text("utf-8").replace("fuel: 5", "fuel: 8 # my own note\n#")
    form.write_text(edited, "utf-8")
    north.order("lights").get_by_role("button", name="yes").click()
    expect(page.get_by_role("dialog", name="orders.yaml has changed")).to_be_visible()
    assert form.read_text("utf-8") == edited
    north.press("Use the file")
    expect(north.order("fuel").get_by_role("spinbutton")).to_have_value("8")

    mistaken = edited.replace("flag: green", "flag: gren")
    form.write_text(mistaken, "utf-8")
    page.unroute("**/state")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(north.panel).to_contain_text('no choice is called "gren"')
    assert form.read_text("utf-8") == mistaken
    north.press("Go on with what could be read")
    assert (north.written("fuel"), north.seat.check().problems) == (8, ())
    assert [copy.read_text("utf-8") for copy in form.parent.glob("drafts/*")] == [mistaken]


def test_nothing_is_sealed_but_what_the_page_showed(north):
    page, form = north.page, north.seat.form
    page.route("**/state", lambda route: route.abort())
    form.write_text("flag: green", "utf-8")
    north.order("fuel").get_by_role("spinbutton").fill("2")
    north.next_step.get_by_role("button", name="Seal orders").click()
    north.press("Use the file")
    expect(page.locator("#notices")).to_contain_text("Nothing was sealed")
    assert north.seat.status().sealed is None

    page.route("**/write_orders", lambda route: route.abort())
    north.order("lights").get_by_role("button", name="yes").click()
    expect(north.next_step).to_contain_text("not saved")
    page.unroute_all()
    north.go_on("Try again")
    assert (north.written("flag"), north.written("lights")) == ("green", True)


def test_undo_passes_over_a_file_that_could_not_be_read(north):
    north.press("green", "flag")
    for typed, shown in (("flag: [", "cannot be read"), ("fuel: 1", "General orders")):
        north.seat.form.write_text(typed, "utf-8")
        north.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(north.panel).to_contain_text(shown)
    north.press("Undo")
    assert (north.written("flag"), north.written("fuel")) == ("green", 5)


def test_a_turn_by_keyboard_alone(sit_at, coral_sea):
    player = sit_at(coral_sea.seats["allies"].folder)
    page, keys = player.page, player.page.keyboard

    def tab_to(name):
        target = page.get_by_role("button", name=name, exact=True)
        for _ in range(80):
            if target.evaluate("(button) => button === document.activeElement"):
                keys.press("Enter")
                return player.wait()
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    tab_to("Give orders")
    expect(player.panel).to_be_focused()
    for _ in range(5):
        keys.press("n")
    tab_to("Add sea area")
    keys.type("new cal\n")
    player.wait()
    assert player.written("forces", "Chicago", "sail")[-1] == "New Caledonia"
    expect(page.get_by_role("button", name="Add sea area")).to_be_focused()
    keys.press("n")
    keys.press("Control+z")
    player.wait()
    expect(player.panel.locator("h2")).to_have_text("Chicago")
    assert player.written("forces", "Chicago", "sail") == []
    keys.press("Control+y")
    tab_to("Seal orders")
    assert player.seat.status().sealed
    assert player.written("forces", "Chicago", "sail")[-1] == "New Caledonia"

    chart = page.locator("#sea > svg")
    whole = chart.get_attribute("viewBox")
    page.locator("#sea").focus()
    for key in ("+", "ArrowLeft"):
        before = chart.get_attribute("viewBox")
        keys.press(key)
        assert chart.get_attribute("viewBox") != before
    keys.press("0")
    assert chart.get_attribute("viewBox") == whole


def test_a_drag_or_a_pinch_gives_no_order_and_clicks_follow_the_zoom(north):
    page, chart = north.page, north.page.locator("#sea > svg")
    buoy = page.locator('.spots [data-kind="site"]').nth(1)
    before, written = buoy.bounding_box(), north.written()
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 30, steps=2)
    page.mouse.up()
    north.wait()
    assert buoy.bounding_box()["x"] == pytest.approx(before["x"] + 50, abs=1)
    assert north.written() == written

    panned = chart.get_attribute("viewBox")
    page.mouse.wheel(0, -120)
    expect(chart).not_to_have_attribute("viewBox", panned)
    assert buoy.bounding_box()["width"] > before["width"]
    north.click(buoy.get_attribute("data-name"), "site")
    assert north.written("rally") == buoy.get_attribute("data-name")

    before, written = buoy.bounding_box(), north.written()
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    screen = page.context.new_cdp_session(page)
    for kind, gaps in (("Start", (0, 60)), ("Move", (0, 90)), ("Move", (0, 120)), ("End", ())):
        fingers = [{"id": number, "x": x, "y": y + gap} for number, gap in enumerate(gaps)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    north.wait()
    assert buoy.bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.05)
    assert north.written() == written


def test_a_two_step_exchange_from_the_invitation_to_the_report(sit_at, tmp_path):
    host = Host.new(tmp_path / "host", "coral-sea", name=HOSTILE, two_step=True)
    invitations = {file.parent.name: file for file in host.outbox()}
    japan = Seat.join(tmp_path / "japan", invitations["japan"], name=HOSTILE)
    player = sit_at(tmp_path / "mine")
    page, standing = player.page, player.page.locator(".standing")

    def paste(file):
        page.get_by_label("Pasted text").last.fill(f"Here it is:\n{file.read_text('utf-8')}")

    def send_and_get_receipt():
        expect(standing).to_contain_text("no receipt yet")
        text = player.save("Save the file", player.next_step).decode()
        assert page.locator(".outgoing textarea").input_value() == text
        paste(host.submit(text)[0].wrote[0])
        player.press("Open the text")
        expect(standing).to_contain_text("receipt received")

    def run():
        files = host.run().files
        page.locator("#post input[type=file]").set_input_files(files["allies"])
        return japan.open(files["japan"])[0].wrote

    page.get_by_label("Pasted text").fill("Dear Chester")
    player.press("Open the text")
    expect(page.locator(".notice.trouble")).to_contain_text("BEGIN")
    paste(invitations["allies"])
    player.press("Open the text")
    expect(page.locator(".notice.trouble")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_contain_text("It is a two-step game")
    for blank in ("", "  "):
        page.get_by_label("Your name").fill(blank)
        player.press("Join")
    assert not (tmp_path / "mine").exists()
    page.get_by_label("Your name").fill("Chester")
    player.press("Join")
    expect(page.locator("#post")).to_contain_text(f"Host{HOSTILE}")
    send_and_get_receipt()
    host.submit(japan.outbox()[0])
    run()
    assert host.status().players["allies"] == "Chester"

    player.go_on("Give orders")
    page.get_by_label("Message to Japan").fill("Good hunting: #1")
    player.go_on("Seal orders")
    expect(page.locator(".outgoing")).to_contain_text("not even the host")
    send_and_get_receipt()
    player.press("Orders")
    player.click("Australia")
    player.click("Brisbane")
    player.go_on("Seal again")
    send_and_get_receipt()
    expect(standing).to_contain_text("2nd version")
    host.submit(japan.seal(f"message: '{HOSTILE} CS-12'").file)

    host.submit(run()[-1])
    expect(page.locator("#post")).to_contain_text("Send your key for exchange 1")
    expect(page.get_by_role("button", name="Orders", exact=True)).to_have_count(0)
    send_and_get_receipt()
    run()
    said = page.locator("#report blockquote")
    expect(said).to_have_text(["Good hunting: #1", f"{HOSTILE} CS-12"])
    expect(page.locator("img, blockquote *")).to_have_count(0)
    assert player.played("forces", "Australia", "sail") == ["Brisbane"]


def test_a_report_can_be_dropped_anywhere(sit_at, tmp_path):
    table = Table(tmp_path, start=False)
    for side, seat in table.seats.items():
        table.send(side, seat.outbox()[0])
    player = sit_at(table.seats["north"].folder)
    dropped = player.page.evaluate_handle(
        "(text) => { const held = new DataTransfer(); held.items.add(new File([text], 'a'));"
        "return held; }",
        table.host.run().files["north"].read_text("utf-8"),
    )
    player.page.dispatch_event("#masthead", "drop", {"dataTransfer": dropped})
    expect(player.page.locator("#report")).to_contain_text("Our mine lies at")


def test_the_deadline_is_shown_and_one_button_sends_and_fetches(sit_at, tmp_path):
    table = Table(tmp_path, schedule=Schedule.read("3 days"))
    seat, shared = table.seats["north"], tmp_path / "shared"
    shared.mkdir()
    for folder in (table.host.folder, seat.folder):
        (folder / "mail.yaml").write_text("shared folder: ../shared", "utf-8")
    mail_pass([table.host.folder])
    player = sit_at(seat.folder)
    player.press("Post")
    player.press("Check the mail")
    standing = player.page.locator(".standing")
    expect(standing).to_contain_text(f"due {table.host.status().deadline_text}")
    player.go_on("Give orders")
    player.go_on("As a draft")
    player.go_on("Send by mail")
    mail_pass([table.host.folder])
    player.go_on("Check the mail")
    expect(standing).to_contain_text("receipt received")
    assert table.host.status().drafts == ["north"]
    player.go_on("Make it final")
    assert not seat.status().draft


def test_each_tab_keeps_to_its_own_game(play, tab):
    first = play("convoy-drill", "north")
    second = Player(tab.context.browser.new_page(), first.desk)
    second.page.goto(tab.url.partition("#")[0])
    second.press("Play as Japan", second.page.get_by_role("region", name="Coral Sea 1942"))
    first.take("General orders")
    first.press("green", "flag")
    assert (first.written("flag"), second.seat.status().side) == ("green", "japan")
    second.page.close()


def test_the_desk_plays_at_a_club(sit_at, tmp_path):
    served = Served(tmp_path)
    host = served.new()
    player = sit_at(served.join(host, "allies").folder)
    expect(player.next_step).to_contain_text("The game begins when everyone has joined")
    served.join(host, "japan")
    player.next_step.get_by_role("button", name="Give orders").wait_for()
    player.wait()
    player.go_on("Give orders")
    player.go_on("Seal orders")
    expect(player.page.locator(".standing")).to_contain_text("receipt received")
    assert host.status().waiting_for == ["japan"]
    served.stop()
