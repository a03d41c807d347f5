import json
import re
from html import unescape

import pytest

from pbem import catalog
from pbem.conformance.play import MASTHEAD, mixed_players
from pbem.local.simulation import play_out
from pbem.report.rendering import html_report
from tests.table import Table

HOSTILE = '<script>alert("x")</script> {{ 7 * 7 }} & more'

COLLISIONS = """() => {
  const things = [...document.querySelectorAll(".scroll .label, .scroll .counter .card")];
  const boxes = things.map(thing => thing.getBoundingClientRect());
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  return boxes.flatMap((a, i) => boxes.slice(0, i).flatMap((b, j) =>
    shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 3
      ? [things[i].textContent + " / " + things[j].textContent] : []));
}"""


def test_what_players_write_stays_text(tmp_path):
    table = Table(tmp_path, name=HOSTILE)
    table.play(north=f"message: |\n  {HOSTILE}\n  THE RECORD")
    page, text = table.report("east", "report.html"), table.report("east")
    assert "<script" not in page
    assert unescape(page).count(HOSTILE) == 2
    assert f"  > {HOSTILE}\n  > THE RECORD\n" in text


def test_a_report_shows_every_partys_fingerprint(table):
    for name in ("report.txt", "report.html"):
        report = table.report("north", name)
        assert all(
            table.keys(party).public.fingerprint in report for party in ("host", *table.seats)
        )


def test_the_view_file_holds_game_facts_only(coral_sea):
    coral_sea.play()
    text = coral_sea.report("allies", "view.json")
    assert json.loads(text)["known"]["phase"] == 2
    assert not re.search(r"[0-9a-f]{32}|SHA256|age1|\d{9}|20\d\d-\d\d", text)


def test_the_page_needs_nothing_from_the_network(coral_sea):
    page = coral_sea.report("allies", "report.html")
    assert not re.search(r"https?:|src=|@import|<link|url\([^#]", page)
    assert len(re.search(r'class="land" d="([^"]*)"', page)[1]) > 10_000


def test_a_game_can_supply_its_own_templates(table):
    assert "THIS IS ONLY A DRILL" in table.report("north")


def test_in_a_browser_no_labels_collide_and_the_page_fits_a_phone(page):
    rules = catalog.load_scenario("coral-sea")
    page.set_viewport_size({"width": 360, "height": 700})
    for seed in (0, 3):
        for position in play_out(rules, mixed_players(rules, seed), seed):
            for view in position.views.values():
                page.goto("about:blank")
                page.set_content(html_report(rules, view, MASTHEAD))
                assert page.locator(".scroll .label").count() > 15
                assert page.evaluate(COLLISIONS) == []
                assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("name", ["report.txt", "report.html", "view.json"])
def test_a_deleted_report_is_written_again(table, name):
    file = table.root / "north/reports/000" / name
    before = file.read_bytes()
    file.unlink()
    table.deliver("north", max(table.root.glob("host/outbox/north/*")))
    assert file.read_bytes() == before
