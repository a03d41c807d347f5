"""Judge orders against one view. The seat and the host both come here, so they cannot differ."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import TypeVar

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.orders.fields import (
    Choice,
    Field,
    Flag,
    Groups,
    Orders,
    Path,
    Section,
    cancelled,
    in_force,
    inside,
    standing,
)
from pbem.engine.orders.review import Fix, Forecast, Problem
from pbem.engine.orders.writing import scalar, spelled
from pbem.engine.prose import listed, nearest
from pbem.engine.rules import AnyRules, AnyView
from pbem.reading.document import Node, from_data
from pbem.reading.orders import Reader

_MOST_OFFERED = 6
RemarkT = TypeVar("RemarkT", Problem, Forecast)


class Judgement(msgspec.Struct, frozen=True):
    orders: Orders
    problems: tuple[Problem, ...]
    forecast: tuple[Forecast, ...] = ()


def judge(
    rules: AnyRules, view: AnyView, document: Node, also: tuple[str, ...] = (), text: str = ""
) -> Judgement:
    """Typed orders as understood, with every mistake and its line.

    `also` names the keys that the caller has read itself, to be offered for a misspelt one.
    `text` is the file that the document came from, whose comments may have swallowed a value.
    """
    from pbem.reading.typed import TypedReader  # A host has no need of it.

    form = rules.form_for(view)
    fields = {**form.fields, **dict.fromkeys(also, Flag())}
    reader = TypedReader(replace(form, fields=fields), text)
    orders = {key: value for key, value in reader.read(document).items() if key not in also}
    faults = rules.check(view, played := in_force(form, orders))
    # A unit with an order that could not be read is not blamed for the value left in its place.
    misread = {problem.path[:2] for problem in reader.problems if len(problem.path) != 2}
    against_rules = [
        replace(_with_typed_fix(form, problem), line=reader.line_of(problem.path))
        for problem in faults
        if problem.path[:2] not in misread
    ]
    problems = [*dict.fromkeys(reader.problems), *against_rules]
    # Whatever is wrong with a unit that was taken for a new group, its place is the cause.
    for path in reader.strays.keys() & {problem.path[:2] for problem in problems}:
        problems = [*(each for each in problems if each.path[:2] != path), reader.strays[path]]
    problems.sort(key=lambda problem: problem.line or 0)
    forecast = () if faults else [_with_typed_fix(form, e) for e in rules.forecast(view, played)]
    doubts = (*_possible_slips(form, orders), *starmap(_reverted, reader.reverted.items()))
    return Judgement(orders, tuple(problems), (*reader.echoes, *doubts, *forecast))


def _with_typed_fix(form: Section, remark: RemarkT) -> RemarkT:
    if not isinstance(fix := remark.fix, Fix):
        return remark
    field: Field = form
    for key in fix.path:
        field = inside(field, key) or field
    typed = f"{scalar(fix.path[-1])}: {spelled(field, fix.value)}"
    return replace(remark, fix=replace(fix, typed=typed))


def _reverted(path: Path, field: Field) -> Forecast:
    """`intercept: none` could well be meant for `never`."""
    order = ": ".join(path[1:] if len(path) > 2 else path)
    if isinstance(field, Section):
        changes = listed(_changes_by_none(field))
        effect = f"cancels all its orders, so {changes}" if changes else "changes nothing"
        return Forecast(path, f"{order}: `none` {effect}.", warning=True)
    text = f"{order} becomes {spelled(field, cancelled(field))}, since it is `none` or blank."
    if isinstance(field, Choice) and (others := [n for n in field.names if n != field.default]):
        text += f" It can also be {listed(others, 'or')}." * (len(others) <= _MOST_OFFERED)
    return Forecast(path, text, warning=True)


def _changes_by_none(section: Section) -> Iterator[str]:
    for key, field in section.fields.items():
        if isinstance(field, Section):
            yield from (f"{key}: {change}" for change in _changes_by_none(field))
        elif isinstance(field, Groups):
            yield from (f"{name} is disbanded" for name in field.members)
        elif (left := cancelled(field)) != standing(field):
            yield f"{key} becomes {'none' if left in ([], {}) else spelled(field, left)}"


def _possible_slips(form: Section, orders: Orders) -> Iterator[Forecast]:
    """Any name founds a group, so a misspelt one is legal, and leaves the old group as it was."""
    for key, part in form.fields.items():
        if not isinstance(part, Groups):
            continue
        for name in (name for name in orders[key] if name not in part.members):
            kept = [old for old in part.members if orders[key][old] is not None]
            alike = [old for old in kept if _numbers_in(old) == _numbers_in(name)]
            if close := nearest(name, alike, cutoff=0.85):
                text = f"{name} is read as a new {part.noun}. If you meant {close}, correct it."
                yield Forecast((key, name), text, {"read as": True}, warning=True)


def _numbers_in(name: str) -> list[str]:
    """What tells a group from its sisters, as in TF 17a."""
    return re.findall(r"\d+\w*", name)


def salvage(rules: AnyRules, view: AnyView, sent: Orders) -> Judgement:
    """Legal orders made by dropping the faulty ones, and the problem with each that was dropped."""
    form = rules.form_for(view)
    reader = Reader(form)
    orders = reader.read(from_data(sent))
    dropped = list(reader.problems)
    tried: set[tuple[Path, bool]] = set()
    while faults := rules.check(view, in_force(form, orders)):
        # One at a time, since dropping an order can clear the fault in another.
        problem = replace(faults[0], fix=UNSET)
        if not _drop(form, orders, problem.path, (), tried):
            raise AssertionError(f"The standing orders fail the game's own check: {problem}")
        if problem not in dropped:
            dropped.append(problem)
    return Judgement(orders, tuple(dropped))


def _drop(
    field: Field, values: Orders, path: Path, above: Path, tried: set[tuple[Path, bool]]
) -> bool:
    """Undo the smallest order on the path that can still be undone, and say whether any was."""
    if not path:
        return not above and _replace_all(values, standing(field))
    key, here = path[0], (*above, path[0])
    inner = inside(field, key)
    if inner is None:
        return False
    if isinstance(values.get(key), dict) and _drop(inner, values[key], path[1:], here, tried):
        return True
    if isinstance(field, Groups) and key not in field.members:
        return values.pop(key, None) is not None
    holds_others = isinstance(standing(inner), dict)
    for cancel in (False,) if holds_others else (False, True):
        value = cancelled(inner) if cancel else standing(inner)
        if (here, cancel) not in tried and values.get(key, ...) != value:
            tried.add((here, cancel))
            values[key] = value
            return True
    return not above and _replace_all(values, standing(field))


def _replace_all(values: Orders, fresh: Orders) -> bool:
    changed = values != fresh
    values.update(fresh)
    return changed
