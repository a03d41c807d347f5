"""Whether a typed name has the signs of the name whose letters and digits it shares.

`Transport 1-4` is not Transport 14, and `-1` is not 1.
"""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum

from pbem.engine.prose import folded, matching

DASH = "[-\u2010-\u2015\u2212]"
ARROW = f"(?:(?:{DASH}|=){{0,3}}>{{1,2}}|[\u2192\u21d2\u2794\u27a1\u27f6\u00bb]\ufe0f?)"

_SAYS_NOTHING = "[\\s_'\"`\u2018\u2019\u201c\u201d]"


class Fit(IntEnum):
    """How freely something was read."""

    PLAIN = 0
    LOOSE = 1
    """It can mean only one thing, which the player is told."""
    DOUBTFUL = 2
    """The same, but as a warning."""
    NONE = 3


def spelt_as(typed: str, names: Iterable[str]) -> list[str]:
    """The names that differ from this in nothing that could carry meaning."""
    return [name for name in matching(typed, names) if fit(typed, name) is Fit.PLAIN]


def fit(typed: str, name: str) -> Fit:
    """For two spellings that are the same once folded."""
    if typed == name:
        return Fit.PLAIN
    letters, ours, theirs = folded(name), _gaps(typed), _gaps(name)
    fits = (_gap_fit(letters, at, ours.get(at, ""), theirs.get(at, "")) for at in ours | theirs)
    return max(fits, default=Fit.PLAIN)


def has_only_idle_marks(typed: str) -> bool:
    """Whether its words say all that it says."""
    letters = folded(typed)
    return all(_gap_fit(letters, at, gap, "") is Fit.PLAIN for at, gap in _gaps(typed).items())


def _gaps(text: str) -> dict[int, str]:
    """What folding drops, by the number of letters and digits before it."""
    gaps: dict[int, str] = {}
    at = 0
    for each in "".join(unicodedata.normalize("NFKD", letter) for letter in text):
        if kept := folded(each):
            at += len(kept)
        elif unicodedata.category(each)[0] != "M":
            gaps[at] = gaps.get(at, "") + each
    return gaps


def _gap_fit(letters: str, at: int, typed: str, proper: str) -> Fit:
    sign, proper_sign = (re.sub(DASH, "-", re.sub(_SAYS_NOTHING, "", e)) for e in (typed, proper))
    if 0 < at < len(letters) and letters[at - 1 : at + 1].isdigit():
        if typed and proper:
            return Fit.PLAIN if sign in (proper_sign, ":") else Fit.DOUBTFUL
        is_column_and_row = at == 2 and len(letters) == 4 and letters.isdigit()
        is_read = proper or (is_column_and_row and sign in ("", ".", "-", "/", ",", ":"))
        return Fit.DOUBTFUL if is_read else Fit.NONE
    if sign in ("", proper_sign):
        return Fit.PLAIN
    if at == 0:
        return Fit.LOOSE if sign in ("#", "(", "->", "\u2192", "\u2022") else Fit.NONE
    if at == len(letters):
        if sign in (".", ",", ";"):
            return Fit.PLAIN
        is_remark = sign in ("!", "?", ")", "->", "\u2192") or re.fullmatch(f" {DASH}", typed)
        return Fit.DOUBTFUL if is_remark else Fit.NONE
    if sign in (".", "#") or re.fullmatch(DASH, typed):
        return Fit.PLAIN
    if proper_sign and sign in ("-", "/"):
        return Fit.LOOSE
    is_minus = re.fullmatch(rf"\s+{DASH}", typed)
    is_idle = proper_sign or (sign in ("-", "/", ",", ":", "(", ")") and not is_minus)
    return Fit.DOUBTFUL if is_idle else Fit.NONE
