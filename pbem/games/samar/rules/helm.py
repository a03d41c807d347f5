"""Where each move order takes a ship next, given where everyone is now (SA-B4)."""

from collections.abc import Sequence
from functools import lru_cache

from pbem.engine.hexes import Hex, ray
from pbem.games.samar.model.orders import NEAREST, Move, Verb
from pbem.games.samar.model.sea import ahead, hex_named
from pbem.games.samar.model.state import Ship, nearest

_REMEMBERED = 4096


def still_possible(move: Move, ships: Sequence[Ship], side: str) -> Move:
    """The order, or what takes its place once the ship that it names has left play."""
    if move.do not in (Verb.CHASE, Verb.CUT_OFF, Verb.SCREEN, Verb.TOW):
        return move
    hunting = move.do in (Verb.CHASE, Verb.CUT_OFF)
    gone = None
    for ship in ships:
        if (ship.side != side) == hunting and ship.answers_to(move.object):
            if ship.in_play or move.object == NEAREST:
                return move
            gone = gone or ship
    if gone and gone.name == move.object and move.do is not Verb.TOW:
        wider = gone.kind.plural if hunting else gone.group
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
    if move.do is Verb.FLEE:
        return list(_away_from(here, frozenset(ship.at for ship in enemies)))
    return list(_towards(here, *_station(here, move, distance, friends, enemies)))


@lru_cache(maxsize=_REMEMBERED)
def _away_from(here: Hex, threats: frozenset[Hex]) -> tuple[Hex, ...]:
    options = sorted([here, *here.neighbours()], key=lambda h: _safety(h, threats), reverse=True)
    return tuple(options[: options.index(here) + 1])


@lru_cache(maxsize=_REMEMBERED)
def _towards(here: Hex, goal: Hex, gap: int) -> tuple[Hex, ...]:
    if here.distance(goal) == gap:
        return (here,)
    options, way = [here, *here.neighbours()], 1 if here.distance(goal) > gap else -1
    options.sort(key=lambda h: (abs(h.distance(goal) - gap), way * h.squared_distance(goal)))
    return tuple(options[: options.index(here) + 1])


def _safety(place: Hex, threats: frozenset[Hex]) -> tuple[int, int]:
    return min(map(place.distance, threats)), sum(map(place.squared_distance, threats))


def _station(
    here: Hex, move: Move, distance: int, friends: Sequence[Ship], enemies: Sequence[Ship]
) -> tuple[Hex, int]:
    """The hex that the order steers by, and how far from it to keep."""
    if move.do is Verb.MAKE_FOR:
        return hex_named(str(move.object)), 0
    among = enemies if move.do in (Verb.CHASE, Verb.CUT_OFF) else friends
    other = nearest([ship for ship in among if ship.answers_to(move.object)], here)
    if move.do is Verb.CHASE:
        return other.at, distance
    if move.do is Verb.CUT_OFF:
        return other.at.step(other.heading, distance), 0
    threat = nearest(enemies, other.at).at
    if move.do is Verb.TOW or not distance or threat == other.at:
        return other.at, 0
    return _between(other.at, threat, distance), 0


@lru_cache(maxsize=_REMEMBERED)
def _between(friend: Hex, threat: Hex, distance: int) -> Hex:
    return ray(friend, threat.plus(friend, -1), distance)[-1]
