"""A visitor in a library: from disk, from a plain web server, and at a club."""

import shutil
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from pbem import Seat, build_library
from pbem.record.archive import read_archive
from tests.club.served import Served
from tests.library.games import Members, id_of

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def site(built, tmp_path_factory):
    root = tmp_path_factory.mktemp("library")
    archives = [
        Members(root / "1", "Zoë", "Ann").resigned_by("japan"),
        Members(root / "2", "Ann/2", "Zoë").resigned_by("allies"),
        Members(root / "3", "Ann", "W" * 60, scenario="samar").resigned_by("japan"),
    ]
    drawn = Members(root / "4", "<b>Bo<\\b>", None, scenario="samar")
    drawn.host.end("Enough")
    build_library(archives, root / "site", page=False)
    shutil.copy(built / "pbem.html", root / "site")
    build_library(drawn.export(), root / "site")
    return root / "site"


def visit(browser, address):
    page = browser.context.new_page()
    page.goto(address)
    return page


def test_from_disk_games_are_searched_replayed_and_verified(browsers, site):
    page = visit(browsers((site / "index.html").as_uri()), (site / "index.html").as_uri())
    shown = page.locator(".games > li:visible")

    def found(scenario="", player="", result=""):
        page.get_by_label("Scenario").select_option(scenario)
        page.get_by_role("combobox", name="Player", exact=True).fill(player)
        page.get_by_label("Result").select_option(result)
        return shown.count()

    assert (found(), found("samar"), found(player=" zoe"), found(player="ann")) == (4, 2, 2, 3)
    assert found(player=f"Ann #{id_of('Ann')[:4]}") == 2
    assert (found(result="drew"), found(result="won:Japan"), found(player="<b>")) == (1, 1, 1)
    assert (found(player="Zoë", result="lost"), found("coral-sea", "ann", "lost")) == (0, 2)
    assert found(player="Ann", result="won") == 1
    page.reload()
    expect(shown).to_have_count(1)

    shown.locator(".title").click()
    page.get_by_role("link", name="Watch as Japan").click()
    expect(page.locator("#believed h2")).to_have_text("Japan: what they believed")
    page.locator(".kicker a").click()
    name = page.url.rpartition("/")[2].replace(".html", ".zip")
    page.get_by_role("link", name="Verify it in your browser").click()
    expect(page.locator("dialog.question")).to_contain_text(f"archives/{name}")
    page.get_by_label("The archive").set_input_files(site / "archives" / name)
    expect(page.locator(".audit summary")).to_have_text("Verified ✓")


def test_no_page_is_wider_than_a_phone(browsers, site):
    page = browsers((site / "index.html").as_uri()).context.new_page()
    page.set_viewport_size({"width": 360, "height": 700})
    for file in (*site.glob("[il]*.html"), *site.glob("[gm]*/*.html")):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360, file.name
        expect(page.locator("nav")).to_have_css("display", "flex")


def test_on_a_web_server_one_click_finds_an_archive_that_was_altered(browsers, site, tmp_path):
    shutil.copytree(site, tmp_path / "www")
    file = min((tmp_path / "www" / "archives").iterdir())
    archive = read_archive(file)
    archive.exchanges[0] = replace(archive.exchanges[0], umpire=archive.exchanges[1].umpire)
    file.write_bytes(archive.as_zip())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        page = visit(browsers(address), f"{address}games/{file.stem}.html")
        page.get_by_role("link", name="Verify it in your browser").click()
        expect(page.locator("#notices")).to_contain_text("fails at the entry for exchange 0")
        server.shutdown()


def test_at_a_club_a_game_appears_by_itself_and_one_click_verifies_it(browsers, built, tmp_path):
    served = Served(tmp_path)
    shutil.copytree(built / "site", served.folder / "page")
    _, _, japan = served.begin(rated=True)
    served.server.librarian.update()
    Thread(target=served.server.librarian.run, daemon=True).start()
    Seat(japan.folder).resign("Enough")
    served.visit(japan)
    served.wait(0)
    page = visit(browsers(f"{served.club.url}/"), f"{served.club.url}/library")
    for _ in range(200):
        if page.locator("#search:visible").count():
            break
        page.wait_for_timeout(300)
        page.reload()
    page.locator(".games .title").click()
    page.get_by_role("link", name="Watch as the umpire").click()
    page.get_by_label("Next turn").click()
    expect(page.locator("#beliefs section")).to_have_count(2)
    assert page.url.endswith("#turn=1&side=umpire")
    assert page.evaluate("origin") == "null"
    page.locator(".kicker a").click()
    page.get_by_role("link", name="Verify it in your browser").click()
    expect(page.locator(".audit summary")).to_have_text("Verified ✓")
    served.stop()
