"""The chart as a side's unsealed orders leave it, and where a force could patrol."""

from msgspec.structs import replace

from pbem.engine.chart import Chart
from pbem.engine.orders.fields import Orders, Path, standing
from pbem.engine.orders.review import Survey
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.check import Checker
from pbem.games.atlantic.orders.form import FormMaker
from pbem.games.atlantic.orders.rehearsal import as_ordered, rehearse
from pbem.games.atlantic.report.chart import Cartographer, berth
from pbem.games.atlantic.rules import sequence
from pbem.games.atlantic.rules.reach import highest_box
from pbem.games.atlantic.rules.standing_orders import ordered_routes
from pbem.games.atlantic.rules.view import AtlanticView


def draft_charts(theatre: Theatre, view: AtlanticView, orders: Orders) -> list[Chart]:
    navies = tuple(as_ordered(theatre, view, orders).of(view.known.alliance))
    chart = Cartographer(theatre, view).chart()
    drafted = Cartographer(theatre, replace(view, known=replace(view.known, navies=navies)))
    chart = replace(chart, counters=drafted.counters())
    routes = {name: each for navy in view.known.own for name, each in navy.orders.routes.items()}
    if ordered_routes(orders) == routes:
        return [chart]
    return [_with_forecast_shipping(theatre, view, _sound(theatre, view, orders), chart)]


def _sound(theatre: Theatre, view: AtlanticView, orders: Orders) -> Orders:
    """Orders that can be rehearsed: any with a mistake are left as they stood."""
    faults = {problem.path[:2] for problem in Checker(theatre, view.known).problems(orders)}
    if not faults:
        return orders
    before: Orders = standing(FormMaker(theatre, view.known).form())
    routes = {
        name: before["routes"].get(name) if ("routes", name) in faults else route
        for name, route in orders["routes"].items()
    }
    return before | {"routes": {name: route for name, route in routes.items() if route}}


def _with_forecast_shipping(
    theatre: Theatre, view: AtlanticView, orders: Orders, chart: Chart
) -> Chart:
    turn = rehearse(theatre, view, orders)
    sequence.end(turn)
    known = replace(
        view.known,
        navies=tuple(turn.state.of(Alliance.ALLIES)),
        passages=turn.state.passages[Alliance.ALLIES],
        shortfalls=turn.state.shortfalls,
    )
    shipping = Cartographer(theatre, replace(view, known=known)).shipping(idle_too=True)
    caption = f"Lanes and discs are as forecast for these orders. {chart.caption}"
    return replace(chart, shipping=shipping, caption=caption)


def survey(theatre: Theatre, view: AtlanticView, orders: Orders, unit: Path) -> Survey | None:
    """The areas that all of a force can reach with no change of base."""
    if len(unit) != 2 or unit[0] != "forces":
        return None
    state, alliance = as_ordered(theatre, view, orders), view.known.alliance
    owners = [state.navies[power] for power in view.known.powers]
    units = [u for navy in owners if unit[1] in navy.orders.forces for u in navy.units_of(unit[1])]
    if not units:
        return None
    reaches = tuple(
        name
        for name, area in theatre.areas.items()
        if area.closed_to is not alliance
        and all(
            each.place == name or highest_box(theatre, each.name, each.place, name) is not None
            for each in units
        )
    )
    return Survey(berth(units), reaches)
