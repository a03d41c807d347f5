"""Whole games from the single file, and the same bytes from the page as from a terminal."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from pbem import Host, Seat, catalog, verify
from pbem.desk.solo import SoloGames, carry_letters
from tests.record.test_frozen import FROZEN

pytestmark = pytest.mark.long
SCENARIOS = [name for name in catalog.scenario_names() if name != "convoy-drill"]


def newest(folder, kind="-"):
    return max(folder.glob(f"*{kind}*.pbem"))


@pytest.mark.parametrize("terms", [(), ("--two-step",)], ids=["plain", "two-step"])
def test_a_game_against_a_command_line_host_with_a_restart_after_each_exchange(
    browser, pbem, tmp_path, terms
):
    pbem("new", "host", "--scenario", "coral-sea", *terms)
    outbox, host = tmp_path / "host/outbox", Host(tmp_path / "host")
    pbem("join", "japan", newest(outbox / "japan"), "--name", "Inoue")
    player = browser.tab()
    player.join(newest(outbox / "allies"))
    player.save("Save a backup", player.next_step)
    game = player.game

    def send_and_run():
        pbem("submit", "host", "-", stdin=player.letter())
        player.give(newest(outbox / "allies", "receipt"))
        expect(player.page.locator(".standing")).to_contain_text("receipt received")
        pbem("submit", "host", newest(tmp_path / "japan/outbox"))
        pbem("run", "host")
        pbem("open", "japan", newest(outbox / "japan"))

    send_and_run()
    while True:
        browser.restart()
        player = browser.tab()
        player.give(newest(outbox / "allies", "report"))
        assert player.game == game
        if host.status().over:
            break
        player.go_on("Give orders")
        player.press("Ask the staff for orders")
        player.page.get_by_label("Message to Japan").fill(
            said := f"Turn {host.status().exchange} ⚓"
        )
        player.go_on("Seal orders")
        pbem("suggest", "japan")
        pbem("seal", "japan")
        send_and_run()
        if terms:
            player.give(newest(outbox / "allies", "call"))
            send_and_run()
        assert Seat(tmp_path / "japan").view().messages[-1].text == said

    (archive := tmp_path / "game.zip").write_bytes(player.save("Save archive"))
    verdict = verify(archive, seat=tmp_path / "japan", strict=True)
    assert (verdict.missed, verdict.signers[1].name) == ({}, "Chester")
    player.press("Games")
    expect(player.page.get_by_role("group", name=game)).to_contain_text("Allies, against Inoue")
    player.give(archive)
    expect(player.page.locator(".audit")).to_contain_text("Verified ✓")
    expect(player.page.locator(".audit")).to_contain_text("every report and receipt that allies")
    replay = player.page.frame_locator(".replay iframe")
    replay.get_by_role("button", name="Next turn").click()
    expect(replay.locator("#moment")).to_contain_text("phase 1 of 6")


def test_a_host_of_the_first_release_plays_with_it(browser, old_release, tmp_path):
    host, outbox = tmp_path / "host", tmp_path / "host/outbox"
    old_release("new", host, "--scenario", "samar")
    japan = Seat.join(tmp_path / "japan", newest(outbox / "japan"))
    player = browser.tab()
    player.join(newest(outbox / "allies"))
    backup = tmp_path / "backup.zip"
    backup.write_bytes(player.save("Save a backup", player.next_step))

    def send(*others):
        (letter := tmp_path / "letter.txt").write_bytes(player.letter())
        old_release("submit", host, letter, *others)

    for exchange in range(2):
        send(japan.seal().file if exchange else japan.outbox()[0])
        old_release("run", host)
        japan.open(newest(outbox / "japan", "report"))
        player.give(newest(outbox / "allies", "report"))
        player.go_on("Give orders")
        player.go_on("Seal orders")
    before = player.stored()

    # The browser loses everything.
    player.press("Games")
    player.press("Remove")
    player.press("Remove it")
    expect(player.page.get_by_role("group")).to_have_count(0)
    player.give(backup)
    send()
    player.give(newest(outbox / "allies", "report"))
    views = {path: before[path] for path in before if path.endswith("view.json")}
    assert len(views) == 2
    assert views.items() <= player.stored().items()


def sealed_and_unplayed(games, scenario):
    """A game against the computer at a turn of real play, with every side's orders sealed."""
    game = SoloGames(games).start(scenario)
    for _ in range(1 if scenario == "samar" else 2):
        game.play_on()
        game.seat.suggest()
        game.seat.seal()
    game.play_on()
    seats = [game.seat, *map(Seat, game.folder.glob("computer/*"))]
    for seat in (seat for seat in seats if seat.status().orders_due):
        seat.suggest()
        seat.seal()
    carry_letters(Host(game.folder / "host"), {seat.status().side: seat for seat in seats})
    return game


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_exchange_gives_the_very_bytes_that_it_gives_natively(browser, tmp_path, scenario):
    game = sealed_and_unplayed(tmp_path / "games", scenario)
    played = f"reports/{game.seat.status().exchange:03}"
    player = browser.tab()
    player.store(game.folder)
    player.page.evaluate("(name) => { location.hash = name }", game.folder.name)
    player.page.get_by_role("button", name="Play on").wait_for()
    player.wait()
    player.go_on("Play on")
    game.play_on()
    in_page, files = player.stored(), list(game.folder.glob(f"**/{played}/*"))
    assert len(files) >= 6
    for file in files:
        assert in_page[file.relative_to(game.folder).as_posix()] == file.read_bytes(), file


@pytest.mark.parametrize("game", ["coral-sea", "samar"])
def test_it_opens_what_the_first_release_stored(browser, tmp_path, game):
    with zipfile.ZipFile(FROZEN / f"{game}-format-1-edition-1.zip") as frozen:
        frozen.extractall(tmp_path / "frozen")
    player = browser.tab()
    player.store(shutil.copytree(tmp_path / "frozen/japan", tmp_path / "old-seat"))
    player.page.evaluate("location.hash = 'old-seat'")
    expect(player.page.locator("#masthead")).to_contain_text("Japan")
    player.give(tmp_path / "frozen/archive.zip")
    expect(player.page.locator(".audit")).to_contain_text("the same rolls, views and outcome")


def test_the_worker_thinks_between_calls(browser):
    player = browser.tab()
    player.page.get_by_label("Level").select_option("hard")
    player.press("Play as Allies", player.page.get_by_role("region", name="Coral Sea 1942"))
    player.go_on("Give orders")
    player.press("Show the odds")
    expect(player.panel).to_contain_text("TF 17 is intercepted or attacked: ")
    player.go_on("Seal and play")
    expect(player.page.locator("#masthead")).to_contain_text("End of phase 1")
