"""Text as people save it, and as it may safely be shown."""

import re
import unicodedata

from pbem.errors import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class NotText(Refusal):
    pass


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, and end every line with a plain newline."""
    from charset_normalizer import from_bytes  # Slow to import, and few commands need it.

    # YAML and base64 are no natural language, so neither test of the library's may rule them out.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1).best()
    if text is None:
        raise NotText("It is not plain text.", "Save it as plain text, in UTF-8.")
    return str(text).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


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
