"""What a power can put on its build list, with each thing's price, stock and date."""

from functools import cache

from pbem.engine.orders.fields import Ware
from pbem.games.atlantic.model.state import Navy, Stage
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
from pbem.games.atlantic.model.theatre import Theatre, remembered
from pbem.games.atlantic.rules import production


@remembered
def items_for(theatre: Theatre, power: Power) -> tuple[str, ...]:
    """What a power's build list can name in any turn."""
    entries = [entry for entry in theatre.roster.values() if entry.power is power]
    items = [CONVOY_POINT] if power.alliance is Alliance.ALLIES else []
    items += [entry.rating.item for entry in entries if entry.year]
    if any(entry.rating.kind is Kind.CARRIER for entry in entries):
        items += [plane.item for plane in theatre.carrier_planes]
    return *dict.fromkeys(filter(None, items)), PILOT


class Shop:
    def __init__(self, theatre: Theatre, navy: Navy, turn: int) -> None:
        self.theatre, self.navy, self.turn = theatre, navy, turn

    def item(self, item: str) -> Ware:
        theatre, prices = self.theatre, self.theatre.scenario.production
        if item in (CONVOY_POINT, PILOT):
            price = prices.pilot if item == PILOT else prices.convoy_point
            shelf = "Aircraft and pilots" if item == PILOT else "Convoys"
            return Ware(shelf, f"{price.cost} BP", date=self._ready(price.turns))
        for plane in theatre.carrier_planes:
            if plane.item == item:
                return Ware(
                    _shelf(plane.kind), f"{plane.cost[0]} BP", None, self._ready(plane.turns)
                )
        if units := production.stock(theatre, self.navy, item):
            rating = theatre.rating(production.newest(theatre, units))
            date = self._ready(rating.turns * len(rating.cost))
        else:
            year = theatre.scenario.year(self.turn)
            family = [theatre.roster[unit] for unit in theatre.families[self.navy.power, item]]
            coming = next((entry for entry in family if (entry.year or 0) > year), None)
            rating = (coming or family[-1]).rating
            date = f"on sale in {coming.year}" if coming else "all are built"
        return Ware(_shelf(rating.kind), f"{'+'.join(map(str, rating.cost))} BP", len(units), date)

    def ship(self, name: str) -> Ware:
        """One that is in the Transfer Pool, or on its way there."""
        rating = self.theatre.rating(name)
        date = self._ready(rating.turns if name in self.theatre.starred else 1)
        for due in self.navy.yards.spiral:
            if due.name == name and due.stage is Stage.TRANSFER:
                date = f"on sale from {self.theatre.date(due.turn)}"
        cost = production.transfer_cost(self.theatre, self.navy, name)
        return Ware(_shelf(rating.kind), f"{cost} BP", 1, date)

    def yard_work(self, item: str) -> Ware:
        """One entry on the list serves every ship that waits."""
        yards = self.navy.yards
        ships = yards.hulls if item == COMPLETE else yards.repairs
        ratings = [self.theatre.rating(ship) for ship in ships]
        cost = sum(rating.cost[0 if item == REPAIR else -1] for rating in ratings)
        date = self._ready(max(each.turns for each in ratings)) if ships else "no ship is waiting"
        return Ware("Yard work", f"{cost} BP", 1, date)

    def _ready(self, turns: int) -> str:
        return _ready(self.theatre, self.turn + turns)


@remembered
def _ready(theatre: Theatre, turn: int) -> str:
    is_late = turn > theatre.scenario.calendar.turns
    return "too late for the war" if is_late else f"ready {theatre.date(turn)}"


@cache
def _shelf(kind: Kind) -> str:
    return "Aircraft and pilots" if kind.arm is Arm.AIRCRAFT else f"{kind}s".capitalize()
