"""A bundle as a mail. Nothing in its headers or body is secret, and no player wrote any of it."""

import textwrap
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime
from typing import Protocol

from pbem.engine.prose import capitalised, listed
from pbem.engine.scenario import HOST
from pbem.errors import Refusal
from pbem.record.outgoing_mail import OutgoingMail
from pbem.storage.folder import Folder
from pbem.storage.mail_store import Item

# The most important first.
_KINDS = {
    "invitation": "invitation",
    "recall": "recovery request",
    "recap": "recovery reply",
    "report": "report for exchange {}",
    "call": "call for keys for exchange {}",
    "reminder": "reminder for exchange {}",
    "bulletin": "notice from the host",
    "receipt": "receipt",
    "answer": "answer to the invitation",
    "resignation": "resignation",
    "orders": "orders for exchange {}",
    "key": "key for exchange {}",
    "request": "request for lost files",
}


class Undeliverable(Refusal):
    """This one mail cannot go now. Others may."""


class Outlet(Protocol):
    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        """Whether the bundle has now really left, and what to tell the user, if anything."""

    def check(self) -> str: ...

    def close(self) -> None: ...


def describe(mail: OutgoingMail) -> str:
    items = sorted(
        (i for i in mail.items if i.kind in _KINDS), key=lambda i: list(_KINDS).index(i.kind)
    )
    return listed(dict.fromkeys(map(_describe_item, items)))


def compose(mail: OutgoingMail, sender: str | None, now: int) -> EmailMessage:
    message = EmailMessage(SMTP)
    domain = sender.rpartition("@")[2] if sender else "pbem.invalid"
    headers = {
        "From": sender,
        "To": mail.address,
        "Subject": f"[{mail.game}] {capitalised(describe(mail))}",
        "Date": format_datetime(datetime.fromtimestamp(now, UTC)),
        "Message-ID": f"<pbem.{mail.game}.{mail.bundle}@{domain}>",
        "X-Auto-Response-Suppress": "All",
        # A host does not answer automatic mail, so a seat's must not say that it is.
        "Auto-Submitted": None if mail.recipient == HOST else "auto-generated",
    }
    for name, value in headers.items():
        if value:
            message[name] = value
    message.set_content(_body(mail))
    for item in mail.items:
        message.add_attachment(
            item.armour.encode(), "application", "octet-stream", filename=item.path.name
        )
    # Attachments are wrapped as usual, but a long Message-ID must never be folded.
    message.policy = SMTP.clone(max_line_length=998)
    return message


def _describe_item(item: Item) -> str:
    return _KINDS[item.kind].format(item.exchange)


def _body(mail: OutgoingMail) -> str:
    if mail.recipient == HOST:
        step = "Host: take this in with `pbem mail`, or save it and run `pbem submit GAME FILE`."
    elif any(item.kind == "invitation" for item in mail.items):
        step = (
            f"You are invited to play {mail.recipient}. Save the attachment and run "
            "`pbem join SEAT FILE`, where SEAT is a new folder. Then send back the file that it "
            "writes. Do not pass this mail on: whoever answers it first has the side."
        )
    else:
        step = "Run `pbem mail SEAT`, or save this mail and run `pbem open SEAT FILE`."
    paragraphs = [f"{mail.game}: {describe(mail)}.", " ".join(mail.notes), step]
    return "\n\n".join(textwrap.fill(each, 72) for each in paragraphs if each) + "\n"
