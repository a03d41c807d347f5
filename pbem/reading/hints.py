"""Sentences that lead from a wrong name to a right one.

A guess is offered only for a slip of the pen. It never changes a number or turns the meaning round.
"""

import re
from collections.abc import Collection, Iterable

from pbem.engine.orders.fields import Action, Choice, Field, Phrases, Ranking, Route, Section, Units
from pbem.engine.prose import folded, hint, listed, nearest
from pbem.reading.lists import JOINER
from pbem.reading.short_forms import LONGEST_SHORT_FORM, NEGATIONS, Words, meanings, plain_words

_MOST_LISTED = 36
_FEW = 6
_LONG_WORD = 8
_STEM = 4
_SURE = 0.72
"""How alike two spellings must be for one to be offered alone."""
_REFUSING = {"no", "not", "never", "dont", "off", "nothing", "nobody"}
_NO_ORDER = [(word,) for word in ("nothing", "nobody", "nil", "empty", "cancel", "clear")]
_CONTRARY = {
    *NEGATIONS,
    "dont",
    "don",
    "from",
    "away",
    "except",
    "without",
    "but",
    "avoid",
    "via",
    "non",
}
_ONE_TO_A_LINE = "Any other order needs a line of its own."
_STAYING = {"stay", "hold", "stop", "halt", "remain", "stand", "wait", "nowhere"}
_COUNT = r"(?i)^\d+ ?[x*\u00d7]? | ?(?:\bx|[*\u00d7]) ?\d+$| (?:\(x?\d+\)|\d+x|twice)$"


def typed_hint(typed: str, names: Collection[str]) -> str:
    typed = typed[:LONGEST_SHORT_FORM]
    hexes = [name for name in names if re.fullmatch(r"[A-Z]{0,2}\d+", name)]
    if len(hexes) <= _MOST_LISTED:
        return _guess(typed, names, nearest(typed, names)) or choices(names)
    words = [name for name in names if not re.fullmatch(r"[A-Z]{0,2}\d+", name)]
    others = f", or name {some_of(words)}" if words else ""
    any_hex = f"Give a hex as the chart numbers it, from {hexes[0]} to {hexes[-1]}{others}."
    return _guess(typed, names, nearest(typed, words, 0.7)) or any_hex


def choices(names: Collection[str]) -> str:
    return f"Choose from {some_of(names)}." if names else hint("", names)


def known_otherwise(typed: str, names: Collection[str], field: Field) -> str:
    """For a word that is no slip: a shelf of the shop, or one that the order's help speaks of."""
    said = plain_words(typed[:LONGEST_SHORT_FORM])
    if not said or meanings(typed, names)[0]:
        return ""
    # Elsewhere `none` puts back the usual order, which may be to do a great deal.
    if said in _NO_ORDER and isinstance(field, Phrases | Route | Units):
        return "To cancel the order, write `none`."
    if isinstance(field, Phrases):
        return field.hints.get(said[0]) or _from_the_shop(typed, field)
    is_spoken_of = isinstance(field, Ranking) and len(names) <= _FEW and _having(said, [field.help])
    return f'The rulebook says: "{field.help}"' if is_spoken_of else ""


def _from_the_shop(typed: str, shop: Phrases) -> str:
    shelves: dict[str, list[str]] = {}
    for name, wording in shop.verbs.items():
        if wording.ware:
            shelves.setdefault(wording.ware.shelf, []).append(name)
    if meant := _having(plain_words(typed[:LONGEST_SHORT_FORM]), shelves):
        return choices([name for shelf in meant for name in shelves[shelf]])
    if not shelves or len(shop.verbs) <= _MOST_LISTED or nearest(typed, shop.verbs):
        return ""
    return f"To see what is for sale, write a type: {listed(map(str.lower, shelves), 'or')}."


def whole_list(field: Units, key: str) -> str:
    """For `add: Fiji` or `+Fiji`."""
    now = f" It has {listed(field.standing)} now." if field.standing else ""
    return f"to add or take out {field.noun}s, list all that it is to have under `{key}:`.{now}"


