"""Orders that did less than their forecast, and why.

The forecast is made again from how things stood at the start. A ship that merely steered another
way, because the enemy moved, has done as she was told.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine.orders.fields import typed
from pbem.engine.prose import capitalised, listed
from pbem.games.samar.model.events import AirAttack, Evaded, Hindered, Hindrance, Salvo, TurnedAway
from pbem.games.samar.model.orders import SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Fate, Ship
from pbem.games.samar.model.tables import ALLIES, Box
from pbem.games.samar.orders.rehearsal import rehearse
from pbem.games.samar.report.history import moves_of, results_in, scattered, ships_at_start
from pbem.games.samar.report.losses import flights_named
from pbem.games.samar.report.voice import Voice
from pbem.games.samar.rules.view import SamarView

_DELAYS = {
    Hindrance.WAITED: "under orders to wait for slower ships (SA-B2)",
    Hindrance.LOST_MOVE: "having lost a move in parting company (SA-B2)",
    Hindrance.HEX_FULL: "finding the hex ahead full (SA-B3)",
}
_DIVERSIONS = {
    Hindrance.SWITCHED: "turned to the order for after launch, with no torpedoes left (SA-B4)",
    Hindrance.OBJECT_GONE: "changed course, as the ship named in the order had left play (SA-B4)",
}
_CHECKS = {
    Hindrance.SILENT: "having to check fire while dodging aircraft (SA-12)",
    Hindrance.BRIDGE_OUT: "having to check fire after a hit on the bridge (SA-B10)",
    Hindrance.NO_SIGHT: "with smoke or rain in the way (SA-30, SA-33)",
}


def setbacks(roster: Roster, view: SamarView) -> Iterator[str]:
    """Ships that fell short in the same way share a sentence."""
    orders = typed(view.orders or {}, SideOrders)
    if not (view.events and orders.groups):
        return
    downed = [run for run in view.happened(AirAttack) if not run.steps_left]
    if downed and view.side == ALLIES:
        targets = listed(dict.fromkeys(run.target for run in downed))
        yield f"Flak stopped our {flights_named(downed)} from attacking their {targets} (SA-G2)."
    comparison, found = _Comparison(roster, view, orders), dict[str, list[str]]()
    for ship in view.known.ships:
        for text in comparison.shortfalls(ship):
            found.setdefault(text, []).append(ship.name)
    for text, names in found.items():
        yield f"{capitalised(Voice(roster, view.side).ships(names))} {text}."


class _Comparison:
    def __init__(self, roster: Roster, view: SamarView, orders: SideOrders) -> None:
        self.view, known = view, view.known
        self.before = {ship.name: ship for ship in ships_at_start(view)}
        cycle = (known.cycle or len(roster.scenario.cycles)) - 1 if roster.by_cycle else 0
        start = replace(
            known,
            round=known.round if known.cycle else known.round - 1,
            cycle=cycle,
            ships=tuple(self.before.values()),
            command=replace(known.command, detached=()),
        )
        self.forecast = rehearse(roster, start, orders)
        self.hindered = {(event.ship, event.cause) for event in view.happened(Hindered)}
        self.stopped = {hit.ship for _, hit in results_in(view.events) if hit.stopped}
        self.dodged = {event.target for event in view.happened(Evaded) if event.result}
        self.dodged.update(scattered(view))
        self.turned = {name for event in view.happened(TurnedAway) for name in event.ships}
        self.launched = {s.ship for s in view.happened(Salvo) if s.weapon is Box.TORPEDO}

    def shortfalls(self, ship: Ship) -> Iterator[str]:
        if ship.name not in self.forecast.tracks:
            return
        is_short = len(moves_of(self.view, ship)) < len(self.forecast.tracks[ship.name])
        kept_torpedoes = ship.name in self.forecast.launches and ship.name not in self.launched
        if ship.fate in (Fate.SUNK, Fate.FLED):
            gone = "sank" if ship.fate is Fate.SUNK else "fled"
            if kept_torpedoes or is_short:
                yield f"{gone} before {'launching' if kept_torpedoes else 'finishing the move'}"
            return
        if is_short and (cause := self._delay(ship)):
            yield f"fell behind the forecast, {cause}"
        if kept_torpedoes:
            yield f"launched no torpedoes, {self._why_no_launch(ship)}"
        for hindrance, text in _DIVERSIONS.items():
            is_foreseen = ship.name in self.forecast.hindered(hindrance)
            is_as_ordered = hindrance is Hindrance.SWITCHED and ship.name in self.launched
            if (ship.name, hindrance) in self.hindered and not (is_foreseen or is_as_ordered):
                yield text

    def _delay(self, ship: Ship) -> str:
        if ship.name in self.stopped:
            return "dead in the water after a hit (SA-B12)"
        before = self.before[ship.name]
        causes = {
            "dodging aircraft (SA-12)": ship.name in self.dodged,
            "turning from torpedoes (SA-B14)": ship.name in self.turned,
            "damage (SA-B11)": replace(ship, evading=before.evading).speed < before.speed,
        }
        if any(causes.values()):
            return f"slowed by {listed(cause for cause in causes if causes[cause])}"
        return self._told(ship, _DELAYS)

    def _why_no_launch(self, ship: Ship) -> str:
        if not ship.boxes[Box.TORPEDO]:
            return "the tubes being wrecked"
        return self._told(ship, _CHECKS) or "as no target came within the range ordered"

    def _told(self, ship: Ship, texts: dict[Hindrance, str]) -> str:
        return next((texts[cause] for cause in texts if (ship.name, cause) in self.hindered), "")
