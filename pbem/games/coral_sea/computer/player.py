"""The computer player.

It keeps its carriers together, takes areas with them, and leaves pickets to hold what it has
taken. Its dummy behaves as a fleet would. Chance in its choices keeps it hard to read.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import count
from random import Random
from typing import Any

from pbem.engine.orders.fields import Orders
from pbem.engine.prose import folded
from pbem.games.coral_sea.computer.courses import TAKING_AN_AREA, Navigator
from pbem.games.coral_sea.computer.estimate import Estimate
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

_BY_THE_BOOK = Style()
_SAFE_LEAD_A_PHASE = 4


class ComputerPlayer:
    def __init__(
        self, theatre: Theatre, known: Known, rng: Random, style: Style = _BY_THE_BOOK
    ) -> None:
        self.theatre, self.known, self.rng, self.style = theatre, known, rng, style
        self.estimate = Estimate(theatre, known)
        self.navigator = Navigator(self.estimate, style, rng)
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
        for name, given in air.items():
            if self.style.prefer != self.known.air_orders[name].prefer:
                given["prefer"] = list(self.style.prefer)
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
        order, lot = self.rng.sample(markers, len(markers)), self.style.dummys_lot
        dummy = next((f.name for f in self.known.forces if f.role is Role.DUMMY), None)
        if lot is not None and dummy in order:
            order.remove(dummy)
            order.insert(int(lot * len(markers)), dummy)
        return order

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
            for contact in (self.known.contacts if self.style.preys else ())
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
        if style.guards_a_lead and self._is_far_ahead():
            return
        course = max(
            self.navigator.courses(place, ships, self._mission_stations(), self.covered),
            key=lambda each: each.value,
            default=None,
        )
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
            self._contest_the_rest()
        attack = self.navigator.targets(course.area, air_strength(ships), raids, is_tied=is_tied)
        name = self._add_force(
            place,
            [ship for ship in ships if ship.kind.carries_aircraft or not ship.damaged],
            course.route,
            attack=attack,
            then=ending(self.theatre, self.known.side, stays=self.rng.random() >= style.goes_home),
            **battle_orders(self.estimate, ships, style, self.rng, raiding=bool(raids)),
        )
        self.fleet = self.fleet or (course.area, self.forces[name] or {})

    def _is_far_ahead(self) -> bool:
        score, left = self.known.score, self.theatre.scenario.phases - self.known.phase + 1
        return score[self.known.side] - score[self.estimate.enemy] > _SAFE_LEAD_A_PHASE * left

    def _mission_stations(self) -> Collection[str]:
        """Where the carriers can end their move to carry out the mission."""
        if self.mission is None or self._has_mission(MissionKind.DEFEND):
            return ()
        if targets := mission_targets(self.plan, self.mission):
            return self.theatre.raiding_areas(tuple(targets))
        return mission_areas(self.plan, self.mission)

    def _send_spoilers(self) -> None:
        """Any ship in an area denies it to the enemy, if it is still afloat at the check."""
        held = [area for area, side in self.known.control.items() if side != self.known.side]
        open_to_us = [area for area in sorted(held) if not self.estimate.air_in(area)]
        for area in self.rng.sample(open_to_us, min(self.style.spoilers, len(open_to_us))):
            self._post_picket([area], TAKING_AN_AREA)

    def _contest_the_rest(self) -> None:
        for area in self.theatre.scoring_areas if self.style.contests else ():
            if area not in self.covered:
                self._post_picket([area], TAKING_AN_AREA)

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
        bombing = 0 if self.night else self.estimate.loss_without_fighters(route, -ship.loss) * 0.75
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
