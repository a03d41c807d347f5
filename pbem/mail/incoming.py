"""A message that came in, reduced to what pbem needs of it. Times are seconds since 1970."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import mktime_tz, parseaddr, parsedate_tz
from typing import Protocol

from pbem.envelope.armour import Block, NothingFound, search
from pbem.errors import Refusal

SPAM_FOLDER = re.compile(r"(.*[./])?(junk|spam|bulk)( ?e?-?mail)?", re.IGNORECASE)

_OUR_MESSAGE_ID = re.compile(rb"pbem\.([a-z0-9-]+)\.(\d+\.[0-9a-f]{16})@")
_LOCAL_HOP = re.compile(
    r"with\s+(IMAP|POP3)|^\s*from\s+\S+\s+\([^()]*\[(127\.0\.0\.1|(IPv6:)?::1)\]"
)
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

    def mark(self, block: Block) -> str:
        """What tells this letter in this mail from any other."""
        return f"{self.id} {hashlib.sha256(block.content).hexdigest()}"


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
    found = search(raw)
    blocks = tuple(each for each in found if isinstance(each, Block))
    damage = tuple(
        e.cause for e in found if isinstance(e, Refusal) and not isinstance(e, NothingFound)
    )
    try:
        headers = _headers(raw)
        sender = parseaddr(str(headers.get("From", ""))[:500])[1] or name
        identity = str(headers.get("Message-ID", "")).strip().encode("ascii", "replace") or raw
        is_bounce = _is_bounce(headers, sender)
        automatic = is_bounce or _is_automatic(headers)
    except Exception:
        # The mail parser raises all sorts on malformed headers, and anyone can send us those.
        sender, identity, is_bounce, automatic = name or "an unknown sender", raw, False, True
    bounces = _bounces(raw) if is_bounce else ()
    if not (blocks or damage or bounces):
        return None
    mail_id = hashlib.sha256(identity).hexdigest()
    return Mail(mail_id, arrived, sender, automatic, blocks, () if bounces else damage, bounces)


def stamped_arrival(raw: bytes) -> int | None:
    """The time in the topmost Received header, past any that a fetcher added on this machine."""
    stamps = [str(each) for each in _headers(raw).get_all("Received", [])]
    stamp = next((each for each in stamps if not _LOCAL_HOP.search(each)), "".join(stamps[:1]))
    try:
        moment = parsedate_tz(stamp.rpartition(";")[2])
        return mktime_tz(moment) if moment else None
    except (OverflowError, ValueError):
        return None


def _headers(raw: bytes) -> Message:
    return BytesHeaderParser().parsebytes(raw[:200_000])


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
