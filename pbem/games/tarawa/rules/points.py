"""What a loss is worth to the enemy (TA-B11)."""

from pbem.games.tarawa.model.events import FATAL, Fate
from pbem.games.tarawa.model.scenario import TarawaScenario


def cost_of(scenario: TarawaScenario, design: str, fate: Fate) -> int:
    """The points that this fate takes from a unit of this type."""
    rating = scenario.types[design]
    if fate in FATAL:
        return rating.points
    if fate is Fate.STEPPED_DOWN and rating.steps_to:
        return rating.points - scenario.types[rating.steps_to].points
    if fate is Fate.REDUCED and rating.reduces_to:
        return rating.points - scenario.types[rating.reduces_to].points
    return 0
