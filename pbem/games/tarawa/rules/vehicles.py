"""Passengers, bogs and wrecks (TA-27, TA-31, TA-B8, TA-B9)."""

from pbem.engine.dice import Roll
from pbem.games.tarawa.model.events import Fate, Trial
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules.battle import Battle


def passengers(battle: Battle, carrier: Unit) -> list[Unit]:
    if not carrier.is_vehicle:
        return []
    return [unit for unit in battle.state.force(carrier.side) if unit.aboard == carrier.name]


def unload(battle: Battle, carrier: Unit) -> None:
    """Passengers get down beyond any wire that their LVT has driven into."""
    if not (riders := passengers(battle, carrier)):
        return
    afoot = sum(
        u.half_squads for u in battle.state.units_in(carrier.at, carrier.side) if u.is_on_foot
    )
    room = 2 * battle.scenario.movement.squads_in_a_hex - afoot
    if sum(unit.half_squads for unit in riders) > room:
        battle.hinder(carrier, Order.UNLOAD, Barred(Why.FULL, "TA-G24", carrier.at))
        return
    battle.befall(carrier, Fate.UNLOADED)
    for unit in riders:
        unit.aboard = None


def bog_check(battle: Battle, vehicle: Unit, modifier: int) -> None:
    roll = battle.roll("bog", vehicle.name).plus(modifier)
    roll = roll.needing(at_most=battle.scenario.movement.bogs_on - 1)
    battle.befall(vehicle, Fate.UNCHANGED if roll.success else Fate.BOGGED, Trial.BOG, roll)
    if not roll.success:
        vehicle.going = Going.BOGGED


def try_to_free(battle: Battle, vehicle: Unit) -> None:
    frees = battle.scenario.movement.frees_up_to
    roll = battle.roll("freeing", vehicle.name, dice=1).plus(vehicle.going is Going.MIRED)
    roll = roll.needing(at_most=frees)
    if roll.success:
        vehicle.going, fate = Going.FREE, Fate.FREED
    elif roll.total == frees + 1:
        vehicle.going, fate = Going.MIRED, Fate.MIRED
    else:
        vehicle.going, fate = Going.IMMOBILISED, Fate.IMMOBILISED
    battle.befall(vehicle, fate, Trial.FREEING, roll)


def wreck(battle: Battle, vehicle: Unit, trial: Trial, roll: Roll, *, burns: bool = False) -> None:
    battle.befall(vehicle, Fate.BURNED if burns else Fate.DESTROYED, trial, roll)
    survival = battle.island.chassis(vehicle).survival
    for unit in passengers(battle, vehicle):
        escape = None if burns else battle.roll("survival", unit.name).needing(at_most=survival)
        unit.aboard, unit.lost = None, not (escape and escape.success)
        battle.befall(unit, Fate.KILLED if unit.lost else Fate.UNCHANGED, Trial.SURVIVAL, escape)
    vehicle.lost = True
