"""Where the computer's carriers might sail, and what they attack from there."""

from collections.abc import Container
from random import Random

import msgspec

from pbem.games.coral_sea.computer.estimate import Estimate, Prize
from pbem.games.coral_sea.computer.styles import Style
from pbem.games.coral_sea.model.geography import Route
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import Ship, air_strength

TAKING_AN_AREA = 2.0
_HOLDING_AN_AREA = 1.2
_KEEPING_TO_THE_MISSION = 20


class Course(msgspec.Struct, frozen=True, gc=False):
    route: Route
    area: str
    value: float
    by_night: bool = False


class Navigator:
    def __init__(self, estimate: Estimate, style: Style, rng: Random) -> None:
        self.theatre, self.known = estimate.theatre, estimate.known
        self.estimate, self.style, self.rng = estimate, style, rng

    def courses(
        self, place: str, ships: list[Ship], on_mission: Container[str], covered: Container[str]
    ) -> list[Course]:
        estimate, known, style = self.estimate, self.known, self.style
        own_air = air_strength(ships)
        budget = min(s.values.movement for s in ships if s.kind.carries_aircraft or not s.damaged)
        frail = sum(ship.damaged for ship in ships if ship.kind is Kind.CARRIER)
        prize, by_holder = Prize.of(ships), {known.side: 0.3, None: _HOLDING_AN_AREA}
        # Even an empty area may be where the enemy's carriers come.
        chance_meeting = 0.3 * estimate.battle_value(own_air, estimate.enemy_air, first_strike=0.5)
        worth_keeping = style.hoards_the_night * (self.theatre.scenario.phases - known.phase)
        bars_the_way = style.bars_the_way * (known.initiative == known.side)
        crossroads = self._crossroads() if bars_the_way else None
        courses = []
        for route, area in self.theatre.stations(place, budget // 2).items():
            value = by_holder.get(known.control.get(area), TAKING_AN_AREA)
            value *= area not in covered
            value += _KEEPING_TO_THE_MISSION * (area in on_mission) - frail
            value += 0.8 * bool(own_air and self._facilities_on(area)) + self.rng.uniform(
                0, style.whim
            )
            if style.covers_bases:
                value += style.covers_bases * estimate.raid_at_stake(area)
            value += chance_meeting + bars_the_way * (area == crossroads)
            by_day = -style.caution * (0.5 + frail) * estimate.submarines_met(route, area)
            if met := estimate.most_air_on(route):
                by_day += estimate.battle_value(own_air, met, first_strike=0)
                by_day -= (style.caution - 1) * 2
            courses.append(
                Course(route, area, value + by_day - estimate.bombing_loss(route, prize))
            )
            if route and known.side not in known.night_used:
                at_dawn = estimate.battle_value(own_air, estimate.air_in(area), first_strike=0.5)
                courses.append(Course(route, area, value + at_dawn - worth_keeping, by_night=True))
        if style.by_night is None:
            return courses
        return [each for each in courses if each.by_night == style.by_night] or courses

    def _crossroads(self) -> str:
        areas, links = self.theatre.scoring_areas, self.theatre.links
        return max(areas, key=lambda area: sum(each in areas for each in links[area]))

    def _facilities_on(self, area: str) -> tuple[str, ...]:
        return self.theatre.targets_on(area, self.estimate.enemy, landed=self.known.landed)

    def targets(self, area: str, own_air: int, raids: list[str], *, is_tied: bool) -> list[str]:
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
