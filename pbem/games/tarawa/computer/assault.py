"""The computer as the Marines: get ashore, blow the wire, and take the objectives in turn."""

from msgspec.structs import replace

from pbem.games.tarawa.computer.marching import Marching, Stack
from pbem.games.tarawa.computer.tactics import FAR
from pbem.games.tarawa.model.orders import (
    AtWire,
    Odds,
    Otherwise,
    Pace,
    StackOrders,
)
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import advance, paths, plans, scouting, shots
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Step

_RECKLESS, _TURNS_TO_SPARE = 3, 3
"""The turns left at which men stop in wire and walk into a "?", and those that they can waste."""
_ON_THE_WAY, _A_HEX_NEARER, _OUT_OF_THE_WATER = 1, 0.5, 2


class Assault(Marching):
    def orders(self) -> dict[str, StackOrders]:
        given = {}
        # Passengers need to know where they will land, and waders where the wire will be blown.
        for stack in sorted(self._parties(), key=lambda s: (not s[0].is_vehicle, not s[0].charges)):
            head = stack[0]
            if head.is_vehicle:
                orders = self._drive(head)
            elif head.aboard:
                orders = self._get_down(stack)
            elif head.at in self.enemy or all(unit.broken for unit in stack):
                orders = self.style.riflemen
            elif not any(unit.half_squads and not unit.broken for unit in stack):
                orders = self._lead(stack)
            else:
                orders = self._demolish(stack) or self._attack(stack)
            if self.style.rallies_on_leaders and not (head.is_vehicle or orders.join):
                orders = replace(orders, rally_point=self._rally_point(head))
            given[head.name] = orders
        return given

    def _parties(self) -> list[list[Unit]]:
        """Squads that part company ashore are no longer one target."""
        parties = []
        for head, *rest in self.stacks.values():
            splits = self.style.splits and head.half_squads and head.at not in self.ground.ocean
            apart = [u for u in rest if splits and u.half_squads and not (u.aboard or u.broken)]
            parties += [[head, *(u for u in rest if u not in apart)], *([u] for u in apart)]
        return parties

    def _get_down(self, stack: Stack) -> StackOrders:
        """Passengers cannot move in the turn of their landing, but they can advance."""
        if not self.style.riders_advance:
            return self.style.riflemen
        after = replace(stack[0], at=self.posts[stack[0].name], aboard=None)
        return self._advance(stack, after, self._goal(stack), self.style.riflemen)

    def _lead(self, stack: Stack) -> StackOrders:
        """A leader on his own goes to the broken, or else to the nearest squad."""
        head, men = stack[0], [unit for unit in self.ours if unit.half_squads and not unit.aboard]
        if not men or any(unit.broken for unit in men if unit.at == head.at):
            return self.style.riflemen
        nearest = min(men, key=lambda unit: self.ground.range(head.at, unit.at) - 2.5 * unit.broken)
        is_fresh = not (head.wounded or head.exhausted or head.broken or head.orders.move)
        if nearest.at == head.at and len(stack) == 1 and is_fresh:
            return replace(head.orders, join=nearest.stack)
        return self._march(stack, self._way(stack, nearest.at), Pace.NORMAL)[0]

    def _rally_point(self, head: Unit) -> str | None:
        leaders = (self.posts[u.name] for u in self.ours if u.is_leader and not u.broken)
        havens = (at for at in leaders if at != head.at and self.island.is_cover(at))
        return min(havens, key=lambda at: self.ground.range(head.at, at), default=None)

    def _demolish(self, stack: Stack) -> StackOrders | None:
        head, style, island = stack[0], self.style, self.island
        if not (charges := max(unit.charges * (not unit.broken) for unit in stack)):
            return None
        ours = {unit.at for unit in self.ours}
        beside = [at for at in self.ground.neighbours[head.at] if at not in ours]
        if island.is_wading(head):
            wire = [at for at in beside if at in island.works.wire and at not in self.blown]
            if not (wire and style.blows_wire):
                return None
            self.blown.add(wire[0])
            return replace(style.riflemen, throw=wire[0])
        posts = [at for at in beside if self.resistance.get(at) and not self.posted.get(at)]
        for post in sorted(posts, key=lambda at: -self.resistance[at]):
            cost = plans.placing_cost(island, stack, head.at, post)
            is_near = isinstance(cost, Step) and cost.cost <= plans.allowance(island, stack)
            if is_near and not style.throws:
                is_halved = any(unit.concealed for unit in self.enemy[post])
                return replace(style.riflemen, place=post, charges=min(charges, 1 + is_halved))
            if style.throws and self.ground.level[post] - self.ground.level[head.at] <= 1:
                return replace(style.riflemen, throw=post)
        return None

    def _attack(self, stack: Stack) -> StackOrders:
        goal = self._goal(stack)
        way = self._way_ashore(stack, goal) or self._way(stack, goal)
        if unknown := self._to_scout(stack, goal):
            self.scouted.add(unknown)
            orders = replace(self.style.riflemen, scout=unknown)
            return (
                self._advance(stack, replace(stack[0], exhausted=False), goal, orders)
                if way
                else orders
            )
        if not way:
            return self.style.riflemen
        pace = self._pace(stack, way)
        orders, after = self._march(stack, way if pace else [], pace or Pace.NORMAL)
        if self.style.waits_for_the_gap and orders.move and way[0] in self.blown:
            return replace(orders, wire=AtWire.WAIT)
        if self.style.softens and not orders.move and self._may_soften(stack, goal):
            otherwise = Otherwise.NEAREST if goal in self.enemy else Otherwise.HOLD
            orders = replace(orders, fire=goal, otherwise=otherwise)
        return self._advance(stack, after, goal, orders)

    def _to_scout(self, stack: Stack, goal: str) -> str | None:
        """A "?" within reach that nobody else scouts, for men with nothing better to shoot at."""
        scout = scouting.best_scout(self.island, stack)
        if self.island.is_wading(scout) or not scouting.reach(self.island, scout):
            return None
        masks = (at for at, units in self.enemy.items() if any(unit.concealed for unit in units))
        near = [
            at
            for at in masks
            if at not in self.scouted and not scouting.obstacle(self.island, scout, at)
        ]
        if not near or self._best_shot(stack) >= self.style.scouts_under:
            return None
        return min(
            near, key=lambda at: self.ground.range(at, goal) + self.ground.range(at, scout.at)
        )

    def _pace(self, stack: Stack, way: list[str]) -> Pace | None:
        """None for men who do better to fire at full strength, and then advance unopposed."""
        head, style, is_late = stack[0], self.style, self.is_late
        is_swept = bool(self.danger(way[0]))
        if self.island.is_wading(head):
            steps_out = way[0] not in self.ground.ocean and self._may_advance(stack, head, way[0])
            is_clear = way[0] not in self.island.works.wire or way[0] in self.blown
            return None if style.wades_out and is_swept and steps_out and is_clear else Pace.DOUBLE
        if not is_swept:
            return Pace.DOUBLE if is_late else Pace.NORMAL
        if style.slack is not None and self.turns_left - len(way) >= style.slack:
            return None
        if not is_late and any(map(self.resistance.get, self.ground.neighbours[head.at])):
            return None
        return Pace.NORMAL if is_late and len(way) > 2 else Pace.ASSAULT

    def _may_soften(self, stack: Stack, goal: str) -> bool:
        """At a hidden squad or gun, perhaps, if there is nothing better to shoot at."""
        if self.known.holders.get(goal) == US or self.posted.get(goal):
            return False
        barrels = [barrel for unit in stack for barrel in shots.barrels_of(self.island, unit)]
        bears = any(not shots.obstacle(self.island, barrel, goal) for barrel in barrels)
        is_beside = goal in self.ground.neighbours[stack[0].at] and self.resistance.get(goal)
        return bears and bool(is_beside or not self._best_shot(stack))

    def _way_ashore(self, stack: Stack, goal: str) -> list[str]:
        """Any free hex of land is better than another turn in the water."""
        head, ground = stack[0], self.ground
        if not self.island.is_wading(head):
            return []
        beside = (at for at in ground.neighbours[head.at] if at not in ground.ocean)
        free = [at for at in beside if at not in self.enemy and self.has_room(stack, at)]
        efforts = paths.entries(self.island, plans.mobility(self.island, stack))
        if not (exits := [at for at in free if head.at in efforts[at]]):
            return []
        wire = set(self.island.works.wire) - self.blown
        best = min(exits, key=lambda at: self.effort(stack, goal, at) + 4 * (at in wire))
        return [best, *self._way(stack, goal, best)]

    def _advance(self, stack: Stack, after: Unit, goal: str, orders: StackOrders) -> StackOrders:
        style, here = self.style, after.at
        way = self._way(stack, goal, here)
        onward, has_time = way[:1], self.turns_left - len(way) >= _TURNS_TO_SPARE

        def merit(end: str) -> float:
            nearer = self.ground.range(here, goal) - self.ground.range(end, goal)
            gain = _ON_THE_WAY * (end in onward) + _A_HEX_NEARER * nearer + FAR * (end == goal)
            gain += _OUT_OF_THE_WATER * (end not in self.ground.ocean)
            if end in self.enemy:
                return gain + style.storming
            if self.is_late or not (style.cover or style.spread):
                return gain
            crowd = sum(unit.half_squads for unit in self.company(stack, end)) / 2
            safety = style.cover * self.island.cover(end) - style.spread * crowd
            safety += style.lingering * (end == here and has_time and self.island.is_cover(here))
            return gain + safety * bool(self.danger(end))

        ends = [at for at in self.ground.neighbours[here] if self._dares(stack, at)]
        for end in sorted([here, *ends], key=merit, reverse=True):
            if end == here:
                break
            if self._may_advance(stack, after, end):
                self.post(stack, end)
                return replace(orders, advance=end, min_odds=self._odds())
        return orders

    def _odds(self) -> Odds:
        if not self.is_late:
            return self.style.odds
        return Odds.ANY if self.turns_left == 1 else Odds.EVEN

    def _may_advance(self, stack: Stack, head: Unit, place: str) -> bool:
        is_legal = isinstance(advance.cost_of(self.island, head, place), Step)
        return is_legal and self.has_room(stack, place)

    def _dares(self, stack: Stack, place: str) -> bool:
        """Wire is no place to stop, and "?" is better shot at first."""
        if self.turns_left <= _RECKLESS or place in self.scouted:
            return True
        if any(unit.concealed for unit in self.enemy.get(place, ())):
            return strength(self.island, stack) >= self.style.against_the_unknown
        return place not in self.island.works.wire or place in self.blown
