"""A shot's firepower and modifiers, from public facts alone (TA-32 to TA-48, TA-B4)."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from pbem.games.tarawa.model.events import Against, Modifier, Modifiers, Phase
from pbem.games.tarawa.model.hindrances import Barred, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import US, Kind, Mount
from pbem.games.tarawa.model.state import Unit, Weapon

WAYS_TO_ROLL = {total: 6 - abs(total - 7) for total in range(2, 13)}


class Barrel(NamedTuple):
    """A weapon, or with none the unit's own rifles."""

    unit: Unit
    weapon: Weapon | None = None
    is_second_shot: bool = False

    @property
    def key(self) -> tuple[str, int]:
        return self.unit.name, id(self.weapon)


class Shot(msgspec.Struct, frozen=True):
    barrels: tuple[Barrel, ...]
    target: str
    phase: Phase
    leader: Unit | None = None
    """The leader who directs the shot."""
    movers: tuple[Unit, ...] = ()
    """In first fire, the only units that it can harm."""
    at_assault: bool = False

    @property
    def firers(self) -> list[Unit]:
        return list(dict.fromkeys(barrel.unit for barrel in self.barrels))


@cache
def chance(at_most: int) -> float:
    """The chance of rolling this number or less on two dice."""
    return sum(ways for total, ways in WAYS_TO_ROLL.items() if total <= at_most) / 36


def total(modifiers: Modifiers) -> int:
    return sum(value for _, value in modifiers)


def named(modifiers: Iterable[tuple[Modifier, int]]) -> Modifiers:
    return tuple([(name, int(value)) for name, value in modifiers if value])


def barrels_of(island: Island, unit: Unit) -> list[Barrel]:
    """A squad fires its rifles and one weapon; a half-squad or crew, one or the other."""
    if not unit.can_act or unit.aboard:
        return []
    working = [Barrel(unit, weapon) for weapon in unit.weapons if not weapon.jammed]
    if unit.is_vehicle:
        return working
    rifles = [Barrel(unit)] if island.rating(unit).firepower else []
    return [*rifles, *working[:1]] if unit.kind is Kind.SQUAD else working[:1] or rifles


def is_ordnance(island: Island, barrel: Barrel) -> bool:
    return barrel.weapon is not None and island.design(barrel.weapon).kill > 0


def batteries(island: Island, stack: Sequence[Unit]) -> list[tuple[Barrel, ...]]:
    """What can fire as one: each gun alone, each wader alone (TA-47), and otherwise all."""
    found: dict[object, list[Barrel]] = {}
    for unit in stack:
        for barrel in barrels_of(island, unit):
            alone = unit.name if island.is_wading(unit) else unit.at
            found.setdefault(barrel.key if is_ordnance(island, barrel) else alone, []).append(
                barrel
            )
    return [tuple(barrels) for barrels in found.values()]


def normal_range(island: Island, barrel: Barrel) -> int:
    return (island.design(barrel.weapon) if barrel.weapon else island.rating(barrel.unit)).range


def rate_and_breakdown(island: Island, barrel: Barrel) -> tuple[int, int]:
    assert barrel.weapon
    design = island.design(barrel.weapon)
    unskilled = design.needs_crew and barrel.unit.kind is not Kind.CREW
    rate = 0 if barrel.is_second_shot or barrel.unit.pinned else design.rate - unskilled
    return rate, design.breakdown - unskilled - 2 * barrel.is_second_shot


def obstacle(island: Island, barrel: Barrel, target: str) -> Barred | None:
    """Why this cannot fire at a hex, however it turns."""
    ground, unit = island.ground, barrel.unit
    distance = ground.range(unit.at, target)
    if distance == 0:
        return Barred(Why.OWN_HEX, "TA-B4")
    if target not in ground.sight(unit.at):
        return Barred(Why.NO_SIGHT, "TA-B3", target, unit.at)
    is_gun = is_ordnance(island, barrel)
    if distance > normal_range(island, barrel) * (1 if is_gun else 2):
        return Barred(Why.OUT_OF_RANGE, "TA-B4", target)
    drop = ground.level[unit.at] - ground.level[target]
    if is_gun and distance == 1 and drop > 1:
        return Barred(Why.CANNOT_DEPRESS, "TA-42", target, figures=(float(drop),))
    if is_gun and distance == 1 and drop > 0 and ground.is_cliff(unit.at, target):
        return Barred(Why.UNDER_THE_CLIFF, "TA-43", target)
    mount = island.design(barrel.weapon).mount if barrel.weapon else Mount.FREE
    facing = {Mount.HULL: unit.facing, Mount.TURRET: unit.turret}.get(mount)
    if facing and not is_gun and not ground.in_arc(unit.at, facing, target):
        return Barred(Why.OUT_OF_ARC, "TA-B8", target)
    return None


