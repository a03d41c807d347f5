"""Text as people save it, and as it may safely be shown."""

import codecs
import re
import unicodedata

_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, and end every line with a plain newline."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif data[1:4:2] == b"\0\0":
        text = data.decode("utf-16-le", "replace")
    elif data[0:4:2] == b"\0\0":
        text = data.decode("utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def is_control(character: str) -> bool:
    """Whether a character could steer a terminal or rearrange a page instead of being read."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or character in _DIRECTION_MARKS
        or character in "\ufffe\uffff"
    )


def is_one_plain_line(text: str) -> bool:
    return not any(map(is_control, text))


def replace_control_characters(text: str) -> str:
    """The text with its line breaks, and a question mark for any other control character."""
    return "".join("?" if is_control(each) and each != "\n" else each for each in text)


def is_mail_address(text: str) -> bool:
    """One plain address, with nothing in it that a mail header could take for more."""
    atom = r"[A-Za-z0-9!#$%&'*+/^_`{|}~=-]+"
    return len(text) < 255 and bool(
        re.fullmatch(rf"{atom}(\.{atom})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*", text)
    )
