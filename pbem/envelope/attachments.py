"""Taking a mail or a zip apart, in little more memory than it fills."""

import binascii
import io
import re
from collections.abc import Iterator
from contextlib import suppress

LARGE = 2**18
"""Above this size, data is searched only if it shows some sign of a letter."""

_MAY_BE_OURS = re.compile(r"\.pbem\b|\.(eml|zip|txt|asc|age)$", re.I)
_MOST_SECTIONS = 100_000
_MIME_HEADER = re.compile(rb"^(content-type|content-transfer-encoding|mime-version):", re.I | re.M)
_IN_BASE64 = re.compile(rb"^content-transfer-encoding:\s*base64", re.I | re.M)
_IS_MEDIA = re.compile(rb"^content-type:\s*(image/|audio/|video/|application/pdf)", re.I | re.M)
_IS_TEXT = re.compile(rb"^content-type:\s*(text|message)/", re.I | re.M)
_BLANK_LINE = re.compile(rb"\n\r?\n")
# The words of the armour, plain and in base64, an unarmoured letter, and what may wrap one.
_WORDS = ("BEGIN", "ENCRYPTED", "LS0tLS1CRUdJTi", "ransfer-Encoding", "ransfer-encoding")
_SIGNS = [word.encode(encoding) for word in _WORDS for encoding in ("ascii", "utf-16-le")]
_SIGNS += [b"age-encryption.org", b".pbem", b".eml", b".zip"]


def may_hold_a_letter(data: bytes) -> bool:
    return any(sign.rstrip(b"\0") in data for sign in _SIGNS)


def without_unrelated_parts(mail: bytes) -> bytes:
    """A large mail less its photos and the like, which cost the parser 15 times their size."""
    if len(mail) <= LARGE or mail.count(b"\n--") > _MOST_SECTIONS:
        return mail
    whole, kept, start = memoryview(mail), [], 0
    while start < len(mail):
        # Every MIME boundary starts so. Cutting at other such lines too does no harm.
        end = mail.find(b"\n--", start + 1) % (len(mail) + 1)
        blank = _BLANK_LINE.search(mail, start, end)
        body = blank.end() if blank else end
        # The header may itself be text that holds the start of a letter.
        head = mail[start:body]
        is_wanted = b"BEGIN" in head or _is_wanted(head, whole[body:end])
        kept.append(whole[start : end if is_wanted else body])
        start = end
    return b"".join(kept)


def _is_wanted(head: bytes, body: memoryview) -> bool:
    if _IS_MEDIA.search(head):
        # A mail program may have guessed a letter's type wrongly.
        return _content(head, body).lstrip().startswith((b"-----BEGIN", b"age-encryption.org"))
    is_short = len(body) <= LARGE and (_IS_TEXT.search(head) or not _IN_BASE64.search(head))
    return bool(is_short) or may_hold_a_letter(_content(head, body))


def _content(head: bytes, body: memoryview) -> bytes:
    if _IN_BASE64.search(head):
        with suppress(binascii.Error):
            return binascii.a2b_base64(body)
    return bytes(body)


def mail_parts(data: bytes) -> list[bytes] | None:
    """The decoded parts, if this is a MIME message that can be taken apart."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not _MIME_HEADER.search(_BLANK_LINE.split(data[:100_000], 1)[0]):
        return None
    from email import message_from_bytes  # Slow to import, and seldom needed.

    try:
        parts = list(message_from_bytes(without_unrelated_parts(data)).walk())
        payloads = [part.get_payload(decode=True) for part in parts]
    except Exception:
        # The mail parser raises all sorts on malformed headers. The plain text may still serve.
        return None
    return [each for each in payloads if isinstance(each, bytes)] if parts[0].keys() else None


def zipped_files(data: bytes, longest: int) -> Iterator[bytes | None]:
    """Those that may be letters or mails, one at a time, each cut off just past `longest`.

    None stands for a pbem file that is locked, or packed by a method that cannot be cut off.
    """
    import zipfile

    # A stranger's zip can fail in any number of ways, and is then no concern of ours.
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in (each for each in archive.infolist() if _MAY_BE_OURS.search(each.filename)):
            if member.compress_type <= zipfile.ZIP_DEFLATED and not member.flag_bits & 1:
                yield archive.open(member).read(longest + 1)
            elif ".pbem" in member.filename:
                yield None
