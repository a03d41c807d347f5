"""Cut `Transport 1-4`, `Astoria & Portland` or `Brisbane -> Fiji` into one text for each name."""

import re
from collections.abc import Callable, Iterator

from pbem.reading.marks import ARROW, DASH
from pbem.reading.short_forms import is_whole

LONGEST_RUN = 100
"""The most names in a range, or between two commas."""
JOINER = rf"\s*(?:{ARROW}|[&+/|]|\s{DASH}{{1,2}}\s|\b(?:and then|and|then)\b)\s*"
OPENER = rf"(?i)^(?:{ARROW}|(?:and then|and|then|&)\s)\s*"

_THROUGH = rf"\s*(?:{DASH}{{1,2}}|\.\.\.?|\u2026|to|thru|through)\s*"
_NUMBER = r"#?(\d{1,4})"
_LONGEST_TEXT = 2000
_MOST_WORDS_IN_A_NAME = 5

Lookup = Callable[[str], str | None]
"""The one name that a text means, if it means one."""


def stops_in(text: str, lookup: Lookup, *, is_last: bool) -> list[str]:
    """The places of a route. After `via`, a comma could lead either to the goal or on from it."""
    goal, *ways = re.split(r"(?i)\b(?:via|by way of)\b", text, maxsplit=1)
    parts = [*ways, goal] if is_last else [text]
    pieces = (piece for part in parts for piece in _pieces(part, rf"{JOINER}|\sto\s"))
    return [stop for piece in pieces for stop in _run(piece, lookup)]


def names_in(text: str, lookup: Lookup, before: str = "") -> list[str]:
    """The names of a list. A bare number is a sister of the name before it."""
    found = [before]
    # Between bare numbers an arrow is a range, and between names it only parts them.
    text = re.sub(rf"(?<=\d) ?(?:{ARROW}| {DASH} ) ?(?=#?\d)", "-", " ".join(text.split()))
    for piece in [text] if _range(text) else _pieces(text, JOINER):
        stem = re.fullmatch(r"(.*[^\d #-])[ #-]*\d+", found[-1])
        is_bare = re.match(r"#?\d", piece) and not lookup(piece)
        whole = f"{stem[1]} {piece}" if stem and is_bare else piece
        found += [whole] if lookup(whole) else _range(whole) or _run(whole, lookup)
    return found[1:]


def skips_hexes(text: str) -> bool:
    """Whether it could be a row of hexes, as `E3-H3` could."""
    span = rf"(?i)\b([a-z])(\d+)(?={_THROUGH}([a-z])(\d+)\b)"
    return any(
        abs(ord(column) - ord(other_column)) > 1 or abs(int(row) - int(other_row)) > 1
        for column, row, other_column, other_row in re.findall(span, text[:_LONGEST_TEXT].lower())
    )


def unnumbered(text: str) -> list[str]:
    """The items of `1. load cargo 2. unload`, which YAML runs together from their lines."""
    first, *rest = re.split(r"(?:^| )(\d{1,2})[.)] ", text)
    is_numbered = not first and rest[::2] == [str(n + 1) for n in range(len(rest) // 2)]
    return [item.rstrip(",;") for item in rest[1::2]] if is_numbered else []


def _pieces(text: str, joiner: str) -> list[str]:
    """A sign with nothing on one side of it, as in `+Astoria`, joins nothing."""
    text = " ".join(text.split())
    if len(text) > _LONGEST_TEXT:
        return [text]
    pieces = re.split(f"(?i){joiner}", re.sub(OPENER, "", text))
    return pieces if all(pieces) and len(pieces) <= LONGEST_RUN else [text]


def _range(text: str) -> list[str]:
    if len(text) > LONGEST_RUN:
        return []
    if match := re.fullmatch(rf"(?i)(\D*[^\d #]) ?{_NUMBER}{_THROUGH}(?:\1 ?)?{_NUMBER}", text):
        numbers = range(int(match[2]), int(match[3]) + 1)
    elif match := re.fullmatch(r"(\D*[^\d #]) ?(\d+(?: \d+)+)", text):
        return [f"{match[1]} {number}" for number in match[2].split()]
    else:
        return []
    return [f"{match[1]} {n}" for n in numbers] if 1 < len(numbers) <= LONGEST_RUN else []


def _run(text: str, lookup: Lookup) -> list[str]:
    """Names with only dashes, stops or spaces between them, or else the text as it is."""
    if lookup(text) or len(text) > _LONGEST_TEXT:
        return [text]
    for joiner in (rf" ?{DASH}+ ?", r" ?\. ?"):
        if len(parts := re.split(joiner, text)) > 1 and all(map(lookup, parts)):
            return parts
    words = re.split(rf"(?: |{DASH})+", text)
    names = list(_whole_names(words, lookup))
    return names if all(words) and " ".join(names) == " ".join(words) else [text]


def _whole_names(words: list[str], lookup: Lookup) -> Iterator[str]:
    """No short forms, or `South Caribbean` would be the South Atlantic and the Caribbean."""
    while words:
        for cut in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            typed = " ".join(words[:cut])
            if (name := lookup(typed)) and is_whole(typed, name):
                yield typed
                words = words[cut:]
                break
        else:
            return
