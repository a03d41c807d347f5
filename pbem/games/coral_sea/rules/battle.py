"""A battle in one sea area, round by round (CS-31 to CS-34, CS-36)."""

from collections.abc import Sequence

import msgspec

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import (
    ActionKind,
    FirstStrike,
    Result,
    RoundBegan,
    Weapon,
    Withdrew,
)
from pbem.games.coral_sea.model.orders import Withdraw
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import Force, Ship, fighting_value, ships_of
from pbem.games.coral_sea.rules.action import Action, action
from pbem.games.coral_sea.rules.bombing import bomb_ships
from pbem.games.coral_sea.rules.contact import sight
from pbem.games.coral_sea.rules.fighters import escort_through, fighters_over, land_posts, scramble
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.ports import send_to_port
from pbem.games.coral_sea.rules.submarines import depth_charge, torpedo


class Fleet(msgspec.Struct, frozen=True):
    """One side's forces in a battle. Those that sink or withdraw drop out."""

    side: str
    forces: Sequence[Force]

    @property
    def surface(self) -> list[Force]:
        return [force for force in self.forces if force.at_sea and not force.is_submarine]

    @property
    def submarines(self) -> list[Force]:
        return [force for force in self.forces if force.at_sea and force.is_submarine]

    @property
    def gun_targets(self) -> list[Ship]:
        """Carriers keep out of a gun action (CS-33)."""
        return [ship for ship in ships_of(self.surface) if not ship.kind.carries_aircraft]


def fight_battle(
    phase: Phase,
    dice: Dice,
    kind: ActionKind,
    attackers: Sequence[Force],
    defenders: Sequence[Force],
) -> None:
    """Fight until a side's surface ships are gone. Submarines fight only the first round."""
    area = defenders[0].place
    attacker, defender = Fleet(attackers[0].side, attackers), Fleet(defenders[0].side, defenders)
    surface = attacker.surface + defender.surface
    for force in surface:
        phase.note(force, Result.FOUGHT, area)
    steps_at_start = {force: _steps(force) for force in surface}
    with action(phase, dice, kind, area, attacker.side, forces=surface) as fight:
        if kind is ActionKind.DAWN:
            contest = dice.contest("first strike", *phase.theatre.sides)
            phase.announce(FirstStrike(contest))
            if contest.winner == defender.side:
                attacker, defender = defender, attacker
        last_round = phase.scenario.combat.most_rounds
        for number in range(1, last_round + 1):
            phase.announce(RoundBegan(number))
            _fight_round(fight.within(number), area, attacker, defender, first=number == 1)
            if not (attacker.surface and defender.surface):
                break
            _withdraw(phase, attacker, defender, steps_at_start, last=number == last_round)
            if not (attacker.surface and defender.surface):
                break


def _fight_round(fight: Action, area: str, first_up: Fleet, second: Fleet, *, first: bool) -> None:
    pairs = ((first_up, second), (second, first_up))
    for own, enemy in pairs:
        _air_strike(fight.within(own.side), area, own, enemy)
        fight.stop_if_carriers_lost()
    if first:
        _submarine_action(fight, pairs)
    _gunnery(fight, pairs, first=first)


def _submarine_action(fight: Action, pairs: Sequence[tuple[Fleet, Fleet]]) -> None:
    for own, enemy in pairs:
        for boats in own.submarines:
            torpedo(fight, boats, enemy.surface)
    fight.stop_if_carriers_lost()
    for own, enemy in pairs:
        for boats in enemy.submarines:
            depth_charge(fight, own.surface, boats)


def _air_strike(fight: Action, area: str, own: Fleet, enemy: Fleet) -> None:
    """Every defending air unit changes role to meet it as a fighter (CS-31)."""
    phase, carriers = fight.phase, [force for force in own.surface if force.air]
    if not (carriers and enemy.surface):
        return
    at = phase.theatre.hex_of(area)
    from_land = fighters_over(phase, land_posts(phase, enemy.side), at)
    scramble(phase, from_land)
    defenders = [unit for force in enemy.surface for unit in force.air] + from_land
    for bomber in escort_through(fight, carriers, defenders, at):
        force = next(force for force in carriers if bomber in force.air)
        bomb_ships(fight, bomber, enemy.surface, force.orders.prefer)


def _gunnery(fight: Action, pairs: Sequence[tuple[Fleet, Fleet]], *, first: bool) -> None:
    """Both sides fire at once, so a ship shoots with the guns that it had when the step began."""
    modifier = fight.phase.scenario.combat.destroyer_modifier
    salvoes = [
        [(ship, force, ship.values.gunnery) for force in own.surface for ship in force.ships]
        for own, _ in pairs
    ]
    for salvo, (_, enemy) in zip(salvoes, pairs, strict=True):
        targets = enemy.gun_targets
        for ship, force, guns in salvo:
            is_destroyer = ship.kind is Kind.DESTROYER
            shots = int(first) if is_destroyer else guns
            if shots and targets:
                target = fight.choose_target(ship.name, targets, force.orders.prefer)
                fight.fire(Weapon.GUN, ship, target, shots, modifier if is_destroyer else 0)
                if target.sunk:
                    targets.remove(target)


def _withdraw(
    phase: Phase, attacker: Fleet, defender: Fleet, steps_at_start: dict[Force, int], *, last: bool
) -> None:
    """Both sides decide at once. In a deadlock the side that struck first must go (CS-34)."""
    attacking, defending = attacker.surface, defender.surface
    lead = fighting_value(ships_of(attacking)) - fighting_value(ships_of(defending))
    leaving = [
        force
        for forces, outmatched in ((attacking, lead < 0), (defending, lead > 0))
        for force in forces
        if _breaks_off(force, outmatched=outmatched, hit=_steps(force) < steps_at_start[force])
    ]
    for force in leaving:
        _leave(phase, force, deadlock=False)
    if not (attacker.surface and defender.surface):
        return
    if last or not (_can_harm(attacker, defender) or _can_harm(defender, attacker)):
        for force in attacker.surface:
            _leave(phase, force, deadlock=True)


def _breaks_off(force: Force, *, outmatched: bool, hit: bool) -> bool:
    match force.orders.withdraw:
        case Withdraw.AT_ONCE:
            return True
        case Withdraw.WHEN_HIT:
            return hit
        case Withdraw.WHEN_OUTMATCHED:
            return outmatched
        case Withdraw.NEVER:
            return False


def _can_harm(own: Fleet, enemy: Fleet) -> bool:
    has_guns = any(ship.values.gunnery for ship in ships_of(own.surface))
    has_air = any(force.air for force in own.surface)
    return has_air or (has_guns and bool(enemy.gun_targets))


def _leave(phase: Phase, force: Force, *, deadlock: bool) -> None:
    sight(phase, force)
    phase.tell_each(lambda side: Withdrew(force.side, force.name_for(side), deadlock))
    send_to_port(phase, force, Result.WITHDREW)


def _steps(force: Force) -> int:
    return sum([ship.steps for ship in force.ships])
