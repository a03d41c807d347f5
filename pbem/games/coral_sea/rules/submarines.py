"""Searching for submarines, their torpedoes, and the destroyers' answer (CS-21, CS-F6)."""

from collections.abc import Iterator, Sequence

from pbem.engine.dice import Dice, Roll
from pbem.games.coral_sea.model.events import ActionKind, Result, SubmarineFound, Weapon
from pbem.games.coral_sea.model.orders import Intercept
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import AirUnit, Force, ships_of
from pbem.games.coral_sea.rules.action import Action, action
from pbem.games.coral_sea.rules.bombing import bomb_force_from_land
from pbem.games.coral_sea.rules.contact import sight
from pbem.games.coral_sea.rules.phase import Phase

_HIGHEST_FACE = 6
_LOWEST_FINDING_FACE = 2


def torpedo(fight: Action, boats: Force, targets: Sequence[Force], *, from_ambush: bool) -> None:
    """Each boat's one salvo of the phase: a roll per gunnery point, at any ship (CS-33)."""
    phase, combat = fight.phase, fight.phase.scenario.combat
    for boat in phase.loaded(boats):
        if ships := ships_of(targets):
            destroyers = sum(ship.kind is Kind.DESTROYER for ship in ships)
            surprise = combat.unseen_submarine_bonus + from_ambush * combat.ambush_bonus
            bonus = 0 if boat.name in phase.found else surprise
            bonus += combat.screen_modifier if destroyers >= combat.destroyers_in_a_screen else 0
            phase.found.add(boat.name)
            phase.fired.add(boat.name)
            sight(phase, boats)
            ship = fight.choose_target(boat, ships, boats.orders.prefer)
            fight.fire(Weapon.TORPEDO, boat, ship, boat.values.gunnery, bonus)


def depth_charge(fight: Action, hunters: Sequence[Force], boats: Force) -> None:
    combat = fight.phase.scenario.combat
    destroyers = [ship for ship in ships_of(hunters) if ship.kind is Kind.DESTROYER]
    for boat in [each for each in boats.ships if each.name in fight.phase.found]:
        for destroyer in destroyers[: combat.destroyers_against_a_submarine]:
            fight.fire(Weapon.DEPTH_CHARGE, destroyer, boat, 1, combat.destroyer_modifier)
    if destroyers and boats.at_sea and fight.phase.theatre.edition > 1:
        sight(fight.phase, boats)


def search_for(phase: Phase, dice: Dice, boats: Force, bombers: Sequence[AirUnit]) -> None:
    """Search where a submarine's move ends. A search that fails is told to nobody."""
    area, enemy = boats.place, phase.enemy_of(boats.side)
    finding = next((roll for roll in _searches(phase, dice, area, enemy) if roll.success), None)
    if finding is None:
        return
    phase.found.update(ship.name for ship in boats.ships)
    sight(phase, boats)
    phase.tell_each(
        lambda side: SubmarineFound(
            boats.side, boats.name_for(side), area, finding if side == enemy else None
        )
    )
    hunters = [
        force
        for force in phase.state.at_sea(enemy, area)
        if force.is_real_surface
        and force.has(Kind.DESTROYER)
        and force.orders.intercept.goes_for(marker=False)
        and phase.is_free(force)
    ]
    if hunters:
        for force in hunters:
            phase.note(force, Result.INTERCEPTED, "a submarine")
        with action(phase, dice, ActionKind.HUNT, area, enemy, forces=[*hunters, boats]) as fight:
            depth_charge(fight, hunters, boats)
    willing = [b for b in bombers if phase.plans[enemy].air[b.name].intercept is Intercept.ANYTHING]
    if boats.at_sea:
        for bomber in willing:
            phase.spent.append(bomber)
            phase.note(bomber, Result.INTERCEPTED, "a submarine")
        bomb_force_from_land(phase, dice, willing, boats)


def _searches(phase: Phase, dice: Dice, area: str, side: str) -> Iterator[Roll]:
    """One roll for the ships in the area, and one for each base with aircraft in range."""
    theatre, table = phase.theatre, phase.scenario.search
    ships = [force for force in phase.state.at_sea(side, area) if force.is_real_surface]
    air = [unit for unit in phase.flying(side) if theatre.reaches(unit, area)]
    if ships:
        large_groups = sum(len(force.ships) >= table.large_group for force in ships)
        air_in_reach = bool(air) or any(force.air for force in ships)
        needed = table.found_on - large_groups - air_in_reach - table.submarine_modifier
        needed = min(_HIGHEST_FACE, max(_LOWEST_FINDING_FACE, needed))
        yield dice.one("naval search").needing(at_least=needed)
    for base, distance in {unit.base: theatre.distance(unit, area) for unit in air}.items():
        if distance <= table.longest_air_search:
            yield dice.one("air search", base).plus(int(bool(ships))).needing(at_least=distance)
