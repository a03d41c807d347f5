import json
import os
import re
import subprocess
from html import unescape

import pytest

from pbem import catalog
from pbem.conformance.play import MASTHEAD, mixed_players
from pbem.report.rendering import html_report
from pbem.table.simulation import play_out
from tests.table import Table

HOSTILE = '<script>alert("x")</script> {{ 7 * 7 }} & more'

# Run in a frame of the given width, it finds what overlaps on the chart or spills off the page.
MEASURE = """
<body><script>
const pages = PAGES, found = [];
for (const [page, width] of pages) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.style.width = width + "px";
  const inner = frame.contentDocument;
  inner.write(page);
  inner.close();
  if (inner.documentElement.scrollWidth > width) found.push("wider than " + width);
  const things = [...inner.querySelectorAll(".scroll .label, .scroll .counter .card")];
  if (things.length < 15) found.push("no chart");
  const boxes = things.map(thing => thing.getBoundingClientRect());
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
    if (shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 3)
      found.push(things[i].textContent + " / " + things[j].textContent);
  }));
  frame.remove();
}
document.body.textContent = "FOUND" + JSON.stringify(found);
</script></body>
"""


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


def test_in_a_browser_no_labels_collide_and_the_page_fits_a_phone(program, tmp_path):
    rules = catalog.load_scenario("coral-sea")
    views = [
        v
        for s in (0, 3)
        for p in play_out(rules, mixed_players(rules, s), s)
        for v in p.views.values()
    ]
    pages = [(html_report(rules, view, MASTHEAD), width) for view in views for width in (360, 1100)]
    probe = tmp_path / "probe.html"
    probe.write_text(MEASURE.replace("PAGES", json.dumps(pages).replace("</", r"<\/")), "utf-8")
    command = [
        program("chromium"),
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
    ]
    command += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", probe.as_uri()]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=200)
    assert json.loads(re.search(r"FOUND(\[.*\])", shown.stdout)[1]) == []


@pytest.mark.parametrize("name", ["report.txt", "report.html", "view.json"])
def test_a_deleted_report_is_written_again(table, name):
    file = table.root / "north/reports/000" / name
    before = file.read_bytes()
    file.unlink()
    table.deliver("north", max(table.root.glob("host/outbox/north/*")))
    assert file.read_bytes() == before
