"""The score, and who has won (SA-B13, SA-B17)."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.prose import counted
from pbem.engine.view import Outcome
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import End, Fate, Ship, State, fleet
from pbem.games.samar.model.tables import ALLIES, JAPAN, SIDES, Ending, Kind


def score(roster: Roster, ships: Sequence[Ship]) -> dict[str, int]:
    points = dict.fromkeys(SIDES, 0)
    for ship in ships:
        points[enemy_of(ship.side)] += points_for(roster, ship)
    return points


def points_for(roster: Roster, ship: Ship) -> int:
    whole, lost = roster.design[ship.name].points, ship.hull_lost
    if ship.fate is Fate.SUNK:
        return whole
    if roster.scenario.ending.cripples_score_half and 2 * lost >= ship.full_hull:
        return max(lost, whole // 2)
    return lost


def japans_lead(roster: Roster, ships: Sequence[Ship]) -> int:
    points = score(roster, ships)
    return points[JAPAN] - points[ALLIES]


def carriers_sunk(ships: Iterable[Ship]) -> int:
    return sum(ship.kind is Kind.CARRIER and ship.fate is Fate.SUNK for ship in ships)


def lead_to_win(ending: Ending, rounds: int) -> int:
    return ending.lead_to_win[rounds - 1] if ending.lead_to_win else 1


def rounds_had(ending: Ending, ships: Sequence[Ship], fought: int, end: End | None) -> int:
    """Time that Japan threw away, by losing its nerve or leaving the sea, counts against it."""
    if end is End.LOST_NERVE:
        return fought + 1
    return ending.last_round if end is End.EMPTY_SEA and not fleet(ships, JAPAN) else fought


def outcome(roster: Roster, state: State) -> Outcome | None:
    if state.end is None:
        return None
    ending, sunk = roster.scenario.ending, carriers_sunk(state.ships)
    carriers = counted(sunk, "carrier")
    if sunk < ending.carriers_to_sink:
        return Outcome((ALLIES,), f"for the loss of {carriers if sunk else 'no carrier'}")
    needed = lead_to_win(ending, rounds_had(ending, state.ships, state.round, state.end))
    margin = japans_lead(roster, state.ships) - needed
    if ending.lead_to_win:
        grade = "decisively" if abs(margin) >= ending.decisive_margin else "narrowly"
        winner = JAPAN if margin >= 0 else ALLIES
        return Outcome((winner,), f"{grade}, after {counted(state.round, 'round')}")
    if margin >= 0:
        return Outcome((JAPAN,), f"by sinking {carriers}")
    return Outcome((ALLIES,), f"on points, despite losing {carriers}")


def losses(roster: Roster, state: State) -> Iterator[tuple[str, str]]:
    return ((ship.side, ship.kind) for ship in state.ships if ship.fate is Fate.SUNK)
