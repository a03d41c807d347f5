"""Each order beside what came of it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Table
from pbem.engine.orders.fields import typed
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import (
    AirAttack,
    Evaded,
    Hindered,
    Hindrance,
    Moved,
    Salvo,
    SmokeLaid,
)
from pbem.games.samar.model.orders import NEAREST, NO_SIGNAL, SideOrders, Signal
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Fate, Ship, stacks
from pbem.games.samar.model.tables import Box
from pbem.games.samar.orders.wording import called, hexes, signalled
from pbem.games.samar.rules.view import SamarView

_HINDRANCES = {
    Hindrance.LEFT: "parted company (SA-B2)",
    Hindrance.LEFT_EVADING: "dropped out, dodging aircraft (SA-17)",
    Hindrance.LOST_MOVE: "lost a move in parting company (SA-B2)",
    Hindrance.WAITED: "waited for slower ships (SA-B2)",
    Hindrance.HEX_FULL: "found the best hex full (SA-B3)",
    Hindrance.OBJECT_GONE: "lost the object of the order, and took the next best (SA-B4)",
    Hindrance.SWITCHED: "turned to the order for after launch",
    Hindrance.SILENT: "had to check fire while dodging aircraft (SA-12)",
    Hindrance.BRIDGE_OUT: "had to check fire after a hit on the bridge (SA-B10)",
    Hindrance.TURNING_AWAY: "made no headway while turning from torpedoes (SA-B14)",
    Hindrance.NO_SIGHT: "had shots blocked by smoke or rain (SA-30, SA-33)",
    Hindrance.IN_SIGHT: "had the enemy too near to exit (SA-31)",
    Hindrance.ADRIFT: "could not exit without a tow (SA-31)",
}


def orders_table(roster: Roster, view: SamarView) -> Table:
    orders = typed(view.orders or {}, SideOrders)
    rows = [(name, f"start in {start}", "Done.") for name, start in sorted(orders.set_up.items())]
    rows += _flights(view, orders.air)
    own = {name: signal for name, signal in orders.ships.items() if signal != NO_SIGNAL}
    for group in roster.groups(view.side):
        ships = [s for s in view.known.ships if s.group == group.name and s.name in orders.ships]
        if ships:
            general = orders.groups[group.name]
            rest = [ship for ship in ships if ship.name not in own]
            told = _result(roster, view, rest, general) if rest else "Each had her own orders."
            rows.append((group.name, signalled(general), told))
        for ship in ships:
            if signal := own.get(ship.name):
                told = _result(roster, view, [ship], signal.over(general))
                rows.append((ship.name, signalled(signal, own=True), told))
    return Table("Your orders", ("To", "Order", "What came of it"), tuple(rows))


def _flights(view: SamarView, ordered: dict[str, str | None]) -> Iterator[tuple[str, str, str]]:
    results = {event.flight: event.result for event in view.happened(Evaded)}
    for run in view.happened(AirAttack) if ordered else ():
        result = results.get(run.flight)
        effect = f"cost her up to {result.slowed} speed" if result else "did not turn her"
        bombs = f"scored {counted(len(run.hits), 'hit')} and " if run.hits else ""
        told = f"{bombs}{effect}" if run.steps_left else "was shot down"
        aim = ordered.get(run.flight) or NEAREST
        order = f"attack {'the ' * (aim == NEAREST)}{aim}"
        yield run.flight, order, f"Went for their {run.target}, and {told.replace('up to 1', '1')}."


def _result(roster: Roster, view: SamarView, ships: Sequence[Ship], signal: Signal) -> str:
    names = {ship.name for ship in ships}

    def who(some: Sequence[str]) -> str:
        return (
            "" if len(names) == 1 else "all " if set(some) == names else f"{called(roster, some)} "
        )

    sentences = [_voyage(view, ships), *_fighting(view, ships, signal)]
    hindered = [event for event in _worth_telling(view) if event.ship in names]
    for cause, text in _HINDRANCES.items():
        if some := list(dict.fromkeys(event.ship for event in hindered if event.cause is cause)):
            sentences.append(who(some) + text)
    for fate in (Fate.SUNK, Fate.FLED, Fate.EXITED):
        if some := [ship.name for ship in ships if ship.fate is fate]:
            sentences.append(who(some) + ("sank" if fate is Fate.SUNK else fate.value))
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences)


def _worth_telling(view: SamarView) -> list[Hindered]:
    """A parting that cost nothing is no news if the ship ends up with her group."""
    events = view.happened(Hindered)
    parted = {event.ship for event in events if event.cause is Hindrance.LEFT}
    rejoined: set[str] = set()
    for stack in stacks(view.known.ours):
        names = {ship.name for ship in stack}
        if names - parted or len(stack) == sum(s.group == stack[0].group for s in view.known.ours):
            rejoined |= names
    return [e for e in events if e.cause is not Hindrance.LEFT or e.ship not in rejoined]


def _voyage(view: SamarView, ships: Sequence[Ship]) -> str:
    steps = Counter(name for move in view.happened(Moved) for name in move.ships)
    farthest = max(steps[ship.name] for ship in ships)
    ends = listed(dict.fromkeys(hex_name(ship.at) for ship in ships))
    some = "up to " if any(steps[ship.name] != farthest for ship in ships) else ""
    return f"moved {some}{hexes(farthest)}, to {ends}" if farthest else f"stayed in {ends}"


def _fighting(view: SamarView, ships: Sequence[Ship], signal: Signal) -> Iterator[str]:
    names = {ship.name for ship in ships}
    if smoked := sum(not names.isdisjoint(laid.ships) for laid in view.happened(SmokeLaid)):
        yield f"made smoke in {counted(smoked, 'cycle')}"
    salvoes = [salvo for salvo in view.happened(Salvo) if salvo.ship in names]
    guns = [salvo for salvo in salvoes if salvo.weapon is not Box.TORPEDO]
    spreads = [salvo for salvo in salvoes if salvo.weapon is Box.TORPEDO]
    for did, some in (("fired on", guns), ("launched at", spreads)):
        if some:
            targets = listed(dict.fromkeys(salvo.target for salvo in some))
            hits = sum(len(salvo.hits) for salvo in some)
            yield f"{did} their {targets}: {counted(hits, 'hit') if hits else 'no hits'}"
    if not guns:
        yield "fired no guns"
    wanted = signal.torpedoes.range if signal.torpedoes else None
    if wanted is not None and not spreads and any(ship.has_torpedoes for ship in ships):
        at = " at a listed target" if signal.targets else ""
        yield f"had no torpedo shot{at} within {hexes(wanted)}"
