"""The Allies' answer to enemy bombers, which a convoy with no fighter cannot hurt."""

from itertools import product

from pbem.games.atlantic.model.state import Navy, Stage
from pbem.games.atlantic.model.terms import PILOT, Alliance, Kind, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.reach import boxes_in_reach
from pbem.games.atlantic.rules.view import Known

_FIGHTER = "fighter"


def is_fighter(theatre: Theatre, name: str) -> bool:
    return theatre.is_plane(name) and theatre.rating(name).kind is Kind.FIGHTER


def _enemy_bombers(theatre: Theatre, known: Known) -> list[str]:
    names = (unit.name for navy in known.enemies for unit in navy.units)
    return [name for name in names if theatre.is_plane(name) and theatre.rating(name).strike]


def areas_guarded(theatre: Theatre, known: Known) -> set[str]:
    """Those that the Allies' fighters can reach from where they are, as both sides can see."""
    units = [(unit.name, unit.place) for navy in known.navies for unit in navy.units]
    if known.alliance is Alliance.AXIS:
        units = [(unit.name, unit.place) for navy in known.enemies for unit in navy.units]
    return {
        area
        for name, place in units
        if is_fighter(theatre, name)
        for area in boxes_in_reach(theatre, name, place)
    }


def bombers_best_boxes(theatre: Theatre, known: Known) -> dict[str, int]:
    """In each area that the enemy's can reach from any of its ports."""
    ports, boxes = theatre.bases(Power.GERMANY, known.situation), dict[str, int]()
    for plane, port in product(_enemy_bombers(theatre, known), ports):
        for area, box in boxes_in_reach(theatre, plane, port).items():
            boxes[area] = max(box, boxes.get(area, 0))
    return boxes


def purchases(theatre: Theatre, known: Known, navy: Navy) -> list[str]:
    """What Britain must still buy to have one fighter flying, once it has seen a bomber."""
    scenario, yards = theatre.scenario, navy.yards
    is_late = known.situation.turn + scenario.production.pilot.turns >= scenario.calendar.turns
    if navy.power is not Power.COMMONWEALTH or is_late or not _enemy_bombers(theatre, known):
        return []
    if any(is_fighter(theatre, unit.name) for unit in navy.units):
        return []
    planes = list(filter(theatre.is_plane, (*yards.reserve, *(due.name for due in yards.spiral))))
    if not any(is_fighter(theatre, name) for name in planes):
        return [_FIGHTER, PILOT] if production.stock(theatre, navy, _FIGHTER) else []
    # Pilots go to the bombers first.
    pilots = yards.pilots + sum(due.count for due in yards.spiral if due.stage is Stage.PILOT)
    return [PILOT] if len(planes) > pilots else []
