"""The computer player in a blind game: it searches, strikes at the best report, and hides."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.games.coral_sea.computer.fleets import detachment
from pbem.games.coral_sea.computer.player import ComputerPlayer
from pbem.games.coral_sea.computer.plotting import (
    IN_PORT,
    at_face_value,
    chance_to_find,
    easy_prey,
    likelihoods,
)
from pbem.games.coral_sea.computer.styles import Style
from pbem.games.coral_sea.model.geography import Route, Theatre
from pbem.games.coral_sea.model.reports import or_empty, sightings_in
from pbem.games.coral_sea.model.tables import Kind, Look, Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce, Ship, air_strength
from pbem.games.coral_sea.rules.view import Known

_WORTH_A_STRIKE, _SURE_OF_THE_FLEET = 0.5, 0.7
_TAKING_AN_AREA, _OUT_OF_SIGHT, _JOINING_THE_FLEET = 1.5, 0.5, 3
_WITHOUT_FIGHTERS = (Look.OILER, Look.SMALL_SHIPS)


class Doctrine(msgspec.Struct, frozen=True, kw_only=True):
    target: str | None = None
    """An area, or empty to hold fire. With None, the one that the reports speak loudest of."""
    scouts: int = 1
    escorts: float = 0.4
    """The share of the strike."""
    whim: float = 1.5
    weather: float = 1
    """What it is worth to lie under the front."""
    divides: bool = False
    spoilers: int = 0
    picket_worth: float = 1.2
    picket_fear: float = 0
    """What it costs to post a picket where the enemy's carriers are."""
    deceives: bool = True
    bombers_join: bool = False
    bombers_hunt: bool = False
    """Whether they strike wherever a picket is likeliest, and leave searching to the carriers."""


BY_THE_BOOK = Doctrine()
NOVICE = Doctrine(scouts=0, escorts=0, weather=0, whim=4, deceives=False)
"""Flies no scouts, sends strikes unescorted, and forgets the weather and the radio."""


