"""How good a position is, in points.

Exchanges stop at different turns, so nothing here may grow or shrink merely because time passes.
Both sides earn the same, a voyage is charged in advance for all its fuel, troops at sea count
towards the island that they are bound for, and land battles are taken as fought out.
"""

from collections import Counter
from math import fsum

from pbem.games.solomons.computer.estimate import survivors
from pbem.games.solomons.computer.missions import GO_HOME, duration, passage
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.state import Command, Force, State
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.fuel import fuel
from pbem.games.solomons.rules.purchases import refund

_VICTORY = 2000
_AN_ISLAND = 40
_CARGO = 2
_TURNS_AT_SEA_THAT_HALVE_A_LOAD = 16
"""Allows for the risk that it still runs, without which it would always pay to hang back."""
_ERRANDS = (Verb.SAIL, Verb.HOME, Verb.UNLOAD, Verb.LOAD_TROOPS)


def evaluate(theatre: Theatre, state: State, side: str) -> float:
    if state.outcome:
        winners = state.outcome.winners
        return _VICTORY * ((side in winners) - (ENEMY[side] in winners))
    ours, theirs = state.commands[side], state.commands[ENEMY[side]]
    coming = {each: _troops_coming(theatre, state, state.commands[each]) for each in SIDES}
    worth: list[float] = [_wealth(theatre, ours), -_wealth(theatre, theirs)]
    for name, island in state.islands.items():
        friends, foes = (
            island.troops.get(each, 0) + coming[each].get(name, 0) for each in (side, ENEMY[side])
        )
        left = survivors(theatre, island, side, friends, foes)
        held = max(-1, min(1, left)) or (island.holder == side) - (island.holder == ENEMY[side])
        worth.append(left * theatre.scenario.economy.troop_price + held * _AN_ISLAND)
    return fsum(worth)


def _wealth(theatre: Theatre, command: Command) -> int:
    """Points, and what its units would fetch once it had paid to finish their errands."""
    total = command.points + sum(theatre.card(each).cost for each in command.squadrons)
    for force in command.forces:
        total += sum(refund(theatre, ship) + _CARGO * ship.cargo for ship in force.ships)
        # A force that lies in wait is taken to earn its keep, so it owes only the way home.
        errands = [step for step in force.orders.plan if step.do in _ERRANDS]
        has_work = any(step.do == Verb.UNLOAD for step in errands)
        turns = duration(theatre, command.side, force.hex, errands if has_work else GO_HOME)
        total -= turns * fuel(theatre, command, force, CRUISING_SPEED, by_day=False)
    return total


def _troops_coming(theatre: Theatre, state: State, command: Command) -> dict[str, float]:
    coming: dict[str, float] = {}
    turns_left = theatre.scenario.turn_limit - state.turn
    for force in command.forces:
        for name, troops in _destinations(theatre, command, force).items():
            turns = passage(theatre, force.hex, theatre.places[name])
            arriving = troops / (1 + turns / _TURNS_AT_SEA_THAT_HALVE_A_LOAD)
            coming[name] = coming.get(name, 0) + arriving * (turns <= turns_left)
    return coming


def _destinations(theatre: Theatre, command: Command, force: Force) -> Counter[str]:
    loads: Counter[str] = Counter()
    aboard, place = sum(ship.troops for ship in force.ships), theatre.place_name(force.hex)
    for step in force.orders.plan:
        place = step.to or place
        if step.do == Verb.UNLOAD and place in theatre.sites:
            landed = min(aboard, step.number or aboard)
            loads[place] += landed
            aboard -= landed
    loads[theatre.homes[command.side]] += aboard
    return +loads
