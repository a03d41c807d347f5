"""A host and its seats in one folder, and ways to carry, read and forge the files between them."""

import copy
import shutil
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from pbem import Fate, Host, Seat
from pbem.envelope.armour import find_blocks
from pbem.record.letters import Report, hashes, seal, unseal
from pbem.record.signed import signed
from pbem.storage.folder import Folder


class Table:
    def __init__(self, root, scenario="convoy-drill", *, start=True, **terms):
        self.root = root
        self.host = Host.new(root / "host", scenario, **terms)
        self.invitations = {file.parent.name: file for file in self.host.outbox()}
        self.seats = {side: Seat.join(root / side, file) for side, file in self.invitations.items()}
        if start:
            for side, seat in self.seats.items():
                self.send(side, seat.outbox()[0])
            self.run()

    def copied_to(self, root):
        """The same game in another folder, which is far quicker than starting one."""
        shutil.copytree(self.root, root, dirs_exist_ok=True)
        twin = copy.copy(self)
        twin.root, twin.host = root, Host(root / "host")
        twin.seats = {side: Seat(root / side) for side in self.seats}
        twin.invitations = {s: root / f.relative_to(self.root) for s, f in self.invitations.items()}
        return twin

    def send(self, side, file):
        """Submit a file, carry back whatever answers it, and return what the host made of it."""
        (delivery,) = self.host.submit(file)
        for answer in delivery.wrote:
            self.deliver(answer.parent.name, answer)
        return delivery

    def deliver(self, side, file):
        (delivery,) = self.seats[side].open(file)
        assert delivery.fate is not Fate.REFUSED, delivery.text
        return delivery

    def order(self, side, text=None):
        """Seal and send these orders, or else the seat's form."""
        sealed = self.seats[side].seal(text)
        assert self.send(side, sealed.file).fate is Fate.ACCEPTED
        return sealed

    def run(self, **how):
        return self.announce(self.host.run(**how))

    def announce(self, step):
        """Carry a step's files to their seats, and any keys back."""
        for side, file in step.files.items():
            for answer in self.deliver(side, file).wrote:
                if answer.suffix == ".pbem":
                    self.send(side, answer)
        return step

    def play(self, **orders):
        """One exchange. Sides that have not sealed send these orders, or else their forms."""
        for side, seat in self.seats.items():
            if side in orders or seat.status().orders_due:
                self.order(side, orders.get(side))
        step = self.run()
        return self.run() if step.deed == "locked" else step

    def finish(self):
        while not self.host.status().over:
            self.play()
        return self.host.export(self.root / "archive.zip")

    def report(self, side, name="report.txt"):
        return (max((self.root / side / "reports").iterdir()) / name).read_text("utf-8")

    def keys(self, party):
        return Folder(self.root / party, "").keys

    def read(self, file, reader):
        (block,) = find_blocks(file.read_bytes())
        return unseal(block, self.keys(reader), reader).letter

    def forge(self, letter, *, signer, reader, **changes):
        """A letter changed, signed by any party and sealed for any other."""
        enclosures = {"report.txt": b"forged"} if isinstance(letter, Report) else {}
        letter = replace(
            letter, **changes, **({"enclosures": hashes(enclosures)} if enclosures else {})
        )
        return seal(signed(letter, self.keys(signer)), self.keys(reader).public, enclosures)


def stored(folder, *, but=("outbox", "rest")):
    """Every row that a folder's database holds."""
    (file,) = folder.glob("*.db")
    with closing(sqlite3.connect(file)) as db:
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        return {n: db.execute(f"SELECT * FROM {n}").fetchall() for n in names if n not in but}
