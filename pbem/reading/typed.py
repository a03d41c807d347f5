"""The reader of a typed order file, which takes more spellings than the host does of posted orders.

Whatever it reads freely it says back in full. `Reader` itself must not change what it accepts,
since stored games are replayed through it.
"""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    Action,
    Field,
    Groups,
    Orders,
    Path,
    Phrases,
    Section,
    standing,
)
from pbem.engine.orders.writing import spelled, syntax
from pbem.engine.prose import listed, matching, quoted
from pbem.reading.actions import split_action
from pbem.reading.comments import Comment, comments_in
from pbem.reading.document import Items, Node, Pairs, Word, text_of
from pbem.reading.lists import unnumbered
from pbem.reading.marks import Fit
from pbem.reading.orders import Reader
from pbem.reading.phrase_reader import PhraseReader, as_pairs
from pbem.reading.run_on import RunOn
from pbem.reading.terse import fault_in, spelt_out
from pbem.reading.typed_phrases import Cut, is_for_purposes
from pbem.reading.values import LONGEST_LIST, is_none, subject_of

_MOST_WORDS_IN_AN_ACTION = 8


class TypedReader(PhraseReader):
    def __init__(self, form: Section, text: str = "") -> None:
        super().__init__(form, text)
        self._is_in_an_order = False

    def _value(self, field: Field, node: Node, path: Path) -> Any:
        if self._is_in_an_order:
            return super()._value(field, node, path)
        if isinstance(field, Section | Groups):
            self._warn_of_comments(field, node, path)
            is_terse = isinstance(field, Section) and field.terse
            return (self._terse if is_terse else super()._value)(field, node, path)
        self._is_in_an_order, self._fit, self._caveat = True, Fit.PLAIN, ""
        before = len(self.problems)
        value = super()._value(field, node, path)
        if len(self.problems) > before:
            self._blame_a_second_order(node, path, before)
        elif self._fit:
            typed = quoted(text_of(node))
            text = f"{_order(path)}{typed} is read as {spelled(field, value)}.{self._caveat}"
            self._echo(path, text, self._fit)
        self._is_in_an_order = False
        self._warn_of_comments(field, node, path)
        return value

    def _blame_a_second_order(self, node: Node, path: Path, since: int) -> None:
        """Whatever else could be said of `move: C4, fire G4` would make a march to G4 of it."""
        unit = self._holder_of(path)
        if not self._is_patient or path[-1] not in unit.fields:
            return
        orders = unit.fields if unit.noun == Section().noun else {path[-1]: unit.fields[path[-1]]}
        run_on = RunOn(replace(unit, fields=orders), self._spelling)
        if text := run_on.second_order(path[-1], text_of(node), self.form.fields):
            del self.problems[since:]
            self.complain(path, node, text)

    def _terse(self, field: Any, node: Node, path: Path) -> Any:
        """However deep in the form it lies, a mistake in it is told under its own name."""
        before = len(self.problems)
        if isinstance(node, Word) and not is_none(node) and (fault := fault_in(field, node)):
            self.complain(path, node, fault)
            value = standing(field)
        else:
            value = super()._value(field, spelt_out(field, node), path)
        if len(path) > 2:
            self.problems[before:] = (
                replace(each, text=each.text.replace(subject_of(path), path[-1], 1))
                for each in self.problems[before:]
            )
        return value

    def _warn_of_comments(self, field: Field, node: Node, path: Path) -> None:
        if not (number := self.lines.get(path)):
            return
        is_heading = isinstance(field, Section | Groups)
        is_blank = isinstance(node, Word) and not node.text
        for comment in comments_in(self._typed_lines, number, is_heading=is_heading):
            # Under a heading that has its orders, nothing more is awaited.
            is_awaited = comment.is_awaited and (is_blank or not is_heading)
            if self._could_be_an_order(field, comment._replace(is_awaited=is_awaited), path):
                text = f"{quoted(comment.text)} follows a #, so it is a comment and is not read."
                remedy = "If it is part of the order, remove the #."
                if is_heading:
                    remedy = "If it is an order, put it below with its name and a colon, and no #."
                self._echo(path, f"{_order(path)}{text} {remedy}", Fit.DOUBTFUL)

    def _could_be_an_order(self, field: Field, comment: Comment, path: Path) -> bool:
        if comment.is_glued and comment.is_awaited:
            return True
        if comment.text == " ".join(field.note.split()) or not self._is_patient:
            return False
        orders = field.fields.values() if isinstance(field, Section) else [field]
        self._is_in_an_order = True
        fits = (comment.is_glued or comment.is_awaited) and any(
            self._attempt(partial(self._single_order, each, Word(comment.text), path))
            for each in orders
            if not isinstance(each, Section | Groups)
        )
        self._is_in_an_order = False
        return fits

    def _items(self, node: Node, path: Path) -> list[Node]:
        if isinstance(node, Word) and len(steps := unnumbered(node.text)) > 1:
            self._loosen()
            items = (Word(step, node.line) for step in steps)
            node = Items(
                [each for item in items for each in Reader._items(self, item, path)], node.line
            )
        # A hyphen that starts a line is a bullet, even with no space after it.
        if isinstance(node, Word) and re.match(r"-[^\W\d]", node.text):
            line = self._typed_line(node.line or 0).lstrip()
            node = Word(node.text[1:], node.line) if line.startswith(node.text) else node
        return super()._items(node, path)

    def _phrases(self, field: Phrases, node: Node, path: Path) -> list[Orders | None]:
        """Lines with no hyphens before them reach us as one text, or as one mapping."""
        read = super()._phrases
        if isinstance(node, Pairs) and field.most_of_each:
            if all(matching(key.text, field.verbs) for key, _ in node.pairs):
                node = Items([Pairs([pair], pair[0].line) for pair in node.pairs], node.line)
            elif is_for_purposes(field) and all(key.text != "do" for key, _ in node.pairs):
                if not (wares := self._by_purpose(node, path)):
                    each = "a hyphen, a count and a name, and then `for` and what it is for"
                    self.complain(path, node, f"give each {field.noun} a line with {each}.")
                    return []
                self._loosen()
                node = wares
        elif isinstance(node, Word) and self._is_patient and (lines := self._lines_of(node)):
            whole = self._attempt(partial(read, field, node, path))
            is_sound = whole and not any(self._has_a_new_name(field, each) for each in whole[0])
            if not is_sound and self._attempt(partial(read, field, lines, path)):
                self._loosen()
                node = lines
        return read(field, node, path)

    def _by_purpose(self, node: Pairs, path: Path) -> Items | None:
        """`Convoy: 3 Transport, Kagero` buys both for Convoy. Any other shape could lose a word."""
        wares: list[Node] = []
        for purpose, value in node.pairs:
            items = self._items(value, path)
            words = [each for each in items if isinstance(each, Word) and not each.text.isdigit()]
            if not words or len(words) < len(items):
                return None
            wares += (Word(f"{each.text} for {purpose.text}", each.line) for each in words)
        return Items(wares, node.line)

    def _lines_of(self, word: Word) -> Items | None:
        first, rest, lines = word.line or 0, word.text, list[Node]()
        while rest and len(lines) < LONGEST_LIST:
            line = self._typed_line(first + len(lines)).strip()
            said = line if lines else line.rpartition(": ")[2]
            if not (said and rest.startswith(said)):
                return None
            lines.append(Word(said, first + len(lines)))
            rest = rest.removeprefix(said).lstrip()
        return Items(lines, word.line) if lines[1:] and not rest else None

    def _action(self, field: Action, node: Node, path: Path) -> Orders | None:
        read = super()._action
        keys = [key.text for key, _ in node.pairs] if isinstance(node, Pairs) else []
        if isinstance(node, Pairs) and keys == ["do"] and "do" not in field.verbs:
            node = node.pairs[0][1]  # A program may leave out a `with` that would be empty.
        if found := self._attempt(partial(read, field, node, path)):
            self._loosen(found[1])
            return found[0]
        verb, argument = split_action(field, node)
        cuts = self._near_actions(field, node.text) if isinstance(node, Word) else []
        attempts = (self._attempt(partial(read, field, as_pairs(e, node), path)) for e in cuts)
        readings = {spelled(field, each[0]): each for each in attempts if each}
        if len(readings) == 1:
            ((value, how),) = readings.values()
            self._loosen(max(how, Fit.LOOSE))
            return value
        if readings and isinstance(node, Word):
            self.complain(path, node, f"{quoted(node.text)} could be {listed(readings, 'or')}.")
            return None
        named = [each for each in cuts if isinstance(node, Word) and each["with"] != node.text]
        named = [each for each in named if field.verbs[each["do"]]]
        is_verbless = verb is node and isinstance(argument, Word) and not argument.text
        before = len(self.problems)
        read(field, as_pairs(named[0], node) if named and is_verbless else node, path)
        # After `return to base`, a plain `return` is worth knowing of.
        said = verb.text.lower() if isinstance(verb, Word) else ""
        is_overlong = any("nothing can follow" in each.text for each in self.problems[before:])
        has_a_sister = any(said.startswith(f"{each} ") for each in field.verbs)
        if (is_verbless and not named) or is_overlong or has_a_sister:
            self._add_usage(before, f"Write: {syntax(field)}.")
        return None

    def _near_actions(self, field: Action, text: str) -> list[Cut]:
        """A short form of a verb and what follows it, or else a value whose verb was left out."""
        words, cuts = text.split(), []
        if len(words) > _MOST_WORDS_IN_AN_ACTION or not self._is_patient:
            return []
        for at in range(len(words), 0, -1):
            said = " ".join(words[:at])
            longer = [verb for verb in field.verbs if verb.lower() != said.lower()]
            if verb := self._lookup(longer)(said):
                cuts.append({"do": verb, "with": " ".join(words[at:])})
        return cuts + [{"do": verb, "with": text} for verb, takes in field.verbs.items() if takes]


def _order(path: Path) -> str:
    """The order's name, unless a remark already starts with it."""
    return "" if path[-1] == subject_of(path) else f"{path[-1]}: "
