"""How the computer's Marines choose an objective and make for it, on foot or by vehicle."""

from collections import Counter
from collections.abc import Sequence
from math import fsum

from msgspec.structs import replace

from pbem.games.tarawa.computer.styles import Attacking
from pbem.games.tarawa.computer.tactics import FAR, Commander
from pbem.games.tarawa.model.events import Phase
from pbem.games.tarawa.model.orders import (
    BLANK,
    Pace,
    StackOrders,
    Unload,
    When,
)
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import paths, plans, shots, targeting
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.targeting import Quarry

Stack = Sequence[Unit]

_GUARD_RANGE, _STAND_OFF = 3, 2


class Marching(Commander):
    def __init__(self, staff: Staff, style: Attacking) -> None:
        super().__init__(staff)
        self.style, holders = style, self.known.holders
        self.wanted = [place for place in sorted(holders) if holders[place] != US]
        self.is_late = self.turns_left <= style.last_turns
        self.sent: Counter[str] = Counter()
        self.blown: set[str] = set()
        self.guarded: set[str] = set()
        self.scouted: set[str] = set()
        self.quarries = [Quarry(place, units) for place, units in self.enemy.items()]
        self.shunned = frozenset(self.enemy)

    def _goal(self, stack: Stack) -> str:
        """The nearest objective that has not drawn too many already."""
        here, style, gap = stack[0].at, self.style, self.ground.range
        goals = self.wanted or sorted(self.known.holders) or [here]
        if stack[0].is_vehicle:
            return min(goals, key=lambda place: gap(here, place))
        if here in self.known.holders and here not in self.guarded:
            near = (n for at, n in self.resistance.items() if gap(at, here) <= _GUARD_RANGE)
            if not self.wanted or any(near):
                self.guarded.add(here)
                return here

        def demerit(goal: str) -> float:
            crowd = style.crowding * self.sent[goal]
            return self.effort(stack, goal) + crowd + style.wariness * self.danger(goal)

        goal = min(goals, key=demerit)
        self.sent[goal] += int(strength(self.island, stack))
        return goal

    def _way(self, stack: Stack, goal: str, start: str | None = None) -> list[str]:
        mover, start = plans.mobility(self.island, stack), start or stack[0].at
        return (goal != start and paths.route(self.island, mover, start, goal, self.shunned)) or []

    def _rehearse(self, stack: Stack, move: Sequence[str], pace: Pace) -> Rehearsal:
        orders = replace(BLANK, move=tuple(move), pace=pace)
        return self.staff.rehearse(stack[0].name, [unit.name for unit in stack], orders, None)

    def _march(self, stack: Stack, way: Sequence[str], pace: Pace) -> tuple[StackOrders, Unit]:
        """As much of a way as is clear and has room, and the stack's head as it will then be."""
        drill = self.style.vehicles if stack[0].is_vehicle else self.style.riflemen
        clear = next((at for at, place in enumerate(way) if place in self.enemy), len(way))
        plan = self._rehearse(stack, way[:clear], pace).plan if clear else None
        steps = [step.to for step in plan.steps] if plan else []
        while steps and not self.has_room(stack, steps[-1]):
            steps.pop()
        if not steps:
            return drill, replace(stack[0], exhausted=False)
        rehearsal = self._rehearse(stack, steps, pace)
        if rehearsal.plan and rehearsal.plan.pace is not pace:
            pace = Pace.NORMAL
        self.post(stack, rehearsal.end)
        return replace(drill, move=tuple(steps), pace=pace), rehearsal.after[0]

    def _best_shot(self, stack: Stack) -> float:
        batteries = shots.batteries(self.island, stack)
        aims = (targeting.choose(self.island, b, self.quarries, Phase.PREP_FIRE) for b in batteries)
        return fsum(made.worth for made in aims if made)

    def _drive(self, vehicle: Unit) -> StackOrders:
        orders = self._course_of(vehicle)
        return orders if vehicle.turret else replace(orders, hatch=BLANK.hatch, pivot=BLANK.pivot)

    def _course_of(self, vehicle: Unit) -> StackOrders:
        style, ground = self.style, self.ground
        riders = [unit for unit in self.ours if unit.aboard == vehicle.name]
        if vehicle.going is Going.IMMOBILISED or vehicle.stunned:
            return style.vehicles
        if riders and style.unloads_at_sea and self.has_room(riders, vehicle.at):
            return replace(style.vehicles, unload=Unload(When.NOW))
        if not riders and (not vehicle.weapons or self._best_shot([vehicle]) >= style.good_shot):
            return style.vehicles
        goal = self._goal([vehicle])
        if riders:
            beaches = (at for at in ground.beach if self.has_room(riders, at))
            spots = {
                at: 9 * ground.range(vehicle.at, at) + self.effort(riders, goal, at)
                for at in beaches
            }
        else:
            near = (at for at in ground.sight(goal) if 0 < ground.range(goal, at) <= _STAND_OFF)
            spots = {
                at: 2 * ground.range(vehicle.at, at) + 3 * ground.range(goal, at)
                for at in near
                if at not in ground.ocean
            }
        in_order = sorted(spots, key=lambda at: (spots[at], at))
        free = (at for at in in_order if at not in self.enemy and self.has_room([vehicle], at))
        way = self._way([vehicle], next((s for s in free if self._reaches(vehicle, s)), vehicle.at))
        if vehicle.going is not Going.FREE:
            return replace(style.vehicles, move=tuple(way))
        orders, after = self._march([vehicle], way, Pace.NORMAL)
        if not plans.wants_to_unload(self.island, vehicle, vehicle.at):
            self.post(riders, after.at)
        return orders

    def _reaches(self, vehicle: Unit, place: str) -> bool:
        is_beside = vehicle.at in self._entries(vehicle)[place]
        return is_beside or self.effort([vehicle], place) < FAR

    def _entries(self, unit: Unit) -> dict[str, dict[str, int]]:
        return paths.entries(self.island, plans.mobility(self.island, [unit]))
