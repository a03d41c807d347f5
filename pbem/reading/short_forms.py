"""The names that a short form such as `biscay`, `NW` or `312` could stand for."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from pbem.engine.prose import folded, hint, listed, matching, nearest
from pbem.reading.marks import Fit, fit, has_only_idle_marks

LONGEST_SHORT_FORM = 80

_MOST_LISTED = 30
_SHORTEST_WORD = 3
_IDLE_WORDS = ("the", "to", "at", "on", "into", "towards", "toward", "only", "hex")
# To leave out one of these turns the meaning round: `fire` is not short for `hold fire`.
_NEGATIONS = {"no", "not", "never", "unless", "until", "hold"}
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_SAME_WORDS = {
    **{"saint": "st", "if": "when", "base": "home", "defense": "defence", "harbour": "harbor"},
    **_POINTS,
    **{a + b: f"{_POINTS[a]} {_POINTS[b]}" for a in "ns" for b in "ew"},
}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}

Words = tuple[str, ...]


def meanings(typed: str, names: Collection[str], noun: str = "") -> tuple[list[str], Fit]:
    """The names that fit best, and how well. It has a meaning if there is just one."""
    if alike := {name: fit(typed, name) for name in matching(typed, names)}:
        best = min(alike.values())
        return [name for name in alike if alike[name] is best], best
    if len(typed) > LONGEST_SHORT_FORM or not has_only_idle_marks(typed.removeprefix("#")):
        return [], Fit.NONE
    said = _words(typed)
    spellings = (said, tuple(word for word in said if word not in _words(noun)))
    if found := [name for name in names if _words(name) and _words(name) in spellings]:
        return found, Fit.LOOSE
    if not any(len(word) >= _SHORTEST_WORD and word.isalpha() for word in said):
        return [], Fit.NONE
    # Part of a word may be the whole name of something else, as Kuma is of Kumano.
    for is_same, how in ((str.__eq__, Fit.LOOSE), (_starts, Fit.DOUBTFUL)):
        if found := [name for name in names if _is_within(said, _words(name), is_same)]:
            is_reversed = _NEGATIONS & set(_words(found[0])) - set(said)
            return found, Fit.NONE if is_reversed else how
    return [], Fit.NONE


def is_whole(typed: str, name: str) -> bool:
    """Whether no word of the name was left out."""
    return folded(typed) == folded(name) or _words(typed) == _words(name)


def mentioned(typed: str, names: Iterable[str]) -> list[str]:
    """The names that stand whole among these words, in order, less any that is part of another."""
    said = f" {' '.join(_words(typed[: LONGEST_SHORT_FORM * 2]))} "
    phrases = {f" {' '.join(_words(name))} ": name for name in names}
    found = [each for each in phrases if each in said]
    whole = (each for each in found if sum(each in other for other in found) == 1)
    return [phrases[each] for each in sorted(whole, key=said.index)]


def typed_hint(typed: str, names: Collection[str]) -> str:
    """A hint that never guesses at a number: 3412 is no nearer to 312 than 0101 is."""
    hexes = [name for name in names if re.fullmatch(r"[A-Z]{0,2}\d+", name)]
    if len(hexes) > _MOST_LISTED and not (close := nearest(typed, set(names) - set(hexes), 0.7)):
        words = [name for name in names if name not in hexes][:_MOST_LISTED]
        others = f", or name {listed(words, 'or')}" * bool(words)
        return f"Give a hex as the chart numbers it, from {hexes[0]} to {hexes[-1]}{others}."
    close = close if len(hexes) > _MOST_LISTED else nearest(typed, names)
    if close and _digits(close) != _digits(typed):
        sisters = [name for name in names if _stem(name) == _stem(close)]
        if len(sisters) > 1:
            return f"Choose from {some_of(sisters)}."
    if close:
        return f"Did you mean {close}?"
    return f"Choose from {some_of(names)}." if names else hint(typed, names)


def some_of(names: Iterable[str]) -> str:
    names = list(names)
    more = [f"{len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
    return listed([*names[:_MOST_LISTED], *more], "or")


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    """Singular, with numbers less their leading zeros, and one spelling for words that have two."""
    found: list[str] = []
    for part in re.findall(r"\d+|[^\W\d_]+(?:['\u2019]s)?", text):
        word = folded(part)
        if word.isdigit():
            found.append(word.lstrip("0") or "0")
        elif word not in _IDLE_WORDS:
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


def _digits(name: str) -> Words:
    return tuple(word for word in _words(name) if word.isdigit())


def _stem(name: str) -> Words:
    return tuple(word for word in _words(name) if not word.isdigit())
