"""Read a document as a typed struct, such as a scenario, naming the line of each mistake."""

import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from pbem.engine.checklist import MOST_MISTAKES, Misfit, Mistake
from pbem.engine.prose import (
    NOTHING,
    caseless,
    counted,
    hint,
    listed,
    matching,
    quoted,
    truth,
)
from pbem.errors import describe_error
from pbem.reading.document import Items, Node, Pairs, Unreadable, Word
from pbem.reading.origins import Origins, traced

T = TypeVar("T")

LARGEST_NUMBER = 1_000_000

_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,30})(?:\.00?)?\s*(kn|knots?|kts?)?", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?([0-9]{1,6}(\.[0-9]*)?|\.[0-9]+)")
_MOST_READINGS = 20
_SHAPES: dict[object, str] = {Word: "a single value", Items: "a list", Pairs: "keys with values"}


def read_as(kind: type[T], document: Node) -> T:
    reading, wanted = _Reading(), inspect.type_info(kind)
    value: T
    with suppress(Unreadable):
        value = reading.whole(document, wanted, is_traced=False)
        return value
    # Traced names lead each mistake to its line, and let one in the wrong letter case be respelt.
    for _ in range(_MOST_READINGS):
        reading.whole(document, wanted, is_traced=True)
        if not reading.misspelt:
            break
    if faults := sorted({*reading.faults, *reading.misspelt}):
        first, *others = (Unreadable(*fault) for fault in faults)
        raise Unreadable(first.line, first.cause, others)
    value = reading.whole(document, wanted, is_traced=False)
    return value


