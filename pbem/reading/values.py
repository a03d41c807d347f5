"""Read the values that hold no other order: names, lists, numbers, flags and formations.

Stored games are replayed through this reader, so new spellings belong in `typed.py`.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from pbem.engine.orders.fields import (
    LONGEST_NAME,
    Formation,
    Name,
    Number,
    Orders,
    Path,
    Route,
)
from pbem.engine.orders.review import MOST_PROBLEMS, Problem
from pbem.engine.prose import NOTHING, capitalised, hint, listed, matching, quoted, truth
from pbem.reading.actions import placements
from pbem.reading.document import Items, Node, Word

LONGEST_LIST = 500
PREPOSITION = re.compile("^(to|at|on|into) ", re.IGNORECASE)

_UNIT_SPELLINGS = (("kn", "knots", "kts"), ("%", "percent", "per cent"))


def is_none(node: Node) -> bool:
    return isinstance(node, Word) and node.text.lower() in NOTHING


def subject_of(path: Path) -> str:
    """The unit, or else the order, that a remark is about."""
    return path[1] if len(path) > 1 else "".join(path)


class ValueReader:
    """Notes each mistake and reads on."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def complain(self, path: Path, node: Node, text: str) -> None:
        subject = subject_of(path)
        sentence = f"{subject}: {text}" if subject else capitalised(text)
        sentence = text if text.startswith(f"{subject} ") else sentence
        self.problems.append(Problem(path, sentence, line=node.line))

    def _hint(self, typed: str, names: Iterable[str]) -> str:
        """Slow to find, so not looked for once there are more problems than will be shown."""
        return hint(typed, names) if len(self.problems) < MOST_PROBLEMS else ""

    def _word(self, node: Node, path: Path) -> str | None:
        if isinstance(node, Items) and len(node.items) == 1:
            node = node.items[0]
        if isinstance(node, Word):
            return node.text
        self.complain(path, node, f"{path[-1]} takes one value, with no list or colon in it.")
        return None

    def _name(
        self, names: Collection[str], noun: str, node: Node, path: Path, blame: Path | None = None
    ) -> str | None:
        if isinstance(node, Word) and node.text in names:
            return node.text
        if (typed := self._word(node, path)) is None:
            return None
        found = matching(typed, names) or matching(PREPOSITION.sub("", typed), names)
        if len(found) == 1:
            return found[0]
        if found:
            trouble = f"{quoted(typed)} could be {listed(found, 'or')}. Spell it exactly."
        else:
            trouble = f"no {noun} is called {quoted(typed)}. {self._hint(typed, names)}"
        self.complain(path if blame is None else blame, node, trouble)
        return None

    def _items(self, node: Node, path: Path) -> list[Node]:
        items: list[Node] = [node]
        if isinstance(node, Items):
            items = node.items
        elif isinstance(node, Word):
            parts = (part.strip() for part in re.split("[,;]", node.text))
            items = [Word(part, node.line) for part in parts if part]
        if len(items) > LONGEST_LIST:
            self.complain(path, node, f"a list can hold {LONGEST_LIST} items at most.")
            return []
        return [] if len(items) == 1 and is_none(items[0]) else items

    def _names(
        self, names: tuple[str, ...], noun: str, node: Node, path: Path, *, repeats: bool
    ) -> list[str]:
        found: list[str] = []
        for item in self._items(node, path):
            name = self._name(names, noun, item, path)
            if name in found and not repeats:
                self.complain(path, item, f"{name} is listed twice. Keep one.")
            elif name:
                found.append(name)
        return found

    def _number(self, field: Number, node: Node, path: Path, what: str = "") -> int | None:
        if (typed := self._word(node, path)) is None:
            return None
        match = re.fullmatch(r"([-+]?[0-9]{1,9})(?:\.00?)?\s*(.*)", typed)
        allowed = range(field.least, field.most + 1, field.step)
        if match and (not match[2] or _is_unit(match[2], field.unit)) and int(match[1]) in allowed:
            return int(match[1])
        bounds = f"a whole number from {field.least} to {field.most}"
        if field.step > 1:
            bounds = listed(map(str, allowed), "or")
        self.complain(path, node, f"{what or path[-1]} must be {bounds}, not {quoted(typed)}.")
        return None

    def _flag(self, node: Node, path: Path) -> bool | None:
        if (typed := self._word(node, path)) is None:
            return None
        if (flag := truth(typed)) is None:
            self.complain(path, node, f"{path[-1]} must be yes or no, not {quoted(typed)}.")
        return flag

    def _free_name(self, field: Name, node: Node, path: Path) -> str | None:
        if (typed := self._word(node, path)) is None:
            return None
        if len(typed) > LONGEST_NAME or not is_plain_name(typed):
            return self._name(field.names, field.noun, node, path)
        return next(iter(matching(typed, field.names)), " ".join(typed.split()))

    def _stops(self, field: Route, node: Node, path: Path) -> Iterator[Node]:
        """Hexes may be written with only spaces or dashes between them."""
        for item in self._items(node, path):
            if isinstance(item, Word) and not matching(item.text, field.places):
                words = re.split(r"[\s>-]+", item.text)
                if all(matching(word, field.places) for word in words):
                    yield from (Word(word, item.line) for word in words)
                    continue
            yield item

    def _formation(self, field: Formation, node: Node, path: Path) -> Orders:
        cells: Orders = {}
        for unit, cell in placements(node):
            name = self._name(field.names, "unit", unit, path)
            if name is None:
                continue
            if name in cells:
                self.complain(path, unit, f"{name} is placed twice. Keep one.")
            elif cell is None or cell[0] >= field.columns or cell[1] >= field.rows:
                size = f"{field.rows} rows of {field.columns} cells"
                self.complain(path, unit, f"{name} is outside the grid, which has {size}.")
            elif list(cells.values()).count(cell) >= field.stack:
                self.complain(path, unit, f"{name} is in a full cell: each holds {field.stack}.")
            else:
                cells[name] = cell
        return dict(sorted(cells.items()))


def _is_unit(typed: str, unit: str) -> bool:
    spellings = next((each for each in _UNIT_SPELLINGS if unit in each), (unit,))
    return any(each.lower().startswith(typed.lower()) for each in spellings)


def is_plain_name(name: str) -> bool:
    return all(each.isalnum() or each in " -.'\u2019#/" for each in name)
