"""Names and lists of names as people type them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from pbem.engine.orders.fields import (
    Choice,
    Field,
    Groups,
    Name,
    Path,
    Phrases,
    Place,
    Ranking,
    Route,
    Section,
    Units,
    inside,
)
from pbem.engine.orders.review import MOST_PROBLEMS, Forecast
from pbem.engine.orders.writing import spelled
from pbem.engine.prose import listed, matching, quoted, truth, with_article
from pbem.reading.directions import Directions
from pbem.reading.document import Items, Node, Word
from pbem.reading.hints import (
    choices,
    counted_names,
    ending_at,
    known_otherwise,
    other_ways,
    some_of,
    strung_together,
    typed_hint,
    whole_list,
)
from pbem.reading.lists import Lookup, names_in, skips_hexes, stops_in
from pbem.reading.marks import Fit, fit, spelt_as
from pbem.reading.orders import Reader, keys_in
from pbem.reading.short_forms import meanings
from pbem.reading.values import LONGEST_LIST, PREPOSITION, subject_of

T = TypeVar("T")

_MOST_NAMES_COMPARED = 1_000_000
"""In one file. Past this only full names are read, so that a huge file is refused quickly."""
_COST_OF_A_LOOKUP = 50


class NameReader(Reader):
    """Reads a short form that can mean only one thing, and drops no sign that could mean any."""

    def __init__(self, form: Section) -> None:
        super().__init__(form)
        self.echoes: list[Forecast] = []
        """What was understood, wherever that is not just what was typed."""
        self._fit = Fit.PLAIN
        """The freest reading of any part of the order in hand."""
        self._caveat = ""
        """What to add when the order in hand is said back."""
        self._in_hand: Field = form
        """The field that is being read."""
        self._is_trying = False
        self._allowance = _MOST_NAMES_COMPARED

    def _echo(self, path: Path, text: str, how: Fit) -> None:
        subject = subject_of(path)
        text = f"{subject}: {text}" if subject else text
        self.echoes.append(Forecast(path, text, {"read as": True}, warning=how > Fit.LOOSE))

    def _loosen(self, how: Fit = Fit.LOOSE) -> None:
        self._fit = max(self._fit, how)

    def _attempt(self, read: Callable[[], T]) -> tuple[T, Fit] | None:
        """What a reading would give, if it has no mistake. It leaves no trace."""
        before = self.problems, self._fit, self._is_trying
        self.problems, self._fit, self._is_trying = [], Fit.PLAIN, True
        value = read()
        result = None if self.problems else (value, self._fit)
        self.problems, self._fit, self._is_trying = before
        return result

    def _spelling(self, field: Field, node: Node) -> str | None:
        if isinstance(field, Section | Groups):
            return None
        found = self._attempt(lambda: self._single_order(field, node, ("", "")))
        return spelled(field, found[0]) if found and found[0] not in (None, []) else None

    @property
    def _directions(self) -> Directions:
        return Directions(self.form, self._spelling)

    @property
    def _is_patient(self) -> bool:
        return self._allowance > 0 and len(self.problems) < MOST_PROBLEMS

    def _meanings(self, typed: str, names: Collection[str], noun: str) -> tuple[list[str], Fit]:
        if typed in names:
            return [typed], Fit.PLAIN
        if not self._is_patient:
            return spelt_as(typed, names), Fit.PLAIN
        self._allowance -= len(names) + _COST_OF_A_LOOKUP
        if not matching(typed, names) and (found := spelt_as(PREPOSITION.sub("", typed), names)):
            return found, Fit.LOOSE
        is_yes_or_no = "yes" in names and "no" in names and truth(typed) is not None
        if is_yes_or_no and not spelt_as(typed, names):
            return ["yes" if truth(typed) else "no"], Fit.LOOSE
        return meanings(typed, names, noun)

    def _lookup(self, names: Collection[str], noun: str = "") -> Lookup:
        def lookup(typed: str) -> str | None:
            found, how = self._meanings(typed, names, noun)
            return found[0] if len(found) == 1 and how < Fit.NONE else None

        return lookup

    def _single_order(self, field: Field, node: Node, path: Path) -> Any:
        outer, self._in_hand = self._in_hand, field
        value = super()._single_order(field, node, path)
        self._in_hand = outer
        return value

    def _hint(self, typed: str, names: Iterable[str]) -> str:
        if self._is_trying or len(self.problems) >= MOST_PROBLEMS:
            return ""
        hidden = self._in_hand.short_forms if isinstance(self._in_hand, Place) else ()
        return typed_hint(typed, [name for name in names if name not in hidden])

    def _name(
        self, names: Collection[str], noun: str, node: Node, path: Path, blame: Path | None = None
    ) -> str | None:
        if (typed := self._word(node, path)) is None:
            return None
        is_key = blame is not None
        found, how = self._meanings(typed, names, noun)
        synonyms = self._in_hand.synonyms if isinstance(self._in_hand, Choice) else {}
        if not found and (other := spelt_as(typed, synonyms)):
            found, how = [synonyms[other[0]]], Fit.LOOSE
        if is_key and how is not Fit.PLAIN and len(found) == 1 and not matching(typed, found):
            found = []  # `_fill` has already spelt out any short form that a key may have.
        if len(found) == 1 and how < Fit.NONE:
            self._loosen(how)
            return found[0]
        why, unit = self._why(typed, names, noun, found, path), self._holder_of(path)
        is_whole_order = not is_key and unit.fields.get(path[-1]) is self._in_hand
        if is_whole_order and re.search("Choose from|Give a hex", why) and self._is_patient:
            why += other_ways(typed, unit, path[-1])
        self.complain(blame if blame is not None else path, node, why)
        return None

    def _why(
        self, typed: str, names: Collection[str], noun: str, found: list[str], path: Path
    ) -> str:
        field, is_shown = self._in_hand, self._is_patient and not self._is_trying
        if len(found) > 1:
            return f"{quoted(typed)} could be {some_of(found)}. Write the name in full."
        if found and isinstance(field, Units) and field.standing and typed[0] in "+-":
            return whole_list(field, path[-1])
        if found and matching(typed, found):
            return _stray_sign(typed, found[0])
        is_list = isinstance(field, Route | Units | Ranking | Phrases)
        remedy = f"Name each {noun} in its turn, with commas between." if is_list else "Keep one."
        if not is_list and isinstance(plan := inside(self._holder_of(path), path[-1]), Phrases):
            remedy = f"Give each {with_article(plan.noun)} of its own, in the order that you want."
        if is_shown and len(several := strung_together(typed, names)) > 1:
            return f"{quoted(typed)} names {listed(several)} where one {noun} is wanted. {remedy}"
        if is_shown and not isinstance(field, Phrases) and (kind := counted_names(typed, names)):
            if len(kind) > 1:
                remedy = f"{remedy} " * is_list + f"Choose from {some_of(kind)}."
            elif isinstance(field, Ranking) and field.repeats:
                remedy = f"Write it once for each time, as in `{kind[0]}, {kind[0]}`."
            else:
                remedy = f"There is only one {kind[0]}."
            return f"{quoted(typed)} has a count, and this order takes none. {remedy}"
        if is_shown and (directions := self._directions.for_a_value(typed, names)):
            return directions
        if is_shown and isinstance(field, Section) and spelt_as(typed, self._keys):
            # It is spelt rightly for another part of the form, so a guess would mislead.
            return f"{quoted(typed)} is not {with_article(noun)} here. {choices(names)}"
        if is_shown and (known := known_otherwise(typed, names, field)):
            return f"no {noun} is called {quoted(typed)}. {known}"
        ware = is_shown and isinstance(field, Units) and self._directions.for_a_ware(typed, path)
        return f"no {noun} is called {quoted(typed)}. {self._hint(typed, names)}{ware or ''}"

    def _free_name(self, field: Name, node: Node, path: Path) -> str | None:
        typed = self._word(node, path)
        if typed is None or not self._is_told_apart(typed, field.names, node, path):
            return None
        return super()._free_name(field, node, path)

    def _is_told_apart(self, typed: str, names: Iterable[str], node: Node, path: Path) -> bool:
        """The host would take `TF 1-7` for TF 17, so it can be neither that nor a new name."""
        for name in matching(typed, names)[:1]:
            if (how := fit(typed, name)) is Fit.NONE:
                self.complain(path, node, _stray_sign(typed, name))
                return False
            self._loosen(how)
        return True

    def _names(
        self, names: tuple[str, ...], noun: str, node: Node, path: Path, *, repeats: bool
    ) -> list[str]:
        lookup = self._lookup(names, noun)
        items = self._cut(node, path, lookup, lambda text, last, _: names_in(text, lookup, last))
        return super()._names(names, noun, Items(items, node.line), path, repeats=repeats)

    def _stops(self, field: Route, node: Node, path: Path) -> Iterator[Node]:
        lookup = self._lookup(field.places, field.noun)

        def cut(text: str, _: str, is_last: bool) -> list[str]:
            if skips_hexes(text):
                self._loosen(Fit.DOUBTFUL)
                self._caveat = " That names none of the hexes between them."
            return stops_in(text, lookup, is_last=is_last)

        stops = self._cut(node, path, lookup, cut)
        for at, stop in enumerate(stops):
            if not isinstance(stop, Word) or not self._is_patient or lookup(stop.text):
                yield stop
            elif at == 0 < len(stops) - 1 and self._lookup([field.start])(stop.text):
                self._loosen()  # The port that it sails from.
            elif elsewhere := ending_at(stop.text, self._holder_of(path)):
                text = (
                    f"{quoted(stop.text)} is no {field.noun}. Leave it out here, and to end there"
                )
                self.complain(path, stop, f"{text} write `{elsewhere}`.")
            else:
                yield stop

    def _holder_of(self, path: Path) -> Section:
        holder: Field = self.form
        for key in path[:-1]:
            holder = inside(holder, key) or holder
        return holder if isinstance(holder, Section) else Section()

    def _cut(
        self, node: Node, path: Path, lookup: Lookup, cut: Callable[[str, str, bool], list[str]]
    ) -> list[Node]:
        """A list's items, with any that holds several names cut up."""
        items, last = self._items(node, path), ""
        found: list[Node] = []
        for item in items:
            if isinstance(item, Word) and self._is_patient and not lookup(item.text):
                texts = cut(item.text, last, item is items[-1])
                self._loosen(Fit.PLAIN if texts == [item.text] else Fit.LOOSE)
                found += (Word(text, item.line) for text in texts)
            else:
                found.append(item)
            last = found[-1].text if isinstance(found[-1], Word) else ""
            if len(found) > LONGEST_LIST:
                return self._items(Items(found, node.line), path)
        return found

    @cached_property
    def _keys(self) -> set[str]:
        return keys_in(self.form)


def _stray_sign(typed: str, name: str) -> str:
    return (
        f"{quoted(typed)} has a sign or a gap that may mean something, so it is not read as "
        f"{name}. Write just {name} for that, and any others in full, with commas between."
    )
