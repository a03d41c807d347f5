"""Missions: rolling one, and making sure that the plan carries it out (CS-49 to CS-52)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from pbem.engine.dice import Dice, Roll
from pbem.engine.prose import listed
from pbem.games.coral_sea.model.geography import Route, Theatre, port_facility
from pbem.games.coral_sea.model.orders import RETURN, SideOrders, Then
from pbem.games.coral_sea.model.tables import Mission, MissionKind
from pbem.games.coral_sea.model.units import OwnForce, air_strength, gun_strength
from pbem.games.coral_sea.rules.plan import Plan, destination
from pbem.games.coral_sea.rules.view import Known


def roll_mission(
    theatre: Theatre, known: Known, used: list[Mission], dice: Dice
) -> tuple[Mission | None, tuple[Roll, ...]]:
    """Roll until the result is one that is neither used nor impossible."""
    table = theatre.scenario.missions[known.side]
    as_it_stands = Plan(theatre, known, SideOrders({}, repair=known.wrecked), list(known.forces))
    unused = [each for each in table if each.kind is MissionKind.CLAIM or each not in used]
    first = next((each for each in unused if _is_possible(as_it_stands, each)), None)
    if first is None or all(each.kind is MissionKind.CLAIM for each in unused):
        return first, ()
    rolls = []
    for attempt in count():
        mission, roll = dice.pick(table, "mission", known.side, attempt)
        rolls.append(roll)
        if mission == first or (mission in unused and _is_possible(as_it_stands, mission)):
            break
    return mission, tuple(rolls)


def enforce_mission(plan: Plan) -> None:
    """Add the least disruptive order that carries out the mission, if no order does."""
    mission = plan.known.mission
    if mission is None:
        return
    if not (forces_on_mission(plan, mission) or _has_bomber_on_mission(plan, mission)):
        _add_staff_order(plan, mission)
    if mission.kind is MissionKind.DEFEND and (defenders := forces_on_mission(plan, mission)):
        plan.defender = min(defenders, key=lambda force: bool(force.orders.attack)).name


def mission_areas(plan: Plan, mission: Mission) -> list[str]:
    """Where a force must end its move for a claim or a defence, or attack from for an airstrike."""
    if mission.kind is MissionKind.CLAIM:
        return [area for area in plan.theatre.scoring_areas if area not in plan.known.control]
    if plan.theatre.scenario.landing.base in mission.bases and not plan.known.landed:
        return []
    return plan.theatre.adjoining(*mission.bases)


def mission_targets(plan: Plan, mission: Mission) -> list[str]:
    if mission.kind is not MissionKind.AIRSTRIKE:
        return []
    theatre = plan.theatre
    enemy = theatre.enemies[plan.known.side]
    targets = theatre.targets(enemy, landed=plan.known.landed)
    return [name for name in targets if theatre.facilities[name].base.name in mission.bases]


def _is_possible(plan: Plan, mission: Mission) -> bool:
    return any(_bomber_options(plan, mission)) or any(_force_options(plan, mission))


def _is_suited(force: OwnForce, mission: Mission) -> bool:
    """Submarines and dummies have no part in missions (CS-51)."""
    if mission.kind is MissionKind.AIRSTRIKE:
        return bool(force.air)
    return force.is_real_surface and (mission.kind is MissionKind.DEFEND or force.has_carrier)


def forces_on_mission(plan: Plan, mission: Mission) -> list[OwnForce]:
    ready = [f for f in plan.forces if _is_suited(f, mission) and plan.goes_on_standby(f)]
    if mission.kind is MissionKind.AIRSTRIKE:
        targets = mission_targets(plan, mission)
        return [
            force
            for force in ready
            if any(
                _can_raid(plan, force, each)
                for each in _binding(plan, force.orders.attack)
                if each in targets
            )
        ]
    areas = mission_areas(plan, mission)
    return [force for force in ready if destination(force) in areas]


def _can_raid(plan: Plan, force: OwnForce, facility: str) -> bool:
    start = destination(force)
    return start is not None and plan.theatre.can_attack(start, facility)


def _has_bomber_on_mission(plan: Plan, mission: Mission) -> bool:
    targets = mission_targets(plan, mission)
    return any(
        each in targets for given in plan.air.values() for each in _binding(plan, given.strike)
    )


def _binding(plan: Plan, targets: tuple[str, ...]) -> tuple[str, ...]:
    """Those of a unit's targets that can meet a mission. A later one may never be flown (CS-69)."""
    return targets[:1] if plan.theatre.scenario.binding_missions else targets


def _bomber_options(plan: Plan, mission: Mission) -> Iterator[tuple[str, list[str]]]:
    targets = mission_targets(plan, mission)
    for unit in plan.known.own_air if targets else ():
        reached = [each for each in targets if plan.theatre.reaches(unit, each)]
        if unit.is_bomber and reached and plan.can_fly(unit):
            yield unit.name, reached


@dataclass(frozen=True)
class _Option:
    force: OwnForce
    sail: Route
    attack: tuple[str, ...]


def _force_options(plan: Plan, mission: Mission) -> Iterator[_Option]:
    theatre = plan.theatre
    targets = tuple(mission_targets(plan, mission))
    goals = theatre.raiding_areas(targets) if targets else mission_areas(plan, mission)
    for force in plan.forces:
        if not _is_suited(force, mission):
            continue
        if plan.goes_on_standby(force) and destination(force) in goals:
            yield _Option(force, force.orders.sail, targets)
            continue
        budget = theatre.allowance(force) // 2
        route = theatre.safest_route(force.place, goals, budget, plan.enemy_bombers)
        if route is not None:
            yield _Option(force, route, targets)


def _add_staff_order(plan: Plan, mission: Mission) -> None:
    if bombers := list(_bomber_options(plan, mission)):
        name, targets = min(bombers, key=lambda option: _diversion(plan, *option))
        rest = (each for each in plan.air[name].strike if each not in targets)
        plan.air[name] = replace(plan.air[name], strike=(*targets, *rest))
        plan.staff_order = name, f"strike {listed(mission.bases, 'or')}"
    elif options := list(_force_options(plan, mission)):
        _send_force(plan, mission, min(options, key=lambda option: _disruption(plan, option)))


def _diversion(plan: Plan, bomber: str, targets: list[str]) -> tuple[bool, bool]:
    """Least for a bomber that has the target on its list already, and then for an idle one."""
    strike = plan.air[bomber].strike
    return set(targets).isdisjoint(strike), bool(strike)


def _disruption(plan: Plan, option: _Option) -> tuple[bool, int, int]:
    force = option.force
    overrides = bool(force.orders.sail) and force.orders.sail != option.sail
    exposure = plan.theatre.exposure(option.sail, plan.enemy_bombers)
    return overrides, exposure, gun_strength(force.ships) + air_strength(force.ships)


def _send_force(plan: Plan, mission: Mission, option: _Option) -> None:
    force = option.force
    rest = (target for target in force.orders.attack if target not in option.attack)
    force.orders = replace(force.orders, sail=option.sail, attack=(*option.attack, *rest))
    if force.orders.then.port is None and destination(force) not in plan.theatre.scoring_areas:
        ports = (force.home, *plan.theatre.ports(force.side))
        port = next((each for each in ports if port_facility(each) not in plan.wrecked), force.home)
        force.orders = replace(force.orders, then=Then(RETURN, port))
    steps = [f"sail to {' then '.join(option.sail)}" if option.sail else f"hold at {force.place}"]
    if option.attack:
        steps.append(f"raid {listed(mission.bases, 'or')}")
    plan.staff_order = force.name, listed(steps)
