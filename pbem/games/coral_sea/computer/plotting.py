"""Where the enemy's carriers may be in a blind game, from the reports."""

from math import fsum, prod

from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.reports import (
    Report,
    needed_to_find,
    or_empty,
    sightings_in,
)
from pbem.games.coral_sea.model.tables import Blind, Look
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
