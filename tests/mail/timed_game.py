"""An unattended host under an injected clock, reading a Maildir and writing to a shared folder."""

import os
from datetime import datetime
from email.message import EmailMessage

from pbem import Schedule, mail_pass
from tests.table import Table

HOUR, DAY = 3600, 86400
START = int(datetime.fromisoformat("2027-01-05T10:00Z").timestamp())
DUE = START + 3 * DAY
SIDES = ("north", "east", "south", "west")


class TimedGame(Table):
    def __init__(self, root, scenario="convoy-drill", *, grace="0", **terms):
        super().__init__(
            root, scenario, start=False, schedule=Schedule.read("3 days", grace=grace), **terms
        )
        self.maildir, self.shared = root / "Maildir", root / "shared"
        for folder in (self.maildir / "new", self.maildir / "cur", self.shared):
            folder.mkdir(parents=True)
        for seat in self.seats.values():
            self.arrive(seat.outbox()[0], START - HOUR)

    def arrive(self, file, at, **headers):
        message = EmailMessage()
        for name, value in headers.items():
            message[name.replace("_", "-")] = value
        message.set_content(file.read_text("utf-8"))
        path = self.maildir / "new" / f"{at}.{len(list(self.maildir.glob('*/*')))}"
        path.write_bytes(bytes(message))
        os.utime(path, (at, at))

    def seal(self, at, *sides, **how):
        for side in sides:
            self.arrive(self.seats[side].seal(**how).file, at)

    def poll(self, at, *, trouble=False):
        """A pass of the host's. Seats open what it sent, and any key arrives a minute later."""
        paths = {"maildir": self.maildir, "shared_folder": self.shared}
        notes = self.notes = mail_pass([self.host.folder], paths=paths, clock=lambda: at)
        assert any(note.is_trouble for note in notes) == trouble, notes
        for file in sorted(self.shared.glob("to-*/*")):
            for wrote in self.deliver(file.parent.name.removeprefix("to-"), file).wrote:
                if wrote.suffix == ".pbem":
                    self.arrive(wrote, at + 60)
            file.unlink()
        return " ".join(note.text for note in notes)

    @property
    def exchange(self):
        return self.host.status().exchange
