"""Rally and repair (TA-B6, TA-B4)."""

from pbem.games.tarawa.model.events import Fate, Trial
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, Kind
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import morale
from pbem.games.tarawa.rules.battle import Battle

_MENDS, _RUINS = 1, 6


def rally(battle: Battle) -> None:
    melees = battle.melees()
    for side in SIDES:
        chosen = battle.state.self_rally[side]
        broken = [unit for unit in battle.state.force(side) if unit.broken]
        broken.sort(
            key=lambda u: (not u.is_leader, [*chosen, u.name].index(u.name), -u.half_squads)
        )
        may_pick = True
        for unit in broken:
            if unit.at not in melees:
                leader = _rallying_leader(battle, unit)
                is_free = leader is not None or unit.kind in (Kind.LEADER, Kind.CREW)
                if is_free or may_pick:
                    may_pick = may_pick and is_free
                    _try_to_rally(battle, unit, leader)
            unit.desperate = False
    battle.look()


def _rallying_leader(battle: Battle, unit: Unit) -> Unit | None:
    near = battle.state.units_in(unit.at, unit.side)
    return battle.island.best_leader(each for each in near if each.aboard == unit.aboard)


def _try_to_rally(battle: Battle, unit: Unit, leader: Unit | None) -> None:
    numbers, island = battle.scenario.morale, battle.island
    modifier = island.leadership(leader) if leader else numbers.self_rally
    modifier += numbers.rally_in_cover * island.is_cover(unit.at)
    modifier += numbers.desperation * (unit.desperate and not (leader and unit.side == JAPAN))
    roll = battle.roll("rally", unit.name).plus(modifier)
    roll = roll.needing(at_most=morale.morale_of(battle, unit, leader))
    if sum(roll.faces) == morale.BOXCARS:
        morale.reduce(battle, unit, Trial.RALLY, roll)
    else:
        unit.broken = not roll.success
        battle.befall(unit, Fate.UNCHANGED if unit.broken else Fate.RALLIED, Trial.RALLY, roll)


def repair(battle: Battle) -> None:
    for unit in battle.state.units:
        for weapon in list(unit.weapons) if unit.can_act and unit.orders.repair else ():
            if weapon.jammed:
                roll = battle.roll("repair", unit.name, dice=1).needing(at_most=_MENDS)
                weapon.jammed = not roll.success
                fate = Fate.MENDED if roll.success else Fate.UNCHANGED
                if roll.total == _RUINS:
                    fate = Fate.RUINED
                    unit.weapons.remove(weapon)
                    unit.facing = unit.facing if unit.is_vehicle else None
                battle.befall(unit, fate, Trial.REPAIR, roll, weapon.type)
