"""Read a document as a typed struct, such as a scenario, naming the line of any mistake."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from pbem.engine.document import Items, Node, Pairs, Unreadable, Word
from pbem.engine.prose import hint, matching

T = TypeVar("T")

_FLAGS = {"yes": True, "on": True, "no": False, "off": False}


def read_as(kind: type[T], document: Node) -> T:
    data = _data(document, inspect.type_info(kind))
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at ")
        raise Unreadable(_line_at(document, path), f"{cause}.") from None


def _data(node: Node, wanted: inspect.Type | None) -> Any:
    """Plain data. The type decides whether `no` is a word or a flag, and how keys are spelt."""
    if isinstance(wanted, inspect.UnionType):
        kinds = [each for each in wanted.types if not isinstance(each, inspect.NoneType)]
        if isinstance(node, Word) and node.text.lower() in ("", "none") and wanted.includes_none:
            return None
        wanted = kinds[0] if len(kinds) == 1 else None
    if isinstance(node, Pairs):
        return _mapping(node, wanted)
    if isinstance(node, Items):
        return [_data(item, _item_type(wanted, at)) for at, item in enumerate(node.items)]
    if isinstance(wanted, inspect.CollectionType):
        parts = filter(None, map(str.strip, node.text.split(",")))
        return [_data(Word(part, node.line), wanted.item_type) for part in parts]
    if isinstance(wanted, inspect.DictType | inspect.StructType) and not node.text:
        return {}
    if isinstance(wanted, inspect.BoolType):
        return _FLAGS.get(node.text.lower(), node.text)
    if isinstance(wanted, inspect.EnumType):
        return _name(node, [str(member.value) for member in wanted.cls], "choice")
    return node.text


def _item_type(wanted: inspect.Type | None, at: int) -> inspect.Type | None:
    if isinstance(wanted, inspect.NamedTupleType) and at < len(wanted.fields):
        return wanted.fields[at].type
    return wanted.item_type if isinstance(wanted, inspect.CollectionType) else None


def _mapping(node: Pairs, wanted: inspect.Type | None) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in node.pairs:
        name, inner = key.text, wanted.value_type if isinstance(wanted, inspect.DictType) else None
        if isinstance(wanted, inspect.StructType) and wanted.tag_field != key.text:
            fields = {field.encode_name: field.type for field in wanted.fields}
            name = _name(key, list(fields), "setting")
            inner = fields[name]
        if name in data:
            raise Unreadable(key.line or 1, f'"{key.text}" is given twice. Keep one of them.')
        data[name] = _data(value, inner)
    return data


def _name(word: Word, names: list[str], noun: str) -> str:
    if found := matching(word.text, names):
        return found[0]
    raise Unreadable(word.line or 1, f'No {noun} is called "{word.text}". {hint(word.text, names)}')


def _line_at(node: Node, path: str) -> int:
    """The line nearest to a place that msgspec spells as `$.areas[2].hex`."""
    for key, index in re.findall(r"\.([^.\[`]+)|\[(\d+)\]", path.partition("[...]")[0]):
        if isinstance(node, Pairs):
            node = next((value for name, value in node.pairs if matching(name.text, [key])), node)
        elif isinstance(node, Items) and index:
            node = node.items[int(index)]
    return node.line or 1
