"""States that might be true, from what one side has seen."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from pbem.games.atlantic.computer import imagined_lines
from pbem.games.atlantic.computer.intelligence import Intelligence
from pbem.games.atlantic.model.events import Fate
from pbem.games.atlantic.model.orders import RouteOrders
from pbem.games.atlantic.model.state import Arrival, Cargo, Navy, Seen, Stage, State, Unit, copied
from pbem.games.atlantic.model.terms import Alliance, Arm, Kind, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.forces import assign_to_force
from pbem.games.atlantic.rules.reach import highest_box, return_port
from pbem.games.atlantic.rules.setup import first_navy
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.view import AtlanticView, EnemyNavy, Known

_SHARE_SPENT_ON_NEW_BOATS = (0.5, 0.9)
_BOATS_LEFT_AT_SEA, _BOATS_LEFT_AT_SEA_BY_A_ROVER = 0.15, 0.7


def imagine(theatre: Theatre, views: Sequence[AtlanticView], rng: Random) -> State:
    known, intelligence = views[-1].known, Intelligence(theatre, views)
    navies = {navy.power: copied(navy) for navy in known.navies}
    for enemy in known.enemies:
        navies[enemy.power] = _ImaginedNavy(intelligence, enemy, rng).draw()
    state = State(
        known.situation,
        known.marker,
        {power: navies[power] for power in Power},
        list(known.history),
        intelligence.sightings(),
        list(known.stations),
        dict.fromkeys(Alliance, known.passages),
        dict(known.shortfalls),
        {power: dict(lost) for power, lost in known.losses.items()},
    )
    if known.alliance is Alliance.ALLIES:
        # The Axis sees the convoy points, but not the routes and loans behind our passages.
        state.passages[Alliance.AXIS] = tuple(Trade.of(theatre, state).ship())
    if theatre.fog and theatre.scenario.patrol_lines:
        imagined_lines.draw(intelligence, state, rng)
    return state


def assumptions(theatre: Theatre, known: Known) -> str:
    if not theatre.fog:
        return "Only the enemy's orders are unknown."
    if known.alliance is Alliance.AXIS:
        return "The Allies have the forces that you see, and may change their routes and escorts."
    if theatre.scenario.patrol_lines:
        return (
            "The Axis has spent much of its build points on submarines. Besides any that you have "
            "located, some of those that did not fight last turn lie in lines on your routes."
        )
    return (
        "The Axis has spent most of its build points on submarines. Those that you have not sunk "
        "or lately damaged are in port or, less often, waiting at sea."
    )


class _ImaginedNavy:
    """An enemy's navy as it began the war, brought up to date."""

    def __init__(self, intelligence: Intelligence, enemy: EnemyNavy, rng: Random) -> None:
        self.intelligence, self.enemy, self.rng = intelligence, enemy, rng
        self.theatre, self.known = intelligence.theatre, intelligence.known
        self.power, self.turn = enemy.power, self.known.situation.turn
        self.sheet = self.theatre.scenario.powers[self.power]
        self.navy = first_navy(self.theatre, self.power)
        self.lost = self.known.losses.get(self.power, {})

    def draw(self) -> Navy:
        navy, orders, ports = self.navy, self.navy.orders, self.theatre.ports
        navy.convoys = copied(self.enemy.convoys)
        navy.units = [
            Unit(each.name, each.place, None if each.place in ports else each.box, plane=each.plane)
            for each in self.enemy.units
        ]
        if self.enemy.yards:
            navy.yards = copied(self.enemy.yards)
        else:
            self._fill_yards()
            self._add_submarines()
        to_come = {
            power: turn for power, turn in orders.policy.declare.items() if turn >= self.turn
        }
        orders.policy = replace(orders.policy, declare=to_come)
        orders.forces, orders.routes = {}, self._routes()
        navy.units.sort(key=lambda unit: self.theatre.seniority[unit.name])
        for unit in navy.units:
            assign_to_force(self.theatre, navy, unit.name, orders.forces)
        return navy

    def _routes(self) -> dict[str, RouteOrders]:
        """The ways that the last turn's cargo seemed to take."""
        routes = {}
        for number, passage in enumerate(self.known.passages, 1):
            flag = Power.USA if passage.cargo is Cargo.AMERICAN_OIL else Power.COMMONWEALTH
            if flag is self.power:
                routes[f"Route {number}"] = RouteOrders(passage.way, passage.count, flag)
        return routes

    def _fill_yards(self) -> None:
        """With every unit that has joined the war and is not in sight."""
        theatre, yards, scenario = self.theatre, self.navy.yards, self.theatre.scenario
        in_sight = {unit.name for unit in self.navy.units}
        yards.transfer_pool += [
            a.name for a in yards.spiral if a.stage is Stage.TRANSFER and a.turn <= self.turn
        ]
        yards.spiral = [each for each in yards.spiral if each.turn > self.turn]
        yards.hulls = []
        for names in (yards.transfer_pool, yards.reserve):
            names[:] = [name for name in names if name not in in_sight]
        placed = {*in_sight, *yards.transfer_pool, *yards.reserve, *(a.name for a in yards.spiral)}
        year = scenario.year(self.turn)
        unseen = [
            entry
            for entry in theatre.roster.values()
            if entry.power is self.power and (entry.year or 0) <= year and entry.name not in placed
        ]
        yards.pool = [entry.name for entry in unseen if entry.year]
        self._account_for_named_ships([entry.name for entry in unseen if not entry.year])
        if self.turn > 1:
            income = production.allowance(theatre, self.power, self.turn - 1)
            yards.build_points = self.rng.randint(0, income // 2)
            if self.power.alliance is Alliance.ALLIES and (points := self.rng.randint(0, income)):
                yards.spiral.append(Arrival(self.turn + 1, Stage.CONVOY_POINTS, count=points))
            if yards.gas:
                yards.gas = self.rng.randint(scenario.fuel.least_gas, scenario.fuel.most_gas)

    def _account_for_named_ships(self, missing: list[str]) -> None:
        """As many are sunk as the public losses allow, and the rest are under repair."""
        yards = self.navy.yards
        sunk, damaged = (
            [ship.name for ship in self.intelligence.struck(fate, self.turn)]
            for fate in (Fate.SUNK, Fate.DAMAGED)
        )
        missing += [name for name in yards.transfer_pool if name in sunk or name in damaged]
        yards.transfer_pool = [name for name in yards.transfer_pool if name not in missing]
        lost = dict(self.lost)
        for name in sorted(missing, key=lambda name: (name not in sunk, name in damaged)):
            kind = self.theatre.rating(name).kind
            (yards.gone if lost.get(kind, 0) > 0 else yards.repairs).append(name)
            lost[kind] = lost.get(kind, 0) - 1

    def _add_submarines(self) -> None:
        theatre, yards, rng = self.theatre, self.navy.yards, self.rng
        boats = [name for name in yards.pool if theatre.arm(name) is Arm.SUBMARINES]
        if not boats:
            return
        met = [boat for boat in self.intelligence.boats_that_got_away() if boat.power is self.power]
        repair = theatre.rating(boats[0]).turns
        damaged = [
            each
            for each in self.intelligence.struck(Fate.DAMAGED, repair - 1)
            if each.power is self.power and not each.name
        ]
        afloat = self._boats_built(boats[0]) - self.lost.get(Kind.SUBMARINE, 0) - len(damaged)
        at_sea = self._share_at_sea()
        for seen in [*met, *[None] * (afloat - len(met))]:
            if name := self._take(boats, seen):
                area = seen.place if seen else self._hunting_ground()
                self.navy.units.append(self._boat(name, area, is_at_sea=rng.random() < at_sea))
        for seen in damaged:
            if name := self._take(boats, seen):
                yards.spiral.append(Arrival(self.turn + 1, Stage.UNIT, name))
        if self.turn > 1 and (name := self._take(boats, None)):
            yards.spiral.append(Arrival(self.turn + rng.randint(1, repair), Stage.HULL, name))

    def _boats_built(self, boat: str) -> int:
        """Those of the set-up, and as many more as its income could have finished by now."""
        theatre, rating = self.theatre, self.theatre.rating(boat)
        started = [unit for force in self.sheet.forces for unit in force.units]
        hulls = [(1, hull) for hull in self.sheet.hulls]
        hulls += [(due.turn, hull) for due in self.sheet.spiral for hull in due.hulls]
        in_time = range(1, self.turn - rating.turns + 1)
        income = sum(production.allowance(theatre, self.power, turn) for turn in in_time)
        income -= sum(sum(theatre.rating(unit.name).cost) for unit in self.navy.units)
        finished = min(sum(turn in in_time for turn, _ in hulls), max(0, income) // rating.cost[-1])
        spare = max(0, income - finished * rating.cost[-1])
        bought = int(spare * self.rng.uniform(*_SHARE_SPENT_ON_NEW_BOATS) / sum(rating.cost))
        return sum(theatre.arm(unit) is Arm.SUBMARINES for unit in started) + finished + bought

    def _take(self, boats: list[str], seen: Seen | None) -> str | None:
        """From the pool: one of the class that was seen, or else one of the older ones."""
        rating = self.theatre.rating
        fitting = [name for name in boats if not seen or rating(name).name == seen.unit_class]
        if not fitting:
            return None
        name = fitting[0]
        boats.remove(name)
        self.navy.yards.pool.remove(name)
        return name

    def _share_at_sea(self) -> float:
        """A boat in a higher box than it could reach from port shows that the enemy stays out."""
        theatre, situation = self.theatre, self.known.situation
        if theatre.scenario.patrol_lines:
            return 0
        for boat in self.intelligence.boats_met():
            ports = (*theatre.bases(boat.power, situation), self.sheet.home_port)
            nearest = min(theatre.distance(port, boat.place) for port in ports)
            if boat.box > theatre.classes[boat.unit_class].move - nearest:
                return _BOATS_LEFT_AT_SEA_BY_A_ROVER
        return _BOATS_LEFT_AT_SEA

    def _hunting_ground(self) -> str | None:
        """None for a boat that has not sailed yet."""
        areas = [each.area for each in self.known.sightings if each.turn >= self.turn - 2]
        areas += [passage.way[-1] for passage in self.known.passages]
        has_sailed = self.turn > 1 and self.power in self.known.situation.at_war
        return self.rng.choice(areas) if areas and has_sailed else None

    def _boat(self, name: str, area: str | None, *, is_at_sea: bool) -> Unit:
        if area is None:
            return Unit(name, self.sheet.home_port)
        port = return_port(self.theatre, self.known.situation, Unit(name, area), None)
        if is_at_sea:
            return Unit(name, area, max(0, (highest_box(self.theatre, name, port, area) or 2) - 1))
        return Unit(name, port)
