"""Whom a stack fires at, by its standing orders and what its side sees (TA-B5, TA-B13, TA-F5)."""

from collections.abc import Iterable, Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from pbem.games.tarawa.model.events import Against, Phase, Strike
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Again, Pivot, Prefer
from pbem.games.tarawa.model.scenario import enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import ordnance, shots
from pbem.games.tarawa.rules.shots import Barrel, Shot
from pbem.games.tarawa.rules.view import unknown

_LEAST_CHANCE_FOR_A_GUN = 1 / 6
_WORTH_OF_A_VEHICLE = 20
_WORTH_OF_THE_BROKEN = 0.3
_HIDDEN_SQUADS_RANGE = 1


class Quarry(msgspec.Struct, frozen=True):
    """Enemy units in one hex, as they are seen."""

    at: str
    units: Sequence[Unit]
    movers: tuple[Unit, ...] = ()
    at_assault: bool = False


class Aim(msgspec.Struct, frozen=True):
    shot: Shot
    quarry: Quarry
    mark: Unit | None
    """The unit that a gun aims at. None for small arms, which attack the whole hex."""
    worth: float


def aim(island: Island, battery: Iterable[Barrel], quarry: Quarry, phase: Phase) -> Aim | None:
    """The shot that these could take. A hex with nobody to be seen counts as concealed."""
    barrels = tuple(each for each in battery if not shots.obstacle(island, each, quarry.at))
    if not barrels:
        return None
    shot = Shot(barrels, quarry.at, phase, None, quarry.movers, quarry.at_assault)
    units = quarry.units or [unknown(enemy_of(barrels[0].unit.side), quarry.at)]
    if not shots.is_ordnance(island, barrels[0]):
        return Aim(shot, quarry, None, _worth_of_small_arms(island, shot, units))
    marks = [unit for unit in units if not unit.aboard]
    wants_vehicles = barrels[0].unit.orders.prefer is not Prefer.INFANTRY
    aims = [Aim(shot, quarry, mark, _worth_of_a_shell(island, shot, mark)) for mark in marks]
    return max(aims, key=lambda a: (bool(a.mark and a.mark.is_vehicle) == wants_vehicles, a.worth))


def choose(
    island: Island, battery: Sequence[Barrel], quarries: Sequence[Quarry], phase: Phase
) -> Aim | None:
    """Choose the shot that promises most, then the nearest, then the first hex by name."""
    unit = battery[0].unit
    orders, ground = unit.orders, island.ground
    sight = ground.sight(unit.at)
    wanted = [q for q in quarries if q.at in sight and _is_wanted(island, unit, q.at, phase)]
    if orders.hold_fire or not wanted:
        return None
    aims = [
        made
        for quarry in wanted
        if (made := aim(island, _willing(island, battery, quarry, phase), quarry, phase))
        and _is_worth_taking(island, made)
    ]
    is_gun = shots.is_ordnance(island, battery[0])
    if is_gun and orders.pivot is not Pivot.YES:
        in_arc = [each for each in aims if not ordnance.traverse(island, unit, each.shot.target)[1]]
        aims = in_arc if in_arc or orders.pivot is Pivot.NO else aims
    prefer = orders.prefer or (Prefer.VEHICLES if is_gun else None)

    def merit(made: Aim) -> tuple[bool, float, int]:
        kinds = {each.is_vehicle for each in made.quarry.units if not each.aboard}
        suits = prefer is None or (prefer is Prefer.VEHICLES) in kinds
        return suits, made.worth, -ground.range(unit.at, made.shot.target)

    return max(aims, key=merit, default=None)


def _is_wanted(island: Island, unit: Unit, place: str, phase: Phase) -> bool:
    orders, distance = unit.orders, island.ground.range(unit.at, place)
    reveal_at = orders.reveal_at
    if reveal_at is None and unit.hidden and not unit.facing:
        reveal_at = _HIDDEN_SQUADS_RANGE
    if unit.concealed and reveal_at is not None and distance > reveal_at:
        return False
    if phase is not Phase.MOVEMENT:
        return True
    in_reach = orders.react_range is None or distance <= orders.react_range
    return in_reach and (not orders.watch or place in orders.watch)


