"""A side's orders played against an enemy who does nothing: the real rules, on its own view."""

import msgspec

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import SolomonsEvent
from pbem.games.solomons.model.orders import SideOrders
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.signals import AnyEntry
from pbem.games.solomons.model.state import Command, State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules import bases, fuel, movement, sequence
from pbem.games.solomons.rules.land import settle_control
from pbem.games.solomons.rules.turn import Turn
from pbem.games.solomons.rules.view import Known, as_seen

FARTHEST = 40
"""Turns ahead, unless the player sleeps for longer."""


class Voyage(msgspec.Struct):
    course: list[Hex]
    sails: int
    """The turn of its first move."""
    first_run: int
    """How many hexes that covers."""


class Rehearsal:
    """It starts with the orders taken, and whatever they buy at once bought."""

    def __init__(self, theatre: Theatre, known: Known, orders: SideOrders | None = None) -> None:
        self.theatre, self.known, self.command = theatre, known, known.own.copy()
        self.accounts: list[tuple[int, int, int]] = []
        """Each turn, its fuel bill and the points after it."""
        self.voyages: dict[str, Voyage] = {}
        self.turn_back_by: int | None = None
        """The first turn after which the fleet could not get home without debt."""
        enemy = Command(side=ENEMY[known.side], points=0, keep=0, wake_if=())
        commands = {known.side: self.command, enemy.side: enemy}
        islands = {name: as_seen(island, known.side) for name, island in known.islands.items()}
        self.state = State(known.turn, commands, islands, list(known.sunk))
        self._journal: Journal[SolomonsEvent] = Journal()
        self._dice = Dice(b"rehearsal")
        if orders:
            sequence.take_orders(self._turn(known.turn - 1), self.command, orders)

    @property
    def log(self) -> list[AnyEntry]:
        return [e for e in self._journal.heard_by(self.known.side) if isinstance(e, AnyEntry)]

    def play_on(self, last: int = 0) -> None:
        """Until the last turn given, and beyond it while ships move or the list is unbought."""
        state, farthest = self.state, self.known.turn + FARTHEST - 1
        horizon = min(self.theatre.scenario.turn_limit, max(last, farthest))
        while state.turn <= horizon and (state.turn <= last or _is_busy(self.command)):
            self._play(self._turn(state.turn))

    def _turn(self, number: int) -> Turn:
        return Turn(self.theatre, self.state, self._dice, self._journal, number)

    def _play(self, turn: Turn) -> None:
        own, side = self.command, self.known.side
        turn.plotted_against[side] = list(self.known.contacts)
        plots = sequence.plot_moves(turn)
        movement.move(turn, plots)
        bases.build(turn)
        sequence.finish_moves(turn, plots)
        settle_control(turn, spared=ENEMY[side])
        sequence.end_turn(turn)
        self.accounts.append((turn.number, turn.fuel[side], own.points))
        for plot in plots:
            if plot.path:
                fresh = Voyage([plot.start], turn.number, len(plot.path))
                self.voyages.setdefault(plot.force.name, fresh).course.extend(plot.path)
        outspent = turn.fuel[side] > turn.scenario.economy.income
        if outspent and not self.turn_back_by and fuel.lowest_on_the_way_home(turn, own) < 0:
            self.turn_back_by = turn.number


def _is_busy(command: Command) -> bool:
    has_plans = any(force.orders.plan or force.recalled for force in command.forces)
    return has_plans or bool(command.shopping or command.transfers)
