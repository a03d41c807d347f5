"""Numbers as people type them. A hex, a time of day or a date is never taken for a count."""

import re

from pbem.engine.orders.fields import Number
from pbem.reading.short_forms import NUMBER_WORDS

_NUMBER_WORDS = {"zero": "0", **NUMBER_WORDS}


def has_a_leading_zero(typed: str) -> bool:
    """As the hex 0711 and the time 0600 have."""
    return re.search(r"(?<![\d.,:])0\d\d", typed) is not None


def has_a_number(typed: str) -> bool:
    return any(
        word.isdigit() or word in _NUMBER_WORDS for word in re.findall(r"\d+|[a-z]+", typed.lower())
    )


def without_labels(field: Number, order: str, typed: str) -> str:
    """Less the words round a number that only repeat what the order asks for.

    Their place matters: `turn 12` is a date, and `12 turns` a length of time.
    """
    own, words = set(order.lower().split()), re.findall(r"#|no\.|[^\s#]+", typed.lower())
    before, after = set(own), {word for word in own if word.endswith("s")}
    if "until" in own:
        before |= {"turn", "#", "no."}
    if field.unit == "hexes" or "range" in own:
        before, after = before | {"range"}, after | {"hex", "hexes"}
    if field.unit == "knots":
        before.add("speed")
    if field.unit == "turns" and words[-1:] in (["turn"], ["turns"]):
        before.add("for")
    if "points" in (field.unit, *own):
        after |= {"point", "pt", "pts"}
    while words and words[0] in before:
        del words[0]
    if words and words[-1] in after:
        del words[-1]
    return " ".join(_NUMBER_WORDS.get(word, word) for word in words)
