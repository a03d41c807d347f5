"""The report's tables and graphs: how things stand now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pbem.engine.briefing import Graph, Table
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model.orders import ForceOrders
from pbem.games.atlantic.model.state import Arrival, Cargo, Navy, Passage, Seen, Sighting, Yards
from pbem.games.atlantic.model.terms import CONVOY_POINT, PILOT, Alliance, Kind, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.shop import items_for
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.view import Known, supposed_state

_TURNS_A_SIGHTING_IS_LISTED = 6


class Returns:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre, self.known, self.words = theatre, known, Words(theatre)

    def graphs(self) -> Iterator[Graph]:
        scenario, history = self.theatre.scenario, self.known.history
        marks, turns = scenario.victory, range(1, scenario.calendar.turns + 1)
        axis = tuple(str(scenario.year(t)) * (t == 1 or scenario.season(t) == 0) for t in turns)
        sides = tuple(self.theatre.sides_of(each)[0] for each in Alliance)
        yield Graph(
            "Resources landed in Britain",
            axis,
            tuple(tally.delivered for tally in history),
            ((marks.par, "no points"), (marks.par + marks.most_points, "most points")),
            par=marks.par,
            above=sides[0],
            below=sides[1],
            bars=True,
        )
        yield Graph(
            "The Allies' lead",
            axis,
            tuple(accumulate(tally.allied_points - tally.axis_points for tally in history)),
            (
                (marks.axis_major, "Axis major"),
                (marks.axis_minor, "Axis minor"),
                (marks.allied_minor, "Allied minor"),
                (marks.allied_major, "Allied major"),
            ),
            par=marks.axis_minor,
            above=sides[0],
            below=sides[1],
        )

    def routes(self) -> Table:
        known, rows = self.known, []
        for navy in known.navies:
            for name, route in sorted(navy.orders.routes.items()):
                loads = [p for p in known.passages if (p.route, p.flag) == (name, navy.power)]
                carried = sum(load.count for load in loads)
                short = [a for a in route.sail if a in known.shortfalls and carried < route.points]
                gaps = ", ".join(short)
                title = known.title(self.theatre, navy.power, name)
                rows.append((title, f"{carried} of {route.points}", _cargo(loads), gaps))
        for stray in (each for each in known.passages if not each.route):
            way = listed(self.theatre.areas[area].short for area in stray.way)
            rows.append(("Off the routes", str(stray.count), f"{_cargo([stray])}, by {way}", ""))
        return Table("Convoy routes", ("Route", "Carried", "Cargo", "Short in"), tuple(rows))

    def lanes(self) -> Table:
        """For the Axis: where the convoys are, and what each area is worth."""
        known = self.known
        trade = Trade.of(self.theatre, supposed_state(self.theatre, known))
        stakes, rows = trade.stakes(), []
        for area in sorted(stakes, key=lambda each: -stakes[each]):
            guard = [unit for unit in known.enemy_stations if unit.place == area]
            immune = trade.immune(area)
            points = f"{known.convoy_points(area)}{f' ({immune} neutral)' * bool(immune)}"
            rows.append((area, points, str(stakes[area]), self._by_box(guard) or "none"))
        columns = ("Area", "Convoy points", "Deliveries at stake", "Guard last turn")
        return Table("Enemy convoys", columns, tuple(rows), "None is at sea.")

    def _by_box(self, units: Sequence[Seen]) -> str:
        boxes: dict[int, list[Kind]] = defaultdict(list)
        for unit in units:
            boxes[unit.box].append(self.words.kind_of(unit))
        return "; ".join(f"{self.words.kinds(boxes[box])} in box {box}" for box in sorted(boxes))

    def forces(self) -> Table:
        rows = []
        for navy in self.known.navies:
            for name, orders in sorted(navy.orders.forces.items()):
                units = navy.units_of(name)
                places = dict.fromkeys(
                    f"{u.place}{f', box {u.box}' * u.at_sea}{' (spent)' * u.spent}" for u in units
                )
                rows.append(
                    (
                        self.known.title(self.theatre, navy.power, name),
                        ", ".join(orders.units) or "none",
                        self._strength(navy, name),
                        "; ".join(places),
                        _duty(orders),
                    )
                )
        return Table("Our forces", ("Force", "Units", "Strength", "At", "Orders"), tuple(rows))

    def _strength(self, navy: Navy, force: str) -> str:
        theatre, units = self.theatre, navy.units_of(force)
        ratings = [theatre.rating(unit.name) for unit in units]
        ratings += [theatre.classes[unit.plane] for unit in units if unit.plane]
        year = theatre.scenario.year(self.known.situation.turn)
        is_better = year >= theatre.scenario.combat.better_cruisers_from
        asw = sum(each.asw + (is_better and each.kind is Kind.CRUISER) for each in ratings)
        totals = {
            "attack": sum(each.attack for each in ratings),
            "ASW": asw if self.known.alliance is Alliance.ALLIES else 0,
            "strike": sum(each.strike for each in ratings),
        }
        return ", ".join(f"{name} {total}" for name, total in totals.items() if total)

    def enemy(self) -> Table:
        known, words, rows = self.known, self.words, []
        places: dict[str, list[Seen]] = defaultdict(list)
        for unit in (unit for navy in known.enemies for unit in navy.units):
            places[unit.place].append(unit)
        rows += [(place, words.roll_call(units)) for place, units in places.items()]
        if known.alliance is Alliance.AXIS:
            fleets = [known.convoys(power) for power in Alliance.ALLIES.powers]
            spare = sum(fleet.ready + fleet.spent for fleet in fleets)
            rows.append(("In port", counted(spare, CONVOY_POINT)))
        return Table("The enemy", ("Where", "What"), tuple(rows), "Nothing is in sight.")

    def sightings(self) -> Iterator[Table]:
        """Each records a battle, and is never changed by a later turn."""
        since = len(self.known.history) - _TURNS_A_SIGHTING_IS_LISTED
        rows = tuple(
            (self.theatre.date(each.turn), each.area, _boats(each))
            for each in self.known.sightings
            if each.turn > since
        )
        if rows:
            columns = ("When", "Where", "Boats met")
            yield Table("Last battle with enemy submarines in each area", columns, rows)

    def losses(self) -> Table:
        rows = []
        for power in Power:
            lost = self.known.losses.get(power, {})
            kinds = (counted(lost[kind], kind) for kind in (CONVOY_POINT, *Kind) if kind in lost)
            whose = "our side" if power.alliance is self.known.alliance else "enemy"
            name = f"{self.theatre.scenario.powers[power].name} ({whose})"
            rows.append((name, listed(kinds) or "nothing"))
        title = "Losses in the war (a rebuilt unit takes a lost one's name)"
        return Table(title, ("Power", "Lost"), tuple(rows))

    def yards(self) -> Iterator[Table]:
        known = self.known
        for navy in known.navies:
            rows = [*self._holdings(navy.yards, navy.power)]
            if navy.power.alliance is Alliance.ALLIES:
                in_port = navy.convoys.ready + navy.convoys.spent
                rows.insert(1, ("Convoy points", f"{navy.convoys.total}, with {in_port} in port"))
            if navy.power in known.powers:
                rows += self._for_sale(navy)
            yield self._yard_table(navy.power, rows)
        for enemy in known.enemies:
            if enemy.yards:
                yield self._yard_table(enemy.power, [*self._holdings(enemy.yards, enemy.power)])

    def _yard_table(self, power: Power, rows: list[tuple[str, str]]) -> Table:
        filled = tuple(row for row in rows if row[1])
        return Table(f"{self.words.adjective(power)} yards", ("Item", "Holding"), filled)

    def _holdings(self, yards: Yards, power: Power) -> Iterator[tuple[str, str]]:
        yield "Build points", str(yards.build_points)
        for fuel, stock in (("oil", yards.oil), ("gas", yards.gas)):
            if self.theatre.scenario.options[fuel] and power is Power.COMMONWEALTH:
                yield fuel.title(), str(stock)
        yield "Hulls to complete", ", ".join(yards.hulls)
        yield "To repair", ", ".join(yards.repairs)
        yield "Awaiting pilots", ", ".join([*yards.reserve, *yards.carrier_planes])
        yield "Spare pilots", str(yards.pilots or "")
        due: dict[int, list[Arrival]] = defaultdict(list)
        for arrival in yards.spiral:
            due[arrival.turn].append(arrival)
        for turn in sorted(due):
            yield f"Due {self.theatre.date(turn)}", self.words.arrivals(due[turn])

    def _for_sale(self, navy: Navy) -> Iterator[tuple[str, str]]:
        theatre, prices = self.theatre, self.theatre.scenario.production
        tags = {CONVOY_POINT: str(prices.convoy_point.cost), PILOT: str(prices.pilot.cost)}
        tags |= {plane.item: str(plane.cost[0]) for plane in theatre.carrier_planes}
        items = items_for(theatre, navy.power)
        for item in items:
            if units := production.stock(theatre, navy, item):
                cycles = theatre.rating(production.newest(theatre, units)).cost
                tags[item] = f"{'+'.join(map(str, cycles))} ({len(units)} left)"
        yield "For sale, in BP", ", ".join(f"{item} {tags[item]}" for item in items if item in tags)
        classes: dict[tuple[str, int], list[str]] = defaultdict(list)
        for ship in navy.yards.transfer_pool:
            cost = production.transfer_cost(theatre, navy, ship)
            classes[theatre.rating(ship).name, cost].append(ship + "*" * (ship in theatre.starred))
        offers = (f"{name} {cost}: {', '.join(ships)}" for (name, cost), ships in classes.items())
        yield "Transfer Pool", "; ".join(offers)


def _boats(sighting: Sighting) -> str:
    if not sighting.sunk:
        return str(sighting.submarines)
    return f"{sighting.submarines}: {sighting.sunk} sunk, and {sighting.afloat or 'none'} left"


def _duty(orders: ForceOrders) -> str:
    if orders.patrol:
        return f"{'escort in' if orders.box == 0 else 'patrol'} {orders.patrol}"
    return f"cover {listed(orders.cover)}" if orders.cover else "none"


def _cargo(loads: Sequence[Passage]) -> str:
    def load(each: Passage) -> str:
        kinds = {Cargo.RESOURCES: "", Cargo.BUILD_POINTS: " BP"}
        return f"{each.count}{kinds.get(each.cargo, ' oil')} from {each.origin}"

    return listed(map(load, loads))
