"""What came of each force's and each bomber's orders, for the odds."""

from collections.abc import Iterator

from pbem.engine.orders.fields import typed
from pbem.engine.search import Prospect
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    BaseBombed,
    Ditched,
    DummyExposed,
    Harm,
    Landed,
    OrderResult,
    Result,
    Shot,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import SideOrders, area_named
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.orders.wording import the
from pbem.games.coral_sea.rules.plan import destination, make_plan
from pbem.games.coral_sea.rules.view import CoralSeaView


def prospects(theatre: Theatre, before: CoralSeaView, after: CoralSeaView) -> Iterator[Prospect]:
    plan, side = make_plan(theatre, before.known, typed(after.orders or {}, SideOrders)), after.side
    attacks = [each for each in after.happened(ActionBegan) if each.attacker != side]
    set_upon = {party.name for began in attacks for party in began.parties}
    results = {(each.unit, each.result) for each in after.happened(OrderResult)}
    exposed = {name for name, result in results if result is Result.EXPOSED}
    exposed |= {each.name for each in after.happened(DummyExposed) if each.side == side}
    ditched = {unit for each in after.happened(Ditched) for unit in each.units}
    sunk = {loss.name for loss in after.known.sunk}
    scored = {each.bomber for each in after.happened(BaseBombed) if each.roll.success}
    scored |= {each.firer for each in after.happened(Shot) if each.harm is not Harm.NONE}
    fought = {party.name for began in after.happened(ActionBegan) for party in began.parties}
    for force in plan.forces:
        path, name, end = ("forces", force.name), force.name, destination(force)
        if end is None:
            continue
        if force.is_submarine:
            yield Prospect(path, f"{name} scores a hit", any(s.name in scored for s in force.ships))
            yield Prospect(path, f"{name} is sunk", all(s.name in sunk for s in force.ships))
            continue
        if force.role is not Role.REAL and theatre.is_blind:
            yield Prospect(path, f"{name} draws a strike", (name, Result.DREW_A_STRIKE) in results)
            continue
        if force.role is not Role.REAL:
            yield Prospect(path, f"{name} is exposed", name in exposed)
            continue
        beset = "attacked" if theatre.is_blind else "intercepted or attacked"
        yield Prospect(path, f"{name} is {beset}", name in set_upon)
        if area_named(force.orders.target):
            yield Prospect(path, f"{name} finds a target", (name, Result.ATTACKED) in results)
        elif force.orders.attack or (force.has_carrier and not theatre.is_blind):
            yield Prospect(path, f"{name} fights, whoever begins it", name in fought)
        may_strike = force.air and (area_named(force.orders.target) or not theatre.is_blind)
        if may_strike and theatre.scenario.combat.steps_lost_by_a_wasted_strike:
            wasted = any(unit.name in ditched for unit in force.air)
            yield Prospect(path, f"{name} loses aircraft on a wasted strike", wasted)
        yield Prospect(path, f"{name} loses a ship", any(s.name in sunk for s in force.ships))
        if plan.is_landing(force):
            yield Prospect(path, "The landing gets ashore", bool(after.happened(Landed)))
        elif end in theatre.scoring_areas and plan.goes_on_standby(force):
            yield Prospect(path, f"We hold {the(end)}", after.known.control.get(end) == side)
    for name in (
        name for name, orders in plan.air.items() if orders.strike or area_named(orders.target)
    ):
        yield Prospect(("air", name), f"{name} scores a hit", name in scored)
