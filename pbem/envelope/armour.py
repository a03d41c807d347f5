"""ASCII armour: writing it, and finding it again after a mail program has had its way with it."""

import base64
import binascii
import quopri
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import msgspec

from pbem.envelope.attachments import LARGE, mail_parts, may_hold_a_letter, zipped_files
from pbem.errors import Refusal

SEALED = "AGE ENCRYPTED FILE"
INVITATION = "PBEM INVITATION"
LARGEST_FILE = 32 * 2**20
MOST_BLOCKS = 500
MOST_PARTS = 1000
MOST_UNPACKED = 2 * LARGEST_FILE
DEEPEST_PACKING = 5

_RESEND = "Ask for the file again, as an attachment."
_WINMAIL = Refusal(
    "Outlook has packed it into winmail.dat, which holds no attached pbem file.", _RESEND
)

# Quoting marks, dashes, and whatever a mail program or a wrong charset has made of dashes and
# spaces. None of it is base64, and the encryption notices any real damage.
# It is spelt by what it is not, which compiles far faster.
_CLUTTER = r"[^!-,.-9;-=?-{}-\x7f]"
_LABELS = "|".join(label.replace(" ", f"{_CLUTTER}{{1,40}}") for label in (SEALED, INVITATION))
_MARKER = re.compile(f"(BEGIN|END){_CLUTTER}{{1,40}}({_LABELS})")
_TAG_INSIDE_WORDS = re.compile(r"</?(wbr|span|font|a|b|i|u|em|strong)\b[^<>]{0,2000}>", re.I)
_HTML_TAG = re.compile(r"</?[a-zA-Z!][^<>]{0,2000}>")
# How "-----BEGIN " starts in base64, as it does in the pasted source of a mail with an attachment.
_ENCODED_ARMOUR = re.compile(r"LS0tLS1CRUdJTi[A-Za-z0-9+/\s>]+=*")
_QUOTED_WITH_INITIALS = re.compile(r"^[ >]*[A-Za-z]{1,4}>", re.M)
_RTF_MARKUP = re.compile(r"\\'[0-9a-f]{2}|\\[a-z]+-?\d* ?|\\~|[\\{}]")
_ZIP_SIGNATURE = b"PK\3\4"
_ZIP_END, _ZIP_END_SIZE = b"PK\5\6", 22
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_AGE_HEADER = b"age-encryption.org/v1\n"
_WINMAIL_SIGNATURE = b"\x78\x9f\x3e\x22"


class Block(msgspec.Struct, frozen=True):
    label: str
    content: bytes


class NothingFound(Refusal):
    """There is no sign of a pbem file, whole or damaged."""


def wrap(label: str, content: bytes, width: int = 64) -> str:
    text = base64.b64encode(content).decode()
    lines = (text[start : start + width] for start in range(0, len(text), width))
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""])


def search(data: bytes) -> list[Block | Refusal]:
    """Every distinct block in a file, pasted text or saved mail, and every kind of damage."""
    if len(data) > LARGEST_FILE:
        return [Refusal(f"It is over {LARGEST_FILE // 2**20} MB, too large for pbem.", _RESEND)]
    blocks = list(islice(_Search(data), MOST_BLOCKS + 1))
    if len(blocks) > MOST_BLOCKS:
        return [Refusal(f"It holds over {MOST_BLOCKS} letters.", "Give them a few at a time.")]
    found = {each if isinstance(each, Block) else each.cause: each for each in blocks}
    remedy = "Give the .pbem file, or text that includes its BEGIN and END lines."
    return list(found.values()) or [NothingFound("It holds no pbem file.", remedy)]


def find_blocks(data: bytes) -> list[Block]:
    """The whole blocks, or a refusal that names the damage if there is none."""
    found = search(data)
    if whole := [each for each in found if isinstance(each, Block)]:
        return whole
    raise next(each for each in found if isinstance(each, Refusal))


