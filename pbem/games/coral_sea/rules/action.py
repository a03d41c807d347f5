"""One fight, of any kind: its dice, what it shows, and the harm that it does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Self

import msgspec
from msgspec.structs import replace

from pbem.engine.dice import Dice, Part
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionEnded,
    ActionKind,
    CoralSeaEvent,
    Harm,
    Party,
    Reason,
    Result,
    Shot,
    TargetDrawn,
    Weapon,
)
from pbem.games.coral_sea.model.orders import PREFERABLE
from pbem.games.coral_sea.model.state import ABOARD, LOST, State
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import AirUnit, Force, Ship
from pbem.games.coral_sea.rules.contact import sight
from pbem.games.coral_sea.rules.phase import Phase

UNNAMED_AIR = "an enemy carrier unit"


class CarriersLost(Exception):
    """A side has lost its last fleet carrier, and the game ends on the spot (CS-7)."""


def has_lost_its_carriers(state: State, side: str) -> bool:
    sunk = [ship.kind for ship in state.sunk if ship.side == side]
    if Kind.CARRIER not in sunk:
        return False
    forces = (*state.forces, *(due.force for due in state.reinforcements))
    return not any(force.has(Kind.CARRIER) for force in forces if force.side == side)


class Action(msgspec.Struct, frozen=True):
    phase: Phase
    dice: Dice
    shown: frozenset[str]
    """The ships that both sides can see."""

    def within(self, *scope: Part) -> Self:
        return replace(self, dice=self.dice.within(*scope))

    def name_of(self, unit: Ship | AirUnit, viewer: str) -> str:
        """Aircraft do not give away a carrier that is in port or under a marker (CS-F2)."""
        return UNNAMED_AIR if unit.side != viewer and self._hides(unit) else unit.name

    def _hides(self, unit: Ship | AirUnit) -> bool:
        return isinstance(unit, AirUnit) and unit.is_carrier_air and unit.base not in self.shown

    def _tell(self, event: CoralSeaEvent, unit: Ship | AirUnit, field: str) -> None:
        """`field` is where the event names the unit."""
        if self._hides(unit):
            self.phase.tell_each(lambda side: replace(event, **{field: self.name_of(unit, side)}))
        else:
            self.phase.announce(event)

    def choose_target(
        self, attacker: Ship | AirUnit, ships: Sequence[Ship], prefer: tuple[str, ...]
    ) -> Ship:
        """A carrier at random, and failing that the attacker's choice (CS-32)."""
        carriers = [ship for ship in ships if ship.kind.carries_aircraft]
        if len(carriers) > 1:
            ship, roll = self.dice.pick(carriers, "target", attacker.name)
            self._tell(TargetDrawn(attacker.name, ship.name, roll), attacker, "attacker")
            return ship
        if carriers:
            return carriers[0]
        place = _order_of_targets(prefer)
        return min(ships, key=lambda ship: (place[ship.kind], ship.steps))

    def fire(
        self, weapon: Weapon, firer: Ship | AirUnit, ship: Ship, shots: int, bonus: int
    ) -> None:
        """Roll each shot against the armor that the ship has left (CS-27, CS-30)."""
        for shot in range(shots):
            if ship.sunk:
                return
            roll = self.dice.two(str(weapon), firer.name, ship.name, shot).plus(bonus)
            roll = roll.needing(at_least=ship.values.armor)
            hit = roll.success
            ship.steps -= hit
            harm = _harm(ship.steps) if hit else Harm.NONE
            self._tell(Shot(weapon, firer.side, firer.name, ship.name, roll, harm), firer, "firer")
            if ship.sunk:
                self._sink(ship)

    def hit_air(self, unit: AirUnit) -> Harm:
        """Take a step from an air unit. Call `score_air` once the hit has been reported."""
        unit.steps -= 1
        return _harm(unit.steps)

    def score_air(self, unit: AirUnit) -> None:
        if not unit.steps:
            subject = "a carrier air unit" if unit.is_carrier_air else unit.name
            lost = self.phase.scenario.points.air_unit_lost
            self.phase.score(unit.side, lost, Reason.AIR_LOST, subject)

    def _sink(self, ship: Ship) -> None:
        phase, state = self.phase, self.phase.state
        force = next(f for f in state.forces if f.side == ship.side and ship in f.ships)
        force.ships.remove(ship)
        state.sunk.append(ship)
        phase.score(ship.side, ship.loss, Reason.SHIP_LOST, ship.name)
        for unit in ship.air:
            if unit.steps:
                unit.steps = 0
                self.score_air(unit)
        for troops in state.troops:
            if troops.place == ABOARD and ship.name == phase.scenario.landing.transport:
                troops.place = LOST
        if not force.ships:
            phase.note(force, Result.SUNK, force.place)
            state.forces.remove(force)
            force.place = force.home

    def stop_if_carriers_lost(self) -> None:
        state, carrier = self.phase.state, Kind.CARRIER
        for ship in state.sunk:
            if ship.kind is carrier and has_lost_its_carriers(state, ship.side):
                raise CarriersLost


@cache
def _order_of_targets(prefer: tuple[str, ...]) -> dict[Kind, int]:
    kinds = [*(PREFERABLE[name] for name in (*prefer, *PREFERABLE)), Kind.OILER, Kind.SUBMARINE]
    return {kind: kinds.index(kind) for kind in kinds}


def _harm(steps_left: int) -> Harm:
    return Harm.DAMAGED if steps_left else Harm.DESTROYED


@contextmanager
def action(
    phase: Phase,
    dice: Dice,
    kind: ActionKind,
    place: str,
    attacker: str,
    *,
    forces: Sequence[Force] = (),
    land_air: Sequence[AirUnit] = (),
) -> Iterator[Action]:
    """Open an action, in which contact shows the ships of `forces` to both sides (CS-F4)."""
    seen = [(force, sight(phase, force)) for force in forces]
    phase.tell_each(
        lambda side: ActionBegan(
            kind,
            place,
            attacker,
            tuple(Party(force.side, force.name_for(side), ships) for force, ships in seen),
            tuple(unit.name for unit in land_air),
            land_air[0].base if land_air else "",
        )
    )
    fight = Action(phase, dice, frozenset([ship.name for _, ships in seen for ship in ships]))
    try:
        yield fight
        fight.stop_if_carriers_lost()
    finally:
        for force in forces:
            if force.at_sea:
                sight(phase, force)
        phase.announce(ActionEnded())
