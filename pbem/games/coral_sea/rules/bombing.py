"""Aircraft against ships and bases (CS-27 to CS-30, CS-38)."""

from collections.abc import Sequence

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import ActionKind, BaseBombed, Harm, Weapon
from pbem.games.coral_sea.model.units import AirUnit, Force, ships_of
from pbem.games.coral_sea.rules.action import Action, action
from pbem.games.coral_sea.rules.fighters import (
    escort_through,
    fighters_over,
    fly_through,
    posts,
    scramble,
)
from pbem.games.coral_sea.rules.phase import Phase


def bomb_ships(
    fight: Action, bomber: AirUnit, forces: Sequence[Force], prefer: tuple[str, ...], bonus: int = 0
) -> None:
    """Make one run per strength point. Land bombers add to each roll (CS-27, CS-28)."""
    if ships := ships_of(forces):
        bonus += fight.phase.scenario.combat.land_bomber_bonus if bomber.is_bomber else 0
        ship = fight.choose_target(bomber, ships, prefer)
        fight.fire(Weapon.BOMB, bomber, ship, bomber.strength_against_ships, bonus)


def bomb_force_from_land(
    phase: Phase, dice: Dice, bombers: Sequence[AirUnit], force: Force
) -> None:
    """Each base's bombers fly as one stack, while the target waits in place (CS-22)."""
    area, side = force.place, phase.enemy_of(force.side)
    for base in dict.fromkeys(bomber.base for bomber in bombers):
        stack = [bomber for bomber in bombers if bomber.base == base]
        if not force.at_sea:
            return
        with action(
            phase,
            dice.within(base),
            ActionKind.AIR_ATTACK,
            area,
            side,
            forces=[force],
            land_air=stack,
        ) as fight:
            for bomber in fly_through(fight, stack, phase.theatre.flight(stack[0], area), force):
                bomb_ships(fight, bomber, [force], phase.plans[side].air[bomber.name].prefer)


def raid_from_land(phase: Phase, dice: Dice, stack: Sequence[AirUnit], facility: str) -> None:
    side, base = stack[0].side, phase.theatre.facilities[facility].base.name
    phase.raided.add(base)
    with action(phase, dice, ActionKind.RAID, base, side, land_air=stack) as fight:
        for bomber in fly_through(fight, stack, phase.theatre.flight(stack[0], facility)):
            _bomb_base(fight, bomber, base, phase.plans[side].air[bomber.name].strike)


def raid_from_carriers(phase: Phase, dice: Dice, force: Force, facility: str) -> None:
    base, at = phase.theatre.facilities[facility].base.name, phase.theatre.hex_of(facility)
    phase.raided.add(base)
    phase.rearm([force])
    with action(phase, dice, ActionKind.RAID, base, force.side) as fight:
        defenders = fighters_over(phase, posts(phase, phase.enemy_of(force.side)), at)
        # At most one fighter rises per raiding unit, or a raid could count the carriers in port.
        defenders = defenders[: len(force.air)]
        scramble(phase, defenders)
        for bomber in escort_through(fight, [force], defenders, at):
            _bomb_base(fight, bomber, base, force.orders.attack)


def _bomb_base(fight: Action, bomber: AirUnit, base: str, targets: Sequence[str]) -> None:
    """One roll, against the first facility that the bomber named there and that still stands."""
    phase, facilities = fight.phase, fight.phase.theatre.facilities
    named = (each for each in targets if each in facilities and facilities[each].base.name == base)
    facility = next((each for each in named if each not in phase.state.wrecked), None)
    if facility is None:
        return
    phase.bombed.add(base)
    combat = phase.scenario.combat
    roll = fight.dice.two("base bombing", bomber.name).needing(at_least=combat.base_knocked_out_on)
    flak = fight.hit_air(bomber) if roll.total <= combat.flak_hits_up_to else Harm.NONE
    if roll.success:
        phase.state.wrecked.append(facility)
    phase.tell_each(
        lambda side: BaseBombed(bomber.side, fight.name_of(bomber, side), facility, roll, flak)
    )
    fight.score_air(bomber)
