"""A result in words, and how two of them differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.engine.prose import listed
from pbem.engine.tabletop.battles import DAMAGE, Participant, Result


class Difference(NamedTuple):
    unit: Participant
    what: str
    first: str
    second: str


def marks(result: Result, unit: Participant) -> dict[str, int]:
    """Every figure of the unit's, changed or not."""
    blank = {DAMAGE: unit.damage} if unit.hull else {}
    blank |= dict.fromkeys((*sorted(unit.counts), *unit.ticks), 0)
    return blank | result.get(unit.side, {}).get(unit.name, {})


def spell(unit: Participant, key: str, value: int) -> str:
    if key != DAMAGE:
        return ("yes" if value else "no") if key in unit.ticks else str(value)
    if value == unit.hull:
        return "lost" if unit.flies else "sunk"
    return f"{value} of {unit.hull}" if value else "unharmed"


def fate(result: Result, unit: Participant) -> str:
    """Such as `damage 2 of 3 and withdrew`, or nothing if the battle left it as it was."""

    def phrase(key: str, value: int) -> str:
        if key in unit.ticks:
            return key
        is_destroyed = key == DAMAGE and value == unit.hull
        return spell(unit, key, value) if is_destroyed else f"{key} {spell(unit, key, value)}"

    blank = marks({}, unit)
    return listed(phrase(key, n) for key, n in marks(result, unit).items() if n != blank[key])


def differences(
    units: Iterable[Participant], first: Result, second: Result
) -> Iterator[Difference]:
    for unit in units:
        other = marks(second, unit)
        for key, value in marks(first, unit).items():
            if value != other[key]:
                yield Difference(unit, key, spell(unit, key, value), spell(unit, key, other[key]))
