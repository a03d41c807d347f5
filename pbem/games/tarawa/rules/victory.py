"""Objectives, and who has won (TA-B11)."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import UNSET

from pbem.engine.view import Outcome
from pbem.games.tarawa.model.events import Captured
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, TarawaScenario, enemy_of
from pbem.games.tarawa.model.state import Stage, State, Unit
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.view import Known

BY_ANNIHILATION = "a major victory, with no enemy infantry left"

_MAJOR = 2


def take_objectives(battle: Battle) -> None:
    """Control is public, so those who take a hex give up their concealment."""
    state = battle.state
    for place in battle.scenario.victory.objectives:
        holder = state.holders[place]
        takers = [u for u in state.units_in(place, enemy_of(holder)) if u.half_squads]
        takers = [unit for unit in takers if unit.can_act and not unit.aboard]
        if takers and not state.units_in(place, holder):
            state.holders[place] = enemy_of(holder)
            battle.reveal(takers)
            battle.journal.tell(SIDES, Captured(battle.phase, place, enemy_of(holder)))


def score_objectives(battle: Battle) -> None:
    state, terms = battle.state, battle.scenario.victory.points
    if terms and state.points is not UNSET:
        for holder in state.holders.values():
            state.points[holder] += worth_of_an_objective(battle.scenario, state.turn)


def worth_of_an_objective(scenario: TarawaScenario, turn: int) -> int:
    """To whoever holds it when this turn ends."""
    terms = scenario.victory.points
    return (terms.at_the_end if turn == scenario.turns else terms.each_turn) if terms else 0


def score(position: State | Known) -> dict[str, int]:
    return held(position.holders) if position.points is UNSET else dict(position.points)


def held(holders: Mapping[str, str]) -> dict[str, int]:
    return {side: list(holders.values()).count(side) for side in SIDES}


def marine_losses(scenario: TarawaScenario, units: Iterable[Unit]) -> tuple[int, int]:
    """How many half-squads the Marines have lost, and how many they had."""
    kinds = (scenario.types[muster.type].kind for muster in scenario.marines)
    had = sum(Unit("", US, "", kind, "").half_squads for kind in kinds)
    return had - sum(u.half_squads for u in units if u.side == US and not u.lost), had


def wiped_out(state: State) -> list[str]:
    return [side for side in SIDES if not any(unit.is_infantry for unit in state.force(side))]


def outcome(scenario: TarawaScenario, state: State) -> Outcome | None:
    if state.stage is not Stage.OVER:
        return None
    if len(gone := wiped_out(state)) == 1:
        return Outcome((enemy_of(gone[0]),), BY_ANNIHILATION)
    if (terms := scenario.victory.points) and state.points is not UNSET:
        return _on_points(state.points, terms.major_victory)
    return _on_objectives(scenario, state)


def _on_points(points: Mapping[str, int], major: int) -> Outcome:
    if not (lead := points[US] - points[JAPAN]):
        return Outcome((), "on points")
    grade = "major" if abs(lead) >= major else "minor"
    return Outcome((US if lead > 0 else JAPAN,), f"a {grade} victory on points")


def _on_objectives(scenario: TarawaScenario, state: State) -> Outcome:
    terms, taken = scenario.victory, held(state.holders)[US]
    lost, had = marine_losses(scenario, state.units)
    is_bled = 100 * lost > terms.heavy_losses_percent * had
    steps = taken - terms.held_for_a_draw - is_bled
    why = f"the Marines hold {taken} of {len(terms.objectives)} objectives"
    why += ", at too high a price" if is_bled else ""
    if steps == 0:
        return Outcome((), f"as {why}")
    grade = "major" if abs(steps) >= _MAJOR else "minor"
    return Outcome((US if steps > 0 else JAPAN,), f"a {grade} victory: {why}")


def losses(island: Island, state: State) -> Iterator[tuple[str, str]]:
    """Each lost unit's side and first kind, since most squads are half-squads when they die."""
    musters = (*island.scenario.marines, *island.scenario.garrison)
    kinds = {each.name: island.scenario.types[each.type].kind.value for each in musters}
    return ((unit.side, kinds[unit.name]) for unit in state.units if unit.lost)
