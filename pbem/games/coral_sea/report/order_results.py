"""Each order beside what came of it."""

from collections.abc import Iterator

from msgspec import UNSET

from pbem.engine.briefing import Table
from pbem.engine.orders.fields import typed
from pbem.engine.prose import capitalised, listed
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ControlChecked,
    Dogfight,
    Harm,
    MissionEnded,
    Moved,
    NightMove,
    OrderResult,
    Reason,
    Result,
    Scored,
    Sortie,
)
from pbem.games.coral_sea.model.orders import (
    AirOrders,
    ForceOrders,
    Intercept,
    SideOrders,
    area_named,
)
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.tables import MissionKind
from pbem.games.coral_sea.orders.wording import the, within
from pbem.games.coral_sea.rules.control import can_hold
from pbem.games.coral_sea.rules.view import CoralSeaView, phases_played

_OUTCOMES = {
    Result.REGROUPED: "Regrouped.",
    Result.DISSOLVED: "Its ships joined other forces.",
    Result.STAFF_ORDER: "Your staff told it to {place}, for the mission (CS-49).",
    Result.STAYED_IN_PORT: "Stayed at {place}.",
    Result.ON_STANDBY: "Went on Standby {within}.",
    Result.PAST_HALF: "Reached {the}, too far for Standby (CS-12).",
    Result.WITHDREW: "Withdrew from battle {within}, and made for port (CS-34).",
    Result.SUNK: "Was sunk {within}.",
    Result.EXPOSED: "Was exposed {within}, and sent back to port (CS-F4).",
    Result.PUT_AWAY: "Met nobody, and was withdrawn (CS-56).",
    Result.INTERCEPTED: "Intercepted {place}.",
    Result.DRAWN_OFF: "Went for a dummy {within} (CS-F3).",
    Result.NOTHING_TO_INTERCEPT: "Had nothing to intercept.",
    Result.ATTACKED: "Attacked {place}.",
    Result.FOUGHT: "Was in action {within}.",
    Result.FEINTED: "Feinted {within}.",
    Result.NO_TARGET: "Found no enemy within reach among its targets (CS-13).",
    Result.TARGET_GONE: "Found nothing left to attack at {place}.",
    Result.RELOADING: "Had fired its one salvo of the phase, so could not attack (CS-33).",
    Result.NO_AIRCRAFT: "Had no aircraft left to raid {place}.",
    Result.DEFENDED: "Kept to its defend mission, with no target in its own area (CS-52).",
    Result.GROUNDED: "Could not fly (CS-40).",
    Result.STOOD_DOWN: "Stayed on the ground.",
    Result.OUT_OF_ACTION: "Is destroyed, so did not fly.",
    Result.ON_STATION: "Stayed on station.",
    Result.CANNOT_STAY: "Could not stay {within} (CS-16).",
    Result.RETURNED: "Returned to {place}.",
    Result.PORT_WRECKED: "Found the port of {place} wrecked (CS-40).",
    Result.CUT_SHORT: "The game ended before it could do more (CS-7).",
    Result.FOUND_NOTHING: "Found nothing to attack {within} (CS-77).",
    Result.HIT_FIRST: "Was hit before it could launch its strike (CS-78).",
    Result.DREW_A_STRIKE: "Drew an enemy strike {within} (CS-79).",
    Result.SEARCHED: "Searched {the}.",
}
_SETBACKS = (
    *(Result.WITHDREW, Result.SUNK, Result.EXPOSED, Result.PORT_WRECKED),
    *(Result.NO_TARGET, Result.TARGET_GONE, Result.RELOADING, Result.NO_AIRCRAFT),
    Result.HIT_FIRST,
)
_SETBACKS_TO_A_STRIKE = (Result.GROUNDED, Result.DRAWN_OFF)
_WHY_A_MISSION_FAILS = {
    MissionKind.AIRSTRIKE: "no bomber reached the base",
    MissionKind.DEFEND: "our ships did not have its waters to themselves",
    MissionKind.CLAIM: "we took no such area",
}


def orders_table(view: CoralSeaView) -> Table:
    orders = typed(view.orders or {"forces": {}}, SideOrders)
    asked = {name: _force_order(given) for name, given in orders.forces.items()}
    asked |= {name: _air_order(given) for name, given in orders.air.items()}
    outcomes: dict[str, list[str]] = {}
    for event in view.happened(OrderResult):
        outcomes.setdefault(event.unit, []).append(_outcome(event))
    for name, why, _ in _areas_not_held(view):
        outcomes[name].append(capitalised(why))
    asked |= {name: "disband" for name in outcomes if name not in asked}
    rows = [
        (name, capitalised(order), " ".join(dict.fromkeys(outcomes[name])))
        for name, order in asked.items()
        if name in outcomes
    ]
    rows += _side_orders(view, orders)
    return Table("Your orders", ("Unit", "Ordered", "Outcome"), tuple(rows))


