"""The sequence of play (SA-B1)."""

from collections.abc import Mapping

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.games.samar.model.events import Deployed, Initiative, SamarEvent
from pbem.games.samar.model.orders import CANCELLED, NO_SIGNAL, SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Command, End, State
from pbem.games.samar.model.tables import ALLIES, JAPAN, SIDES
from pbem.games.samar.rules import air, ending, firing, movement, setup, weather
from pbem.games.samar.rules.battle import Battle, first_impulse


def resolve(
    roster: Roster,
    state: State,
    orders: Mapping[str, SideOrders],
    dice: Dice,
    journal: Journal[SamarEvent],
) -> None:
    """The set-up, a whole round, or with the option one cycle of it."""
    battle, cycles = Battle(roster, state, dice, journal), len(roster.scenario.cycles)
    if state.round == 0:
        for side in SIDES:
            setup.place(battle.roster, state.ships, orders[side].set_up)
        battle.announce(Deployed(battle.impulse))
        _prepare_next_round(battle)
        return
    for side in SIDES:
        apply_orders(state.commands[side], orders[side])
    if state.cycle == 0:
        _open_round(battle, orders[ALLIES])
    for _ in range(1 if battle.roster.by_cycle else cycles):
        if _fights_on(state):
            _play_cycle(battle)
    if _fights_on(state) and state.cycle == cycles:
        _close_round(battle)


def apply_orders(command: Command, orders: SideOrders) -> None:
    command.signals = {
        **{name: signal.over(CANCELLED) for name, signal in orders.groups.items()},
        **{name: signal for name, signal in orders.ships.items() if signal != NO_SIGNAL},
    }


def _open_round(battle: Battle, allied: SideOrders) -> None:
    battle.impulse = 1
    contest = battle.dice.contest("initiative", ALLIES, JAPAN)
    battle.state.initiative = contest.winner
    battle.announce(Initiative(battle.impulse, contest))
    air.attack(battle, allied.air)


def _play_cycle(battle: Battle) -> None:
    battle.state.cycle += 1
    battle.impulse = first_impulse(battle.state.cycle)
    winner = battle.state.initiative or JAPAN
    for side in (enemy_of(winner), winner):
        movement.move_side(battle, side)
        battle.impulse += 1
    weather.roll_squalls(battle)
    firing.fire_guns(battle)
    battle.impulse += 1
    firing.launch_torpedoes(battle)
    weather.clear(battle)


def _close_round(battle: Battle) -> None:
    battle.impulse += 1
    ending.restart_engines(battle)
    ending.take_exits(battle)
    ending.recover(battle)
    if _fights_on(battle.state):
        ending.decide_whether_to_go_on(battle)
    if battle.state.end is None:
        _prepare_next_round(battle)


def _prepare_next_round(battle: Battle) -> None:
    state = battle.state
    state.round, state.cycle, state.initiative = state.round + 1, 0, None
    battle.impulse = 0
    air.muster(battle)


def _fights_on(state: State) -> bool:
    """End the battle if either side has no ship left, and say whether it goes on."""
    if not all(map(state.fleet, SIDES)):
        state.end = End.EMPTY_SEA
    return state.end is None
