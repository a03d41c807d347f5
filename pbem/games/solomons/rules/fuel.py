"""Fuel and debt (SO-19 to SO-23)."""

from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.signals import Recalled
from pbem.games.solomons.model.state import Command, Force
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.turn import Turn

# Fuel is summed in whole ten-thousandths of a point, to avoid floating-point error.
_PARTS_OF_A_POINT = 10_000


def bill(theatre: Theatre, hull: int, hexes: int, capacity: int = 0) -> int:
    economy = theatre.scenario.economy
    parts = hull * round(economy.fuel[hexes] * _PARTS_OF_A_POINT)
    return -(
        -(parts + capacity * round(economy.air_patrol * _PARTS_OF_A_POINT)) // _PARTS_OF_A_POINT
    )


def fuel(theatre: Theatre, command: Command, force: Force, hexes: int, *, by_day: bool) -> int:
    hull = capacity = 0
    for ship in force.ships:
        card = theatre.cards[ship.card]
        hull += card.hull
        if by_day and card.kind is Kind.CARRIER and command.based_at(ship.name):
            capacity += card.squadrons
    return bill(theatre, hull, hexes, capacity)


def pay(turn: Turn, command: Command, force: Force, hexes: int) -> None:
    if hexes or not turn.in_port(command, force):
        cost = fuel(turn.theatre, command, force, hexes, by_day=turn.is_day)
        command.points -= cost
        turn.fuel[command.side] += cost


def recall(turn: Turn, command: Command) -> None:
    """A side in debt brings every force at sea back to port, and their plans lapse."""
    command.in_debt = True
    for force in command.forces:
        if not (force.recalled or turn.in_port(command, force)):
            force.recalled, force.progress, force.driven_from = True, 0, None
            force.replan()
            turn.log(command, Recalled(turn.number, force.name))


def lowest_on_the_way_home(turn: Turn, command: Command) -> int:
    """The least that the balance would fall to if every force turned for port now (SO-22)."""
    theatre, voyages = turn.theatre, []
    for force in command.forces:
        port = theatre.nearest_port(command.side, force.hex, turn.state.islands)
        turns = -(-theatre.sea.distances_to(port)[force.hex] // CRUISING_SPEED)
        voyages.append((turns, fuel(theatre, command, force, CRUISING_SPEED, by_day=True)))
    return lowest_balance(command.points, turn.scenario.economy.income, voyages)


def lowest_balance(points: int, income: int, voyages: list[tuple[int, int]]) -> int:
    """Given each voyage's turns and its cost a turn. Fuel is paid before income arrives."""
    return min(
        points + income * (end - 1) - sum(cost * min(end, turns) for turns, cost in voyages)
        for end in {1, *(turns for turns, _ in voyages if turns)}
    )
