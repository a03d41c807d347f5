"""What a sound plan will do if the enemy does nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.model.geography import Route, Theatre
from pbem.games.coral_sea.model.orders import SideOrders
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce
from pbem.games.coral_sea.orders.blind_check import evening, land_air_and_radio, morning
from pbem.games.coral_sea.orders.cautions import battle_cautions, mission_cautions, needless_orders
from pbem.games.coral_sea.orders.check import repairing
from pbem.games.coral_sea.orders.wording import cost_of_a_wasted_strike, the, within
from pbem.games.coral_sea.rules.control import can_hold
from pbem.games.coral_sea.rules.missions import enforce_mission
from pbem.games.coral_sea.rules.plan import Plan, destination, make_plan
from pbem.games.coral_sea.rules.view import Known


def forecast(theatre: Theatre, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    plan = make_plan(theatre, known, orders)
    enforce_mission(plan)
    yield from _regrouping(plan)
    leaving = set()
    for force in plan.forces:
        attack = _attack(plan, force)
        if attack and attack.route:
            leaving.add(force.name)
        voyage = _voyage(plan, force, attack)
        if theatre.is_blind:
            yield from (*morning(plan, force), voyage, *evening(plan, force))
        else:
            yield voyage
            for text, is_warning in _remarks(plan, force, attack):
                yield Forecast(("forces", force.name), text, warning=is_warning)
        yield from battle_cautions(plan, force)
        yield from needless_orders(plan, force)
    for unit in plan.known.own_air:
        if plan.air[unit.name].strike:
            yield _strike(plan, unit)
    if theatre.is_blind:
        yield from land_air_and_radio(plan)
    yield from _costs(plan)
    yield from mission_cautions(plan, leaving)


def _regrouping(plan: Plan) -> Iterator[Forecast]:
    was_in = {ship.name: force.name for force in plan.known.forces for ship in force.ships}
    for force in plan.forces:
        if joining := [ship.name for ship in force.ships if was_in[ship.name] != force.name]:
            sources = listed(dict.fromkeys(was_in[name] for name in joining))
            text = f"{force.name} takes {listed(joining)} from {sources}."
            yield Forecast(("forces", force.name, "ships"), text)


@dataclass(frozen=True)
class _Attack:
    target: str
    route: Route


def _where_now(plan: Plan, target: str) -> str | None:
    """The area or standing facility that a target means, with the enemy where it is now."""
    if target in plan.theatre.facilities:
        return None if target in plan.known.wrecked else target
    return next((c.area for c in plan.known.contacts if target in (c.name, c.area)), None)


def _attack(plan: Plan, force: OwnForce) -> _Attack | None:
    theatre, start = plan.theatre, destination(force)
    reach = 0 if force.name == plan.defender else theatre.scenario.movement.attack_allowance
    for target in force.orders.attack:
        if start and (place := _where_now(plan, target)):
            route = theatre.safest_route(
                start, theatre.attack_areas(place), reach, plan.enemy_bombers
            )
            if route is not None:
                return _Attack(target, route)
    return None


def _voyage(plan: Plan, force: OwnForce, attack: _Attack | None) -> Forecast:
    path, end, known = ("forces", force.name), destination(force), plan.known
    if end is None:
        return Forecast(path, f"{force.name} stays in port at {force.home}.")
    cost, allowance = plan.cost(force), plan.theatre.allowance(force)
    standby, sails = plan.goes_on_standby(force), force.orders.sail
    steps = [
        f"sails to {the(end)} for {cost} of {allowance} MP" if sails else f"waits {within(end)}"
    ]
    steps.append("goes on Standby" if standby else "is past half its MP")
    if plan.is_landing(force):
        steps.append("lands its troops")
    if attack and attack.route:
        end = attack.route[-1]
        steps.append(f"moves on to {the(end)}")
    if attack:
        steps.append(f"attacks {attack.target}")
    held = known.control.get(end) == known.side
    can_stay = standby and end in plan.theatre.scoring_areas and force.role is not Role.WILD_CARD
    holds = can_stay and can_hold(force, phase=known.phase, already_held=held)
    holds = holds and not (plan.theatre.is_blind and force.orders.then.port)
    if holds:
        is_contested = any(contact.area == end for contact in known.contacts)
        proviso = " if the enemy is driven out" if is_contested else ""
        steps.append(f"{'holds' if held else 'claims'} the area{proviso}")
    port = force.orders.then.port or (None if can_stay else force.home)
    steps.append(f"returns to {port}" if port else "stays on station")
    figures = {
        "ends at": end,
        "cost": cost,
        "allowance": allowance,
        "standby": standby,
        "holds": holds,
    }
    way = (force.place, *sails, *(attack.route if attack else ()))
    aim = (
        (end, attack.target if attack else force.orders.attack[0]) if force.orders.attack else None
    )
    text = f"{force.name} {listed(steps)}."
    return Forecast(path, text, figures, way=way if way[1:] else (), aim=aim, back_to=port or "")


def _remarks(plan: Plan, force: OwnForce, attack: _Attack | None) -> Iterator[tuple[str, bool]]:
    """Further notes on a force's orders, each with whether it is a warning."""
    known, name, start = plan.known, force.name, destination(force)
    onward = attack.route if attack else ()
    exposed = (*(() if plan.orders.night_action else force.orders.sail), *onward)
    if force.role is Role.WILD_CARD:
        yield f"{name} holds no area, and is withdrawn, unless contact turns it up (CS-56).", False
    if name == plan.defender and force.orders.attack:
        text = f"{name} is on the defend mission, and attacks only in its own area (CS-52)."
        yield f"{text} Let another force defend, to free it.", True
    elif force.orders.attack and not attack:
        yield (
            f"{name} attacks {listed(force.orders.attack, 'or')} only if in reach by then.",
            False,
        )
    if force.is_submarine and (hunters := plan.theatre.exposure(exposed[-1:], plan.enemy_bombers)):
        yield (
            f"{name} ends its move where {counted(hunters, 'enemy bomber')} can hunt it (CS-21). "
            "End it out of their range to stay unseen.",
            True,
        )
    if not force.is_real_surface:
        return
    if attack and force.air and plan.theatre.scenario.combat.carriers_rearm:
        yield f"{name} will be rearming after its strike, whatever that finds (CS-68).", False
    if attack and force.air and (waste := cost_of_a_wasted_strike(plan.theatre, "a dummy")):
        yield waste, False
    if bombers := plan.theatre.exposure(exposed, plan.enemy_bombers):
        cover = (
            "" if force.air else ", with no fighters of its own. Go round, or send a dummy first"
        )
        yield (
            f"{name} comes within range of {counted(bombers, 'enemy bomber')}{cover}.",
            not force.air,
        )
    if in_the_way := [contact.name for contact in known.contacts if contact.area in exposed]:
        text = f"{name} can be intercepted by {listed(in_the_way)}, striking first (CS-18)."
        yield f"{text} Go round, or send a dummy first.", True
    others = (each for each in plan.forces if each is not force and each.is_real_surface)
    is_covered = any(destination(each) == start for each in others)
    if start and onward and known.control.get(start) == known.side and not is_covered:
        text = f"{name} gives up {the(start)} by leaving it to attack (CS-42)."
        yield f"{text} Leave a ship there in a force of its own to keep it.", True


