"""A message that came in, reduced to what pbem needs of it. Times are seconds since 1970."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import mktime_tz, parseaddr, parsedate_tz
from typing import Protocol

from pbem.envelope.armour import SEALED, Block, NothingFound, search
from pbem.errors import Refusal

SPAM_FOLDER = re.compile(r"(.*[./])?(junk|spam|bulk)( ?e?-?mail)?", re.IGNORECASE)

_OUR_MESSAGE_ID = re.compile(rb"pbem\.([a-z0-9-]+)\.(\d+\.[0-9a-f]{16})@")
_DIAGNOSIS = re.compile(rb"^(?:Diagnostic-Code:(?:\s*\w+;)?|.*?(?=\b5\d\d[ -]))(.+)$", re.M | re.I)


@dataclass(frozen=True)
class Bounce:
    game: str
    bundle: str
    why: str


@dataclass(frozen=True)
class Mail:
    id: str
    arrived: int | None
    """When it reached the server, if that is known."""
    sender: str
    automatic: bool
    blocks: tuple[Block, ...] = ()
    damage: tuple[str, ...] = ()
    bounces: tuple[Bounce, ...] = ()


@dataclass(frozen=True)
class Fetched:
    mails: list[Mail]
    bookmarks: dict[str, str]
    """Where to go on from, once these have been dealt with."""


class Inbox(Protocol):
    def fetch(self, bookmarks: Sequence[dict[str, str]], since: str) -> Fetched:
        """What is new to any of these readers, the oldest of which began on the date `since`."""

    def check(self) -> str:
        """Say what was found to work, or raise a `Refusal`."""


def read_mail(raw: bytes, arrived: int | None, name: str = "") -> Mail | None:
    """None for a message that has nothing to do with pbem."""
    headers = BytesHeaderParser().parsebytes(raw[:200_000])
    sender = parseaddr(str(headers.get("From", "")))[1] or name
    identity = str(headers.get("Message-ID", "")).strip().encode("ascii", "replace") or raw
    mail_id = hashlib.sha256(identity).hexdigest()
    if _is_bounce(headers, sender):
        bounces = _bounces(raw)
        return Mail(mail_id, arrived, sender, automatic=True, bounces=bounces) if bounces else None
    found = search(raw)
    blocks = tuple(each for each in found if isinstance(each, Block) and each.label == SEALED)
    damage = tuple(
        e.cause for e in found if isinstance(e, Refusal) and not isinstance(e, NothingFound)
    )
    if not (blocks or damage):
        return None
    return Mail(mail_id, arrived, sender, _is_automatic(headers), blocks, damage)


def stamped_arrival(raw: bytes) -> int | None:
    """The time in the topmost Received header, which the receiving server wrote."""
    stamp = str(BytesHeaderParser().parsebytes(raw[:200_000]).get("Received", ""))
    try:
        moment = parsedate_tz(stamp.rpartition(";")[2])
        return mktime_tz(moment) if moment else None
    except (OverflowError, ValueError):
        return None


def _is_bounce(headers: Message, sender: str) -> bool:
    is_report = headers.get_content_type() == "multipart/report"
    is_about_delivery = is_report and headers.get_param("report-type") == "delivery-status"
    from_daemon = sender.lower().partition("@")[0] in ("mailer-daemon", "postmaster")
    return is_about_delivery or from_daemon or "X-Failed-Recipients" in headers


def _bounces(raw: bytes) -> tuple[Bounce, ...]:
    actions = set(re.findall(rb"(?im)^Action:\s*(\w+)", raw))
    if actions and b"failed" not in map(bytes.lower, actions):
        return ()
    diagnosis = _DIAGNOSIS.search(
        raw[:200_000].partition(b"\n\n" if b"\r\n" not in raw else b"\r\n\r\n")[2]
    )
    why = (
        " ".join(diagnosis[1].decode("ascii", "replace").split())[:200]
        if diagnosis
        else "no reason given"
    )
    named = dict.fromkeys(_OUR_MESSAGE_ID.findall(raw))
    return tuple(Bounce(game.decode(), bundle.decode(), why) for game, bundle in named)


def _is_automatic(headers: Message) -> bool:
    """As RFC 3834 has it, with the marks that mail programs use besides."""

    def header(name: str) -> str:
        return str(headers.get(name, "")).strip().lower()

    return (
        header("Auto-Submitted") not in ("", "no")
        or header("Return-Path") == "<>"
        or header("Precedence") in ("bulk", "junk", "list", "auto_reply")
        or headers.get_content_type() == "multipart/report"
        or any(name in headers for name in ("X-Autoreply", "X-Autorespond", "List-Id"))
    )
