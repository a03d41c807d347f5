"""How good a position is, as the chance of winning from it."""

from math import fsum, sqrt

from msgspec import UNSET

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import State, Unit
from pbem.games.tarawa.rules import victory

_WEIGHTS: dict[str, tuple[float, float]] = {
    "the battle itself": (2.2, -0.76),
    "Marine rifles": (0.065, 0.1),
    "broken Marine rifles": (0.045, 0.065),
    "Marine rifles at sea": (-0.03, -0.09),
    "Marine leaders": (0.13, 0.05),
    "Marine weapons": (0.05, 0.02),
    "heavy losses": (-0.1, -0.5),
    "Japanese rifles": (-0.17, -0.11),
    "Japanese units": (-0.04, -0.15),
    "Japanese weapons": (-0.07, 0),
    "objectives to take": (-0.3, -0.18),
    "hexes to them": (0.05, -0.23),
}
"""Towards the log of the Marines' odds: at the start of the battle, and at its end. They are
rounded from a logistic fit of who won 4,600 games between varied players."""
_POINTS_TO_COME: dict[str, tuple[float, float]] = {
    "the battle itself": (-12, 4),
    "Marine rifles": (0.6, 0.05),
    "broken Marine rifles": (0.2, 0),
    "Marine rifles at sea": (-0.25, 0),
    "Marine leaders": (1.9, 0),
    "Marine weapons": (0.25, 0),
    "Japanese rifles": (-0.4, 0),
    "Japanese units": (-0.5, 0),
    "Japanese weapons": (-0.35, 0),
    "objectives to take": (-4, -1),
    "hexes to them": (-0.2, -1.3),
}
"""The same where points decide, towards what the Marines will yet add to their lead. They follow a
least-squares fit to 700 games, less whatever in it would reward a loss."""
_SAFE_ODDS, _A_SAFE_LEAD = 3, 900
"""The squares of the leads at which a position is worth 0.7."""
_FARTHEST = 5


def evaluate(island: Island, state: State, side: str) -> float:
    """From -1 to 1."""
    if result := victory.outcome(island.scenario, state):
        return (1 if side in result.winners else -1) if result.winners else 0
    played, measured = state.turn / island.scenario.turns, measures(island, state)
    weights, scale, lead = _WEIGHTS, _SAFE_ODDS, 0.0
    if state.points is not UNSET:
        weights, scale = _POINTS_TO_COME, _A_SAFE_LEAD
        lead = state.points[US] - state.points[JAPAN]
    lead += fsum(
        measured[name] * (early + (late - early) * played)
        for name, (early, late) in weights.items()
    )
    return (lead if side == US else -lead) / sqrt(lead * lead + scale)


def measures(island: Island, state: State) -> dict[str, float]:
    marines, garrison = state.force(US), state.force(JAPAN)
    attackers = [unit for unit in marines if unit.half_squads and not unit.broken]
    defenders = [unit for unit in garrison if unit.half_squads and not unit.broken]
    wanted = [place for place, holder in state.holders.items() if holder == JAPAN]
    lost, had = victory.marine_losses(island.scenario, state.units)
    to_spare = island.scenario.victory.heavy_losses_percent * had / 100 - lost

    def nearest(units: list[Unit], place: str) -> int:
        return min([_FARTHEST, *(island.ground.range(place, unit.at) for unit in units)])

    def rifles(units: list[Unit]) -> int:
        return sum(island.rating(unit).firepower for unit in units)

    def weapons(units: list[Unit]) -> int:
        return sum(island.design(w).firepower for u in units for w in u.weapons if not w.jammed)

    return {
        "the battle itself": 1,
        "Marine rifles": rifles(attackers),
        "broken Marine rifles": rifles([unit for unit in marines if unit.broken]),
        "Marine rifles at sea": rifles([u for u in attackers if u.at in island.ground.ocean]),
        "Marine leaders": sum(unit.is_leader and not unit.broken for unit in marines),
        "Marine weapons": weapons(marines),
        "heavy losses": to_spare < 0,
        "Japanese rifles": rifles(defenders),
        "Japanese units": len(defenders),
        "Japanese weapons": weapons(defenders),
        "objectives to take": len(wanted),
        "hexes to them": sum(nearest(attackers, place) for place in wanted),
    }
