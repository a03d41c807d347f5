"""The computer player. It reads one side's view, as a person would."""

from collections.abc import Callable, Sequence
from random import Random

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.games.samar.model.orders import (
    CANCELLED,
    NEAREST,
    Answer,
    Launch,
    Move,
    Signal,
    TorpedoOrder,
    Verb,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Ship, nearest
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box, Kind
from pbem.games.samar.orders.form import keys_for
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.view import Known

_SET_UPS_CONSIDERED = 12


def advise(roster: Roster, known: Known, rng: Random) -> Orders:
    if known.round == 0:
        return {setup.SET_UP: _set_up(roster, known.side, rng)}
    doctrine: Callable[[Roster, Known, Sequence[Ship]], Signal]
    doctrine = _as_sprague if known.side == ALLIES else _as_kurita
    groups = {}
    for name in dict.fromkeys(ship.group for ship in known.ours):
        ships = [ship for ship in known.ours if ship.group == name]
        signal = plain(doctrine(roster, known, ships).over(CANCELLED))
        groups[name] = {key: signal[key] for key in keys_for(roster, ships)}
    air = {"air": _air(known)} if known.command.flights else {}
    return {**air, "groups": groups, "ships": None}


def _set_up(roster: Roster, side: str, rng: Random) -> dict[str, str]:
    """The nearest to the enemy of a few drawn at random, so that it cannot be foreseen."""
    starts = roster.scenario.start_hexes
    enemy = next(starts[group.starts[0]] for group in roster.scenario.groups if group.side != side)
    drawn = rng.choices(setup.legal_set_ups(roster, side), k=_SET_UPS_CONSIDERED)
    return dict(min(drawn, key=lambda each: sum(starts[s].distance(enemy) for s in each.values())))


def _as_sprague(roster: Roster, known: Known, ships: Sequence[Ship]) -> Signal:
    """Run the carriers, and make smoke. Charge with torpedoes, then fall back on the carriers.

    The destroyers charge at once. The escorts keep close until the enemy is nearly in reach.
    """
    leader, reach = ships[0], roster.scenario.fire.torpedo_reach(ALLIES)
    if leader.kind is Kind.CARRIER:
        soft = _among(known.theirs, Kind.DESTROYER, Kind.LIGHT_CRUISER)
        return Signal(Move(Verb.FLEE), targets=soft, exit=Answer.YES)
    carriers = _carriers(known)
    cover = Move(Verb.SCREEN, carriers[0].group) if carriers else Move(Verb.FLEE)
    heavy = _among(known.theirs, Kind.HEAVY_CRUISER, Kind.BATTLESHIP, Kind.LIGHT_CRUISER)
    quarry = heavy if any(ship.has_torpedoes for ship in ships) else ()
    is_destroyer = leader.kind is Kind.DESTROYER
    is_close = leader.at.distance(nearest(known.theirs, leader.at).at) <= reach + 1
    torpedoes = TorpedoOrder(Launch.WITHIN, reach)
    if quarry and (is_destroyer or is_close):
        return Signal(Move(Verb.CHASE, quarry[0]), reach, Answer.YES, quarry, torpedoes, cover)
    return Signal(cover, 1 if is_destroyer else 0, Answer.YES, quarry, torpedoes)


def _air(known: Known) -> dict[str, str]:
    """One flight for each of the ships that will soonest bring most guns to bear."""

    def threat(ship: Ship) -> int:
        gap = ship.at.distance(nearest(_carriers(known) or known.ours, ship.at).at)
        return 2 * ship.boxes[Box.SECONDARY] + ship.speed - gap

    threats = sorted(known.theirs, key=threat, reverse=True)
    best_first = sorted(known.command.flights, key=lambda flight: -flight.roll)
    return {flight.name: threats[at % len(threats)].name for at, flight in enumerate(best_first)}


def _as_kurita(roster: Roster, known: Known, ships: Sequence[Ship]) -> Signal:
    """Send everything fast to cut the carriers off, and drive them on with the battleships."""
    targets = _among(known.theirs, Kind.CARRIER)
    quarry = targets[0] if targets else NEAREST
    if ships[0].kind is Kind.BATTLESHIP:
        return Signal(Move(Verb.CHASE, quarry), targets=targets)
    torpedoes = TorpedoOrder(Launch.WITHIN, roster.scenario.fire.torpedo_reach(JAPAN))
    return Signal(Move(Verb.CUT_OFF, quarry), targets=targets, torpedoes=torpedoes)


def _carriers(known: Known) -> list[Ship]:
    return [ship for ship in known.ours if ship.kind is Kind.CARRIER]


def _among(ships: Sequence[Ship], *kinds: Kind) -> tuple[str, ...]:
    """The words for those of these kinds that are still there."""
    return tuple(kind.plural for kind in kinds if any(ship.kind is kind for ship in ships))