def setbacks(view: CoralSeaView) -> Iterator[str]:
    """A forecast supposes no enemy, so whatever the enemy did to stop an order is one of these."""
    orders = typed(view.orders or {"forces": {}}, SideOrders)
    for event in dict.fromkeys(view.happened(OrderResult)):
        given = orders.forces.get(event.unit, ForceOrders())
        had_strike = given.attack or orders.air.get(event.unit, AirOrders()).strike
        if event.result is Result.SUNK and not (given.sail or given.attack):
            continue
        if event.result in _SETBACKS or (had_strike and event.result in _SETBACKS_TO_A_STRIKE):
            outcome = _outcome(event)
            yield f"{event.unit} {outcome[0].lower()}{outcome[1:]}"
    for event in view.happened(OrderResult):
        flew = any(event.unit in sortie.units for sortie in view.happened(Sortie))
        if event.result is Result.FOUND_NOTHING and not flew:
            yield f"{event.unit} found nothing to attack {within(event.where)} (CS-77)."
    for duel in view.happened(Dogfight):
        if duel.harm is not Harm.NONE and orders.air.get(duel.victim, AirOrders()).strike:
            yield f"{duel.victim} was stopped by fighters on the way to its target (CS-24)."
    for ended in view.happened(MissionEnded):
        if not ended.flown:
            why = _WHY_A_MISSION_FAILS[ended.mission.kind]
            yield f"Our mission, to {ended.mission}, failed: {why} (CS-49)."
    for name, why, was_forecast in _areas_not_held(view):
        if was_forecast:
            yield f"{name} {why}"


def _outcome(event: OrderResult) -> str:
    places = {"place": event.where, "the": the(event.where), "within": within(event.where)}
    return _OUTCOMES[event.result].format(**places)


def _areas_not_held(view: CoralSeaView) -> Iterator[tuple[str, str, bool]]:
    """Each force on Standby in an area that we did not get: why, and whether it could hope to."""
    results = view.happened(OrderResult)
    stood = {e.unit: e.where for e in results if e.result is Result.ON_STANDBY}
    stood |= {m.name: m.route[-1] for m in view.happened(Moved) if m.to_attack and m.name in stood}
    left = {
        e.unit for e in results if e.result in (Result.WITHDREW, Result.EXPOSED, Result.PUT_AWAY)
    }
    if view.known.reports is not UNSET:
        left |= {e.unit for e in results if e.result is Result.RETURNED}
    checks = {each.area: each for each in view.happened(ControlChecked)}
    parties = [party for began in view.happened(ActionBegan) for party in began.parties]
    with_carriers = {p.name for p in parties if any(s.kind.carries_aircraft for s in p.ships)}
    for force in view.known.forces:
        check = checks.get(stood.get(force.name, ""))
        if not check or check.after == view.side or force.name in left or not force.is_real_surface:
            continue
        was_held = check.before == view.side
        failed = f"did not {'keep' if was_held else 'claim'} {the(check.area)}"
        if can_hold(force, phase=phases_played(view), already_held=was_held):
            yield force.name, f"{failed}, since enemy ships were there too (CS-43).", True
        elif force.name in with_carriers:
            yield force.name, f"{failed}, since it had lost its carriers (CS-44).", True
        else:
            yield force.name, f"{failed}, since that takes a carrier (CS-44).", False


def _force_order(orders: ForceOrders) -> str:
    steps = [f"sail {', '.join(orders.sail)}" if orders.sail else "hold"]
    if target := area_named(orders.target):
        steps.insert(0, f"attack {target}")
    if searched := or_empty(orders.search):
        steps.append(f"search {listed(searched)}")
    if orders.attack:
        steps.append(f"attack {listed(orders.attack, 'or')}")
    if orders.then.port:
        steps.append(f"return to {orders.then.port}")
    return "; ".join(steps)


def _air_order(orders: AirOrders) -> str:
    if orders.target is not UNSET:
        searching = f"search {orders.search}" if orders.search else "stand down"
        return f"strike {orders.target}" if orders.target else searching
    if orders.strike:
        return f"strike {listed(orders.strike, 'or')}"
    return "stand down" if orders.intercept is Intercept.NEVER else f"intercept {orders.intercept}"


def _side_orders(view: CoralSeaView, orders: SideOrders) -> Iterator[tuple[str, str, str]]:
    cut_short = _OUTCOMES[Result.CUT_SHORT]
    paid = {(e.reason, e.subject): e.points for e in view.happened(Scored)}
    for reason, verb, names in (
        (Reason.REPAIR, "Repair", orders.repair),
        (Reason.REPLACEMENT, "Replace", orders.replace),
    ):
        for name in names:
            done = (reason, name) in paid
            yield name, verb, f"Done, for {paid[reason, name]}." if done else cut_short
    if orders.night_action:
        moved = NightMove(view.side) in view.events
        yield "All ships", "Night action", "Moved by night (CS-35)." if moved else cut_short
    if orders.radio_deception:
        yield "Radio", f"False signals from {orders.radio_deception}", "Noted (CS-80)."
    if orders.sailing_order:
        yield "All ships", f"Sail first: {', '.join(orders.sailing_order)}", "Noted (CS-14)."
