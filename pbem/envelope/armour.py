"""ASCII armour: writing it, and finding it again after a mail program has had its way with it."""

import base64
import binascii
import io
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pbem.errors import Refusal

SEALED = "AGE ENCRYPTED FILE"
INVITATION = "PBEM INVITATION"
LARGEST_FILE = 32 * 2**20
MOST_BLOCKS = 500

_DEEPEST_FORWARDING = 5
_RESEND = "Ask for the file again, as an attachment."

# Quoting marks, dashes, and whatever a mail program or a wrong charset has made of dashes and
# spaces. None of it is base64, and the encryption notices any real damage.
# It is spelt by what it is not, which compiles far faster.
_CLUTTER = r"[^!-,.-9;-=?-{}-\x7f]"
_LABELS = "|".join(label.replace(" ", f"{_CLUTTER}{{1,40}}") for label in (SEALED, INVITATION))
_MARKER = re.compile(f"(BEGIN|END){_CLUTTER}{{1,40}}({_LABELS})")
_MIME_HEADER = re.compile(r"^(content-type|content-transfer-encoding|mime-version):", re.I | re.M)
_TAG_INSIDE_WORDS = re.compile(r"</?(wbr|span|font|a|b|i|u|em|strong)\b[^<>]{0,2000}>", re.I)
_HTML_TAG = re.compile(r"</?[a-zA-Z!][^<>]{0,2000}>")
# How "-----BEGIN " starts in base64, as it does in the pasted source of a mail with an attachment.
_ENCODED_ARMOUR = re.compile(r"LS0tLS1CRUdJTi[A-Za-z0-9+/\s>]+=*")
_QUOTED_WITH_INITIALS = re.compile(r"^[ >]*[A-Za-z]{1,4}>", re.M)
_RTF_MARKUP = re.compile(r"\\'[0-9a-f]{2}|\\[a-z]+-?\d* ?|\\~|[\\{}]")
_ZIP_SIGNATURE = b"PK\3\4"
_MOST_ZIPPED_FILES = 20
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_AGE_HEADER = b"age-encryption.org/v1\n"
_WINMAIL_SIGNATURE = b"\x78\x9f\x3e\x22"


@dataclass(frozen=True)
class Block:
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
    blocks = list(islice(_search(data, 0), MOST_BLOCKS + 1))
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


def _search(data: bytes, depth: int) -> Iterator[Block | Refusal]:
    if data.startswith(_AGE_HEADER):
        yield Block(SEALED, data)
    elif untouched := _as_written(data):
        yield untouched
    elif data.startswith(_WINMAIL_SIGNATURE):
        yield Refusal(
            "Outlook has packed its attachments into winmail.dat.",
            "Ask for it again as plain text or HTML mail, not rich text.",
        )
    elif depth < _DEEPEST_FORWARDING and data.startswith(_ZIP_SIGNATURE):
        for member in _unzipped(data):
            yield from _search(member, _DEEPEST_FORWARDING - 1)
    elif depth < _DEEPEST_FORWARDING:
        text = _as_text(data)
        parts = _mail_parts(text.encode("latin-1") if b"\0" in data[:4] else data, text)
        if parts is None:
            yield from _in_text(text, depth)
        for part in parts or ():
            yield from _search(part, depth + 1)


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


def _unzipped(data: bytes) -> list[bytes]:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            ours = [
                each for each in archive.infolist() if each.filename.endswith((".pbem", ".eml"))
            ]
            plain = [each for each in ours if each.compress_type <= zipfile.ZIP_DEFLATED]
            most = LARGEST_FILE // max(1, len(plain))
            return [archive.open(each).read(most) for each in plain[:_MOST_ZIPPED_FILES]]
    except Exception:
        # A stranger's zip can fail in any number of ways, and is then no concern of ours.
        return []


def _mail_parts(data: bytes, text: str) -> list[bytes] | None:
    """The decoded parts, if this is a MIME message that can be taken apart."""
    head = text.lstrip()[:100_000].partition("\n\n")[0]
    if not _MIME_HEADER.search(head):
        return None
    from email import message_from_bytes  # Slow to import, and seldom needed.

    try:
        parts = list(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip()).walk())
        payloads = [part.get_payload(decode=True) for part in parts]
    except Exception:
        # The mail parser raises all sorts on malformed headers. The plain text may still serve.
        return None
    return [each for each in payloads if isinstance(each, bytes)] if parts[0].keys() else None


def _in_text(text: str, depth: int) -> Iterator[Block | Refusal]:
    if re.search(r"=3D|=20\n|=C2=A0|[A-Za-z0-9+/]=\n[A-Za-z0-9+/]{8}", text):
        # Quoted-printable that nothing decoded. A stray `=` elsewhere must not spoil a good block.
        decoded = list(
            islice(_blocks(_as_text(quopri.decodestring(text.encode("latin-1")))), MOST_BLOCKS + 1)
        )
        if decoded and all(isinstance(each, Block) for each in decoded):
            yield from decoded
            return
    yield from _blocks(text)
    is_all_base64 = depth > 0 and re.fullmatch(r"[A-Za-z0-9+/\s]{200,}=*\s*", text)
    for run in [text] if is_all_base64 else _ENCODED_ARMOUR.findall(text):
        letters = re.sub(r"[\s>=]", "", run)
        yield from _search(base64.b64decode(letters[: len(letters) // 4 * 4]), depth + 1)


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
