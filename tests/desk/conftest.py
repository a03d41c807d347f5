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
def browser(program):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=THRIFTY)
        yield browser
        browser.close()


@pytest.fixture
def sit_at(browser, monkeypatch):
    """Open a desk. The test fails if a script errs, breaks the policy or asks for the network."""
    monkeypatch.setenv("PBEM_DEBUG", "1")
    context = browser.new_context(viewport=LAPTOP)
    context.set_default_timeout(PATIENCE)
    servers, faults = [], []

    def sit(desk):
        servers.append(server := Server(desk))
        Thread(target=server.serve, daemon=True).start()
        page, origin = context.new_page(), server.one_time_address.rpartition("/")[0]
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
        page.on("response", lambda answer: answer.status >= 500 and faults.append(answer.url))
        page.goto(server.one_time_address)
        player = Player(page, desk)
        player.wait()
        return player

    yield sit
    context.close()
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
