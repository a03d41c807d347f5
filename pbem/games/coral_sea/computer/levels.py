"""The orders of each level, in the open game and in the blind one."""

from collections.abc import Iterator
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.coral_sea.computer.blind_player import NOVICE, BlindPlayer, blind_plans
from pbem.games.coral_sea.computer.player import ComputerPlayer
from pbem.games.coral_sea.computer.styles import BEGINNER, styles
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.units import OwnForce
from pbem.games.coral_sea.rules.view import Known


def advise(theatre: Theatre, known: Known, rng: Random) -> Orders:
    orders = (BlindPlayer if theatre.is_blind else ComputerPlayer)(theatre, known, rng).orders()
    for force in known.forces:
        if given := orders["forces"][force.name]:
            orders["forces"][force.name] = _changes(force, given)
    return orders


def _changes(force: OwnForce, given: Orders) -> Orders:
    """Less the orders that stand already, which would only take time to read."""
    standing = {
        "ships": [ship.name for ship in force.ships],
        "sail": list(force.orders.sail),
        "attack": list(force.orders.attack),
        "then": {"do": force.orders.then.do, "with": force.orders.then.port},
        "intercept": force.orders.intercept,
        "withdraw": force.orders.withdraw,
        "prefer": list(force.orders.prefer),
        "close": force.orders.close,
    }
    return {key: value for key, value in given.items() if value != standing.get(key, ...)}


def misjudge(theatre: Theatre, known: Known, rng: Random) -> Orders:
    if theatre.is_blind:
        return BlindPlayer(theatre, known, rng, NOVICE).orders()
    return ComputerPlayer(theatre, known, rng, BEGINNER).orders()


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    if theatre.is_blind:
        return blind_plans(theatre, known, rng)
    return (ComputerPlayer(theatre, known, rng, style).orders() for style in styles(rng))
