"""Japan's chance of winning where it must sink so many carriers, as in the first edition.

The weights are rounded from a logistic fit of 2,500 games between varied players.
"""

from math import fsum, sqrt

from pbem.games.samar.computer.threat import (
    chances_of_playing,
    chase,
    easiest_carriers,
    harm_by_round,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import End, State
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box, Kind
from pbem.games.samar.rules.victory import carriers_sunk, score

_BASE, _HARM, _HULL_TO_SINK, _SCREEN, _LATER_ROUND = 4.1, 0.8, -2.1, -0.8, 1.5
_FARTHEST_SCREEN = 3


def chance_of_sinking_enough(roster: Roster, state: State) -> float:
    ending, points = roster.scenario.ending, score(roster, state.ships)
    to_sink = ending.carriers_to_sink - carriers_sunk(state.ships)
    is_over = state.end not in (None, End.BREAK_OFF, End.LOST_NERVE)
    if to_sink <= 0:
        return float(points[JAPAN] > points[ALLIES])
    if is_over or len(easiest_carriers(roster, state.ships)) < to_sink:
        return 0
    if state.end is None and state.cycle:
        playing, gone = chances_of_playing(ending, state.round), state.cycle
    else:
        played = state.round if state.end else max(0, state.round - 1)
        playing, gone = chances_of_playing(ending, played)[1:], 0
    done = _chances_by_round(roster, state, len(playing), gone)
    ends = [now - then for now, then in zip(playing, [*playing[1:], 0], strict=True)]
    return fsum(last * won for last, won in zip(ends, done, strict=True))


def _chances_by_round(roster: Roster, state: State, rounds: int, cycles_gone: int) -> list[float]:
    """That enough carriers will have been sunk by the end of each."""
    easiest = easiest_carriers(roster, state.ships)
    last = easiest[-1]
    screen = sum(
        ship.boxes[Box.HULL]
        for ship in state.fleet(ALLIES)
        if ship.kind is not Kind.CARRIER and ship.speed >= last.speed
        if ship.at.distance(last.at) <= _FARTHEST_SCREEN
    )
    hull = sum(ship.boxes[Box.HULL] for ship in easiest)
    start = _BASE + _HULL_TO_SINK * sqrt(hull) + _SCREEN * sqrt(screen)
    harms = [
        harm_by_round(roster, chase(roster, ship, last, 0), rounds, cycles_gone)
        for ship in state.fleet(JAPAN)
    ]
    chances = []
    for later in range(rounds):
        harm = fsum(boxes for each in harms for boxes in each[: later + 1])
        lead = start + _HARM * sqrt(harm) + _LATER_ROUND * later
        chances.append((1 + lead / sqrt(4 + lead * lead)) / 2)
    return chances
