"""A side's chance of winning, from Japan's lead and what it may add in the time that is left.

The weights are rounded from a least-squares fit of 3,300 games between varied players.
"""

from collections.abc import Iterator
from math import fsum, sqrt
from operator import mul

from pbem.games.samar.computer.first_edition import chance_of_sinking_enough
from pbem.games.samar.computer.threat import chase, easiest_carriers, harm_by_round
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import End, State
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box, Kind
from pbem.games.samar.rules import victory
from pbem.games.samar.rules.ending import break_off_up_to, shaken

_FACES = 6
_FARTHEST_SCREEN = 3
# For one more round, two, and three or more: the points that each of `_signs` adds to the lead.
_WEIGHTS = (
    (6.4, 0.16, 0.92, -0.83, -9.7, -0.33, 3.5, 2.9, 3.5),
    (-3.8, 0.29, 1.52, -0.47, -17.2, -0.8, 4.8, 4.9, 4.2),
    (-6.1, 0.21, 1.85, -2.08, -26.9, -0.96, 6.7, 5.9, 11.9),
)
# The points by which the lead is unsure. Even a final one is blurred, so that few trials suffice.
_DOUBT = (4, 9, 13, 18)


def evaluate(roster: Roster, state: State, side: str) -> float:
    """Between rounds, it is the chance before Kurita's roll, however that fell.

    Counting his die would only blur the comparison of plans.
    """
    by_carriers = roster.scenario.ending.carriers_to_sink
    japan = (chance_of_sinking_enough if by_carriers else _chance_on_points)(roster, state)
    return japan if side == JAPAN else 1 - japan


def _chance_on_points(roster: Roster, state: State) -> float:
    ending, lead = roster.scenario.ending, victory.japans_lead(roster, state.ships)
    if state.end in (End.LAST_ROUND, End.EMPTY_SEA):
        had = victory.rounds_had(ending, state.ships, state.round, state.end)
        return _chance(lead - victory.lead_to_win(ending, had), 0)
    played = state.round if state.end else max(0, state.round - 1)
    gone = 0 if state.end else state.cycle
    leads = [lead, *(lead + gain for gain in _gains(roster, state, played, gone))]
    chance, going_on = 0.0, 1.0
    for number in range(max(1, played + bool(gone)), ending.last_round + 1):
        quits = min(_FACES, break_off_up_to(ending, number))
        if number == ending.last_round:
            quits = _FACES
        bolts = min(_FACES - quits, shaken(ending, state.ships, number)) if quits else 0
        for faces, had in ((quits, number), (bolts, number + 1)):
            if faces:
                margin = leads[number - played] - victory.lead_to_win(ending, had)
                chance += going_on * faces / _FACES * _chance(margin, number - played)
        going_on *= 1 - (quits + bolts) / _FACES
    return chance


def _chance(margin: float, rounds_to_go: int) -> float:
    surely = (margin + 0.5) / _DOUBT[min(rounds_to_go, len(_DOUBT) - 1)]
    return (1 + surely / sqrt(4 + surely * surely)) / 2


def _gains(roster: Roster, state: State, played: int, cycles_gone: int) -> Iterator[float]:
    """What Japan should have added to its lead by the end of each round that may follow."""
    for later, signs in enumerate(_signs(roster, state, played, cycles_gone)):
        gain = fsum(map(mul, signs, _WEIGHTS[min(later, len(_WEIGHTS) - 1)]))
        yield gain * (1 - cycles_gone / len(roster.scenario.cycles) / (later + 1))


def _signs(roster: Roster, state: State, played: int, cycles_gone: int) -> Iterator[list[float]]:
    """What the Allies have to lose and to fight with, then the harm that Japan could do them."""
    ours, theirs = state.fleet(ALLIES), state.fleet(JAPAN)
    easiest = easiest_carriers(roster, ours)
    quarry, rounds = (easiest or ours)[-1], roster.scenario.ending.last_round - played
    escorts = [ship for ship in ours if ship.kind is not Kind.CARRIER]
    screen = [s for s in escorts if s.at.distance(quarry.at) <= _FARTHEST_SCREEN]
    left = {s.name: roster.design[s.name].points - victory.points_for(roster, s) for s in ours}
    standing = [
        1,
        sum(left[ship.name] for ship in ours if ship.kind is Kind.CARRIER),
        sum(left[ship.name] for ship in escorts),
        sum(ship.boxes[Box.HULL] for ship in easiest),
        sqrt(sum(ship.boxes[Box.HULL] for ship in screen if ship.speed >= quarry.speed)),
        sum(ship.boxes[Box.TORPEDO] for ship in escorts if ship.loaded),
    ]
    now = roster.cycles_by(played + 1, cycles_gone)
    harms: list[list[list[float]]] = [[], [], []]
    for ship in theirs:
        rank = 0 if ship.kind is Kind.BATTLESHIP else 1 if ship.kind.is_heavy else 2
        hunt = chase(roster, ship, quarry, now)
        harms[rank].append(harm_by_round(roster, hunt, rounds, cycles_gone))
    for later in range(1, rounds + 1):
        by_rank = (fsum(boxes for each in alike for boxes in each[:later]) for alike in harms)
        yield [*standing, *map(sqrt, by_rank)]
