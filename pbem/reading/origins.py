"""Where in a document each name and struct was read, so that a mistake can name its line."""

from typing import TypeVar

from pbem.engine.prose import matching
from pbem.reading.document import Node, Pairs, Word

T = TypeVar("T")


class Traced(str):
    """A name that knows the word that it was read from, since one name stands on many lines."""

    word: Word


def traced(text: str, word: Word) -> Traced:
    name = Traced(text)
    name.word = word
    return name


class Origins:
    def __init__(self) -> None:
        self._structs: dict[int, tuple[object, Node]] = {}

    def note(self, struct: T, node: Node) -> T:
        self._structs[id(struct)] = struct, node
        return struct

    def follow(self, trail: tuple[object, ...], node: Node) -> Node:
        """The nearest that the document comes to the trail's end."""
        place = node
        for step in trail:
            if isinstance(step, Traced):
                place = node = step.word
            elif id(step) in self._structs:
                place = node = self._structs[id(step)][1]
            elif isinstance(node, Pairs):
                pairs = (pair for pair in node.pairs if matching(pair[0].text, [str(step)]))
                place, node = next(pairs, (place, node))
        return place
