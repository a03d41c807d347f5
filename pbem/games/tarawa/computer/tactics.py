"""What the computer's two commanders have in common."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.model.orders import BLANK, Pace
from pbem.games.tarawa.model.state import Unit, stacks
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import advance, paths, plans
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Step

FAR = 99


class Commander:
    def __init__(self, staff: Staff, rng: Random) -> None:
        self.staff, self.rng, self.known = staff, rng, staff.known
        self.island, self.ground, self.enemy = staff.island, staff.island.ground, staff.enemy
        self.stacks = {
            name: sorted(stack, key=lambda unit: unit.name != name)
            for name, stack in stacks(self.known.ours).items()
        }
        self.posts = {unit.name: unit.at for unit in self.known.ours}
        """Where each unit is to end the turn, as far as the orders have been written."""
        self.turns_left = self.island.scenario.turns - self.known.turn

    def effort(self, stack: Sequence[Unit], goal: str, start: str | None = None) -> int:
        ways = paths.ways_to(self.island, plans.mobility(self.island, stack), goal)
        return ways.get(start or stack[0].at, (FAR, ""))[0]

    def way(self, stack: Sequence[Unit], goal: str, start: str | None = None) -> list[str]:
        mover, start = plans.mobility(self.island, stack), start or stack[0].at
        way = goal != start and paths.route(self.island, mover, start, goal, frozenset(self.enemy))
        return way or []

    def has_room(self, stack: Sequence[Unit], place: str) -> bool:
        there = [u for u in self.known.ours if self.posts[u.name] == place and u not in stack]
        return self.island.has_room(replace(unit, aboard=None) for unit in (*there, *stack))

    def post(self, stack: Sequence[Unit], place: str) -> None:
        self.posts.update({unit.name: place for unit in stack})

    def rehearse(self, stack: Sequence[Unit], move: Sequence[str], pace: Pace) -> Rehearsal:
        orders = replace(BLANK, move=tuple(move), pace=pace)
        return self.staff.rehearse(stack[0].name, [unit.name for unit in stack], orders, None)

    def march(self, stack: Sequence[Unit], way: Sequence[str], pace: Pace) -> tuple[Orders, Unit]:
        """As much of a way as is clear and has room, and the stack's head as it will then be."""
        clear = next((at for at, place in enumerate(way) if place in self.enemy), len(way))
        plan = self.rehearse(stack, way[:clear], pace).plan
        steps = [step.to for step in plan.steps] if plan else []
        while steps and not self.has_room(stack, steps[-1]):
            steps.pop()
        rehearsal = self.rehearse(stack, steps, pace)
        if rehearsal.plan and rehearsal.plan.pace is not pace:
            pace = Pace.NORMAL
        self.post(stack, rehearsal.end)
        orders: Orders = {"move": steps}
        return orders if pace is Pace.NORMAL else {**orders, "pace": pace.value}, rehearsal.after[0]

    def may_advance(self, stack: Sequence[Unit], head: Unit, place: str) -> bool:
        is_legal = isinstance(advance.cost_of(self.island, head, place), Step)
        return is_legal and self.has_room(stack, place)

    def resistance(self, place: str) -> float:
        """The strength of the unbroken enemy in a hex, taking "?" for a squad."""
        units = [unit for unit in self.enemy.get(place, ()) if not unit.broken]
        known = strength(self.island, (unit for unit in units if unit.is_infantry))
        return known + 4 * any(unit.concealed for unit in units)

    def danger(self, place: str) -> float:
        """The enemy's strength within easy range of a hex."""
        near = (at for at in self.enemy if self.ground.range(at, place) <= 4)
        return sum(self.resistance(at) for at in near if at in self.ground.sight(place))
