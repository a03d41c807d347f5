"""Where each move order takes a ship next, given where everyone is now (SA-B4)."""

from collections.abc import Sequence

from pbem.engine.hexes import Hex, ray
from pbem.games.samar.model.orders import NEAREST, Move, Verb
from pbem.games.samar.model.sea import ahead, hex_named
from pbem.games.samar.model.state import Ship, nearest


def still_possible(move: Move, ships: Sequence[Ship], side: str) -> Move:
    """The order, or what takes its place once the ship that it names has left play."""
    if move.do not in (Verb.CHASE, Verb.CUT_OFF, Verb.SCREEN, Verb.TOW):
        return move
    hunting = move.do in (Verb.CHASE, Verb.CUT_OFF)
    candidates = [ship for ship in ships if (ship.side != side) == hunting]
    named = [ship for ship in candidates if ship.answers_to(move.object)]
    if move.object == NEAREST or any(ship.in_play for ship in named):
        return move
    if named and named[0].name == move.object and move.do is not Verb.TOW:
        wider = named[0].kind.plural if hunting else named[0].group
        return still_possible(Move(move.do, wider), ships, side)
    return Move(move.do, NEAREST) if hunting else Move(Verb.FLEE)


def choices(
    here: Hex, move: Move, distance: int, friends: Sequence[Ship], enemies: Sequence[Ship]
) -> list[Hex]:
    """The hexes that would serve the order, best first. The last is to stay put."""
    if move.do is Verb.STOP or not enemies:
        return [here]
    if move.do is Verb.STEER:
        return [ahead(here, str(move.object)), here]
    options = [here, *here.neighbours()]
    if move.do is Verb.FLEE:
        threats = {ship.at for ship in enemies}
        options.sort(key=lambda place: _safety(place, threats), reverse=True)
    else:
        goal, gap = _station(here, move, distance, friends, enemies)
        if here.distance(goal) == gap:
            return [here]
        way = 1 if here.distance(goal) > gap else -1
        options.sort(key=lambda h: (abs(h.distance(goal) - gap), way * h.squared_distance(goal)))
    return options[: options.index(here) + 1]


def _safety(place: Hex, threats: set[Hex]) -> tuple[int, int]:
    return min(map(place.distance, threats)), sum(map(place.squared_distance, threats))


def _station(
    here: Hex, move: Move, distance: int, friends: Sequence[Ship], enemies: Sequence[Ship]
) -> tuple[Hex, int]:
    """The hex that the order steers by, and how far from it to keep."""
    if move.do is Verb.MAKE_FOR:
        return hex_named(str(move.object)), 0
    among = enemies if move.do in (Verb.CHASE, Verb.CUT_OFF) else friends
    other = nearest((ship for ship in among if ship.answers_to(move.object)), here)
    if move.do is Verb.CHASE:
        return other.at, distance
    if move.do is Verb.CUT_OFF:
        return other.at.step(other.heading, distance), 0
    threat = nearest(enemies, other.at).at
    if move.do is Verb.TOW or not distance or threat == other.at:
        return other.at, 0
    return ray(other.at, threat.plus(other.at, -1), distance)[-1], 0
