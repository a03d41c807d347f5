"""Build points, loans and the build list (AT-15 to AT-30)."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.games.atlantic.model.events import Bought, Earned, Lent, Skipped
from pbem.games.atlantic.model.orders import Keep, Purchase, Spare
from pbem.games.atlantic.model.state import Arrival, Navy, Stage
from pbem.games.atlantic.model.terms import (
    COMPLETE,
    CONVOY_POINT,
    PILOT,
    REPAIR,
    Alliance,
    Arm,
    Kind,
    Power,
)
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.turn import Turn


def allowance(theatre: Theatre, power: Power, turn: int) -> int:
    scenario = theatre.scenario
    return scenario.powers[power].income[scenario.year(turn) - scenario.calendar.first_year]


def american_loan(turn: Turn) -> int:
    """The build points that the USA offers Britain this turn, if there are ships for them."""
    navy = turn.state.navies[Power.USA]
    if turn.number < turn.scenario.us_entry.build_points_from:
        return 0
    purse = navy.yards.build_points + allowance(turn.theatre, Power.USA, turn.number)
    return min(navy.orders.policy.lend, purse)


def produce(turn: Turn, delivered: int, build_points_landed: int) -> None:
    navies = turn.state.navies
    for navy in turn.state.of():
        most = allowance(turn.theatre, navy.power, turn.number)
        points = min(most, delivered) if navy.power is Power.COMMONWEALTH else most
        navy.yards.build_points += points
        turn.tell(navy.power, Earned(navy.power, points, most))
    loans = {
        navy.power: min(navy.orders.policy.lend, navy.yards.build_points)
        for navy in turn.state.of(Alliance.AXIS)
    }
    if turn.number >= turn.scenario.us_entry.build_points_from:
        loans[Power.USA] = build_points_landed
    for power, points in loans.items():
        navies[power].yards.build_points -= points
        navies[power.partner].yards.build_points += points
        if ordered := navies[power].orders.policy.lend:
            turn.tell(power, Lent(power, points, ordered))
    for navy in turn.state.of():
        _Buyer(turn, navy).buy()


def transfer_cost(theatre: Theatre, navy: Navy, ship: str) -> int:
    """Both cycles, and for a carrier a pilot and a plane (AT-27, AT-28)."""
    rating = theatre.rating(ship)
    if rating.kind is not Kind.CARRIER:
        return sum(rating.cost)
    plane = theatre.classes[navy.orders.policy.carrier_planes]
    return sum(rating.cost) + theatre.scenario.production.pilot.cost + plane.cost[0]


def stock(theatre: Theatre, navy: Navy, item: str) -> list[str]:
    """The units in a force pool that an item of the build list could be, oldest first."""
    pool = navy.yards.pool
    return [unit for unit in theatre.families.get((navy.power, item), ()) if unit in pool]


def newest(theatre: Theatre, units: Sequence[str]) -> str:
    return max(units, key=lambda unit: theatre.roster[unit].year or 0)


class _Buyer:
    """Goes down one power's list, skipping what it cannot afford (AT-106)."""

    def __init__(self, turn: Turn, navy: Navy) -> None:
        self.turn, self.navy = turn, navy
        self.theatre, self.yards, self.policy = turn.theatre, navy.yards, navy.orders.policy
        self.draws = 0

    def buy(self) -> None:
        lasting = []
        for purchase in self.policy.build:
            for _ in range(purchase.count):
                if not self._buy(purchase):
                    break
            if not self._is_done(purchase):
                lasting.append(purchase)
        self.navy.orders.policy = replace(self.policy, build=tuple(lasting))

    def _is_done(self, purchase: Purchase) -> bool:
        if purchase.unit:
            return purchase.unit not in self._waiting(purchase.item)
        is_ship = purchase.item in self.theatre.roster
        return is_ship and purchase.item not in self.yards.ships_to_transfer

    def _waiting(self, item: str) -> list[str]:
        return self.yards.hulls if item == COMPLETE else self.yards.repairs

    def _buy(self, purchase: Purchase) -> bool:
        item, prices = purchase.item, self.turn.scenario.production
        if item in (COMPLETE, REPAIR):
            return self._finish(item, purchase.unit)
        if item == CONVOY_POINT:
            price = prices.convoy_point
            return self._pay(item, "", price.cost, price.turns, Stage.CONVOY_POINTS)
        if item == PILOT:
            return self._pay(item, "", prices.pilot.cost, prices.pilot.turns, Stage.PILOT)
        if item in self.yards.transfer_pool:
            return self._transfer(item)
        if item in self.theatre.roster:
            if item in self.yards.ships_to_transfer:
                self.turn.tell(self.navy.power, Skipped(self.navy.power, item, item, None))
            return False
        for plane in self.theatre.carrier_planes:
            if plane.item == item:
                return self._pay(item, plane.name, plane.cost[0], plane.turns, Stage.CARRIER_PLANE)
        return self._build(item)

    def _finish(self, item: str, only: str | None) -> bool:
        """A hull pays for its second cycle. A repair costs as much as the first."""
        waiting = self._waiting(item)
        for unit in [each for each in waiting if only in (None, each)]:
            rating = self.theatre.rating(unit)
            cost = rating.cost[-1 if item == COMPLETE else 0]
            if self._pay(item, unit, cost, rating.turns, Stage.UNIT):
                waiting.remove(unit)
        return False

    def _transfer(self, ship: str) -> bool:
        rating = self.theatre.rating(ship)
        turns = rating.turns if ship in self.theatre.starred else 1
        if not self._pay(
            ship, ship, transfer_cost(self.theatre, self.navy, ship), turns, Stage.UNIT
        ):
            return False
        self.yards.transfer_pool.remove(ship)
        if rating.kind is Kind.CARRIER:
            due = self.turn.number + turns
            self.yards.spiral += [
                Arrival(due, Stage.PILOT),
                Arrival(due, Stage.CARRIER_PLANE, self.policy.carrier_planes),
            ]
        return True

    def _build(self, item: str) -> bool:
        """The latest class of ship, or a plane drawn at random."""
        units = stock(self.theatre, self.navy, item)
        if not units:
            self.turn.tell(self.navy.power, Skipped(self.navy.power, item, "", None))
            return False
        unit = newest(self.theatre, units)
        rating = self.theatre.rating(unit)
        if not self._can_afford(item, "", rating.cost[0]):
            return False
        scrapped: list[str] = []
        if rating.kind.arm is Arm.AIRCRAFT:
            unit = self._draw_plane(units, scrapped)
        for each in (unit, *scrapped):
            self.yards.pool.remove(each)
        self.yards.gone += scrapped
        stage = Stage.HULL if len(rating.cost) > 1 else Stage.UNIT
        return self._pay(item, unit, rating.cost[0], rating.turns, stage, scrapped)

    def _draw_plane(self, planes: list[str], scrapped: list[str]) -> str:
        """A land bomber is the pick of two (AT-24)."""
        first = self._draw(planes, scrapped)
        if self.theatre.rating(first).kind is not Kind.LAND_BOMBER or not planes:
            return first
        second = self._draw(planes, scrapped)
        older, newer = sorted((first, second), key=lambda each: self.theatre.roster[each].year or 0)
        kept, other = (newer, older) if self.policy.keep_bomber is Keep.NEWER else (older, newer)
        if self.policy.other_bomber is Spare.SCRAP:
            scrapped.append(other)
        return kept

    def _draw(self, planes: list[str], scrapped: list[str]) -> str:
        """An old plane may be scrapped for another draw, unless it is the last (AT-23)."""
        while True:
            self.draws += 1
            roll = self.turn.dice.roll("draw", self.navy.power, self.draws, sides=len(planes))
            plane = planes.pop(roll.total - 1)
            age = self.turn.year - (self.theatre.roster[plane].year or 0)
            is_old = age >= self.turn.scenario.production.scrapping_age
            if not (is_old and self.policy.scrap_old and planes):
                return plane
            scrapped.append(plane)

    def _can_afford(self, item: str, unit: str, cost: int) -> bool:
        if cost > self.yards.build_points:
            self.turn.tell(self.navy.power, Skipped(self.navy.power, item, unit, cost))
        return cost <= self.yards.build_points

    def _pay(
        self,
        item: str,
        unit: str,
        cost: int,
        turns: int,
        stage: Stage,
        scrapped: Sequence[str] = (),
    ) -> bool:
        if not self._can_afford(item, unit, cost):
            return False
        due, power = self.turn.number + turns, self.navy.power
        self.yards.build_points -= cost
        self.yards.spiral.append(Arrival(due, stage, unit))
        self.turn.tell(power, Bought(power, item, unit, cost, due, tuple(scrapped)))
        return True
