"""The names that a short form such as `biscay`, `NW` or `312` could stand for."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from pbem.engine.prose import folded, matching
from pbem.reading.marks import Fit, fit, has_only_idle_marks

LONGEST_SHORT_FORM = 80

_SHORTEST_WORD = 3
IDLE_WORDS = ("the", "to", "at", "on", "into", "towards", "toward", "only", "hex")
# To leave out one of these turns the meaning round: `fire` is not short for `hold fire`.
NEGATIONS = {"no", "not", "never", "unless", "until", "hold"}
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_MONTHS = "january february march april june july august sept september october november december"
_SAME_WORDS = {
    **{month: month[:3] for month in _MONTHS.split()},
    **{"till": "until", "til": "until"},
    **{"saint": "st", "if": "when", "base": "home", "defense": "defence", "harbour": "harbor"},
    **_POINTS,
    **{a + b: f"{_POINTS[a]} {_POINTS[b]}" for a in "ns" for b in "ew"},
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
"""Without zero, which is an aircraft."""

Words = tuple[str, ...]


def meanings(typed: str, names: Collection[str], noun: str = "") -> tuple[list[str], Fit]:
    """The names that fit best, and how well. It has a meaning if there is just one."""
    if alike := {name: fit(typed, name) for name in matching(typed, names)}:
        best = min(alike.values())
        return [name for name in alike if alike[name] is best], best
    if len(typed) > LONGEST_SHORT_FORM or not has_only_idle_marks(typed.removeprefix("#")):
        return [], Fit.NONE
    said = plain_words(typed)
    spellings = (said, tuple(word for word in said if word not in plain_words(noun)))
    if found := [name for name in names if plain_words(name) and plain_words(name) in spellings]:
        return found, Fit.LOOSE
    if not any(len(word) >= _SHORTEST_WORD and word.isalpha() for word in said):
        return [], Fit.NONE
    # Part of a word may be the whole name of something else, as Kuma is of Kumano.
    for is_same, how in ((str.__eq__, Fit.LOOSE), (_starts, Fit.DOUBTFUL)):
        if found := [name for name in names if _is_within(said, plain_words(name), is_same)]:
            is_reversed = NEGATIONS & set(plain_words(found[0])) - set(said)
            return found, Fit.NONE if is_reversed else how
    return [], Fit.NONE


def is_whole(typed: str, name: str) -> bool:
    """Whether no word of the name was left out."""
    return folded(typed) == folded(name) or plain_words(typed) == plain_words(name)


@lru_cache(maxsize=4096)
def plain_words(text: str) -> Words:
    """Singular, with numbers less their leading zeros, and one spelling for words that have two."""
    found: list[str] = []
    for part in re.findall(r"\d+|[^\W\d_]+(?:['\u2019]s)?", text):
        word = folded(part)
        if word.isdigit():
            found.append(word.lstrip("0") or "0")
        elif word not in IDLE_WORDS:
            word = _SAME_WORDS.get(word) or NUMBER_WORDS.get(word, word)
            is_plural = len(word) > _SHORTEST_WORD and not word.endswith("ss")
            found += (word.removesuffix("s") if is_plural else word).split()
    return tuple(found)


def _is_within(said: Words, name: Words, is_same: Callable[[str, str], bool]) -> bool:
    rest = iter(name)
    return all(any(is_same(word, each) for each in rest) for word in said)


def _starts(part: str, word: str) -> bool:
    is_long_enough = len(part) >= _SHORTEST_WORD and part.isalpha()
    return word.startswith(part) if is_long_enough else word == part
