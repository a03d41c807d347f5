"""Load a club on loopback, as ratios within one run. docs/performance.md has the results."""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from threading import Thread

from pbem import Host, Schedule, Seat
from pbem.club.club import Club
from pbem.club.server import LOOPBACK, Server
from pbem.host import links
from pbem.host.store import HostStore
from pbem.record.club import Visit
from pbem.storage.folder import Folder

PAGES, SECONDS_BETWEEN_VISITS, TIMED_GAMES, MOST_MEGABYTES = 200, 3, 30, 200


def make_game(root, number):
    """Begun by link. Returns each seat's request for news."""
    os.fsync = lambda descriptor: None
    host = Host.new(root / "club" / f"{number:04}", "coral-sea", schedule=Schedule.read("3 days"))
    folder, game, keys = Folder(host.folder, "game.db"), host.status().game, {}
    for invitation in host.outbox():
        seat = Seat.join(root / "seats" / f"{number}-{invitation.parent.name}", invitation)
        own = keys[seat] = Folder(seat.folder, "").keys
        with folder.transaction() as db:
            visit = Visit(keys=own.public, game=game)
            links.take_letter(HostStore(folder, db), visit, seat.outbox()[0].read_text("utf-8"))
    Club(root / "club").play_on(host.folder)
    with folder.reading() as db:
        store = HostStore(folder, db).links
        marks = {seat.key: store.latest_bookmark(seat) for seat in store.seats()}
    for seat in keys if number < TIMED_GAMES else ():
        seat.open(max(host.folder.glob(f"outbox/{seat.status().side}/*report*")))
        seat.suggest()
    return [
        Visit(keys=k.public, game=game, after=marks[k.public.signing]) for k in keys.values()
    ], [*keys.values()]


def serve(folder, ports):
    server = Server(folder, 0)
    server.app.add_url_rule("/club/1/empty", "empty", lambda: "", methods=["POST"])
    server._build_page = lambda: None
    ports.put(server.port)
    server.serve()


@contextmanager
def serving(folder):
    fresh = multiprocessing.get_context("spawn")
    process = fresh.Process(target=serve, args=(folder, ports := fresh.Queue()))
    process.start()
    try:
        yield ports.get(), process.pid
    finally:
        process.kill()


def post(connection, body, route="letters"):
    started = time.perf_counter()
    connection.request("POST", f"/club/1/{route}", body)
    reply = connection.getresponse()
    assert (reply.read(), reply.status)[1] == 200
    return time.perf_counter() - started


def news(port, bodies):
    """The median times of asking when there is none, and of an empty route."""
    line = HTTPConnection(LOOPBACK, port)
    for body in bodies:
        post(line, body)
    asked = (bodies * 10)[:2000]
    return [
        median(each)
        for each in zip(*((post(line, b), post(line, b, "empty")) for b in asked), strict=True)
    ]


def waiting_pages(port, bodies):
    def page(number, body):
        line = HTTPConnection(LOOPBACK, port)
        time.sleep(SECONDS_BETWEEN_VISITS * number / PAGES)
        while True:
            time.sleep(max(0, SECONDS_BETWEEN_VISITS - post(line, body)))

    for each in enumerate(bodies[-PAGES:]):
        Thread(target=page, args=each).start()


def sealed(root, made, number, side):
    visit, keys = (each[side] for each in made[number])
    seat = Seat(root / "seats" / f"{number}-{('allies', 'japan')[side]}")
    letters = {"orders": seat.seal().file.read_text("utf-8")}
    return Visit(keys=visit.keys, game=visit.game, after=visit.after, letters=letters).signed_by(
        keys
    )


def cold_run(root, number):
    """The same exchange, in a copy, by the command."""
    copy = root / "copies" / f"{number:04}"
    for side in ("allies", "japan"):
        Host(copy).submit(Seat(root / "seats" / f"{number}-{side}").outbox()[-1])
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "pbem", "run", copy], check=True, capture_output=True)
    return time.perf_counter() - started


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def measure(root, games, minutes):
    Server(root / "club", 0)
    with ProcessPoolExecutor() as pool:
        made = list(pool.map(make_game, [root] * games, range(games), chunksize=20))
    bodies = [v.signed_by(k) for visits, keys in made for v, k in zip(visits, keys, strict=True)]
    Server(root / "small", 0)
    for game in sorted((root / "club").glob("[0-9]*"))[:100]:
        shutil.copytree(game, root / "small" / game.name)
        shutil.copytree(game, root / "copies" / game.name)
    with serving(root / "small") as (port, _):
        time.sleep(5)
        small, small_empty = news(port, bodies[:200])
    with serving(root / "club") as (port, pid):
        # Its first two passes look at every game.
        time.sleep(90)
        asking, empty = news(port, bodies)
        line, half = HTTPConnection(LOOPBACK, port), TIMED_GAMES // 2
        alone = median(post(line, sealed(root, made, n, 0)) for n in range(half))
        last = []
        for number in range(half):
            body = sealed(root, made, number, 1)
            cold = cold_run(root, number)
            last.append((post(line, body), cold))
        pages = multiprocessing.Process(target=waiting_pages, args=(port, bodies))
        pages.start()
        time.sleep(2 * SECONDS_BETWEEN_VISITS)
        crowded = median(post(line, sealed(root, made, n, 0)) for n in range(half, TIMED_GAMES))
        memory = [megabytes(pid)]
        for _ in range(minutes):
            time.sleep(60)
            memory.append(megabytes(pid))
        assert pages.is_alive()
        pages.kill()
    ready, cold = (median(each) for each in zip(*last, strict=True))
    growth = (asking / empty) / (small / small_empty)
    yield "Asking for news | 3 x an empty route", ratio(asking, empty), asking <= 3 * empty
    yield (
        "That ratio, over the same with 100 games | 1, within a tenth",
        f"{growth:.2f}",
        growth < 1.1,
    )
    yield (
        "The last order, until both reports | Under a cold `pbem run`",
        ratio(ready, cold),
        ready < cold,
    )
    yield (
        f"Sealing, with {PAGES} pages waiting | 2 x with none",
        ratio(crowded, alone),
        crowded <= 2 * alone,
    )
    held = f"{memory[0]:.0f} MB, and {memory[-1]:.0f} MB after {minutes} minutes"
    is_level = max(memory) < min(MOST_MEGABYTES, 1.1 * memory[0])
    yield f"Memory | Under {MOST_MEGABYTES} MB, and level", held, is_level


def ratio(seconds, floor):
    return f"{seconds / floor:.2f} ({1000 * seconds:.1f} ms against {1000 * floor:.1f} ms)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--minutes", type=int, default=60, help="for which to watch the memory")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = list(measure(Path(scratch), args.games, args.minutes))
    print("| What | Target | Result |\n|---|---|---|")
    for what, result, is_met in rows:
        print(f"| {what} | {result}{'' if is_met else ': **missed**'} |")
    sys.exit(not all(is_met for *_, is_met in rows))


if __name__ == "__main__":
    main()
