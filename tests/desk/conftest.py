import traceback
from threading import Thread

import pytest

from pbem.desk.desk import NAMED_SEAT, Desk
from pbem.desk.server import Server
from pbem.desk.solo import SoloGames
from tests.desk.player import LAPTOP, Player

# Only a test that fails ever waits this long.
PATIENCE = 60_000
# To imitate a graphics card costs more than all the rest of the drawing.
THRIFTY = ["--disable-gpu", "--disable-software-rasterizer"]
LOCAL = ("http://127.0.0.1:", "blob:", "data:")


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
def sit_at(tab, monkeypatch, tmp_path):
    """Open a desk. The test fails if a script errs, breaks the policy or asks for the network."""
    monkeypatch.setenv("PBEM_DEBUG", "1")
    servers, faults = [], []
    watches = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda said: "Security Policy" in said.text and faults.append(said.text),
        "request": lambda sent: sent.url.startswith(LOCAL) or faults.append(sent.url),
    }

    def sit(seat=None, game=""):
        desk = Desk(tmp_path / "games", seat)
        game = NAMED_SEAT if seat and seat.exists() else game
        servers.append(server := Server(desk))
        Thread(target=server.serve, daemon=True).start()
        tab.goto(f"{server.one_time_address}#{game}")
        player = Player(tab, desk)
        player.wait()
        return player

    monkeypatch.setattr("traceback.print_exc", lambda: faults.append(traceback.format_exc()))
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
        game = SoloGames(tmp_path / "games").start(scenario, side)
        game.play_on()
        player = sit_at(game=game.folder.name)
        player.go_on("Give orders")
        return player

    return start