def _strike(plan: Plan, unit: AirUnit) -> Forecast:
    path, targets = ("air", unit.name), plan.air[unit.name].strike
    places = ((target, _where_now(plan, target)) for target in targets)
    first = next((t for t, place in places if place and plan.theatre.reaches(unit, place)), None)
    if first:
        text = f"{unit.name} strikes {first}, and does not intercept."
        return Forecast(path, text, aim=(unit.base, first))
    text = f"{unit.name} has no target in range as things stand, yet does not intercept (CS-19)."
    fix = Fix("Intercept instead", (*path, "strike"), [])
    text += " Cancel the strike, unless you expect one."
    return Forecast(path, text, warning=True, aim=(unit.base, targets[0]), fix=fix)


def _costs(plan: Plan) -> Iterator[Forecast]:
    points, orders = plan.theatre.scenario.points, plan.orders
    for facility in orders.repair:
        yield Forecast(("repair",), f"{facility} is repaired, for {points.repair}.")
    for facility in plan.wrecked:
        own = plan.theatre.facilities[facility].base.side == plan.known.side
        if own and facility not in plan.known.overdue:
            text = f"Leaving {facility} wrecked gives the enemy {points.unrepaired} points (CS-45)."
            text += f" Repairing it costs {-points.repair}."
            yield Forecast(("repair",), text, warning=True, fix=repairing(plan, facility))
    for bomber in orders.replace:
        yield Forecast(("replace",), f"{bomber} is replaced, for {points.replacement}.")
    if orders.night_action:
        yield Forecast(("night action",), "Your ships move by night, which they can do only once.")
