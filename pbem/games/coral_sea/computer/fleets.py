"""How the computer groups its carriers, and how it has them fight."""

from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.coral_sea.computer.estimate import Estimate
from pbem.games.coral_sea.computer.styles import Style
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import Intercept
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.model.units import Ship, air_strength


def detachment(theatre: Theatre, ships: list[Ship]) -> list[Ship]:
    """The least of several carriers, with enough destroyers to screen it."""
    carriers = [ship for ship in ships if ship.kind.carries_aircraft]
    if len(carriers) < 2:
        return []
    least = min(carriers, key=lambda ship: (ship.kind is Kind.CARRIER, air_strength([ship])))
    screen = [ship for ship in ships if ship.kind is Kind.DESTROYER and not ship.damaged]
    return [least, *screen[: theatre.scenario.combat.destroyers_in_a_screen]]


def battle_orders(
    estimate: Estimate, ships: list[Ship], style: Style, rng: Random, *, raiding: bool
) -> Orders:
    combat, units = estimate.theatre.scenario.combat, sum(len(ship.air) for ship in ships)
    usual = units * rng.choice((2, 3)) // 4 if estimate.enemy_air and not raiding else 0
    orders: Orders = {
        "fighters": usual if style.escorts is None else style.escorts,
        "withdraw": style.withdraw,
        "prefer": list(style.prefer),
    }
    if combat.carriers_rearm:
        watches = (Intercept.TASK_FORCES, Intercept.TASK_FORCES, Intercept.SECOND_TASK_FORCE)
        orders["intercept"] = style.watch or rng.choice(watches)
    if combat.air_rounds:
        has_little_to_fear = air_strength(ships) > 2 * estimate.enemy_air
        closes = has_little_to_fear if style.closes is None else style.closes
        orders["close"] = closes and any(ship.kind is Kind.CRUISER for ship in ships)
    return orders
