"""Where the enemy's carriers may be in a blind game, from the reports."""

from math import fsum, prod

from pbem.games.coral_sea.computer.estimate import Unveiled
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.reports import (
    Report,
    needed_to_find,
    or_empty,
    sightings_in,
)
from pbem.games.coral_sea.model.tables import Blind, Kind, Look
from pbem.games.coral_sea.rules.view import Known

IN_PORT = ""

_AT_FACE_VALUE = {Look.CARRIERS: 3, Look.ONE_CARRIER: 2, Look.RADIO: 2, Look.SHIPS: 1}
_ANYTHING_ELSE = 0.5
# What an area that we do not hold is likely to show, if the enemy's carriers are not in it.
_ELSEWHERE = {
    Look.CARRIERS: 0.25,
    Look.ONE_CARRIER: 0.05,
    Look.OILER: 0.2,
    Look.CRUISERS: 0.05,
    Look.SMALL_SHIPS: 0.25,
    Look.NOTHING: 0.2,
}
_PICKET_UNSEEN = 0.6
_STAYS_IN_PORT, _RADIO_FIX, _DENIED_US, _SEEN_YESTERDAY = 0.15, 3.5, 1.8, 1.2


def at_face_value(known: Known) -> dict[str, float]:
    """How loudly the fresh reports speak of carriers in each area, as `normal` reads them."""
    weights: dict[str, float] = {}
    for report in or_empty(known.reports):
        if report.phase == known.phase - 1 and report.look is not Look.NOTHING:
            weight = _AT_FACE_VALUE.get(report.look, _ANYTHING_ELSE)
            weights[report.area] = weights.get(report.area, 0) + weight
    return {area: weight for area, weight in weights.items() if area not in known.control}


def chance_to_find(theatre: Theatre, known: Known, area: str) -> float:
    sightings = sightings_in(known.reports, known.phase, area)
    needed = needed_to_find(theatre.blind, sightings, in_weather=area in or_empty(known.weather))
    return min(1, max(0, (7 - needed) / 6))


def likelihoods(theatre: Theatre, known: Known) -> dict[str, float]:
    """The chance of each place, by Bayes's rule. Searches that saw nothing count too."""
    if isinstance(known, Unveiled):
        places = (s.area for s in known.sightings if any(ship.air for ship in s.ships))
        return {place if place in theatre.areas else IN_PORT: 1 for place in places}
    table, enemy = theatre.blind, theatre.enemies[known.side]
    budget = theatre.scenario.movement.dummy // 2 * (known.phase - 1)
    reached = {a for port in theatre.ports(enemy) for a in theatre.stations(port, budget).values()}
    weights = {IN_PORT: _STAYS_IN_PORT} | {
        area: prod(_odds(table, known, r) for r in or_empty(known.reports) if r.area == area)
        for area in theatre.scoring_areas
        if area in reached and area not in known.control
    }
    total = fsum(weights.values())
    return {place: weight / total for place, weight in weights.items()}


def easy_prey(theatre: Theatre, known: Known) -> dict[str, float]:
    """For each area, the chance that a strike finds ships there which have no fighters."""
    fleet = likelihoods(theatre, known)
    seen = [a for a in theatre.scoring_areas if sightings_in(known.reports, known.phase, a)]
    there = {area: _PICKET_UNSEEN for area in theatre.scoring_areas if area not in known.control}
    there |= dict.fromkeys(seen, 1)
    if isinstance(known, Unveiled):
        afloat = (s for s in known.sightings if s.ships and s.ships[0].kind is not Kind.SUBMARINE)
        there = {sighting.area: 1 for sighting in afloat}
    return {
        area: chance * chance_to_find(theatre, known, area) * (1 - fleet.get(area, 0))
        for area, chance in there.items()
        if area in theatre.scoring_areas
    }


def _odds(table: Blind, known: Known, report: Report) -> float:
    """How much likelier a report is if the carriers are in its area."""
    if report.phase < known.phase - 1:
        return _SEEN_YESTERDAY if report.look is Look.CARRIERS else 1
    if report.look is Look.RADIO or report.by_lookouts:
        return _RADIO_FIX if report.look is Look.RADIO else _DENIED_US
    if_there = table.reported_as[Look.CARRIERS].count(report.look) / 6
    if_not = fsum(
        p * table.reported_as[look].count(report.look) / 6 for look, p in _ELSEWHERE.items()
    )
    if report.look is Look.NOTHING:
        finds_on = table.scouts_find_on if report.by_scouts else table.others_find_on
        heard = (7 - finds_on) * (7 - table.aircraft_report_in_time_on) / 36 * 0.85
        return max(0.05, 1 - heard) / max(0.05, 1 - heard + heard * if_not)
    return (if_there + 0.02) / (if_not + 0.02)
