"""Where in a document each name and struct was read, so that a mistake can name its line."""

from typing import TypeVar

from pbem.engine.document import Node, Pairs, Word
from pbem.engine.prose import matching

T = TypeVar("T")


class Origins:
    """Values are told apart by identity, since one name stands on many lines."""

    def __init__(self) -> None:
        self._read: dict[int, tuple[object, Node]] = {}

    def note(self, value: T, node: Node) -> T:
        self._read[id(value)] = value, node
        return value

    def name(self, text: str, word: Word) -> str:
        """A copy of the text for this word alone, though Python shares those of one letter."""
        return self.note(f"{text} "[:-1], word)

    def follow(self, trail: tuple[object, ...], node: Node) -> Node:
        """The nearest that the document comes to the trail's end."""
        place = node
        for step in trail:
            if id(step) in self._read:
                place = node = self._read[id(step)][1]
            elif isinstance(node, Pairs):
                pairs = (pair for pair in node.pairs if matching(pair[0].text, [str(step)]))
                place, node = next(pairs, (place, node))
        return place
