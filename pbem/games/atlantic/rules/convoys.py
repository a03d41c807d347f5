"""The staff's work of keeping convoy points on the ordered routes (AT-91, AT-92)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pbem.games.atlantic.model.events import ConvoysMoved
from pbem.games.atlantic.model.orders import RouteOrders
from pbem.games.atlantic.model.state import Convoys, Navy, State
from pbem.games.atlantic.model.tables import Resource
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.turn import Turn


class _Move(NamedTuple):
    origin: str | None
    area: str
    points: int


def is_for_britain(theatre: Theatre, route: RouteOrders) -> bool:
    return route.sail[-1] in theatre.scenario.britain.areas


def cargoes_for(trade: Trade, route: RouteOrders) -> list[Resource]:
    """What a route could load now. One with nothing to load is not manned."""
    to_britain = is_for_britain(trade.theatre, route)
    if not trade.carries(route.flag, to_britain=to_britain):
        return []
    waiting = trade.cargoes if to_britain else [trade.theatre.scenario.american_oil]
    return sorted((c for c in waiting if route.sail[0] in c.areas), key=lambda c: len(c.areas))


def manning(trade: Trade, navy: Navy, points: int) -> dict[str, int]:
    """How many chains, of one point in every area, each route gets from this many points.

    Chains that have cargo to carry come first, and short routes before long ones.
    """
    routes = sorted(navy.orders.routes.items(), key=lambda each: (len(each[1].sail), each[0]))
    cargoes = {name: cargoes_for(trade, route) for name, route in routes}
    routes = [(name, route) for name, route in routes if cargoes[name]]
    chains = dict.fromkeys(navy.orders.routes, 0)
    loaded: dict[Resource, int] = {}
    for name, route in routes:
        for cargo in cargoes[name]:
            waiting = cargo.count - loaded.get(cargo, 0)
            more = min(route.points - chains[name], waiting, points // len(route.sail))
            chains[name] += more
            loaded[cargo] = cargo.count - waiting + more
            points -= more * len(route.sail)
    for name, route in routes:
        more = min(route.points - chains[name], points // len(route.sail))
        chains[name] += more
        points -= more * len(route.sail)
    return chains


def layout(trade: Trade, navy: Navy, points: int | None = None) -> Counter[str]:
    """The convoy points wanted in each area. `points` is how many there are, or None for plenty."""
    routes = navy.orders.routes
    if points is None:
        points = sum(route.points * len(route.sail) for route in routes.values())
    wanted: Counter[str] = Counter()
    for name, chains in manning(trade, navy, points).items():
        for area in routes[name].sail if chains else ():
            wanted[area] = wanted.get(area, 0) + chains
    return wanted


def lay_down(theatre: Theatre, state: State, navy: Navy) -> None:
    """Before the first turn, convoy points are simply placed on their routes."""
    points = navy.convoys.total
    wanted = layout(Trade.of(theatre, state), navy, points)
    navy.convoys = Convoys(dict(sorted(wanted.items())), ready=points - wanted.total())


def man_routes(turn: Turn, navy: Navy, moves: int | None) -> None:
    """Bring the areas up to strength in at most `moves` naval moves. None is no limit."""
    if moves == 0:
        return
    convoys, trade = navy.convoys, Trade.of(turn.theatre, turn.state)
    wanted = layout(trade, navy, convoys.total - convoys.spent)
    while moves != 0 and (choices := list(_moves(turn.theatre, convoys, wanted))):
        move = choices[0]
        if moves is not None:
            move = _best_move(trade, convoys, choices) if len(choices) > 1 else move
            moves -= 1
        _make_move(convoys, move)
        turn.tell(navy.power, ConvoysMoved(navy.power, turn.round, *move))


def _moves(theatre: Theatre, convoys: Convoys, wanted: Counter[str]) -> Iterator[_Move]:
    """For each area that is short, a move from the ports or the area that can best spare it."""
    if all(convoys.at_sea.get(area, 0) >= points for area, points in wanted.items()):
        return
    spare = {area: convoys.at_sea.get(area, 0) - wanted.get(area, 0) for area in theatre.areas}
    sources = {None: convoys.ready} | {area: n for area, n in spare.items() if n > 0}
    for area in theatre.areas:
        if (short := -spare[area]) > 0:
            supply = {origin: min(short, points) for origin, points in sources.items()}
            origin = max(supply, key=supply.__getitem__)
            yield _Move(origin, area, supply[origin])


def _make_move(convoys: Convoys, move: _Move) -> None:
    convoys.add(move.area, move.points)
    if move.origin:
        convoys.add(move.origin, -move.points)
    else:
        convoys.ready -= move.points


def _best_move(trade: Trade, convoys: Convoys, moves: list[_Move]) -> _Move:
    return max(moves, key=lambda each: (_cargo_shipped_after(trade, convoys, each), each.points))


def _cargo_shipped_after(trade: Trade, convoys: Convoys, move: _Move) -> int:
    _make_move(convoys, move)
    shipped = trade.cargo_shipped()
    _make_move(convoys, move._replace(points=-move.points))
    return shipped


def shortfalls(theatre: Theatre, state: State) -> dict[str, int]:
    """The points that each area lacks for the routes through it."""
    trade = Trade.of(theatre, state)
    wanted: Counter[str] = Counter()
    for navy in state.of(Alliance.ALLIES):
        wanted.update(layout(trade, navy))
        wanted.subtract(navy.convoys.at_sea)
    return dict(sorted((+wanted).items()))


def call_in_strays(theatre: Theatre, state: State, navy: Navy) -> None:
    """Points that no route wants go back to port once they have had their chance to deliver."""
    if not navy.convoys.at_sea:
        return
    strays = Counter(navy.convoys.at_sea) - layout(Trade.of(theatre, state), navy)
    for area, points in strays.items():
        navy.convoys.add(area, -points)
        navy.convoys.spent += points
