"""A whole state of a blind game that fits one side's reports."""

from msgspec.structs import replace

from pbem.games.coral_sea.computer.imagination import Imagination
from pbem.games.coral_sea.computer.plotting import IN_PORT, likelihoods
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Kind, Look
from pbem.games.coral_sea.model.units import Force, Ship
from pbem.games.coral_sea.rules.searches import Searcher, search

_SEEN_AS = {
    Look.CARRIERS: {Look.CARRIERS: 5, Look.ONE_CARRIER: 5, Look.RADIO: 2},
    Look.OILER: {Look.OILER: 20, Look.ONE_CARRIER: 5, Look.CARRIERS: 2},
}
_PICKET_WHERE_NONE_WAS_SEEN, _AREAS_SCOUTED = 0.5, 3


class BlindImagination(Imagination):
    assumptions = (
        "The enemy's carriers are together, in each area as often as your reports make likely. "
        "Their dummy, oiler and pickets are where something else was reported, or else anywhere "
        "that you do not hold. They have searched for you as the computer would."
    )

    def state(self) -> State:
        state = super().state()
        known, own = self.known, state.commands[self.known.side]
        state.weather, own.reports = known.weather, known.reports
        for force in state.forces:
            force.contact = ""
        ours = {force.place for force in state.forces_of(known.side) if force.is_real_surface}
        for force in state.at_sea(self.enemy):
            if force.is_real_surface and force.place not in {*ours, *known.control}:
                state.control[force.place] = self.enemy
        if known.phase > 1:
            self._search_for_us(state)
        return state

    def _their_forces(self, ships: list[Ship]) -> list[Force]:
        self._show_damage(ships)
        rng, chances = self.rng, likelihoods(self.theatre, self.known)
        (station,) = rng.choices(list(chances), list(chances.values()))
        others = [area for area in chances if area not in (station, IN_PORT)]
        boats = [ship for ship in ships if ship.kind is Kind.SUBMARINE]
        oilers = [ship for ship in ships if ship.kind is Kind.OILER]
        pool = [ship for ship in ships if ship not in boats and ship not in oilers]
        forces = [self._force("Dummy", [], self._where_seen(Look.CARRIERS, others))]
        forces += [self._force(s.name, [s], self._where_seen(Look.OILER, others)) for s in oilers]
        reported = {r.area for r in or_empty(self.known.reports) if r.look is not Look.NOTHING}
        for area in others:
            is_explained = any(force.place == area for force in forces)
            is_due = area in reported and not is_explained
            picket = next((ship for ship in pool if ship.kind is Kind.DESTROYER), None)
            if picket and (is_due or rng.random() < _PICKET_WHERE_NONE_WAS_SEEN):
                pool.remove(picket)
                forces.append(self._force(picket.name, [picket], area))
        if pool:
            forces.append(self._force("Fleet", pool, station or self.port))
        return forces + [self._force(boat.name, [boat], self._station(boat)) for boat in boats]

    def _where_seen(self, truth: Look, areas: list[str]) -> str:
        reports = or_empty(self.known.reports)
        weights = [
            max([1, *(_SEEN_AS[truth].get(r.look, 1) for r in reports if r.area == area)])
            for area in areas
        ]
        return self.rng.choices(areas, weights)[0] if areas else self.port

    def _search_for_us(self, state: State) -> None:
        theatre, table, side = self.theatre, self.theatre.blind, self.known.side
        open_sea = [a for a in theatre.scoring_areas if state.control.get(a) != self.enemy]
        searchers: list[Searcher] = []
        for bomber in theatre.bombers(state.land_air, self.enemy, state.wrecked):
            if reach := [area for area in open_sea if theatre.reaches(bomber, area)]:
                searchers.append(Searcher(bomber.name, bomber.name, self.rng.choice(reach)))
        for force in state.at_sea(self.enemy):
            if force.is_submarine:
                searchers.append(Searcher(force.name, force.key, force.place, is_submarine=True))
            reach = [area for area in open_sea if area in theatre.in_carrier_range(force.place)]
            areas = self.rng.sample(reach, min(_AREAS_SCOUTED, len(reach))) if force.air else []
            searchers += [Searcher(force.name, force.key, area, is_scout=True) for area in areas]
        made = [search(table, state, self.dice, side, searcher) for searcher in searchers]
        state.commands[self.enemy].reports = tuple(
            replace(signal.report, phase=state.phase - 1) for signal, in_time in made if in_time
        )
