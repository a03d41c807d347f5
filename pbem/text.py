"""Text as people save it, and as it may safely be shown."""

import re
import unicodedata

from pbem.errors import Refusal

# The likeliest first. Latin-1 takes the five bytes that Windows-1252 lacks.
_RANKS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class NotText(Refusal):
    pass


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, and end every line with a plain newline."""
    from charset_normalizer import from_bytes  # Slow to import, and few commands need it.

    # YAML is no natural language, so the library is to rule out only a reading that is nonsense.
    readings = from_bytes(
        data, cp_isolation=[*_RANKS], threshold=2, language_threshold=1, preemptive_behaviour=False
    )
    text = min(readings, key=lambda reading: _RANKS[reading.encoding], default=None)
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
    found = {ord(each): "?" for each in set(text) - {"\n"} if is_control(each)}
    return text.translate(found) if found else text


def is_mail_address(text: str) -> bool:
    """One plain address, with nothing in it that a mail header could take for more."""
    atom = r"[A-Za-z0-9!#$%&'*+/^_`{|}~=-]+"
    return len(text) < 255 and bool(
        re.fullmatch(rf"{atom}(\.{atom})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*", text)
    )
