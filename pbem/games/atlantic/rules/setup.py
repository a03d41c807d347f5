"""The position in September 1939 (AT-59 to AT-73)."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from pbem.games.atlantic.model.orders import Policy, Purchase, RouteOrders, Standing
from pbem.games.atlantic.model.scenario import STAR
from pbem.games.atlantic.model.state import (
    Arrival,
    Convoys,
    Navy,
    Situation,
    Stage,
    State,
    Unit,
    Yards,
)
from pbem.games.atlantic.model.tables import PowerSheet
from pbem.games.atlantic.model.terms import Alliance, Kind, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import convoys
from pbem.games.atlantic.rules.forces import usual_orders
from pbem.games.atlantic.rules.shipping import Trade, routes_of


def set_up(theatre: Theatre) -> State:
    scenario = theatre.scenario
    at_war = tuple(power for power in Power if scenario.powers[power].at_war)
    navies = {power: first_navy(theatre, power) for power in Power}
    state = State(Situation(1, at_war), scenario.initiative.marker, navies)
    for navy in state.of():
        convoys.lay_down(theatre, state, navy)
    trade = Trade.of(theatre, state)
    state.passages = {
        Alliance.ALLIES: tuple(trade.ship(routes_of(state))),
        Alliance.AXIS: tuple(trade.ship()),
    }
    return state


def first_navy(theatre: Theatre, power: Power) -> Navy:
    scenario, sheet = theatre.scenario, theatre.scenario.powers[power]
    yards = Yards(
        transfer_pool=[ship.removesuffix(STAR) for ship in sheet.transfer_pool],
        hulls=list(sheet.hulls),
        reserve=list(sheet.reserve),
        spiral=list(_spiral(sheet)),
    )
    if power is Power.COMMONWEALTH and scenario.options["gas"]:
        yards.gas = scenario.fuel.first_gas
    routes = {route.name: RouteOrders(route.sail, route.points, power) for route in sheet.routes}
    orders = Standing(_policy(theatre, power), routes=dict(sorted(routes.items())))
    navy = Navy(power, orders, yards, Convoys(ready=sheet.convoy_points))
    for force in sheet.forces:
        units = tuple(sorted(force.units, key=theatre.seniority.__getitem__))
        usual = usual_orders(power.alliance, theatre.arm(units[0]))
        box = 0 if force.patrol and power.alliance is Alliance.ALLIES else None
        orders.forces[force.name] = replace(usual, units=units, patrol=force.patrol, box=box)
        for name in units:
            is_carrier = theatre.rating(name).kind is Kind.CARRIER
            plane = theatre.carrier_planes[0].name if is_carrier else ""
            navy.units.append(Unit(name, force.port or sheet.home_port, plane=plane))
    navy.units.sort(key=lambda unit: theatre.seniority[unit.name])
    placed = {*yards.hulls, *yards.reserve, *(each.name for each in yards.spiral)}
    placed |= {unit.name for unit in navy.units}
    yards.pool = [
        name
        for name, owner, _, year, _ in theatre.roster.values()
        if owner is power and year and year <= scenario.year(1) and name not in placed
    ]
    return navy


def _spiral(sheet: PowerSheet) -> Iterator[Arrival]:
    for due in sheet.spiral:
        if due.convoy_points:
            yield Arrival(due.turn, Stage.CONVOY_POINTS, count=due.convoy_points)
        yield from (Arrival(due.turn, Stage.HULL, hull) for hull in due.hulls)
        for ship in due.transfer_pool:
            yield Arrival(due.turn, Stage.TRANSFER, ship.removesuffix(STAR))


def _policy(theatre: Theatre, power: Power) -> Policy:
    scenario = theatre.scenario
    runs = groupby(scenario.powers[power].build)
    policy = Policy(
        build=tuple(Purchase(item, len(list(run))) for item, run in runs),
        carrier_planes=theatre.carrier_planes[-1].name,
        declare={d.against: d.usual for d in scenario.declarations if d.by is power and d.usual},
    )
    if power is not Power.USA:
        return policy
    return replace(
        policy,
        lend=scenario.us_entry.most_build_points,
        lend_resources=scenario.american_resources.count,
        align=theatre.countries,
    )
