"""What each side lost in combat, for the head of a report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pbem.engine.briefing import Loss
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model.events import Blow, Combat, Dogfight, Fate, Share
from pbem.games.atlantic.model.state import Seen
from pbem.games.atlantic.model.terms import CONVOY_POINT, Alliance, Arm, CombatType, Kind
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.report import worth

SUNK, SHOT_DOWN, DAMAGED = "sunk", "shot down", "damaged"

_MOST_ENTRIES_A_SIDE = 7


class Harm(NamedTuple):
    """What became of one unit, or of some convoy points."""

    victim: Alliance
    area: str
    weapons: tuple[str, ...]
    fate: str = ""
    unit: Seen | None = None
    sunk: int = 0
    scattered: int = 0


def harms(words: Words, combats: Iterable[Combat]) -> list[Harm]:
    """A ship that was damaged and then sunk is there once."""
    found: list[Harm] = []
    for combat in combats:
        for share in combat.shares:
            found += [
                Harm(share.alliance, combat.area, ("fighters",), SHOT_DOWN, fight.bomber)
                for fight in share.dogfights
                if fight.fate is Fate.SUNK
            ]
            struck = Harm(share.alliance.enemy, combat.area, weapons(words, combat, share))
            for blow in share.blows:
                if not blow.ship:
                    found.append(struck._replace(sunk=blow.sunk, scattered=blow.aborted))
                elif blow.fate in (Fate.SUNK, Fate.DAMAGED):
                    if was_damaged(words, blow):
                        _forget_damage(found, blow.ship)
                    found.append(struck._replace(fate=blow.fate.value, unit=blow.ship))
    return found


def was_damaged(words: Words, blow: Blow) -> bool:
    """Before this blow. Damage adds to the defence, which shows even of a boat with no name."""
    if not (blow.ship and blow.save):
        return False
    return blow.save.at_most != words.theatre.classes[blow.ship.unit_class].defence


def _forget_damage(found: list[Harm], ship: Seen) -> None:
    for at, harm in reversed(list(enumerate(found))):
        if harm.fate == DAMAGED and harm.unit == ship:
            del found[at]
            return


def weapons(words: Words, combat: Combat, share: Share) -> tuple[str, ...]:
    """What a side struck with."""
    if combat.type is CombatType.AIR:
        return ("aircraft",)
    kinds = map(words.kind_of, share.units)
    arms = {kind.arm for kind in kinds if kind is not Kind.FIGHTER}
    if combat.type is CombatType.SURFACE:
        names = {Arm.SUBMARINES: "submarines", Arm.SHIPS: "warships"}
    elif share.alliance is Alliance.AXIS:
        return ("submarines",)
    else:
        names = {Arm.SHIPS: "escorts", Arm.AIRCRAFT: "aircraft"}
    return tuple(name for arm, name in names.items() if arm in arms) or ("merchantmen",)


def convoy_toll(found: Iterable[Harm]) -> tuple[str, str]:
    """Such as `2 convoy points` and `sunk and 7 scattered`."""
    sunk, scattered = map(sum, zip(*((each.sunk, each.scattered) for each in found), strict=True))
    if not sunk:
        return counted(scattered, CONVOY_POINT), "scattered"
    return counted(sunk, CONVOY_POINT), SUNK + f" and {scattered} scattered" * bool(scattered)


def plane_of(dogfight: Dogfight) -> str:
    return _name(dogfight.bomber, SHOT_DOWN)


def _name(unit: Seen, fate: str) -> str:
    if unit.plane and fate == SHOT_DOWN:
        return f"{unit.name}'s plane"
    return unit.name + " with her plane" * bool(unit.plane and fate == SUNK)


def victims(words: Words, found: Sequence[Harm]) -> str:
    units = [(each.unit, each.fate) for each in found if each.unit]
    nameless = Counter(words.adjective(unit.power) for unit, _ in units if not unit.name)
    named = dict.fromkeys(_name(unit, fate) for unit, fate in units if unit.name)
    return listed([*named, *(counted(n, f"{flag} submarine") for flag, n in nameless.items())])


def losses(
    words: Words, reader: Alliance, found: Sequence[Harm], points: Mapping[str, int]
) -> Iterator[Loss]:
    """An entry for each fate in each area, or if that is too many for each fate.

    `points` is what the attacks on each area's convoys did to the score.
    """
    # In an exchange of several turns, a ship can be damaged, repaired and then sunk.
    sunk = {harm.unit.name for harm in found if harm.unit and harm.fate == SUNK} - {""}
    found = [h for h in found if not (h.unit and h.fate == DAMAGED and h.unit.name in sunk)]
    for side in (reader, reader.enemy):
        own = [harm for harm in found if harm.victim is side]
        is_brief = len({(harm.fate, harm.area) for harm in own}) <= _MOST_ENTRIES_A_SIDE
        entries: dict[tuple[str, str], list[Harm]] = defaultdict(list)
        for harm in own:
            entries[harm.fate, harm.area * is_brief].append(harm)
        for alike in sorted(entries.values(), key=_gravity):
            yield _entry(words, alike, points, ours=side is reader)


def _gravity(alike: Sequence[Harm]) -> tuple[int, int]:
    return (SUNK, "", SHOT_DOWN, DAMAGED).index(alike[0].fate), -sum(e.sunk for e in alike)


def _entry(words: Words, alike: Sequence[Harm], points: Mapping[str, int], *, ours: bool) -> Loss:
    name, fate = (victims(words, alike), alike[0].fate) if alike[0].unit else convoy_toll(alike)
    used = listed(dict.fromkeys(weapon for harm in alike for weapon in harm.weapons))
    place = listed(dict.fromkeys(words.at(harm.area) for harm in alike))
    cause = f"by {'enemy' if ours else 'our'} {used}"
    if cost := sum(_build_points(words, harm) for harm in alike):
        place += f", {cost} BP to repair" if fate == DAMAGED else f", worth {cost} BP"
    scored = sum(points.get(area, 0) for area in {harm.area for harm in alike if not harm.unit})
    return Loss(ours, name, fate, cause, place, scored, is_damage=fate in (DAMAGED, "scattered"))


def _build_points(words: Words, harm: Harm) -> int:
    theatre = words.theatre
    if not harm.unit:
        return harm.sunk * theatre.scenario.production.convoy_point.cost
    if harm.fate == DAMAGED:
        return theatre.classes[harm.unit.unit_class].cost[0]
    return worth.to_replace(theatre, harm.unit, plane_only=harm.fate == SHOT_DOWN)
