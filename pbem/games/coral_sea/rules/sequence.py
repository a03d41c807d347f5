"""The sequence of play (CS-1, CS-3, CS-4)."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.games.coral_sea.model.events import (
    CoralSeaEvent,
    InitiativeRolled,
    MissionEnded,
    MissionGiven,
    OrderResult,
    Reason,
    Result,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import Intercept, SideOrders, Then
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Arrival, MissionKind
from pbem.games.coral_sea.model.units import AirUnit, Force
from pbem.games.coral_sea.rules.action import CarriersLost
from pbem.games.coral_sea.rules.attacks import attack, fight_at_dawn
from pbem.games.coral_sea.rules.contact import (
    name_contact,
    put_away_wild_card,
    reconnoitre,
    transfer_contact_names,
)
from pbem.games.coral_sea.rules.control import check_control, score_control
from pbem.games.coral_sea.rules.missions import enforce_mission, mission_areas, roll_mission
from pbem.games.coral_sea.rules.movement import draw_sailing_order, move
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.plan import make_plan
from pbem.games.coral_sea.rules.ports import add_reinforcements, repair_and_replace, return_or_stay
from pbem.games.coral_sea.rules.searches import end_the_day
from pbem.games.coral_sea.rules.strikes import strike
from pbem.games.coral_sea.rules.view import known_for_planning


def resolve(
    theatre: Theatre,
    state: State,
    orders: Mapping[str, SideOrders],
    dice: Dice,
    journal: Journal[CoralSeaEvent],
) -> None:
    play_phase(Phase(theatre, state, dice.within("phase", state.phase), journal), orders)


def play_phase(phase: Phase, orders: Mapping[str, SideOrders]) -> None:
    for side in phase.sides:
        _take_orders(phase, side, orders[side])
    try:
        (_strike_and_then_move if phase.theatre.is_blind else _move_and_then_attack)(phase)
    except CarriersLost:
        _end_at_once(phase)
        return
    put_away_wild_card(phase)
    check_control(phase)
    score_control(phase)
    present = {side: _areas_with_ships(phase, side) for side in phase.sides}
    for side in phase.sides:
        _judge_mission(phase, side, present)
        return_or_stay(phase, side)
        if not phase.theatre.is_blind:
            _stand_down(phase, side)
    is_last = phase.state.phase == phase.scenario.phases
    if phase.theatre.is_blind:
        end_the_day(phase, is_last=is_last)
        for side in phase.sides:
            _stand_down(phase, side)
    if is_last:
        phase.state.over = True
    else:
        _open_next_phase(phase)


def _move_and_then_attack(phase: Phase) -> None:
    for side in phase.sides:
        repair_and_replace(phase, side)
        move(phase, side)
    fight_at_dawn(phase)
    for side in phase.sides:
        attack(phase, side)


def _strike_and_then_move(phase: Phase) -> None:
    """A blind game's strikes fall where the last searches looked (CS-72)."""
    for side in phase.sides:
        repair_and_replace(phase, side)
    strike(phase)
    for side in phase.sides:
        move(phase, side)


def _take_orders(phase: Phase, side: str, orders: SideOrders) -> None:
    """Regroup the side's forces as its plan says."""
    state, known = phase.state, known_for_planning(phase.theatre, phase.state, side)
    plan = phase.plans[side] = make_plan(phase.theatre, known, orders)
    enforce_mission(plan)
    before_regrouping = state.forces_of(side)
    old = {force.name: force for force in before_regrouping}
    regrouped = [Force(**asdict(planned)) for planned in plan.forces]
    state.forces = [force for force in state.forces if force.side != side] + regrouped
    for force in regrouped:
        # The plan keeps its ships as they were, since a hit on the way costs no MP (CS-10).
        is_out = force.at_sea or force.orders.sail
        force.ships = [ship.copy() if is_out or ship.air else ship for ship in force.ships]
        before = old.pop(force.name, None)
        if before and before.place == force.place and not force.is_submarine:
            force.contact = before.contact
        if before is None or before.ships != force.ships:
            phase.note(force, Result.REGROUPED)
    for force in old.values():
        phase.note(force, Result.DISSOLVED)
    transfer_contact_names(before_regrouping, regrouped)
    if plan.staff_order:
        unit, order = plan.staff_order
        phase.report(side, OrderResult(unit, Result.STAFF_ORDER, order))
    phase.sailing_order[side] = draw_sailing_order(phase, side)
    for force in phase.sailing_order[side]:
        if force.at_sea and not phase.theatre.is_blind:
            name_contact(phase, force)


