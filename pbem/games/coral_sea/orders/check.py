"""What is wrong with a plan, judged from what its side knows."""

from collections.abc import Iterator

from msgspec import UNSET

from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import folded, listed
from pbem.games.coral_sea.model.geography import Route, Theatre, port_facility
from pbem.games.coral_sea.model.orders import RETURN, STAY, SideOrders
from pbem.games.coral_sea.model.tables import Kind, Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce
from pbem.games.coral_sea.orders.blind_check import bomber_problems, target_and_search_problems
from pbem.games.coral_sea.orders.wording import the
from pbem.games.coral_sea.rules.plan import Plan, destination, make_plan
from pbem.games.coral_sea.rules.view import Known

_ANY_DISTANCE = 1000
_STAY = {"do": STAY, "with": None}


def check(theatre: Theatre, known: Known, orders: SideOrders) -> list[Problem]:
    plan = make_plan(theatre, known, orders)
    problems = list(plan.problems)
    air_names = set(map(folded, plan.air))
    for force in plan.forces:
        if folded(force.name) in air_names:
            text = f"{force.name} is the name of an air unit. Order it as one, or rename the force."
            problems.append(Problem(("forces", force.name), text))
        problems += _force_problems(plan, force)
    for unit in known.own_air:
        problems += _strike_problems(plan, unit)
    problems += _side_problems(plan)
    if theatre.is_blind:
        problems += bomber_problems(plan)
    return problems


def _problem(
    force: OwnForce, order: str, text: str, rule: str, fix: tuple[str, object] | None = None
) -> Problem:
    """`fix` is a button's label, and the value that it gives to that same order."""
    path = ("forces", force.name, order)
    return Problem(path, text, rule, fix=Fix(fix[0], path, fix[1]) if fix else UNSET)


def _force_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    if force.role is Role.WILD_CARD:
        yield from _wild_card_problems(plan, force)
    if broken_route := next(_route_problems(plan, force), None):
        yield broken_route
    elif plan.is_landing(force):
        yield from _landing_problems(plan, force)
    else:
        yield from _attack_problems(plan, force)
        yield from _ending_problems(plan, force)
    if plan.theatre.is_blind and not broken_route:
        yield from target_and_search_problems(plan, force)


def _route_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    theatre, here = plan.theatre, force.place
    if not force.orders.sail:
        return
    for area in force.orders.sail:
        if area == here:
            text = f"{force.name} is already at {area}. Name only the areas that it enters."
            yield _problem(
                force, "sail", text, "CS-10", ("Mend the route", _joined_up(plan, force))
            )
        if area not in theatre.links[here]:
            way = theatre.safest_route(here, [area], _ANY_DISTANCE, plan.enemy_bombers) or ()
            text = f"{force.name}: {area} is not next to {here}. Go by way of {listed(way[:-1])}."
            yield _problem(
                force, "sail", text, "CS-10", ("Mend the route", _joined_up(plan, force))
            )
        here = area
    cost, allowance = theatre.cost(force.place, force.orders.sail), theatre.allowance(force)
    if cost > allowance:
        text = f"{force.name} has {allowance} MP, and this route costs {cost}. Shorten it."
        yield _problem(force, "sail", text, "CS-10", _cut_to(plan, force, allowance))


def _joined_up(plan: Plan, force: OwnForce) -> list[str]:
    route: list[str] = []
    for area in force.orders.sail:
        here = route[-1] if route else force.place
        is_next = area in plan.theatre.links[here]
        way = plan.theatre.safest_route(here, [area], _ANY_DISTANCE, plan.enemy_bombers) or ()
        route += [area] if is_next else [] if area == here else way
    return route


def _cut_to(plan: Plan, force: OwnForce, points: int) -> tuple[str, list[str]]:
    """As much of its route as so many MP pay for."""
    route: Route = force.orders.sail
    while plan.theatre.cost(force.place, route) > points:
        route = route[:-1]
    return f"End its move at {route[-1] if route else force.place}", list(route)


def _spends(plan: Plan, force: OwnForce) -> str:
    return f"{force.name} spends {plan.cost(force)} of its {plan.theatre.allowance(force)} MP"


