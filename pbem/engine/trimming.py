"""Set aside the greeting above a pasted file and the signature below it.

A line that could be part of the file is never set aside, so that the reader complains of it.
"""

import re
from collections.abc import Collection

from pbem.engine.document import Word
from pbem.engine.prose import folded, nearest

_KEY = re.compile(r"([^:#]{1,60}):(\s|$|[\[{])")
_MAIL_HEADERS = ("from", "to", "cc", "date", "sent", "subject", "replyto")
_RULE = re.compile(r"(--|[-_=~*\u2013\u2014]{4,}|[\u2013\u2014])")
_FAREWELL = re.compile(
    r"(--? ?\w|(best|kind|warm|all the best|regards|cheers|thanks|thank you|yours|sent from)\b)",
    re.IGNORECASE,
)
_LONGEST_KEY = 4
_MOST_LINES = 500


def trim(text: str, keys: Collection[str]) -> tuple[str, tuple[Word, ...]]:
    """The text with those lines left blank, and the first line of each part that was.

    `keys` are those that can start a line of the file itself.
    """
    # Text that was copied from a chat or a manual may have a fence round it.
    text = re.sub("(?m)^```.*", "", text)
    lines = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text).split("\n")
    known = set(map(folded, keys))
    ours = [at for at, line in enumerate(lines) if _key_of(line) in known]
    if not ours:
        return text, ()
    margin = _indent(lines[ours[0]])
    last = max(at for at in ours if _indent(lines[at]) <= margin)
    start = _end_of_greeting(lines, ours[0], keys)
    end = _start_of_signature(lines, last, margin, keys)
    asides = (
        next((Word(lines[at].strip(), at + 1) for at in part if _says_something(lines[at])), None)
        for part in (range(start), range(end, len(lines)))
    )
    body = lines[start:end]
    if all(_indent(line) >= margin for line in body if _says_something(line)):
        body = [line[min(margin, _indent(line)) :] for line in body]
    return "\n".join([""] * start + body), tuple(filter(None, asides))


def _end_of_greeting(lines: list[str], first: int, keys: Collection[str]) -> int:
    for at, line in enumerate(lines[: min(first, _MOST_LINES)]):
        if not _says_something(line) or (key := _key_of(line)) in _MAIL_HEADERS:
            continue
        below = next(each for each in lines[at + 1 : first + 1] if _says_something(each))
        is_introduction = line.rstrip().endswith(":") and _indent(below) <= _indent(lines[first])
        could_be_ours = key is not None and (not is_introduction or below.lstrip()[:1] in "-[{")
        if could_be_ours or line.lstrip()[0] in "[{" or _starts_like_a_key(line, keys):
            return at
    return first if first <= _MOST_LINES else 0


def _start_of_signature(lines: list[str], last: int, margin: int, keys: Collection[str]) -> int:
    start = len(lines)
    for at in reversed(range(max(last + 1, len(lines) - _MOST_LINES), len(lines))):
        line = lines[at].strip()
        if not _says_something(line) or line.startswith(">"):
            continue
        is_indented, has_key = _indent(lines[at]) > margin, _key_of(line) is not None
        if (is_indented and (has_key or line.startswith("- "))) or _starts_like_a_key(line, keys):
            break
        is_set_off = not lines[at - 1].strip()
        is_prose = line[0].isalpha() and (not has_key or line.endswith("wrote:"))
        is_opening = _RULE.fullmatch(line) or (not has_key and _FAREWELL.match(line))
        if (
            not is_indented
            and not line.startswith("- ")
            and (is_opening or (is_set_off and is_prose))
        ):
            start = at
    return start


def _starts_like_a_key(line: str, keys: Collection[str]) -> bool:
    """Whether it may be an order that lacks its colon, or is misspelt."""
    words = line.partition(":")[0].split()[:_LONGEST_KEY]
    starts = (" ".join(words[:length])[:60] for length in range(1, len(words) + 1))
    return any(
        (close := nearest(start, keys, cutoff=0.85)) and len(close) - len(start) < 3
        for start in starts
    )


def _key_of(line: str) -> str | None:
    match = _KEY.match(line.lstrip())
    return folded(match[1]) if match and not line.lstrip().startswith(">") else None


def _says_something(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#") and line != "---"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
