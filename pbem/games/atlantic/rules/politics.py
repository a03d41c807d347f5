"""Declarations of war, and the countries that the USA aligns (AT-36 to AT-39, AT-45)."""

from msgspec.structs import replace

from pbem.games.atlantic.model.events import Aligned, WarDeclared
from pbem.games.atlantic.model.scenario import AtlanticScenario
from pbem.games.atlantic.model.state import Arrival, Situation, Stage
from pbem.games.atlantic.model.tables import Declaration
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules.turn import Turn


def open_declarations(scenario: AtlanticScenario, situation: Situation) -> list[Declaration]:
    """Those that would still bring a neutral into the war."""
    at_war = set(situation.at_war)
    return [each for each in scenario.declarations if not {each.by, each.against} <= at_war]


def convoy_points_mobilised(scenario: AtlanticScenario, turn: int) -> int:
    """What a neutral USA gains by being attacked in a turn (AT-113)."""
    own = min(
        (each.first_turn for each in scenario.declarations if each.by is Power.USA), default=0
    )
    return max(0, own - turn) * (scenario.us_entry.convoy_points_if_attacked or 0)


def declare_wars(turn: Turn) -> None:
    """Both parties are then at war with every enemy that is."""
    state = turn.state
    at_war = set(state.situation.at_war)
    for each in open_declarations(turn.scenario, state.situation):
        date = state.navies[each.by].orders.policy.declare.get(each.against)
        if date is not None and max(date, each.first_turn) <= turn.number:
            at_war |= {each.by, each.against}
            turn.announce(WarDeclared(each.by, each.against))
    is_joining = Power.USA in at_war and not turn.is_at_war(Power.USA)
    if is_joining and (points := convoy_points_mobilised(turn.scenario, turn.number)):
        due = Arrival(turn.number + 1, Stage.CONVOY_POINTS, count=points)
        state.navies[Power.USA].yards.spiral.append(due)
    aligned = state.situation.aligned
    for country in state.navies[Power.USA].orders.policy.align if Power.USA in at_war else ():
        if country not in aligned:
            aligned = (*aligned, country)
            turn.announce(Aligned(country))
    in_order = tuple(power for power in Power if power in at_war)
    state.situation = replace(state.situation, at_war=in_order, aligned=aligned)