class _Search:
    """Everything in one file shares one budget. The outer parts come first, so none is starved."""

    def __init__(self, data: bytes) -> None:
        self.waiting = deque([(data, 0)])
        self.parts_left, self.bytes_left, self.is_spent = MOST_PARTS, MOST_UNPACKED, False
        self.has_odd_zip = False

    def __iter__(self) -> Iterator[Block | Refusal]:
        while self.waiting:
            yield from self._look_in(*self.waiting.popleft())
        if self.has_odd_zip:
            yield Refusal("It is in a zip that has a password or an unusual method.", _RESEND)
        if self.is_spent:
            limits = (
                f"{DEEPEST_PACKING} deep, in {MOST_PARTS:,} parts or to {MOST_UNPACKED // 2**20} MB"
            )
            yield Refusal(f"Some of it is packed over {limits}, and was not read.", _RESEND)

    def _look_in(self, data: bytes, depth: int) -> Iterator[Block | Refusal]:
        if data.startswith(_AGE_HEADER):
            yield Block(SEALED, data)
        elif untouched := _as_written(data):
            yield untouched
        elif data.startswith(_ZIP_SIGNATURE):
            self._unzip(data, depth)
        elif data.startswith(_WINMAIL_SIGNATURE):
            # Outlook stores each attachment in it byte for byte, but packs the mail's own text.
            if _ZIP_END in data:
                self._unzip(data[: data.rfind(_ZIP_END) + _ZIP_END_SIZE], depth)
            yield from list(_blocks(_as_text(data))) if may_hold_a_letter(data) else [_WINMAIL]
        elif parts := mail_parts(_as_text(data).encode("latin-1") if b"\0" in data[:4] else data):
            self._unpack(parts, depth)
        elif len(data) <= LARGE or may_hold_a_letter(data):
            text = _as_text(data)
            if decoded := _quoted_printable_blocks(text):
                yield from decoded
            else:
                yield from _blocks(text)
                self._unpack(_base64_runs(text, is_a_part=depth > 0), depth)

    def _unzip(self, data: bytes, depth: int) -> None:
        self._unpack(zipped_files(data, min(self.bytes_left, LARGEST_FILE)), depth)

    def _unpack(self, parts: Iterable[bytes | None], depth: int) -> None:
        for part in parts:
            if part is None:
                self.has_odd_zip = True
                continue
            if depth >= DEEPEST_PACKING or not self.parts_left or len(part) > self.bytes_left:
                self.is_spent = True
                self.bytes_left = max(self.bytes_left - len(part), min(self.bytes_left, LARGE))
                return
            self.parts_left, self.bytes_left = self.parts_left - 1, self.bytes_left - len(part)
            self.waiting.append((part, depth + 1))


def _as_text(data: bytes) -> str:
    """Armour is ASCII, which reads the same in any encoding once UTF-16's zeros are out.

    Guessing the encoding instead would lose a letter whenever the guess was wrong.
    """
    text = data.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_written(data: bytes) -> Block | None:
    """The usual case, a sealed file that nothing has touched, needs no searching."""
    head, foot = f"-----BEGIN {SEALED}-----\n".encode(), f"\n-----END {SEALED}-----\n".encode()
    if data.startswith(head) and data.endswith(foot):
        with suppress(binascii.Error):
            body = data[len(head) : -len(foot)].replace(b"\n", b"")
            return Block(SEALED, base64.b64decode(body, validate=True))
    return None


def _quoted_printable_blocks(text: str) -> list[Block | Refusal]:
    """For text that nothing decoded. A stray `=` elsewhere must not spoil a good block."""
    if not re.search(r"=3D|=20\n|=C2=A0|[A-Za-z0-9+/]=\n[A-Za-z0-9+/]{8}", text):
        return []
    plain = _as_text(quopri.decodestring(text.encode("latin-1")))
    decoded = list(islice(_blocks(plain), MOST_BLOCKS + 1))
    return decoded if all(isinstance(each, Block) for each in decoded) else []


def _base64_runs(text: str, *, is_a_part: bool) -> Iterator[bytes]:
    is_all_base64 = is_a_part and re.fullmatch(r"[A-Za-z0-9+/\s]{200,}=*\s*", text)
    for run in [text] if is_all_base64 else _ENCODED_ARMOUR.findall(text):
        letters = re.sub(r"[\s>=]", "", run)
        yield base64.b64decode(letters[: len(letters) // 4 * 4])


def _blocks(text: str) -> Iterator[Block | Refusal]:
    if text.startswith("{\\rtf"):
        text = _RTF_MARKUP.sub("", text)
    if "<" in text or "&" in text:
        import html  # Slow to import, and seldom needed.

        text = re.sub(r"&#\w{9,}", " ", text)
        text = html.unescape(_HTML_TAG.sub(" ", _TAG_INSIDE_WORDS.sub("", text)))
    text = _QUOTED_WITH_INITIALS.sub("", text)
    cut_short = Refusal("It is cut short: its END line is missing.", _RESEND)
    begun: re.Match[str] | None = None
    for marker in _MARKER.finditer(text):
        if marker[1] == "BEGIN":
            yield from [cut_short] if begun else []
            begun = marker
        elif begun is None:
            yield Refusal("It is cut short: its BEGIN line is missing.", _RESEND)
        else:
            label = INVITATION if begun[2].startswith("PBEM") else SEALED
            yield _decoded(label, text[begun.end() : marker.start()])
            begun = None
    if begun:
        yield cut_short


def _decoded(label: str, body: str) -> Block | Refusal:
    try:
        return Block(label, base64.b64decode(re.sub(_CLUTTER, "", body), validate=True))
    except (binascii.Error, ValueError):
        return Refusal("It was altered on the way: characters are missing or added.", _RESEND)
