"""Plans, shopping lists and the numbers in them, as people type them."""

import re
from functools import cached_property, partial
from itertools import pairwise

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    LONGEST_NAME,
    Groups,
    Name,
    Number,
    Orders,
    Path,
    Phrases,
    Place,
)
from pbem.engine.orders.writing import phrase as written
from pbem.engine.orders.writing import syntax
from pbem.engine.prose import caseless, matching, quoted, truth
from pbem.reading.document import Items, Node, Pairs, Word
from pbem.reading.lists import OPENER, Lookup
from pbem.reading.marks import Fit, has_only_idle_marks
from pbem.reading.phrases import parts_of, verb_as_typed, words_of
from pbem.reading.short_forms import plain_words
from pbem.reading.typed_keys import KeyReader
from pbem.reading.typed_numbers import has_a_leading_zero, has_a_number, without_labels
from pbem.reading.typed_phrases import (
    Cut,
    bare_place,
    for_one_purpose,
    near_readings,
    spellings_of,
    splittings,
    verb_of_moving,
)
from pbem.reading.values import PREPOSITION

_LONGEST_PHRASES = 500
_MAY_BE_SEVERAL = r"(?i)[^\w .]|\b(and|then|thru|through)\b|\d \d|\d\.|\bto\b.*\bto\b"


