"""A message that came in, reduced to what pbem needs of it. Times are seconds since 1970."""

import hashlib
import re
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import mktime_tz, parseaddr, parsedate_tz

import msgspec

from pbem.envelope.armour import Block, NothingFound, search
from pbem.envelope.attachments import without_unrelated_parts
from pbem.errors import Refusal
from pbem.mail.bounces import Bounce, bounces_in, is_delivery_notice

LARGEST_MAIL = 160 * 2**20
"""More than any large provider delivers."""
SPAM_FOLDER = re.compile(r"(.*[./])?(junk|spam|bulk)( ?e?-?mail)?", re.IGNORECASE)

_LOCAL_HOP = re.compile(
    r"with\s+(IMAP|POP3)|^\s*from\s+\S+\s+\([^()]*\[(127\.0\.0\.1|(IPv6:)?::1)\]"
)


class Mail(msgspec.Struct, frozen=True):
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


def too_large(name: str) -> str:
    limit = f"{LARGEST_MAIL // 2**20} MB"
    return f"{name} is over {limit}, and was not read. If it is a player's, ask for the file alone."


def read_mail(raw: bytes, arrived: int | None, name: str = "") -> Mail | None:
    """None for a message that has nothing to do with pbem."""
    raw = without_unrelated_parts(raw)
    found = search(raw)
    blocks = tuple(each for each in found if isinstance(each, Block))
    damage = tuple(
        e.cause for e in found if isinstance(e, Refusal) and not isinstance(e, NothingFound)
    )
    try:
        headers = _headers(raw)
        sender = parseaddr(str(headers.get("From", ""))[:500])[1] or name
        identity = str(headers.get("Message-ID", "")).strip().encode("ascii", "replace") or raw
        is_notice = is_delivery_notice(headers, sender)
        automatic = is_notice or _is_automatic(headers)
        bounces = bounces_in(raw) if is_notice else ()
    except Exception:
        # The mail parser raises all sorts on malformed headers, and anyone can send us those.
        sender, identity, bounces, automatic = name or "an unknown sender", raw, (), True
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