def firepower(island: Island, shot: Shot) -> float:
    """The firepower against a target in plain view. Halves are exact in floating point."""
    return sum(_firepower(island, barrel, shot) for barrel in shot.barrels)


def _firepower(island: Island, barrel: Barrel, shot: Shot) -> float:
    ground, unit = island.ground, barrel.unit
    distance = ground.range(unit.at, shot.target)
    printed = (island.design(barrel.weapon) if barrel.weapon else island.rating(unit)).firepower
    point_blank = distance == 1 and ground.level[shot.target] - ground.level[unit.at] <= 1
    halvings = (
        distance > normal_range(island, barrel),
        shot.phase is Phase.ADVANCING_FIRE,
        unit.pinned,
        island.is_wading(unit),
        unit.is_vehicle and unit.moved,
        barrel.is_second_shot,
    )
    return printed * (2 if point_blank else 1) / (1 << sum(halvings))


def class_of(island: Island, unit: Unit) -> Against | None:
    """The class of target that a unit is for small arms, or None if they cannot harm it."""
    if unit.concealed:
        return Against.UNSEEN
    if unit.is_vehicle:
        return Against.RIDERS if island.is_exposed(unit) else None
    if unit.aboard:
        return Against.RIDERS
    return Against.GUN_CREW if unit.facing else Against.TROOPS


def firers_modifiers(island: Island, firers: Sequence[Unit], target: str) -> Modifiers:
    """The worst of a group applies, and the ocean counts once (TA-36, TA-G12)."""
    fire, ocean = island.scenario.fire, island.ground.ocean
    is_wet = target in ocean or any(unit.at in ocean for unit in firers)
    return named(
        (
            (Modifier.OCEAN, fire.ocean * is_wet),
            (Modifier.CX, fire.exhausted * any(map(island.is_cx, firers))),
            (Modifier.CAUGHT_IN_WIRE, fire.in_wire * any(unit.caught for unit in firers)),
        )
    )


def shelter(island: Island, shot: Shot, against: Against) -> int:
    fire, level = island.scenario.fire, island.ground.level
    if against is Against.RIDERS:
        return fire.aboard
    is_uphill = any(level[barrel.unit.at] < level[shot.target] for barrel in shot.barrels)
    cover = island.cover(shot.target) or fire.uphill * (is_uphill and level[shot.target] > 0)
    return max(cover, fire.gun_shield) if against is Against.GUN_CREW else cover


def targets_modifiers(island: Island, shot: Shot, against: Against) -> Modifiers:
    """The modifiers for the target's cover and movement (TA-12, TA-37)."""
    fire, cover = island.scenario.fire, shelter(island, shot, against)
    on_the_move = bool(shot.movers) and against is not Against.RIDERS
    at_japan = shot.barrels[0].unit.side == US
    return named(
        (
            (Modifier.COVER, cover),
            (Modifier.BUNKER, at_japan and island.bunker(shot.target)),
            (Modifier.MOVING, fire.moving * (on_the_move and not shot.at_assault)),
            (Modifier.IN_THE_OPEN, fire.in_the_open * (on_the_move and not cover)),
        )
    )


def small_arms(island: Island, shot: Shot, against: Against) -> tuple[float, Modifiers]:
    """The firepower and modifiers against one class of target."""
    direction = named([(Modifier.LEADER, island.leadership(shot.leader))]) if shot.leader else ()
    firers = shot.firers
    is_sudden = firers[0].concealed and all(island.is_surprise(u, shot.target) for u in firers)
    modifiers = (
        *direction,
        *(named([(Modifier.SURPRISE, island.scenario.fire.surprise)]) if is_sudden else ()),
        *firers_modifiers(island, firers, shot.target),
        *targets_modifiers(island, shot, against),
    )
    return firepower(island, shot) / (2 if against is Against.UNSEEN else 1), modifiers
