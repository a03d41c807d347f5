"""The computer's convoy routes: short ones, round the danger, with a reserve left in port."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.engine.pathfinding import cheapest_first
from pbem.games.atlantic.computer.styles import AlliedStyle
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.view import EnemyNavy

Way = tuple[str, ...]


def traffic_round(
    lines: Mapping[str, int], trade: Trade, navies: Sequence[EnemyNavy], rng: Random
) -> Counter[str]:
    """The convoy points that the Axis expects in each area, of Allies who know of these lines."""
    style = AlliedStyle(reserve=0, crowding=0, safest_first=True)
    danger = {area: 1 + style.alarm_at_a_line * lines.get(area, 0) for area in trade.theatre.areas}
    planner = RoutePlanner(trade, danger, style, rng)
    for navy in reversed(navies):
        dict(planner.routes(navy))
    return planner.traffic


class RoutePlanner:
    def __init__(
        self, trade: Trade, danger: Mapping[str, float], style: AlliedStyle, rng: Random
    ) -> None:
        self.trade, self.danger, self.style, self.rng = trade, danger, style, rng
        self.theatre = trade.theatre
        self.traffic: Counter[str] = Counter()
        """The convoy points planned so far for each area."""
        self.waiting = Counter({cargo: cargo.count for cargo in trade.cargoes})
        self.oil_waiting = self.theatre.scenario.american_oil.count
        """No cargo scores for so few points, so Britain carries what the USA cannot."""

    def routes(self, navy: Navy | EnemyNavy) -> Iterator[tuple[str, Orders]]:
        """Chain by chain, cheapest first, until the top score is safe or the points run out."""
        scenario = self.theatre.scenario
        points = navy.convoys.total - navy.convoys.spent
        chains: Counter[Way] = Counter()
        if self.oil_waiting and self.trade.carries(navy.power, to_britain=False):
            ways_home = self._ways_to(scenario.america.areas, {})
            _, way = min(ways_home[area] for area in scenario.american_oil.areas)
            if count := min(self.oil_waiting, points // len(way)):
                chains[way] = count
                self.oil_waiting -= count
                points -= count * len(way)
                self.traffic.update(dict.fromkeys(way, count))
        tolls = {area: self.rng.uniform(0.02, 0.08) * self.danger[area] for area in self.danger}
        crowding, reserve = self.style.crowding, self.style.reserve
        enough = scenario.victory.par + scenario.victory.most_points
        while self.trade.carries(navy.power, to_britain=True) and (cargoes := +self.waiting):
            costs = {area: toll + crowding * self.traffic[area] for area, toll in tolls.items()}
            homeward = self._ways_to(scenario.britain.areas, costs)
            ways = {c: min(homeward[area] for area in c.areas) for c in cargoes}
            ranks = {
                c: (cost if self.style.safest_first else len(way), not c.oil)
                for c, (cost, way) in ways.items()
            }
            cargo = min(ranks, key=ranks.__getitem__)
            way, loaded = ways[cargo][1], self._loaded()
            spare = points - (reserve if loaded >= enough - 2 else 0) * (1 + (loaded >= enough))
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
