"""Tabs, a full store, a browser that will not do, and the site with no network."""

import functools
import shutil
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from pbem import Schedule, Seat
from pbem.installed import game as installed_game
from tests.table import Table

pytestmark = pytest.mark.long
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def at_orders(browser, game):
    player = browser.tab(game)
    player.go_on("Give orders")
    player.take("General orders")
    return player


@pytest.fixture
def north(browser, table):
    """At the orders of the drill, which comes from another package."""
    player = browser.tab()
    player.give(table.seats["north"].backup(table.root / "backup.zip"))
    player.go_on("Give orders")
    player.take("General orders")
    return player


def carried_out(player, folder):
    player.press("Post")
    return Seat.restore(folder, player.save("Save a backup", player.page.locator("#post")))


def test_a_draft_outlasts_a_crash_and_the_report_shows_before_python_starts(
    north, browser, tmp_path
):
    north.press("green", "flag")
    game = north.game
    with north.page.expect_event("crash"), pytest.raises(Exception, match=r"ABORTED|crashed"):
        north.page.goto("chrome://crash")
    browser.restart()
    browser.context.add_init_script("Worker.prototype.postMessage = () => {}")
    waiting = browser.tab(wait=False)
    waiting.page.get_by_role("button", name="Give orders").click()
    expect(waiting.page.locator("#report")).to_contain_text("Our mine lies at")
    expect(waiting.page.locator("#loading")).to_be_visible()
    browser.restart()
    assert carried_out(browser.tab(game), tmp_path / "out").check().orders["flag"] == "green"


def test_two_tabs_at_one_seat_lose_nothing_unasked(north, browser, table, tmp_path):
    other = at_orders(browser, north.game)
    for tab in (north, other):
        # Neither may notice the other's change before it makes its own.
        tab.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    north.press("green", "flag")
    other.order("lights").get_by_role("button", name="yes").click()
    other.press("Use the file")
    other.press("yes", "lights")
    other.go_on("Seal orders")
    receipt = table.host.submit(other.letter())[0].wrote[0]
    # This tab's Python is held up after it has read the seat, while the other takes a file in.
    north.page.evaluate(
        """() => { const post = Worker.prototype.postMessage;
          Worker.prototype.postMessage = function (message) {
            Worker.prototype.postMessage = post;
            window.goOn = () => post.call(this, message) } }"""
    )
    north.page.locator("input[type=file]").last.set_input_files(table.host.pause()["north"])
    north.page.wait_for_function("() => window.goOn")
    other.give(receipt)
    north.page.evaluate("() => goOn()")
    north.wait()
    seat = carried_out(north, tmp_path / "out")
    assert (seat.status().receipt, seat.status().deadline_text) == (
        "accepted",
        "The game is paused.",
    )
    assert (seat.check().orders["flag"], seat.check().orders["lights"]) == ("green", True)


def test_a_full_store_is_named_and_nothing_is_said_to_be_sealed(north):
    before = north.stored()
    north.page.evaluate(
        """() => { const put = IDBObjectStore.prototype.put;
          window.makeRoom = () => { IDBObjectStore.prototype.put = put };
          IDBObjectStore.prototype.put = function (value, key) {
            if (key[1] === "seat.db") throw new DOMException("", "QuotaExceededError");
            return put.call(this, value, key) } }"""
    )
    north.go_on("Seal orders")
    expect(north.notices).to_contain_text("storage is full")
    expect(north.page.locator(".standing")).to_contain_text("Nothing sealed yet")
    assert north.stored() == before
    north.page.evaluate("() => makeRoom()")
    north.go_on("Seal orders")
    expect(north.page.locator(".standing")).to_contain_text("no receipt yet")


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("delete window.DecompressionStream", "too old"),
        (
            "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }",
            "private window",
        ),
        ("indexedDB.open('pbem', 99).onsuccess = (e) => e.target.result.close()", "A newer copy"),
    ],
)
def test_a_browser_that_will_not_do_is_told_why(browser, script, said):
    browser.context.add_init_script(f"if (location.protocol === 'file:') {script}")
    expect(browser.tab(wait=False).page.locator("#loading.failed")).to_contain_text(said)


def test_a_file_that_was_cut_short_says_so(browsers, built, tmp_path):
    (cut := tmp_path / "cut.html").write_bytes((built / "pbem.html").read_bytes()[:-999_999])
    failed = browsers(cut.as_uri()).tab(wait=False).page.locator("#loading.failed")
    expect(failed).to_contain_text("cut short")


def test_a_game_of_a_later_edition_asks_for_a_newer_page(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(installed_game("convoy-drill").rules, "edition", 99)
    invitation = Table(tmp_path, start=False).invitations["north"]
    player = browser.tab()
    player.give(invitation)
    expect(player.notices).to_contain_text("edition 99")
    expect(player.notices).to_contain_text("get a newer copy of its page")


def test_the_page_runs_no_other_script_and_fetches_only_what_could_be_a_club(browser):
    blocked = browser.tab().page.evaluate(
        """async () => { const seen = [];
          addEventListener("securitypolicyviolation", (e) => seen.push(e.effectiveDirective));
          document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
          await fetch("data:,").catch(() => {});
          await new Promise((done) => setTimeout(done, 200));
          return seen }"""
    )
    assert sorted(blocked) == ["connect-src", "script-src-elem"]
    browser.faults.clear()


def test_the_site_installs_on_a_phone_and_then_needs_no_server(browsers, built, tmp_path):
    shutil.copytree(built / "site", tmp_path / "www" / "pbem")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        phone = browsers(f"http://127.0.0.1:{server.server_port}/pbem/", **PHONE)
        page = phone.tab().page
        page.wait_for_function("() => navigator.serviceWorker.controller")
        devtools = phone.context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        server.shutdown()
    phone.restart()
    phone.context.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (data) => {"
        "window.shared = await data.files[0].text() }"
    )
    table = Table(tmp_path / "game", start=False, schedule=Schedule.read("3 days"))
    player = phone.tab()
    player.join(table.invitations["north"])
    player.press("Share…")
    shared = player.page.wait_for_function("() => window.shared").json_value()
    assert table.host.submit(shared)[0].fate == "accepted"
    assert player.page.evaluate("() => document.documentElement.scrollWidth") == 390
