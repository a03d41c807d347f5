"""Ambush, close combat and attacks on vehicles (TA-B10)."""

from collections.abc import Iterable, Sequence
from functools import partial

from pbem.games.tarawa.model.events import Against, Fate, Fought, Modifier, Modifiers, Trial
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import morale, shots, volley
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.shots import Shot
from pbem.games.tarawa.rules.vehicles import wreck


def strength(island: Island, units: Iterable[Unit]) -> float:
    return sum(1 if unit.is_leader else island.rating(unit).firepower for unit in units)


def fight(battle: Battle, old_melees: set[str]) -> None:
    for place in sorted(battle.melees()):
        _Melee(battle, place, is_new=place not in old_melees).fight()
    battle.look()


class _Melee:
    def __init__(self, battle: Battle, place: str, *, is_new: bool) -> None:
        self.battle, self.place, self.is_new = battle, place, is_new
        self.island, self.table = battle.island, battle.scenario.close_combat
        everyone = [unit for side in SIDES for unit in battle.state.units_in(place, side)]
        self.unseen = {unit for unit in everyone if unit.concealed}
        battle.reveal(everyone)
        for unit in everyone:
            unit.aboard = None
        self.ambusher: str | None = None

    def men(self, side: str) -> list[Unit]:
        return [unit for unit in self.battle.state.units_in(self.place, side) if unit.is_infantry]

    def fighters(self, side: str) -> list[Unit]:
        return [unit for unit in self.men(side) if not unit.broken]

    def fight(self) -> None:
        if not self.men(US):
            self._assault_a_vehicle()
            return
        self._try_ambush()
        rounds = [[self.ambusher], [enemy_of(self.ambusher)]] if self.ambusher else [list(SIDES)]
        for sides in rounds:
            for blow in [self._attack(side) for side in sides]:
                if blow:
                    blow()

    def _leadership(self, men: Sequence[Unit]) -> int:
        leader = self.island.best_leader(men)
        return self.island.leadership(leader) if leader and len(men) > 1 else 0

    def _try_ambush(self) -> None:
        is_blind = self.battle.ground.terrain[self.place].is_close or self.unseen
        if not (self.is_new and is_blind and all(map(self.fighters, SIDES))):
            return
        rolls = {}
        for side in SIDES:
            men = self.fighters(side)
            modifier = self._leadership(men) - (side == JAPAN)
            modifier += self.table.ambush_concealed * self.unseen.issuperset(men)
            modifier += any(map(self.island.is_cx, men)) + any(unit.pinned for unit in men)
            rolls[side] = self.battle.roll("ambush", f"{side} {self.place}", dice=1).plus(modifier)
        first, second = sorted(SIDES, key=lambda side: rolls[side].total)
        roll = rolls[first].needing(at_most=rolls[second].total - self.table.ambush_margin)
        if roll.success:
            self.ambusher = first
            self.battle.befall(self.fighters(second)[0], Fate.AMBUSHED, roll=roll)

    def _attack(self, side: str) -> volley.Effect | None:
        battle, island = self.battle, self.island
        ours, theirs = self.fighters(side), self.men(enemy_of(side))
        if not ours or not theirs:
            return None
        attack = sum(strength(island, [unit]) / (2 if unit.pinned else 1) for unit in ours)
        attack /= 2 if self.unseen.issuperset(theirs) and self.ambusher != enemy_of(side) else 1
        defence = strength(island, theirs)
        charged = not battle.attackers.isdisjoint(self.men(JAPAN))
        hand_to_hand = charged or self.ambusher == JAPAN
        number = self.table.kill_number(attack, defence) + self.table.hand_to_hand * hand_to_hand
        is_fierce = hand_to_hand and side == JAPAN and not all(unit.pinned for unit in ours)
        modifiers = shots.named(
            (
                (Modifier.LEADER, self._leadership(ours)),
                (
                    Modifier.BROKEN_ENEMY,
                    self.table.broken_target * all(unit.broken for unit in theirs),
                ),
                (Modifier.CX, any(map(island.is_cx, ours)) - any(map(island.is_cx, theirs))),
                (
                    Modifier.WIRE,
                    any(unit.caught for unit in ours) - any(unit.caught for unit in theirs),
                ),
                (Modifier.HAND_TO_HAND, -is_fierce),
                (Modifier.AMBUSH, (self.ambusher == enemy_of(side)) - (self.ambusher == side)),
            )
        )
        roll = battle.roll("close combat", f"{side} {self.place}").plus(shots.total(modifiers))
        roll = roll.needing(at_most=number)

        def strike() -> None:
            told = Fought(
                battle.phase, side, self.place, attack, defence, hand_to_hand, modifiers, roll
            )
            battle.journal.tell(SIDES, told)
            if roll.total == number:
                morale.reduce(battle, battle.pick(theirs))
            for unit in sorted(theirs, key=lambda each: each.type) if roll.total < number else ():
                morale.kill(battle, unit)

        return strike

    def _assault_a_vehicle(self) -> None:
        """The vehicle's machine guns answer at the same moment."""
        battle, island, table = self.battle, self.island, self.table
        vehicles, men = battle.state.units_in(self.place, US), self.fighters(JAPAN)
        replies = [reply for vehicle in vehicles if (reply := self._reply(vehicle))]
        for unit in men:
            vehicle = next((each for each in vehicles if not each.lost), None)
            if unit.is_leader or vehicle is None:
                continue
            is_squad = unit.kind is Kind.SQUAD
            number = table.squad_against_vehicle if is_squad else table.half_squad_against_vehicle
            number += any(each.is_leader for each in men)
            modifier = table.open_topped * island.chassis(vehicle).open_topped
            modifier -= vehicle.going is not Going.FREE
            roll = battle.roll("assault", unit.name).plus(modifier).needing(at_most=number)
            if roll.total < number:
                wreck(battle, vehicle, Trial.ASSAULT, roll)
            else:
                vehicle.going = Going.IMMOBILISED if roll.success else vehicle.going
                fate = Fate.IMMOBILISED if roll.success else Fate.UNCHANGED
                battle.befall(vehicle, fate, Trial.ASSAULT, roll)
        for reply in replies:
            reply()

    def _reply(self, vehicle: Unit) -> volley.Effect | None:
        battle, island = self.battle, self.island
        guns = [b for b in shots.barrels_of(island, vehicle) if not shots.is_ordnance(island, b)]
        if not guns or not self.men(JAPAN):
            return None
        shot = Shot(tuple(guns), self.place, battle.phase)
        roll = battle.roll("fire", vehicle.name)
        return volley.attack(
            battle, shot, self.men(JAPAN), roll, partial(_strength_in_melee, island, shot)
        )


def _strength_in_melee(island: Island, shot: Shot, against: Against) -> tuple[float, Modifiers]:
    return shots.firepower(island, shot), ()
