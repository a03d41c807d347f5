"""The names of units and orders that start a line, as people type them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from pbem.engine.orders.fields import Choice, Groups, Orders, Path, Section
from pbem.engine.orders.review import Problem
from pbem.engine.prose import folded, listed, matching, quoted, with_article
from pbem.reading.directions import roster_of
from pbem.reading.document import Items, Node, Pairs, Word, text_of
from pbem.reading.lists import names_in
from pbem.reading.marks import Fit, spelt_as
from pbem.reading.run_on import RunOn
from pbem.reading.short_forms import plain_words
from pbem.reading.typed_names import NameReader
from pbem.reading.values import LONGEST_LIST, is_none, is_plain_name

Pair = tuple[Word, Node]

_BETWEEN_BRACES = (
    "between braces, each comma starts a new order, which needs its name and a colon. "
    "If it is all one list, put [ and ] round it."
)


class KeyReader(NameReader):
    def __init__(self, form: Section, text: str = "") -> None:
        super().__init__(form)
        self._typed_lines = text.split("\n")
        self.strays: dict[Path, Problem] = {}
        """New groups that look like something else in the wrong place, and what to say if so.

        One may still be meant, since a force can get its ships by buying them.
        """

    def _fill(self, values: Orders, section: Section, node: Node, path: Path) -> Orders:
        if not isinstance(node := _unbulleted(node), Pairs) and not is_none(node):
            node = self._without_a_key(section, node, path)
        if isinstance(node, Pairs) and any(
            key.text not in section.fields or self._has_no_colon(key, value)
            for key, value in node.pairs
        ):
            names = (*section.fields, *section.lost, *_units_hinted_at(section))
            pairs = [
                (each, value)
                for key, value in self._as_in_braces(section, node, path)
                if not self._is_hinted_at(section, key, value, path)
                for each in self._spelt_out(key, names, section.noun, path)
                if each is key or not self._is_hinted_at(section, each, value, path)
                if not self._is_directed(section, each, value, path)
            ]
            node = Pairs(pairs, node.line)
        return super()._fill(values, section, node, path)

    def _as_in_braces(self, section: Section, node: Pairs, path: Path) -> Iterator[Pair]:
        """YAML takes `smoke`, `move:H4` and the `H5` of `move: H4, H5` for keys with no value."""
        for key, value in node.pairs:
            if not (self._has_no_colon(key, value) and section.noun == Section().noun):
                yield key, value
                continue
            name, colon, rest = key.text.partition(":")
            order = self._lookup(section.fields)(key.text)
            if colon and rest:
                yield Word(name, key.line), Word(rest.strip(), key.line)
            elif order and self._spelling(section.fields[order], Word("yes")) == "yes":
                self._echo(path, f"{quoted(key.text)} is read as `{order}: yes`.", Fit.LOOSE)
                yield Word(order, key.line), Word("yes", key.line)
            elif order:
                self.complain(path, key, f"`{order}` needs a colon, and a value after it.")
            elif line := RunOn(section, self._spelling).lines(key.text):
                self.complain(path, key, f"put a colon after the order, as in {line}.")
            else:
                self.complain(path, key, _BETWEEN_BRACES)

    def _has_no_colon(self, key: Word, value: Node) -> bool:
        if not (isinstance(value, Word) and not value.text and self._is_patient):
            return False
        line = self._typed_line(key.line or 0).partition(" #")[0]
        return (
            re.search(rf"(?:^|[{{,])[\s'\"]*{re.escape(key.text)}[\s'\"]*(?:[,}}]|$)", line)
            is not None
        )

    def _typed_line(self, number: int) -> str:
        return self._typed_lines[number - 1] if 0 < number <= len(self._typed_lines) else ""

    def _unrepeated(self, node: Pairs, path: Path) -> Iterator[Pair]:
        """To keep one of two headings would lose the orders under the other."""
        headings = Counter(folded(key.text) for key, e in node.pairs if isinstance(e, Pairs))
        twice = {folded(key.text): key for key, _ in node.pairs if headings[folded(key.text)] > 1}
        for key in twice.values():
            remedy = "Put all its orders under one, and keep one of any that is in both."
            self.complain(path, key, f"{quoted(key.text)} is given twice. {remedy}")
        rest = [(key, value) for key, value in node.pairs if folded(key.text) not in twice]
        return super()._unrepeated(Pairs(rest, node.line), path)

    def _without_a_key(self, section: Section, node: Node, path: Path) -> Node:
        """A value that stands where lines of orders should, as in `Ringgold: G4`."""
        is_cramped = re.search(r":\S", text := text_of(node)) is not None
        is_tried = self._is_patient and not is_cramped
        if is_tried and (lines := RunOn(section, self._spelling).lines(text)):
            self.complain(path, node, f"put each order on a line below, indented: {lines}.")
            return Pairs([])
        if isinstance(node, Word) and self._is_hinted_at(section, node, node, path):
            return Pairs([])
        if not (path and section.noun == Section().noun):
            return node
        if isinstance(node, Word) and (named := spelt_as(node.text, section.fields)):
            hint = f"put `{named[0]}:` on the next line, indented, with its value after it."
            self.complain(path, node, hint)
            return Pairs([])
        key, *others = section.fields or [""]
        if others or not isinstance(section.fields.get(key), Choice):
            if not is_tried:
                return node
            hint = self._directions.for_a_bare_value(section, path, node)
            if lines := self._directions.lines_for(section, node):
                hint = f"put each order on a line below, indented: {lines}."
            self.complain(path, node, hint)
            return Pairs([])
        if isinstance(node, Word):
            self._echo(path, f"{quoted(node.text)} is read as `{key}: {node.text}`.", Fit.LOOSE)
        return Pairs([(Word(key, node.line), node)], node.line)

    def _is_hinted_at(self, section: Section, key: Word, value: Node, path: Path) -> bool:
        """If so it has been dealt with. One that orders nothing, as from an old form, is let be."""
        if not section.hints or matching(key.text, section.fields):
            return False
        found = matching(key.text, section.hints)
        is_blank = not (value.text if isinstance(value, Word) else getattr(value, "pairs", True))
        # A unit's `lie low:` may well be meant as an order, with nothing after it.
        if found and (bool(path) if is_blank else not is_none(value)):
            self.complain(path, key, section.hints[found[0]])
        return bool(found)

    def _is_directed(self, section: Section, key: Word, value: Node, path: Path) -> bool:
        """If so, the player has been told where the line belongs."""
        if self._is_trying or not self._is_patient:
            return False
        if matching(key.text, (*section.fields, *section.lost)):
            return False
        if text := self._directions.for_a_key(section, path, key.text, value):
            self._direct(path, key, text)
        return bool(text)

    def _direct(self, path: Path, key: Word, text: str) -> None:
        """A unit in the wrong part of the form is the subject, and not that part."""
        if len(path) == 1 and folded(text).startswith(folded(key.text)):
            self.problems.append(Problem(path, text, line=key.line))
        else:
            self.complain(path, key, text)

    def _spelt_out(self, key: Word, names: Collection[str], noun: str, path: Path) -> list[Word]:
        """The keys that one stands for, as `Roberts` or `Flights 1-3` does."""
        found, how = self._meanings(key.text, names, noun)
        if how is Fit.PLAIN:
            return [key]
        if noun == Section().noun:
            # An order that belongs elsewhere on the form is no short form of one that belongs here.
            if not matching(key.text, found) and matching(key.text, self._keys):
                return [key]
        elif (len(found) != 1 or how is Fit.NONE) and (several := self._several(key.text, names)):
            return self._keys_for(key, several, path, Fit.LOOSE)
        return (
            self._keys_for(key, found, path, how) if len(found) == 1 and how < Fit.NONE else [key]
        )

    def _several(self, typed: str, names: Collection[str]) -> list[str]:
        lookup, texts = self._lookup(names), [""]
        for part in re.split("[,;]", typed)[:LONGEST_LIST] if self._is_patient else ():
            texts += names_in(part.strip(), lookup, texts[-1])
        found = [
            name
            for text in texts[1 : len(names) + 1]
            # Half of `Relief 3 1` is no short form of Relief 2 3.
            if (name := lookup(text)) and _numbers_in(text) in ([], _numbers_in(name))
        ]
        return found if len(found) == len(texts) - 1 > 1 else []

    def _keys_for(self, key: Word, names: list[str], path: Path, how: Fit) -> list[Word]:
        text = f"{quoted(key.text)} is read as {listed(names)}."
        if not self._is_trying:
            self._echo((*path, names[0]) if len(path) > 1 else path, text, how)
        return [Word(name, key.line) for name in names]

    def _groups(self, field: Groups, node: Node, path: Path) -> Orders:
        if isinstance(node := _unbulleted(node), Pairs):
            pairs = [
                (each, value)
                for key, value in node.pairs
                for each in self._group(field, key, value, path)
            ]
            node = Pairs(pairs, node.line)
        return super()._groups(field, node, path)

    def _group(self, field: Groups, key: Word, value: Node, path: Path) -> list[Word]:
        """Any plain name may found a group, so none is taken for a short form."""
        if spelt_as(key.text, field.members):
            return [key]
        if (order := matching(key.text, field.new.fields)) and _holds_orders(field.new, value):
            text = f"`{order[0]}` is an order, so it cannot name {with_article(field.noun)}."
            self.complain(path, key, f"{text} Choose another name.")
            return []
        several = self._several(key.text, field.members)
        if several and not is_plain_name(key.text):
            return self._keys_for(key, several, path, Fit.LOOSE)
        if not self._is_told_apart(key.text, field.members, key, path):
            return []
        if alike := matching(key.text, field.members):
            return self._keys_for(key, alike[:1], path, Fit.DOUBTFUL)
        value = _unbulleted(value)
        roster, given = roster_of(field), value.pairs if isinstance(value, Pairs) else ()
        is_empty = not any(matching(name.text, [roster]) for name, _ in given)
        # A route has no roster, and is meant as one if it has a route's orders.
        is_empty = is_empty if roster else not _holds_orders(field.new, value)
        if not several:
            return self._unless_astray(field, key, value, path) if is_empty else [key]
        remedy = f"To order several alike, write `{', '.join(several)}:`."
        if roster and is_empty:
            text = f"{quoted(key.text)} could be {listed(several)}, or a new {field.noun}."
            self.complain(path, key, f"{text} {remedy} For a new one, give its `{roster}:`.")
            return []
        text = f"{quoted(key.text)} is read as a new {field.noun}. {remedy}"
        self._echo(path, text, Fit.DOUBTFUL)
        return [key]

    def _unless_astray(self, field: Groups, key: Word, value: Node, path: Path) -> list[Word]:
        text = self._is_patient and self._directions.for_a_key(field, path, key.text, value)
        if not text:
            return [key]
        self._direct(path, key, text)
        if not isinstance(value, Pairs):
            return []
        self.strays[(*path, " ".join(key.text.split()))] = self.problems.pop()
        return [key]


def _holds_orders(unit: Section, node: Node) -> bool:
    return isinstance(node, Pairs) and any(matching(key.text, unit.fields) for key, _ in node.pairs)


def _unbulleted(node: Node) -> Node:
    """A hyphen before each unit or order, as in any other list, changes nothing."""
    if isinstance(node, Items) and node.items:
        lines = [item for item in node.items if isinstance(item, Pairs)]
        if len(lines) == len(node.items):
            return Pairs([pair for line in lines for pair in _by_name(line)], node.line)
    return node


def _by_name(item: Pairs) -> list[Pair]:
    """An item that starts `name: Wolf Pack` holds that unit's orders."""
    match item.pairs:
        case [(key, Word() as name), *orders] if folded(key.text) == "name" and name.text:
            return [(name, Pairs(orders, item.line))]
    return item.pairs


def _units_hinted_at(section: Section) -> Collection[str]:
    """They may be part of a key such as `Dummy 1-2`."""
    return () if section.noun == Section().noun else section.hints


def _numbers_in(name: str) -> list[str]:
    return [word for word in plain_words(name) if word.isdigit()]
