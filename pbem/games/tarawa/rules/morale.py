"""What fire does to men: checks, breaking, step losses and casualties (TA-49, TA-B6, TA-B7)."""

from collections.abc import Sequence

from pbem.engine.dice import Roll
from pbem.games.tarawa.model.events import Fate, Trial
from pbem.games.tarawa.model.scenario import JAPAN
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.model.tables import Result
from pbem.games.tarawa.rules.battle import Battle

BOXCARS = 12
STUNNED_FOR = 2
"""A stunned crew recovers when the next turn ends."""


def suffer(battle: Battle, units: Sequence[Unit], margin: int, *, blast: bool = False) -> None:
    """Apply a result of the fire table. A `blast` that kills a gun's crew wrecks the gun."""
    result = battle.scenario.fire.result(margin)
    if result is Result.NONE:
        return
    battle.reveal(units)
    units = sorted(
        (u for u in units if not u.lost), key=lambda unit: (not unit.is_leader, unit.type)
    )
    leaders = [unit for unit in units if unit.is_leader and not unit.broken]
    if result is Result.KILL:
        for unit in units if blast else ():
            abandon_gun(battle, unit)
        for _ in range(min(len(units), battle.scenario.fire.killed(margin))):
            units.remove(victim := battle.pick(units))
            kill(battle, victim)
        for unit in units:
            _fail(battle, unit)
    elif result is Result.PIN_CHECK:
        for unit in units:
            pin_check(battle, unit)
    else:
        if result is Result.CASUALTY and units:
            reduce(battle, battle.pick(units))
        for unit in units:
            morale_check(battle, unit, result.check_modifier)
    for leader in leaders:
        if leader.lost or leader.broken:
            _check_for_leader_loss(battle, leader)


def leader_with(battle: Battle, unit: Unit) -> Unit | None:
    """A leader who is still concealed helps nobody, since the dice would give him away."""
    if unit.is_leader or unit.is_vehicle:
        return None
    near = battle.state.units_in(unit.at, unit.side)
    return battle.island.best_leader(u for u in near if u.aboard == unit.aboard and not u.concealed)


def morale_of(battle: Battle, unit: Unit, leader: Unit | None) -> int:
    rating = battle.island.rating(unit)
    inspired = unit.side == JAPAN and leader is not None
    return (rating.broken_morale if unit.broken else rating.morale) - unit.wounded + inspired


def _test(battle: Battle, unit: Unit, trial: Trial, modifier: int) -> Roll:
    leader = leader_with(battle, unit)
    modifier += battle.island.leadership(leader) if leader else 0
    roll = battle.roll(trial.value, unit.name).plus(modifier)
    return roll.needing(at_most=morale_of(battle, unit, leader))


def never_pins(unit: Unit) -> bool:
    return unit.side == JAPAN and unit.is_leader


def pin_check(battle: Battle, unit: Unit) -> None:
    if unit.can_act and not (unit.pinned or never_pins(unit)):
        roll = _test(battle, unit, Trial.PIN, 0)
        unit.pinned = not roll.success
        battle.befall(unit, Fate.PINNED if unit.pinned else Fate.UNCHANGED, Trial.PIN, roll)


def morale_check(battle: Battle, unit: Unit, modifier: int, trial: Trial = Trial.MORALE) -> None:
    if unit.lost:
        return
    roll = _test(battle, unit, trial, modifier)
    if not roll.success or sum(roll.faces) == BOXCARS:
        _fail(battle, unit, trial, roll)
        return
    can_pin = not never_pins(unit) and (trial is Trial.INTERDICTION or not unit.broken)
    pins = can_pin and not unit.pinned and roll.total == roll.at_most
    unit.pinned = unit.pinned or pins
    battle.befall(unit, Fate.PINNED if pins else Fate.UNCHANGED, trial, roll)


def _fail(battle: Battle, unit: Unit, trial: Trial | None = None, roll: Roll | None = None) -> None:
    worst = roll is not None and sum(roll.faces) == BOXCARS
    lesser = battle.island.rating(unit).steps_to
    if unit.is_vehicle:
        unit.stunned = STUNNED_FOR
        battle.befall(unit, Fate.STUNNED, trial, roll)
    elif never_pins(unit):
        unit.lost, unit.wounded = worst or unit.wounded, True
        battle.befall(unit, Fate.KILLED if unit.lost else Fate.WOUNDED, trial, roll)
    elif unit.broken:
        reduce(battle, unit, trial, roll)
    elif lesser:
        battle.befall(unit, Fate.STEPPED_DOWN, trial, roll)
        _become(battle, unit, lesser)
        if worst:
            reduce(battle, unit)
    else:
        unit.broken, unit.desperate, unit.pinned = True, True, False
        battle.befall(unit, Fate.BROKEN, trial, roll)
        # Only once, though a wader rolls 12 (TA-G15).
        if worst or battle.island.is_wading(unit):
            reduce(battle, unit)


def reduce(
    battle: Battle, unit: Unit, trial: Trial | None = None, roll: Roll | None = None
) -> None:
    """Casualty reduction."""
    if lesser := battle.island.rating(unit).reduces_to:
        battle.befall(unit, Fate.REDUCED, trial, roll)
        _become(battle, unit, lesser)
    elif unit.is_leader:
        battle.befall(unit, Fate.WOUNDED, trial, roll)
        wound = battle.roll("wound", unit.name, dice=1).plus(unit.wounded)
        wound = wound.needing(at_most=battle.scenario.morale.wound_kills_from - 1)
        unit.wounded, unit.lost = True, not wound.success
        battle.befall(unit, Fate.KILLED if unit.lost else Fate.UNCHANGED, Trial.WOUND, wound)
    else:
        kill(battle, unit, trial, roll)


def kill(battle: Battle, unit: Unit, trial: Trial | None = None, roll: Roll | None = None) -> None:
    """A vehicle loses only its machine-gunners."""
    battle.befall(unit, Fate.SILENCED if unit.is_vehicle else Fate.KILLED, trial, roll)
    if unit.is_vehicle:
        unit.weapons = [weapon for weapon in unit.weapons if battle.island.design(weapon).kill]
    else:
        unit.lost = True


def abandon_gun(battle: Battle, crew: Unit) -> None:
    if battle.island.has_emplaced_gun(crew):
        battle.befall(crew, Fate.RUINED, weapon=crew.weapons[0].type)
        crew.weapons, crew.facing = [], None


def _become(battle: Battle, unit: Unit, lesser: str) -> None:
    unit.type, unit.kind = lesser, battle.island.types[lesser].kind


def _check_for_leader_loss(battle: Battle, leader: Unit) -> None:
    rating = battle.island.rating(leader)
    for unit in battle.state.units_in(leader.at, leader.side):
        is_with_him = unit.is_infantry and unit.aboard == leader.aboard and not unit.concealed
        if is_with_him and battle.island.rating(unit).morale < rating.morale:
            if leader.lost and leader.side != JAPAN:
                morale_check(battle, unit, -rating.leadership)
            else:
                pin_check(battle, unit)
