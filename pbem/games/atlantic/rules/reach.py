"""Where a unit can go, and in which sea box it arrives (AT-83 to AT-86)."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.games.atlantic.model.events import Hindrance
from pbem.games.atlantic.model.orders import ForceOrders
from pbem.games.atlantic.model.state import Situation, Unit
from pbem.games.atlantic.model.terms import Arm
from pbem.games.atlantic.model.theatre import Theatre, remembered


class Voyage(NamedTuple):
    start: str
    end: str
    box: int | None
    """None if it ends in port."""


def highest_box(theatre: Theatre, unit: str, start: str, area: str) -> int | None:
    """None if the area is out of reach."""
    rating, search = theatre.rating(unit), theatre.scenario.search
    entered = theatre.distance(start, area)
    if rating.kind.arm is Arm.AIRCRAFT:
        if start not in theatre.ports or theatre.ports[start].off_the_map or entered > 2:
            return None
        box = rating.box + search.farther_area * (entered - 1)
    else:
        box = rating.move - entered if entered <= rating.range else -1
        if rating.kind.arm is Arm.SUBMARINES and (lines := theatre.scenario.patrol_lines):
            box = min(box, lines.arrival_box)
    return min(box, search.highest_box) if box >= 0 else None


@remembered
def boxes_in_reach(theatre: Theatre, unit: str, start: str) -> Mapping[str, int]:
    boxes = {area: highest_box(theatre, unit, start, area) for area in theatre.areas}
    return {area: box for area, box in boxes.items() if box is not None}


def next_voyage(
    theatre: Theatre, situation: Situation, unit: Unit, orders: ForceOrders
) -> Voyage | Hindrance | None:
    """A unit's next step under its force's orders, or None if it is where it should be."""
    is_plane = theatre.arm(unit.name) is Arm.AIRCRAFT
    if orders.patrol and orders.patrol != unit.place:
        if is_plane and unit.at_sea:
            return Hindrance.AIRBORNE
        box = highest_box(theatre, unit.name, unit.place, orders.patrol)
        if box is None:
            return _change_base_towards(theatre, situation, unit, orders.patrol)
        return Voyage(
            unit.place, orders.patrol, box if orders.box is None else min(box, orders.box)
        )
    if orders.patrol or unit.at_sea:
        return None
    if orders.then.port and orders.then.port != unit.place:
        if orders.then.port not in theatre.bases(theatre.roster[unit.name].power, situation):
            return Hindrance.PORT_CLOSED
        return _change_base_towards(theatre, situation, unit, orders.then.port)
    if is_plane and orders.cover and not orders.then.port:
        boxes = [highest_box(theatre, unit.name, unit.place, area) for area in orders.cover]
        if all(box is None for box in boxes):
            return _change_base_towards(theatre, situation, unit, orders.cover[0])
    return None


def can_ever_reach(theatre: Theatre, situation: Situation, unit: Unit, area: str) -> bool:
    return area in areas_served(theatre, situation, unit)


def areas_served(theatre: Theatre, situation: Situation, unit: Unit) -> frozenset[str]:
    """Those in reach from where it is, or from any port that it may use."""
    bases = theatre.bases(theatre.roster[unit.name].power, situation)
    return _areas_in_reach(theatre, unit.name, (unit.place, *bases))


@remembered
def _areas_in_reach(theatre: Theatre, unit: str, starts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(area for start in starts for area in boxes_in_reach(theatre, unit, start))


def _change_base_towards(
    theatre: Theatre, situation: Situation, unit: Unit, goal: str
) -> Voyage | Hindrance:
    """A move to the friendly port that is nearest to a place out of the unit's reach."""
    if goal in theatre.areas and not can_ever_reach(theatre, situation, unit, goal):
        return Hindrance.OUT_OF_REACH
    entry = theatre.roster[unit.name]
    is_plane = entry.rating.kind.arm is Arm.AIRCRAFT
    most = min(entry.rating.range, entry.rating.move)
    ports = [
        port
        for port in theatre.bases(entry.power, situation)
        if port != unit.place and (is_plane or theatre.distance(unit.place, port) <= most)
    ]
    best = min(
        ports,
        key=lambda port: (theatre.distance(port, goal), theatre.distance(unit.place, port)),
        default=None,
    )
    is_stranded = unit.at_sea or theatre.ports[unit.place].off_the_map
    if best and (is_stranded or theatre.distance(best, goal) < theatre.distance(unit.place, goal)):
        return Voyage(unit.place, best, None)
    return Hindrance.OUT_OF_REACH


def return_port(theatre: Theatre, situation: Situation, unit: Unit, wanted: str | None) -> str:
    """The port that a unit at sea goes back to: the one ordered if it can, or else the nearest."""
    entry = theatre.roster[unit.name]
    bases = theatre.bases(entry.power, situation)
    if wanted in bases and highest_box(theatre, unit.name, wanted, unit.place) is not None:
        return wanted
    return _nearest_port(theatre, bases, unit.place)


@remembered
def _nearest_port(theatre: Theatre, bases: tuple[str, ...], area: str) -> str:
    return min(bases, key=lambda port: theatre.distance(port, area))
