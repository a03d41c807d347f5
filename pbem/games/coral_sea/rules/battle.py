"""A battle in one sea area, round by round (CS-31 to CS-34, CS-36, CS-66 to CS-68)."""

from collections.abc import Sequence

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import (
    ActionKind,
    CaughtRearming,
    FirstStrike,
    GunRange,
    RangeClosed,
    Result,
    RoundBegan,
    Weapon,
    Withdrew,
)
from pbem.games.coral_sea.model.orders import Withdraw
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import Force, Ship, air_strength, gun_strength, ships_of
from pbem.games.coral_sea.rules.action import Action, action
from pbem.games.coral_sea.rules.bombing import bomb_ships
from pbem.games.coral_sea.rules.contact import sight
from pbem.games.coral_sea.rules.fighters import (
    escort_through,
    fighter_cover,
    fighters_over,
    land_posts,
    scramble,
)
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.ports import send_to_port
from pbem.games.coral_sea.rules.submarines import depth_charge, torpedo


class Fleet:
    """One side's forces in a battle. Those that sink or withdraw drop out."""

    def __init__(self, forces: Sequence[Force]) -> None:
        self.side = forces[0].side
        self.boats = [force for force in forces if force.is_submarine]
        self.ships = [force for force in forces if force not in self.boats]

    @property
    def surface(self) -> list[Force]:
        return [force for force in self.ships if force.at_sea]

    @property
    def submarines(self) -> list[Force]:
        return [force for force in self.boats if force.at_sea]

    @property
    def has_air(self) -> bool:
        return any(force.air for force in self.surface)

    @property
    def closes(self) -> bool:
        return any(force.orders.close is True for force in self.surface)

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
    attacker, defender = Fleet(attackers), Fleet(defenders)
    surface = attacker.surface + defender.surface
    for force in surface:
        phase.note(force, Result.FOUGHT, area)
    with action(phase, dice, kind, area, attacker.side, forces=surface) as fight:
        if kind is ActionKind.DAWN:
            contest = dice.contest("first strike", *phase.theatre.sides)
            phase.announce(FirstStrike(contest))
            if contest.winner == defender.side:
                attacker, defender = defender, attacker
        _Battle(phase, kind, area, attacker, defender).fight(fight)