class BlindPlayer(ComputerPlayer):
    def __init__(
        self, theatre: Theatre, known: Known, rng: Random, doctrine: Doctrine = BY_THE_BOOK
    ) -> None:
        super().__init__(theatre, known, rng, Style(picket_worth=doctrine.picket_worth))
        self.doctrine = doctrine
        self.loudness = at_face_value(known)
        self.stations: list[str] = []
        """Of our carriers."""
        self.searched: list[str] = []
        self.lured: list[str] = []

    def orders(self) -> Orders:
        known = self.known
        air = {unit.name: self._air_orders(unit) for unit in known.own_air if unit.is_bomber}
        bait = [f for f in known.forces if f.role is Role.DUMMY or f.has(Kind.OILER)]
        bait = [force for force in bait if not force.has_carrier]
        for force in known.forces:
            if self.plan.is_landing(force):
                self.forces[force.name] = {}
                self.covered.add(self.theatre.landing_area)
            elif force.is_submarine:
                self.forces[force.name] = self._scouting_boat(force)
            elif force not in bait:
                self.idle[force.place] += force.ships
        for force in bait:
            self.forces[force.name] = {}
        self._send_carriers()
        for force in (force for force in bait if not self.plan.is_landing(force)):
            self._lure(force)
        self._send_spoilers()
        self._post_pickets()
        self._send_idle_ships_to_port()
        lost = [unit.name for unit in known.own_air if unit.is_bomber and not unit.steps]
        return {
            "forces": self.forces,
            "air": air,
            "radio deception": self._deception(),
            "replace": lost[:1] if known.phase <= 4 else [],
        }

    def _target_among(self, areas: tuple[str, ...]) -> str | None:
        if self.doctrine.target is not None:
            return self.doctrine.target if self.doctrine.target in areas else None
        worth = {
            area: self.loudness.get(area, 0) * chance_to_find(self.theatre, self.known, area)
            for area in areas
        }
        best = max(worth, key=worth.__getitem__)
        return best if worth[best] >= _WORTH_A_STRIKE else None

    def _air_orders(self, unit: AirUnit) -> Orders:
        """Strike ships that seem to have no fighters, and otherwise search."""
        theatre, known = self.theatre, self.known
        reach = tuple(area for area in theatre.scoring_areas if theatre.reaches(unit, area))
        if not (reach and unit.steps):
            return {}
        reports = (r for area in reach for r in sightings_in(known.reports, known.phase, area))
        prey = [each.area for each in reports if each.look in _WITHOUT_FIGHTERS]
        target = self._target_among(reach) if self.doctrine.bombers_join else None
        if self.doctrine.bombers_hunt and known.phase > 1:
            chances = {a: p for a, p in self._easy_prey.items() if p and a in reach}
            target = target or max(chances, key=chances.__getitem__, default=None)
        if target := target or next((a for a in prey if self.loudness.get(a, 9) < 1), None):
            return {"target": target}
        return {"search": self._search_among(reach, 1)[0]}

    def _search_among(self, areas: tuple[str, ...], number: int) -> list[str]:
        """Those least searched, that are not our own, and that the enemy was last near."""

        def promise(area: str) -> float:
            near = sum(self.loudness.get(each, 0) for each in (area, *self.theatre.links[area]))
            worth = 0.1 * near - 1.5 * self.searched.count(area) - (area in self.known.control)
            return worth + 0.5 * (area in or_empty(self.known.weather)) + self.rng.random()

        scoring = [area for area in areas if area in self.theatre.scoring_areas]
        chosen = sorted(scoring, key=promise, reverse=True)[:number]
        self.searched += chosen
        return chosen

    def _scouting_boat(self, force: OwnForce) -> Orders:
        stations = self.theatre.stations(force.place, self.theatre.allowance(force) // 2)
        if not stations:
            return {"target": force.place if force.at_sea else None}
        (area,) = self._search_among(tuple(dict.fromkeys(stations.values())), 1)
        route = next(route for route, end in stations.items() if end == area)
        return {"sail": list(route), "target": force.place if force.at_sea else None}

    def _send_carriers(self) -> None:
        for place, ships in sorted(self.idle.items(), key=lambda pool: -air_strength(pool[1])):
            group = detachment(self.theatre, ships) if self.doctrine.divides else []
            if any(ship.kind.carries_aircraft for ship in ships):
                self._send_fleet(place, [ship for ship in ships if ship not in group])
            if group:
                self._send_fleet(place, group)

    def _send_fleet(self, place: str, ships: list[Ship]) -> None:
        theatre, doctrine = self.theatre, self.doctrine
        ships = [ship for ship in ships if ship.kind.carries_aircraft or not ship.damaged]
        stations = theatre.stations(place, min(ship.values.movement for ship in ships) // 2)
        if not stations:
            return
        worth = {area: self._worth_of_station(area) for area in dict.fromkeys(stations.values())}
        route = max(stations, key=lambda each: (worth[stations[each]], -len(each)))
        self.stations.append(area := stations[route])
        self.covered.add(area)
        self._post_pickets()
        ships = [ship for ship in ships if ship in self.idle[place]]
        units = sum(unit.steps > 0 for ship in ships for unit in ship.air)
        at_sea = place in theatre.areas
        target = self._target_among(theatre.in_carrier_range(place)) if units and at_sea else None
        scouts = min(doctrine.scouts, (units + (not target)) // 2)
        scouts *= self.known.phase < theatre.scenario.phases
        search = self._search_among(
            theatre.in_carrier_range(area), scouts * theatre.blind.areas_to_a_scout
        )
        escorts = round(doctrine.escorts * (units - scouts))
        self._add_force(place, ships, route, target=target, search=search, fighters=escorts)

    def _worth_of_station(self, area: str) -> float:
        known, doctrine = self.known, self.doctrine
        worth = _TAKING_AN_AREA * (area not in known.control and area not in self.covered)
        worth += doctrine.weather * (area in or_empty(known.weather))
        worth += _OUT_OF_SIGHT * (not self.estimate.exposure((area,)))
        worth += _JOINING_THE_FLEET * (area in self.stations and not doctrine.divides)
        return worth + self.rng.uniform(0, doctrine.whim)

    def _lure(self, force: OwnForce) -> None:
        """Station the dummy or the oiler where it will be seen, away from the fleet."""
        stations = self.theatre.stations(force.place, self.theatre.allowance(force) // 2)
        if not stations:
            return

        def worth(route: Route) -> float:
            area = stations[route]
            in_view = area not in or_empty(self.known.weather) and area not in self.lured
            # In an area that the enemy holds, no report of a fleet would be believed.
            keeps = area in self.known.control and not (force.ships and area in self.covered)
            return 2 * (area not in self.stations) + in_view + 1.5 * keeps + self.rng.random()

        route = max(stations, key=worth)
        if force.ships:
            self.covered.add(stations[route])
        self.forces[force.name] = {"sail": list(route)}
        self.lured.append(stations[route])

    def _deception(self) -> str | None:
        """Best from where a lure will be seen, so that two reports agree."""
        elsewhere = [area for area in self.theatre.scoring_areas if area not in self.stations]
        choices = [area for area in self.lured if area in elsewhere][-1:] or elsewhere
        return self.rng.choice(choices) if choices and self.doctrine.deceives else None

    def _send_spoilers(self) -> None:
        theirs = [
            a for a in self.theatre.scoring_areas if a not in {*self.known.control, *self.covered}
        ]
        for area in self.rng.sample(theirs, min(self.doctrine.spoilers, len(theirs))):
            self._post_picket([area], _TAKING_AN_AREA)

    def _picket_risk(self, place: str, route: Route, ship: Ship) -> float:
        bombers = self.estimate.exposure((place, *route)[-1:])
        risk = -ship.loss * (0.2 + 0.1 * bombers) + 0.05 * len(route)
        if self.doctrine.picket_fear:
            risk += self.doctrine.picket_fear * self._chances.get((place, *route)[-1], 0)
        return risk

    @cached_property
    def _easy_prey(self) -> dict[str, float]:
        return easy_prey(self.theatre, self.known)

    @cached_property
    def _chances(self) -> dict[str, float]:
        return likelihoods(self.theatre, self.known)

    def _add_force(self, place: str, ships: list[Ship], route: Route, **orders: Any) -> str:
        name = super()._add_force(place, ships, route, **orders)
        given = self.forces[name] or {}
        self.forces[name] = {key: given[key] for key in given if key not in ("attack", "intercept")}
        return name


def blind_plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    """The same moves with each target in turn, the likeliest first, and then other moves."""
    chances = likelihoods(theatre, known)
    reach = [theatre.in_carrier_range(f.place) for f in known.forces if f.air and f.at_sea]
    targets = [a for a in chances if a != IN_PORT and any(a in areas for areas in reach)]
    targets.sort(key=lambda area: -chances[area] * chance_to_find(theatre, known, area))
    sound = Doctrine(
        scouts=2, weather=4, spoilers=3, picket_worth=0.8, picket_fear=2, bombers_hunt=True
    )
    for lap in count():
        seed = rng.random()
        for target in [*targets, ""][: None if lap == 0 else 2]:
            joins = sound.bombers_join or (bool(target) and chances[target] >= _SURE_OF_THE_FLEET)
            doctrine = replace(sound, target=target, bombers_join=joins)
            yield BlindPlayer(theatre, known, Random(seed), doctrine).orders()
        sound = replace(
            sound,
            escorts=rng.choice((0.3, 0.4, 0.6)),
            divides=rng.random() < 0.05,
            spoilers=rng.choice((2, 3, 3)),
            bombers_join=rng.random() < 0.3,
        )
