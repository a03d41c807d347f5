"""The map as the orders being written have it, before any of them is played."""

from msgspec.structs import replace

from pbem.engine.chart import Chart
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import JAPAN
from pbem.games.tarawa.report.chart import charts
from pbem.games.tarawa.rules import command, infiltration, setup
from pbem.games.tarawa.rules.view import Known, TarawaView


def draft_charts(island: Island, view: TarawaView, orders: SideOrders) -> list[Chart]:
    known = as_ordered(island, view.known, orders)
    drawn = charts(island.with_works(known.works), replace(view, known=known))
    stood = {unit.name: command.standing_orders(unit) for unit in view.known.ours}
    is_aimed = any(orders.rebuild.values()) or any(ship.shell for ship in orders.ships.values())
    if orders.stacks in ({}, stood) and not is_aimed:
        return drawn
    # The desk draws the new moves and shots, which last turn's would be mistaken for.
    return [replace(chart, tracks=(), fire=(), clashes=()) for chart in drawn]


def as_ordered(island: Island, known: Known, orders: SideOrders) -> Known:
    """Our units and works placed, stacked and turned as the orders say, legally or not."""
    units, works = [unit.copy() for unit in known.ours], known.works
    if orders.set_up and known.side == JAPAN:
        works = setup.deploy_garrison(island, units, orders)
    elif orders.set_up:
        setup.place_marines(island, units, orders)
    elif orders.stacks:
        command.issue(units, orders.stacks)
        command.regroup(units)
        for unit in units:
            if unit.turret:
                unit.turret = unit.orders.face or unit.turret
            elif unit.facing and not unit.is_vehicle:
                unit.facing = unit.orders.face or unit.facing
        for dummy in infiltration.spent_dummies(known.units):
            if site := orders.rebuild.get(dummy.name):
                units.append(infiltration.rebuilt(dummy, site))
    return replace(known, units=tuple(units), works=works)
