"""The computer player's estimate of the enemy, made from its view and the public scenario."""

from collections.abc import Iterable

import msgspec

from pbem.games.coral_sea.model.geography import Route, Theatre, exposure
from pbem.games.coral_sea.model.tables import Kind, Mission, MissionKind
from pbem.games.coral_sea.model.units import Ship
from pbem.games.coral_sea.rules.view import Contact, Known

_CHANCE_THAT_A_BOMBER_SINKS = 0.55
_CHANCE_OF_PASSING_A_FIGHTER = 0.2
_FLEET_CARRIER_AT_STAKE = 8
"""In points: the ship, its aircraft, and half of losing the game outright."""


class Prize(msgspec.Struct, frozen=True, gc=False):
    """Some ships, as a land bomber would see them."""

    air_units: int
    points: int
    """For the best of them."""

    @classmethod
    def of(cls, ships: list[Ship]) -> "Prize":
        points = [_FLEET_CARRIER_AT_STAKE if s.kind is Kind.CARRIER else -s.loss for s in ships]
        return cls(len([unit for ship in ships for unit in ship.air if unit.steps]), max(points))


class Unveiled(Known, frozen=True, kw_only=True):
    """What `all-seeing` is shown."""

    enemy_mission: Mission | None


class Estimate:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre = theatre
        self.known = known
        self.enemy = theatre.enemies[known.side]
        self._reach = theatre.reach_of(theatre.bombers(known.land_air, self.enemy, wrecked=()))
        self._sunk = {loss.name for loss in known.sunk}
        self.enemy_air = sum(self._air_of_each_enemy_carrier())
        self._air_by_area: dict[str, float] = {}
        for contact in known.contacts:
            air = self._air_by_area.get(contact.area, 0) + self.air_under(contact)
            self._air_by_area[contact.area] = min(self.enemy_air, air)
        self.occupied = frozenset(self._air_by_area)
        self._submarine_areas = {
            sighting.area
            for sighting in known.sightings
            if sighting.phase >= known.phase - 1
            for ship in sighting.ships
            if ship.kind is Kind.SUBMARINE and ship.name not in self._sunk
        }

    def _air_of_each_enemy_carrier(self) -> Iterable[int]:
        """As last seen, or as the scenario has it."""
        scenario = self.theatre.scenario
        seen = {s.name: s for sighting in reversed(self.known.sightings) for s in sighting.ships}
        for design in scenario.ship_classes:
            if design.side == self.enemy and design.air_units:
                full = scenario.air_classes[design.air].full * scenario.air_units(design)
                for name in design.ships:
                    if name not in self._sunk:
                        yield sum(seen[name].air) if name in seen else full

    def raid_at_stake(self, area: str) -> float:
        """The points that the enemy may be playing for, by an airstrike on a base in this area."""
        known, scenario = self.known, self.theatre.scenario
        possible = scenario.missions.get(self.enemy, ()) if known.phase > 1 else ()
        if isinstance(known, Unveiled):
            possible = (known.enemy_mission,) if known.enemy_mission else ()
        raids = (each for each in possible if each.kind is MissionKind.AIRSTRIKE)
        there = sum(area in self.theatre.adjoining(*each.bases) for each in raids)
        return scenario.mission_points * there / max(1, len(possible))

    def air_under(self, contact: Contact) -> float:
        """The air strength to expect under a contact."""
        sighting = self.known.sighting(contact.name)
        if contact.kinds:
            carriers = sum(kind.carries_aircraft for kind in contact.kinds)
            return self.enemy_air * min(1, carriers / 2)
        if sighting:
            return sum(sum(ship.air) for ship in sighting.ships)
        return self.enemy_air * 0.7

    def air_in(self, area: str) -> float:
        return self._air_by_area.get(area, 0)

    def most_air_on(self, route: Route) -> float:
        if self.occupied.isdisjoint(route):
            return 0
        return max([air for area, air in self._air_by_area.items() if area in route])

    def submarines_met(self, route: Route, station: str) -> int:
        """The areas with a boat lately seen in them. A station counts again, for the stay."""
        return len(self._submarine_areas.intersection(route)) + (station in self._submarine_areas)

    def occupied_among(self, areas: Iterable[str]) -> int:
        return len(self.occupied.intersection(areas))

    def exposure(self, route: Route) -> int:
        return exposure(route, self._reach)

    def bombing_loss(self, route: Route, prize: Prize) -> float:
        """The points that land bombers can be expected to take from ships on a route."""
        bombers = exposure(route, self._reach)
        if not bombers:
            return 0
        fighters = min(bombers, prize.air_units)
        arriving = bombers - fighters + fighters * _CHANCE_OF_PASSING_A_FIGHTER
        # Fighters wear bombers down, and a bomber is worth a point.
        return arriving * _CHANCE_THAT_A_BOMBER_SINKS * prize.points - 0.3 * fighters

    def loss_without_fighters(self, route: Route, points: int) -> float:
        return exposure(route, self._reach) * _CHANCE_THAT_A_BOMBER_SINKS * points

    def battle_value(self, own_air: float, enemy_air: float, *, first_strike: float) -> float:
        """The points to expect from a carrier battle, given the chance of striking first."""
        if not enemy_air:
            return 0
        edge = (own_air - enemy_air) / max(own_air, enemy_air)
        return 9 * edge + 4 * (first_strike - 0.5)
