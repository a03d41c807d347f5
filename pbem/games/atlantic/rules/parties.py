"""One side's units in a sea area, and the factors that they bring to a combat."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from pbem.games.atlantic.model.orders import ForceOrders
from pbem.games.atlantic.model.state import Navy, Unit
from pbem.games.atlantic.model.tables import UnitClass
from pbem.games.atlantic.model.terms import Alliance, Arm, CombatType, Kind, Power, Weather
from pbem.games.atlantic.rules.patrol_lines import pack_columns
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.turn import Turn


@dataclass(eq=False)
class Member:
    navy: Navy
    unit: Unit
    rating: UnitClass
    arm: Arm
    force: str
    orders: ForceOrders

    @classmethod
    def of(cls, turn: Turn, navy: Navy, unit: Unit) -> Self:
        force, rating = navy.orders.force_of(unit.name), turn.theatre.rating(unit.name)
        return cls(navy, unit, rating, rating.kind.arm, force, navy.orders.forces[force])

    @property
    def box(self) -> int:
        return self.unit.box or 0

    def halved_if_damaged(self, factors: int) -> int:
        return (factors + 1) // 2 if self.unit.damaged else factors


class Plane(NamedTuple):
    member: Member
    """The plane itself, or its carrier."""
    rating: UnitClass


@dataclass(slots=True)
class Party:
    turn: Turn
    area: str
    alliance: Alliance
    members: tuple[Member, ...]
    fleets: tuple[Navy, ...]
    """The navies whose convoy points take part. They lie in box 0."""

    @classmethod
    def present(cls, turn: Turn, area: str, alliance: Alliance) -> Self:
        """Planes that a storm catches on patrol take no part, so their boxes do not search."""
        members: list[Member] = []
        fleets = []
        for navy in turn.state.of(alliance):
            here = [Member.of(turn, navy, unit) for unit in navy.units if unit.place == area]
            if here and turn.weather_in(area) is Weather.STORM:
                here = [member for member in here if member.arm is not Arm.AIRCRAFT]
            has_convoys = area in navy.convoys.at_sea
            if (here or has_convoys) and not turn.is_at_war(navy.power):
                here = _neutral_escorts(turn, area, navy, here)
                has_convoys = has_convoys and not Trade.of(turn.theatre, turn.state).immune(area)
            members += here
            fleets += [navy] * has_convoys
        return cls(turn, area, alliance, tuple(members), tuple(fleets))

    def __bool__(self) -> bool:
        return bool(self.members or self.fleets)

    def only(self, boxes: Collection[int]) -> "Party":
        members = tuple(member for member in self.members if member.box in boxes)
        return Party(self.turn, self.area, self.alliance, members, self.fleets * (0 in boxes))

    def of_arm(self, *arms: Arm) -> list[Member]:
        return [member for member in self.members if member.arm in arms]

    @property
    def weather(self) -> Weather:
        return self.turn.weather_in(self.area)

    @property
    def boxes(self) -> list[int]:
        return sorted({member.box for member in self.members} | ({0} if self.fleets else set()))

    @property
    def convoy_points(self) -> int:
        return sum(navy.convoys.at_sea.get(self.area, 0) for navy in self.fleets)

    @property
    def is_submerged(self) -> bool:
        return not self.fleets and len(self.of_arm(Arm.SUBMARINES)) == len(self.members)

    @property
    def ships(self) -> int:
        """The number of targets, in which every few convoy points count as one ship (AT-103)."""
        convoy_ships = -(-self.convoy_points // self.turn.scenario.combat.convoy_ship)
        return convoy_ships + len(self.of_arm(Arm.SHIPS, Arm.SUBMARINES))

    @property
    def doctrine(self) -> ForceOrders:
        """That of the largest force of submarines, or else of ships, or else of aircraft."""
        for arm in Arm:
            if orders := [member.orders for member in self.of_arm(arm)]:
                return max(orders, key=orders.count)
        return ForceOrders()

    def planes(self) -> Iterator[Plane]:
        """Nothing flies in a storm, or from a damaged carrier."""
        for member in self.members if self.weather is not Weather.STORM else ():
            if member.arm is Arm.AIRCRAFT:
                yield Plane(member, member.rating)
            elif member.unit.plane and not member.unit.damaged:
                yield Plane(member, self.turn.theatre.classes[member.unit.plane])

    def search_number(self, box: int) -> int:
        """AT-95."""
        search, bonus = self.turn.scenario.search, 0
        for member, plane in self.planes():
            if member.box == box:
                is_long = plane.search and self.turn.year >= search.long_range_carrier_planes_from
                is_naval = plane.kind is Kind.NAVAL_BOMBER
                bonus = max(bonus, plane.search + bool(is_long), search.naval_bomber * is_naval)
        return box + bonus + (0 if self.weather is Weather.FINE else search.bad_weather)

    @property
    def best_search_number(self) -> int:
        return max(map(self.search_number, self.boxes), default=0)

    def attack(self, *arms: Arm) -> int:
        return sum(each.halved_if_damaged(each.rating.attack) for each in self.of_arm(*arms))

    def in_this_weather(self, air_factors: int) -> int:
        return air_factors if self.weather is Weather.FINE else (air_factors + 1) // 2

    @property
    def strike(self) -> int:
        return self.in_this_weather(sum(plane.rating.strike for plane in self.planes()))

    @property
    def asw(self) -> int:
        """AT-101."""
        table, year = self.turn.scenario.combat, self.turn.year
        total = self.strike * (2 if year >= table.air_asw_doubled_from else 1)
        for ship in self.of_arm(Arm.SHIPS):
            is_better = ship.rating.kind is Kind.CRUISER and year >= table.better_cruisers_from
            total += ship.halved_if_damaged(ship.rating.asw + is_better)
        if year >= table.armed_convoys_from:
            total += self.convoy_points // table.convoy_points_per_asw
        return total

    @property
    def screen(self) -> int:
        """The columns that a convoy's close escort takes off an attack from the sea (AT-112)."""
        per_column = self.turn.scenario.combat.asw_per_column
        return self.only([0]).asw // per_column if per_column and self.fleets else 0

    @property
    def pack(self) -> int:
        """The columns that a patrol line adds by falling on a convoy together (AT-110)."""
        in_line = sum(self.turn.in_line.get(each.unit.name) == self.area for each in self.members)
        return pack_columns(self.turn.scenario, in_line)

    def factors(self, combat: CombatType, enemy: "Party") -> int:
        """What it would fire with, before any air combat."""
        if combat is CombatType.AIR:
            return self.strike if enemy.ships else 0
        if combat is CombatType.SUBMARINE:
            return self.asw if self.fleets else self.attack(Arm.SUBMARINES)
        guns = self.attack(Arm.SHIPS, Arm.SUBMARINES)
        if enemy.is_submerged and self.of_arm(Arm.SHIPS):
            return self.asw
        return guns if enemy.ships else 0


def _has_british_convoys(turn: Turn, area: str) -> bool:
    return area in turn.state.navies[Power.COMMONWEALTH].convoys.at_sea


def _neutral_escorts(turn: Turn, area: str, navy: Navy, here: list[Member]) -> list[Member]:
    """The few ships of a neutral USA that may fight beside British convoys (AT-41 to AT-44)."""
    entry = turn.scenario.us_entry
    may_escort = area in entry.escorts and turn.number >= entry.escorts[area]
    if not (may_escort and navy.power is Power.USA and _has_british_convoys(turn, area)):
        return []
    escorts = [member for member in here if member.arm is Arm.SHIPS and member.box == 0]
    return sorted(escorts, key=lambda member: -member.rating.asw)[: entry.most_escorts]
