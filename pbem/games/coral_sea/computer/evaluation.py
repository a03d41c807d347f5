"""How good a position is, as the lead in points that it promises at the end.

The weights are rounded from a logistic fit of who won 15,000 games between varied players.
"""

from math import fsum

from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import air_strength
from pbem.games.coral_sea.rules.control import outcome

# In points for each phase left to play, as a sound ship and as a damaged one.
_SHIPS = {
    Kind.CARRIER: (0.5, -0.3),
    Kind.SUBMARINE: (1.4, 0.6),
    Kind.LIGHT_CARRIER: (0.8, 0.4),
    Kind.CRUISER: (0.05, 0),
    Kind.DESTROYER: (0.1, 0.03),
    Kind.TRANSPORT: (0, 0),
    Kind.OILER: (0.2, 0.1),
}
_CARRIER_AIR_STRENGTH, _LAND_AIR_STEP = 0.45, 0.4
# In points, however many phases are left.
_AREA, _NIGHT = 0.3, 2
_NEAR_DEFEAT = {1: -1.8, 2: -1}
"""For each phase left, by the hits that would sink its last fleet carrier."""
_CLEAR_LEAD_FOR_EACH_PHASE_LEFT = 6


def evaluate(theatre: Theatre, state: State, side: str) -> float:
    """From -1 to 1. A lead counts for more as the phases in which to lose it run out."""
    if result := outcome(theatre, state):
        return (1 if side in result.winners else -1) if result.winners else 0
    left = theatre.scenario.phases - state.phase + 1
    enemy = theatre.scenario.enemy_of(side)
    lead = _promise(theatre, state, side, left) - _promise(theatre, state, enemy, left)
    return lead / (abs(lead) + _CLEAR_LEAD_FOR_EACH_PHASE_LEFT * left)


def _promise(theatre: Theatre, state: State, side: str, left: int) -> float:
    command = state.commands[side]
    ships = [ship for force in state.forces if force.side == side for ship in force.ships]
    strength = fsum([_SHIPS[ship.kind][ship.damaged] for ship in ships])
    strength += _CARRIER_AIR_STRENGTH * air_strength(ships)
    strength += _LAND_AIR_STEP * sum(u.steps for u in state.land_air if u.side == side)
    position = _AREA * list(state.control.values()).count(side) + _NIGHT * (not command.night_used)
    strength += _NEAR_DEFEAT.get(sum(s.steps for s in ships if s.kind is Kind.CARRIER), 0)
    repairs = sum(theatre.facilities[name].base.side == side for name in state.wrecked)
    return command.score - repairs + position + strength * left
