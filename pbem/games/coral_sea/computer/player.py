"""The computer player.

It keeps its carriers together, takes areas with them, and leaves pickets to hold what it has
taken. Its dummy behaves as a fleet would. Chance in its choices keeps it hard to read.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import count
from random import Random
from typing import Any

import msgspec

from pbem.engine.orders.fields import Orders
from pbem.engine.prose import folded
from pbem.games.coral_sea.computer.estimate import Estimate, Prize
from pbem.games.coral_sea.computer.fleets import battle_orders, detachment
from pbem.games.coral_sea.computer.lone_forces import decoy_orders, ending, submarine_orders
from pbem.games.coral_sea.computer.styles import Style
from pbem.games.coral_sea.model.geography import Route, Theatre
from pbem.games.coral_sea.model.orders import STAY, Intercept, SideOrders, Withdraw
from pbem.games.coral_sea.model.tables import Kind, MissionKind, Role
from pbem.games.coral_sea.model.units import BY_RANK, AirUnit, Ship, air_strength
from pbem.games.coral_sea.rules.missions import mission_areas, mission_targets
from pbem.games.coral_sea.rules.plan import Plan
from pbem.games.coral_sea.rules.view import Known

_HOLDING_AN_AREA = 1.2
_TAKING_AN_AREA = 2.0
_KEEPING_TO_THE_MISSION = 20
_BY_THE_BOOK = Style()


class Course(msgspec.Struct, frozen=True):
    route: Route
    area: str
    value: float
    by_night: bool = False


class ComputerPlayer:
    def __init__(
        self, theatre: Theatre, known: Known, rng: Random, style: Style = _BY_THE_BOOK
    ) -> None:
        self.theatre, self.known, self.rng, self.style = theatre, known, rng, style
        self.estimate = Estimate(theatre, known)
        self.own_wrecks = [
            name for name in known.wrecked if theatre.facilities[name].base.side == known.side
        ]
        self.plan = Plan(theatre, known, SideOrders({}, repair=tuple(self.own_wrecks)))
        self.forces: dict[str, Orders | None] = {force.name: None for force in known.forces}
        self.idle: dict[str, list[Ship]] = defaultdict(list)
        """Surface ships not yet given a task, by place."""
        self.covered: set[str] = set()
        self.flagships = {
            _flagship(each.ships).name: each.name for each in known.forces if each.ships
        }
        """The force that each of them leads now."""
        self.fleet: tuple[str, Orders] | None = None
        """The station and orders of our main carrier force, once it has them."""
        self.night = False
        self.mission = known.mission
        """None once some unit has been sent to carry it out."""

    def orders(self) -> Orders:
        air = {unit.name: self._air_orders(unit) for unit in self.known.own_air if unit.is_bomber}
        for force in self.known.forces:
            if self.plan.is_landing(force):
                self.forces[force.name] = {"withdraw": Withdraw.WHEN_HIT}
                self.covered.add(self.theatre.landing_area)
            elif force.is_real_surface:
                self.idle[force.place] += force.ships
        self._send_spoilers()
        self._send_carriers()
        self._post_pickets()
        self._send_idle_ships_to_port()
        for force in self.known.forces:
            if force.is_submarine:
                self.forces[force.name] = submarine_orders(
                    self.estimate, force, self.style, self.rng
                )
            elif force.role is not Role.REAL:
                self.forces[force.name] = decoy_orders(
                    self.estimate, force, self.covered, self.fleet, self.style, self.rng
                )
        last_phase = self.known.phase == self.theatre.scenario.phases
        lost = [unit.name for unit in self.known.own_air if unit.is_bomber and not unit.steps]
        return {
            "forces": self.forces,
            "air": air,
            "sailing order": self._markers_by_lot(),
            "night action": self.night,
            "repair": [
                name for name in self.own_wrecks if not (last_phase and name in self.known.overdue)
            ],
            "replace": lost[:1] if self.known.phase <= 3 and self.rng.random() < 0.3 else [],
        }

    def _markers_by_lot(self) -> list[str]:
        """They sail ahead of the pickets to draw the bombers, in an order that tells nothing."""
        least = self.theatre.scenario.movement.ships_under_a_marker
        decoys = [force.name for force in self.known.forces if force.role is not Role.REAL]
        markers = [
            name
            for name, given in self.forces.items()
            if given
            and given.get("sail")
            and (name in decoys or len(given.get("ships", ())) >= least)
        ]
        return self.rng.sample(markers, len(markers))

    def _has_mission(self, kind: MissionKind) -> bool:
        return self.mission is not None and self.mission.kind is kind

    def _air_orders(self, unit: AirUnit) -> Orders:
        """Strike for the mission or at ships without cover. Otherwise watch, or raid a base."""
        if not self.plan.can_fly(unit):
            return {}
        theatre, estimate = self.theatre, self.estimate
        # A second bomber may get through while the fighters are busy with the first.
        mission = self.known.mission if theatre.scenario.mission_points else self.mission
        wanted = mission_targets(self.plan, mission) if mission else []
        if reached := [name for name in wanted if theatre.reaches(unit, name)]:
            self.mission = None
            return {"strike": reached}
        prey = [
            contact.name
            for contact in self.known.contacts
            if theatre.reaches(unit, contact.area) and not estimate.air_in(contact.area)
        ]
        bases = [name for name in self._enemy_facilities() if theatre.reaches(unit, name)]
        if prey or (bases and self.rng.random() < self.style.raiding):
            return {"strike": prey + self.rng.sample(bases, min(2, len(bases)))}
        # Markers are often dummies or have fighters; small groups are neither.
        picky = self.rng.random() < (0.5 if unit.steps == 2 else 0.9)
        usual = Intercept.SMALL_GROUPS if picky else Intercept.ANYTHING
        return {"intercept": self.style.bombers_go_for or usual}

    def _enemy_facilities(self) -> tuple[str, ...]:
        return self.theatre.targets(self.estimate.enemy, landed=self.known.landed)

    def _send_carriers(self) -> None:
        for place, ships in sorted(self.idle.items(), key=lambda pool: -air_strength(pool[1])):
            if not any(ship.kind.carries_aircraft for ship in ships):
                continue
            if self.style.divides and (group := detachment(self.theatre, ships)):
                self.idle[place][:] = [ship for ship in ships if ship not in group]
                self._send_fleet(place, ships)
                self.idle[place] += group
                self._send_fleet(place, group)
            else:
                self._send_fleet(place, ships)

    def _send_fleet(self, place: str, ships: list[Ship]) -> None:
        style = self.style
        course = max(self._courses(place, ships), key=lambda each: each.value, default=None)
        if course is None or not (course.value >= 0 if style.sails is None else style.sails):
            return
        self.night |= course.by_night
        raids, is_tied = [], False
        if self.mission and course.area in self._mission_stations():
            raids, is_tied = mission_targets(self.plan, self.mission), True
            self.mission = None
        self.covered.add(course.area)
        if ships is self.idle[place]:
            self._post_pickets()
        attack = self._carrier_targets(course.area, air_strength(ships), raids, is_tied=is_tied)
        name = self._add_force(
            place,
            [ship for ship in ships if ship.kind.carries_aircraft or not ship.damaged],
            course.route,
            attack=attack,
            then=ending(self.theatre, self.known.side, stays=self.rng.random() >= style.goes_home),
            **battle_orders(self.estimate, ships, style, self.rng, raiding=bool(raids)),
        )
        self.fleet = self.fleet or (course.area, self.forces[name] or {})

    def _mission_stations(self) -> Collection[str]:
        """Where the carriers can end their move to carry out the mission."""
        if self.mission is None or self._has_mission(MissionKind.DEFEND):
            return ()
        if targets := mission_targets(self.plan, self.mission):
            return self.theatre.raiding_areas(tuple(targets))
        return mission_areas(self.plan, self.mission)

    def _courses(self, place: str, ships: list[Ship]) -> list[Course]:
        estimate, known = self.estimate, self.known
        own_air = air_strength(ships)
        budget = min(s.values.movement for s in ships if s.kind.carries_aircraft or not s.damaged)
        on_mission = self._mission_stations()
        frail = sum(ship.damaged for ship in ships if ship.kind is Kind.CARRIER)
        prize, by_holder = Prize.of(ships), {known.side: 0.3, None: _HOLDING_AN_AREA}
        # Even an empty area may be where the enemy's carriers come.
        chance_meeting = 0.3 * estimate.battle_value(own_air, estimate.enemy_air, first_strike=0.5)
        courses = []
        for route, area in self.theatre.stations(place, budget // 2).items():
            value = by_holder.get(known.control.get(area), _TAKING_AN_AREA)
            value *= area not in self.covered
            value += _KEEPING_TO_THE_MISSION * (area in on_mission) - frail
            value -= self.style.caution * (0.5 + frail) * estimate.submarines_met(route, area)
            value += 0.8 * bool(own_air and self._facilities_on(area)) + self.rng.uniform(
                0, self.style.whim
            )
            value += chance_meeting
            met = estimate.most_air_on(route)
            by_day = estimate.battle_value(own_air, met, first_strike=0)
            by_day -= (self.style.caution - 1) * 2 * bool(met)
            courses.append(
                Course(route, area, value + by_day - estimate.bombing_loss(route, prize))
            )
            if route and known.side not in known.night_used:
                at_dawn = estimate.battle_value(own_air, estimate.air_in(area), first_strike=0.5)
                worth_keeping = self.style.hoards_the_night * (
                    self.theatre.scenario.phases - known.phase
                )
                courses.append(Course(route, area, value + at_dawn - worth_keeping, by_night=True))
        wanted = [each for each in courses if self.style.by_night in (None, each.by_night)]
        return wanted or courses

    def _facilities_on(self, area: str) -> tuple[str, ...]:
        return self.theatre.targets_on(area, self.estimate.enemy, landed=self.known.landed)

    def _carrier_targets(
        self, area: str, own_air: int, raids: list[str], *, is_tied: bool
    ) -> list[str]:
        """The mission, then enemies here, then those next door that it can beat, then bases."""
        estimate = self.estimate
        dares = (
            estimate.battle_value(own_air, estimate.enemy_air, first_strike=0) > -self.rng.random()
        )
        dares = dares if self.style.daring is None else self.style.daring
        next_door = [
            each
            for each in self.theatre.links[area]
            if each in self.theatre.scoring_areas
            and (
                dares
                or (
                    each in estimate.occupied
                    and not estimate.air_in(each)
                    and self.rng.random() < 0.5
                )
            )
        ]
        next_door.sort(key=lambda each: self.known.control.get(each) != estimate.enemy)
        if not own_air:
            return []
        if is_tied and not self.style.daring:
            next_door = []
        return list(dict.fromkeys([*raids, area, *next_door, *self._facilities_on(area)]))

    def _send_spoilers(self) -> None:
        """Any ship in an area denies it to the enemy, if it is still afloat at the check."""
        held = [area for area, side in self.known.control.items() if side != self.known.side]
        open_to_us = [area for area in sorted(held) if not self.estimate.air_in(area)]
        for area in self.rng.sample(open_to_us, min(self.style.spoilers, len(open_to_us))):
            self._post_picket([area], _TAKING_AN_AREA)

    def _post_pickets(self) -> None:
        """Hold each area that can be held with the cheapest ship that can get there."""
        known = self.known
        to_defend = mission_areas(self.plan, self.mission) if self.mission else []
        if self._has_mission(MissionKind.DEFEND) and self._post_picket(to_defend, float("inf")):
            self.mission = None
        for area in self.theatre.scoring_areas:
            holdable = known.phase == 1 or known.control.get(area) == known.side
            if holdable and area not in self.covered and not self.estimate.air_in(area):
                self._post_picket([area], self.style.picket_worth * self.rng.uniform(0.6, 1.4))

    def _post_picket(self, areas: list[str], worth: float) -> bool:
        goals = [area for area in self.theatre.scoring_areas if area in areas]
        options = [
            (self._picket_risk(place, route, ship), ship.rank, place, route, ship)
            for place, ships in self.idle.items()
            for ship in {(each.kind, each.steps): each for each in ships}.values()
            if not ship.kind.carries_aircraft
            and (self.known.phase > 1 or ship.kind is not Kind.TRANSPORT)
            for goal in goals
            for route in self.theatre.routes_to(place, goal, ship.values.movement // 2)
        ]
        if not options:
            return False
        risk, _, place, route, ship = min(options)
        if risk > worth:
            return False
        self.covered.add((place, *route)[-1])
        self._add_force(
            place, [ship], route, intercept=Intercept.NEVER, withdraw=Withdraw.WHEN_OUTMATCHED
        )
        return True

    def _picket_risk(self, place: str, route: Route, ship: Ship) -> float:
        # Other ships or the night will spare it some of the bombing.
        prize = Prize(air_units=0, points=-ship.loss)
        bombing = 0 if self.night else self.estimate.bombing_loss(route, prize) * 0.75
        blockade = self.estimate.occupied_among(route)
        return bombing - ship.loss * (0.1 + 0.5 * blockade) + 0.05 * len(route)

    def _send_idle_ships_to_port(self) -> None:
        """Ships with no task wait in the port from which they can do most."""
        for place, ships in list(self.idle.items()):
            if not ships:
                continue
            theatre = self.theatre
            stranded = not theatre.stations(place, min(s.values.movement for s in ships) // 2)
            if place in theatre.areas:
                route = self._route_to_safety(place, ships)
            else:
                route = theatre.links[place][:1] if stranded else ()
            leaves = bool(route) or place in theatre.areas
            then = ending(self.theatre, self.known.side, stays=not leaves)
            self._add_force(place, list(ships), route, then=then, intercept=Intercept.NEVER)

    def _route_to_safety(self, area: str, ships: list[Ship]) -> Route:
        """Ships return to port only after the attacks, so move them out of reach until then."""
        theatre, estimate = self.theatre, self.estimate
        clear = (
            route
            for route in theatre.routes(area, min(ship.values.movement for ship in ships))
            if route
            and route[-1] not in theatre.scoring_areas
            and not estimate.exposure(route)
            and not estimate.occupied_among(route)
        )
        return next(clear, ())

    def _add_force(self, place: str, ships: list[Ship], route: Route, **orders: Any) -> str:
        ships = sorted(ships, key=BY_RANK)
        names = [ship.name for ship in ships]
        self.idle[place][:] = [ship for ship in self.idle[place] if ship.name not in names]
        name = self._name_for(ships)
        self.forces[name] = {
            "ships": names,
            "sail": list(route),
            "attack": [],
            "then": {"do": STAY, "with": None},
            "intercept": Intercept.ANYTHING,
            "withdraw": Withdraw.WHEN_OUTMATCHED,
            **orders,
        }
        return name

    def _name_for(self, ships: list[Ship]) -> str:
        """A force keeps the name that its flagship sailed under, or else takes the ship's."""
        leader = _flagship(ships)
        if (old := self.flagships.get(leader.name)) and self.forces[old] is None:
            return old
        taken = set(map(folded, self.forces))
        stem = leader.name if len(ships) == 1 else f"{leader.name} Group"
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if folded(name) not in taken)


def _flagship(ships: list[Ship]) -> Ship:
    return min([ship for ship in ships if ship.kind is Kind.CARRIER] or ships, key=BY_RANK)
