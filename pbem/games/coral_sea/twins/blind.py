"""Changes that a side must not notice in a blind game (CS-F8)."""

from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.games.coral_sea.model.orders import RETURN, Then
from pbem.games.coral_sea.model.reports import RADIO, Report, Signal, Truth, or_empty, true_look
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Kind, Look, Role
from pbem.games.coral_sea.model.units import Force
from pbem.games.coral_sea.twins.markers import Secrets


class BlindSecrets(Secrets):
    def twins(self) -> list[Twin[State]]:
        watched, unwatched = self._stage_search, self._stage_voyage
        return [
            Twin("a force is somewhere else", self._move_force),
            Twin("the enemy holds another area", self._change_control),
            Twin("a late report is on its way", self._delay_report),
            Twin("a ship under a marker is damaged", self._damage_under_marker),
            Twin("a carrier has lost aircraft unseen", self._reduce_air_unit),
            Twin("a dummy and a real force change places", self._exchange_dummy),
            Twin("a force is in another port", self._change_port),
            Twin("plots and standing orders differ", self._change_orders),
            Twin("the enemy has other reports", self._change_reports, quiet=True),
            Twin("the enemy has lost its sightings", self._forget_sightings, quiet=True),
            Twin("the enemy's forces have other names", self._rename, quiet=True),
            Twin("a submarine lurks at sea", self._put_submarine_to_sea, quiet=True),
            Twin("a force sails unseen, or does not", self._keep_in_port, True, unwatched),
            Twin("what is reported is the dummy", self._dummy_for_fleet, True, watched),
            Twin("a late report was false", self._falsify, True, self._stage_late_report),
        ]

    def _any_report(self, state: State, rng: Random) -> Report:
        area = rng.choice(self.theatre.scoring_areas)
        return Report(state.phase - 1, rng.randrange(6, 18), area, RADIO, Look.RADIO)

    def _move_force(self, state: State, side: str, rng: Random) -> bool:
        force = rng.choice(state.forces_of(self._enemy(side)))
        places = (*self.theatre.scoring_areas, force.home)
        force.place = rng.choice([place for place in places if place != force.place])
        return True

    def _exchange_dummy(self, state: State, side: str, rng: Random) -> bool:
        forces = state.forces_of(self._enemy(side))
        places = [force.place for force in forces]
        return self._swap_dummy(state, side, rng) and places != [force.place for force in forces]

    def _change_control(self, state: State, side: str, rng: Random) -> bool:
        areas = [area for area in self.theatre.scoring_areas if state.control.get(area) != side]
        if areas and not state.control.pop(area := rng.choice(areas), None):
            state.control[area] = self._enemy(side)
        return bool(areas)

    def _delay_report(self, state: State, side: str, rng: Random) -> bool:
        own = state.commands[side]
        own.delayed = (*or_empty(own.delayed), Signal(self._any_report(state, rng)))
        return True

    def _change_reports(self, state: State, side: str, rng: Random) -> bool:
        theirs = state.commands[self._enemy(side)]
        theirs.reports = (*or_empty(theirs.reports), self._any_report(state, rng))
        return True

    def _stage_late_report(self, state: State, side: str, rng: Random) -> dict[str, Orders]:
        self._delay_report(state, side, rng)
        return {}

    def _falsify(self, state: State, side: str, rng: Random) -> bool:
        own = state.commands[side]
        own.delayed = tuple(replace(each, truth=Truth("Phantom")) for each in or_empty(own.delayed))
        return True

    def _clear_the_sea(self, state: State) -> None:
        for force in state.forces:
            force.place, force.standby = force.home, False

    def _fleet(self, state: State, side: str) -> Force | None:
        forces = state.forces_of(self._enemy(side))
        return next((f for f in forces if f.ships and true_look(f) is Look.CARRIERS), None)

    def _stage_voyage(self, state: State, side: str, rng: Random) -> dict[str, Orders] | None:
        """The enemy's carriers put out and back, whatever we may be searching."""
        if state.phase == 1 or not (fleet := self._fleet(state, side)):
            return None
        self._clear_the_sea(state)
        route = self.theatre.links[fleet.home][:1]
        fleet.orders = replace(fleet.orders, sail=route, then=Then(RETURN, fleet.home))
        return {}

    def _stage_search(self, state: State, side: str, rng: Random) -> dict[str, Orders] | None:
        """The enemy's carriers lie silent under our search, with a destroyer to hold the area."""
        theatre, fleet = self.theatre, self._fleet(state, side)
        searches = [
            (bomber.name, area)
            for bomber in theatre.bombers(state.land_air, side, state.wrecked)
            for area in theatre.scoring_areas
            if theatre.reaches(bomber, area)
        ]
        if state.phase == 1 or not (fleet and searches and fleet.has(Kind.DESTROYER)):
            return None
        self._clear_the_sea(state)
        bomber, area = rng.choice(searches)
        picket = next(ship for ship in fleet.ships if ship.kind is Kind.DESTROYER)
        fleet.ships.remove(picket)
        fleet.place, fleet.standby, state.control = area, True, {area: fleet.side}
        state.forces.append(replace(fleet, name="Twin's picket", ships=[picket]))
        return {side: {"air": {bomber: {"search": area}}}}

    def _dummy_for_fleet(self, state: State, side: str, rng: Random) -> bool:
        forces = state.forces_of(self._enemy(side))
        fleet = next(force for force in forces if force.at_sea and force.has_carrier)
        dummy = next((force for force in forces if force.role is Role.DUMMY), None)
        if dummy:
            dummy.place, dummy.standby = fleet.place, True
            fleet.place, fleet.standby = fleet.home, False
        return dummy is not None
