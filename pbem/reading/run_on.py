"""Orders that were typed on one line, such as `move to C4, fire at G4`, set out one to a line."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from pbem.engine.orders.fields import Field, Number, Section
from pbem.engine.prose import listed, quoted
from pbem.reading.document import Node, Word
from pbem.reading.short_forms import LONGEST_SHORT_FORM

_BETWEEN_ORDERS = r"(?i)^[\s:=]+|(?:[\s,;&()]|\b(?:and|then|at|with)\b)+$"


@dataclass(frozen=True)
class RunOn:
    unit: Section
    spelling: Callable[[Field, Node], str | None]
    """How the form would write a value in a field, or None if it cannot be read there."""

    def lines(self, text: str) -> str:
        """For a text that starts with an order's name."""
        for before, key, rest in self._cuts(text, self.unit.fields):
            if before.lower() == "no " and not rest and (line := self._line(key, "no")):
                return f"`{line}`"
            if not before and (lines := self._lines(key, rest)):
                return listed(f"`{each}`" for each in lines)
        return ""

    def second_order(self, key: str, text: str, headings: Collection[str]) -> str:
        """What to say of a value that cannot be read because another order follows it."""
        if len(lines := self._lines(key, text)) > 1:
            return f"each order needs a line of its own: {listed(f'`{e}`' for e in lines)}."
        # `then` is an order in some games, but far more often only joins two places.
        for before, other, rest in self._cuts(text, {*self.unit.fields, *headings} - {key, "then"}):
            # The `move` of `pace: assault move` orders nothing.
            is_order = other not in self.unit.fields or re.sub(_BETWEEN_ORDERS, "", rest)
            if is_order and self._line(key, before):
                said = quoted(re.sub(_BETWEEN_ORDERS, "", other + rest))
                where = f"under `{other}:`, at the left margin"
                where = "on a line of its own" if other in self.unit.fields else where
                return f"{said} is another order. Give it {where}."
        return ""

    def _lines(self, key: str, text: str) -> list[str]:
        if line := self._line(key, text):
            return [line]
        for before, other, rest in self._cuts(text, self.unit.fields.keys() - {key}):
            if (line := self._line(key, before)) and (others := self._lines(other, rest)):
                return [line, *others]
        # `at 2 hexes` names its order by the unit.
        for other, field in self.unit.fields.items():
            unit = isinstance(field, Number) and other != key and re.escape(field.unit)
            parts = unit and re.fullmatch(rf"(?i)(.+?) (\d+ {unit})", text)
            if parts and all(lines := [self._line(key, parts[1]), self._line(other, parts[2])]):
                return list(filter(None, lines))
        return []

    def _line(self, key: str, text: str) -> str | None:
        field, text = self.unit.fields[key], re.sub(_BETWEEN_ORDERS, "", text)
        spelt = self.spelling(field, Word(text or "yes"))
        return f"{key}: {spelt}" if spelt else None

    def _cuts(self, text: str, keys: Collection[str]) -> Iterator[tuple[str, str, str]]:
        """Each of the keys in the text, with what stands before it and after it."""
        if not keys or len(text) > LONGEST_SHORT_FORM:
            return
        # `slip away` is no order, but it is how people say `slip`.
        spellings = {e: key for key in keys for e in self.unit.hints if e.startswith(f"{key} ")}
        spellings |= {key.lower(): key for key in keys}
        words = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        for match in re.finditer(rf"(?ai)\b(?:{words})\b", text):
            yield text[: match.start()], spellings[match[0].lower()], text[match.end() :]