def _areas_with_ships(phase: Phase, side: str) -> set[str]:
    return {f.place for f in phase.state.forces if f.side == side and f.is_real_surface}


def _judge_mission(phase: Phase, side: str, present: Mapping[str, set[str]]) -> None:
    """A mission that was flown is a secret no longer (CS-F2)."""
    state, mission = phase.state, phase.state.commands[side].mission
    if mission is None:
        return
    areas = mission_areas(phase.plans[side], mission)
    is_binding = phase.scenario.binding_missions
    match mission.kind:
        case MissionKind.AIRSTRIKE:
            flown = not (phase.bombed if is_binding else phase.raided).isdisjoint(mission.bases)
        case MissionKind.DEFEND:
            ours, theirs = present[side], present[phase.enemy_of(side)]
            flown = not (ours - theirs if is_binding else ours).isdisjoint(areas)
        case MissionKind.CLAIM:
            flown = any(state.control.get(area) == side for area in areas)
    phase.journal.tell(phase.sides if flown else side, MissionEnded(side, mission, flown))
    if flown and (points := phase.scenario.mission_points):
        phase.score(side, points, Reason.MISSION)


def _stand_down(phase: Phase, side: str) -> None:
    """Clear what was ordered for this phase alone. The rest of each unit's orders stand."""
    command, air = phase.state.commands[side], phase.plans[side].air
    reported = _reported(phase, side)
    for unit in phase.state.land_air:
        if unit.side == side and unit.name not in reported:
            phase.note(unit, _why_idle(phase, unit))
    command.mission = None
    command.air_orders = {name: replace(orders, strike=()) for name, orders in air.items()}
    if phase.theatre.is_blind:
        command.air_orders = {name: replace(orders, target=None) for name, orders in air.items()}
    for force in phase.state.forces:
        if force.side == side:
            force.orders = replace(force.orders, ships=(), sail=(), attack=(), then=Then())
            if phase.theatre.is_blind:
                force.contact, force.orders = "", replace(force.orders, target=None, search=())


def _reported(phase: Phase, side: str) -> set[str]:
    return {result.unit for result in phase.results[side]}


def _why_idle(phase: Phase, unit: AirUnit) -> Result:
    if not unit.steps:
        return Result.OUT_OF_ACTION
    stays_down = phase.theatre.is_blind and unit.is_bomber
    if stays_down or phase.plans[unit.side].air[unit.name].intercept is Intercept.NEVER:
        return Result.STOOD_DOWN
    can_fly = phase.theatre.can_fly(unit, phase.state.wrecked)
    return Result.NOTHING_TO_INTERCEPT if can_fly else Result.GROUNDED


def _end_at_once(phase: Phase) -> None:
    phase.state.over = True
    if phase.theatre.is_blind:
        end_the_day(phase, is_last=True)
    for side in phase.sides:
        reported = _reported(phase, side)
        for force in phase.state.forces_of(side):
            if force.at_sea or force.orders.sail:
                phase.note(force, Result.CUT_SHORT)
            elif force.name not in reported:
                phase.note(force, Result.STAYED_IN_PORT, force.home)
        for unit in phase.state.land_air:
            if unit.side == side and unit.steps:
                phase.note(unit, Result.CUT_SHORT)
        _stand_down(phase, side)


def _open_next_phase(phase: Phase) -> None:
    """Reinforcements, reconnaissance, initiative and missions come before the orders for it."""
    state, sides = phase.state, phase.theatre.sides
    for side in sides:
        add_reinforcements(phase, side, Arrival.AFTER_PHASE_1)
        if not phase.theatre.is_blind:
            reconnoitre(phase, side)
    state.phase += 1
    contest = phase.dice.contest("initiative", *sides)
    state.initiative = contest.winner
    phase.announce(InitiativeRolled(contest))
    for side in sides if phase.scenario.missions else ():
        command, known = state.commands[side], known_for_planning(phase.theatre, state, side)
        command.mission, rolls = roll_mission(
            phase.theatre, known, command.missions_used, phase.dice
        )
        if command.mission:
            command.missions_used.append(command.mission)
        phase.journal.tell(side, MissionGiven(command.mission, rolls))
