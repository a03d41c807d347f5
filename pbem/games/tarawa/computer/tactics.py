"""What the computer's two commanders have in common."""

from collections.abc import Sequence
from functools import cached_property

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.state import Unit, by_hex, stacks
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules import paths, plans
from pbem.games.tarawa.rules.close_combat import strength

FAR = 99
A_SQUAD = 4
"""The strength that a "?" is taken for."""
EASY_RANGE = 4

_LEFT_BY_COVER = {-2: 2.16, -1: 1.47, 0: 1, 1: 0.68, 2: 0.46}
_LEFT_BY_MORE_COVER = 0.31


def left_by(cover: int) -> float:
    """The share of a shot's effect."""
    return _LEFT_BY_COVER.get(cover, _LEFT_BY_MORE_COVER)


def worth_of(island: Island, unit: Unit) -> float:
    """Its points, and something for the harm that it can still do."""
    rating, weapons = island.rating(unit), (island.design(each) for each in unit.weapons)
    firepower = rating.firepower + sum(each.firepower * (1 + each.rate) / 2 for each in weapons)
    return rating.points + unit.is_leader + firepower / (8 if unit.broken else 4)


class Commander:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.known, self.ours = staff, staff.known, list(staff.units.values())
        self.island, self.ground, self.enemy = staff.island, staff.island.ground, staff.enemy
        self.stacks = {
            name: sorted(stack, key=lambda unit: unit.name != name)
            for name, stack in stacks(self.ours).items()
        }
        self.posts = {unit.name: unit.at for unit in self.ours}
        """Where each unit is to end the turn, as far as the orders have been written."""
        self.posted = by_hex(self.ours)
        self.turns_left = self.island.scenario.turns - self.known.turn
        self.resistance = {place: self._strength_of(units) for place, units in self.enemy.items()}

    def first_to_rally(self) -> list[str]:
        """Those who have weapons or charges, and then the strongest."""
        broken = [unit for unit in self.ours if unit.broken and unit.half_squads]
        broken.sort(key=lambda unit: -unit.half_squads - len(unit.weapons) - unit.charges / 4)
        return [unit.name for unit in broken[:2]] if len(broken) > 1 else []

    def effort(self, stack: Sequence[Unit], goal: str, start: str | None = None) -> int:
        ways = paths.ways_to(self.island, plans.mobility(self.island, stack), goal)
        return ways.get(start or stack[0].at, (FAR, ""))[0]

    def company(self, stack: Sequence[Unit], place: str) -> list[Unit]:
        return [unit for unit in self.posted.get(place, ()) if unit not in stack]

    def has_room(self, stack: Sequence[Unit], place: str) -> bool:
        """Passengers count, since they may be let out there."""
        if not (there := self.company(stack, place)):
            return True
        limits, units = self.island.scenario.movement, (*there, *stack)
        return (
            sum(unit.half_squads for unit in units) <= 2 * limits.squads_in_a_hex
            and sum(unit.is_vehicle for unit in units) <= limits.vehicles_in_a_hex
        )

    def post(self, stack: Sequence[Unit], place: str) -> None:
        for unit in stack:
            self.posted[self.posts[unit.name]].remove(unit)
            self.posted.setdefault(place, []).append(unit)
            self.posts[unit.name] = place

    def danger(self, place: str) -> float:
        """The enemy's strength within easy range of a hex, counting those last seen there."""
        sight, gap = self.ground.sight(place), self.ground.range
        threats = self._threats.items()
        return sum(n for at, n in threats if at in sight and gap(place, at) <= EASY_RANGE)

    @cached_property
    def _threats(self) -> dict[str, int]:
        remembered = {old.at: self._strength_of(old.units) for old in self.known.old_sightings}
        return remembered | self.resistance

    def _strength_of(self, units: Sequence[Unit]) -> int:
        fit = strength(self.island, (u for u in units if u.is_infantry and not u.broken))
        return int(fit) + A_SQUAD * any(not unit.type for unit in units)
