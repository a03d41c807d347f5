"""A section that is typed on one line, as in `Chokai: sunk` or `Aoba: 2 damage, fired guns`."""

import re

from pbem.engine.orders.fields import Choice, Flag, Number, Section
from pbem.engine.prose import listed, matching, quoted
from pbem.reading.document import Items, Node, Pairs, Word


def spelt_out(section: Section, node: Node) -> Node:
    """As keys and values, if every part of it is plainly one. Otherwise as it was."""
    items = node.items if isinstance(node, Items) else [node]
    words = [each for each in items if isinstance(each, Word)]
    parts = [_order(section, part) for word in words for part in _parts(word.text)]
    pairs: list[tuple[Word, Node]] = [
        (Word(part[0], node.line), Word(part[1], node.line)) for part in parts if part
    ]
    is_plain = pairs and len(words) == len(items) and len(pairs) == len(parts)
    return Pairs(pairs, node.line) if is_plain else node


def fault_in(section: Section, word: Word) -> str | None:
    """Why a line could not be spelt out, if the section is one of flags and numbers."""
    fields = section.fields.items()
    unread = [part for part in _parts(word.text) if not _order(section, part)]
    if not (unread and all(isinstance(field, Flag | Number) for _, field in fields)):
        return None
    ways = (f'"{key}{" N" * isinstance(field, Number)}"' for key, field in fields)
    return f"{quoted(unread[0])} is not understood. Write {listed(ways, 'or')}."


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]|\band\b", text) if part.strip()]


def _order(section: Section, text: str) -> tuple[str, str] | None:
    counted = re.fullmatch(r"(\d+) ([a-z ]+)|([a-z ]+) (\d+)(?: of (\d+))?", text, re.IGNORECASE)
    for key, field in section.fields.items():
        if isinstance(field, Flag) and matching(text, [key]):
            return key, "yes"
        if isinstance(field, Flag) and matching(text, [f"not {key}"]):
            return key, "no"
        if isinstance(field, Choice) and matching(text, field.names):
            return key, text
        if isinstance(field, Number) and counted and counted[5] in (None, str(field.most)):
            name = counted[2] or counted[3]
            if matching(name, [key]) or matching(f"{name}s", [key]):
                return key, counted[1] or counted[4]
    return None
