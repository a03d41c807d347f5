"""How far the force or base in hand can reach in the next turn."""

from pbem.engine.hexes import within
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Survey
from pbem.games.solomons.model.orders import SideOrders, Tactics
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.aims import strike_radius
from pbem.games.solomons.orders.rehearsal import Rehearsal
from pbem.games.solomons.rules.view import SolomonsView


def survey(theatre: Theatre, view: SolomonsView, orders: SideOrders, unit: Path) -> Survey | None:
    """A turn's steaming at a force's own speed, or the radius of a base's bombers."""
    own, sea = Rehearsal(theatre, view.known, orders).command, theatre.sea
    match unit:
        case ("forces", name) if (force := own.force(name)) and force.ships:
            ordered = force.orders.speed // theatre.scenario.economy.knots_a_hex
            origin, speed = force.hex, min(ordered, theatre.top_speed(force.ships))
            reach = [place for place, far in sea.distances_to(origin).items() if far <= speed]
        case ("bases", name) if name in theatre.sites:
            radius = strike_radius(theatre, own.based_at(name), own.bases.get(name, Tactics()))
            origin = theatre.places[name]
            reach = [place for place in within(origin, radius) if place in sea.names]
        case _:
            return None
    return Survey(sea.names[origin], tuple(sea.names[each] for each in reach if each != origin))
