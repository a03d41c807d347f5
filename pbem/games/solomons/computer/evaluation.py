"""How good a position is, in points.

Exchanges stop at different turns, so nothing here may grow or shrink merely because time passes.
Both sides earn the same, a voyage is charged in advance for all its fuel, troops at sea count
towards the island that they are bound for, land battles are taken as fought out, and an island is
taken to score until the end.
"""

from collections import Counter
from math import fsum

from pbem.games.solomons.computer.estimate import survivors
from pbem.games.solomons.computer.missions import GO_HOME, duration, passage
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.scenario import ENEMY, JAPAN, SIDES
from pbem.games.solomons.model.state import Command, Force, State
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.fuel import fuel
from pbem.games.solomons.rules.purchases import refund

_VICTORY = 2000
_AN_ISLAND = 40
_A_POINT_OF_SCORE = 0.5
_THE_LAST_STEP_TO_VICTORY = 600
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
    terms, turns_left = theatre.scenario.victory, theatre.scenario.turn_limit + 1 - state.turn
    held: dict[str, float] = {}
    for name, island in state.islands.items():
        friends, foes = (
            island.troops.get(each, 0) + coming[each].get(name, 0) for each in (side, ENEMY[side])
        )
        left = survivors(theatre, island, side, friends, foes)
        holder = (island.holder == side) - (island.holder == ENEMY[side])
        held[name] = max(-1, min(1, left)) or holder
        to_score = terms.worth.get(name, 0) * turns_left * _A_POINT_OF_SCORE
        worth += [left * theatre.scenario.economy.troop_price, held[name] * (_AN_ISLAND + to_score)]
    if state.score:
        worth.append(_A_POINT_OF_SCORE * (state.score[side] - state.score[ENEMY[side]]))
    japan = 1 if side == JAPAN else -1
    if japan * held[terms.outpost] > 0 < japan * held[terms.prize]:
        worth.append(japan * _THE_LAST_STEP_TO_VICTORY)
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
