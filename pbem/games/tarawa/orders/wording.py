"""Units, states and odds in a staff officer's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.engine.prose import counted, listed, with_article
from pbem.games.tarawa.model.events import Modifiers, Who
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.model.state import Going, Unit

CONCEALED = "a concealed stack"

_NATIONS = ("Japanese", "Marine")
_SAID_WITH_A_VOWEL = ("8", "LVT", "M4", "HMG", "MMG", "LMG")


def tally(nouns: Iterable[str]) -> str:
    counts = Counter(nouns).items()
    return listed(
        with_article(noun, _SAID_WITH_A_VOWEL) if n == 1 else counted(n, noun) for noun, n in counts
    )


def called(units: Sequence[Who]) -> str:
    """Ours by name, and the enemy's by what they look like."""
    if units[0].name:
        return f"our {listed(dict.fromkeys(unit.name for unit in units))}"
    return tally(_as_the_enemys(unit.type) for unit in units)


def _as_the_enemys(design: str) -> str:
    if not design:
        return "concealed enemy stack"
    return design if any(word in design for word in _NATIONS) else f"enemy {design}"


def rated(island: Island, unit: Unit) -> str:
    """As its counter would read, with what it carries."""
    if unit.kind is Kind.UNKNOWN:
        return CONCEALED
    rating = island.rating(unit)
    text = f"{rating.firepower}-{rating.range}-{rating.morale} {unit.kind}"
    kit = [f"jammed {w.type}" if w.jammed else w.type for w in unit.weapons]
    if unit.is_vehicle:
        kit = [each for each in kit if each.startswith("jammed")] if kit else ["no guns"]
    kit = [each if n == 1 else f"{n} x {each}" for each, n in Counter(kit).items()]
    kit += [counted(unit.charges, "charge")] if unit.charges else []
    text = text if unit.half_squads else unit.type
    return f"{text} with {listed(kit)}" if kit else text


def make_up(island: Island, units: Sequence[Unit]) -> str:
    counts = Counter(rated(island, unit) for unit in units).items()
    return ", ".join(text if number == 1 else f"{number} x {text}" for text, number in counts)


def condition(island: Island, unit: Unit) -> list[str]:
    facing = unit.turret or unit.facing
    states = {
        "hidden": unit.hidden,
        "concealed": unit.concealed and not unit.hidden and unit.name,
        "broken": unit.broken,
        "wounded": unit.wounded,
        f"aboard {unit.aboard}": unit.aboard,
        "wading": island.is_wading(unit),
        "CX": unit.exhausted,
        "caught in wire": unit.caught,
        "stunned": unit.stunned,
        unit.going.value: unit.going is not Going.FREE,
        f"facing {facing}": facing and (unit.turret or not unit.is_vehicle),
    }
    return [state for state, holds in states.items() if holds]


def conditions(island: Island, units: Sequence[Unit]) -> str:
    """What holds for the whole stack, then for some of it."""
    sharing: dict[str, list[Unit]] = {}
    for unit in units:
        for state in condition(island, unit):
            sharing.setdefault(state, []).append(unit)
    return ", ".join(
        state if len(some) == len(units) else f"{_some_of(some)} {state}"
        for state, some in sharing.items()
    )


def _some_of(units: Sequence[Unit]) -> str:
    return listed(u.name for u in units) if units[0].name else tally(u.kind for u in units)


def ground_of(island: Island, place: str) -> str:
    ground, works = island.ground, island.works
    parts = [ground.terrain[place].value]
    parts += [f"level {ground.level[place]}"] if ground.level[place] > 0 else []
    parts += ["trench"] * (place in works.trenches) + ["wire"] * (place in works.wire)
    return ", ".join(parts)


def itemised(modifiers: Modifiers) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in modifiers)


def squads(half_squads: int) -> str:
    return f"{half_squads / 2:g}"
