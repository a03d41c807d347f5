"""The reader of a typed order file, which takes more spellings than the host does of posted orders.

Whatever it reads freely it says back in full. `Reader` itself must not change what it accepts,
since stored games are replayed through it.
"""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    LONGEST_NAME,
    Action,
    Field,
    Groups,
    Name,
    Number,
    Orders,
    Path,
    Phrases,
    Section,
)
from pbem.engine.orders.writing import spelled, syntax
from pbem.engine.prose import listed, quoted, truth
from pbem.reading.actions import split_action
from pbem.reading.comments import comment_on
from pbem.reading.document import Items, Node, Pairs, Word, words_in
from pbem.reading.lists import OPENER, unnumbered
from pbem.reading.marks import Fit, has_only_idle_marks
from pbem.reading.orders import Reader, subject_of, usage_of
from pbem.reading.phrases import parts_of, verb_as_typed, words_of
from pbem.reading.short_forms import NUMBER_WORDS
from pbem.reading.typed_names import NameReader
from pbem.reading.typed_phrases import Cut, bare_place, near_readings, spellings_of, splittings

_LONGEST_PHRASES = 500
_MOST_WORDS_IN_AN_ACTION = 8
_MAY_BE_SEVERAL = r"(?i)[^\w .]|\b(and|then|thru|through)\b|\d \d|\d\.|\bto\b.*\bto\b"
_LABELS = ("turn", "round", "hex", "hexes", "range", "speed", "no.", "#")


