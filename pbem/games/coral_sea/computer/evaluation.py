"""How good a position is, as the lead in points that it promises at the end.

The weights are rounded from a logistic fit of who won 3,000 games between varied players.
"""

from math import sqrt

from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.rules.control import outcome

# In points, with two phases left to play. A strength point of carrier air is worth 1.
_SHIPS = {
    Kind.CARRIER: 2.8,
    Kind.SUBMARINE: 1.8,
    Kind.LIGHT_CARRIER: 1.3,
    Kind.CRUISER: 0.5,
    Kind.DESTROYER: 0.2,
    Kind.TRANSPORT: 0,
}
_WHEN_DAMAGED, _LAND_AIR_STEP, _AREA, _NIGHT = 0.4, 0.5, 0.8, 0.55
_CLEAR_LEAD_FOR_EACH_PHASE_LEFT = 5


def evaluate(theatre: Theatre, state: State, side: str) -> float:
    """From -1 to 1. A lead counts for more as the phases in which to lose it run out."""
    if result := outcome(theatre.scenario, state):
        return (1 if side in result.winners else -1) if result.winners else 0
    left = theatre.scenario.phases - state.phase + 1
    enemy = theatre.scenario.enemy_of(side)
    lead = _promise(theatre, state, side, left) - _promise(theatre, state, enemy, left)
    return lead / (abs(lead) + _CLEAR_LEAD_FOR_EACH_PHASE_LEFT * left)


def _promise(theatre: Theatre, state: State, side: str, left: int) -> float:
    command = state.commands[side]
    strength = _AREA * list(state.control.values()).count(side) + _NIGHT * (not command.night_used)
    strength += _LAND_AIR_STEP * sum(u.steps for u in state.land_air if u.side == side)
    for ship in (ship for force in state.forces if force.side == side for ship in force.ships):
        strength += _SHIPS[ship.kind] * (_WHEN_DAMAGED if ship.damaged else 1)
        strength += sum(unit.strength for unit in ship.air if unit.steps)
    repairs = sum(theatre.facilities[name].base.side == side for name in state.wrecked)
    return command.score - repairs + strength * left * sqrt(left) / 3
