"""Keeping every unit on the map in one force (AT-80)."""

from collections.abc import Collection
from itertools import count

from msgspec.structs import replace

from pbem.engine.prose import matching
from pbem.games.atlantic.model.orders import ForceOrders, Target, When
from pbem.games.atlantic.model.state import Navy, Unit
from pbem.games.atlantic.model.terms import Alliance, Arm
from pbem.games.atlantic.model.theatre import Theatre


def usual_orders(alliance: Alliance, arm: Arm = Arm.SHIPS) -> ForceOrders:
    if alliance is Alliance.AXIS:
        return ForceOrders(hunt=When.CONVOYS, target=Target.CONVOYS, arm=arm)
    return ForceOrders(arm=arm)


def enlist(theatre: Theatre, navy: Navy, force: str, unit: str) -> None:
    orders = navy.orders.forces[force]
    units = sorted((*orders.units, unit), key=theatre.seniority.__getitem__)
    navy.orders.forces[force] = replace(orders, units=tuple(units))


def remove_from_map(navy: Navy, unit: Unit) -> None:
    """Its force stays, even if empty, so that its orders are there for reinforcements."""
    force = navy.orders.force_of(unit.name)
    orders = navy.orders.forces[force]
    navy.units.remove(unit)
    left = tuple(name for name in orders.units if name != unit.name)
    navy.orders.forces[force] = replace(orders, units=left)


def assign_to_force(theatre: Theatre, navy: Navy, unit: str, taken: Collection[str]) -> str:
    """Put a new unit in the smallest force of its arm, busy ones first. Gives its name."""
    arm = theatre.arm(unit)
    choices = [
        (not (orders.patrol or orders.cover), len(orders.units), name)
        for name, orders in navy.orders.forces.items()
        if orders.arm is arm and orders.reinforce
    ]
    force = min(choices)[-1] if choices else create_force(theatre, navy, arm, taken)
    enlist(theatre, navy, force, unit)
    return force


def create_force(theatre: Theatre, navy: Navy, arm: Arm, taken: Collection[str]) -> str:
    """A force with no orders, under a name that neither partner is using."""
    stem = f"{theatre.scenario.powers[navy.power].adjective} {arm}"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    name = next(each for each in names if not matching(each, taken))
    navy.orders.forces[name] = usual_orders(navy.power.alliance, arm)
    return name
