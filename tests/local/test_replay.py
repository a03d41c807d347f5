import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from pbem import catalog, replay
from pbem.engine.canonical import plain
from pbem.engine.dice import Dice
from pbem.engine.events import NOBODY, Told
from pbem.games.coral_sea.model.events import Misreported
from pbem.games.coral_sea.model.reports import Report, Truth
from pbem.games.coral_sea.model.tables import Kind, Look
from pbem.referee.exchange import set_up
from pbem.report.replay import Turn, replay_page
from tests.table import Table

EXAMPLE = Path(__file__).parents[2] / "examples" / "finished-game" / "coral-sea.zip"


def counters(page, panel):
    return set(page.locator(f"#{panel} .label.name:not(.faded)").all_text_contents())


def test_the_finished_example_verifies(pbem):
    assert "gives the same rolls, views and outcome" in pbem("verify", EXAMPLE).stdout


def test_it_steps_by_keyboard_and_slider_as_a_side_or_the_umpire(page, tmp_path):
    page.clock.install()
    page.goto(replay(EXAMPLE, tmp_path / "replay.html")[0].as_uri())
    moment = page.locator("#moment")
    assert "before the first phase" in moment.inner_text()
    page.keyboard.press("ArrowRight")
    assert "end of phase 1" in moment.inner_text()
    assert "Strike Force" in counters(page, "truth") - counters(page, "believed")
    assert any(name.startswith("Contact") for name in counters(page, "believed"))
    assert not any(name.startswith("Contact") for name in counters(page, "truth"))
    assert "sail: [Fiji]" in page.locator("#stories pre").text_content()

    page.keyboard.press("2")
    assert "Strike Force" in counters(page, "believed")
    page.get_by_text("Umpire", exact=True).click()
    assert page.locator("#believed").is_hidden()
    assert page.locator("#stories article").count() == 2

    page.locator("#turn").fill("2")
    assert "Exchange 2" in moment.inner_text()
    page.locator("#play").click()
    assert "Exchange 3" in moment.inner_text()
    page.clock.run_for(3100)
    assert "Exchange 4" in moment.inner_text()
    assert page.locator("#luck").is_hidden()
    page.keyboard.press("End")
    assert page.locator("#luck .total").count() == 2
    page.clock.run_for(3100)
    assert page.locator("#play").inner_text() == "Play"
    assert page.locator("#graph polyline").count() == 2

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_link_names_a_turn_and_a_side_and_the_umpire_sees_every_belief(page, tmp_path):
    address = replay(EXAMPLE, tmp_path / "replay.html")[0].as_uri()
    page.goto(f"{address}#turn=1&side=japan")
    assert "Exchange 1" in page.locator("#moment").inner_text()
    assert page.locator("#believed h2").inner_text() == "Japan: what they believed"
    believed = counters(page, "believed .scroll")
    page.keyboard.press("3")
    assert page.url == f"{address}#turn=1&side=umpire"
    assert counters(page, "beliefs section:last-child") == believed != counters(page, "truth")
    assert page.locator("#beliefs section").count() == 2
    page.goto(f"{address}#turn=99&side=nobody")
    page.wait_for_url(f"{address}#turn=6&side=umpire")


def test_as_a_side_it_plays_each_turn_on_the_chart_before_going_on(page, tmp_path):
    page.clock.install()
    page.goto(replay(EXAMPLE, tmp_path / "replay.html")[0].as_uri())
    moment, caption = page.locator("#moment"), page.locator("turn-playback p")
    page.locator("#play").click()
    page.clock.run_for(5000)
    assert "Exchange 1" in moment.inner_text()
    assert caption.inner_text().startswith(("2 of ", "3 of "))
    page.clock.run_for(150_000)
    assert "Exchange 1" not in moment.inner_text()


@pytest.fixture
def drill(tmp_path):
    table = Table(tmp_path)
    table.play(north="message: </script><img src=x onerror=alert(1)>")
    table.announce(table.host.rerun("Once more"))
    return table.finish()


def test_players_words_stay_text_and_the_events_can_be_saved(page, drill, tmp_path):
    html, lines = replay(drill, tmp_path / "replay.html", events=tmp_path / "events.jsonl")
    page.goto(html.as_uri())
    page.keyboard.press("ArrowRight")
    assert page.locator("blockquote").inner_text() == "</script><img src=x onerror=alert(1)>"
    with page.expect_download() as download:
        page.locator("#events").click()
    assert download.value.path().read_bytes() == lines.read_bytes()


def test_luck_is_rolled_against_expected_and_counts_a_rerun_once(page, drill, tmp_path):
    html, lines = replay(drill, tmp_path / "replay.html", events=tmp_path / "events.jsonl")
    events = [json.loads(line) for line in lines.read_text("utf-8").splitlines()]
    races = [e["event"] for e in events if e["exchange"] > 1 and "roll" in e["event"]]
    won = sum(sum(race["roll"]["faces"]) >= 7 for race in races if race["side"] == "north")
    expected = 3 * Fraction(21, 36)
    page.goto(html.as_uri())
    page.keyboard.press("End")
    cells = page.locator("#luck .total", has_text="North").locator("td").all_text_contents()
    assert cells == ["3", f"{float(expected):.1f}", str(won), f"{float(won - expected):+.1f}"]


def test_an_export_can_stand_alone(pbem, coral_sea, tmp_path):
    coral_sea.announce(coral_sea.host.end("A short one"))
    shutil.rmtree(tmp_path / "host")
    pbem("export", "japan", "-o", "shelf/game.zip", "--with-replay")
    texts = {file.name: file.read_bytes() for file in Path("shelf").iterdir()}
    assert b"CS-F7" in texts["game-rules.md"]
    assert b"umpire.json" in texts["game-formats.md"]
    assert b"A short one" in texts["game-replay.html"]


def test_false_reports_stand_beside_the_truth_for_whoever_is_watched(page, tmp_path):
    rules = catalog.load_scenario("coral-sea-blind")
    views = set_up(rules, Dice(b"any")).views
    report = Report(1, 8, "Brisbane", "<TF 17>", Look.ONE_CARRIER)
    truths = {"allies": Truth("Tanker", (Kind.OILER,)), "japan": Truth("Dummy")}
    events = [Told(NOBODY, Misreported(side, report, truth)) for side, truth in truths.items()]
    turns = [Turn(views), Turn(views, plain(events))]
    (file := tmp_path / "blind.html").write_text(replay_page(rules, "blind", turns), "utf-8")
    page.goto(file.as_uri())
    assert page.locator("#false-reports").is_hidden()
    page.keyboard.press("ArrowRight")
    assert page.locator("#false-reports td").all_text_contents() == [
        "Allies",
        "At 0800 in phase 1 <TF 17> reported one carrier off Brisbane.",
        "It was Tanker: 1 oiler.",
    ]
    page.keyboard.press("3")
    last_column = page.locator("#false-reports td:last-child").all_text_contents()
    assert last_column == ["It was Tanker: 1 oiler.", "It was the dummy."]
