"""The sequence of play (SO-10), and running on through quiet turns (SO-F7)."""

from collections.abc import Mapping, Sequence

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import Accounts, Sailed, SolomonsEvent
from pbem.games.solomons.model.orders import SideOrders
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.signals import Cause, PlayStopped, Reason
from pbem.games.solomons.model.state import Command, State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules import bases, cargo, fuel, movement, plans
from pbem.games.solomons.rules.ambush import ambush_all
from pbem.games.solomons.rules.battle import fight_battles
from pbem.games.solomons.rules.contacts import (
    announce_mergers,
    drop_lost_targets,
    lose_contacts,
    name_contacts,
)
from pbem.games.solomons.rules.land import fight_ashore
from pbem.games.solomons.rules.organisation import adopt, disband_empty_forces, drop_stale_orders
from pbem.games.solomons.rules.plans import Plot
from pbem.games.solomons.rules.purchases import purchase
from pbem.games.solomons.rules.stops import conditions_met
from pbem.games.solomons.rules.strikes import fly_strikes
from pbem.games.solomons.rules.turn import Turn
from pbem.games.solomons.rules.victory import check_victory, score_islands


def resolve(
    theatre: Theatre,
    state: State,
    orders: Mapping[str, SideOrders],
    dice: Dice,
    journal: Journal[SolomonsEvent],
) -> None:
    Exchange(theatre, state, dice, journal).play(orders)


def play_turn(turn: Turn) -> list[Plot]:
    for command in turn.commands:
        turn.plotted_against[command.side] = turn.theatre.contacts(turn.enemy(command))
    plots = plot_moves(turn)
    fight_battles(turn, move_past_submarines(turn, plots), plots)
    fly_strikes(turn)
    bases.build(turn)
    finish_moves(turn, plots)
    fight_ashore(turn)
    score_islands(turn)
    check_victory(turn)
    end_turn(turn)
    return plots


def plot_moves(turn: Turn) -> list[Plot]:
    plots = [
        plans.Navigator(turn, command, force).lay_course()
        for command in turn.commands
        for force in command.forces
        if force.ships
    ]
    for plot in plots:
        fuel.pay(turn, plot.command, plot.force, len(plot.path))
    for command in turn.commands:
        name_contacts(turn, command, plots)
    for plot in plots:
        plot.contact = plot.force.contact
    return plots


def move_past_submarines(turn: Turn, plots: Sequence[Plot]) -> list[Hex]:
    """Move, and return the hexes of battles. If an ambush sinks a force, move again without it."""
    crossed: dict[tuple[Plot, Plot], Hex] = {}
    while True:
        plots = [plot for plot in plots if plot.force.ships]
        met = movement.move(turn, plots)
        met.crossings = {pair: at for pair, at in met.crossings.items() if pair not in crossed}
        crossed |= met.crossings
        ambush_all(turn, met)
        if all(prey.force.ships for _, prey in met.crossings):
            return met.battles


def finish_moves(turn: Turn, plots: Sequence[Plot]) -> None:
    for plot in plots:
        if plot.force.ships:
            stayed = not plot.entered and turn.in_port(plot.command, plot.force)
            cargo.rearm(turn, plot.command, plot.force, stayed_in_port=stayed)
    for plot in plots:
        if plot.force.ships:
            plans.carry_out(turn, plot)
    announce_mergers(turn)
    for command in turn.commands:
        bases.fly_transfers(turn, command)


def end_turn(turn: Turn) -> None:
    turn.state.turn += 1
    for command in turn.commands:
        lose_contacts(turn, command)
        if command.points < 0:
            fuel.recall(turn, command)
        command.points += turn.scenario.economy.income
        command.in_debt = command.in_debt and command.points <= 0
        disband_empty_forces(turn, command)
        if command.shopping or command.transfers:
            drop_stale_orders(turn, command)
        purchase(turn, command)


def take_orders(turn: Turn, command: Command, orders: SideOrders) -> None:
    """New orders arrive in the purchase step of the turn just played."""
    adopt(turn, command, orders)
    purchase(turn, command)


class Exchange:
    """Game turns, until something calls for new orders."""

    def __init__(
        self, theatre: Theatre, state: State, dice: Dice, journal: Journal[SolomonsEvent]
    ) -> None:
        self.theatre, self.state, self.dice, self.journal = theatre, state, dice, journal
        self.first_turn = state.turn
        self.accounts: dict[str, list[tuple[int, int]]] = {side: [] for side in SIDES}
        self.tracks: dict[tuple[str, str, str], list[tuple[int, Hex]]] = {}
        """By reader, owner and name: each hex, with the turn in which it was entered."""

    def play(self, orders: Mapping[str, SideOrders]) -> None:
        turn = self._turn(self.first_turn - 1)
        for command in turn.commands:
            take_orders(turn, command, orders[command.side])
        announce_mergers(turn)
        reasons = self._play_until_a_stop(turn, orders)
        turn = self._turn(self.state.turn - 1)
        for command in turn.commands:
            drop_stale_orders(turn, command)
            drop_lost_targets(turn, command)
            self._tell_summary(command.side, reasons.get(command.side, Reason(Cause.ENEMY_ASKED)))

    def _play_until_a_stop(self, turn: Turn, orders: Mapping[str, SideOrders]) -> dict[str, Reason]:
        """Returns the reason of each side that has one."""
        before = {command.side: conditions_met(turn, command) for command in turn.commands}
        earliest = self.first_turn + self.theatre.scenario.stops.least_turns - 1
        alarms: list[Reason] = []
        reasons: dict[str, Reason] = {}
        while not reasons:
            turn = self._turn(self.state.turn)
            self._record(turn, play_turn(turn))
            alarms += turn.alarms
            for command in turn.commands:
                side, now = command.side, conditions_met(turn, command)
                found = [
                    *[Reason(Cause.GAME_OVER)] * bool(self.state.outcome),
                    *alarms * (turn.number >= earliest),
                    *(reason for key, reason in now.items() if key not in before[side]),
                    *[Reason(Cause.ASKED)] * (turn.number >= orders[side].sleep_until),
                ]
                before[side] = now
                if found:
                    reasons[side] = found[0]
        return reasons

    def _turn(self, number: int) -> Turn:
        return Turn(self.theatre, self.state, self.dice, self.journal, number)

    def _record(self, turn: Turn, plots: Sequence[Plot]) -> None:
        for command in turn.commands:
            self.accounts[command.side].append((turn.fuel[command.side], command.points))
        for plot in plots:
            side, run = plot.command.side, list(plot.path[: plot.entered])
            if plot.force.hex != (run[-1] if run else plot.start):
                run.append(plot.force.hex)
            for reader, name in ((side, plot.force.name), (ENEMY[side], plot.contact)):
                if name and run:
                    track = self.tracks.setdefault((reader, side, name), [(0, plot.start)])
                    track += [(turn.number, place) for place in run]

    def _tell_summary(self, side: str, reason: Reason) -> None:
        for (reader, owner, name), track in sorted(self.tracks.items()):
            if reader == side:
                turns, hexes = zip(*track, strict=True)
                self.journal.tell(side, Sailed(owner, name, hexes, turns[1:]))
        self.journal.tell(side, Accounts(*zip(*self.accounts[side], strict=True)))
        self.journal.tell(side, PlayStopped(self.first_turn, reason))
