"""The computer player's estimate of the enemy, made from its view and the public scenario."""

from collections.abc import Iterable
from functools import cache

from pbem.games.coral_sea.model.geography import Route, Theatre
from pbem.games.coral_sea.model.state import SeenShip
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import Ship
from pbem.games.coral_sea.rules.view import Contact, Known

_CHANCE_THAT_A_BOMBER_SINKS = 0.55
_CHANCE_OF_PASSING_A_FIGHTER = 0.2
_FLEET_CARRIER_AT_STAKE = 8
"""In points: the ship, its aircraft, and half of losing the game outright."""


class Estimate:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre = theatre
        self.known = known
        self.enemy = theatre.scenario.enemy_of(known.side)
        self.bombers = theatre.bombers(known.land_air, self.enemy, wrecked=())
        self.enemy_air = sum(sum(carrier.air) for carrier in self._enemy_carriers())
        # Cached, since the computer player asks about an area for every route through it.
        self.air_in = cache(self._air_in)
        self.suspects_submarine = cache(self._suspects_submarine)
        self.exposure = cache(lambda route: theatre.exposure(route, self.bombers))

    def _enemy_carriers(self) -> Iterable[SeenShip]:
        """Each as last seen, or as the scenario has it."""
        scenario, sunk = self.theatre.scenario, {loss.name for loss in self.known.sunk}
        seen = {s.name: s for sighting in reversed(self.known.sightings) for s in sighting.ships}
        for design in scenario.ship_classes:
            if design.side == self.enemy and design.air_units:
                full = (scenario.air_classes[design.air].full,) * scenario.air_units(design)
                for name in design.ships:
                    if name not in sunk:
                        yield seen.get(name, SeenShip(name, design.kind, False, full))

    def air_under(self, contact: Contact) -> float:
        """The air strength to expect under a contact."""
        sighting = self.known.sighting(contact.name)
        if contact.kinds:
            carriers = sum(kind.carries_aircraft for kind in contact.kinds)
            return self.enemy_air * min(1, carriers / 2)
        if sighting:
            return sum(sum(ship.air) for ship in sighting.ships)
        return self.enemy_air * 0.7

    def _air_in(self, area: str) -> float:
        there = (contact for contact in self.known.contacts if contact.area == area)
        return min(self.enemy_air, sum(map(self.air_under, there)))

    def _suspects_submarine(self, area: str) -> bool:
        sunk = {loss.name for loss in self.known.sunk}
        return any(
            ship.kind is Kind.SUBMARINE and ship.name not in sunk
            for sighting in self.known.sightings
            if sighting.area == area and sighting.phase >= self.known.phase - 1
            for ship in sighting.ships
        )

    def is_occupied(self, area: str) -> bool:
        return any(contact.area == area for contact in self.known.contacts)

    def bombing_loss(self, route: Route, ships: list[Ship]) -> float:
        """The points that land bombers can be expected to take from ships on a route."""
        bombers = self.exposure(route)
        if not bombers:
            return 0
        fighters = min(bombers, sum(unit.steps > 0 for ship in ships for unit in ship.air))
        arriving = bombers - fighters + fighters * _CHANCE_OF_PASSING_A_FIGHTER
        stake = max(
            _FLEET_CARRIER_AT_STAKE if ship.kind is Kind.CARRIER else -ship.loss for ship in ships
        )
        # Fighters wear bombers down, and a bomber is worth a point.
        return arriving * _CHANCE_THAT_A_BOMBER_SINKS * stake - 0.3 * fighters

    def battle_value(self, own_air: float, enemy_air: float, *, first_strike: float) -> float:
        """The points to expect from a carrier battle, given the chance of striking first."""
        if not enemy_air:
            return 0
        edge = (own_air - enemy_air) / max(own_air, enemy_air)
        return 9 * edge + 4 * (first_strike - 0.5)