def _guess(typed: str, names: Collection[str], close: str | None) -> str:
    """The nearest name, or the family that it belongs to, or nothing if it would mislead."""
    said = plain_words(typed)
    if said and set(said) <= _REFUSING:
        return next((f"Did you mean {name}?" for name in names if name in _REFUSING), "")
    if family := _having(said, names):
        return choices(family) if family[1:] else f"Did you mean {family[0]}?"
    if len(whole := mentioned(typed, names)) == 1:
        close = close or whole[0]
    if close is None:
        return ""
    proper = plain_words(close)
    ours, theirs = (
        " ".join(e for e in a if e not in b) for a, b in ((said, proper), (proper, said))
    )
    shared = tuple(word for word in said if word in proper)
    if _CONTRARY & set(ours.split()) and shared:
        return ""
    if whole == [close] and ours:
        return (
            ""
            if _numbers_differ(typed, close)
            else f"If you mean {close}, write just that. {_ONE_TO_A_LINE}"
        )
    # `declare war on UK` is like `declare war on USA` only in the words that do not matter.
    is_another = shared and ours and theirs and not nearest(ours, [theirs])
    if is_another or _numbers_differ(typed, close):
        family = _having(shared if is_another else tuple(e for e in proper if e.isalpha()), names)
        if len(family) > 1:
            return f"Choose from {some_of(family)}."
        if is_another or re.search(r"\d", typed):
            return ""
    if close.islower() and not _is_a_slip(ours or folded(typed), theirs or folded(close)):
        return ""
    others = [name for name in names if name != close]
    is_sure = nearest(typed, [close], _SURE) or not 0 < len(others) < _MOST_LISTED
    return f"Did you mean {close}?" + (
        "" if is_sure else f" If not, choose from {some_of(others)}."
    )


def _is_a_slip(typed: str, word: str) -> bool:
    """Ordinary words lie closer than names do: `land` is no slip for `load`."""
    from difflib import SequenceMatcher  # Slow to import, and needed only after a mistake.

    changes = SequenceMatcher(None, typed, word).get_opcodes()
    letters = sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in changes if tag != "equal")
    is_swapped = sorted(typed) == sorted(word)
    is_clipped = word.startswith(typed[:_STEM])
    return is_swapped or is_clipped or letters <= 1 + (len(word) >= _LONG_WORD)


def _numbers_differ(typed: str, name: str) -> bool:
    ours, theirs = ([e for e in plain_words(text) if e.isdigit()] for text in (typed, name))
    return ours != theirs


def _having(words: Words, names: Iterable[str]) -> list[str]:
    return [name for name in names if words and set(words) <= set(plain_words(name))]


def mentioned(typed: str, names: Iterable[str]) -> list[str]:
    """The names that stand whole among these words, in order, less any that is part of another."""
    said = f" {' '.join(plain_words(typed[: LONGEST_SHORT_FORM * 2]))} "
    phrases = {f" {' '.join(plain_words(name))} ": name for name in names}
    found = [each for each in phrases if each in said]
    whole = (each for each in found if sum(each in other for other in found) == 1)
    return [phrases[each] for each in sorted(whole, key=said.index)]


def strung_together(typed: str, names: Collection[str]) -> list[str]:
    """The names in a text such as `Biscay -> Faroes`, short or misspelt ones too."""
    if len(whole := mentioned(typed, names)) > 1:
        return whole
    found: list[str | None] = []
    for piece in re.split(rf"(?i){JOINER}|[,;]|\s(?:to|or)\s", typed[:LONGEST_SHORT_FORM]):
        if meant := meanings(piece.strip(), names)[0]:
            found += meant if len(meant) == 1 else ()
        elif not re.search(r"\d", piece):
            found.append(nearest(piece, names, 0.7))
    return list(dict.fromkeys(filter(None, found)))


def counted_names(typed: str, names: Collection[str]) -> list[str]:
    """The names that `naval x2` or `4 Transports` gives a count of."""
    rest, counts = re.subn(_COUNT, "", typed[:LONGEST_SHORT_FORM], count=1)
    return meanings(rest, names)[0] if counts else []


def some_of(names: Iterable[str]) -> str:
    names = list(names)
    more = [f"{len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
    return listed([*names[:_MOST_LISTED], *more], "or")


def other_ways(typed: str, unit: Section, key: str) -> str:
    """For a word such as `stay` or `hold`, which asks for no name at all."""
    said, field = set(plain_words(typed[:LONGEST_SHORT_FORM])), unit.fields[key]
    if not said or any(word.isdigit() for word in said):
        return ""
    if orders := [e for e in unit.fields if e != key and said | {key} == set(plain_words(e))]:
        return f" There is also the order `{orders[0]}:`."
    if isinstance(field, Choice) and field.synonyms:
        word, name = next(iter(field.synonyms.items()))
        return f" `{word}` means {name}."
    # What `none` does differs: a gun with no target picks its own.
    if note := next((e for e in (field.note, unit.note) if re.search(r"\bnone\b", e)), None):
        return f' The form says: "{note}".'
    return " To go nowhere, write `none`." * bool(isinstance(field, Route) and said & _STAYING)


def ending_at(typed: str, unit: Section) -> str | None:
    """The order that takes a place which a route cannot, such as `then: return to Townsville`."""
    for key, order in unit.fields.items():
        for verb, takes in order.verbs.items() if isinstance(order, Action) else ():
            goals = takes.names if verb.endswith(" to") and isinstance(takes, Choice) else ()
            if len(found := meanings(typed, goals)[0]) == 1:
                return f"{key}: {verb} {found[0]}"
    return None
