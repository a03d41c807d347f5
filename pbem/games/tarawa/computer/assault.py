"""The computer as the Marines: get ashore, blow the wire, and take the objectives in turn."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer.tactics import FAR, Commander
from pbem.games.tarawa.model.events import Phase
from pbem.games.tarawa.model.orders import Odds, Pace
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.model.state import Going, Unit, stacks
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules import setup, shots, targeting
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.targeting import Quarry

_A_GOOD_SHOT = 1.0
_CROWDING = 0.22


def placement(staff: Staff, rng: Random) -> dict[str, str]:
    """Scouts face the wire; the rest face the easiest ways in to the objectives."""
    island, ground = staff.island, staff.island.ground
    commander, placed = Commander(staff, rng), list[Unit]()
    objectives, places = island.scenario.victory.objectives, dict[str, str]()
    afloat = [stack for stack in stacks(staff.known.ours).values() if not stack[0].aboard]
    for stack in afloat:
        head = stack[0]

        def demerit(place: str, stack: list[Unit] = stack, head: Unit = head) -> float:
            beside = ground.neighbours[place]
            crowd = sum(u.is_vehicle == head.is_vehicle for u in placed if places[u.name] == place)
            effort = min((commander.effort(stack, goal, place) for goal in objectives), default=0)
            if head.is_vehicle:
                landings = [at for at in beside if island.is_landing(at) and at not in staff.enemy]
                gaps = (ground.range(at, goal) for at in landings for goal in objectives)
                effort = 2 * min(gaps, default=FAR)
            if head.charges:
                blown = {
                    at for u in placed if u.charges for at in ground.neighbours[places[u.name]]
                }
                effort -= 8 * any(at in island.works.wire and at not in blown for at in beside)
            return effort + 3 * crowd + commander.danger(place) / 8 + 2 * rng.random()

        roomy = [
            place
            for place in setup.start_hexes(island, head.type)
            if island.has_room([*stack, *(unit for unit in placed if places[unit.name] == place)])
        ]
        places.update(dict.fromkeys((unit.name for unit in stack), min(roomy, key=demerit)))
        placed.extend(stack)
    return places


def _precedence(named: tuple[str, list[Unit]]) -> tuple[bool, bool]:
    """Passengers need to know where they will land, and waders where the wire will be blown."""
    head = named[1][0]
    return not head.is_vehicle, not head.charges


class Assault(Commander):
    def orders(self) -> Orders:
        holders = self.known.holders
        self.wanted = [place for place in sorted(holders) if holders[place] != US]
        self.sent: Counter[str] = Counter()
        self.blown: set[str] = set()
        self.guarded: set[str] = set()
        given: Orders = {}
        for name, stack in sorted(self.stacks.items(), key=_precedence):
            head = stack[0]
            if head.is_vehicle:
                given[name] = self._drive(head)
            elif head.aboard or head.at in self.enemy or all(unit.broken for unit in stack):
                given[name] = {"move": []}
            elif not any(unit.half_squads and not unit.broken for unit in stack):
                given[name] = self._lead(stack)
            else:
                given[name] = self._demolish(stack) or self._attack(stack)
        return given

    def _goal(self, stack: Sequence[Unit]) -> str:
        """The nearest objective that has not drawn too many already."""
        here = stack[0].at
        if here in self.known.holders and here not in self.guarded and not stack[0].is_vehicle:
            threats = (at for at in self.enemy if self.ground.range(at, here) <= 3)
            if not self.wanted or any(map(self.resistance, threats)):
                self.guarded.add(here)
                return here
        goals = self.wanted or sorted(self.known.holders) or [here]
        if stack[0].is_vehicle:
            return min(goals, key=lambda place: self.ground.range(here, place))
        goal = min(goals, key=lambda at: self.effort(stack, at) + _CROWDING * self.sent[at])
        self.sent[goal] += int(strength(self.island, stack))
        return goal

    def _best_shot(self, stack: Sequence[Unit]) -> float:
        quarries = [Quarry(place, units) for place, units in self.enemy.items()]
        batteries = shots.batteries(self.island, stack)
        aims = (
            targeting.choose(self.island, each, quarries, Phase.PREP_FIRE) for each in batteries
        )
        return sum(made.worth for made in aims if made)

    def _drive(self, vehicle: Unit) -> Orders:
        riders = [unit for unit in self.known.ours if unit.aboard == vehicle.name]
        is_stuck = vehicle.going is Going.IMMOBILISED or vehicle.stunned
        has_work = not vehicle.weapons or self._best_shot([vehicle]) >= _A_GOOD_SHOT
        if is_stuck or (has_work and not riders):
            return {"move": []}
        goal, ground = self._goal([vehicle]), self.ground
        if riders:
            spots = [at for at in ground.beach if self.has_room(riders, at)]
        else:
            spots = [at for at in ground.sight(goal) if 0 < ground.range(at, goal) <= 2]
        spots = [at for at in spots if at not in self.enemy and self.has_room([vehicle], at)]
        efforts = {at: self.effort([vehicle], at) for at in sorted(spots) if at not in ground.ocean}

        def demerit(place: str) -> float:
            if riders:
                return 9 * ground.range(vehicle.at, place) + self.effort(riders, goal, place)
            return efforts[place] + 3 * ground.range(place, goal)

        spot = min((at for at in efforts if efforts[at] < FAR), key=demerit, default=vehicle.at)
        if vehicle.going is not Going.FREE:
            return {"move": self.way([vehicle], spot)}
        orders, after = self.march([vehicle], self.way([vehicle], spot), Pace.NORMAL)
        self.post(riders, after.at)
        return orders

    def _lead(self, stack: Sequence[Unit]) -> Orders:
        """A leader on his own goes to the broken, or else to the nearest squad."""
        head, men = stack[0], [u for u in self.known.ours if u.half_squads and not u.aboard]
        if not men or any(unit.broken for unit in men if unit.at == head.at):
            return {"move": []}
        nearest = min(men, key=lambda unit: self.effort(stack, unit.at) - 4 * unit.broken)
        is_fresh = not (head.wounded or head.exhausted or head.broken or head.orders.move)
        if nearest.at == head.at and len(stack) == 1 and is_fresh:
            return {"join": nearest.stack}
        return self.march(stack, self.way(stack, nearest.at), Pace.NORMAL)[0]

    def _demolish(self, stack: Sequence[Unit]) -> Orders | None:
        head = stack[0]
        if not any(unit.charges and not unit.broken for unit in stack):
            return None
        ours = {unit.at for unit in self.known.ours}
        beside = [at for at in self.ground.neighbours[head.at] if at not in ours]
        wire = [at for at in beside if at in self.island.works.wire and at not in self.blown]
        if wire and self.island.is_wading(head):
            self.blown.add(wire[0])
            return {"move": [], "throw": wire[0]}
        level = self.ground.level
        posts = [at for at in beside if self.resistance(at) and level[at] - level[head.at] <= 1]
        if posts and not self.island.is_wading(head):
            return {"move": [], "throw": max(posts, key=self.resistance)}
        return None

    def _attack(self, stack: Sequence[Unit]) -> Orders:
        head, goal = stack[0], self._goal(stack)
        way = self._way_ashore(stack, goal) or self.way(stack, goal)
        if not way:
            return {"move": []}
        is_wading, is_late = self.island.is_wading(head), self.turns_left <= 2
        beside = [at for at in self.ground.neighbours[head.at] if self.resistance(at)]
        if is_wading or not self.danger(way[0]):
            pace = Pace.DOUBLE if is_wading or is_late else Pace.NORMAL
        elif beside and not is_late:
            way, pace = [], Pace.NORMAL
        else:
            pace = Pace.NORMAL if is_late and len(way) > 2 else Pace.ASSAULT
        orders, after = self.march(stack, way, pace)
        onward = self.way(stack, goal, after.at)[:1]
        if onward and self.may_advance(stack, after, onward[0]) and self._dares(stack, onward[0]):
            self.post(stack, onward[0])
            odds = Odds.ANY if self.turns_left == 1 else Odds.EVEN if is_late else Odds.DOUBLE
            orders |= {"advance": onward[0], "min odds": odds.value}
        return orders

    def _way_ashore(self, stack: Sequence[Unit], goal: str) -> list[str]:
        """Any free hex of land is better than another turn in the water."""
        head, ground = stack[0], self.ground
        beside = (at for at in ground.neighbours[head.at] if at not in ground.ocean)
        free = [at for at in beside if at not in self.enemy and self.has_room(stack, at)]
        exits = [at for at in free if self.way(stack, at) == [at]]
        if not exits or not self.island.is_wading(head):
            return []
        wire = set(self.island.works.wire) - self.blown
        best = min(exits, key=lambda at: self.effort(stack, goal, at) + 4 * (at in wire))
        return [best, *self.way(stack, goal, best)]

    def _dares(self, stack: Sequence[Unit], place: str) -> bool:
        """Wire is no place to stop, and "?" is better shot at first."""
        is_unknown = any(unit.concealed for unit in self.enemy.get(place, ()))
        is_strong = strength(self.island, stack) >= 12
        is_rash = place in self.island.works.wire or (is_unknown and not is_strong)
        return self.turns_left <= 3 or not is_rash
