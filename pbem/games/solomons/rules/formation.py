"""Laying a force's formation on the tactical board (SO-B7)."""

from collections import Counter
from collections.abc import Container, Iterable

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.state import Command, Force
from pbem.games.solomons.rules.action import Action, Piece

GRID = 5
CENTRE = Hex(0, 0)

_MIDDLE = GRID // 2
_CORE = (Kind.CARRIER, Kind.AUXILIARY, Kind.TENDER)
# Ahead first, then the bows, the quarters and astern.
_RING = (0, 1, 5, 2, 4, 3)
_FARTHEST_BERTH = 12


def offset(column: int, row: int) -> Hex:
    """A cell of the formation grid, for a force that heads east. The top row leads."""
    to_starboard = column - _MIDDLE
    return Hex(_MIDDLE - row - to_starboard // 2, to_starboard)


def deploy(
    action: Action,
    command: Command,
    forces: Iterable[Force],
    centre: Hex = CENTRE,
    turned: int = 0,
    board: Container[Hex] | None = None,
) -> list[Piece]:
    """Place each ship where its formation says, or as near as there is room."""
    limit, taken, pieces = action.values.ships_a_sector, Counter[Hex](), []
    for force in forces:
        stations, berths = _stations(action, force), {}
        ordered_first = sorted(force.ships, key=lambda s: s.name not in force.orders.formation)
        for ship in ordered_first:
            wanted = centre.plus(stations[ship.name].turned(force.heading + turned))
            free = (
                sector
                for reach in (0, 2, _FARTHEST_BERTH)
                for sector in within(wanted, reach)
                if taken[sector] < limit and (board is None or sector in board)
            )
            berths[ship.name] = next(free, centre)
            taken[berths[ship.name]] += 1
        pieces += [action.add_ship(command, force, s, berths[s.name]) for s in force.ships]
    return pieces


def _stations(action: Action, force: Force) -> dict[str, Hex]:
    """Unless ordered: carriers and transports inside, heavy ships next, destroyers outside."""
    stations = {name: offset(*cell) for name, cell in force.orders.formation.items()}
    kinds = {s.name: action.theatre.card(s).kind for s in force.ships if s.name not in stations}
    core = [name for name, kind in kinds.items() if kind in _CORE]
    screen = [name for name, kind in kinds.items() if kind is Kind.DESTROYER]
    core += [name for name in kinds if name not in core and name not in screen]
    inner = [CENTRE, *(CENTRE.step(way) for way in _RING)]
    for number, name in enumerate(core):
        stations[name] = inner[number // action.values.ships_a_sector % len(inner)]
    distance = 2 if len(core) > action.values.ships_a_sector else 1
    for number, name in enumerate(screen):
        stations[name] = CENTRE.step(_RING[number % len(_RING)], distance)
    return stations
