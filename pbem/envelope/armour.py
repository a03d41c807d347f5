"""ASCII armour: writing it, and finding it again in a file, pasted text or a saved mail."""

import base64
import binascii
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbem.errors import Refusal
from pbem.text import decode

SEALED = "AGE ENCRYPTED FILE"
INVITATION = "PBEM INVITATION"
LARGEST_FILE = 32 * 2**20

_GAP = r"[\s>]{1,20}"
_LABELS = "|".join(label.replace(" ", _GAP) for label in (SEALED, INVITATION))
_DASHES = r"[-\u2010-\u2015]{1,5}"
_MARKER = re.compile(rf"{_DASHES} ?(BEGIN|END){_GAP}({_LABELS}) ?{_DASHES}")
_RESEND = "Ask for the file again, as an attachment."


@dataclass(frozen=True)
class Block:
    label: str
    content: bytes


def wrap(label: str, content: bytes, width: int = 64) -> str:
    text = base64.b64encode(content).decode()
    lines = (text[start : start + width] for start in range(0, len(text), width))
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""])


def find_blocks(data: bytes) -> list[Block]:
    """Every distinct armoured block. Damaged ones are reported only if none is whole."""
    if len(data) > LARGEST_FILE:
        raise Refusal(
            f"It is over {LARGEST_FILE // 2**20} MB, too large to be a pbem file.", _RESEND
        )
    found = [each for text in _texts(data) for each in _blocks(text)]
    if whole := [each for each in found if isinstance(each, Block)]:
        return list(dict.fromkeys(whole))
    nothing = Refusal(
        "It holds no pbem file.",
        "Give the .pbem file, or text that includes its BEGIN and END lines.",
    )
    raise next((each for each in found if isinstance(each, Refusal)), nothing)


def _texts(data: bytes) -> Iterator[str]:
    text = decode(data)
    if not re.search(
        r"^(content-type|mime-version):", text[:100_000], re.IGNORECASE | re.MULTILINE
    ):
        yield text
        return
    from email import message_from_string  # Slow to import, and seldom needed.

    for part in message_from_string(text.lstrip()).walk():
        payload = part.get_payload(decode=True)
        if isinstance(payload, bytes):
            body = decode(payload)
            is_html = part.get_content_type() == "text/html"
            yield html.unescape(re.sub(r"<[^<>]*>", " ", body)) if is_html else body


def _blocks(text: str) -> Iterator[Block | Refusal]:
    begun: re.Match[str] | None = None
    for marker in _MARKER.finditer(text):
        if marker[1] == "BEGIN":
            begun = marker
        elif begun is None:
            yield Refusal("It is cut short: its BEGIN line is missing.", _RESEND)
        else:
            label = INVITATION if begun[2].startswith("PBEM") else SEALED
            body = re.sub(r"[\s>\u200b]", "", text[begun.end() : marker.start()])
            begun = None
            try:
                yield Block(label, base64.b64decode(body, validate=True))
            except (binascii.Error, ValueError):
                yield Refusal(
                    "It was altered on the way: characters are missing or added.", _RESEND
                )
    if begun:
        yield Refusal("It is cut short: its END line is missing.", _RESEND)
