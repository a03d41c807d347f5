"""Orders for the forces that sail apart from the fleet: submarines and the dummy."""

from collections.abc import Container
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.coral_sea.computer.estimate import Estimate
from pbem.games.coral_sea.computer.styles import Style
from pbem.games.coral_sea.model.geography import Route, Theatre
from pbem.games.coral_sea.model.orders import RETURN, STAY
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import OwnForce

_FLEET_SPEED = 40
_WILD_CARD_STAYS_IN_PORT = 0.3
_DUMMY_STAYS = 0.85
_DUMMY_SAILS_AFTER_THE_FLEET = 0.2


def ending(theatre: Theatre, side: str, *, stays: bool) -> Orders:
    """On station, or in the port from which ships can do most."""
    if stays:
        return {"do": STAY, "with": None}
    return {"do": RETURN, "with": max(theatre.ports(side), key=lambda p: len(theatre.links[p]))}


def submarine_orders(estimate: Estimate, force: OwnForce, style: Style, rng: Random) -> Orders:
    """Station it where the enemy is or must pass, away from its air searches."""
    theatre = estimate.theatre
    if not (stations := theatre.stations(force.place, theatre.allowance(force) // 2)):
        return {}

    def worth_of(area: str) -> float:
        nearby = estimate.occupied_among(theatre.links[area])
        searched = (area != force.place) * estimate.exposure((area,))
        lair = style.settles and 2 * (area == force.place) + len(_next_door(theatre, area))
        is_occupied = area in estimate.occupied
        return style.stalks * is_occupied + style.settles * lair + nearby / 2 - searched

    worth = {area: worth_of(area) for area in dict.fromkeys(stations.values())}
    route = max(stations, key=lambda each: worth[stations[each]] + rng.uniform(0, 2))
    around = sorted(_next_door(theatre, stations[route]), key=lambda each: -estimate.air_in(each))
    lurks = theatre.scenario.combat.ambush_bonus and rng.random() < style.lurks
    return {"sail": list(route), "attack": [stations[route], *([] if lurks else around)]}


def decoy_orders(
    estimate: Estimate,
    force: OwnForce,
    covered: Container[str],
    fleet: tuple[str, Orders] | None,
    style: Style,
    rng: Random,
) -> Orders:
    """It sails as a fleet might, in its turn by lot. Our real ships are in `covered`."""
    theatre, known = estimate.theatre, estimate.known
    stations = theatre.stations(force.place, min(theatre.allowance(force), _FLEET_SPEED) // 2)
    if not stations or (force.role is Role.WILD_CARD and rng.random() < _WILD_CARD_STAYS_IN_PORT):
        return {}
    # Where carriers rearm, it goes with the fleet, to draw the enemy's first strike.
    shadows = theatre.scenario.combat.carriers_rearm
    if fleet and shadows and (alongside := _shadowing(estimate, stations, *fleet)):
        if rng.random() < style.dummy_slips_off:
            alongside["then"] = ending(theatre, known.side, stays=False)
        return alongside
    # With every carrier in plain view, a marker out of port would fool nobody.
    is_fleet_out = known.phase > 1 and all(f.at_sea for f in known.forces if f.has_carrier)
    if is_fleet_out and not force.at_sea and rng.random() > _DUMMY_SAILS_AFTER_THE_FLEET:
        return {}

    def likeness(route: Route) -> float:
        is_ours = known.control.get(stations[route]) == known.side
        return rng.uniform(0, style.whim) - 0.5 * is_ours - 0.1 * estimate.exposure(route)

    route = max(stations, key=likeness)
    area = stations[route]
    # Left alone in an area, its failure to claim it would give it away.
    stays = area in covered and rng.random() < _DUMMY_STAYS
    return {
        "sail": list(route),
        "attack": [area, *_next_door(theatre, area)],
        "then": ending(theatre, known.side, stays=stays),
    }


def _shadowing(
    estimate: Estimate, stations: dict[Route, str], station: str, fleet: Orders
) -> Orders:
    """The fleet's own orders, as nearly as the dummy can follow them."""
    routes = [route for route, area in stations.items() if area == station]
    if not routes:
        return {}
    route = min(
        routes, key=lambda each: (list(each) != fleet["sail"], estimate.exposure(each), len(each))
    )
    return {"sail": list(route), "attack": fleet["attack"], "then": fleet["then"]}


def _next_door(theatre: Theatre, area: str) -> list[str]:
    return [each for each in theatre.links[area] if each in theatre.scoring_areas]
