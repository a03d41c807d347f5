"""Real games, stopped just before each command that is to be timed."""

import mailbox
import re
import shutil
from itertools import count

from pbem import Host, Schedule, Seat, catalog, mail_pass

EARLY = 2
"""The first exchange that is a turn in every game, and not a set-up."""


class Game:
    def __init__(self, folder, scenario, **terms):
        self.folder, self.host = folder, Host.new(folder / "host", scenario, **terms)
        invitations = {file.parent.name: file for file in self.host.outbox()}
        self.seats = {side: Seat.join(folder / side, file) for side, file in invitations.items()}
        for seat in self.seats.values():
            self.host.submit(seat.outbox()[0])
        self.open(self.host.run())

    def order(self):
        for seat in self.seats.values():
            if seat.status().orders_due:
                seat.suggest()
                self.host.submit(seat.seal().file)

    def open(self, step):
        for side, report in step.files.items():
            self.seats[side].open(report)

    def play(self):
        self.order()
        step = self.host.run()
        self.open(step)
        return step


def ready_commands(scenario, folder):
    """Early, and in the exchange before the last: each command's folder and its words."""
    game, stops = Game(folder / "live", scenario), {}
    side = max(game.seats)
    for exchange in count(1):
        before, report = folder / str(exchange), folder / str(exchange) / "report.pbem"
        game.order()
        for party in ("host", side):
            shutil.copytree(game.folder / party, before / party)
        step = game.host.run()
        game.open(step)
        if step.outcome:
            break
        shutil.copy(step.files[side], report)
        stops[exchange] = {
            "check": (before, [side]),
            "seal": (before, [side]),
            "open": (before, [side, report.name]),
            "run": (before, ["host"]),
        }
        if exchange - 1 > EARLY:
            shutil.rmtree(folder / str(exchange - 1))
    for exchange in sorted({min(EARLY, max(stops)), max(stops)}):
        yield f"exchange {exchange}", stops[exchange]


def solomons_archive(folder, turns):
    """A game that goes the whole distance, since every sudden victory is out of reach."""
    text = catalog.scenario_text("solomons")
    text = re.sub(r"(foothold turns|capital ships): \d+", r"\1: 9999", text)
    folder.mkdir()
    scenario = folder / "endless.yaml"
    scenario.write_text(text.replace("prize: Guadalcanal", "prize: New Hebrides"), "utf-8")
    game = Game(folder, scenario, options={"turn limit": turns})
    while not game.play().outcome:
        pass
    assert game.seats["japan"].view().known.turn > turns
    return game.host.export(folder / "archive.zip")


def idle_games(folder, number):
    """Games that wait for orders before a deadline, and a Maildir with a read mail for each."""
    post = folder.with_name("post")
    post.mkdir(parents=True)
    game = Game(folder.with_name("model"), "coral-sea", schedule=Schedule.read("3 days"))
    box = mailbox.Maildir(post / "maildir")
    for index in range(number):
        box.add(f"Subject: {index}\n\nGood hunting.\n")
    folder.mkdir()
    (folder / "mail.yaml").write_text("maildir: ../post/maildir\nshared folder: ../post", "utf-8")
    shutil.move(game.host.folder, folder / "0")
    for _ in range(2):
        mail_pass([folder])
    for index in range(1, number):
        shutil.copytree(folder / "0", folder / str(index))
    assert mail_pass([folder]) == []
    assert Host(folder / "0").status().deadline
    return folder
