"""Who goes for a force as it enters a sea area (CS-18 to CS-21)."""

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import ActionKind, Result
from pbem.games.coral_sea.model.orders import Intercept
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, Force
from pbem.games.coral_sea.rules.battle import fight_battle
from pbem.games.coral_sea.rules.bombing import bomb_force_from_land
from pbem.games.coral_sea.rules.contact import unmask
from pbem.games.coral_sea.rules.phase import Phase


def intercept(phase: Phase, dice: Dice, mover: Force, *, along_the_coast: bool = False) -> None:
    """Bombers attack first, and then ships. Only ships can reach a force that hugs the coast."""
    area, enemy = mover.place, phase.enemy_of(mover.side)
    watching_bombers = [] if along_the_coast else bombers_on_watch(phase, enemy, area)
    watching_forces = on_watch(phase, enemy, area)
    if not (watching_bombers or watching_forces):
        return
    marker, contact = phase.theatre.uses_marker(mover), mover.contact
    is_first = area not in phase.passed
    if marker:
        phase.passed.add(area)
    air = phase.plans[enemy].air
    bombers = [b for b in watching_bombers if air[b.name].intercept.goes_for(marker=marker)]
    willing = [
        f for f in watching_forces if f.orders.intercept.goes_for(marker=marker, is_first=is_first)
    ]
    # A dummy is neither ship nor aircraft, so it does not turn up the wild card (CS-56).
    ships = [force for force in willing if mover.role is Role.DUMMY or unmask(phase, force)]
    if not (bombers or ships) or not unmask(phase, mover, [*bombers, *ships]):
        return
    for bomber in bombers:
        phase.spent.append(bomber)
        phase.note(bomber, Result.INTERCEPTED, contact)
    bomb_force_from_land(phase, dice, bombers, mover)
    if ships and mover.at_sea:
        for force in ships:
            phase.note(force, Result.INTERCEPTED, contact)
        friends = [force for force in on_watch(phase, mover.side, area) if force is not mover]
        # Against submarines alone, friends on the surface would only offer more targets.
        in_the_open = any(not force.is_submarine for force in ships)
        joining = [force for force in friends if in_the_open and unmask(phase, force)]
        fight_battle(phase, dice, ActionKind.INTERCEPTION, ships, [mover, *joining])


def bombers_on_watch(phase: Phase, side: str, area: str) -> list[AirUnit]:
    """Each intercepts once in a move, unless it is being kept for a strike."""
    theatre, orders = phase.theatre, phase.plans[side].air
    return [
        bomber
        for bomber in phase.state.land_air
        if bomber.side == side
        and not orders[bomber.name].strike
        and theatre.reaches(bomber, area)
        and bomber.is_bomber
        and theatre.can_fly(bomber, phase.state.wrecked)
        and phase.is_free(bomber)
    ]


def on_watch(phase: Phase, side: str, area: str) -> list[Force]:
    """The forces at sea in an area that will intercept or counter-intercept there, at no cost."""
    return [
        force
        for force in phase.state.at_sea(side, area)
        if force.role is not Role.DUMMY
        and force.orders.intercept is not Intercept.NEVER
        and phase.is_free(force)
        and phase.can_fight(force)
    ]
