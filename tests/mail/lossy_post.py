"""Whole games through the loopback servers, in days that pass at once, while mail goes astray."""

import json
import time
import zipfile
from collections import Counter
from contextlib import contextmanager
from email import message_from_bytes
from random import Random

import pytest

from pbem import Host, Schedule, Seat, mail_pass, verify
from pbem.storage.folder import Folder
from pbem.storage.layout import database_of

HOUR, DAY = 3600, 86400


class Post:
    """`fate(subject)` gives the delay of each copy of a mail: none if it is lost."""

    def __init__(self, servers, root, fate):
        self.servers, self.root, self.fate = servers, root, fate
        # In the past, since Dovecot will not date a mail in the future.
        self.now = int(time.time()) - 170 * DAY
        self.address, self.games = servers.unused.pop(), root / "games"
        self.games.mkdir(parents=True)
        (self.games / "mail.yaml").write_text(servers.settings(self.address), "utf-8")
        self.in_transit, self.has_mail, self.players, self.seats = [], set(), {}, {}
        self.subjects, self.notes = [], []

    @contextmanager
    def running(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(time, "time", lambda: self.now)
            patch.setattr(self.servers, "carry", self._carry)
            yield self

    def new_game(self, folder, scenario, sides, deadline="3 days", **terms):
        players = {side: self.servers.unused.pop() for side in sides}
        self.players |= {address: (folder, side) for side, address in players.items()}
        schedule = deadline and Schedule.read(deadline)
        return Host.new(self.games / folder, scenario, players=players, schedule=schedule, **terms)

    def _carry(self, address, raw):
        self.subjects.append((self.now, subject := message_from_bytes(raw)["Subject"]))
        self.in_transit += [(self.now + delay, address, raw) for delay in self.fate(subject)]

    def pass_an_hour(self):
        self.now += HOUR
        self._serve(self.games, self.address, list(self.games.glob("*/")))
        for address, seat in list(self.seats.items()):
            self._serve(seat.folder, address, [seat.folder])

    def _serve(self, folder, address, games):
        self._deliver()
        # Logging in takes most of the time, so a pass is skipped if it would find all idle.
        idle = (Folder(each, database_of(each)).idle_status().idle_until for each in games)
        if address in self.has_mail or min(idle) <= self.now:
            self.has_mail.discard(address)
            self.notes += mail_pass([folder], clock=lambda: self.now)

    def _deliver(self):
        due = [each for each in self.in_transit if each[0] <= self.now]
        self.in_transit = [each for each in self.in_transit if each[0] > self.now]
        for moment, address, raw in sorted(due):
            self.servers.deliver(address, raw, at=moment)
            self.has_mail.add(address)
            if address in self.players.keys() - self.seats.keys():
                seat = self.seats[address] = Seat.join(self.root / address, raw)
                (seat.folder / "mail.yaml").write_text(self.servers.settings(address), "utf-8")


def soak(servers, root, seed, scenarios, share=0.2, days=160):
    """Ten games, left alone. Returns a tally, and the early orders that were not played."""
    rng, tally, sealed, plans = Random(seed), Counter(), [], {}

    def fate(subject):
        what = rng.choice(("lost", "doubled", "late")) if rng.random() < share else "on time"
        tally[what] += 1
        late = rng.randrange(HOUR, 2 * DAY)
        return {"lost": [], "doubled": [0, late], "late": [late], "on time": [0]}[what]

    with Post(servers, root, fate).running() as post:
        hosts = {}
        for number in range(10):
            scenario, sides = scenarios[number % len(scenarios)]
            policy = ("standing orders", "computer", "wait")[number % 3]
            terms = {"two_step": number % 2 == 1, "missed_turn": policy}
            hosts[str(number)] = post.new_game(str(number), scenario, sides, **terms)
        playing = set(post.players)
        for _ in range(days * 24):
            known = len(post.notes)
            post.pass_an_hour()
            news = {note.subject for note in post.notes[known:]}
            for address, seat in post.seats.items():
                if str(seat.folder) in news:
                    status = seat.status()
                    playing -= {address} if status.over else set()
                    if status.orders_due and address not in plans:
                        # Some seal at once, and some with just a day in hand.
                        last = max(post.now, (status.deadline or 0) - DAY)
                        plans[address] = rng.choice(
                            (post.now, last - HOUR, rng.randint(post.now, last))
                        )
                if address in plans and plans[address] <= post.now:
                    del plans[address]
                    sealed += _seal(post, hosts, address, rng)
            if not playing:
                break
    tally["unfinished seats"] = len(playing)
    return tally, _unplayed(post, hosts, sealed, tally)


def _seal(post, hosts, address, rng):
    seat, (game, side) = post.seats[address], post.players[address]
    if not seat.status().orders_due:
        return []
    seat.suggest(rng.randrange(2**32))
    letter, status = seat.seal(), hosts[game].status()
    is_early = status.exchange == letter.exchange and status.awaiting == "orders"
    is_early &= status.deadline is None or post.now <= status.deadline - DAY
    return [(game, side, letter, is_early)]


def _unplayed(post, hosts, sealed, tally):
    for game, host in hosts.items():
        archive = host.export(post.root / f"{game}.zip")
        for address in (each for each, (name, _) in post.players.items() if name == game):
            verify(archive, seat=post.seats[address].folder, strict=True)
        tally["archives verified"] += 1
    missing = []
    for game, side, letter, is_early in sealed:
        with zipfile.ZipFile(post.root / f"{game}.zip") as archive:
            folder = f"exchanges/{letter.exchange:04}"
            share = json.loads(archive.read(f"{folder}/shares/{side}.json"))
            entry = json.loads(archive.read(f"{folder}/entry.json"))
        is_played = share["revision"] == letter.revision and side not in entry["withheld"]
        tally[f"{'early' if is_early else 'late'} orders"] += 1
        missing += [(game, side, letter.exchange)] * (is_early and not is_played)
    return missing
