"""Time the page against bare Pyodide and `pbem desk`. docs/performance.md has the results."""

import argparse
import shutil
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import sync_playwright

from pbem import build_page
from pbem.desk.desk import Desk
from pbem.desk.server import Server
from pbem.desk.solo import SoloGames
from pbem.page.toolchain import fetch_toolchain
from tests.page.browser import Browser

MOST_MEGABYTES, MOST_TO_START, MOST_TO_CLICK = 12, 1.5, 3
BARE = """<script type="module">
new Worker("bare.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
postMessage("");"""
# When each thing first shows, in milliseconds since the tab was opened.
WATCH = """window.seen = {};
new MutationObserver(() => {
  const signs = { report: "#report article", python: "#loading[hidden]", orders: "#orders [data-unit]" };
  for (const [name, sign] of Object.entries(signs))
    if (document.querySelector(sign)) seen[name] ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
addEventListener("pointerup", () => {
  const pressed = performance.now(), bar = document.getElementById("next");
  window.took = null;
  const watcher = new MutationObserver(() => {
    if (bar.dataset.settled === "true") (window.took = performance.now() - pressed), watcher.disconnect();
  });
  watcher.observe(bar, { attributeFilter: ["data-settled"] });
}, true);"""  # noqa: E501


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *words):
        pass


@contextmanager
def bare_pyodide(folder):
    shutil.copytree(fetch_toolchain().libraries / "pyodide", folder)
    (folder / "index.html").write_text(BARE, "utf-8")
    (folder / "bare.js").write_text(BARE_WORKER, "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def restarted(browser, game=""):
    browser.restart()
    browser.context.add_init_script(WATCH)
    browser.context.pages[0].wait_for_timeout(1500)
    return browser.tab(game, wait=False)


def clicks(player):
    """The median time from a click on the chart to its forecast."""
    player.wait()
    player.go_on("Give orders")
    player.click("Chicago")
    times = []
    for _ in range(15):
        # The second click of each pair takes the first back.
        player.click("Brisbane")
        times.append(player.page.wait_for_function("() => window.took").json_value())
    return median(times[1:])


def measure(playwright, scratch, repeats):
    (file,) = build_page(scratch / "pbem.html")
    game = SoloGames(scratch / "games").start("coral-sea")
    game.play_on()
    name, launch = game.folder.name, partial(Browser, playwright, shutil.which("chromium"))
    page = launch(scratch / "page", file.as_uri(), {})
    page.tab().store(game.folder)
    page.tab(name)
    visits = []
    with bare_pyodide(scratch / "pyodide") as address:
        bare = launch(scratch / "bare", address, {})
        for _ in range(repeats + 1):
            page.quit()
            floor = restarted(bare).page.wait_for_function("() => window.ready").json_value()
            bare.quit()
            player = restarted(page, name)
            seen = player.page.wait_for_function("() => seen.orders && seen").json_value()
            visits.append(
                (seen["orders"] / floor, seen["orders"], floor, seen["report"], seen["python"])
            )
    in_page = clicks(player)
    page.quit()
    server = Server(Desk(scratch / "games"))
    Thread(target=server.serve, daemon=True).start()
    at_desk = clicks(restarted(launch(scratch / "desk", server.address, {}), name))
    return (
        file.stat().st_size / 1e6,
        [median(each) for each in zip(*visits[1:], strict=True)],
        in_page,
        at_desk,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        sync_playwright() as playwright,
    ):
        size, visit, in_page, at_desk = measure(
            playwright, Path(scratch), parser.parse_args().repeats
        )
    ratio, orders, floor, report, python = visit
    rows = {
        f"The single file | {MOST_MEGABYTES} MB | {size:.1f} MB": size <= MOST_MEGABYTES,
        f"A return visit, until orders can be given | {MOST_TO_START} x bare Pyodide | "
        f"{ratio:.2f} ({orders / 1000:.1f} s against {floor / 1000:.1f} s)": ratio <= MOST_TO_START,
        "A return visit, until the report can be read | Before Python has started | "
        f"{report / 1000:.1f} s, and Python at {python / 1000:.1f} s": report < python,
        f"A click on the chart, until its forecast | {MOST_TO_CLICK} x `pbem desk` | "
        f"{in_page / at_desk:.2f} ({in_page:.0f} ms against {at_desk:.0f} ms)": in_page
        <= MOST_TO_CLICK * at_desk,
    }
    print("| What | Target | Result |\n|---|---|---|")
    for row, is_met in rows.items():
        print(f"| {row}{'' if is_met else ': **missed**'} |")
    sys.exit(not all(rows.values()))


if __name__ == "__main__":
    main()
