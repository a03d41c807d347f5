"""Each order beside what came of it."""

from collections.abc import Iterator

from pbem.engine.briefing import Table
from pbem.engine.orders.fields import typed
from pbem.engine.prose import capitalised, listed
from pbem.games.coral_sea.model.events import NightMove, OrderResult, Reason, Result, Scored
from pbem.games.coral_sea.model.orders import AirOrders, ForceOrders, Intercept, SideOrders
from pbem.games.coral_sea.orders.wording import the, within
from pbem.games.coral_sea.rules.view import CoralSeaView

_OUTCOMES = {
    Result.REGROUPED: "Regrouped.",
    Result.DISSOLVED: "Its ships joined other forces.",
    Result.STAFF_ORDER: "Your staff told it to {place}, for the mission (CS-49).",
    Result.STAYED_IN_PORT: "Stayed at {place}.",
    Result.ON_STANDBY: "Went on Standby {within}.",
    Result.PAST_HALF: "Reached {the}, too far for Standby (CS-12).",
    Result.WITHDREW: "Withdrew from battle {within} (CS-34).",
    Result.SUNK: "Was sunk {within}.",
    Result.EXPOSED: "Was exposed {within} (CS-F4).",
    Result.PUT_AWAY: "Met nobody, and was withdrawn (CS-56).",
    Result.INTERCEPTED: "Intercepted {place}.",
    Result.DRAWN_OFF: "Went for a dummy {within} (CS-F3).",
    Result.NOTHING_TO_INTERCEPT: "Had nothing to intercept.",
    Result.ATTACKED: "Attacked {place}.",
    Result.FOUGHT: "Was in action {within}.",
    Result.FEINTED: "Feinted {within}.",
    Result.NO_TARGET: "Found none of its targets within reach.",
    Result.TARGET_GONE: "By then there was nothing left to attack at {place}.",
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
}


def orders_table(view: CoralSeaView) -> Table:
    orders = typed(view.orders or {"forces": {}}, SideOrders)
    asked = {name: _force_order(given) for name, given in orders.forces.items()}
    asked |= {name: _air_order(given) for name, given in orders.air.items()}
    outcomes: dict[str, list[str]] = {}
    for event in view.happened(OrderResult):
        places = {"place": event.where, "the": the(event.where), "within": within(event.where)}
        outcomes.setdefault(event.unit, []).append(_OUTCOMES[event.result].format(**places))
    asked |= {name: "disband" for name in outcomes if name not in asked}
    rows = [
        (name, capitalised(order), " ".join(dict.fromkeys(outcomes[name])))
        for name, order in asked.items()
        if name in outcomes
    ]
    rows += _side_orders(view, orders)
    return Table("Your orders", ("Unit", "Ordered", "Outcome"), tuple(rows))


def _force_order(orders: ForceOrders) -> str:
    steps = [f"sail {', '.join(orders.sail)}" if orders.sail else "hold"]
    if orders.attack:
        steps.append(f"attack {listed(orders.attack, 'or')}")
    if orders.then.port:
        steps.append(f"return to {orders.then.port}")
    return "; ".join(steps)


def _air_order(orders: AirOrders) -> str:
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
    if orders.sailing_order:
        yield "All ships", f"Sail first: {', '.join(orders.sailing_order)}", "Noted (CS-14)."