class PhraseReader(KeyReader):
    _document: Node = Word("")

    def read(self, document: Node) -> Orders:
        self._document = document
        return super().read(document)

    @cached_property
    def _founded(self) -> set[str]:
        """The groups that this file names, which an order above them may name too."""
        parts = self._document.pairs if isinstance(self._document, Pairs) else ()
        rosters = [key for key, part in self.form.fields.items() if isinstance(part, Groups)]
        return {
            caseless(name.text)
            for key, groups in parts
            if isinstance(groups, Pairs) and matching(key.text, rosters)
            for name, _ in groups.pairs
        }

    def _has_a_new_name(self, field: Phrases, phrase: Orders | None) -> bool:
        """Any words can be a new name, those of a second phrase too."""
        if phrase is None:
            return False
        wording = field.verbs[phrase["do"]]
        slots = {"with": wording.takes, **wording.clauses}
        return any(
            isinstance(slot := slots.get(key), Name)
            and value not in slot.names
            and caseless(value or "") not in self._founded
            for key, value in phrase.items()
        )

    def _number(self, field: Number, node: Node, path: Path, what: str = "") -> int | None:
        if (typed := self._word(node, path)) is None:
            return None
        if has_a_leading_zero(typed):
            wanted = f"a number of {field.unit}" if field.unit.endswith("s") else "a plain number"
            text = f"{quoted(typed)} looks like a hex or a time of day, where {wanted} is wanted."
            self.complain(path, node, f"{text} A number has no 0 in front.")
            return None
        if typed.startswith("+"):
            text = f"{quoted(typed)} could mean so many more, or so many in all."
            self.complain(path, node, f"{text} Write the number in all, with no sign.")
            return None
        if what and re.fullmatch(r"0\d|\d{3,}" if field.unit else r"0\d", typed):
            self._loosen(Fit.DOUBTFUL)  # `wait 312` may mean the hex, and `wait 06` the hour.
        read = super()._number
        if not typed.isdigit() and not self._attempt(partial(read, field, node, path)):
            said = Word(without_labels(field, path[-1], typed))
            if found := self._attempt(partial(read, field, said, path)):
                self._loosen()
                return found[0]
        return read(field, node, path, what)

    def _add_usage(self, since: int, usage: str) -> None:
        """To the last new problem, in place of any bare list of verbs, unless one has a guess."""
        new = self.problems[since:]
        if new and not any("Did you mean" in each.text or "Write: " in each.text for each in new):
            last = self.problems.pop()
            text = (
                re.sub(r" Choose from .*", "", last.text) if "no action" in last.text else last.text
            )
            self.problems.append(replace(last, text=f"{text} {usage}"))

    def _affirms(self, typed: str) -> bool:
        return not typed or truth(typed) is True

    def _phrases(self, field: Phrases, node: Node, path: Path) -> list[Orders | None]:
        items = [e for item in self._items(node, path) for e in self._apart(field, item, path)]
        kept = items[:1]
        for last, item in pairwise(items):
            if trouble := self._why_not_a_step(field, last, item, path):
                self.complain(path, item, trouble)
            else:
                kept.append(item)
        return super()._phrases(field, Items(kept, node.line), path)

    def _why_not_a_step(self, field: Phrases, last: Node, item: Node, path: Path) -> str:
        """Words with no verb may belong to the phrase before them, as in `unload, at Tulagi`."""
        last, item = words_of(last), words_of(item)
        if not (isinstance(last, Word) and isinstance(item, Word) and self._is_patient):
            return ""
        if len(last.text + item.text) > _LONGEST_PHRASES or self._has_a_verb(field, item.text):
            return ""
        before, alone, joined = (
            (self._attempt(partial(self._phrase, field, Word(text), path)) or [None])[0]
            for text in (last.text, PREPOSITION.sub("", item.text), f"{last.text} {item.text}")
        )
        text = f"{quoted(item.text)} is no {field.noun} by itself."
        if alone and before and before["do"] != alone["do"]:
            return f"{text} Write `{written(field, alone)}`, where in the list that should happen."
        if joined and not alone and not self._has_a_new_name(field, joined):
            return f"{text} With no comma before it, write `{written(field, joined)}`."
        return ""

    def _verbs_lookup(self, field: Phrases) -> Lookup:
        """`home` is short for several spellings, but they are all of one verb."""
        spellings = spellings_of(field)

        def lookup(typed: str) -> str | None:
            found, how = self._meanings(typed, spellings, "")
            return found[0] if len({spellings[e] for e in found}) == 1 and how < Fit.NONE else None

        return lookup

    def _has_a_verb(self, field: Phrases, text: str) -> bool:
        if verb_as_typed(field, text)[0]:
            return True
        lookup = self._verbs_lookup(field)
        return any(near_readings(field, re.sub(OPENER, "", text), lookup))

    def _apart(self, field: Phrases, item: Node, path: Path) -> list[Node]:
        """An item as it is, or as the phrases that it strings together."""
        word = words_of(item)
        if not isinstance(word, Word) or len(word.text) > _LONGEST_PHRASES:
            return [item]
        if not re.search(_MAY_BE_SEVERAL, word.text):
            return [item]
        whole = self._attempt(partial(self._phrase, field, word, path))
        if not self._is_patient or (whole and not self._has_a_new_name(field, whole[0])):
            return [item]
        ways = [
            [Word(text, item.line) for text in for_one_purpose(field, texts)]
            for texts in splittings(re.sub(OPENER, "", word.text), self._lookup(field.verbs))
        ]
        for pieces in ways:
            if all(
                self._attempt(partial(self._phrase, field, e, path)) for e in pieces
            ) and not any(
                each.text.isdigit() and self._why_not_a_step(field, last, each, path)
                for last, each in pairwise(pieces)
            ):
                self._loosen()
                return [*pieces]
        # Cut even so, where each piece has its verb, so that the hint is for the one that is wrong.
        lookup = self._verbs_lookup(field)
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
        lookup = self._verbs_lookup(field)
        cuts = list(near_readings(field, text, lookup)) if is_tried else []
        for cut in cuts or (bare_place(field, text) if is_tried and not verb else ()):
            if found := self._attempt(partial(read, field, as_pairs(cut, node), path)):
                self._loosen(max(found[1], _verb_fit(text, cut["do"])))
                return found[0]
        before = len(self.problems)
        if cuts and (is_plain or not verb):
            cut = _as_typed(cuts)
            if misfit := self._run_on(field, text, path) or self._misfit(field, cut):
                self.complain(path, node, misfit)
            elif len(cut) == 1 and field.verbs[cut["do"]].required:
                usage = _usage(field, cut["do"], "" if text in field.verbs else text)
                self.complain(path, node, f"{quoted(text)} is not complete. {usage}")
            else:
                read(field, as_pairs(cut, node), path)
                self._add_usage(before, _usage(field, cut["do"]))
        elif is_plain:
            read(field, word, path)
        else:
            typed = Word(said, node.line) if verb else parts_of(field, word)["do"]
            if name := self._name(field.verbs, field.noun, typed, path):
                self.complain(
                    path, node, f"{quoted(word.text)} is not clear. Start it with {name}."
                )
        return None

    def _run_on(self, field: Phrases, text: str, path: Path) -> str:
        """Lines with no hyphens before them reach us as one."""
        if self._is_trying:
            return ""
        verbs = "|".join(re.escape(each) for each in spellings_of(field))
        pieces = re.split(rf"(?i) (?=(?:{verbs})\b)", text)
        attempts = [self._attempt(partial(self._phrase, field, Word(e), path)) for e in pieces]
        phrases = [written(field, each[0]) for each in attempts if each and each[0]]
        if not 1 < len(pieces) == len(phrases):
            return ""
        return (
            f"{quoted(text)} is several {field.noun}s. Put commas between: `{', '.join(phrases)}`."
        )

    def _misfit(self, field: Phrases, cut: Cut) -> str:
        """Why what follows a verb is not even the kind of thing that it takes."""
        verb, said = cut["do"], cut.get("with", "")
        wording = field.verbs[verb]
        is_for_a_number = isinstance(wording.takes, Number)
        if not said or (wording.takes and not is_for_a_number):
            return ""
        text = f"{quoted(said)} does not fit {quoted(verb)}."
        if field.most_of_each and said.isdecimal() and "count" not in cut:
            return f"{text} A count goes first, as in `{said} {verb}`."
        move = verb_of_moving(field)
        goal = field.verbs[move].clauses["to"] if move and move != verb else None
        place = self._lookup(goal.names)(said) if isinstance(goal, Place) else None
        if place and not (is_for_a_number and said.isdigit()):
            text += f" To do that at {place}, put `{move} to {place}` before it."
        elif is_for_a_number and re.match(r"[-+]?\d", said):
            return ""
        elif is_for_a_number and not has_a_number(said) and not wording.required:
            text += f" It can stand alone, as `{verb}`."
        return f"{text} {_usage(field, verb)}"


def _as_typed(cuts: list[Cut]) -> Cut:
    """The cut of the likeliest verb that leaves the most to be quoted, short of the verb itself."""
    verb = cuts[0]["do"]
    for cut in reversed(cuts):
        rest = plain_words(cut.get("with", ""))
        if cut["do"] == verb and set(rest[:1]).isdisjoint(plain_words(verb)[1:]):
            return cut
    return cuts[0]


def _usage(field: Phrases, verb: str, typed: str = "") -> str:
    """With the verbs that it may be the start of, as `wait` is of `wait until turn`."""
    count, starts = "[N] " * bool(field.most_of_each), (f"{verb} ", f"{typed.lower()} ")
    longer = (
        other
        for other, wording in field.verbs.items()
        if other.startswith(starts) or any(e.startswith(starts[1]) for e in wording.synonyms)
    )
    alike = dict.fromkeys((verb, *longer))
    ways = (f"{count}{each} {syntax(field.verbs[each])}".rstrip() for each in alike)
    return f"Write: {', or '.join(ways)}."


def as_pairs(parts: Cut, node: Node) -> Pairs:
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
