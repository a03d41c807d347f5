"""Demolition charges, thrown and placed (TA-53 to TA-56, TA-B9)."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from pbem.games.tarawa.model.events import Against, Fired, Modifier, Modifiers, Phase
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import shots, volley
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.morale import BOXCARS
from pbem.games.tarawa.rules.shots import Barrel, Shot

CHARGE = "demolition charge"


@dataclass(frozen=True)
class Blast:
    island: Island
    sapper: Unit
    target: str
    charges: int
    thrown: bool

    @classmethod
    def ordered(cls, island: Island, sapper: Unit) -> "Blast":
        """Unless told otherwise, a wader throws two to make up for the water (TA-55)."""
        orders = sapper.orders
        usual = 2 if orders.throw and island.is_wading(sapper) else 1
        charges = min(sapper.charges, orders.charges or usual)
        return cls(island, sapper, orders.throw or orders.place or "", charges, bool(orders.throw))

    @property
    def shot(self) -> Shot:
        return Shot((Barrel(self.sapper),), self.target, Phase.ADVANCING_FIRE)

    def obstacle(self) -> Barred | None:
        ground, start = self.island.ground, self.sapper.at
        if self.target not in ground.neighbours[start]:
            return Barred(Why.NOT_ADJACENT, "TA-B9", self.target, start)
        if self.thrown and ground.level[self.target] - ground.level[start] > 1:
            return Barred(Why.TOO_HIGH_TO_THROW, "TA-B9", self.target)
        return None

    def strength(self, against: Against) -> tuple[float, Modifiers]:
        island, fire = self.island, self.island.scenario.fire
        is_wet = not island.ground.ocean.isdisjoint((self.sapper.at, self.target))
        firepower = fire.charge * self.charges / (1 << (is_wet + (against is Against.UNSEEN)))
        modifiers = shots.firers_modifiers(island, [self.sapper], self.target)
        if against is Against.WIRE:
            return firepower, modifiers
        thrown = shots.named([(Modifier.THROWN, fire.thrown * self.thrown)])
        shelter = shots.targets_modifiers(island, self.shot, against)
        felt = (each for each in shelter if each[0] is not Modifier.BUNKER)
        return firepower, (*modifiers, *thrown, *felt)

    def strength_against_thrower(self, against: Against) -> tuple[float, Modifiers]:
        fire, island, place = self.island.scenario.fire, self.island, self.sapper.at
        cover = fire.aboard if against is Against.RIDERS else island.cover(place)
        modifiers = (
            *shots.firers_modifiers(island, [self.sapper], place),
            (Modifier.OWN_CHARGE, fire.thrower),
        )
        return self.strength(Against.WIRE)[0], shots.named([*modifiers, (Modifier.COVER, cover)])


def sapper_in(stack: Sequence[Unit]) -> Unit | None:
    carriers = [unit for unit in stack if unit.charges]
    return min(carriers, key=lambda unit: (not unit.can_act, unit.pinned), default=None)


def set_off(battle: Battle, stack: Sequence[Unit], melees: Container[str]) -> list[volley.Effect]:
    """Throw or explode a stack's charge, if it has that order, and return what it will do."""
    orders, sapper = stack[0].orders, sapper_in(stack)
    if not (sapper and (orders.throw or orders.place)):
        return []
    blast = Blast.ordered(battle.island, sapper)
    for unit in stack:
        unit.orders = replace(unit.orders, throw=None, place=None)
    order = Order.THROW if blast.thrown else Order.PLACE
    if plight := _why_unfit(sapper, melees):
        battle.excuse(sapper, order, Barred(plight, "TA-B9"))
        return []
    if cause := _hindrance(battle, blast):
        battle.hinder(sapper, order, cause)
        return []
    sapper.charges -= blast.charges
    battle.prep_fired.add(sapper.name)
    battle.reveal([sapper] if battle.is_watched(sapper) else [])
    roll, shot, weapons = battle.roll("charge", sapper.name), blast.shot, (CHARGE,) * blast.charges
    if sum(roll.faces) == BOXCARS:
        battle.hinder(sapper, order, Barred(Why.DUD, "TA-B9"))
        return []
    effects: list[volley.Effect] = []
    men, is_wired = volley.targets_of(battle, shot), blast.target in battle.state.works.wire
    at_wire = is_wired and all(unit.hidden for unit in men)
    if is_wired:
        event = volley.reading(
            battle, shot, Against.WIRE, roll, blast.strength(Against.WIRE), weapons
        )
        effects.append(partial(_cut_wire, battle, shot, event))
    effects.append(
        volley.attack(battle, shot, men, roll, blast.strength, weapons=weapons, follows_on=is_wired)
    )
    if blast.thrown and not at_wire:
        back = Shot(shot.barrels, sapper.at, shot.phase)
        near, roll = (
            battle.state.units_in(sapper.at, sapper.side),
            battle.roll("charge", sapper.name),
        )
        effects.append(
            volley.attack(
                battle,
                back,
                near,
                roll,
                blast.strength_against_thrower,
                weapons=weapons,
                follows_on=True,
            )
        )
    return effects


def _why_unfit(sapper: Unit, melees: Container[str]) -> Why | None:
    if not sapper.can_act or sapper.pinned:
        return Why.BROKEN if sapper.broken else Why.PINNED
    return Why.A_PASSENGER if sapper.aboard else Why.IN_MELEE if sapper.at in melees else None


def _hindrance(battle: Battle, blast: Blast) -> Barred | None:
    sapper = blast.sapper
    if battle.state.units_in(blast.target, sapper.side):
        return Barred(Why.FRIENDS_THERE, "TA-B9", blast.target)
    if not blast.thrown and sapper.name not in battle.placing:
        return Barred(Why.NEVER_REACHED, "TA-B9", blast.target, unit=sapper.name)
    return blast.obstacle()


def _cut_wire(battle: Battle, shot: Shot, event: Fired) -> None:
    """Clear the wire if the charge's result was heavy enough (TA-G16)."""
    fire, works = battle.scenario.fire, battle.state.works
    needed = (event.roll.at_most or 0) - fire.margin_for(fire.clears_wire)
    event = replace(event, roll=event.roll.needing(at_most=needed))
    volley.announce(battle, shot, event)
    if event.roll.success:
        wire = tuple(place for place in works.wire if place != shot.target)
        battle.state.works = battle.island.works = replace(works, wire=wire)
        for unit in battle.state.units:
            unit.caught = unit.caught and unit.at != shot.target
