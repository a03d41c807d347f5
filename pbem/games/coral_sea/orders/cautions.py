"""Warnings about a force's orders for battle, and about the mission."""

from collections.abc import Iterator

from pbem.engine.canonical import plain
from pbem.engine.orders.review import Fix, Forecast, needless_order
from pbem.games.coral_sea.model.orders import ForceOrders, Withdraw
from pbem.games.coral_sea.model.tables import Kind, MissionKind, Role
from pbem.games.coral_sea.model.units import OwnForce
from pbem.games.coral_sea.rules.missions import forces_on_mission, mission_targets
from pbem.games.coral_sea.rules.plan import Plan, destination

_USUAL = {**plain(ForceOrders()), "close": False}


def battle_cautions(plan: Plan, force: OwnForce) -> Iterator[Forecast]:
    if not force.is_real_surface or destination(force) is None:
        return
    combat, path = plan.theatre.scenario.combat, ("forces", force.name)
    if force.orders.withdraw is Withdraw.NEVER:
        cannot_reply = combat.air_rounds or not force.has(Kind.CRUISER)
        plight = "once its aircraft are lost" if force.air else "with no aircraft of its own"
        reply = ", and may have nothing to shoot at" if cannot_reply or force.air else ""
        text = (
            f"{force.name} never withdraws, so it stays under air attack even {plight}{reply} "
            "(CS-34). Have it withdraw when outmatched, unless the area is worth the ships."
        )
        fix = Fix("Withdraw when outmatched", (*path, "withdraw"), Withdraw.WHEN_OUTMATCHED.value)
        yield Forecast((*path, "withdraw"), text, warning=True, fix=fix)
    if force.orders.close is True:
        text = (
            f"{force.name} closes to gun range in a carrier battle, and is bombed at "
            f"{combat.bombing_a_force_that_closes:+} (CS-67)."
        )
        if force.has(Kind.CRUISER):
            yield Forecast((*path, "close"), text)
        else:
            fix = Fix("Keep its distance", (*path, "close"), False)
            text += " It has no cruiser to gain by that."
            yield Forecast((*path, "close"), text, warning=True, fix=fix)


def needless_orders(plan: Plan, force: OwnForce) -> Iterator[Forecast]:
    """A force keeps its orders when its ships have gone, so only a change to one is remarked."""
    was = next((each for each in plan.known.forces if each.name == force.name), None)
    causes = (
        {} if force.has_carrier or (was and was.has_carrier) else {"fighters": "has no carrier"}
    )
    if force.role is Role.DUMMY:
        causes |= dict.fromkeys(("intercept", "withdraw", "prefer", "close"), "never fights")
    elif force.is_submarine:
        causes |= dict.fromkeys(("withdraw", "close"), "fires one salvo and dives")
    before, now = (_USUAL | plain(each.orders) if each else _USUAL for each in (was, force))
    for order, cause in causes.items():
        if now[order] != before[order]:
            yield needless_order(("forces", force.name, order), cause, before[order])


def mission_cautions(plan: Plan, leaving: set[str]) -> Iterator[Forecast]:
    """`leaving` names the forces whose attack would take them out of their area."""
    mission = plan.known.mission
    if mission is None:
        return
    if plan.staff_order:
        yield _staff_order(plan, *plan.staff_order)
    elif mission.kind is MissionKind.AIRSTRIKE:
        yield from _put_off(plan, mission_targets(plan, mission))
    elif (forces := forces_on_mission(plan, mission)) and all(f.name in leaving for f in forces):
        name = forces[0].name
        text = (
            f"{name} leaves its area to attack, which puts your mission at risk (CS-49). "
            "Have it attack only where it is."
        )
        path = ("forces", name, "attack")
        fix = Fix("Attack only in its own area", path, [destination(forces[0])])
        yield Forecast(path, text, warning=True, fix=fix)


def _staff_order(plan: Plan, chosen: str, order: str) -> Forecast:
    mission = plan.known.mission
    assert mission is not None
    cause = f"No order carries out your mission, to {mission}"
    if chosen not in plan.air:
        path: tuple[str, ...] = ("forces", chosen)
        field, targets = "attack", next(f.orders.attack for f in plan.forces if f.name == chosen)
        listed_already = plan.orders.forces[chosen].attack
    else:
        path, field, targets = ("air", chosen), "strike", plan.air[chosen].strike
        listed_already = plan.orders.air[chosen].strike
    fix = None
    if not set(listed_already).isdisjoint(mission_targets(plan, mission)):
        cause = f"No unit has your mission, to {mission}, as its first target"
        fix = Fix("Put the mission first", (*path, field), list(targets))
    text = f"{cause}, so {chosen} will {order} (CS-49). Order it yourself to choose how."
    given = plan.orders.forces[chosen].sail if chosen not in plan.air else ()
    if given and given != next(f.orders.sail for f in plan.forces if f.name == chosen):
        text = (
            f"{cause}, so {chosen} will {order}, in place of the route that you gave it (CS-49). "
            "To keep that route, send another force on the mission."
        )
    return Forecast(path if fix or chosen not in plan.air else (), text, warning=True, fix=fix)


def _put_off(plan: Plan, wanted: list[str]) -> Iterator[Forecast]:
    """Where missions do not bind, another target may be attacked in place of the mission's."""
    lists = {("forces", force.name, "attack"): force.orders.attack for force in plan.forces}
    lists |= {("air", name, "strike"): orders.strike for name, orders in plan.air.items()}
    on_it = {path: each for path, each in lists.items() if not set(each).isdisjoint(wanted)}
    if on_it and not any(targets[0] in wanted for targets in on_it.values()):
        path, targets = next(iter(on_it.items()))
        text = f"{path[1]} goes for {targets[0]} ahead of your mission, and may not fly it (CS-49)."
        first = sorted(targets, key=lambda target: target not in wanted)
        yield Forecast(path, text, warning=True, fix=Fix("Put the mission first", path, first))
