"""Set aside the greeting above a pasted file and the signature below it.

A line that could be part of the file is never set aside, so that the reader complains of it.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from pbem.engine.prose import folded, nearest
from pbem.reading.document import Unreadable

QUOTED_LINES = "These lines are quoted from a mail. Remove each >."

_KEY = re.compile(r"([^:#]{1,60}):(\s|$|[\[{])")
_MAIL_HEADERS = ("from", "to", "cc", "date", "sent", "subject", "replyto", "re", "fw", "fwd")
_POSTSCRIPTS = ("ps", "pps")
_RULE = re.compile(r"(--|[-_=~*\u2013\u2014]{3,}|[\u2013\u2014])")
_FAREWELL = re.compile(
    r"(--|\u2014) ?\w|-\w|"
    r"(best|kind|warm|all the best|regards|cheers|thanks|thank you|yours|sent from)\b",
    re.IGNORECASE,
)
_LONGEST_KEY = 4
_MOST_LINES = 500


class Aside(NamedTuple):
    first: int
    last: int
    text: str


def trim(text: str, keys: Collection[str], inner: Collection[str]) -> tuple[str, tuple[Aside, ...]]:
    """The text with those lines left blank, and what they were.

    `keys` are those that start a line at the file's margin, and `inner` any that go below them.
    """
    # Text that was copied from a chat or a manual may have a fence round it.
    text = re.sub(r"(?m)^```\w* *$", "", text)
    lines = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text).split("\n")
    known = set(map(folded, keys))
    ours = [at for at, line in enumerate(lines) if _key_of(line) in known]
    if not ours:  # The heading may have been left out.
        known = set(map(folded, inner))
        ours = [at for at, line in enumerate(lines) if _key_of(line) in known]
    if not ours:
        _refuse_quoted_orders(lines, (*keys, *inner))
        return text, ()
    margin, every_key = _indent(lines[ours[0]]), (*keys, *inner)
    last = max(at for at in ours if _indent(lines[at]) <= margin)
    # A greeting may start with a word such as "game", which the file goes on to use as a key.
    given = {_key_of(lines[at]) for at in ours if _indent(lines[at]) <= margin}
    lacking = [key for key in every_key if folded(key) not in given]
    start = _end_of_greeting(lines, ours[0], every_key, lacking)
    end = _start_of_signature(lines, last, margin, every_key)
    _refuse_an_order_in_a_postscript(lines, end, every_key)
    body = lines[start:end]
    if all(_indent(line) >= margin for line in body if _says_something(line)):
        body = [line[min(margin, _indent(line)) :] for line in body]
    asides = (_aside(lines, part) for part in (range(start), range(end, len(lines))))
    return "\n".join([""] * start + body), tuple(filter(None, asides))


def _refuse_quoted_orders(lines: list[str], keys: Collection[str]) -> None:
    known = set(map(folded, keys))
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith(">") and _key_of(line.lstrip(" >")) in known:
            raise Unreadable(number, QUOTED_LINES)


def _refuse_an_order_in_a_postscript(lines: list[str], start: int, keys: Collection[str]) -> None:
    known = set(map(folded, keys))
    for number, line in enumerate(lines[start:], start + 1):
        said = re.match(r"(?i) *p\.? ?(?:p\.? ?)?s\b[.:, -]*(.*)", line)
        if said and _key_of(said[1]) in known:
            raise Unreadable(number, "This postscript holds an order. Move it up among the rest.")


def _aside(lines: list[str], part: range) -> Aside | None:
    said = [at for at in part if _says_something(lines[at])]
    text = " / ".join(lines[at].strip() for at in said)
    return Aside(said[0] + 1, said[-1] + 1, text) if said else None


def _end_of_greeting(
    lines: list[str], first: int, keys: Collection[str], lacking: Collection[str]
) -> int:
    for at, line in enumerate(lines[: min(first, _MOST_LINES)]):
        if not _says_something(line) or (key := _key_of(line)) in _MAIL_HEADERS:
            continue
        below = next(each for each in lines[at + 1 : first + 1] if _says_something(each))
        is_introduction = line.rstrip().endswith(":") and _indent(below) <= _indent(lines[first])
        could_be_ours = key is not None and (not is_introduction or below.lstrip()[:1] in "-[{")
        if could_be_ours and not _is_sentence(line, keys):
            return at
        if _looks_like_ours(line, lacking if _is_sentence(line, ()) else keys):
            return at
    return first if first <= _MOST_LINES else 0


def _start_of_signature(lines: list[str], last: int, margin: int, keys: Collection[str]) -> int:
    start, tail = len(lines), range(max(last + 1, len(lines) - _MOST_LINES), len(lines))
    ruled_off = next((at for at in tail if _RULE.fullmatch(lines[at].strip())), len(lines))
    for at in reversed(tail):
        line = lines[at].strip()
        if not line or line.startswith("#"):
            continue
        is_indented, has_key = (
            _indent(lines[at]) > margin,
            _key_of(line) not in (None, *_POSTSCRIPTS),
        )
        is_nested = is_indented and (has_key or line.startswith("- "))
        if is_nested or ((has_key or at < ruled_off) and _looks_like_ours(line, keys)):
            break
        is_prose = line[0] not in "-[]{}\"'" and (not has_key or line.endswith("wrote:"))
        is_opening = _RULE.fullmatch(line) or (not has_key and _FAREWELL.match(line))
        if not is_indented and (is_opening or (is_prose and not lines[at - 1].strip())):
            start = at
    return start


def _is_sentence(line: str, keys: Collection[str]) -> bool:
    """Several words and a stop, with nothing like one of the keys before any colon."""
    opening = line.partition(":")[0]
    is_long = len(opening.split()) > 2
    return is_long and line.rstrip().endswith((".", "!", "?")) and not nearest(opening, keys)


def _looks_like_ours(line: str, keys: Collection[str]) -> bool:
    """Whether it may be an order that lacks its colon, or is misspelt or misplaced."""
    line = line.strip()
    if line.startswith(">") or (line.endswith(("!", "?")) and ":" not in line):
        return False
    if line.startswith(("{", "```")) or re.search(r"^[\[\]}]$|: *[\[{]", line):
        return True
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
