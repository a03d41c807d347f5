"""Read a document against a form, giving complete orders and every mistake.

Stored games are replayed through this reader, so new spellings belong in `typed.py`.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from pbem.engine.orders.fields import (
    LONGEST_NAME,
    Action,
    Choice,
    Field,
    Flag,
    Formation,
    Groups,
    Name,
    Number,
    Orders,
    Path,
    Phrases,
    Place,
    Ranking,
    Route,
    Section,
    Units,
    cancelled,
    in_force,
    standing,
)
from pbem.engine.orders.review import MOST_PROBLEMS, Problem
from pbem.engine.orders.writing import syntax
from pbem.engine.prose import NOTHING, capitalised, folded, hint, listed, matching, quoted, truth
from pbem.reading.actions import placements, split_action
from pbem.reading.document import Items, Node, Pairs, Word
from pbem.reading.phrases import parts_of

LONGEST_LIST = 500

_NAYS = ("no", "never", *NOTHING)
_UNIT_SPELLINGS = (("kn", "knots", "kts"), ("%", "percent", "per cent"))
PREPOSITION = re.compile("^(to|at|on|into) ", re.IGNORECASE)


def is_none(node: Node) -> bool:
    return isinstance(node, Word) and node.text.lower() in NOTHING


def subject_of(path: Path) -> str:
    """The unit, or else the order, that a remark is about."""
    return path[1] if len(path) > 1 else "".join(path)


def keys_in(form: Section) -> set[str]:
    """Every word that a line of orders can start with."""
    keys: set[str] = set()
    waiting: list[Field] = [form]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Section):
            keys.update(part.fields)
            waiting += part.fields.values()
        elif isinstance(part, Groups):
            keys.update(part.members)
            waiting += (part.new, *part.members.values())
        elif isinstance(part, Action | Phrases):
            keys.update(part.verbs)
    return keys - {""}


def _has_a_usual_order(field: Field) -> bool:
    if isinstance(field, Section):
        return any(map(_has_a_usual_order, field.fields.values()))
    return bool(usual := cancelled(field)) and not isinstance(field, Groups) and usual not in _NAYS


class Reader:
    """One reading. A field with a mistake in it keeps its standing value."""

    def __init__(self, form: Section) -> None:
        self.form = form
        self.problems: list[Problem] = []
        self.unknown: dict[Problem, str] = {}
        """For each problem that is a name which nothing has, what was typed."""
        self.lines: dict[Path, int] = {}
        self._cancelled: dict[Path, Field] = {}
        self._so_far: Orders = {}

    @property
    def reverted(self) -> dict[Path, Field]:
        """Where `none` did not take an order away, but put back a usual one."""
        return {path: field for path, field in self._cancelled.items() if _has_a_usual_order(field)}

    def read(self, document: Node) -> Orders:
        self._so_far = {}
        is_blank = isinstance(document, Word) and not document.text
        return self._fill(self._so_far, self.form, Pairs([]) if is_blank else document, ())

    def line_of(self, path: Path) -> int | None:
        """The line of an order, or of the nearest heading above one that was omitted."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path)

    def complain(self, path: Path, node: Node, text: str) -> None:
        subject = subject_of(path)
        sentence = f"{subject}: {text}" if subject else capitalised(text)
        sentence = text if text.startswith(f"{subject} ") else sentence
        self.problems.append(Problem(path, sentence, line=node.line))

    def _hint(self, typed: str, names: Iterable[str]) -> str:
        """Slow to find, so not looked for once there are more problems than will be shown."""
        return hint(typed, names) if len(self.problems) < MOST_PROBLEMS else ""

    def _value(self, field: Field, node: Node, path: Path) -> Any:
        if isinstance(node, Word) and is_none(node):
            if isinstance(field, (Section, Groups)) and not node.text:
                return standing(field)
            self._cancelled[path] = field
            return cancelled(field)
        if isinstance(field, Section):
            return self._fill({}, field, node, path)
        if isinstance(field, Groups):
            return self._groups(field, node, path)
        before = len(self.problems)
        value = self._single_order(field, node, path)
        if len(self.problems) == before:
            return value
        is_severable = isinstance(field, Phrases) and field.severable and value
        return value if is_severable else standing(field)

    def _single_order(self, field: Field, node: Node, path: Path) -> Any:
        if isinstance(field, Choice):
            return self._name(field.names, field.noun, node, path)
        if isinstance(field, Ranking):
            groups = self._groups_so_far(field.groups) if field.groups else ()
            names = (*field.names, *groups)
            return self._names(names, field.noun, node, path, repeats=field.repeats)
        if isinstance(field, Route):
            return [self._leg(field, item, path) for item in self._stops(field, node, path)]
        if isinstance(field, Units):
            named = set(self._names(field.names, field.noun, node, path, repeats=False))
            return [name for name in field.names if name in named]
        if isinstance(field, Action):
            return self._action(field, node, path)
        if isinstance(field, Number):
            return self._number(field, node, path)
        if isinstance(field, Flag):
            return self._flag(node, path)
        if isinstance(field, Phrases):
            return self._phrases(field, node, path)
        if isinstance(field, Name):
            return self._free_name(field, node, path)
        if isinstance(field, Formation):
            return self._formation(field, node, path)
        raise TypeError(field)

    def _groups_so_far(self, key: str) -> tuple[str, ...]:
        groups = self.form.fields.get(key)
        named = self._so_far.get(key, groups.members if isinstance(groups, Groups) else {})
        return tuple(name for name, group in named.items() if group is not None)

    def _fill(self, values: Orders, section: Section, node: Node, path: Path) -> Orders:
        given: dict[str, Node] = {}
        lost = set(map(folded, section.lost)) if section.lost else ()
        for key, value in self._pairs(node, path, section.fields):
            name: str | None = key.text
            if lost and folded(key.text) in lost:
                self.complain(path, key, f"{key.text} is out of the game. Remove its orders.")
                continue
            if name not in section.fields:
                name = self._name(section.fields, section.noun, key, (*path, key.text), path)
            if name:
                given[name] = value
                self._note_line(path, name, key)
        # In the form's order, so that a ranking can name groups from anywhere in the file.
        for name, field in section.fields.items():
            if name in given:
                values[name] = self._value(field, given[name], (*path, name))
            else:
                values[name] = standing(field)
        return values

    def _groups(self, field: Groups, node: Node, path: Path) -> Orders:
        given: Orders = {}
        for key, value in self._pairs(node, path, [f"the name of a {field.noun}"]):
            name = next(iter(matching(key.text, field.members)), " ".join(key.text.split()))
            if name not in field.members and not self._may_found(field, name, key, value, path):
                continue
            self._note_line(path, name, key)
            if isinstance(value, Word) and value.text and is_none(value):
                given[name] = None
            else:
                given[name] = self._value(field.members.get(name, field.new), value, (*path, name))
        if len(in_force(field, field.members | given)) > field.most:
            self.complain(path, node, f"there can be {field.most} at most. Merge some.")
            given = {}
        return {
            name: given[name] if name in given else standing(field.members[name])
            for name in sorted(field.members | given)
        }

    def _may_found(self, field: Groups, name: str, key: Word, value: Node, path: Path) -> bool:
        if matching(name, field.new.fields):
            trouble = f"{quoted(name)} belongs under a {field.noun}. Indent it further."
        elif is_none(value):
            trouble = f"no {field.noun} is called {quoted(name)}. {self._hint(name, field.members)}"
        elif len(name) > LONGEST_NAME or folded(name) in NOTHING or not is_plain_name(name):
            trouble = (
                f"{quoted(name)} cannot name a {field.noun}. Use up to {LONGEST_NAME} letters, "
                "digits, spaces and - . ' # /"
            )
        else:
            return True
        self.complain(path, key, trouble)
        if is_none(value):
            self.unknown[self.problems[-1]] = name
        return False

    def _pairs(self, node: Node, path: Path, keys: Iterable[str]) -> Iterable[tuple[Word, Node]]:
        """A mapping's entries, less any whose key stands twice: there is no telling which holds."""
        if not isinstance(node, Pairs):
            expected = f"expected lines that start with {listed(list(keys)[:3], 'or')} and a colon."
            is_cramped = isinstance(node, Word) and ":" in node.text
            self.complain(path, node, expected + " Put a space after the colon." * is_cramped)
            return ()
        has_repeats = len({folded(key.text) for key, _ in node.pairs}) < len(node.pairs)
        return self._unrepeated(node, path) if has_repeats else node.pairs

    def _unrepeated(self, node: Pairs, path: Path) -> Iterator[tuple[Word, Node]]:
        uses = Counter(folded(key.text) for key, _ in node.pairs)
        seen: set[str] = set()
        for key, value in node.pairs:
            spelling = folded(key.text)
            if uses[spelling] == 1:
                yield key, value
            elif spelling in seen:
                self.complain(path, key, f"{quoted(key.text)} is given twice. Keep one of them.")
            seen.add(spelling)

    def _note_line(self, path: Path, key: str, node: Node) -> None:
        if node.line is not None:
            self.lines[(*path, key)] = node.line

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
        if not found:
            self.unknown[self.problems[-1]] = typed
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

    def _stops(self, field: Route, node: Node, path: Path) -> Iterator[Node]:
        """Hexes may be written with only spaces or dashes between them."""
        for item in self._items(node, path):
            if isinstance(item, Word) and not matching(item.text, field.places):
                words = re.split(r"[\s>-]+", item.text)
                if all(matching(word, field.places) for word in words):
                    yield from (Word(word, item.line) for word in words)
                    continue
            yield item

    def _leg(self, field: Route, node: Node, path: Path) -> Any:
        if field.leg is None:
            return self._name(field.places, field.noun, node, path)
        leg = Section({"to": Place(field.places, field.noun), **field.leg.fields})
        before = len(self.problems)
        pairs = node if isinstance(node, Pairs) else Pairs([(Word("to"), node)], node.line)
        values = self._fill({}, leg, pairs, path)
        if values["to"] is None and len(self.problems) == before:
            self.complain(path, node, f"each leg needs `to:` and a {field.noun}.")
        return values

    def _action(self, field: Action, node: Node, path: Path) -> Orders | None:
        verb_node, argument = split_action(field, node)
        if (verb := self._name(field.verbs, "action", verb_node, path)) is None:
            return None
        takes = field.verbs[verb]
        if takes is None:
            if not is_none(argument):
                self.complain(path, node, f"nothing can follow {quoted(verb)}.")
            return {"do": verb, "with": None}
        before = len(self.problems)
        value = self._value(takes, argument, path)
        if value is None and len(self.problems) == before:
            wanted = takes.noun if isinstance(takes, Choice) else "value"
            self.complain(path, node, f"{quoted(verb)} needs a {wanted} after it.")
        return {"do": verb, "with": value}

    def _free_name(self, field: Name, node: Node, path: Path) -> str | None:
        if (typed := self._word(node, path)) is None:
            return None
        if len(typed) > LONGEST_NAME or not is_plain_name(typed):
            return self._name(field.names, field.noun, node, path)
        return next(iter(matching(typed, field.names)), " ".join(typed.split()))

    def _phrases(self, field: Phrases, node: Node, path: Path) -> list[Orders | None]:
        """Those that can be read."""
        sound: list[Orders | None] = []
        for item in self._items(node, path):
            before = len(self.problems)
            phrase = self._phrase(field, item, path)
            if len(self.problems) == before:
                # A check can blame one phrase, by adding its index to the path.
                self._note_line(path, str(len(sound)), item)
                sound.append(phrase)
        return sound

    def _affirms(self, typed: str) -> bool:
        return typed in ("", "yes")

    def _phrase(self, field: Phrases, node: Node, path: Path) -> Orders | None:
        parts = parts_of(field, node)
        if (verb := self._name(field.verbs, field.noun, parts.pop("do"), path)) is None:
            return None
        wording = field.verbs[verb]
        phrase: Orders = {"do": verb}
        slots = {"with": wording.takes, **wording.clauses}
        if field.most_of_each:
            slots["count"] = Number(1, field.most_of_each)
        for key, part in parts.items():
            slot = slots.get(key)
            typed = part.text if isinstance(part, Word) else "..."
            if slot is None or (isinstance(slot, Flag) and not self._affirms(typed)):
                misfit = f"{quoted(typed)} does not fit {quoted(verb)}."
                self.complain(path, node, f"{misfit} {usage_of(field, verb)}")
            elif isinstance(slot, Flag):
                phrase[key] = True
            else:
                phrase[key] = (
                    self._number(slot, part, path, f"the number in {quoted(verb)}")
                    if isinstance(slot, Number)
                    else self._single_order(slot, part, path)
                )
        if any(key not in parts for key in wording.required):
            self.complain(path, node, f"{quoted(verb)} is not complete. {usage_of(field, verb)}")
        return {key: value for key, value in phrase.items() if (key, value) != ("count", 1)}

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


def usage_of(field: Phrases, verb: str) -> str:
    return f"Write: {verb} {syntax(field.verbs[verb])}".rstrip() + "."


def _is_unit(typed: str, unit: str) -> bool:
    spellings = next((each for each in _UNIT_SPELLINGS if unit in each), (unit,))
    return any(each.lower().startswith(typed.lower()) for each in spellings)


def is_plain_name(name: str) -> bool:
    return all(each.isalnum() or each in " -.'\u2019#/" for each in name)
