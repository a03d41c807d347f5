"""Broken men run, and are shot at as they go (TA-50 to TA-52, TA-B6)."""

from collections.abc import Iterator, Sequence

from pbem.engine.pathfinding import cheapest_first
from pbem.games.tarawa.model.events import Fate, Gait, Trial
from pbem.games.tarawa.model.orders import Interdict
from pbem.games.tarawa.model.scenario import enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import morale, paths
from pbem.games.tarawa.rules.battle import Battle


def rout(battle: Battle) -> None:
    melees = battle.melees()
    broken = [u for u in battle.state.units if u.broken and u.is_on_foot and not u.lost]
    for unit in sorted(broken, key=lambda each: (each.at, each.type)):
        if unit.at not in melees:
            _Rout(battle, unit, melees).run()
    battle.look()


class _Rout:
    def __init__(self, battle: Battle, unit: Unit, melees: set[str]) -> None:
        self.battle, self.unit, self.melees = battle, unit, melees
        self.island, self.ground = battle.island, battle.ground
        self.picture = battle.picture(unit.side)
        seen = (each for units in self.picture.values() for each in units if not each.concealed)
        self.threats = [each for each in seen if self._is_armed(each)]
        self.posts = {each.at for each in self.threats}
        self.walks = paths.walks(self.island, unit.side)
        self.points = battle.scenario.movement.routing

    def _is_armed(self, enemy: Unit) -> bool:
        is_free = enemy.can_act and not enemy.aboard and enemy.at not in self.melees
        return is_free and self.island.normal_range(enemy) > 0

    def run(self) -> None:
        unit = self.unit
        if not self._must_leave(unit.at):
            return
        unit.desperate = unit.desperate or self._is_beside_the_enemy(unit.at)
        wading = self.island.is_wading(unit)
        way, gait = self._seaward() if wading else self._to_cover(), Gait.ROUT
        is_swept = any(self._covering(place, self.threats) for place in way)
        if is_swept and not wading and (crawl := self._crawl(way[0])):
            way, gait = [crawl], Gait.CRAWL
        elif is_swept and not wading and not self._is_beside_the_enemy(way[0]):
            way = way[:1]
        for place in way:
            if unit.lost or unit.pinned or not self._enter(place, gait):
                break
        if not unit.lost and self._is_beside_the_enemy(unit.at):
            unit.lost = True
            self.battle.befall(unit, Fate.CUT_OFF)

    def _enter(self, place: str, gait: Gait) -> bool:
        battle, enemy = self.battle, enemy_of(self.unit.side)
        battle.reveal(battle.state.units_in(place, enemy))
        if battle.state.units_in(place, enemy):
            return False
        morale.abandon_gun(battle, self.unit)
        battle.relocate([self.unit], place, gait)
        willing = [each for each in battle.state.force(enemy) if self._interdicts(each)]
        if gait is Gait.ROUT and (gunners := self._covering(place, willing)):
            if all(each.concealed for each in gunners):
                battle.reveal(gunners[:1])
            morale.morale_check(battle, self.unit, 0, Trial.INTERDICTION)
        return True

    def _interdicts(self, enemy: Unit) -> bool:
        order = enemy.orders.interdict
        is_willing = order is Interdict.YES or (order is not Interdict.NO and not enemy.concealed)
        is_free = not enemy.pinned and enemy not in self.battle.lying_low
        return is_willing and is_free and self._is_armed(enemy)

    def _covering(self, place: str, enemies: Sequence[Unit]) -> list[Unit]:
        """The enemies who have this hex in sight and normal range, if it gives no cover."""
        if self.island.is_cover(place):
            return []
        sight = self.ground.sight(place)
        in_sight = (each for each in enemies if each.at in sight)
        return [
            e for e in in_sight if self.ground.range(e.at, place) <= self.island.normal_range(e)
        ]

    def _is_beside_the_enemy(self, place: str) -> bool:
        return not self.posts.isdisjoint((place, *self.ground.neighbours[place]))

    def _must_leave(self, place: str) -> bool:
        return self._is_beside_the_enemy(place) or bool(self._covering(place, self.threats))

    def _closes(self, start: str, end: str) -> bool:
        watchers = self.ground.sight(start) & self.posts
        return not watchers.isdisjoint(self.ground.nearer(start, end))

    def _crawl(self, first: str) -> str | None:
        """A hex of land that is clear of the enemy: the first of its way, if that will do."""
        here, ground = self.unit.at, self.ground
        clear = [
            place
            for place, _ in self._steps_from(here)
            if place not in ground.ocean and not self._is_beside_the_enemy(place)
        ]
        return min(clear, key=lambda at: (at != first, self._must_leave(at), at), default=None)

    def _steps_from(self, here: str) -> Iterator[tuple[str, int]]:
        for end, cost in self.walks[here].items():
            if end not in self.picture and not self._closes(here, end):
                yield end, cost

    def _seaward(self) -> list[str]:
        """A wader's way out to sea, until he is safe or his points run out (TA-G14)."""
        ground, way = self.ground, [self.unit.at]
        for _ in range(self.points // self.battle.scenario.terrain[ground.terrain[way[0]]].cost):
            here = way[-1]
            outward = [
                n for n in ground.neighbours[here] if ground.offshore(n) > ground.offshore(here)
            ]
            outward = [place for place in outward if place in ground.ocean]
            if not outward or not self._must_leave(here):
                break
            way.append(
                min(
                    outward,
                    key=lambda n: (self._closes(here, n), len(self._covering(n, self.threats)), n),
                )
            )
        return way[1:]

    def _to_cover(self) -> list[str]:
        """The rally point, else the nearest cover, else anywhere safer, and the sea last of all."""
        unit = self.unit

        def onward(reached: tuple[int, str, list[str]]) -> list[tuple[int, str, list[str]]]:
            cost, here, way = reached
            if way and here in self.island.works.wire:
                return []
            steps = self._steps_from(here)
            return [(cost + n, end, [*way, end]) for end, n in steps if cost + n <= self.points]

        reachable = cheapest_first([(0, unit.at, list[str]())], onward)
        found = {here: (cost, way) for cost, here, way in reachable}

        def rank(place: str) -> tuple[object, ...]:
            return (
                self._is_beside_the_enemy(place),
                place != unit.orders.rally_point,
                place in self.ground.ocean,
                not self.island.is_cover(place),
                self._must_leave(place),
                found[place][0],
                place,
            )

        return found[min(found, key=rank)][1]
