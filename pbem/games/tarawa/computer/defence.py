"""The computer as Japan: wait for good shots, stay spread out, and close on the objectives late.

Only who holds an objective at the end counts, and men who move early give up their fire and their
cover for nothing. Merits are in no unit: they were set by trial against the computer's Marines.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.pathfinding import breadth_first
from pbem.games.tarawa.computer.tactics import FAR, Commander
from pbem.games.tarawa.model.orders import BLANK, Again, Odds, Pace, Prefer
from pbem.games.tarawa.model.scenario import US, Kind
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import paths, plans, shots
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Step

_A_SHOT_WORTH_THE_COVER = 4
_A_SQUAD = 4
_WITHERING_FIRE = 24
_LEFT_BY_A_POINT_OF_COVER = 0.68
_URGENCY = {1: 10, 2: 3, 3: 3, 4: 1}
"""By the turns left. Before them, a stack leaves its post only for a much better one."""
_EARLY_URGENCY, _EARLY_INERTIA, _INERTIA = 0.5, 0.8, 0.3
_OBJECTIVE, _HEX_NEARER, _COVER, _FIELD_OF_FIRE = 2, 0.1, 0.3, 0.5
_ENEMY_IN_THE_WAY = 0.3

_Move = tuple[int, tuple[str, ...]]


class Course(NamedTuple):
    """One way for a stack to spend its turn."""

    move: tuple[str, ...]
    pace: Pace
    end: str
    """After any advance."""


class Defence(Commander):
    def orders(self) -> Orders:
        given: Orders = {}
        for name, stack in self.stacks.items():
            here = stack[0].at
            if not stack[0].facing:
                given[name] = {"move": [], **self._discipline(stack)}
                is_tied = here in self.enemy or here in self.known.holders
                if not is_tied and not all(unit.broken for unit in stack):
                    given[name] |= self._manoeuvre(stack)
        return given

    def _discipline(self, stack: Sequence[Unit]) -> Orders:
        """Concealment is kept for a strong shot, or for men in the open. A second shot would jam
        the heavier machine guns too often."""
        head = stack[0]
        in_the_open = any(not self.island.is_cover(at) for at in self._targets(stack, head.at))
        waiting = BLANK.min_firepower if in_the_open else _A_SHOT_WORTH_THE_COVER
        is_crewed = any(unit.kind is Kind.CREW and unit.weapons for unit in stack)
        return {
            "min firepower": waiting if head.concealed else 1,
            "prefer": Prefer.INFANTRY.value,
            "again": (Again.ADJACENT if is_crewed else Again.ALWAYS).value,
        }

    def _manoeuvre(self, stack: Sequence[Unit]) -> Orders:
        here = stack[0].at
        goal = min(sorted(self.known.holders), key=lambda at: self._cost(stack, at), default=here)
        best = max(self._courses(stack), key=lambda course: self._merit(stack, course, goal))
        self.post(stack, best.end)
        orders: Orders = {"move": list(best.move), "pace": best.pace.value}
        if best.end != (here, *best.move)[-1]:
            orders |= {"advance": best.end, "min odds": Odds.ANY.value}
        return orders

    def _company(self, stack: Sequence[Unit], place: str) -> float:
        there = (u for u in self.known.ours if self.posts[u.name] == place and u not in stack)
        return strength(self.island, (unit for unit in there if not unit.broken))

    def _cost(self, stack: Sequence[Unit], objective: str) -> float:
        """Least for an objective that is near, and that neither side holds in strength."""
        held = self._company(stack, objective) + _ENEMY_IN_THE_WAY * self.resistance(objective)
        return self.effort(stack, objective) + held + FAR * (not self.has_room(stack, objective))

    def _courses(self, stack: Sequence[Unit]) -> Iterator[Course]:
        points = plans.allowance(self.island, stack)
        for place, (spent, way) in self._moves(stack, points).items():
            if way and not self.has_room(stack, place):
                continue
            pace = Pace.ASSAULT if len(way) == 1 and spent < points else Pace.NORMAL
            yield Course(way, pace, place)
            after = replace(stack[0], at=place)
            for end in self.ground.neighbours[place]:
                if self._dares(stack, end) and self.may_advance(stack, after, end):
                    yield Course(way, pace, end)

    def _moves(self, stack: Sequence[Unit], points: int) -> dict[str, _Move]:
        """The hexes within reach, each with its cost and a way of the fewest steps."""
        mover, barred = plans.mobility(self.island, stack), {*self.enemy, *self.island.works.wire}

        def extend(move: _Move, here: str, end: str) -> _Move | None:
            spent, way = move
            step = None if end in barred else paths.step(self.island, mover, here, end)
            if isinstance(step, Step) and spent + step.cost <= points:
                return spent + step.cost, (*way, end)
            return None

        staying: dict[str, _Move] = {stack[0].at: (0, ())}
        if any(unit.caught for unit in stack):
            return staying
        return breadth_first(staying, self.ground.neighbours.__getitem__, extend)

    def _dares(self, stack: Sequence[Unit], place: str) -> bool:
        """Only an objective is worth a fight, and at poor odds only in the last turn."""
        if place in self.island.works.wire:
            return False
        if place in self.known.holders:
            return self.turns_left == 1 or self.resistance(place) <= strength(self.island, stack)
        return place not in self.enemy and (self.island.is_cover(place) or not self._swept[place])

    def _merit(self, stack: Sequence[Unit], course: Course, goal: str) -> float:
        here, end = stack[0].at, course.end
        merit = _URGENCY.get(self.turns_left, _EARLY_URGENCY) * self._standing(stack, end, goal)
        merit += _COVER * self.island.is_cover(end) + self._field_of_fire(stack, end)
        merit -= self._harm(end, self.island.cover(end))
        if course.move:
            merit -= self._field_of_fire(stack, here)
        for place in course.move:
            cover = self.island.cover(place)
            merit -= self._harm(place, cover - (not cover) - (course.pace is Pace.NORMAL)) / 2
        inertia = _INERTIA if self.turns_left in _URGENCY else _EARLY_INERTIA
        return merit - inertia * (end != here or bool(course.move))

    def _standing(self, stack: Sequence[Unit], place: str, goal: str) -> float:
        """One shot strikes a whole hex, so men share one only in the last turn. Leaders always."""
        company, gap = self._company(stack, place), self.ground.range(place, goal)
        if place in self.known.holders and (not company or self.turns_left == 1):
            is_a_gift = self.known.holders[place] == US and not (company or place in self.enemy)
            return _OBJECTIVE * (1 + is_a_gift) * _A_SQUAD / (_A_SQUAD + company)
        likes_company = all(unit.is_leader for unit in stack)
        return bool(company) * (1 if likes_company else -1) - _HEX_NEARER * gap

    def _targets(self, stack: Sequence[Unit], post: str) -> Iterator[str]:
        reach, sight = max(map(self.island.normal_range, stack)), self.ground.sight(post)
        for place, units in self.enemy.items():
            is_near = place in sight and 0 < self.ground.range(post, place) <= reach
            if is_near and any(unit.is_infantry and not unit.broken for unit in units):
                yield place

    def _field_of_fire(self, stack: Sequence[Unit], post: str) -> float:
        worths = (
            _LEFT_BY_A_POINT_OF_COVER ** self.island.cover(place)
            * (2 if place in self.ground.neighbours[post] else 1)
            for place in self._targets(stack, post)
        )
        return _FIELD_OF_FIRE * max(worths, default=0)

    def _harm(self, place: str, cover: int) -> float:
        share = min(1, self._swept[place] / _WITHERING_FIRE)
        return 2 * share * _LEFT_BY_A_POINT_OF_COVER**cover

    @cached_property
    def _swept(self) -> Counter[str]:
        """Roughly how much of the enemy's firepower bears on each hex."""
        island, total = self.island, Counter[str]()
        seen = (unit for units in self.enemy.values() for unit in units if not unit.concealed)
        for barrel in (barrel for unit in seen for barrel in shots.barrels_of(island, unit)):
            unit = barrel.unit
            rated = island.design(barrel.weapon) if barrel.weapon else island.rating(unit)
            is_hampered = island.is_wading(unit) or shots.is_ordnance(island, barrel)
            for place in self.ground.sight(unit.at):
                if (gap := self.ground.range(unit.at, place)) <= rated.range:
                    total[place] += rated.firepower * (1 + (gap <= 1)) // (1 + is_hampered)
        return total
