"""The computer's Allies: it routes round danger, escorts what matters, and keeps a reserve."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pbem.engine.orders.fields import Orders
from pbem.engine.pathfinding import cheapest_first
from pbem.games.atlantic.computer.player import ComputerPlayer
from pbem.games.atlantic.model.state import Navy, Stage, Unit
from pbem.games.atlantic.model.terms import CONVOY_POINT, PILOT, Arm, Kind, Power
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.politics import open_declarations
from pbem.games.atlantic.rules.standing_orders import NOW, declaration_key

Way = tuple[str, ...]

_RESERVE = 4
_AMPLE_RESERVE = 8
_STRONG_ESCORT = 12
_AMPLE_FLEET = {Power.COMMONWEALTH: 76, Power.USA: 24}
_CROWDING = 0.03
_MOST_CONVOY_POINTS_BOUGHT = 8
_PLANES_ON_PATROL = 4
_CHANCE_OF_A_BIG_PURCHASE = 0.3


class AlliedPlayer(ComputerPlayer):
    def orders(self) -> Orders:
        self.danger = self._danger()
        self.traffic: Counter[str] = Counter()
        self.guard: Counter[str] = Counter()
        routes: Orders = {name: None for navy in self.known.own for name in navy.orders.routes}
        self.waiting = Counter({cargo: cargo.count for cargo in self.trade.cargoes})
        # Both partners work out both plans, America's first, so as not to go for the same cargo.
        for navy in reversed(self.known.navies):
            plan = dict(self._routes(navy))
            routes |= plan if navy.power in self.known.powers else {}
        orders: Orders = {"routes": routes}
        for navy in self.known.own:
            self._send_ships(navy)
            self._send_aircraft(navy)
            orders[navy.power.value] = self._declarations(navy) | {
                "build": self.build(self._wishes(navy))
            }
        return orders | {"forces": self.forces}

    def _declarations(self, navy: Navy) -> Orders:
        return {
            declaration_key(self.theatre, each): NOW
            for each in open_declarations(self.theatre.scenario, self.known.situation)
            if each.by is navy.power is Power.USA and each.first_turn <= self.turn
        }

    def _danger(self) -> dict[str, float]:
        """Greater near the enemy's ports, and where submarines were lately seen."""
        theatre = self.theatre
        ports = theatre.bases(Power.GERMANY, self.known.situation)
        danger = {}
        for area in theatre.areas:
            distance = min(theatre.distance(port, area) for port in ports)
            danger[area] = max(0.2, 5.0 - distance)
        for sighting in self.known.sightings:
            danger[sighting.area] += 2 / (self.turn - sighting.turn)
        return danger

    def _routes(self, navy: Navy) -> Iterator[tuple[str, Orders]]:
        """Chain by chain, cheapest first, until the top score is safe or the points run out."""
        scenario = self.theatre.scenario
        points = navy.convoys.total - navy.convoys.spent
        chains: Counter[Way] = Counter()
        if navy.power is Power.USA:
            oil = scenario.american_oil
            ways_home = self._ways_to(scenario.america.areas, {})
            _, way = min(ways_home[area] for area in oil.areas)
            chains[way] = oil.count
            points -= oil.count * len(way)
            self.traffic.update(dict.fromkeys(way, oil.count))
        tolls = {area: self.rng.uniform(0.02, 0.08) * self.danger[area] for area in self.danger}
        enough = scenario.victory.par + scenario.victory.most_points
        while self.trade.carries(navy.power, to_britain=True) and (cargoes := +self.waiting):
            costs = {area: toll + _CROWDING * self.traffic[area] for area, toll in tolls.items()}
            homeward = self._ways_to(scenario.britain.areas, costs)
            ways = {c: min(homeward[area] for area in c.areas)[1] for c in cargoes}
            cargo = min(ways, key=lambda each: (len(ways[each]), not each.oil))
            way, loaded = ways[cargo], self._loaded()
            spare = points - (_RESERVE if loaded >= enough - 2 else 0) * (1 + (loaded >= enough))
            count = min(cargoes[cargo], spare // len(way), enough + 2 - loaded)
            if count <= 0:
                break
            chains[way] += count
            self.waiting[cargo] -= count
            points -= count * len(way)
            self.traffic.update(dict.fromkeys(way, count))
        names: Counter[str] = Counter()
        for way, count in chains.items():
            ends = "-".join(self.theatre.areas[area].short for area in (way[0], way[-1]))
            name = f"US {ends}" if navy.power is Power.USA else ends
            names[name] += 1
            name += f" {names[name]}" * (names[name] > 1)
            yield name, {"sail": list(way), "points": count, "flag": navy.power.value}

    def _loaded(self) -> int:
        return sum(cargo.count for cargo in self.trade.cargoes) - self.waiting.total()

    def _ways_to(self, ends: Way, tolls: Mapping[str, float]) -> dict[str, tuple[float, Way]]:
        """From every area, the cheapest way and its cost."""

        def back(reached: tuple[float, str, Way]) -> list[tuple[float, str, Way]]:
            cost, here, way = reached
            return [(cost + 1 + tolls.get(a, 0), a, (a, *way)) for a in self.theatre.links[here]]

        last: list[tuple[float, str, Way]] = [(1 + tolls.get(a, 0), a, (a,)) for a in ends]
        return {area: (cost, way) for cost, area, way in cheapest_first(last, back)}

    def _post(self, unit: Unit, areas: Sequence[str]) -> str | None:
        """The area where one more defender does most good."""
        rating = self.theatre.rating(unit.name)
        needs = {
            area: self.traffic[area]
            * self.danger[area]
            / (3 + self.guard[area])
            * (1 if self.box(unit, area) is not None else 0.4)
            for area in areas
            if self.serves(unit, area)
        }
        if area := self.pick(needs):
            self.guard[area] += max(1, rating.asw + rating.strike + bool(unit.plane))
        return area

    def _send_ships(self, navy: Navy) -> None:
        areas = list(self.traffic)
        if not self._is_at_war(navy):
            escorts = self.theatre.scenario.us_entry.escorts
            areas = [area for area in areas if escorts.get(area, self.turn + 1) <= self.turn]
        posts = [(ship, self._post(ship, areas)) for ship in self.units(navy, Arm.SHIPS)]
        for ship, area in posts:
            name = self.label(navy, "Escort", area)
            self.form_force(name, [ship], patrol=area, box="0", **self._doctrine(area or ""))

    def _doctrine(self, area: str) -> Orders:
        """Escorts shield a convoy that cannot be made good. A strong group seeks a fight."""
        fleets = [navy.convoys for navy in self.known.navies]
        reserve = sum(each.total - each.spent for each in fleets) - self.traffic.total()
        if reserve < _AMPLE_RESERVE:
            return {"losses": ["cruisers", "escorts"]}
        if self.guard[area] < _STRONG_ESCORT:
            return {"losses": ["convoys"]}
        return {"losses": ["convoys"], "combat": ["submarine"], "surprise": ["attack", "defence"]}

    def _send_aircraft(self, navy: Navy) -> None:
        """As many patrol as there are missions. The rest wait to fly to a convoy's aid."""
        areas = list(self.traffic) if self._is_at_war(navy) else []
        for number, plane in enumerate(self.units(navy, Arm.AIRCRAFT)):
            area = self._post(plane, areas)
            if area and number < _PLANES_ON_PATROL and self.rng.random() < 0.5:
                self.form_force(self.label(navy, "Air", area), [plane], patrol=area, cover=[])
            else:
                self.form_force(self.label(navy, "Cover", area), [plane], cover=[area] * bool(area))

    def _is_at_war(self, navy: Navy) -> bool:
        return navy.power in self.known.situation.at_war or bool(self._declarations(navy))

    def _convoy_points_lacking(self, navy: Navy) -> int:
        """Once its points may carry to Britain, the USA makes good British losses too."""
        lacking = {
            each.power: _AMPLE_FLEET[each.power]
            - each.convoys.total
            - self.coming(each, Stage.CONVOY_POINTS)
            for each in self.known.navies
        }
        is_pooled = navy.power is Power.USA and self.trade.carries(navy.power, to_britain=True)
        return max(0, lacking[navy.power], sum(lacking.values()) * is_pooled)

    def _wishes(self, navy: Navy) -> list[tuple[str, int]]:
        prices = self.theatre.scenario.production
        lacking = min(_MOST_CONVOY_POINTS_BOUGHT, self._convoy_points_lacking(navy))
        lacking *= self.turns_left >= prices.convoy_point.turns
        defenders = []
        if self.lacks_pilot(navy):
            defenders.append(PILOT)
        elif self.rng.random() < _CHANCE_OF_A_BIG_PURCHASE:
            defenders += [*self.transfers(navy, Kind.CARRIER)[:1], "flying boat"]
        defenders += ["escort"] * bool(production.stock(self.theatre, navy, "escort"))
        defenders += self.transfers(navy, Kind.CRUISER)[:1]
        first = min(lacking, self.purse(navy) // 2)
        wishes = [(CONVOY_POINT, first), *((item, 1) for item in defenders)]
        return [*wishes, (CONVOY_POINT, lacking - first)]
