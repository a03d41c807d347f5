"""What a sound plan will do if the enemy does nothing."""

from collections.abc import Iterator

from pbem.engine.orders.review import Forecast
from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.control import can_hold
from pbem.games.coral_sea.plan import Plan, destination
from pbem.games.coral_sea.scenario import Role
from pbem.games.coral_sea.units import OwnForce
from pbem.games.coral_sea.wording import the, within


def forecast(plan: Plan) -> Iterator[Forecast]:
    yield from _regrouping(plan)
    for force in plan.forces:
        yield _voyage(plan, force)
        yield from _warnings(plan, force)
    for name, orders in plan.air.items():
        if orders.strike:
            text = f"{name} strikes {listed(orders.strike, 'or else')}, and does not intercept."
            yield Forecast(("air", name), text)
    yield from _costs(plan)
    if plan.staff_order:
        unit, order = plan.staff_order
        text = (
            f"No order carries out your mission, to {plan.known.mission}, so {unit} will {order} "
            "(CS-49). Order it yourself to choose how."
        )
        yield Forecast((), text, warning=True)


def _regrouping(plan: Plan) -> Iterator[Forecast]:
    was_in = {ship.name: force.name for force in plan.known.forces for ship in force.ships}
    for force in plan.forces:
        if joining := [ship.name for ship in force.ships if was_in[ship.name] != force.name]:
            sources = listed(dict.fromkeys(was_in[name] for name in joining))
            text = f"{force.name} takes {listed(joining)} from {sources}."
            yield Forecast(("forces", force.name, "ships"), text)


def _voyage(plan: Plan, force: OwnForce) -> Forecast:
    path, end = ("forces", force.name), destination(force)
    if end is None:
        return Forecast(path, f"{force.name} stays in port at {force.home}.")
    cost, allowance = plan.cost(force), plan.theatre.allowance(force)
    standby = plan.goes_on_standby(force)
    route = force.orders.sail
    steps = [
        f"sails to {the(end)} for {cost} of {allowance} MP" if route else f"waits {within(end)}"
    ]
    steps.append("goes on Standby" if standby else "is past half its MP")
    if plan.is_landing(force):
        steps.append("lands its troops")
    if force.orders.attack:
        steps.append(f"attacks {listed(force.orders.attack, 'or else')} if it can")
    known = plan.known
    held = known.control.get(end) == known.side
    counts = standby and end in plan.theatre.scoring_areas
    holds = counts and can_hold(force, phase=known.phase, already_held=held)
    if holds:
        steps.append("holds the area" if held else "claims the area")
    port = force.orders.then.port
    steps.append(f"returns to {port}" if port else "stays on station")
    figures = {
        "ends at": end,
        "cost": cost,
        "allowance": allowance,
        "standby": standby,
        "holds": holds,
    }
    return Forecast(path, f"{force.name} {listed(steps)}.", figures)


def _warnings(plan: Plan, force: OwnForce) -> Iterator[Forecast]:
    path, route = ("forces", force.name), force.orders.sail
    if force.role is Role.WILD_CARD:
        yield Forecast(path, f"{force.name} holds no area unless contact turns it up (CS-56).")
    if force.name == plan.defender and force.orders.attack:
        text = f"{force.name} is on the defend mission, and attacks only in its own area (CS-52)."
        yield Forecast(path, text, warning=True)
    bombers = plan.theatre.exposure(route, plan.enemy_bombers)
    if bombers and force.is_real_surface and not plan.orders.night_action:
        cover = "" if force.air else ", with no fighters of its own"
        text = f"{force.name} comes within range of {counted(bombers, 'enemy bomber')}{cover}."
        yield Forecast(path, text, {"bombers": bombers}, warning=not force.air)


def _costs(plan: Plan) -> Iterator[Forecast]:
    points, orders = plan.theatre.scenario.points, plan.orders
    for facility in orders.repair:
        yield Forecast(("repair",), f"{facility} is repaired, for {points.repair}.")
    for facility in plan.wrecked:
        own = plan.theatre.facilities[facility].base.side == plan.known.side
        if own and facility not in plan.known.overdue:
            text = f"Leaving {facility} wrecked gives the enemy {points.unrepaired} points (CS-45)."
            yield Forecast(("repair",), text, warning=True)
    for bomber in orders.replace:
        yield Forecast(("replace",), f"{bomber} is replaced, for {points.replacement}.")
    if orders.night_action:
        yield Forecast(("night action",), "Your ships move by night, which they can do only once.")
