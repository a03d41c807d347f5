"""Orders as the lines of a form, with each field's state and choices beside it."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from pbem.engine.orders.fields import (
    EMPTY_CELL,
    Action,
    Choice,
    Field,
    Flag,
    Formation,
    Groups,
    Name,
    Number,
    Orders,
    Phrases,
    Place,
    Ranking,
    Route,
    Section,
    Units,
    Wording,
    cancelled,
    standing,
)
from pbem.engine.prose import plain_word

_MOST_CHOICES_SHOWN = 6
_LONGEST_ONE_LINE_LIST = 70


class FormLine(msgspec.Struct, frozen=True):
    depth: int
    text: str
    comment: str = ""
    heading: bool = False


def form_lines(section: Section, orders: Orders, depth: int = 0) -> Iterator[FormLine]:
    for key, field in section.fields.items():
        value = orders[key]
        if not field.listed and value == standing(field):
            continue
        if isinstance(field, Section | Groups | Formation):
            yield FormLine(depth, f"{scalar(key)}:", field.note, heading=True)
        if isinstance(field, Section):
            yield from form_lines(field, value, depth + 1)
        elif isinstance(field, Groups):
            yield from _group_lines(field, value, depth + 1)
        elif isinstance(field, Formation):
            yield from (FormLine(depth + 1, f"- {row}") for row in _grid_rows(field, value))
        elif isinstance(field, Phrases) and len(spelled(field, value)) > _LONGEST_ONE_LINE_LIST:
            yield FormLine(depth, f"{scalar(key)}:", field.note)
            yield from (FormLine(depth + 1, f"- {scalar(phrase(field, each))}") for each in value)
        else:
            text = f"{scalar(key)}: {spelled(field, value)}"
            yield FormLine(depth, text, field.note or _reminder(field))


def _group_lines(field: Groups, groups: Orders, depth: int) -> Iterator[FormLine]:
    for name in (*field.members, *(name for name in groups if name not in field.members)):
        if groups.get(name) is not None:
            member = field.members.get(name, field.new)
            yield FormLine(depth, f"{scalar(name)}:", member.note, heading=True)
            yield from form_lines(member, groups[name], depth + 1)
        else:
            yield FormLine(depth, f"{scalar(name)}: none")


def scalar(text: str) -> str:
    """Text as YAML will read it back, even inside a list."""
    is_plain = re.fullmatch(r"\w([\w .'/+-]*[\w.])?", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def spelled(field: Field, value: Any) -> str:
    """One order's value, on one line."""
    if value is None or isinstance(field, Flag):
        return plain_word(value)
    if isinstance(field, Route) and field.leg is not None:
        return f"[{', '.join(_leg(field.leg, leg) for leg in value)}]"
    if isinstance(field, Route | Units | Ranking):
        return f"[{', '.join(map(scalar, value))}]"
    if isinstance(field, Phrases):
        return f"[{', '.join(scalar(phrase(field, each)) for each in value)}]"
    if isinstance(field, Section):
        parts = (f"{key}: {spelled(inner, value[key])}" for key, inner in field.fields.items())
        return f"{{{', '.join(parts)}}}"
    if isinstance(field, Formation):
        return f"[{', '.join(_grid_rows(field, value))}]"
    if isinstance(field, Action):
        verb, takes = value["do"], field.verbs[value["do"]]
        if takes is None:
            return scalar(verb)
        if isinstance(takes, Choice | Number):
            return scalar(f"{verb} {value['with']}")
        return f"{{{scalar(verb)}: {spelled(takes, value['with'])}}}"
    return scalar(str(value))


def phrase(field: Phrases, parts: Orders) -> str:
    """One order of a `Phrases` field, as a player would type it."""
    wording = field.verbs[parts["do"]]
    words = [str(parts["count"])] if "count" in parts else []
    words.append(parts["do"])
    for key, slot in {"with": wording.takes, **wording.clauses}.items():
        if key in parts:
            words += [] if key == "with" else [key]
            words += [] if isinstance(slot, Flag) else [str(parts[key])]
            if isinstance(slot, Number) and slot.unit and parts[key] != 1:
                words.append(slot.unit)
    return " ".join(words)


def _leg(section: Section, leg: Orders) -> str:
    changed = [
        f"{key}: {spelled(field, leg[key])}"
        for key, field in section.fields.items()
        if leg[key] != cancelled(field)
    ]
    return f"{{to: {scalar(leg['to'])}, {', '.join(changed)}}}" if changed else scalar(leg["to"])


def _grid_rows(field: Formation, cells: Orders) -> Iterator[str]:
    for row in range(field.rows):
        stacks = (
            " + ".join(name for name, cell in cells.items() if cell == [column, row])
            for column in range(field.columns)
        )
        yield f"[{', '.join(scalar(stack) if stack else EMPTY_CELL for stack in stacks)}]"


def _reminder(field: Field) -> str:
    few = isinstance(field, Choice) and len(field.names) <= _MOST_CHOICES_SHOWN
    return syntax(field) if few or isinstance(field, Flag | Number | Action) else ""


def syntax(field: Field) -> str:
    """What can be written in a field."""
    match field:
        case Choice():
            if isinstance(field, Place) or not 0 < len(field.names) <= _MOST_CHOICES_SHOWN:
                return field.noun.upper()
            return " | ".join(field.names)
        case Name():
            return field.noun.upper()
        case Wording():
            return _wording_syntax(field)
        case Number() if field.step > 1:
            values = " | ".join(map(str, range(field.least, field.most + 1, field.step)))
            return f"{values} {field.unit}".strip()
        case Number():
            return f"{field.least} to {field.most} {field.unit}".strip()
        case Flag():
            return "yes | no"
        case Units() | Ranking() | Route() | Phrases():
            return f"[{field.noun.upper()}, ...]"
        case Action():
            verbs = field.verbs.items()
            return " | ".join(f"{verb} {syntax(takes)}" if takes else verb for verb, takes in verbs)
        case Formation():
            return f"{field.rows} rows of {field.columns} cells"
        case Section():
            return f"{{{', '.join(f'{key}: ...' for key in field.fields)}}}"
    return ""


def _wording_syntax(wording: Wording) -> str:
    parts = []
    for key, slot in {"with": wording.takes, **wording.clauses}.items():
        if slot is not None:
            value = f"N {slot.unit}" if isinstance(slot, Number) else syntax(slot)
            text = f"{'' if key == 'with' else key} {'' if isinstance(slot, Flag) else value}"
            parts.append(text.strip() if key in wording.required else f"[{text.strip()}]")
    return " ".join(parts)


def reference(section: Section, above: str = "") -> Iterator[tuple[str, Field]]:
    """Each kind of order on a form, under the keys that lead to it. Some come more than once."""
    for key, field in section.fields.items():
        if isinstance(field, Groups):
            yield from reference(field.new, f"{above}{key} > {field.noun.upper()} > ")
        elif not isinstance(field, Section):
            yield above + key, field
            for verb, wording in field.verbs.items() if isinstance(field, Phrases) else ():
                yield f"{above}{key} > {wording.label or verb}", wording
        elif field.noun == Section().noun:
            yield from reference(field, f"{above}{key} > ")
        else:
            for member in field.fields.values():
                inner = member if isinstance(member, Section) else Section({field.noun: member})
                yield from reference(inner, f"{above}{key} > {field.noun.upper()} > ")
