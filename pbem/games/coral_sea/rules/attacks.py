"""The attacks that follow both moves (CS-11, CS-13, CS-36, CS-38)."""

from collections.abc import Sequence

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import ActionKind, OrderResult, Result
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, Force
from pbem.games.coral_sea.rules.battle import fight_battle
from pbem.games.coral_sea.rules.bombing import (
    bomb_force_from_land,
    raid_from_carriers,
    raid_from_land,
)
from pbem.games.coral_sea.rules.contact import unmask
from pbem.games.coral_sea.rules.interception import on_watch
from pbem.games.coral_sea.rules.movement import sail
from pbem.games.coral_sea.rules.phase import Phase


def fight_at_dawn(phase: Phase) -> None:
    """Forces that came together by night fight by day, if any of them is on Standby (CS-36)."""
    phase.begin_move()
    for area in sorted(phase.entered_by_night):
        first, second = (phase.state.on_surface(side, area) for side in phase.sides)
        if not (first and second and any(force.standby for force in first + second)):
            continue
        for own, enemy in ((first, second), (second, first)):
            if _real(enemy):
                for dummy in (force for force in own if force.role is Role.DUMMY):
                    unmask(phase, dummy)
        if _real(first) and _real(second):
            _engage(phase, phase.dice.within("dawn", area), ActionKind.DAWN, area, _real(first))


def _real(forces: Sequence[Force]) -> list[Force]:
    """All but the dummy. The wild card counts until it is turned up."""
    return [force for force in forces if force.role is not Role.DUMMY]


def attack(phase: Phase, side: str) -> None:
    """Forces close on their targets, then fight, and land bombers fly last."""
    phase.begin_move()
    dice = phase.dice.within("attack", side)
    arrived: dict[Force, str] = {}
    for force in phase.sailing_order[side]:
        ready = force.at_sea and force.standby and force.orders.attack
        if ready and not phase.can_fight(force):
            phase.note(force, Result.RELOADING)
        elif ready and (
            target := _close_on_target(phase, dice.within("approach", force.key), force)
        ):
            arrived[force] = target
    for area in phase.theatre.areas:
        if forces := [f for f, target in arrived.items() if target == area and f.at_sea]:
            _attack_area(phase, dice.within("battle", area), area, forces)
    for force, target in arrived.items():
        if target in phase.theatre.facilities and force.at_sea:
            _raid(phase, dice.within("raid", force.key), force, target)
    _strike_from_land(phase, dice.within("strike"), side)


def _place_of(phase: Phase, side: str, target: str) -> str | None:
    """Where a target is now, if it is there to be attacked: an area, or a standing facility."""
    if target in phase.theatre.facilities:
        return None if target in phase.state.wrecked else target
    enemy = phase.enemy_of(side)
    named = (f for f in phase.state.forces if f.side == enemy and target in (f.contact, f.place))
    return next((each.place for each in named if each.at_sea and not each.is_submarine), None)


def _close_on_target(phase: Phase, dice: Dice, force: Force) -> str | None:
    """Make the attack move to the first target in reach, and return that target."""
    theatre = phase.theatre
    defending = force.name == phase.plans[force.side].defender
    reach = 0 if defending else phase.scenario.movement.attack_allowance
    for target in filter(None, (_place_of(phase, force.side, t) for t in force.orders.attack)):
        threats = phase.bombers(phase.enemy_of(force.side))
        route = theatre.safest_route(force.place, theatre.attack_areas(target), reach, threats)
        if route is not None:
            sail(phase, dice, force, route, by_night=False, to_attack=True)
            return target
    phase.note(force, Result.DEFENDED if defending else Result.NO_TARGET, force.place)
    return None


def _attack_area(phase: Phase, dice: Dice, area: str, forces: Sequence[Force]) -> None:
    enemy_there = phase.state.on_surface(phase.enemy_of(forces[0].side), area)
    for force in forces:
        has_fought = OrderResult(force.name, Result.FOUGHT, area) in phase.results[force.side]
        result = Result.ATTACKED if enemy_there or has_fought else Result.TARGET_GONE
        phase.note(force, Result.FEINTED if force.role is Role.DUMMY else result, area)
    if enemy_there and _real(forces):
        _engage(phase, dice, ActionKind.ATTACK, area, _real(forces))