def _willing(
    island: Island, battery: Sequence[Barrel], quarry: Quarry, phase: Phase
) -> Iterable[Barrel]:
    """Long range is not for first fire, nor worth breaking cover for, unless orders say so."""
    for barrel in battery:
        unit = barrel.unit
        distance = island.ground.range(unit.at, quarry.at)
        is_long = distance > shots.normal_range(island, barrel)
        if barrel.is_second_shot:
            anywhere = unit.orders.again is Again.ALWAYS and phase is Phase.MOVEMENT
            if unit.orders.again is not Again.NEVER and (distance == 1 or anywhere) and not is_long:
                yield barrel
        elif not is_long or _fires_long(unit, phase):
            yield barrel


def _fires_long(unit: Unit, phase: Phase) -> bool:
    if phase is Phase.MOVEMENT:
        return bool(unit.orders.react_range)
    return not unit.concealed or bool(unit.orders.reveal_at)


def _is_worth_taking(island: Island, made: Aim) -> bool:
    if made.mark:
        return ordnance.chance_to_hit(island, made.shot, made.mark) >= _LEAST_CHANCE_FOR_A_GUN
    halved = all(unit.concealed for unit in made.quarry.units)
    strength = shots.firepower(island, made.shot) / (2 if halved else 1)
    return made.worth > 0 and strength >= made.shot.barrels[0].unit.orders.min_firepower


def _worth_of_small_arms(island: Island, shot: Shot, units: Sequence[Unit]) -> float:
    weights: dict[Against, float] = {}
    for unit in units:
        if against := shots.class_of(island, unit):
            weights[against] = weights.get(against, 0) + (
                _WORTH_OF_THE_BROKEN if unit.broken else 1
            )
    worth = 0.0
    for against, weight in weights.items():
        strength, modifiers = shots.small_arms(island, shot, against)
        if column := island.scenario.fire.column(strength):
            worth += weight * _expected_margin(column[1] - shots.total(modifiers))
    return worth


def _worth_of_a_shell(island: Island, shot: Shot, mark: Unit) -> float:
    hits = ordnance.chance_to_hit(island, shot, mark)
    if mark.is_vehicle:
        kills = shots.chance(ordnance.kill_number(island, shot, mark, Strike.HULL))
        return hits * kills * _WORTH_OF_A_VEHICLE
    column = island.scenario.fire.column(ordnance.gun_of(island, shot).firepower)
    weight = _WORTH_OF_THE_BROKEN if mark.broken else 1
    return hits * weight * _expected_margin(column[1]) if column else 0


@cache
def _expected_margin(needed: int) -> float:
    return sum(ways * max(0, needed - roll + 1) for roll, ways in shots.WAYS_TO_ROLL.items()) / 36


def combine(island: Island, aims: Sequence[Aim], friends: Sequence[Unit]) -> list[Aim]:
    """Infantry ashore with one target fire as one: by hex, or by number along a chain of hexes."""
    groups: list[list[Aim]] = []
    for made in aims:
        linked = [group for group in groups if any(_link(island, made, each) for each in group)]
        groups = [group for group in groups if not any(group is each for each in linked)]
        groups.append([*(each for group in linked for each in group), made])
    return [_as_one(island, group, friends) for group in groups]


def _may_group(island: Island, made: Aim) -> bool:
    unit = made.shot.barrels[0].unit
    return not (made.mark or unit.is_vehicle or island.is_wading(unit))


def _link(island: Island, one: Aim, other: Aim) -> bool:
    if (one.shot.target, one.shot.movers) != (other.shot.target, other.shot.movers):
        return False
    first, second = one.shot.barrels[0].unit, other.shot.barrels[0].unit
    number, gap = first.orders.fire_group, island.ground.range(first.at, second.at)
    is_near = number == second.orders.fire_group and gap <= (number is not None)
    return is_near and _may_group(island, one) and _may_group(island, other)


def _as_one(island: Island, group: list[Aim], friends: Sequence[Unit]) -> Aim:
    """Direction needs a leader in every hex, and the worst of them counts."""
    first = group[0]
    if not _may_group(island, first):
        return first
    barrels = tuple(barrel for made in group for barrel in made.shot.barrels)
    firing = {barrel.unit.stack for barrel in barrels}
    at_hand = [u for u in friends if not u.aboard and (u.stack in firing or not u.concealed)]
    leaders = [
        island.best_leader(unit for unit in at_hand if unit.at == place)
        for place in sorted({barrel.unit.at for barrel in barrels})
    ]
    leader = max(filter(None, leaders), key=island.leadership) if all(leaders) else None
    if leader and island.leadership(leader) > 0:
        leader = None
    return replace(first, shot=replace(first.shot, barrels=barrels, leader=leader))
