"""The words for units and places that the form, the check and the report share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.state import SeenShip
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import AirUnit, OwnForce, Ship

_KINDS = tuple(Kind)


def who(side: str, viewer: str) -> str:
    return "We" if side == viewer else "The enemy"


def owned(name: str, side: str, viewer: str) -> str:
    """`our Astoria`, or `the enemy's Aoba`. A name that already says whose it is stays."""
    if name.startswith("an enemy "):
        return name
    if name == "a submarine":
        return "our submarine" if side == viewer else "an enemy submarine"
    return f"our {name}" if side == viewer else f"the enemy's {name}"


def were(names: Sequence[str]) -> str:
    """The names with their verb. A transport group is several ships under one name."""
    is_plural = len(names) > 1 or names[0].casefold() == f"{Kind.TRANSPORT}s"
    return f"{listed(names)} {'were' if is_plural else 'was'}"


def the(area: str) -> str:
    return f"the {area}" if area.endswith((" Sea", "s")) else area


def within(area: str) -> str:
    """`in the Coral Sea`, but `off Brisbane`."""
    return f"off {area}" if the(area) == area else f"in {the(area)}"


def whereabouts(force: OwnForce) -> str:
    return f"At sea {within(force.place)}" if force.at_sea else f"In port at {force.place}"


def describe_kinds(kinds: Iterable[Kind]) -> str:
    tally = Counter(kinds)
    return ", ".join(_so_many(tally[kind], kind) for kind in _KINDS if kind in tally)


def describe_ships(ships: Iterable[Ship | SeenShip]) -> str:
    """Carriers by name, and the rest by number."""
    return _described(tuple([(ship.name, ship.kind, ship.damaged) for ship in ships]))


@lru_cache(maxsize=1024)
def _described(ships: tuple[tuple[str, Kind, bool], ...]) -> str:
    parts: list[str] = []
    others: dict[Kind, list[bool]] = {}
    for name, kind, is_damaged in ships:
        if kind.carries_aircraft:
            parts.append(f"damaged {name}" if is_damaged else name)
        else:
            others.setdefault(kind, []).append(is_damaged)
    for kind in sorted(others, key=_KINDS.index):
        if sound := others[kind].count(False):
            parts.append(_so_many(sound, kind))
        if damaged := others[kind].count(True):
            parts.append(_so_many(damaged, kind, "damaged "))
    return ", ".join(parts)


def _so_many(number: int, kind: Kind, state: str = "") -> str:
    return f"{state}transports" if kind is Kind.TRANSPORT else counted(number, state + kind)


def air_values(unit: AirUnit) -> str:
    """As on the counter: strength-range/quality."""
    quality = f"/{unit.counter.quality}" if unit.counter.quality else ""
    return f"{unit.strength}-{unit.counter.range}{quality}"


def clock(hour: int) -> str:
    return f"{hour:02}00"


def cost_of_a_wasted_strike(theatre: Theatre, finding: str) -> str:
    steps = theatre.scenario.combat.steps_lost_by_a_wasted_strike
    cost = f"{counted(steps, 'air unit')} a step"
    return f"A strike that finds {finding} costs {cost} (CS-79)." if steps else ""