class _Reading:
    """The type decides whether `no` is a word or a flag, and how keys are spelt."""

    def __init__(self) -> None:
        self.faults: list[tuple[int, str]] = []
        self.misspelt: list[tuple[int, str]] = []
        self.origins = Origins()
        self.is_traced = False
        self.respelt: dict[int, str] = {}
        """What to read in place of a word, by its identity."""
        self._split: dict[int, Items] = {}
        """Lists that were typed without brackets, kept so that their words keep their identity."""

    def whole(self, document: Node, wanted: inspect.Type, *, is_traced: bool) -> Any:
        self.faults, self.misspelt, self.is_traced = [], [], is_traced
        return self.data(document, wanted, "the file")

    def complain(self, node: Node, cause: str) -> None:
        self.faults.append((node.line or 1, cause))
        if not self.is_traced:
            raise Unreadable(*self.faults[0])
        if len(self.faults) > MOST_MISTAKES:
            line, cause = self.faults[0]
            raise Unreadable(line, f"{cause} The file has hundreds more mistakes.")

    def data(self, node: Node, wanted: inspect.Type | None, key: str) -> Any:
        if isinstance(wanted, inspect.UnionType):
            if isinstance(node, Word) and node.text.lower() in NOTHING and wanted.includes_none:
                return None
            kinds = [each for each in wanted.types if not isinstance(each, inspect.NoneType)]
            wanted = kinds[0] if len(kinds) == 1 else None
        if isinstance(wanted, inspect.Metadata) and not isinstance(wanted.type, inspect.StrType):
            return self.data(node, wanted.type, key)
        shape = _shape_of(wanted)
        if isinstance(node, Word) and shape is Items:
            parts = filter(None, map(str.strip, node.text.split(",")))
            split = Items([Word(part, node.line) for part in parts], node.line)
            node = self._split.setdefault(id(node), split)
        if isinstance(node, Word) and shape is Pairs:
            node = node if node.text else Pairs([], node.line)
        if isinstance(node, Pairs) and isinstance(wanted, inspect.StructType):
            return self._struct(node, wanted, key)
        if shape is not None and type(node) is not shape:
            self.complain(node, f"{key} must be {_described(wanted)}, not {_SHAPES[type(node)]}.")
            return None
        if isinstance(node, Pairs):
            return self._mapping(node, wanted, key)
        if isinstance(node, Items):
            self._count(node, wanted, key)
            items = enumerate(node.items)
            return [self.data(item, _item_type(wanted, at), key) for at, item in items]
        return self._word(node, wanted, key)

    def _struct(self, node: Pairs, wanted: inspect.StructType, key: str) -> Any:
        """Each is built as it is read, so that its own checks can be tied to its lines."""
        before = len(self.faults), len(self.misspelt)
        data = self._mapping(node, wanted, key)
        if (len(self.faults), len(self.misspelt)) != before:
            return None
        try:
            return self.origins.note(msgspec.convert(data, wanted.cls, strict=False), node)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at ")
            mistakes = [Mistake(cause, tuple(re.findall(r"\.([^.\[`]+)", path)))]
            if isinstance(error.__cause__, Misfit):
                mistakes = error.__cause__.mistakes
        except (ArithmeticError, LookupError) as error:
            mistakes = [Mistake(f"The rules cannot work with it: {describe_error(error)}", ())]
        for cause, trail, respelling in mistakes:
            place = self.origins.follow(trail, node)
            sentence = cause if cause.endswith(("?", ".")) else f"{cause}."
            if respelling and self.is_traced and id(place) not in self.respelt:
                self.respelt[id(place)] = respelling
                self.misspelt.append((place.line or 1, sentence))
            else:
                self.complain(place, sentence)
        return None

    def _word(self, word: Word, wanted: inspect.Type | None, key: str) -> Any:
        value = self._single(word, wanted, key)
        is_a_name = isinstance(value, str) and not isinstance(wanted, inspect.EnumType)
        return traced(value, word) if self.is_traced and is_a_name else value

    def _count(self, node: Items, wanted: inspect.Type | None, key: str) -> None:
        least, most = 0, None
        if isinstance(wanted, inspect.TupleType):
            least = most = len(wanted.item_types)
        elif isinstance(wanted, inspect.NamedTupleType):
            least, most = sum(each.required for each in wanted.fields), len(wanted.fields)
        elif isinstance(wanted, inspect.CollectionType):
            least, most = wanted.min_length or 0, wanted.max_length
        if (given := len(node.items)) < least or (most is not None and given > most):
            bound = "" if least == most else "at least " if given < least else "at most "
            noun = "row" if any(isinstance(item, Pairs) for item in node.items) else "value"
            needed = counted(least if given < least else most or 0, noun)
            self.complain(node, f"{key} needs {bound}{needed}, and has {given}.")

    def _single(self, word: Word, wanted: inspect.Type | None, key: str) -> Any:
        advice = None
        if isinstance(wanted, inspect.Metadata):
            advice = (wanted.extra_json_schema or {}).get("description")
            wanted = wanted.type
        match wanted:
            case inspect.BoolType():
                if (flag := truth(word.text)) is None:
                    self.complain(word, f"{key} must be yes or no, not {quoted(word.text)}.")
                return flag
            case inspect.IntType():
                return self._number(word, wanted, key)
            case inspect.FloatType():
                return self._decimal(word, wanted, key)
            case inspect.EnumType():
                return self._name(word, [str(member.value) for member in wanted.cls], "choice")
            case inspect.StrType(pattern=str(pattern)):
                spellings = (word.text, "-".join(word.text.lower().split()), word.text.upper())
                if fitting := [each for each in spellings if re.search(pattern, each)]:
                    return fitting[0]
                form = advice or f"It must have the form {pattern}"
                self.complain(word, f"{key} cannot be {quoted(word.text)}. {form}")
        return self.respelt.get(id(word), word.text)

    def _number(self, word: Word, wanted: inspect.IntType, key: str) -> int | None:
        least, most = _limits(wanted)
        match = _WHOLE_NUMBER.fullmatch(word.text.replace("\u2212", "-"))
        is_speed = "speed" in key or "knots" in key
        if match and (is_speed or not match[2]) and least <= int(match[1]) <= most:
            return int(match[1])
        bounds = f"a whole number from {least:,} to {most:,}" if match else "a whole number"
        self.complain(word, f"{key} must be {bounds}, not {quoted(word.text)}.")
        return None

    def _decimal(self, word: Word, wanted: inspect.FloatType, key: str) -> float | None:
        least, most = _limits(wanted)
        match = _DECIMAL.fullmatch(word.text.replace("\u2212", "-"))
        if match and least <= float(match[0]) <= most:
            return float(match[0])
        bounds = f"from {least:,.10g} to {most:,.10g}" if match else "such as -8.6"
        self.complain(word, f"{key} must be a number {bounds}, not {quoted(word.text)}.")
        return None

    def _mapping(self, node: Pairs, wanted: inspect.Type | None, above: str) -> dict[str, Any]:
        declared = wanted.fields if isinstance(wanted, inspect.StructType) else ()
        fields = {field.encode_name: field for field in declared}
        data: dict[Any, Any] = {}
        given: set[object] = set()
        for key, value in node.pairs:
            name: Any = key.text
            inner = None
            if isinstance(wanted, inspect.DictType):
                name, inner = self._word(key, wanted.key_type, above), wanted.value_type
            elif isinstance(wanted, inspect.StructType) and wanted.tag_field != key.text:
                name = self._name(key, list(fields), "setting")
                inner = fields[name].type if name else None
            spelling = caseless(name) if isinstance(name, str) else name
            if name is not None and spelling in given:
                self.complain(key, f"{quoted(key.text)} is given twice. Keep one of them.")
            given.add(spelling)
            if not _means_the_default(value, fields.get(name)):
                data[name] = self.data(value, inner, str(name or above))
        needed = (name for name, field in fields.items() if field.required)
        lacking = [f"`{name}:`" for name in needed if caseless(name) not in given]
        # A misspelt key is no doubt the one that is missing.
        if lacking and None not in given:
            self.complain(node, f"{listed(lacking)} must be given in {above}.")
        return data

    def _name(self, word: Word, names: list[str], noun: str) -> str | None:
        if found := matching(word.text, names):
            return found[0]
        self.complain(word, f"No {noun} is called {quoted(word.text)}. {hint(word.text, names)}")
        return None


def _limits(wanted: inspect.IntType | inspect.FloatType) -> tuple[float, float]:
    least = wanted.ge if wanted.ge is not None else -LARGEST_NUMBER
    return least, wanted.le if wanted.le is not None else LARGEST_NUMBER


def _means_the_default(value: Node, field: inspect.Field | None) -> bool:
    is_blank = isinstance(value, Word) and not value.text
    return is_blank and field is not None and not field.required


def _item_type(wanted: inspect.Type | None, at: int) -> inspect.Type | None:
    if isinstance(wanted, inspect.NamedTupleType) and at < len(wanted.fields):
        return wanted.fields[at].type
    if isinstance(wanted, inspect.TupleType) and at < len(wanted.item_types):
        return wanted.item_types[at]
    return wanted.item_type if isinstance(wanted, inspect.CollectionType) else None


def _described(wanted: inspect.Type | None) -> str:
    if isinstance(wanted, inspect.StructType) and wanted.fields:
        return f"{_SHAPES[Pairs]}, as in {{{wanted.fields[0].encode_name}: ...}}"
    return _SHAPES[_shape_of(wanted)]


def _shape_of(wanted: inspect.Type | None) -> type | None:
    if isinstance(wanted, inspect.DictType | inspect.StructType):
        return Pairs
    if isinstance(wanted, inspect.CollectionType | inspect.TupleType | inspect.NamedTupleType):
        return Items
    return None if wanted is None or isinstance(wanted, inspect.AnyType) else Word