class TypedReader(NameReader):
    def __init__(self, form: Section, text: str = "") -> None:
        super().__init__(form)
        self._typed_lines = text.split("\n")
        self._is_in_an_order = False

    def _value(self, field: Field, node: Node, path: Path) -> Any:
        if self._is_in_an_order or isinstance(field, Section | Groups):
            return super()._value(field, node, path)
        self._is_in_an_order, self._fit, before = True, Fit.PLAIN, len(self.problems)
        value = super()._value(field, node, path)
        words = (
            [node] if isinstance(node, Word) else words_in(node)[1][::-1] or [Word("", node.line)]
        )
        order = "" if path[-1] == subject_of(path) else f"{path[-1]}: "
        if self._fit and len(self.problems) == before:
            typed = quoted(", ".join(word.text for word in words))
            self._echo(path, f"{order}{typed} is read as {spelled(field, value)}.", self._fit)
        for line in sorted({word.line for word in words if word.line}):
            if lost := self._lost_to_a_comment(field, line, path):
                text = f"{order}{quoted(lost)} follows a #, so it is a comment and is not read."
                self._echo(path, f"{text} If it is part of the order, remove the #.", Fit.DOUBTFUL)
        self._is_in_an_order = False
        return value

    def _lost_to_a_comment(self, field: Field, line: int, path: Path) -> str | None:
        comment = comment_on(self._typed_line(line))
        if comment is None or not comment.text or not self._is_patient:
            return None
        if comment.is_glued and comment.is_awaited:
            return comment.text
        as_value = partial(self._single_order, field, Word(comment.text), path)
        return comment.text if self._attempt(as_value) else None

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

    def _typed_line(self, number: int) -> str:
        return self._typed_lines[number - 1] if 0 < number <= len(self._typed_lines) else ""

    def _number(self, field: Number, node: Node, path: Path, what: str = "") -> int | None:
        if (typed := self._word(node, path)) is None:
            return None
        if typed.startswith("+"):
            self._loosen(Fit.DOUBTFUL)  # It may be meant as so many more.
        read = super()._number
        if not typed.isdigit() and not self._attempt(partial(read, field, node, path)):
            labels = {*_LABELS, *path[-1].split(), *field.unit.split()}
            labels |= {"pt", "pts"} if "points" in labels else set()
            words = re.findall(r"#|no\.|[^\s#]+", typed.lower())
            said = " ".join(NUMBER_WORDS.get(word, word) for word in words if word not in labels)
            if found := self._attempt(partial(read, field, Word(said), path)):
                self._loosen()
                return found[0]
        return read(field, node, path, what)

    def _action(self, field: Action, node: Node, path: Path) -> Orders | None:
        read = super()._action
        if found := self._attempt(partial(read, field, node, path)):
            self._loosen(found[1])
            return found[0]
        verb, argument = split_action(field, node)
        cuts = self._near_actions(field, node.text) if isinstance(node, Word) else []
        attempts = (self._attempt(partial(read, field, _cut(e, node), path)) for e in cuts)
        readings = {spelled(field, each[0]): each for each in attempts if each}
        if len(readings) == 1:
            ((value, how),) = readings.values()
            self._loosen(max(how, Fit.LOOSE))
            return value
        if readings and isinstance(node, Word):
            self.complain(path, node, f"{quoted(node.text)} could be {listed(readings, 'or')}.")
            return None
        named = [each for each in cuts if isinstance(node, Word) and each["with"] != node.text]
        is_verbless = verb is node and isinstance(argument, Word) and not argument.text
        before = len(self.problems)
        read(field, _cut(named[0], node) if named and is_verbless else node, path)
        if is_verbless and not named:
            self._add_usage(before, f"Write: {syntax(field)}.", unless="Did you mean")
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

    def _add_usage(self, since: int, usage: str, unless: str) -> None:
        """To the last of the problems that are new, in place of any bare list of verbs."""
        new = self.problems[since:]
        if new and not any(unless in each.text or "Write: " in each.text for each in new):
            last = self.problems.pop()
            text = (
                re.sub(r" Choose from .*", "", last.text) if "no action" in last.text else last.text
            )
            self.problems.append(replace(last, text=f"{text} {usage}"))

    def _affirms(self, typed: str) -> bool:
        return not typed or truth(typed) is True

    def _phrases(self, field: Phrases, node: Node, path: Path) -> list[Orders | None]:
        items = [e for item in self._items(node, path) for e in self._apart(field, item, path)]
        return super()._phrases(field, Items(items, node.line), path)

    def _apart(self, field: Phrases, item: Node, path: Path) -> list[Node]:
        """An item as it is, or as the phrases that it strings together."""
        word = words_of(item)
        if not isinstance(word, Word) or len(word.text) > _LONGEST_PHRASES:
            return [item]
        if not re.search(_MAY_BE_SEVERAL, word.text):
            return [item]
        whole = self._attempt(partial(self._phrase, field, word, path))
        if not self._is_patient or (whole and not _has_a_new_name(field, whole[0])):
            return [item]
        ways = [
            [Word(text, item.line) for text in texts]
            for texts in splittings(re.sub(OPENER, "", word.text), self._lookup(field.verbs))
        ]
        for pieces in ways:
            if all(self._attempt(partial(self._phrase, field, e, path)) for e in pieces):
                self._loosen()
                return [*pieces]
        # Cut even so, where each piece has its verb, so that the hint is for the one that is wrong.
        lookup = self._lookup(spellings_of(field))
        for pieces in () if whole else ways:
            if all(any(near_readings(field, each.text, lookup)) for each in pieces):
                self._loosen()
                return [*pieces]
        return [item]

    def _phrase(self, field: Phrases, node: Node, path: Path) -> Orders | None:
        read, word = super()._phrase, words_of(node)
        if not isinstance(word, Word):
            return read(field, node, path)
        verb, said = verb_as_typed(field, word.text)
        is_plain = verb is not None and _keeps_its_signs(said, verb)
        if is_plain and (found := self._attempt(partial(read, field, word, path))):
            self._loosen(found[1])
            return found[0]
        text = re.sub(OPENER, "", word.text)
        is_tried = self._is_patient and len(text) <= _LONGEST_PHRASES
        lookup = self._lookup(spellings_of(field))
        cuts = list(near_readings(field, text, lookup)) if is_tried else []
        for cut in cuts or (bare_place(field, text) if is_tried and not verb else ()):
            if found := self._attempt(partial(read, field, _cut(cut, node), path)):
                self._loosen(max(found[1], _verb_fit(text, cut["do"])))
                return found[0]
        before = len(self.problems)
        if cuts and (is_plain or not verb):
            cut = next(each for each in reversed(cuts) if each["do"] == cuts[0]["do"])
            read(field, _cut(cut, node), path)
            self._add_usage(before, usage_of(field, cut["do"]), unless="Did you mean")
        elif is_plain:
            read(field, word, path)
        else:
            typed = Word(said, node.line) if verb else parts_of(field, word)["do"]
            if name := self._name(field.verbs, field.noun, typed, path):
                self.complain(
                    path, node, f"{quoted(word.text)} is not clear. Start it with {name}."
                )
        return None


def _cut(parts: Cut, node: Node) -> Pairs:
    return Pairs([(Word(key), Word(text, node.line)) for key, text in parts.items()], node.line)


def _keeps_its_signs(said: str, verb: str) -> bool:
    if said == verb:
        return True
    return has_only_idle_marks(said) and re.findall(r"\d+", said) == re.findall(r"\d+", verb)


def _verb_fit(text: str, verb: str) -> Fit:
    """As for any name, part of a word is read with a warning."""
    starts = (word for word in text.lower().split() if len(word) <= LONGEST_NAME)
    words = verb.lower().split()
    is_clipped = any(e not in words and e.isalpha() and words[0].startswith(e) for e in starts)
    return Fit.DOUBTFUL if is_clipped else Fit.LOOSE


def _has_a_new_name(field: Phrases, phrase: Orders | None) -> bool:
    """Any words can be a new name, those of a second phrase too."""
    if phrase is None:
        return False
    wording = field.verbs[phrase["do"]]
    slots = {"with": wording.takes, **wording.clauses}
    return any(
        isinstance(slot := slots.get(key), Name) and value not in slot.names
        for key, value in phrase.items()
    )
