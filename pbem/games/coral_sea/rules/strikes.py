"""A blind game's morning: strikes in the order of their reports, then attacks (CS-77, CS-78)."""

from collections.abc import Iterator

import msgspec

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import ActionKind, Result, Sortie
from pbem.games.coral_sea.model.orders import area_named
from pbem.games.coral_sea.model.reports import Report, needed_to_find, or_empty, sightings_in
from pbem.games.coral_sea.model.units import AirUnit, Force, ships_of
from pbem.games.coral_sea.rules.action import Action, action
from pbem.games.coral_sea.rules.battle import fight_battle, tell_of_rearming
from pbem.games.coral_sea.rules.bombing import bomb_ships
from pbem.games.coral_sea.rules.fighters import (
    dogfight,
    escort_through,
    fighter_cover,
    fighters_over,
    land_posts,
    scramble,
    strongest_first,
)
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.plan import scouts_needed
from pbem.games.coral_sea.rules.searches import most_conspicuous

_WITH_NO_REPORT = 24


class _Strike(msgspec.Struct, frozen=True):
    """All a side's carriers that have one target, or all the bombers of one base that do."""

    side: str
    area: str
    carriers: list[Force] = []
    bombers: list[AirUnit] = []


def strike(phase: Phase) -> None:
    _Morning(phase).play()


class _Morning:
    def __init__(self, phase: Phase) -> None:
        self.phase, self.state = phase, phase.state
        self.steps_at_dawn = {ship.name: ship.steps for ship in ships_of(self.state.forces)}
        self.attackers = [
            force
            for side in phase.sides
            for force in self.state.forces_of(side)
            if force.at_sea and area_named(force.orders.target)
        ]

    def play(self) -> None:
        phase = self.phase
        for force in self.state.forces:
            weakest_first = strongest_first(force.air)[::-1]
            phase.scouts[force] = weakest_first[: scouts_needed(phase.theatre, force)]
        by_sea = [force for force in self.attackers if not force.air]
        phase.rearm(self.attackers)
        for each in sorted(self._strikes(), key=lambda each: self._hour(each.side, each.area)):
            self._fly(each)
        for force in sorted(by_sea, key=lambda force: self._hour(force.side, force.place)):
            if force.at_sea:
                self._attack(force)

    def _strikes(self) -> Iterator[_Strike]:
        for side in self.phase.sides:
            orders, bombers = self.phase.plans[side].air, self.phase.bombers(side)
            carriers = [force for force in self.attackers if force.side == side and force.air]
            for area in self.phase.theatre.areas:
                if together := [force for force in carriers if force.orders.target == area]:
                    yield _Strike(side, area, carriers=together)
                sent = [unit for unit in bombers if orders[unit.name].target == area]
                for base in dict.fromkeys(unit.base for unit in sent):
                    yield _Strike(side, area, bombers=[u for u in sent if u.base == base])

    def _sightings(self, side: str, area: str) -> list[Report]:
        return sightings_in(self.state.commands[side].reports, self.state.phase, area)

    def _hour(self, side: str, area: str) -> int:
        return min((each.hour for each in self._sightings(side, area)), default=_WITH_NO_REPORT)

    def _find(self, dice: Dice, side: str, area: str) -> Force | None:
        """A miss, a dummy and an empty sea are all alike to the attacker (CS-F8)."""
        table, in_weather = self.phase.theatre.blind, area in or_empty(self.state.weather)
        needed = needed_to_find(table, self._sightings(side, area), in_weather=in_weather)
        if dice.one("finding").total < needed:
            return None
        return most_conspicuous(dice, self.state.on_surface(self.phase.enemy_of(side), area))

    def _can_launch(self, force: Force) -> list[AirUnit]:
        """Nothing flies from a carrier that has been hit this morning (CS-78)."""
        sound = {ship.name for ship in force.ships if ship.steps == self.steps_at_dawn[ship.name]}
        return [
            unit
            for unit in force.air
            if unit.base in sound and unit not in self.phase.scouts[force]
        ]

    def _fly(self, strike: _Strike) -> None:
        phase, side, area = self.phase, strike.side, strike.area
        carriers = [force for force in strike.carriers if self._can_launch(force)]
        for force in (force for force in strike.carriers if force not in carriers):
            phase.note(force, Result.HIT_FIRST, area)
        flying: list[Force | AirUnit] = [*carriers, *strike.bombers]
        if not flying:
            return
        origins = [force.place for force in carriers] or [strike.bombers[0].base]
        dice = phase.dice.within("strike", side, area, "carriers" if carriers else origins[0])
        target = self._find(dice, side, area)
        found = bool(target and target.ships)
        names = tuple(each.name for each in flying)
        phase.journal.tell(side, Sortie(names, tuple(dict.fromkeys(origins)), area, found))
        if not found:
            phase.waste_a_strike((u for each in carriers for u in self._can_launch(each)), area)
        for each in flying:
            phase.note(each, Result.ATTACKED if found else Result.FOUND_NOTHING, area)
        if target and not found:
            phase.note(target, Result.DREW_A_STRIKE, area)
        elif target:
            kind = ActionKind.CARRIER_STRIKE if carriers else ActionKind.AIR_ATTACK
            with action(
                phase, dice, kind, area, side, forces=[target], land_air=strike.bombers
            ) as fight:
                self._bomb(fight, carriers, strike.bombers, target)

    def _bomb(
        self, fight: Action, carriers: list[Force], bombers: list[AirUnit], target: Force
    ) -> None:
        phase, at = self.phase, self.phase.theatre.hex_of(target.place)
        is_rearming = target in phase.rearming and bool(target.air)
        if is_rearming:
            tell_of_rearming(phase, target)
        from_land = fighters_over(phase, land_posts(phase, target.side), at)
        scramble(phase, from_land)
        cover = fighter_cover(target.air, rearming=is_rearming) + from_land
        if carriers:
            through = escort_through(fight, carriers, cover, at, self._can_launch)
        else:
            stopped = [
                bomber
                for fighter, bomber in zip(strongest_first(cover), bombers, strict=False)
                if dogfight(fight, fighter, bomber, at, against_fighter=False)
            ]
            through = [bomber for bomber in bombers if bomber not in stopped]
        bonus = phase.theatre.blind.bombing_a_force_that_rearms if is_rearming else 0
        for bomber in through:
            bomb_ships(fight, bomber, [target], (), bonus)

    def _attack(self, force: Force) -> None:
        """Ships and submarines can attack only in their own area."""
        phase, area = self.phase, force.place
        dice = phase.dice.within("attack", force.key)
        target = self._find(dice, force.side, area)
        if target and target.ships:
            phase.note(force, Result.ATTACKED, area)
            fight_battle(phase, dice, ActionKind.ATTACK, [force], [target])
        else:
            phase.note(force, Result.FOUND_NOTHING, area)
