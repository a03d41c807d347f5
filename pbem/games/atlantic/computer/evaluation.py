"""How good a position is, as the lead that it promises, and how long to think about one.

The worth of a build point is rounded from a fit of later scores in games between normal players.
"""

from pbem.engine.search import Budget
from pbem.games.atlantic.model.state import Navy, Stage, State
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import victory
from pbem.games.atlantic.rules.view import Known

_POINTS_A_TURN_FOR_A_BUILD_POINT = 0.07
_TURNS_THAT_A_LOSS_IS_FELT = 10
_POINTS_FOR_VICTORY = 20
_STEPS = 500


def budget(theatre: Theatre, known: Known) -> Budget:
    """One plan: a turn's dice drown the difference between two, and a line pays only later."""
    return Budget(steps=_STEPS // theatre.scenario.options["turns per exchange"], plans=1)


def evaluate(theatre: Theatre, state: State, side: str) -> float:
    lead: float = victory.net(state.history)
    left = min(_TURNS_THAT_A_LOSS_IS_FELT, theatre.scenario.calendar.turns - len(state.history))
    for alliance, sign in ((Alliance.ALLIES, 1), (Alliance.AXIS, -1)):
        worth = sum(assets(theatre, navy) for navy in state.of(alliance))
        lead += sign * worth * left * _POINTS_A_TURN_FOR_A_BUILD_POINT
    value = lead if theatre.alliance_of(side) is Alliance.ALLIES else -lead
    if (result := victory.outcome(theatre, state.history)) and result.winners:
        value += _POINTS_FOR_VICTORY if side in result.winners else -_POINTS_FOR_VICTORY
    return value


def assets(theatre: Theatre, navy: Navy) -> int:
    """In build points, at cost, so that a purchase changes nothing and a loss does."""
    yards, prices = navy.yards, theatre.scenario.production
    planes = [*yards.carrier_planes, *(unit.plane for unit in navy.units if unit.plane)]
    pilots = yards.pilots + sum(bool(u.plane) or theatre.is_plane(u.name) for u in navy.units)
    points = navy.convoys.total
    whole, hulls = [*(unit.name for unit in navy.units), *yards.reserve], list(yards.hulls)
    for arrival in yards.spiral:
        match arrival.stage:
            case Stage.UNIT:
                whole.append(arrival.name)
            case Stage.HULL:
                hulls.append(arrival.name)
            case Stage.CARRIER_PLANE:
                planes.append(arrival.name)
            case Stage.PILOT:
                pilots += arrival.count
            case Stage.CONVOY_POINTS:
                points += arrival.count
    return (
        yards.build_points
        + points * prices.convoy_point.cost
        + pilots * prices.pilot.cost
        + sum(theatre.classes[plane].cost[0] for plane in planes)
        + sum(sum(theatre.rating(unit).cost) for unit in whole)
        + sum(theatre.rating(hull).cost[0] for hull in hulls)
        + sum(sum(theatre.rating(ship).cost[1:]) for ship in yards.repairs)
    )
