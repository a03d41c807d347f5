"""A bundle as a mail. Nothing in its headers or body is secret, or was written by a player."""

import textwrap
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from typing import Protocol

from pbem.engine.prose import capitalised, listed
from pbem.engine.scenario import HOST
from pbem.engine.view import Motion
from pbem.errors import Refusal
from pbem.record.outgoing_mail import OutgoingMail
from pbem.storage.folder import Folder
from pbem.storage.mail_store import Item
from pbem.text import replace_control_characters

# The most important first.
_KINDS = {
    "invitation": "invitation",
    "recall": "recovery request",
    "recap": "recovery reply",
    "report": "report for exchange {}",
    "call": "call for keys for exchange {}",
    "reminder": "reminder for exchange {}",
    "unreadable": "word of a damaged file",
    "offer": "offer from another player",
    "bulletin": "notice from the host",
    "revocation": "notice for the outgoing player",
    "receipt": "receipt",
    "answer": "answer to the invitation",
    "resignation": "resignation",
    **{f"proposal-{motion}": "proposal" for motion in Motion},
    "orders": "orders for exchange {}",
    "key": "key for exchange {}",
    "request": "request for lost files",
}


class Undeliverable(Refusal):
    """A mail cannot go now. The flags say whose fault that is, and so when to try again."""

    lacks_address = False
    is_about_account = False
    """As with a quota: the server will take no other mail either."""
    is_about_address = False
    is_final = False


class Outlet(Protocol):
    @property
    def patience(self) -> int:
        """How many seconds a seat first waits for a receipt before it sends again."""

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        """Whether the bundle has now really left, and what to tell the user, if anything."""

    def alert(self, to: str, lines: Sequence[str], now: int) -> bool:
        """Mail the game master about trouble, and say whether this outlet can."""

    def check(self) -> str: ...

    def close(self) -> None: ...


def describe(mail: OutgoingMail) -> str:
    return describe_items(mail.items)


def describe_items(items: Iterable[Item]) -> str:
    items = sorted((i for i in items if i.kind in _KINDS), key=lambda i: list(_KINDS).index(i.kind))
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


def compose_plain(
    sender: str, to: str, subject: str, lines: Sequence[str], now: int
) -> EmailMessage:
    """A mail with no letter in it."""
    message = EmailMessage(SMTP)
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"] = format_datetime(datetime.fromtimestamp(now, UTC))
    message["Message-ID"] = make_msgid("note", sender.rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(_paragraphs(map(replace_control_characters, lines)))
    return message


def _describe_item(item: Item) -> str:
    return _KINDS[item.kind].format(item.exchange)


def _body(mail: OutgoingMail) -> str:
    if any(item.kind == "invitation" for item in mail.items):
        return _paragraphs(mail.notes)
    step = "Run `pbem mail SEAT`, or save this mail and run `pbem open SEAT FILE`."
    if mail.recipient == HOST:
        step = "Host: take this in with `pbem mail`, or save it and run `pbem submit GAME FILE`."
    return _paragraphs([f"{mail.game}: {describe(mail)}.", *mail.notes, step])


def _paragraphs(texts: Iterable[str]) -> str:
    wrapped = (
        textwrap.fill(each, 72, break_long_words=False, break_on_hyphens=False)
        for each in texts
        if each
    )
    return "\n\n".join(wrapped) + "\n"
