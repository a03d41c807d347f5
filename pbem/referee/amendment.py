"""A game master's changes to a state, as data that the audit can apply again."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from pbem.engine.canonical import canonical, plain
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import standing
from pbem.engine.orders.review import Problem
from pbem.engine.prose import hint, matching
from pbem.engine.rules import AnyRules
from pbem.engine.view import View
from pbem.errors import describe_error
from pbem.referee.exchange import Position, play, position_of


class Change(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A new value for one place in the state's JSON, or that place's removal.

    In a list, a step of the path is an item's `name` or its position from 0, and `+` appends.
    """

    path: tuple[str, ...]
    value: Any = None
    remove: bool = False

    def __str__(self) -> str:
        deed = "was removed" if self.remove else f"became {canonical(self.value).decode()}"
        return f"{'/'.join(self.path)} {deed}"


class BadAmendment(Exception):
    """Its message may hold secrets."""


def amended(rules: AnyRules, stored: bytes, changes: Iterable[Change]) -> Any:
    """The state after the changes, if it is one that the game could go on from."""
    data = msgspec.json.decode(stored)
    for change in changes:
        _apply(data, change)
    try:
        state = rules.read_state(canonical(data))
    except msgspec.ValidationError as error:
        raise BadAmendment(f"{error}.") from None
    if ignored := next(_strays(data, plain(state), ()), None):
        raise BadAmendment(f"The state has no place for {'/'.join(ignored)}.")
    try:
        faults = list(_faults(rules, state))
    except Exception as error:
        # A state that no play could reach may break the rules in ways that they do not foresee.
        faults = [f"the rules cannot work with it ({describe_error(error)})"]
    if faults:
        raise BadAmendment(f"That state is impossible: {'; '.join(faults)}.")
    return state


def differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """The changes that turn one state's JSON into another's."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (Change((*path, key), remove=True) for key in old if key not in new)
        for key, value in new.items():
            yield from differences(old.get(key, ...), value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        names = [_name(item) for item in old]
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            by_name = names.count(names[index]) == 1 and names == [_name(item) for item in new]
            yield from differences(before, after, (*path, (by_name and names[index]) or str(index)))
    elif old != new:
        yield Change(path, new)


def _faults(rules: AnyRules, state: Any) -> Iterator[str]:
    if broken := list(rules.validate(state)):
        yield from broken
        return
    units = list(rules.census(state))
    if len(set(units)) < len(units):
        yield "a unit is in two places"
    for side, orders in rules.interrupted_orders(state).items():
        if rules.check(View(side, 1, rules.observe(state, side), ()), orders):
            yield f"the interrupted orders of {side} do not fit it, unless you remove stop too"
    yield from trial_faults(
        rules, position_of(rules, 1, rules.read_state(canonical(state)), Journal())
    )


def trial_faults(rules: AnyRules, position: Position, exchanges: int = 1) -> Iterator[str]:
    """Use up a position by showing it to each side and playing on with untouched forms."""
    problems: list[Problem] = []
    for view in position.views.values():
        rules.brief(view)
        rules.charts(view)
        if view.outcome is None:
            problems += rules.check(view, standing(rules.form(view)))
    yield from map(str, problems)
    if not problems and position.outcome is None:
        after = play(rules, position, {}, Dice(b"trial"))
        yield from trial_faults(rules, after, exchanges - 1) if exchanges > 1 else ()


def _apply(data: Any, change: Change) -> None:
    if not change.path:
        raise BadAmendment("A change must name a place inside the state.")
    *above, last = change.path
    for step in above:
        data = data[_key(data, step)]
    value = plain(change.value)
    if change.remove:
        del data[_key(data, last)]
    elif isinstance(data, list) and last == "+":
        data.append(value)
    elif isinstance(data, dict) and not matching(last, data):
        data[last] = value
    else:
        data[_key(data, last)] = value


def _key(holder: Any, step: str) -> Any:
    if isinstance(holder, list):
        if step.isascii() and step.isdigit() and int(step) < len(holder):
            return int(step)
        names = [_name(item) for item in holder]
    elif isinstance(holder, dict):
        names = list(holder)
    else:
        raise BadAmendment(f'Nothing lies inside the value before "{step}".')
    spellings = matching(step, filter(None, names))
    found = [index for index, name in enumerate(names) if name in spellings]
    if len(found) > 1:
        raise BadAmendment(f'"{step}" could be item {found[0]} or {found[1]}. Use the number.')
    if not found:
        raise BadAmendment(f'Nothing there is called "{step}". {hint(step, filter(None, names))}')
    return found[0] if isinstance(holder, list) else names[found[0]]


def _name(item: Any) -> str:
    name = item.get("name") if isinstance(item, dict) else item
    return name if isinstance(name, str) and not name.isdigit() else ""


def _strays(given: Any, kept: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Keys with a value that the state's types passed over, as they would a misspelt one."""
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            if key in kept:
                yield from _strays(value, kept[key], (*path, key))
            elif value:
                yield (*path, key)
    elif isinstance(given, list) and isinstance(kept, list):
        for index, (item, read) in enumerate(zip(given, kept, strict=False)):
            yield from _strays(item, read, (*path, str(index)))
