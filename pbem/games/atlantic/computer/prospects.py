"""What came of each route's and each force's orders, for the odds."""

from collections.abc import Iterator

from pbem.engine.search import Prospect
from pbem.games.atlantic.model.events import Casualty, Combat, Fate, LineLocated, Sailed, Stayed
from pbem.games.atlantic.model.terms import Alliance, Arm
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.standing_orders import ordered_forces, ordered_routes
from pbem.games.atlantic.rules.view import AtlanticView


def prospects(theatre: Theatre, before: AtlanticView, after: AtlanticView) -> Iterator[Prospect]:
    yield from _deliveries(theatre, after)
    yield from _routes(after)
    if (
        after.known.alliance is Alliance.ALLIES
        and theatre.fog
        and theatre.scenario.direction_finding
    ):
        yield Prospect(("routes",), "A patrol line is located", any(after.happened(LineLocated)))
    yield from _forces(theatre, before, after)


def _deliveries(theatre: Theatre, after: AtlanticView) -> Iterator[Prospect]:
    """In the last turn of the exchange."""
    scenario, tally = theatre.scenario, after.known.history[-1]
    path = ("routes",) if after.known.alliance is Alliance.ALLIES else ("forces",)
    par = scenario.victory.par
    for least in (par + scenario.victory.most_points, par):
        yield Prospect(
            path, f"Britain receives {least} resources or more", tally.delivered >= least
        )
    has_oil = tally.american_oil == scenario.american_oil.count
    yield Prospect(path, "The USA receives all its oil", has_oil)


def _routes(after: AtlanticView) -> Iterator[Prospect]:
    hit = {
        combat.area
        for combat in after.happened(Combat)
        if any(blow.ship is None for blow in combat.share(Alliance.AXIS).blows)
    }
    landed = {passage.route for passage in after.known.passages}
    for name, route in ordered_routes(after.orders or {}).items():
        path = ("routes", name)
        yield Prospect(path, f"{name} is hit on its way", not hit.isdisjoint(route.sail))
        yield Prospect(path, f"{name} gets cargo through", name in landed)


def _forces(theatre: Theatre, before: AtlanticView, after: AtlanticView) -> Iterator[Prospect]:
    known = before.known
    shares = [combat.share(known.alliance) for combat in after.happened(Combat)]
    fought = {unit.name for share in shares for unit in share.units}
    harmed = {each.force for each in after.happened(Casualty) if each.fate is not Fate.ABORTED}
    stopped = {each.force for each in after.happened(Sailed) if each.intercepted}
    stayed = {each.force for each in after.happened(Stayed)}
    in_port = {unit.name for navy in known.own for unit in navy.units if not unit.at_sea}
    # Submarines never intercept (AT-87).
    may_be_stopped = any(
        theatre.arm(unit.name) is not Arm.SUBMARINES
        for navy in known.enemies
        for unit in navy.units
    )
    for name, force in ordered_forces(known.own, after.orders or {"forces": {}}).items():
        if force.units and (force.patrol or force.cover):
            path = ("forces", name)
            may_hide = force.then.stays and theatre.forms_lines(theatre.arm(force.units[0]))
            if may_hide and not in_port.isdisjoint(force.units):
                yield Prospect(path, f"{name} forms its patrol line", name in stayed)
            if may_be_stopped and theatre.arm(force.units[0]) is Arm.SHIPS:
                yield Prospect(path, f"{name} is intercepted", name in stopped)
            yield Prospect(path, f"{name} fights", not fought.isdisjoint(force.units))
            yield Prospect(path, f"{name} has a unit sunk or damaged", name in harmed)
