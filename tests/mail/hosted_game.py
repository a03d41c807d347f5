"""A game whose host has a real mailbox, and mail to send it."""

import time
from email.message import EmailMessage

from pbem import Host, Seat, mail_pass


class Game:
    """A begun game whose host has a mailbox. North's mail is real, and the rest go by hand."""

    def __init__(self, servers, root, folder="host", address=None, **terms):
        self.servers, self.address, self.north = (
            servers,
            address or servers.unused.pop(),
            servers.unused.pop(),
        )
        self.host = Host.new(root / folder, "convoy-drill", players={"north": self.north}, **terms)
        self.seats = {
            f.parent.name: Seat.join(root / "seats" / folder / f.parent.name, f)
            for f in self.host.outbox()
        }
        for seat in self.seats.values():
            self.host.submit(seat.outbox()[0])
        for side, file in self.host.run().files.items():
            self.seats[side].open(file)
        with self.host._store() as store:
            store.db.execute("UPDATE outbox SET sent = ?, bundle = ''", [int(time.time()) - 9999])
        self.configure()

    def configure(self, **how):
        (self.host.folder / "mail.yaml").write_text(
            self.servers.settings(self.address, **how), "utf-8"
        )

    def write_to_host(self, file=None, *, folder="INBOX", at=None, **headers):
        message = letter((file or self.seats["north"].seal().file).read_text("utf-8"), **headers)
        self.servers.deliver(self.address, message, folder, at)
        return message

    def poll(self, **how):
        return mail_pass([self.host.folder], **how)

    def receipts(self):
        return len(list(self.host.folder.glob("outbox/north/*receipt-1*")))


def letter(body, **headers):
    message = EmailMessage()
    usual = {
        "From": "stranger@game.test",
        "Subject": "hello",
        "Message_ID": f"<{time.time_ns()}@x>",
    }
    for name, value in {**usual, **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    return message


def troubles(notes):
    return " ".join(note.text for note in notes if note.is_trouble)
