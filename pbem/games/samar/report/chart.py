"""The track chart: where every ship went, the smoke and squalls, and each salvo."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.chart import Chart, Clash, Counter, Frame, HexLayer, Point, Site, Symbol, Track
from pbem.engine.hexes import ROW_HEIGHT, Hex
from pbem.engine.overlays import Cover, LineOfFire, Missile, Veil
from pbem.engine.prose import listed
from pbem.games.samar.model.events import Moved, Salvo, SamarEvent, SmokeLaid, SquallRolled
from pbem.games.samar.model.orders import SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Fate, Ship, stacks
from pbem.games.samar.model.tables import ALLIES, Box, Kind
from pbem.games.samar.orders.wording import kinds_of, period
from pbem.games.samar.report.history import hits_in
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.sequence import apply_orders
from pbem.games.samar.rules.view import Known, SamarView

SYMBOLS = {
    Kind.BATTLESHIP: Symbol.BATTLESHIP,
    Kind.HEAVY_CRUISER: Symbol.CRUISER,
    Kind.LIGHT_CRUISER: Symbol.CRUISER,
    Kind.DESTROYER: Symbol.DESTROYER,
    Kind.ESCORT: Symbol.DESTROYER,
    Kind.CARRIER: Symbol.CARRIER,
}
_MARGIN = 1.2
_SEA_ROOM = 7
"""Hexes beyond the frame. A report leaves them out, but at the desk a ship can be sent there."""
_LEAST_WIDTH = 9
_TALLEST = 0.8
_MOST_WRECKS_NAMED = 2
_LANE = 0.045
_COUNTER_SCALE = 0.85
_RING_RADIUS = 0.34


def charts(roster: Roster, view: SamarView) -> list[Chart]:
    known, moves = view.known, view.happened(Moved)
    in_play = [ship for ship in known.ships if ship.in_play]
    struck = {hit.ship for hit in hits_in(view.events)}
    wrecks = [ship for ship in known.ships if ship.fate is Fate.SUNK and ship.name in struck]
    places = [ship.at for ship in (*in_play, *wrecks)]
    legs: list[Moved | Salvo] = [*moves, *view.happened(Salvo)]
    places += [place for leg in legs for place in (leg.start, leg.end)]
    if known.round == 0:
        places = list(roster.scenario.start_hexes.values())
    frame = _frame([point(place) for place in places or [Hex(0, 0)]])
    caption = "Open sea, with north at the top. A hex is about 5,500 yards."
    if moves:
        caption += " Smoke and squalls are shown wherever they lay, darker for each cycle; "
        caption += "all have now cleared."
    chart = Chart(
        title=f"Track chart, {period(roster, known)}" if moves else "The position",
        frame=frame,
        hexes=_hexes(frame),
        sites=(*_start_hexes(roster, view), *_wrecks(wrecks)),
        clashes=tuple(dict.fromkeys(Clash(point(ship.at), "wreck") for ship in wrecks)),
        tracks=tuple(_tracks(roster, moves)),
        counters=tuple(counter for counter, _ in placed_counters(roster, known)),
        counter_scale=_COUNTER_SCALE,
        veils=tuple(veils(view.events)),
        fire=tuple(lines_of_fire(view.happened(Salvo))),
        caption=caption,
        opens_east=known.side == ALLIES,
    )
    return [chart]


def draft_charts(roster: Roster, view: SamarView, orders: SideOrders) -> list[Chart]:
    """With the set-up as chosen, and a counter of her own for each ship given her own move."""
    ships, command = [ship.copy() for ship in view.known.ships], view.known.command.copy()
    setup.place(roster, ships, orders.set_up)
    apply_orders(command, orders)
    known = replace(view.known, ships=tuple(ships), command=command)
    return charts(roster, replace(view, known=known))


def point(place: Hex, lane: float = 0) -> Point:
    east, south = place.centre()
    return round(east + lane / 2, 3), round(lane - south, 3)


def _frame(points: Sequence[Point]) -> Frame:
    easts, norths = [east for east, _ in points], [north for _, north in points]
    south, north = min(norths) - _MARGIN, max(norths) + _MARGIN
    span = max(easts) - min(easts) + 2 * _MARGIN
    half = max(span, _LEAST_WIDTH, (north - south) / _TALLEST) / 2
    middle = (max(easts) + min(easts)) / 2
    return Frame(middle - half, middle + half, south, north, on_globe=False)


def _hexes(frame: Frame) -> HexLayer:
    top, bottom = int(-frame.north / ROW_HEIGHT), int(-frame.south / ROW_HEIGHT)
    rows = range(top - _SEA_ROOM, bottom + _SEA_ROOM + 1)
    columns = range(int(frame.west) - _SEA_ROOM, int(frame.east) + _SEA_ROOM + 1)
    places = (Hex.in_rows(column, row) for column in columns for row in rows)
    return HexLayer(tuple((hex_name(place), point(place), False) for place in places), 1)


def _start_hexes(roster: Roster, view: SamarView) -> list[Site]:
    starts = roster.scenario.start_hexes if view.known.round == 0 else {}
    return [Site(name, point(place), None) for name, place in sorted(starts.items())]


def _wrecks(wrecks: Sequence[Ship]) -> Iterator[Site]:
    for at, side in dict.fromkeys((ship.at, ship.side) for ship in wrecks):
        names = [ship.name for ship in wrecks if (ship.at, ship.side) == (at, side)]
        label = listed(names) if len(names) <= _MOST_WRECKS_NAMED else f"{len(names)} ships"
        yield Site(label, point(at), side, "sunk", is_new=True)


def _pieces(roster: Roster, known: Known) -> list[list[Ship]]:
    """The ships under each counter. One of ours that is placed or moved singly has her own."""
    placed = setup.pieces(roster, known.side) if known.round == 0 else {}
    ships = [ship for ship in known.ships if ship.in_play]
    apart = [ship for ship in ships if ship.name in placed or known.command.has_own_move(ship)]
    return [*stacks(ship for ship in ships if ship not in apart), *([ship] for ship in apart)]


def placed_counters(roster: Roster, known: Known) -> Iterator[tuple[Counter, list[Ship]]]:
    """Stacks that share a hex form a ring: one at its centre would push the others out."""
    played = roster.cycles_by(known.round, known.cycle)
    by_hex: dict[Hex, list[list[Ship]]] = {}
    for stack in _pieces(roster, known):
        by_hex.setdefault(stack[0].at, []).append(stack)
    for place, sharing in by_hex.items():
        (east, north), radius = point(place), _RING_RADIUS if len(sharing) > 1 else 0
        first = -math.pi / 2 if len(sharing) == 2 else 0
        for number, stack in enumerate(sharing):
            angle = first + math.tau * number / len(sharing)
            at = east + radius * math.sin(angle), north + radius * math.cos(angle)
            counter = _counter(stack, (round(at[0], 3), round(at[1], 3)))
            turning = [ship.cycles_still_turning(played) for ship in stack]
            if any(turning) and not known.end:
                counter = replace(counter, note="turning away" if all(turning) else "some turning")
            yield counter if known.round else replace(counter, note=""), stack


def _counter(stack: Sequence[Ship], at: Point) -> Counter:
    leader, speed = stack[0], min(ship.speed for ship in stack)
    alone = len(stack) == 1
    pace = f"speed {speed}" if speed else "stopped" if alone else "one stopped"
    return Counter(
        name=leader.name if alone else leader.group,
        at=at,
        side=leader.side,
        symbol=SYMBOLS[leader.kind],
        figures=leader.kind.value if alone else kinds_of(stack).replace(" ", "").replace(",", " "),
        note=pace,
        members=(leader.group,) if alone else tuple(ship.name for ship in stack),
    )


def _tracks(roster: Roster, moves: Sequence[Moved]) -> Iterator[Track]:
    """Each group has a lane of its own, so that tracks through the same hexes can be followed."""
    groups = roster.scenario.groups
    paths: dict[str, tuple[Hex, ...]] = {}
    for move in moves:
        for name in move.ships:
            paths[name] = (*paths.get(name, (move.start,)), move.end)
    for number, group in enumerate(groups):
        lane = (number - len(groups) / 2) * _LANE
        for path in dict.fromkeys(paths[name] for name in roster.members(group) if name in paths):
            yield Track(tuple(point(place, lane) for place in path), group.side)


def veils(events: Sequence[SamarEvent]) -> Iterator[Veil]:
    for laid in (event for event in events if isinstance(event, SmokeLaid)):
        yield from (Veil(point(place), Cover.SMOKE) for place in laid.hexes)
    for squall in (event for event in events if isinstance(event, SquallRolled)):
        if squall.roll.success:
            yield Veil(point(squall.at), Cover.SQUALL)


def lines_of_fire(salvoes: Sequence[Salvo]) -> Iterator[LineOfFire]:
    """One line for all that a side fired from one hex at another."""
    lines: dict[tuple[Hex, Hex, str, Missile], bool] = {}
    for salvo in salvoes:
        missile = Missile.TORPEDO if salvo.weapon is Box.TORPEDO else Missile.SHELL
        key = salvo.start, salvo.end, salvo.side, missile
        lines[key] = lines.get(key, False) or bool(salvo.hits)
    for (start, end, side, missile), hit in lines.items():
        yield LineOfFire(point(start), point(end), side, missile, hit)
