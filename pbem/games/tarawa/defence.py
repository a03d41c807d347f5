"""The computer as Japan: lie low for a good shot, man the objectives, and strike at the weak."""

from collections.abc import Sequence

from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.close_combat import strength
from pbem.games.tarawa.orders import BLANK, Odds, Pace, Prefer
from pbem.games.tarawa.scenario import JAPAN
from pbem.games.tarawa.state import Unit
from pbem.games.tarawa.tactics import Commander

_A_SHOT_WORTH_THE_COVER = 4
_TIME_TO_GAMBLE = 2


class Defence(Commander):
    def orders(self) -> Orders:
        given: Orders = {}
        for name, stack in self.stacks.items():
            given[name] = self._discipline(stack)
            if not stack[0].facing and stack[0].at not in self.enemy:
                given[name] |= {"move": [], **self._manoeuvre(stack)}
        return given

    def _discipline(self, stack: Sequence[Unit]) -> Orders:
        """Concealment halves the enemy's fire, so it is not given up for a long or feeble shot."""
        if stack[0].facing:
            return {}
        least = _A_SHOT_WORTH_THE_COVER if stack[0].concealed else BLANK.min_firepower
        return {"min firepower": least, "prefer": Prefer.INFANTRY.value}

    def _manoeuvre(self, stack: Sequence[Unit]) -> Orders:
        head, holders = stack[0], self.known.holders
        if not any(unit.half_squads and not unit.broken for unit in stack):
            return {}
        others = {self.posts[u.name] for u in self.known.ours if u.half_squads and u not in stack}
        if head.at in holders and head.at not in others:
            return {}
        beside = [at for at in self.ground.neighbours[head.at] if self.may_advance(stack, head, at)]
        ours = strength(self.island, stack)
        for place in sorted(beside, key=lambda at: at not in holders):
            is_weak = place in self.enemy and self.resistance(place) < ours
            if is_weak and (place in holders or not self.resistance(place)):
                self.post(stack, place)
                return {"advance": place, "min odds": Odds.HALF.value}
        empty = [at for at in sorted(holders) if at not in others and at not in self.enemy]
        goal = min(empty, key=lambda at: self.effort(stack, at), default=None)
        is_needed = goal and (holders[goal] != JAPAN or not any(unit.weapons for unit in stack))
        if not goal or not is_needed or self.effort(stack, goal) > 2 * min(self.turns_left, 3):
            return {}
        way = self.way(stack, goal)
        is_swept = any(self.danger(at) and not self.island.is_cover(at) for at in way)
        if is_swept and (holders[goal] == JAPAN or self.turns_left > _TIME_TO_GAMBLE):
            return {}
        pace = Pace.ASSAULT if way and self.danger(way[0]) else Pace.NORMAL
        orders, after = self.march(stack, way[:-1], pace)
        onward = self.way(stack, goal, after.at)[:1]
        if onward and onward[0] not in self.enemy and self.may_advance(stack, after, onward[0]):
            self.post(stack, onward[0])
            orders["advance"] = onward[0]
        return orders
