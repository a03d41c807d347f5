"""A whole state that fits what one side has seen."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import asdict, replace

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    Arrived,
    Harm,
    Reason,
    Reconnoitred,
    Scored,
    Shot,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import ForceOrders
from pbem.games.coral_sea.model.state import SeenShip, Sighting, State
from pbem.games.coral_sea.model.tables import Arrival, Kind, Role
from pbem.games.coral_sea.model.units import FULL_STEPS, Force, Ship, ships_of
from pbem.games.coral_sea.rules.missions import roll_mission
from pbem.games.coral_sea.rules.setup import set_up
from pbem.games.coral_sea.rules.view import Contact, CoralSeaView, observe

_UNSEEN_MARKER_IS_THE_DUMMY = 0.45
_SUBMARINE_IS_AT_SEA = 0.8
_SUBMARINE_HAS_STAYED = 0.6


class Imagination:
    assumptions = (
        "Enemy ships are as you last saw them, and those not at sea wait in their best port. A "
        "marker that you have not seen into is their carriers or their dummy. Their submarines "
        "are most likely at sea."
    )

    def __init__(self, theatre: Theatre, views: Sequence[CoralSeaView], rng: Random) -> None:
        self.theatre, self.views, self.known, self.rng = theatre, views, views[-1].known, rng
        self.enemy = theatre.scenario.enemy_of(self.known.side)
        self.port = max(theatre.ports(self.enemy), key=lambda port: len(theatre.links[port]))
        self.dice = Dice(rng.randbytes(16))

    def state(self) -> State:
        known, state = self.known, set_up(self.theatre, self.dice)
        every_force = (*state.forces, *(due.force for due in state.reinforcements))
        ships = {ship.name: ship for ship in ships_of(every_force)}
        self._copy_what_is_public(state, ships)
        ours = self._our_forces()
        if known.phase == 1:
            theirs = state.forces_of(self.enemy)
            placed = {ship.name for ship in (*ships_of(ours), *state.sunk)}
            theirs = [f for f in theirs if placed.isdisjoint(ship.name for ship in f.ships)]
        state.reinforcements = [
            due for due in state.reinforcements if self._is_still_due(due.arrives, due.force)
        ]
        if known.phase > 1 or known.contacts or known.sunk:
            absent = (*ships_of(due.force for due in state.reinforcements), *state.sunk)
            names = {ship.name for ship in absent}
            theirs = self._their_forces(
                [s for s in ships.values() if s.side == self.enemy and s.name not in names]
            )
        state.forces = [*ours, *theirs]
        self._fill_commands(state, ours)
        return state

    def _copy_what_is_public(self, state: State, ships: dict[str, Ship]) -> None:
        known = self.known
        state.phase, state.over, state.initiative = known.phase, known.over, known.initiative
        state.control = dict(known.control)
        state.wrecked, state.overdue = list(known.wrecked), list(known.overdue)
        state.land_air = [replace(unit) for unit in known.land_air]
        state.troops = [replace(troops) for troops in known.troops]
        state.sunk = [ships[loss.name] for loss in known.sunk]
        for ship in state.sunk:
            ship.steps = 0
            for unit in ship.air:
                unit.steps = 0

    def _is_still_due(self, arrives: Arrival, force: Force) -> bool:
        if arrives is Arrival.AFTER_PHASE_1 and self.known.phase > 1:
            return False
        known = self.known
        met = {ship.name for sighting in known.sightings for ship in sighting.ships}
        met |= {ship.name for ship in ships_of(known.forces)} | {loss.name for loss in known.sunk}
        met |= {name for view in self.views for e in view.happened(Arrived) for name in e.ships}
        return met.isdisjoint(ship.name for ship in force.ships)

    def _our_forces(self) -> list[Force]:
        forces = [Force(**asdict(own)) for own in self.known.forces]
        for number, force in enumerate(forces):
            force.ships = [ship.copy() for ship in force.ships]
            if force.at_sea and not force.is_submarine:
                force.contact = f"Marker {number}"
        return forces

    def _their_forces(self, ships: list[Ship]) -> list[Force]:
        self._show_damage(ships)
        boats = [ship for ship in ships if ship.kind is Kind.SUBMARINE]
        pool = [ship for ship in ships if ship.kind is not Kind.SUBMARINE]
        self.rng.shuffle(pool)
        # The better known take their pick first.
        contacts = sorted(
            self.known.contacts, key=lambda c: (not c.kinds, not self.known.sighting(c.name))
        )
        forces: list[Force] = []
        for number, contact in enumerate(contacts):
            has_dummy = any(force.role is Role.DUMMY for force in forces)
            under = self._ships_under(contact, pool, len(contacts) - number - 1, has_dummy)
            pool = [ship for ship in pool if ship not in under]
            forces.append(self._force(contact.name, under, contact.area, contact))
        if not any(force.role is Role.DUMMY for force in forces):
            forces.append(self._force("Dummy", [], self.port))
        if pool:
            forces.append(self._force("Reserve", pool, self.port))
        return forces + [self._force(boat.name, [boat], self._station(boat)) for boat in boats]

    def _show_damage(self, ships: list[Ship]) -> None:
        seen = {s.name: s for sighting in reversed(self.known.sightings) for s in sighting.ships}
        shots = (shot for view in self.views for shot in view.happened(Shot))
        hit = {shot.ship for shot in shots if shot.harm is Harm.DAMAGED}
        for ship in ships:
            last = seen.get(ship.name)
            ship.steps -= ship.name in hit or bool(last and last.damaged)
            for number, unit in enumerate(ship.air if last else ()):
                strengths = last.air[number : number + 1] if last else ()
                unit.steps = sum(FULL_STEPS if s == unit.counter.full else 1 for s in strengths)

    def _ships_under(
        self, contact: Contact, pool: list[Ship], to_come: int, has_dummy: bool
    ) -> list[Ship]:
        """None for the dummy. Enough are left in the pool for the markers still to come."""
        sighting = self.known.sighting(contact.name)
        seen = {ship.name for ship in sighting.ships} if sighting else set()
        if contact.kinds:
            chosen: list[Ship] = []
            for kind in contact.kinds:
                alike = (ship for ship in pool if ship.kind is kind and ship not in chosen)
                chosen.append(max(alike, key=lambda ship: ship.name in seen))
            return chosen
        least = self.theatre.scenario.movement.ships_under_a_marker
        is_short = len(pool) < least * (to_come + 1)
        if not has_dummy and (is_short or self._seems_empty(contact, sighting)):
            return []
        spare = len(pool) - least * (to_come - (is_short and not has_dummy))
        wanted = [ship for ship in pool if ship.name in seen]
        if not sighting:
            is_fleet = any(ship.kind.carries_aircraft for ship in pool)
            wanted = [s for s in pool if is_fleet and (s.air or not s.damaged)]
            wanted.sort(key=lambda ship: not ship.air)
        rest = sorted((s for s in pool if s not in wanted), key=lambda ship: bool(ship.air))
        return (wanted + rest)[: max(least, min(len(wanted), spare))]

    def _seems_empty(self, contact: Contact, sighting: Sighting | None) -> bool:
        if sighting:
            return not sighting.ships
        is_alone = [each.area for each in self.known.contacts].count(contact.area) == 1
        holds_it = is_alone and self.known.control.get(contact.area) == self.enemy
        return not holds_it and self.rng.random() < _UNSEEN_MARKER_IS_THE_DUMMY

    def _station(self, boat: Ship) -> str:
        areas, sighting = self.theatre.scoring_areas, self.known.sighting(boat.name)
        if sighting and sighting.area in areas and self.rng.random() < _SUBMARINE_HAS_STAYED:
            return sighting.area
        arrives = next(f.arrives for f in self.theatre.scenario.forces if boat.name in f.ships)
        has_sailed = self.known.phase > 1 + (arrives is not Arrival.AT_START)
        is_out = has_sailed and self.rng.random() < _SUBMARINE_IS_AT_SEA
        return self.rng.choice(areas) if is_out else self.port

    def _force(
        self, name: str, ships: list[Ship], place: str, contact: Contact | None = None
    ) -> Force:
        return Force(
            name=name,
            side=self.enemy,
            role=Role.REAL if ships else Role.DUMMY,
            ships=sorted(ships, key=lambda ship: ship.rank),
            place=place,
            home=self.port,
            orders=ForceOrders(),
            standby=contact.standby if contact else place != self.port,
            contact=contact.name if contact else "",
        )

    def _fill_commands(self, state: State, ours: list[Force]) -> None:
        known = self.known
        scored = {(e.side, e.reason) for view in self.views for e in view.happened(Scored)}
        for side, command in state.commands.items():
            command.score, command.night_used = known.score[side], side in known.night_used
            command.held_all_areas = (side, Reason.ALL_AREAS) in scored
            command.lost_all_areas = (side, Reason.ALL_AREAS_LOST) in scored
        own, theirs = state.commands[known.side], state.commands[self.enemy]
        own.mission, own.air_orders = known.mission, dict(known.air_orders)
        own.sightings = {sighting.contact: sighting for sighting in known.sightings}
        theirs.contact_names_used = [contact.name for contact in known.contacts]
        latest = self.views[-1]
        shown = {each.name for each in latest.happened(Reconnoitred)}
        shown |= {party.name for began in latest.happened(ActionBegan) for party in began.parties}
        for force in (force for force in ours if force.contact and force.name in shown):
            ships = tuple(map(SeenShip.of, force.ships))
            theirs.sightings[force.contact] = Sighting(
                force.contact, force.place, known.phase - 1, ships
            )
        if known.phase > 1 and self.theatre.scenario.missions:
            their_view = observe(self.theatre, state, self.enemy)
            theirs.mission, _ = roll_mission(self.theatre, their_view, [], self.dice)