def _engage(phase: Phase, dice: Dice, kind: ActionKind, area: str, forces: Sequence[Force]) -> None:
    """Bring these forces into contact with every enemy on the surface of the area."""
    side, enemy = forces[0].side, phase.enemy_of(forces[0].side)
    markers = phase.state.on_surface(enemy, area)
    # A dummy is neither ship nor aircraft, so it does not turn up the wild card (CS-56).
    attackers = [force for force in forces if not _real(markers) or unmask(phase, force)]
    if not attackers:
        return
    in_the_open = any(not force.is_submarine for force in attackers)
    # A dummy does not use up its attackers. `unmask` is given them only if all are submarines,
    # so that it leaves the dummy at sea and its owner learns nothing.
    met_by = () if in_the_open else attackers
    defenders = [force for force in markers if unmask(phase, force, met_by)]
    if not defenders:
        combat = phase.scenario.combat
        is_costly = combat.carriers_rearm or combat.steps_lost_by_a_wasted_strike
        if kind is ActionKind.ATTACK and is_costly:
            phase.draw_off(attackers, area)
            for force in (force for force in attackers if force.air):
                phase.note(force, Result.DRAWN_OFF, area)
        return
    if in_the_open:
        defenders += [force for force in on_watch(phase, enemy, area) if force.is_submarine]
    if kind is ActionKind.DAWN:
        attackers += [force for force in on_watch(phase, side, area) if force.is_submarine]
    fight_battle(phase, dice, kind, attackers, defenders)


def _raid(phase: Phase, dice: Dice, force: Force, facility: str) -> None:
    if force.role is Role.DUMMY:
        phase.note(force, Result.FEINTED, force.place)
    elif not unmask(phase, force):
        return
    elif not force.air:
        phase.note(force, Result.NO_AIRCRAFT, facility)
    elif standing := _place_of(phase, force.side, facility) or _next_at_base(
        phase, force, facility
    ):
        phase.note(force, Result.ATTACKED, standing)
        raid_from_carriers(phase, dice, force, standing)
    else:
        phase.note(force, Result.TARGET_GONE, facility)


def _next_at_base(phase: Phase, force: Force, facility: str) -> str | None:
    facilities = phase.theatre.facilities
    named = (each for each in force.orders.attack if each in facilities)
    there = (each for each in named if facilities[each].base is facilities[facility].base)
    return next((each for each in there if each not in phase.state.wrecked), None)


def _strike_from_land(phase: Phase, dice: Dice, side: str) -> None:
    """Bombers of one base with one target fly together (CS-22)."""
    orders = phase.plans[side].air
    waiting = [u for u in phase.state.land_air if u.side == side and orders[u.name].strike]
    while waiting:
        leader = waiting[0]
        target = _strike_target(phase, leader)
        alongside = (unit for unit in waiting[1:] if unit.base == leader.base)
        stack = [leader, *(unit for unit in alongside if _strike_target(phase, unit) == target)]
        waiting = [unit for unit in waiting if unit not in stack]
        for unit in stack:
            if not phase.theatre.can_fly(unit, phase.state.wrecked):
                phase.note(unit, Result.GROUNDED)
            else:
                phase.note(unit, Result.ATTACKED if target else Result.NO_TARGET, target or "")
        if target in phase.theatre.facilities:
            raid_from_land(phase, dice.within(leader.name), stack, target)
        elif target:
            _strike_ships(phase, dice.within(leader.name), stack, target)


def _strike_target(phase: Phase, unit: AirUnit) -> str | None:
    if not phase.theatre.can_fly(unit, phase.state.wrecked):
        return None
    for target in phase.plans[unit.side].air[unit.name].strike:
        place = _place_of(phase, unit.side, target)
        if place and phase.theatre.reaches(unit, place):
            return target
    return None


def _strike_ships(phase: Phase, dice: Dice, stack: Sequence[AirUnit], target: str) -> None:
    """Bombers sent to an area fall on one of the contacts there at random."""
    contacts = phase.state.on_surface(phase.enemy_of(stack[0].side))
    force, _ = dice.pick([f for f in contacts if target in (f.contact, f.place)], "contact struck")
    if unmask(phase, force, stack):
        bomb_force_from_land(phase, dice, stack, force)
