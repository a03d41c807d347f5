"""Where the flights go: at the ships whose dodging will spare the carriers most."""

from functools import lru_cache
from math import fsum

from pbem.games.samar.computer.threat import (
    Chase,
    chances_of_playing,
    chase,
    easiest_carriers,
    expected_harm,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.tables import Aircraft, Kind
from pbem.games.samar.rules.air import evasion_modifier
from pbem.games.samar.rules.view import Known

_FACES = 6
_BEST_FIRST = (Aircraft.ARMED, Aircraft.UNARMED, Aircraft.FIGHTER)
_FAVOUR = 3.0
_LEFT_FOR_ANOTHER_FLIGHT = 0.45
"""Only a ship's worst result counts (SA-G7), so a second flight at her is worth less."""


def air_orders(roster: Roster, known: Known, favoured: Kind | None) -> dict[str, str]:
    quarry = (easiest_carriers(roster, known.ships) or known.ours)[-1]
    chases = [(ship, chase(roster, ship, quarry)) for ship in known.theirs]
    left = {ship.name: _FAVOUR if ship.kind is favoured else 1.0 for ship, _ in chases}
    orders = {}
    for aircraft in _BEST_FIRST:
        flights = [flight for flight in known.command.flights if flight.aircraft is aircraft]
        worth = {
            ship.name: _worth(roster, known.round, aircraft, ship.name, each)
            for ship, each in (chases if flights else ())
        }
        for flight in flights:
            orders[flight.name] = target = max(worth, key=lambda name: worth[name] * left[name])
            left[target] *= _LEFT_FOR_ANOTHER_FLIGHT
    return orders


@lru_cache(maxsize=16384)
def _worth(roster: Roster, round_number: int, aircraft: Aircraft, ship: str, chase: Chase) -> float:
    """The hull boxes that one flight should save."""
    scenario = roster.scenario
    chances = chances_of_playing(scenario.ending, round_number)
    harm = [expected_harm(roster, chase, chances)]
    for result in scenario.air.evasion:
        dodging = chase._replace(slowed=result.slowed, silent_until=result.silent_until)
        harm.append(expected_harm(roster, dodging, chances))
    odds = _odds_of_evasion(roster, aircraft, ship)
    return fsum(chance * (harm[at] - harm[at + 1]) for at, chance in enumerate(odds))


@lru_cache(maxsize=512)
def _odds_of_evasion(roster: Roster, aircraft: Aircraft, ship: str) -> list[float]:
    """Of each result or a worse one, allowing for flak."""
    air, design = roster.scenario.air, roster.design[ship]
    hit = (_FACES + 1 - roster.scenario.fire.hit_on) / _FACES
    steps_lost = [1.0] + [0.0] * (air.steps - 1)
    for _ in range(design.flak):
        steps_lost = [
            now * (1 - hit) + fewer * hit
            for now, fewer in zip(steps_lost, [0, *steps_lost], strict=False)
        ]
    throws = [
        (chance / _FACES, face + evasion_modifier(air, aircraft, air.steps - lost, design.kind))
        for lost, chance in enumerate(steps_lost)
        for face in range(1, _FACES + 1)
    ]
    return [fsum(p for p, total in throws if total >= each.at_least) for each in air.evasion]
