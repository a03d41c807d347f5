"""Victory points, and the end of the game (AT-52 to AT-58)."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.view import Outcome
from pbem.games.atlantic.model.scenario import AtlanticScenario
from pbem.games.atlantic.model.state import State, Tally
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre


def points(scenario: AtlanticScenario, delivered: int, american_oil: int) -> tuple[int, int]:
    """The Allies' and the Axis's for one turn."""
    par, most = scenario.victory.par, scenario.victory.most_points
    oil_lost = scenario.american_oil.count - american_oil
    return min(most, max(0, delivered - par)), min(most, max(0, par - delivered)) + oil_lost


def score(theatre: Theatre, history: Sequence[Tally]) -> dict[str, int]:
    """Each side has its alliance's total."""
    totals = {
        Alliance.ALLIES: sum(tally.allied_points for tally in history),
        Alliance.AXIS: sum(tally.axis_points for tally in history),
    }
    return {side: totals[theatre.alliance_of(side)] for side in theatre.scenario.side_ids}


def net(history: Iterable[Tally]) -> int:
    return sum(tally.allied_points - tally.axis_points for tally in history)


def outcome(theatre: Theatre, history: Sequence[Tally]) -> Outcome | None:
    marks, score = theatre.scenario.victory, net(history)
    if score >= marks.allied_major:
        return Outcome(theatre.sides_of(Alliance.ALLIES), "a major victory")
    if score <= marks.axis_major:
        return Outcome(theatre.sides_of(Alliance.AXIS), "a major victory")
    if len(history) < theatre.scenario.calendar.turns:
        return None
    if score >= marks.allied_minor:
        return Outcome(theatre.sides_of(Alliance.ALLIES), "a minor victory")
    if score <= marks.axis_minor:
        return Outcome(theatre.sides_of(Alliance.AXIS), "a minor victory")
    return Outcome((), "on points")


def losses(theatre: Theatre, state: State) -> Iterator[tuple[str, str]]:
    for power, lost in state.losses.items():
        for kind, number in lost.items():
            yield from [(theatre.scenario.players[power], kind)] * number
