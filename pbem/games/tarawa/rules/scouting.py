"""Finding out what a hex holds, in place of moving and firing (TA-B16)."""

from collections.abc import Sequence

from pbem.games.tarawa.model.events import Fate, Scouted, Trial
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import morale
from pbem.games.tarawa.rules.battle import Battle, who


def best_scout(island: Island, stack: Sequence[Unit]) -> Unit:
    return max(stack, key=lambda unit: (reach(island, unit) > 0, unit.can_act, reach(island, unit)))


def reach(island: Island, unit: Unit) -> int:
    return island.rating(unit).scouts


def obstacle(island: Island, scout: Unit, target: str) -> Barred | None:
    if island.ground.range(scout.at, target) > reach(island, scout):
        return Barred(Why.OUT_OF_RANGE, "TA-B16", target)
    if target not in island.ground.sight(scout.at):
        return Barred(Why.NO_SIGHT, "TA-B3", target, scout.at)
    return None


def scout(battle: Battle) -> None:
    for stack in battle.stacks():
        if target := stack[0].orders.scout:
            _scout(battle, stack, target)
            battle.look()


def _scout(battle: Battle, stack: list[Unit], target: str) -> None:
    unit = best_scout(battle.island, stack)
    if unit.broken or unit.at in battle.melees():
        battle.excuse(
            unit, Order.SCOUT, Barred(Why.BROKEN if unit.broken else Why.LOCKED, "TA-B16")
        )
    elif barred := obstacle(battle.island, unit, target):
        battle.hinder(unit, Order.SCOUT, barred)
    else:
        battle.prep_fired.update(each.name for each in stack)
        battle.tell(unit.side, [unit.at], lambda to: Scouted(battle.phase, who(unit, to), target))
        _uncover(battle, unit, target)


def _uncover(battle: Battle, scout: Unit, target: str) -> None:
    """Men are caught unready. A dummy holds only a sniper, who fires once and is gone."""
    found = [u for u in battle.state.units_in(target, enemy_of(scout.side)) if u.concealed]
    battle.reveal(found)
    men, sniper = [unit for unit in found if not unit.lost], battle.scenario.defences.sniper
    for unit in sorted(men, key=lambda each: each.type):
        if not morale.never_pins(unit):
            unit.pinned = True
            battle.befall(unit, Fate.PINNED)
    if men:
        battle.island.uncovered |= {target}
    elif found and sniper is not None:
        battle.reveal([scout])
        morale.morale_check(battle, scout, sniper, Trial.SNIPER)
