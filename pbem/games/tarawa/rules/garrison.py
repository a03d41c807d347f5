"""A sound Japanese set-up, drawn at random (TA-B1). The form and the computer player use it."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

from pbem.engine.dice import Dice
from pbem.games.tarawa.model.ground import Facing, Terrain
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import JAPAN, Kind
from pbem.games.tarawa.model.state import State, Unit, Works, by_hex
from pbem.games.tarawa.rules import setup
from pbem.games.tarawa.rules.setup import first_state

T = TypeVar("T")

_SHORT_LIST = 4
_CROWDING = 5
_RIFLE_RANGE = 4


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
        bare.sort(key=lambda at: (at not in self.objectives, self._penalty(at, _RIFLE_RANGE)))
        sure = [at for at in bare if at in self.objectives][: defences.trenches]
        likely = bare[len(sure) : 2 * defences.trenches + 1]
        trenches = [*sure, *self._some(likely, defences.trenches - len(sure))]
        self.island = self.island.with_works(Works(tuple(wire), tuple(trenches)))
        armed = [unit for unit in self.units if unit.weapons]
        leaders = [unit for unit in self.units if unit.is_leader and not unit.weapons]
        # Dummies and riflemen draw alike, or the worst posts would be known for dummies.
        rest = [unit for unit in self.units if unit not in (*armed, *leaders)]
        squads = [unit for unit in rest if unit.kind is Kind.SQUAD]
        for unit in (*self._some(armed, len(armed)), *self._some(rest, len(rest)), *leaders):
            unit.at = self._post_for(unit)
            if unit in self.guns:
                unit.facing = self._facing(unit.at)
            self.placed.append(unit)
        for unit in self._some(squads, min(len(squads), defences.hidden_squads)):
            unit.hidden = True
        return setup.as_it_stands(self.units, self.island.works)

    def _some(self, items: Sequence[T], number: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(number)]

    def _field_of_fire(self, place: str, reach: int) -> list[str]:
        """The hexes of surf and beach that a post can fire at."""
        ground, sight = self.ground, self.ground.sight(place)
        front = (at for at in (*ground.surf, *ground.beach) if at in sight)
        return [at for at in front if 0 < ground.range(place, at) <= reach]

    def _penalty(self, place: str, reach: int) -> float:
        """Lower is better. Sharing a post counts against it, as one shot strikes a whole hex."""

        def survey() -> tuple[int, int]:
            gap = min((self.ground.range(place, each) for each in self.objectives), default=0)
            return gap, len(self._field_of_fire(place, reach))

        gap, swept = self.island.remembered(("post", place, reach), survey)
        return _CROWDING * [each.at for each in self.placed].count(place) + gap - swept / 3

    def _post_for(self, unit: Unit) -> str:
        island, ground = self.island, self.ground
        manned = [each for each in self.placed if each.half_squads]
        if unit.is_leader and manned:
            led = [each.at for each in self.placed if each.is_leader]
            strong = [u for u in manned if u.weapons and not u.facing and u.at not in led]
            return self._some(strong or manned, 1)[0].at
        taken = by_hex(self.placed)
        posts = [
            place
            for place in ground.land
            if island.is_cover(place)
            and (place not in taken or island.has_room([unit, *taken[place]]))
        ]
        if unit in self.guns:
            # The guns are spread along the front, in the order of the roster from the west.
            number, width = self.guns.index(unit), len(ground.names) / len(self.guns)
            posts = [at for at in posts if ground.names.index(at) // width == number] or posts
        guarded = {each.at for each in manned if not each.facing}
        unguarded = [at for at in posts if at in self.objectives and at not in guarded]
        if unguarded and unit.kind is Kind.SQUAD and not unit.weapons:
            return self._some(unguarded, 1)[0]
        if island.edition > 1:
            # A hex shows only one "?", so a dummy would be wasted in one that men have, or will.
            shared = {*taken, *(self.objectives if unit.kind is Kind.DUMMY else ())}
            posts = [place for place in posts if place not in shared] or posts
        reach = max((island.design(weapon).range for weapon in unit.weapons), default=_RIFLE_RANGE)
        posts.sort(key=lambda at: self._penalty(at, reach))
        return self._some(posts[:_SHORT_LIST], 1)[0]

    def _facing(self, place: str) -> Facing:
        ground, swept = self.ground, self._field_of_fire(place, len(self.ground.names))
        best = sorted(Facing, key=lambda f: -sum(ground.in_arc(place, f, each) for each in swept))
        return self._some(best[:2], 1)[0]


def drawn_state(island: Island, dice: Dice) -> State:
    """The first state, with the garrison where the game's own dice put it."""
    draws = count()

    def below(bound: int) -> int:
        return dice.roll("set-up", next(draws), sides=bound).total - 1

    return first_state(island, Draw(island, below).set_up())
