"""Where the flights go: at the ships whose dodging will spare the carriers most."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from math import fsum
from operator import mul

from pbem.engine.hexes import Hex
from pbem.games.samar.computer.threat import (
    Chase,
    chances_of_playing,
    chase,
    easiest_carriers,
    expected_harm,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Flight, Ship
from pbem.games.samar.model.tables import Aircraft, Kind
from pbem.games.samar.rules.air import evasion_modifier
from pbem.games.samar.rules.view import Known

_FACES = 6
_BEST_FIRST = (Aircraft.ARMED, Aircraft.UNARMED, Aircraft.FIGHTER)
_FAVOUR = 3.0
_LEFT_FOR_ANOTHER_FLIGHT = 0.45
"""Only a ship's worst result counts (SA-G7), so a second flight at her is worth less."""

Savings = Mapping[str, Sequence[float]]


def air_orders(
    roster: Roster, known: Known, favoured: Kind | None, together: int
) -> dict[str, str]:
    """In strikes of so many flights, if the rules reward that."""
    quarry = (easiest_carriers(roster, known.ships) or known.ours)[-1]
    savings, played = {}, roster.cycles_by(known.round, known.cycle)
    for ship in known.theirs:
        favour = _FAVOUR if ship.kind is favoured else 1
        saved = _savings(roster, known.round, chase(roster, ship, quarry, played))
        savings[ship.name] = [favour * each for each in saved]
    flights = sorted(known.command.flights, key=lambda flight: _BEST_FIRST.index(flight.aircraft))
    if together > 1 and roster.scenario.air.evasions_that_scatter:
        strikes = max(1, len(flights) // together)
        return _massed(roster, known.theirs, [flights[n::strikes] for n in range(strikes)], savings)
    return _singly(roster, flights, savings)


def _singly(roster: Roster, flights: Sequence[Flight], savings: Savings) -> dict[str, str]:
    left, orders = dict.fromkeys(savings, 1.0), {}
    for aircraft, alike in groupby(flights, lambda flight: flight.aircraft):
        worth = {
            ship: fsum(map(mul, _odds_of_evasion(roster, aircraft, ship), saved))
            for ship, saved in savings.items()
        }
        for flight in alike:
            orders[flight.name] = target = max(worth, key=lambda name: worth[name] * left[name])
            left[target] *= _LEFT_FOR_ANOTHER_FLIGHT
    return orders


def _massed(
    roster: Roster, ships: Sequence[Ship], strikes: Sequence[Sequence[Flight]], savings: Savings
) -> dict[str, str]:
    """Each strike takes one ship, for the sake of all those in her hex (SA-B15)."""
    in_hex: dict[Hex, float] = {}
    for ship in ships:
        in_hex[ship.at] = in_hex.get(ship.at, 0) + savings[ship.name][0]
    left, orders = dict.fromkeys(in_hex, 1.0), dict[str, str]()

    def worth(aircraft: tuple[Aircraft, ...], ship: Ship) -> float:
        evades, scatters = _odds_of_a_strike(roster, aircraft, ship.name)
        own = savings[ship.name][0]
        return left[ship.at] * (evades * own + scatters * (in_hex[ship.at] - own))

    for strike in strikes:
        target = max(ships, key=partial(worth, tuple(flight.aircraft for flight in strike)))
        orders |= {flight.name: target.name for flight in strike}
        left[target.at] *= _LEFT_FOR_ANOTHER_FLIGHT
    return orders


@lru_cache(maxsize=4096)
def _odds_of_a_strike(roster: Roster, strike: Sequence[Aircraft], ship: str) -> tuple[float, float]:
    """That she evades at all, and often enough to scatter her hex."""
    times = _successes([_odds_of_evasion(roster, aircraft, ship)[0] for aircraft in strike])
    return 1 - times[0], fsum(times[roster.scenario.air.evasions_that_scatter :])


def _successes(chances: Sequence[float]) -> list[float]:
    """The chance of none, of one, and so on."""
    times = [1.0]
    for chance in chances:
        pairs = zip([*times, 0], [0, *times], strict=True)
        times = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return times


@lru_cache(maxsize=16384)
def _savings(roster: Roster, round_number: int, chase: Chase) -> list[float]:
    """The hull boxes that each evasion result should save, beyond the one before."""
    scenario = roster.scenario
    chances = chances_of_playing(scenario.ending, round_number)
    harm = [expected_harm(roster, chase, chances)]
    for result in scenario.air.evasion:
        dodging = chase._replace(slowed=result.slowed, silent_until=result.silent_until)
        harm.append(expected_harm(roster, dodging, chances))
    return [before - after for before, after in pairwise(harm)]


@lru_cache(maxsize=512)
def _odds_of_evasion(roster: Roster, aircraft: Aircraft, ship: str) -> list[float]:
    """Of each result or a worse one, allowing for flak."""
    air, design = roster.scenario.air, roster.design[ship]
    hit = (_FACES + 1 - roster.scenario.fire.hit_on) / _FACES
    steps_lost = _successes([hit] * design.flak)[: air.steps]
    throws = [
        (chance / _FACES, face + evasion_modifier(air, aircraft, air.steps - lost, design.kind))
        for lost, chance in enumerate(steps_lost)
        for face in range(1, _FACES + 1)
    ]
    return [fsum(p for p, total in throws if total >= each.at_least) for each in air.evasion]
