"""A sound Japanese set-up, drawn at random (TA-B1). The form and the computer player use it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pbem.games.tarawa import setup
from pbem.games.tarawa.ground import Facing, Terrain
from pbem.games.tarawa.island import Island
from pbem.games.tarawa.orders import SideOrders
from pbem.games.tarawa.scenario import JAPAN, Kind
from pbem.games.tarawa.state import Unit, Works

T = TypeVar("T")

_SHORT_LIST = 4


class Draw:
    def __init__(self, island: Island, below: Callable[[int], int]) -> None:
        """`below` gives a random number from 0 up to, but short of, the one that it is given."""
        self.island, self.ground, self.below = island, island.ground, below
        self.objectives = island.scenario.victory.objectives
        self.units = [setup.mustered(island, each, JAPAN) for each in island.scenario.garrison]
        self.guns = [unit for unit in self.units if island.has_emplaced_gun(unit)]
        self.placed: list[Unit] = []

    def set_up(self) -> SideOrders:
        defences, ground = self.island.scenario.defences, self.ground
        wire = self._some([at for at in ground.beach if self.island.is_landing(at)], defences.wire)
        bare = [at for at in ground.land if ground.terrain[at] is Terrain.OPEN and at not in wire]
        bare.sort(key=lambda at: (at not in self.objectives, -ground.level[at], self._gap(at)))
        sure = [at for at in bare if at in self.objectives][: defences.trenches]
        likely = bare[len(sure) : 2 * defences.trenches + 1]
        trenches = [*sure, *self._some(likely, defences.trenches - len(sure))]
        self.island = self.island.with_works(Works(tuple(wire), tuple(trenches)))
        for unit in self.units:
            unit.at = self._post_for(unit)
            if unit in self.guns:
                unit.facing = self._facing(unit.at)
            self.placed.append(unit)
        squads = [unit for unit in self.units if unit.kind is Kind.SQUAD and not unit.weapons]
        for unit in self._some(squads, min(len(squads), defences.hidden_squads)):
            unit.hidden = True
        return setup.as_it_stands(self.units, self.island.works)

    def _some(self, items: Sequence[T], number: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(number)]

    def _gap(self, place: str) -> int:
        return min((self.ground.range(place, each) for each in self.objectives), default=0)

    def _post_for(self, unit: Unit) -> str:
        island, ground = self.island, self.ground
        manned = [each.at for each in self.placed if each.half_squads]
        if unit.is_leader and manned:
            led = [each.at for each in self.placed if each.is_leader]
            strong = [u.at for u in self.placed if u.weapons and not u.facing and u.at not in led]
            return self._some(strong or manned, 1)[0]
        posts = [
            place
            for place in ground.land
            if island.is_cover(place)
            and island.has_room([unit, *(each for each in self.placed if each.at == place)])
        ]
        if unit in self.guns:
            # The guns are spread along the front, in the order of the roster from the west.
            number, width = self.guns.index(unit), len(ground.names) / len(self.guns)
            posts = [at for at in posts if ground.names.index(at) // width == number] or posts
        taken = [each.at for each in self.placed]
        riflemen = {each.at for each in self.placed if each.kind is Kind.SQUAD}
        if unit.kind is Kind.SQUAD and not unit.weapons:
            unguarded = [at for at in posts if at in self.objectives and at not in riflemen]
            if unguarded:
                return self._some(unguarded, 1)[0]

        def demerit(place: str) -> float:
            crowd = 3 * taken.count(place) + self._gap(place)
            if not unit.weapons:
                return crowd
            swept = ground.sight(place).intersection((*ground.surf, *ground.beach))
            return crowd - len(swept) / 3

        return self._some(sorted(posts, key=demerit)[:_SHORT_LIST], 1)[0]

    def _facing(self, place: str) -> Facing:
        ground = self.ground
        swept = ground.sight(place).intersection((*ground.surf, *ground.beach))
        best = sorted(Facing, key=lambda f: -sum(ground.in_arc(place, f, each) for each in swept))
        return self._some(best[:2], 1)[0]
