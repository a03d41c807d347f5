"""The public facts that every rule consults: the map, its works and the ratings of units."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.games.tarawa.model.ground import Terrain
from pbem.games.tarawa.model.orders import Hatch
from pbem.games.tarawa.model.scenario import (
    DD_SHERMAN,
    LOW_TIDE,
    MARINE_MORALE,
    Chassis,
    Kind,
    Mount,
    TarawaScenario,
    UnitType,
    WeaponType,
)
from pbem.games.tarawa.model.state import Unit, Weapon, Works

T = TypeVar("T")

_MOST_REMEMBERED = 4000


class Island:
    def __init__(self, scenario: TarawaScenario, edition: int) -> None:
        self.scenario, self.edition = scenario, edition
        self.ground = scenario.ground()
        self.types = dict(_types_under_options(scenario))
        self.low_tide = bool(scenario.options[LOW_TIDE])
        self.works = Works()
        self.is_first_turn = False
        self.uncovered = frozenset[str]()
        """The hexes in which scouts have caught men unready in this turn (TA-B16)."""
        self.cache: dict[tuple[Any, ...], Any] = {}
        """Slow results, such as costs of movement. Every copy of the island shares it."""

    def remembered(self, key: tuple[Any, ...], work_out: Callable[[], T]) -> T:
        """The key must hold whatever the result depends on, but for the scenario."""
        found: T | None = self.cache.get(key)
        if found is None:
            if len(self.cache) > _MOST_REMEMBERED:
                self.cache.clear()
            found = self.cache[key] = work_out()
        return found

    def with_works(self, works: Works) -> "Island":
        fortified = copy.copy(self)
        fortified.works = works
        return fortified

    def rating(self, unit: Unit) -> UnitType:
        return self.types[unit.type]

    def chassis(self, vehicle: Unit) -> Chassis:
        chassis = self.types[vehicle.type].chassis
        assert chassis
        return chassis

    def design(self, weapon: Weapon) -> WeaponType:
        return self.scenario.weapons[weapon.type]

    def has_emplaced_gun(self, unit: Unit) -> bool:
        return any(self.design(weapon).mount is Mount.EMPLACED for weapon in unit.weapons)

    def is_wading(self, unit: Unit) -> bool:
        """Whether it is on foot in the ocean (TA-G8)."""
        return unit.at in self.ground.ocean and unit.is_on_foot

    def is_cx(self, unit: Unit) -> bool:
        """Waders are exhausted until the end of the turn in which they land (TA-20, TA-G9)."""
        return unit.exhausted or unit.waded or self.is_wading(unit)

    def is_exposed(self, vehicle: Unit) -> bool:
        """Whether small arms can reach its crew (TA-35)."""
        return self.chassis(vehicle).open_topped or vehicle.orders.hatch is Hatch.OPEN

    def cover(self, place: str) -> int:
        if place in self.works.trenches:
            return self.scenario.fire.trench
        return self.scenario.terrain[self.ground.terrain[place]].cover

    def is_cover(self, place: str) -> bool:
        return place in self.works.trenches or self.ground.terrain[place].is_close

    def bunker(self, place: str) -> int:
        """What the Japanese add to the cover of a hex (TA-B15)."""
        return self.scenario.fire.bunker * (self.is_cover(place) and place not in self.uncovered)

    def is_surprise(self, firer: Unit, target: str) -> bool:
        """Fire from concealment at close range, which waders and the first wave expect (TA-B15)."""
        if not firer.concealed or self.is_first_turn or target in self.ground.ocean:
            return False
        return self.ground.range(firer.at, target) <= self.scenario.fire.surprise_range

    def is_landing(self, place: str) -> bool:
        return place in self.ground.beach and self.ground.terrain[place] is Terrain.OPEN

    def leadership(self, leader: Unit) -> int:
        """His modifier to rolls, which is 0 while he is in the ocean (TA-48)."""
        if leader.at in self.ground.ocean:
            return 0
        return self.rating(leader).leadership + leader.wounded

    def best_leader(self, units: Iterable[Unit]) -> Unit | None:
        fit = [unit for unit in units if unit.is_leader and unit.can_act and not unit.pinned]
        return min(fit, key=self.leadership, default=None)

    def normal_range(self, unit: Unit) -> int:
        """The range of its longest-ranged small arms that still work."""
        designs = [self.design(weapon) for weapon in unit.weapons if not weapon.jammed]
        return max([self.rating(unit).range, *(each.range for each in designs if not each.kill)])

    def has_room(self, units: Iterable[Unit]) -> bool:
        """Whether all these may end a move in one hex (TA-G24)."""
        limits, units = self.scenario.movement, list(units)
        half_squads = sum(unit.half_squads for unit in units if unit.is_on_foot)
        vehicles = sum(unit.is_vehicle for unit in units)
        return half_squads <= 2 * limits.squads_in_a_hex and vehicles <= limits.vehicles_in_a_hex


def _types_under_options(scenario: TarawaScenario) -> Iterable[tuple[str, UnitType]]:
    marines = {unit.type for unit in scenario.marines}
    marines.update([scenario.types[name].reduces_to or name for name in marines])
    for name, design in scenario.types.items():
        chassis, is_rifles = design.chassis, design.kind in (Kind.SQUAD, Kind.HALF_SQUAD)
        if chassis and chassis.dd_water_points and scenario.options[DD_SHERMAN]:
            swimming = replace(chassis, water_points=chassis.dd_water_points)
            yield name, replace(design, chassis=swimming)
        elif is_rifles and name in marines and scenario.options[MARINE_MORALE]:
            yield name, replace(design, morale=design.morale + 1)
        else:
            yield name, design
