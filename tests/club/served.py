"""A club on loopback under a clock that tests move, and its game master's browser, in brief."""

import re
import time
from contextlib import suppress
from threading import Event, Thread

from pbem import Host, Refusal, Seat, join_by_link, mail_pass
from pbem.club.server import Server
from pbem.record.club import Visit
from pbem.storage.folder import Folder


class Served:
    def __init__(self, root, **how):
        self.root, self.folder, self.log, self.ahead = root, root / "club", [], 0
        self.server = Server(self.folder, 0, log=self.log.append, **how)
        self.club, self.http = self.server.club, self.server.app.test_client()
        self.club.clock = lambda: time.time() + self.ahead
        Thread(target=self.server._http.run, daemon=True).start()

    def stop(self):
        is_pulled = Event()

        def close():
            # A server that is awake already could close the trigger before it is written to.
            is_pulled.wait()
            self.server._http.close()

        self.server._http.trigger.pull_trigger(close)
        is_pulled.set()
        self.server._http.task_dispatcher.shutdown()

    def new(self, name="game", scenario="coral-sea", **terms):
        return Host.new(self.folder / name, scenario, **terms)

    def join(self, host, side, name=None, player=None):
        folder, games = self.root / (name or side), self.root / f"games of {player or name or side}"
        seat = join_by_link(folder, host.links()[side], games=games, name=name)
        self.visit(seat)
        return seat

    def begin(self, name="game", **terms):
        host = self.new(name, **terms)
        seats = [self.join(host, side, f"{name}-{side}") for side in host.status().sides]
        self.visit(*seats)
        return host, *seats

    def visit(self, *seats):
        notes = mail_pass([seat.folder for seat in seats])
        assert not [note for note in notes if note.is_trouble]

    def wait(self, seconds, *, is_up=True):
        """Let time pass, and then make a round."""
        self.ahead += seconds
        if is_up:
            for game in self.club.games.search():
                with suppress(Refusal), self.club.store() as store:
                    game.letterboxes()
                    store.set_last_up([game.terms_digest], self.club.now())
        self.server.rounds.make_round()

    def ask(self, seat, keys=None, **values):
        """One visit, as the club answers it."""
        keys = keys or Folder(seat.folder, "").keys
        asked = Visit(**{"keys": keys.public, "game": seat.status().game, **values})
        return self.http.post("/club/1/letters", data=asked.signed_by(keys))

    def console(self):
        return Console(self)


class Console:
    def __init__(self, served):
        self.url, self.http = served.club.url, served.server.app.test_client()
        secret = served.club.sign_in_link().partition("#")[2]
        self.proof = ""
        self.post("sign-in", secret=secret)
        self.proof = re.search(r'name="proof" value="(\w+)"', self.get(""))[1]

    def get(self, path, status=200):
        reply = self.http.get(f"/console/{path}", base_url=self.url)
        assert reply.status_code == status, reply.text
        return reply.text

    def post(self, path, status=200, origin=None, **form):
        reply = self.http.post(
            f"/console/{path}",
            base_url=self.url,
            headers={"Origin": origin or self.url},
            data={"proof": self.proof, **form},
            follow_redirects=True,
        )
        assert reply.status_code == status, reply.data[:3000]
        return reply


def seal(served, *seats):
    for seat in seats:
        Seat(seat.folder).seal()
        served.visit(seat)