class _Battle:
    def __init__(
        self, phase: Phase, kind: ActionKind, area: str, attacker: Fleet, defender: Fleet
    ) -> None:
        self.phase, self.kind, self.area = phase, kind, area
        self.attacker, self.defender = attacker, defender
        self.pairs = ((attacker, defender), (defender, attacker))
        self.combat = phase.scenario.combat
        self.steps_at_start = {f: _steps(f) for f in attacker.surface + defender.surface}
        self.began_in_the_air = attacker.has_air or defender.has_air
        self.guns_have_fired = False
        surface = self.steps_at_start if self.goes_on else ()
        self.caught_rearming = [force for force in surface if force in phase.rearming and force.air]

    @property
    def goes_on(self) -> bool:
        return bool(self.attacker.surface and self.defender.surface)

    def fight(self, fight: Action) -> None:
        for force in self.caught_rearming:
            tell_of_rearming(self.phase, force)
        for number in range(1, self.combat.most_rounds + 1):
            self.phase.announce(RoundBegan(number))
            self._round(fight.within(number), number)
            if self.goes_on:
                self._withdraw(next_round=number + 1)
            if not self.goes_on:
                return

    def _round(self, fight: Action, number: int) -> None:
        for own, enemy in self.pairs if self._aircraft_fly(number) else ():
            self._air_strike(fight.within(own.side), own, enemy, first=number == 1)
            fight.stop_if_carriers_lost()
        if number == 1:
            self._submarine_action(fight)
        if self.goes_on and (why := self._gun_range(number)):
            if self.combat.air_rounds and self.began_in_the_air and not self.guns_have_fired:
                closing = tuple(own.side for own, _ in self.pairs if own.closes)
                self.phase.announce(RangeClosed(why, closing if why is GunRange.BY_ORDER else ()))
            _gunnery(fight, self.pairs, first=not self.guns_have_fired)
            self.guns_have_fired = True

    def _aircraft_fly(self, number: int) -> bool:
        is_spent = 0 < self.combat.air_rounds < number
        return not is_spent and (self.attacker.has_air or self.defender.has_air)

    def _gun_range(self, number: int) -> GunRange | None:
        """Why guns can fire in a round, if they can (CS-66, CS-67)."""
        if self.kind is ActionKind.DAWN:
            return GunRange.BY_NIGHT
        if self.guns_have_fired or not (self.combat.air_rounds and self._aircraft_fly(number)):
            return GunRange.AIRCRAFT_SPENT
        return GunRange.BY_ORDER if self.attacker.closes or self.defender.closes else None

    def _submarine_action(self, fight: Action) -> None:
        for own, enemy in self.pairs:
            lay_in_wait = self.kind is ActionKind.INTERCEPTION and own is self.attacker
            for boats in own.submarines:
                torpedo(fight, boats, enemy.surface, from_ambush=lay_in_wait)
        fight.stop_if_carriers_lost()
        for own, enemy in self.pairs:
            for boats in enemy.submarines:
                depth_charge(fight, own.surface, boats)

    def _air_strike(self, fight: Action, own: Fleet, enemy: Fleet, *, first: bool) -> None:
        """Every defending air unit changes role to meet it as a fighter (CS-31)."""
        phase, carriers = self.phase, [force for force in own.surface if force.air]
        if not enemy.surface:
            return
        caught = self.caught_rearming if first else []
        carriers = [force for force in carriers if force not in caught]
        if not carriers:
            return
        phase.rearm(carriers)
        at = phase.theatre.hex_of(self.area)
        from_land = fighters_over(phase, land_posts(phase, enemy.side), at)
        scramble(phase, from_land)
        defenders = [u for f in enemy.surface for u in fighter_cover(f.air, rearming=f in caught)]
        defenders += from_land
        bonus = self.combat.bombing_a_force_that_closes if enemy.closes else 0
        for bomber in escort_through(fight, carriers, defenders, at):
            force = next(force for force in carriers if bomber in force.air)
            bomb_ships(fight, bomber, enemy.surface, force.orders.prefer, bonus)

    def _withdraw(self, next_round: int) -> None:
        """Both sides decide at once. In a deadlock the side that struck first must go (CS-34)."""
        lead = self._strength(self.attacker, next_round) - self._strength(self.defender, next_round)
        leaving = [
            force
            for fleet, outmatched in ((self.attacker, lead < 0), (self.defender, lead > 0))
            for force in fleet.surface
            if _breaks_off(
                force, outmatched=outmatched, hit=_steps(force) < self.steps_at_start[force]
            )
        ]
        for force in leaving:
            _leave(self.phase, force, deadlock=False)
        if self.goes_on and self._is_deadlocked(next_round):
            for force in self.attacker.surface:
                _leave(self.phase, force, deadlock=True)

    def _strength(self, fleet: Fleet, number: int) -> int:
        """That of the arms which can fight in a round."""
        ships = [ship for force in fleet.surface for ship in force.ships]
        in_the_air = air_strength(ships) if self._aircraft_fly(number) else 0
        return in_the_air + (gun_strength(ships) if self._gun_range(number) else 0)

    def _is_deadlocked(self, number: int) -> bool:
        can_harm = self._aircraft_fly(number) or any(
            enemy.gun_targets and any(ship.values.gunnery for ship in ships_of(own.surface))
            for own, enemy in self.pairs
        )
        return number > self.combat.most_rounds or not can_harm


def tell_of_rearming(phase: Phase, force: Force) -> None:
    phase.tell_each(lambda side: CaughtRearming(force.side, force.name_for(side)))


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
                target = fight.choose_target(ship, targets, force.orders.prefer)
                fight.fire(Weapon.GUN, ship, target, shots, modifier if is_destroyer else 0)
                if target.sunk:
                    targets.remove(target)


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


def _leave(phase: Phase, force: Force, *, deadlock: bool) -> None:
    sight(phase, force)
    phase.tell_each(lambda side: Withdrew(force.side, force.name_for(side), deadlock))
    send_to_port(phase, force, Result.WITHDREW)


def _steps(force: Force) -> int:
    return sum([ship.steps for ship in force.ships])
