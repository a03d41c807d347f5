"""The computer's set-up as Japan.

Posts are chosen first, and only then is it drawn which of them are left to dummies. So however
well the enemy knows this player, no post is likelier than another to be a dummy's.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, starmap
from random import Random

from pbem.games.tarawa.computer.styles import Layout
from pbem.games.tarawa.computer.tactics import EASY_RANGE
from pbem.games.tarawa.model.ground import Facing, Terrain
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import JAPAN, Kind
from pbem.games.tarawa.model.state import Unit, Works
from pbem.games.tarawa.rules import setup

_CROWDING, _GUN_BESIDE_A_GUN = 20, 2


class Deployment:
    def __init__(self, island: Island, rng: Random, layout: Layout) -> None:
        self.island, self.ground, self.rng, self.layout = island, island.ground, rng, layout
        self.defences, self.objectives = (
            island.scenario.defences,
            island.scenario.victory.objectives,
        )
        self.units = [setup.mustered(island, each, JAPAN) for each in island.scenario.garrison]
        self.landings = [at for at in self.ground.beach if island.is_landing(at)]
        self.from_the_keep = island.remembered(("keep",), self._gaps_to_the_keep)
        self.taken: list[str] = []
        self.trenches: list[str] = []

    def set_up(self) -> SideOrders:
        island, layout = self.island, self.layout
        guns = [unit for unit in self.units if island.has_emplaced_gun(unit)]
        leaders = [unit for unit in self.units if unit.is_leader and unit not in guns]
        squads = [unit for unit in self.units if unit.kind is Kind.SQUAD and unit not in guns]
        hidden = sorted(squads, key=lambda unit: len(unit.weapons))[: self.defences.hidden_squads]
        shown = [unit for unit in self.units if unit not in (*guns, *leaders, *hidden)]
        shown.sort(key=lambda unit: -self._reach(unit))
        first, last = (hidden, []) if layout.lures else ([], hidden)
        for unit in (*first, *shown, *last):
            unit.at, unit.hidden = self._post(self._reach(unit)), unit in hidden
        self._mix_in_dummies(shown)
        for gun in guns:
            gun.at = self._emplacement([each.at for each in guns if each.at])
            gun.facing = self._facing(gun.at)
        self._attach(leaders, [unit for unit in shown if unit.half_squads] or guns or hidden)
        return setup.as_it_stands(self.units, Works(self._wire(), self._all_trenches()))

    def _gaps_to_the_keep(self) -> dict[str, int]:
        gap, terms = self.ground.range, self.island.scenario.victory
        enough = len(self.objectives) // 2 if terms.points else terms.held_for_a_draw
        keeps = combinations(self.objectives, len(self.objectives) - enough)
        keep = min(keeps, key=lambda each: sum(starmap(gap, combinations(each, 2))))
        return {place: min(gap(each, place) for each in keep) for place in self.ground.land}

    def _reach(self, unit: Unit) -> int:
        return max(EASY_RANGE, self.island.normal_range(unit))

    def _front(self, place: str, reach: int) -> list[str]:
        """The hexes of surf and beach that a post can fire at."""
        ground, sight = self.ground, self.ground.sight(place)
        front = (at for at in (*ground.surf, *ground.beach) if at in sight)
        return [at for at in front if 0 < ground.range(place, at) <= reach]

    def _survey(self, reach: int) -> dict[str, tuple[float, int, int]]:
        """For each post: its field of fire as a share of the best, and its distance from an
        objective and from the sea."""

        def work_out() -> dict[str, tuple[float, int, int]]:
            ground = self.ground
            swept = {at: len(self._front(at, reach)) for at in ground.land}
            return {
                at: (
                    swept[at] / max(1, *swept.values()),
                    min((ground.range(at, each) for each in self.objectives), default=0),
                    ground.offshore(at),
                )
                for at in ground.land
            }

        return self.island.remembered(("posts", reach), work_out)

    def _merits(self, reach: int, places: Iterable[str]) -> dict[str, float]:
        layout, survey, merits = self.layout, self._survey(reach), {}
        for place in places:
            field, gap, inland = survey[place]
            merits[place] = (
                layout.field_of_fire * field
                - layout.near_an_objective * gap
                + layout.inland * inland
                + layout.whim * self.rng.random()
                - _CROWDING * self.taken.count(place)
            )
        return merits

    def _is_covered(self, place: str) -> bool:
        return place in self.trenches or self.ground.terrain[place].is_close

    def _post(self, reach: int) -> str:
        """A hex with cover, which is dug if need be."""
        layout, scenario = self.layout, self.island.scenario
        may_dig = len(self.trenches) < self.defences.trenches
        merits = self._merits(
            reach, (p for p in self.ground.land if may_dig or self._is_covered(p))
        )
        for place in merits:
            natural = scenario.terrain[self.ground.terrain[place]].cover
            merits[place] += (
                layout.cover * (natural or scenario.fire.trench)
                - layout.digging * (not self._is_covered(place))
                + layout.on_an_objective * (place in self.objectives and reach == EASY_RANGE)
                + layout.on_the_beach * (place in self.landings)
            )
        best = max(merits, key=merits.__getitem__)
        self.taken.append(best)
        self.trenches += [] if self._is_covered(best) else [best]
        return best

    def _mix_in_dummies(self, shown: Sequence[Unit]) -> None:
        """The real units, the longest-ranged first, share out the posts that are left."""
        posts = [unit.at for unit in shown]
        for dummy in (unit for unit in shown if unit.kind is Kind.DUMMY):
            dummy.at = posts.pop(self.rng.randrange(len(posts)))
        real = [unit for unit in shown if unit.kind is not Kind.DUMMY]
        for unit, post in zip(real, posts, strict=True):
            unit.at = post

    def _emplacement(self, other_guns: Sequence[str]) -> str:
        """A gun has its shield, and so can do without cover."""
        ground, reach = self.ground, len(self.ground.names)
        merits, arcs, survey = {}, self._arcs(), self._survey(reach)
        widest = max(1, *(max(each.values()) for each in arcs.values()))
        for place, (_, _, inland) in survey.items():
            merits[place] = (
                self.layout.guns_arc * max(arcs[place].values()) / widest
                + self.layout.guns_inland * inland
                - self.layout.guns_massing * self.from_the_keep[place]
                + self.layout.whim * self.rng.random()
                - _CROWDING * self.taken.count(place)
                - _CROWDING / 2 * (self.layout.guns_in_cover and not self._is_covered(place))
                - _GUN_BESIDE_A_GUN * any(ground.range(at, place) <= 2 for at in other_guns)
            )
        self.taken.append(best := max(merits, key=merits.__getitem__))
        return best

    def _facing(self, place: str) -> Facing:
        arcs = self._arcs()[place]
        return max(Facing, key=lambda facing: arcs[facing] + 2 * self.rng.random())

    def _arcs(self) -> dict[str, dict[Facing, int]]:
        """How much of the front each arc covers at short range. Vehicles' beaches count double."""

        def arcs_of(place: str) -> dict[Facing, int]:
            swept = self._front(place, self.island.scenario.ordnance.range_band)
            swept += [at for at in swept if at in self.landings]
            return {f: sum(self.ground.in_arc(place, f, at) for at in swept) for f in Facing}

        return self.island.remembered(("arcs",), lambda: {p: arcs_of(p) for p in self.ground.land})

    def _attach(self, leaders: Sequence[Unit], men: Sequence[Unit]) -> None:
        """The best leaders go to the heaviest weapons."""
        for number, leader in enumerate(sorted(leaders, key=self.island.leadership)):
            leader.at = men[number % len(men)].at if men else self._post(EASY_RANGE)

    def _wire(self) -> tuple[str, ...]:
        """The gaps are left where the most posts bear on them."""
        gap, sight = self.ground.range, self.ground.sight

        def guarded(beach: str) -> float:
            posts = sum(gap(beach, at) <= EASY_RANGE for at in self.taken if at in sight(beach))
            return self.layout.gap_under_fire * posts + self.layout.whim * self.rng.random()

        return tuple(sorted(self.landings, key=guarded)[: self.defences.wire])

    def _all_trenches(self) -> tuple[str, ...]:
        """Those to spare improve on the jungle."""
        manned = sorted(self.taken, key=lambda at: self.ground.terrain[at] is not Terrain.JUNGLE)
        places = dict.fromkeys((*self.trenches, *manned, *reversed(self.ground.land)))
        return tuple(places)[: self.defences.trenches]
