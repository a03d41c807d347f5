from threading import Thread

import pytest

from pbem.desk.desk import Desk
from pbem.desk.server import Server
from pbem.desk.solo import SoloGames
from tests.desk.player import LAPTOP, Player

# Only a test that fails ever waits this long.
PATIENCE = 60_000
# To imitate a graphics card costs more than all the rest of the drawing.
THRIFTY = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="module")
def tab(program):
    """One for all of a module's tests, since a new window costs Chromium seconds."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=THRIFTY)
        page = browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(PATIENCE)
        # A test that failed with work unsaved must not hold up the next.
        page.on("dialog", lambda leaving: leaving.accept())
        yield page
        browser.close()


@pytest.fixture
def sit_at(tab, monkeypatch):
    """Open a desk. The test fails if a script errs, breaks the policy or asks for the network."""
    monkeypatch.setenv("PBEM_DEBUG", "1")
    servers, faults = [], []
    watches = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda said: "Security Policy" in said.text and faults.append(said.text),
        "request": lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url),
        "response": lambda answer: answer.status >= 500 and faults.append(answer.url),
    }

    def sit(desk):
        servers.append(server := Server(desk))
        Thread(target=server.serve, daemon=True).start()
        tab.goto(server.one_time_address)
        player = Player(tab, desk)
        player.wait()
        return player

    for event, watch in watches.items():
        tab.on(event, watch)
    yield sit
    for event, watch in watches.items():
        tab.remove_listener(event, watch)
    tab.unroute_all()
    tab.set_viewport_size(LAPTOP)
    for server in servers:
        server.stop()
    assert faults == []


@pytest.fixture
def play(sit_at, tmp_path):
    """Start a game against the computer, and turn to the first orders."""

    def start(scenario, side=None):
        games = SoloGames(tmp_path / "games")
        desk = Desk(games=games)
        desk.take_up(games.start(scenario, side))
        player = sit_at(desk)
        player.go_on("Give orders")
        return player

    return start
