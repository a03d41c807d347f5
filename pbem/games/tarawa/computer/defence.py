"""The computer as Japan: wait for good shots, stay spread out, and close on the objectives late.

Only who holds an objective at the end counts, and men who move early give up their fire and their
cover for nothing. A dummy moves about as often as men do who stay a "?", and as they would.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from random import Random

from msgspec.structs import replace

from pbem.engine.pathfinding import breadth_first
from pbem.games.tarawa.computer.styles import Defending
from pbem.games.tarawa.computer.tactics import A_SQUAD, EASY_RANGE, FAR, Commander, left_by
from pbem.games.tarawa.model.orders import BLANK, Odds, Pace, StackOrders
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules import paths, plans, shots
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Mobility

Stack = Sequence[Unit]
_Move = tuple[int, tuple[str, ...]]

_WITHERING_FIRE = 24
_URGENCY_AT_LAST, _URGENCY_LATE, _LATE_INERTIA = 10, 3, 0.3
_OBJECTIVE, _HEX_NEARER, _FEINT = 2, 0.1, 5
_WORTH_OF_A_VEHICLE, _ENEMY_IN_THE_WAY = 8, 0.3


class Defence(Commander):
    def __init__(self, staff: Staff, rng: Random, style: Defending) -> None:
        super().__init__(staff)
        self.style, self.walks = style, paths.walks(self.island, JAPAN)
        self.rng = rng
        self.is_late = self.turns_left <= style.last_turns
        late = _URGENCY_AT_LAST if self.turns_left == 1 else _URGENCY_LATE
        self.urgency = late if self.is_late else style.urgency
        self.watched = self.ground.seen_from(self.enemy)
        self.targets = {
            place
            for place, units in self.enemy.items()
            if any(unit.is_infantry and not unit.broken for unit in units)
        }
        self._fields_of_fire: dict[tuple[str, int], float] = {}

    def orders(self) -> dict[str, StackOrders]:
        given = {}
        for name, stack in self.stacks.items():
            head = stack[0]
            if head.facing:
                given[name] = self._lay_gun(head)
                continue
            given[name] = self._discipline(stack)
            is_tied = head.at in self.enemy or head.at in self.known.holders
            if head.kind is Kind.DUMMY:
                is_tied = not self._is_relieved(stack) and (is_tied or not self._feints())
            if not is_tied and not all(unit.broken for unit in stack):
                given[name] = self._manoeuvre(stack, given[name])
        return given

    def _lay_gun(self, gun: Unit) -> StackOrders:
        """One with nothing in sight turns towards the nearest enemy."""
        orders, ground = self.style.guns, self.ground
        others = [place for place in self.enemy if place != gun.at]
        if self.style.turns_guns and gun.facing and others and gun.at not in self.watched:
            nearest = min(others, key=lambda place: ground.range(gun.at, place))
            facing, turns = ground.turn_towards(gun.at, gun.facing, nearest)
            return replace(orders, face=facing if turns else None)
        return orders

    def _discipline(self, stack: Stack) -> StackOrders:
        """Concealment is kept for a strong shot, or for men in the open."""
        head, style = stack[0], self.style
        is_crewed = any(unit.kind is Kind.CREW and unit.weapons for unit in stack)
        drill = style.crews if is_crewed else style.riflemen
        targets = self._targets(head.at, self._reach(stack))
        in_the_open = any(not self.island.is_cover(place) for place in targets)
        waiting = min(style.patience, BLANK.min_firepower) if in_the_open else style.patience
        at_sea = not self.ground.ocean.isdisjoint(self.enemy)
        in_sight = self.ground.sight(head.at) if style.watches_the_land and at_sea else ()
        return replace(
            drill,
            min_firepower=waiting if head.concealed else 1,
            reveal_at=style.ambush_range if head.hidden else drill.reveal_at,
            watch=tuple(place for place in self.ground.land if place in in_sight),
        )

    def _feints(self) -> bool:
        return self.rng.random() < self.style.feints

    def _is_relieved(self, stack: Stack) -> bool:
        """A dummy is wasted in a hex with men, so it steps out as another "?" steps in."""
        here = stack[0].at
        comers = (unit for unit in self.company(stack, here) if unit.at != here)
        return any(unit.concealed for unit in comers)

    def _manoeuvre(self, stack: Stack, drill: StackOrders) -> StackOrders:
        here, style = stack[0].at, self.style
        reach, points = self._reach(stack), plans.allowance(self.island, stack)
        goal = min(sorted(self.known.holders), key=lambda at: self._cost(stack, at), default=here)
        worth = cache(partial(self._worth, stack, reach, goal))
        inertia = _LATE_INERTIA if self.is_late else style.inertia
        is_dummy = stack[0].kind is Kind.DUMMY
        exposure = FAR if is_dummy else style.stealth * stack[0].concealed
        best, most = (tuple[str, ...](), Pace.NORMAL, here), -float(FAR)
        for place, (spent, way) in self._moves(stack, points).items():
            if way and not self.has_room(stack, place):
                continue
            pace = Pace.ASSAULT if len(way) == 1 and spent < points else Pace.NORMAL
            toll = self._toll(here, way, pace, reach) + inertia * bool(way)
            shows = any(self._shows(each, pace) for each in way)
            for end in (place, *(at for at in self.walks[place] if self._dares(stack, at))):
                is_seen = shows or (end != place and self._shows(end, Pace.ASSAULT))
                merit = worth(end) - toll - exposure * is_seen - inertia * (end != here and not way)
                merit += _FEINT * (is_dummy and end != here and not self.posted.get(end))
                if merit > most:
                    best, most = (way, pace, end), merit
        way, pace, end = best
        self.post(stack, end)
        orders = replace(drill, move=way, pace=pace)
        return (
            orders if end == (here, *way)[-1] else replace(orders, advance=end, min_odds=Odds.ANY)
        )

    def _moves(self, stack: Stack, points: int) -> dict[str, _Move]:
        """The hexes within reach, each with its cost and way. It runs only when time is short, or
        when it is out of the fight."""
        here, wire = stack[0].at, self.island.works.wire
        most_steps = points if self.is_late or here not in self.watched else 1

        def extend(move: _Move, start: str, end: str) -> _Move | None:
            spent, way = move[0] + self.walks[start][end], (*move[1], end)
            is_barred = end in self.enemy or end in wire or len(way) > most_steps
            return None if is_barred or spent > points else (spent, way)

        staying: dict[str, _Move] = {here: (0, ())}
        if any(unit.caught for unit in stack):
            return staying
        return breadth_first(staying, self.walks.__getitem__, extend)

    def _shows(self, place: str, pace: Pace) -> bool:
        """Whether entering a hex strips concealment (TA-B10)."""
        return place in self.watched and not (pace is Pace.ASSAULT and self.island.is_cover(place))

    def _toll(self, here: str, way: Sequence[str], pace: Pace, reach: int) -> float:
        """The fire that a move draws and gives up, and that which is traded where it ends."""
        place = way[-1] if way else here
        toll = (
            self._harm(place, self.island.cover(place)) / 2 - self._field_of_fire(place, reach) / 2
        )
        for step in way:
            cover = self.island.cover(step)
            toll += self._harm(step, cover - (not cover) - (pace is Pace.NORMAL)) / 2
        return toll + self._field_of_fire(here, reach) * bool(way)

    def _dares(self, stack: Stack, place: str) -> bool:
        if place in self.island.works.wire:
            return False
        if place in self.enemy:
            return stack[0].kind is not Kind.DUMMY
        return place in self.known.holders or self.island.is_cover(place) or not self._swept[place]

    def _company(self, stack: Stack, place: str) -> float:
        """A dummy takes other dummies for squads, and men do not."""
        there = [unit for unit in self.company(stack, place) if not unit.broken]
        decoys = stack[0].kind is Kind.DUMMY and sum(unit.kind is Kind.DUMMY for unit in there)
        return strength(self.island, there) + A_SQUAD * decoys if there else 0

    def _cost(self, stack: Stack, objective: str) -> float:
        """Least for an objective that is near, and that neither side holds in strength."""
        held = self._company(stack, objective)
        held += _ENEMY_IN_THE_WAY * self.resistance.get(objective, 0)
        effort = paths.ways_to(self.island, Mobility(JAPAN), objective).get(stack[0].at, (FAR,))[0]
        return effort + held + FAR * (not self.has_room(stack, objective))

    def _worth(self, stack: Stack, reach: int, goal: str, place: str) -> float:
        """Of ending the turn in a hex."""
        if not self.has_room(stack, place):
            return -FAR
        if place in self.enemy:
            return self._worth_of_a_fight(stack, goal, place)
        worth = self.urgency * self._standing(stack, place, goal)
        worth += self.style.cover * self.island.is_cover(place) + self._field_of_fire(place, reach)
        return worth - self._harm(place, self.island.cover(place))

    def _worth_of_a_fight(self, stack: Stack, goal: str, place: str) -> float:
        """An objective is worth one at even odds, and at any in the last turn."""
        is_even = self.turns_left == 1 or self.resistance[place] <= strength(self.island, stack)
        if place in self.known.holders and is_even:
            return self.urgency * self._standing(stack, place, goal)
        if self.style.thrift is None or self.turns_left == 1:
            return -FAR
        dealt, taken = self._exchange(stack, self.enemy[place])
        profit = dealt - self.style.thrift * taken
        return self.urgency * self._standing(stack, place, goal) + profit if profit > 0 else -FAR

    def _exchange(self, stack: Stack, theirs: Stack) -> tuple[float, float]:
        """The strength that each side may expect to kill, hand to hand (TA-B10)."""
        island, table = self.island, self.island.scenario.close_combat
        ours, men = strength(island, stack), [unit for unit in theirs if unit.is_infantry]
        stake = ours + sum(island.design(each).firepower for u in stack for each in u.weapons)
        if not any(unit.half_squads for unit in stack) or any(unit.concealed for unit in theirs):
            return 0, stake
        if not men:
            number = table.half_squad_against_vehicle + stack[0].half_squads
            number -= table.open_topped * island.chassis(theirs[0]).open_topped
            return _WORTH_OF_A_VEHICLE * shots.chance(number), stake / 3
        defence, is_unseen = strength(island, men), all(unit.concealed for unit in stack)
        reply = strength(island, (unit for unit in men if not unit.broken)) / (1 + is_unseen)
        kills = shots.chance(table.kill_number(ours, defence) + table.hand_to_hand + is_unseen)
        dies = shots.chance(table.kill_number(reply, ours) + table.hand_to_hand - 1) if reply else 0
        return kills * defence, dies * stake

    def _standing(self, stack: Stack, place: str, goal: str) -> float:
        """One shot strikes a whole hex, so men share one only in the last turn. Leaders always."""
        company, gap = self._company(stack, place), self.ground.range(goal, place)
        if place in self.known.holders and (not company or self.turns_left == 1):
            is_a_gift = self.known.holders[place] == US and not (company or place in self.enemy)
            return _OBJECTIVE * (1 + is_a_gift) * A_SQUAD / (A_SQUAD + company)
        if not company:
            return -_HEX_NEARER * gap
        return (1 if all(unit.is_leader for unit in stack) else -1) - _HEX_NEARER * gap

    def _reach(self, stack: Stack) -> int:
        return max(map(self.island.normal_range, stack)) or EASY_RANGE

    def _targets(self, post: str, reach: int) -> Iterator[str]:
        in_sight = self.ground.sight(post) & self.targets
        return (place for place in in_sight if 0 < self.ground.range(post, place) <= reach)

    def _field_of_fire(self, post: str, reach: int) -> float:
        if (post, reach) not in self._fields_of_fire:
            worths = (
                left_by(self.island.cover(place)) * (1 + (place in self.ground.neighbours[post]))
                for place in self._targets(post, reach)
            )
            self._fields_of_fire[post, reach] = self.style.zeal * max(worths, default=0)
        return self._fields_of_fire[post, reach]

    def _harm(self, place: str, cover: int) -> float:
        return self.style.caution * min(1, self._swept[place] / _WITHERING_FIRE) * left_by(cover)

    @cached_property
    def _swept(self) -> Counter[str]:
        """Roughly how much of the enemy's firepower bears on each hex."""
        island, batteries, total = self.island, Counter[tuple[str, int]](), Counter[str]()
        seen = (unit for units in self.enemy.values() for unit in units if not unit.concealed)
        for barrel in (barrel for unit in seen for barrel in shots.barrels_of(island, unit)):
            unit = barrel.unit
            rated = island.design(barrel.weapon) if barrel.weapon else island.rating(unit)
            is_hampered = island.is_wading(unit) or shots.is_ordnance(island, barrel)
            batteries[unit.at, rated.range] += rated.firepower // (1 + is_hampered)
        for (post, reach), firepower in batteries.items():
            for place in (*self.ground.in_range(post, reach), *self.ground.neighbours[post]):
                total[place] += firepower
        return total
