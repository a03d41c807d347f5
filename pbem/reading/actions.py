"""Cut an action or a formation into its parts, whichever way it was written."""

import re
from collections.abc import Iterator

from pbem.engine.orders.fields import EMPTY_CELL, LONGEST_NAME, Action
from pbem.engine.prose import matching
from pbem.reading.document import Items, Node, Pairs, Word


def split_action(field: Action, node: Node) -> tuple[Node, Node]:
    """The verb and what follows it, from `verb words`, `verb: value` or `do:` and `with:`."""
    nothing = Word("", node.line)
    if isinstance(node, Pairs):
        parts = {key.text: value for key, value in node.pairs}
        if len(node.pairs) == 2 and parts.keys() == {"do", "with"}:
            return parts["do"], parts["with"]
        if len(node.pairs) == 1:
            return node.pairs[0]
    if isinstance(node, Word):
        words = node.text.split()
        for cut in range(min(len(words), LONGEST_NAME), 0, -1):
            if matching(verb := " ".join(words[:cut]), field.verbs):
                return Word(verb, node.line), Word(" ".join(words[cut:]), node.line)
    return node, nothing


def placements(node: Node) -> Iterator[tuple[Node, list[int] | None]]:
    """Units and their cells, from rows of cells or from a mapping to `[column, row]`."""
    if isinstance(node, Pairs):
        for unit, cell in node.pairs:
            parts = cell.items if isinstance(cell, Items) else []
            texts = [part.text if isinstance(part, Word) else "" for part in parts]
            whole = len(texts) == 2 and all(re.fullmatch("[0-9]{1,4}", text) for text in texts)
            yield unit, [int(text) for text in texts] if whole else None
        return
    for row, line in enumerate(node.items if isinstance(node, Items) else [node]):
        cells = line.items if isinstance(line, Items) else [line]
        for column, cell in enumerate(cells):
            if not isinstance(cell, Word):
                yield cell, None
            elif cell.text != EMPTY_CELL:
                for name in cell.text.split("+"):
                    yield Word(name.strip(), cell.line), [column, row]
