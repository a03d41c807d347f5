"""The names of units and orders that start a line, as people type them."""

import re
from collections.abc import Collection

from pbem.engine.orders.fields import Choice, Groups, Orders, Path, Section, Units
from pbem.engine.prose import listed, matching, quoted
from pbem.reading.document import Node, Pairs, Word
from pbem.reading.hints import order_in
from pbem.reading.lists import names_in
from pbem.reading.marks import Fit, spelt_as
from pbem.reading.short_forms import plain_words
from pbem.reading.typed_names import NameReader
from pbem.reading.values import LONGEST_LIST, is_plain_name


class KeyReader(NameReader):
    def _fill(self, values: Orders, section: Section, node: Node, path: Path) -> Orders:
        if isinstance(node, Word) and node.text:
            node = self._without_a_key(section, node, path)
        if isinstance(node, Pairs) and any(key.text not in section.fields for key, _ in node.pairs):
            names = (*section.fields, *section.lost)
            pairs = [
                (each, value)
                for key, value in node.pairs
                if not self._is_hinted_at(section, key, path)
                for each in self._spelt_out(key, names, section.noun, path)
            ]
            node = Pairs(pairs, node.line)
        return super()._fill(values, section, node, path)

    def _without_a_key(self, section: Section, word: Word, path: Path) -> Node:
        """Words that stand where lines of orders should, as in `Ringgold: G4`."""
        if line := order_in(word.text, section):
            hint = f"put the order on the next line, indented, as {quoted(line)}."
            self.complain(path, word, hint)
            return Pairs([])
        if self._is_hinted_at(section, word, path):
            return Pairs([])
        if len(section.fields) == 1 and section.noun == Section().noun and path:
            ((key, field),) = section.fields.items()
            if isinstance(field, Choice) and self._lookup(field.names, field.noun)(word.text):
                self._echo(path, f"{quoted(word.text)} is read as `{key}: {word.text}`.", Fit.LOOSE)
                return Pairs([(Word(key, word.line), word)], word.line)
        return word

    def _is_hinted_at(self, section: Section, key: Word, path: Path) -> bool:
        if not section.hints or matching(key.text, section.fields):
            return False
        for name in (found := matching(key.text, section.hints)[:1]):
            self.complain(path, key, section.hints[name])
        return bool(found)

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
        if isinstance(node, Pairs):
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
        several = self._several(key.text, field.members)
        if several and not is_plain_name(key.text):
            return self._keys_for(key, several, path, Fit.LOOSE)
        if not self._is_told_apart(key.text, field.members, key, path):
            return []
        if alike := matching(key.text, field.members):
            return self._keys_for(key, alike[:1], path, Fit.DOUBTFUL)
        if not several:
            return [key]
        remedy = f"To order several alike, write `{', '.join(several)}:`."
        rosters = [name for name, order in field.new.fields.items() if isinstance(order, Units)]
        given = value.pairs if isinstance(value, Pairs) else ()
        if rosters and not any(matching(name.text, rosters) for name, _ in given):
            text = f"{quoted(key.text)} could be {listed(several)}, or a new {field.noun}."
            self.complain(path, key, f"{text} {remedy} For a new one, give its `{rosters[0]}:`.")
            return []
        text = f"{quoted(key.text)} is read as a new {field.noun}. {remedy}"
        self._echo(path, text, Fit.DOUBTFUL)
        return [key]


def _numbers_in(name: str) -> list[str]:
    return [word for word in plain_words(name) if word.isdigit()]
