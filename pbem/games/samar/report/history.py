"""What a view's events say of each ship: her hits, her track, and how she stood before them."""

from collections.abc import Iterable

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import (
    AirAttack,
    Exited,
    Hit,
    Moved,
    NerveTested,
    RestartTried,
    Salvo,
    SamarEvent,
    Scattered,
    TurnedAway,
)
from pbem.games.samar.model.state import Engines, Fate, Ship
from pbem.games.samar.model.tables import Box
from pbem.games.samar.rules.view import SamarView

Attack = Salvo | AirAttack


def hits_in(events: Iterable[SamarEvent]) -> list[Hit]:
    return [hit for event in events if isinstance(event, Attack) for hit in event.hits]


def results_in(events: Iterable[SamarEvent]) -> list[tuple[Attack, Hit]]:
    """Every roll for damage, criticals too, with the attack that caused it."""
    attacks = [event for event in events if isinstance(event, Attack)]
    return [(one, each) for one in attacks for hit in one.hits for each in hit.with_critical()]


def departures(events: Iterable[SamarEvent]) -> dict[str, int]:
    """The impulse in which each ship sank, fled or exited."""
    left = {}
    for event in events:
        if isinstance(event, Exited) or (isinstance(event, NerveTested) and event.roll.success):
            left[event.ship] = event.impulse
        left |= {hit.ship: event.impulse for _, hit in results_in([event]) if hit.sank}
    return left


def moves_of(view: SamarView, ship: Ship) -> list[Moved]:
    return [move for move in view.happened(Moved) if ship.name in move.ships]


def start_of(view: SamarView, ship: Ship) -> Hex:
    return next((move.start for move in moves_of(view, ship)), ship.at)


def scattered(view: SamarView) -> list[str]:
    return [name for event in view.happened(Scattered) for name in event.ships]


def ships_at_start(view: SamarView) -> list[Ship]:
    """As they stood when the orders were given, but for the headings of those that turned."""
    ships = {ship.name: ship.copy() for ship in view.known.ships}
    for ship in ships.values():
        ship.at = start_of(view, ship)
    for name in departures(view.events):
        ships[name].fate = Fate.IN_PLAY
    for restart in view.happened(RestartTried):
        ships[restart.ship].engines = Engines.STOPPED
    for salvo in view.happened(Salvo):
        ships[salvo.ship].loaded |= salvo.weapon is Box.TORPEDO
    for name in (*(run.target for run in view.happened(AirAttack)), *scattered(view)):
        ships[name].evading = ships[name].silent_until = 0
    for ship in (ships[name] for event in view.happened(TurnedAway) for name in event.ships):
        ship.turning_away = (ship.turning_away or ())[:-1]
    for _, hit in results_in(view.events):
        ship = ships[hit.ship]
        ship.speed_lost -= hit.speed
        if hit.lost:
            ship.boxes[hit.lost] += hit.boxes
        if hit.stopped:
            ship.engines = Engines.RUNNING
        if hit.bridge:
            ship.bridge_out = ship.bridge_out[:-1]
    return list(ships.values())
