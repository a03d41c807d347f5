"""A Coral Sea scenario as a whole, and the cross-checks made when one is loaded."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from pbem.engine.checklist import Checklist
from pbem.engine.orders.fields import Choice, Section
from pbem.engine.prose import listed
from pbem.engine.scenario import Positive, Scenario
from pbem.games.coral_sea.model.reports import TRUE_LOOKS
from pbem.games.coral_sea.model.tables import (
    AirClass,
    AirRole,
    Area,
    Arrival,
    Base,
    BasedAir,
    Blind,
    Combat,
    Garrison,
    Kind,
    Landing,
    Mission,
    MissionKind,
    Movement,
    Points,
    Role,
    Search,
    ShipClass,
    StartingForce,
    WildCard,
)

OPTIONS = Section(
    {
        "air units": Choice(
            ("three", "one"), default="three", rule="CS-64", help="Air units on each fleet carrier."
        ),
        "scoring": Choice(
            ("majority", "strict"),
            default="majority",
            rule="CS-45",
            help="Whether a phase's point goes for holding more areas, or only for all five.",
        ),
    },
    noun="option",
)


class CoralSeaScenario(Scenario, frozen=True, omit_defaults=True):
    phases: Positive
    first_to_move: str
    movement: Movement
    combat: Combat
    search: Search
    points: Points
    ship_classes: tuple[ShipClass, ...]
    air_classes: dict[str, AirClass]
    land_air: tuple[BasedAir, ...]
    forces: tuple[StartingForce, ...]
    garrisons: tuple[Garrison, ...]
    landing: Landing
    wild_card: WildCard
    missions: dict[str, Annotated[tuple[Mission, ...], Meta(min_length=6, max_length=6)]]
    chart: tuple[float, float, float, float]
    areas: tuple[Area, ...]
    bases: tuple[Base, ...]
    contact_names: Annotated[tuple[str, ...], Meta(min_length=1)]
    binding_missions: bool = False
    blind: Blind | None = None

    def cross_check(self, check: Checklist) -> None:
        check.require(len(self.sides) == 2, "these rules need two sides", "sides")
        self._check_places(check)
        self._check_names(check)
        check.stop_if_any()
        if self.blind:
            self._check_blind(check, self.blind)
        else:
            check.has_rows("missions", self.missions, self.side_ids)
        check.bounds(self.chart, "chart")
        self._check_map(check)
        self._check_forces(check)
        self._check_parts_played(check)
        self._check_markers(check)
        self._check_suggested_routes(check)

    def _check_blind(self, check: Checklist, blind: Blind) -> None:
        searched = [unit.search for unit in self.land_air if unit.search]
        check.all_known("sea area", [*blind.fronts, *searched], [a.name for a in self.areas])
        looks = [look.value for look in TRUE_LOOKS]
        check.all_known("kind of force", blind.reported_as, looks)
        check.has_rows("reported as", blind.reported_as, looks, "blind")
        check.require(not self.missions, "a blind game has no missions", "missions")
        for force in self.forces:
            check.require(force.role is not Role.WILD_CARD, "a blind game has no wild card", force)

    def _check_places(self, check: Checklist) -> None:
        areas = [area.name for area in self.areas]
        check.each_once("place", areas + self._ports)
        check.each_once("base", (base.name for base in self.bases))
        shores = [shore for base in self.bases for shore in base.on]
        waters = [name for area in self.areas for name in area.adjacent]
        waters += [shore.area for shore in shores]
        waters += [shore.along_the_coast_of for shore in shores if shore.along_the_coast_of]
        check.all_known("sea area", waters, areas)
        on_map = [base.name for base in self.bases if base.hex is not None]
        named = [base for table in self.missions.values() for each in table for base in each.bases]
        named += [self.landing.base, *(each.base for each in self.land_air + self.garrisons)]
        check.all_known("base on the map", named, on_map)
        for force in self.forces:
            check.all_known("port", [force.port, *filter(None, [force.return_to])], self._ports)
            check.all_known("sea area or port", force.sail, areas + self._ports)

    def _check_names(self, check: Checklist) -> None:
        ships = [name for each in self.ship_classes for name in each.ships]
        placed = [name for force in self.forces for name in force.ships]
        units = [*ships, *self.landing.always_ashore, *self.landing.at_risk]
        units += [each.name for each in self.land_air] + [each.name for each in self.garrisons]
        check.each_once("unit", units)
        check.no_repeats(placed, "is in more than one force")
        check.each_once("contact", self.contact_names)
        check.all_known("ship", [*placed, self.wild_card.carrier, self.landing.transport], ships)
        sides = [each.side for each in self.ship_classes] + [base.side for base in self.bases]
        check.all_known("side", [self.first_to_move, *self.missions, *sides], self.side_ids)
        types = [each.air for each in self.ship_classes if each.air]
        types += [each.type for each in self.land_air]
        check.all_known("air class", types, self.air_classes)
        for force in self.forces:
            check.each_once("force", [force.name])
        check.all_known("force", [self.landing.force], [force.name for force in self.forces])

    def _check_map(self, check: Checklist) -> None:
        check.links_run_both_ways({area.name: area.adjacent for area in self.areas})
        west, east, south, north = self.chart
        places: list[Area | Base] = [*self.areas, *self.bases]
        for place in places if west < east and south < north else ():
            is_shown = west <= place.at[0] <= east and south <= place.at[1] <= north
            cause = f"{place.name} lies off the chart: give its degrees east, then north"
            check.require(is_shown, cause, place, "at")
        for mission in (each for table in self.missions.values() for each in table):
            is_sound = (mission.kind is MissionKind.CLAIM) != bool(mission.bases)
            cause = "a claim mission names no bases, and any other at least one"
            check.require(is_sound, cause, mission)
        holders = {base.name: base.side for base in self.bases}
        for side, table in self.missions.items():
            for mission in table:
                is_ours = mission.kind is MissionKind.DEFEND
                for base in (base for base in mission.bases if (holders[base] == side) != is_ours):
                    cause = f"{side} cannot {mission.kind} {base}, which {holders[base]} holds"
                    check.require(False, cause, base)

    def _check_forces(self, check: Checklist) -> None:
        owners = {name: each.side for each in self.ship_classes for name in each.ships}
        sides = {base.name: base.side for base in self.bases}
        placed = {name for force in self.forces for name in force.ships}
        for name in owners:
            check.require(name in placed, f"{name} is in no force", name)
        for design in self.ship_classes:
            cause = "a class with air units needs `air:` to give their air class"
            check.require(design.air or not design.air_units, cause, design, "air units")
        for force in self.forces:
            side, home = sides[force.port], force.return_to or force.port
            strangers = [name for name in force.ships if owners[name] != side]
            cause = f"the side that holds {force.port} does not own {listed(strangers)}"
            check.require(not strangers, cause, force, "port")
            check.require(sides[home] == side, f"{force.name} cannot return to {home}", home)
        for side in self.side_ids:
            check.each_once("force", (f.name for f in self.forces if sides[f.port] == side))

    def _check_parts_played(self, check: Checklist) -> None:
        for design in (design for design in self.ship_classes if design.air):
            is_fit = self.air_classes[design.air].role is AirRole.CARRIER_AIR
            check.require(
                is_fit, f"{design.air} needs the role carrier air to go to sea", design.air
            )
        for unit in self.land_air:
            is_fit = self.air_classes[unit.type].role is not AirRole.CARRIER_AIR
            check.require(is_fit, f"{unit.name} must be a fighter or a bomber", unit.type)
        kinds = {name: design.kind for design in self.ship_classes for name in design.ships}
        carrier, transport = self.wild_card.carrier, self.landing.transport
        check.require(kinds[carrier].carries_aircraft, f"{carrier} is not a carrier", carrier)
        is_with_it = any(f.name == self.landing.force and transport in f.ships for f in self.forces)
        cause = f"{transport} must be a transport in {self.landing.force}"
        check.require(is_with_it and kinds[transport] is Kind.TRANSPORT, cause, transport)

    def _check_markers(self, check: Checklist) -> None:
        sides = {base.name: base.side for base in self.bases}
        dummies = [sides[force.port] for force in self.forces if force.role is Role.DUMMY]
        for force in self.forces:
            is_dummy, side = force.role is Role.DUMMY, sides[force.port]
            cause = f"{force.name} must have ships unless it is a dummy, with none"
            check.require(bool(force.ships) != is_dummy, cause, force)
            is_spare = is_dummy and dummies.count(side) > 1
            check.require(not is_spare, f"{side} has more than one dummy", force)
            is_early = self.wild_card.carrier in force.ships and force.arrives is Arrival.AT_START
            cause = f"{self.wild_card.carrier} may be the wild card, so arrives later"
            check.require(not is_early, cause, force, "arrives")

    def _check_suggested_routes(self, check: Checklist) -> None:
        links = {base.name: [shore.area for shore in base.on] for base in self.bases if base.port}
        links |= {area.name: list(area.adjacent) for area in self.areas}
        for force in self.forces:
            for here, onward in pairwise((force.port, *force.sail)):
                cause = f"{force.name} cannot sail from {here} to {onward}"
                check.require(onward in links[here], cause, onward)

    @property
    def _ports(self) -> list[str]:
        return [base.name for base in self.bases if base.port]

    def air_units(self, design: ShipClass) -> int:
        """CS-64."""
        return min(design.air_units, 1) if self.options["air units"] == "one" else design.air_units

    @property
    def mission_points(self) -> int:
        """The source's own schedule, which `strict` keeps to, pays nothing for one (CS-69)."""
        return 0 if self.options["scoring"] == "strict" else self.points.mission

    def enemy_of(self, side: str) -> str:
        first, second = self.sides
        return second.id if side == first.id else first.id