def _attack_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    theatre, start = plan.theatre, destination(force)
    if not force.orders.attack:
        return
    if start is None:
        text = f"{force.name} stays in port, so it cannot attack. Give it a route to sail first."
        yield _problem(force, "attack", text, "CS-11")
        return
    if not plan.goes_on_standby(force):
        text = f"{_spends(plan, force)}, so it cannot attack. Shorten its route to half its MP."
        label, route = _cut_to(plan, force, theatre.allowance(force) // 2)
        fix = Fix(label, ("forces", force.name, "sail"), route)
        yield Problem(("forces", force.name, "attack"), text, "CS-11", fix=fix if route else UNSET)
        return
    reach = theatre.scenario.movement.attack_allowance
    for target in force.orders.attack:
        if target in theatre.facilities and force.role is Role.REAL and not force.air:
            text = f"{force.name} has no aircraft to bomb {target} with. Name a sea area instead."
            yield _problem(force, "attack", text, "CS-38", _sparing(force, target))
        elif theatre.is_on_the_map(target) and not theatre.can_attack(start, target):
            text = (
                f"{force.name} cannot reach {target} from {start} with the {reach} MP of an "
                "attack. End its move nearer."
            )
            yield _problem(force, "attack", text, "CS-13", _sparing(force, target))


def _sparing(force: OwnForce, target: str) -> tuple[str, list[str]]:
    return f"Do not attack {target}", [each for each in force.orders.attack if each != target]


def _ending_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    end, port = destination(force), force.orders.then.port
    go_home = f"Return to {force.home}", {"do": RETURN, "with": force.home}
    if end is None:
        if port not in (None, force.home) and not _is_as_the_form_came(plan, force):
            text = (
                f"{force.name} does not leave {force.home}, so it cannot return to {port}. "
                "Sail it to a sea area first."
            )
            yield _problem(force, "then", text, "CS-17", ("Cancel the return", _STAY))
    elif port is not None:
        if port_facility(port) in plan.wrecked:
            text = f"{force.name}: the port of {port} is wrecked. Repair it, or choose another."
            fix = repairing(plan, port_facility(port))
            yield Problem(("forces", force.name, "then"), text, "CS-40", fix=fix)
    elif not plan.goes_on_standby(force):
        text = (
            f"{_spends(plan, force)}, so it cannot stay on station. "
            "End its move sooner, or have it return to port."
        )
        yield _problem(force, "then", text, "CS-12", go_home)
    elif end not in plan.theatre.scoring_areas and not force.orders.attack:
        text = (
            f"{force.name} cannot stay on station at {end}, which is not a scoring area. "
            "Sail on to one, or have it return to port."
        )
        yield _problem(force, "then", text, "CS-16", go_home)


def repairing(plan: Plan, facility: str) -> Fix:
    repairs = [name for name in plan.known.wrecked if name in (facility, *plan.orders.repair)]
    return Fix(f"Repair {facility}", ("repair",), repairs)


def _is_as_the_form_came(plan: Plan, force: OwnForce) -> bool:
    """Cancelling a suggested voyage should not oblige the player to cancel its return too."""
    return any(
        old.name == force.name and old.orders.then == force.orders.then for old in plan.known.forces
    )


def _landing_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    theatre, landing = plan.theatre, plan.theatre.scenario.landing
    group = next(each.ships for each in theatre.scenario.forces if each.name == landing.force)
    if missing := [name for name in group if name not in {ship.name for ship in force.ships}]:
        blamed = next((f for f in plan.forces if missing[0] in [s.name for s in f.ships]), force)
        blamed = blamed if force.name == landing.force else force
        text = (
            f"{blamed.name}: {listed(missing)} must sail with the landing. Keep that group whole."
        )
        yield _problem(blamed, "ships", text, "CS-53")
    routes = [
        r for r in theatre.routes(force.place, _ANY_DISTANCE) if r[-1] == theatre.landing_area
    ]
    straight = [route for route in routes if len(route) == len(routes[0])]
    if force.orders.sail not in straight:
        choices = listed((the(route[0]) for route in straight), "or")
        text = f"{force.name} must sail straight to {landing.base} in phase 1. Go by {choices}."
        safest = min(straight, key=lambda route: theatre.exposure(route, plan.enemy_bombers))
        yield _problem(force, "sail", text, "CS-53", (f"Go by {the(safest[0])}", list(safest)))
    if force.orders.attack:
        text = f"{force.name} is landing troops, and cannot attack in phase 1. Cancel the attack."
        yield _problem(force, "attack", text, "CS-53", ("Cancel the attack", []))
    if force.orders.then.port:
        text = f"{force.name} must stay on station after the landing. Cancel its return to port."
        yield _problem(force, "then", text, "CS-53", ("Stay on station", _STAY))


def _wild_card_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    escorts = plan.theatre.scenario.wild_card.escorts
    if [ship.kind for ship in force.ships] != [Kind.DESTROYER] * escorts:
        text = f"{force.name} sails with {escorts} destroyers and nothing else. Give it just those."
        yield _problem(force, "ships", text, "CS-56")


def _strike_problems(plan: Plan, unit: AirUnit) -> Iterator[Problem]:
    theatre, path = plan.theatre, ("air", unit.name, "strike")
    targets = plan.air[unit.name].strike
    if targets and not plan.can_fly(unit):
        if theatre.has_airfield(unit, plan.wrecked):
            fix = Fix(f"Replace {unit.name}", ("replace",), [*plan.orders.replace, unit.name])
            yield Problem(path, f"{unit.name} is destroyed. Replace it first.", "CS-41", fix=fix)
        else:
            text = f"{unit.name} has no working airfield. Repair one first."
            sites = (theatre.facilities[name] for name in plan.wrecked)
            airfield = next(
                each for each in sites if each.base.name == unit.base and not each.is_port
            )
            yield Problem(path, text, "CS-40", fix=repairing(plan, airfield.name))
    for target in targets:
        if theatre.is_on_the_map(target) and not theatre.reaches(unit, target):
            text = (
                f"{unit.name} has a range of {unit.counter.range} hexes, and {target} is "
                f"{theatre.distance(unit, target)} away. Choose a nearer target."
            )
            fix = Fix(f"Do not strike {target}", path, [each for each in targets if each != target])
            yield Problem(path, text, "CS-19", fix=fix)


def _side_problems(plan: Plan) -> Iterator[Problem]:
    if plan.orders.night_action and plan.known.side in plan.known.night_used:
        text = "night action: you have used it already, and have it only once. Move by day."
        yield Problem(
            ("night action",), text, "CS-35", fix=Fix("Move by day", ("night action",), False)
        )
    forces = {force.name: force for force in plan.forces}
    ahead = None
    for force in (forces[name] for name in plan.orders.sailing_order if name in forces):
        if force.orders.sail and not force.is_submarine:
            ahead = ahead or force.name
        elif force.orders.sail and ahead:
            text = (
                f"sailing order: {force.name} is a submarine, and behind {ahead} it would have "
                "to wait a phase. Put it first."
            )
            ranked = sorted(
                plan.orders.sailing_order,
                key=lambda name: not (name in forces and forces[name].is_submarine),
            )
            fix = Fix("Put submarines first", ("sailing order",), ranked)
            yield Problem(("sailing order",), text, "CS-14", fix=fix)
