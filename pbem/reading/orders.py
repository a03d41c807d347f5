"""Read a document against a form, giving complete orders and every mistake.

Stored games are replayed through this reader, so new spellings belong in `typed.py`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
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
from pbem.engine.orders.writing import syntax
from pbem.engine.prose import NOTHING, folded, listed, matching, quoted
from pbem.reading.actions import split_action
from pbem.reading.document import Node, Pairs, Word
from pbem.reading.phrases import parts_of
from pbem.reading.values import ValueReader, is_none, is_plain_name

_NAYS = ("no", "never", *NOTHING)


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


class Reader(ValueReader):
    """One reading. A field with a mistake in it keeps its standing value."""

    def __init__(self, form: Section) -> None:
        super().__init__()
        self.form = form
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

    def _value(self, field: Field, node: Node, path: Path) -> Any:
        if isinstance(node, Word) and is_none(node):
            if isinstance(field, (Section, Groups)) and not node.text:
                return standing(field)
            self._cancelled[path] = field
            return cancelled(field)
        # Asking `isinstance` of a struct is slow when the answer is no.
        if type(field) is Section:
            return self._fill({}, field, node, path)
        if type(field) is Groups:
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


def usage_of(field: Phrases, verb: str) -> str:
    return f"Write: {verb} {syntax(field.verbs[verb])}".rstrip() + "."
