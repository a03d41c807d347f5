"""The five ways to win, and the turn limit (SO-4 to SO-9, SO-G16)."""

from collections.abc import Iterable, Iterator

from pbem.engine.view import Outcome
from pbem.games.solomons.model.scenario import ALLIES, ENEMY, JAPAN, SIDES, Base
from pbem.games.solomons.model.state import Loss, State
from pbem.games.solomons.model.theatre import Islands, Theatre
from pbem.games.solomons.rules.turn import Turn
from pbem.games.solomons.rules.view import Known


def score_islands(turn: Turn) -> None:
    """SO-V1."""
    for side in (score := turn.state.score or {}):
        score[side] += worth_held(turn.theatre, turn.state.islands, side)


def worth_held(theatre: Theatre, islands: Islands, side: str) -> int:
    """What the side scores in a turn."""
    worth = theatre.scenario.victory.worth
    return sum(worth[name] for name in worth if islands[name].is_secure(side))


def score_of(position: State | Known) -> dict[str, int]:
    """A scenario that gives islands no worth goes by the sectors held now."""
    return dict(position.score or {side: sectors_held(position.islands, side) for side in SIDES})


def check_victory(turn: Turn) -> None:
    state, theatre = turn.state, turn.theatre
    foothold = state.islands[turn.scenario.victory.foothold]
    present = ALLIES in foothold.troops or foothold.holder == ALLIES
    state.foothold_turns = state.foothold_turns + 1 if present else 0
    wins = dict(_wins(theatre, state))
    if len(wins) > 1:
        state.outcome = Outcome((), "because both sides won at once")
    elif wins:
        state.outcome = Outcome(tuple(wins), *wins.values())
    elif turn.number >= turn.scenario.turn_limit:
        state.outcome = _at_the_limit(theatre, state)


def sectors_held(islands: Islands, side: str) -> int:
    return sum(island.is_secure(side) for island in islands.values())


def capital_ships_lost(theatre: Theatre, sunk: Iterable[Loss], side: str) -> int:
    """Of the Allies', only the American count (SO-G13)."""
    cards = (theatre.cards[loss.card] for loss in sunk if loss.side == side)
    return sum(card.capital and card.american for card in cards)


def points_sunk(theatre: Theatre, sunk: Iterable[Loss], by: str) -> int:
    return sum(theatre.cards[loss.card].cost for loss in sunk if loss.side == ENEMY[by])


def _wins(theatre: Theatre, state: State) -> Iterator[tuple[str, str]]:
    terms = theatre.scenario.victory
    solomons = {name for name, site in theatre.sites.items() if site.solomon}
    has_airfield = Base.AIRFIELD in state.islands[terms.prize].bases

    def holds(side: str, names: Iterable[str]) -> bool:
        return all(state.islands[name].is_secure(side) for name in names)

    def lost(side: str) -> int:
        return capital_ships_lost(theatre, state.sunk, side)

    if state.foothold_turns >= terms.foothold_turns and holds(ALLIES, solomons - {terms.foothold}):
        yield ALLIES, f"by taking the Solomons, with a foothold on {terms.foothold}"
    fleet_broken = lost(JAPAN) >= terms.japanese_capital_ships
    if fleet_broken and has_airfield and holds(ALLIES, (terms.prize, *terms.southern_islands)):
        yield ALLIES, "by breaking the Japanese fleet and securing the southern Solomons"
    if has_airfield and holds(JAPAN, solomons):
        yield JAPAN, f"by taking the Solomons, with an airfield on {terms.prize}"
    if holds(JAPAN, (terms.outpost, terms.prize)):
        yield JAPAN, f"by holding {terms.outpost} and {terms.prize}"
    if lost(ALLIES) >= terms.american_capital_ships and not lost(JAPAN):
        yield JAPAN, "by breaking the American fleet without losing a capital ship"


def _at_the_limit(theatre: Theatre, state: State) -> Outcome:
    basis = "islands held over time" if state.score else "sectors held"
    sunk = {side: points_sunk(theatre, state.sunk, side) for side in SIDES}
    for tally, what in ((score_of(state), basis), (sunk, "points sunk")):
        if tally[ALLIES] != tally[JAPAN]:
            winner = max(SIDES, key=tally.__getitem__)
            margin = f"{tally[winner]} to {tally[ENEMY[winner]]}"
            return Outcome((winner,), f"at the turn limit, on {what}, {margin}")
    return Outcome((), "at the turn limit")


def losses(theatre: Theatre, state: State) -> Iterator[tuple[str, str]]:
    for loss in state.sunk:
        yield loss.side, theatre.catalogue[loss.side][loss.name or loss.card].kind
