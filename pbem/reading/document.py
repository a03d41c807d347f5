"""A document: words, lists and mappings that remember the lines that they were typed on."""

from collections.abc import Sequence
from typing import Any

import msgspec

from pbem.engine.prose import plain_word

DEEPEST_NESTING = 20
MOST_LINES = 5_000

_MOST_MISTAKES_SHOWN = 50


class Unreadable(Exception):
    def __init__(self, line: int, cause: str, others: Sequence["Unreadable"] = ()) -> None:
        super().__init__(cause)
        self.others = others
        self.line = line
        self.cause = cause

    def in_file(self, name: object) -> str:
        """Each mistake on a line of its own, as an editor would jump to it."""
        shown = (self, *self.others[: _MOST_MISTAKES_SHOWN - 1])
        more = len(self.others) + 1 - len(shown)
        lines = [f"{name}:{each.line}: {each.cause}" for each in shown]
        return "\n".join([*lines, *([f"There are at least {more} more."] if more else [])])


class Word(msgspec.Struct, frozen=True, gc=False):
    text: str
    line: int | None = None


class Items(msgspec.Struct, frozen=True, gc=False):
    items: list["Node"]
    line: int | None = None


class Pairs(msgspec.Struct, frozen=True, gc=False):
    """A mapping as it was written, any repeated key included."""

    pairs: list[tuple[Word, "Node"]]
    line: int | None = None


Node = Word | Items | Pairs


def from_data(value: Any, depth: int = 0) -> Node:
    """Plain data as a document, so that one reader judges typed orders and posted ones."""
    if depth > DEEPEST_NESTING:
        return Word("...")
    if isinstance(value, str):
        return Word(str(value))
    if isinstance(value, dict):
        return Pairs([(Word(str(key)), from_data(item, depth + 1)) for key, item in value.items()])
    if isinstance(value, (list, tuple)):
        return Items([from_data(item, depth + 1) for item in value])
    return Word(plain_word(value))


def words_in(node: Node) -> tuple[list[Word], list[Word]]:
    """All the keys, and all the single values."""
    keys, values, waiting = [], [], [node]
    while waiting:
        match waiting.pop():
            case Word() as word:
                values.append(word)
            case Items(items):
                waiting += items
            case Pairs(pairs):
                keys += [key for key, _ in pairs]
                waiting += [value for _, value in pairs]
    return keys, values


def text_of(node: Node) -> str:
    """Its single values, with commas between."""
    return ", ".join(word.text for word in reversed(words_in(node)[1]))
