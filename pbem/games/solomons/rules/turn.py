"""What every step of a turn works with."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import SolomonsEvent
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.signals import AnyEntry, Hitch, Reason, Snag
from pbem.games.solomons.model.state import Command, Contact, Force, State
from pbem.games.solomons.model.theatre import Theatre


class Turn:
    def __init__(
        self,
        theatre: Theatre,
        state: State,
        dice: Dice,
        journal: Journal[SolomonsEvent],
        number: int,
    ) -> None:
        self.theatre, self.scenario = theatre, theatre.scenario
        self.state, self.journal, self.number = state, journal, number
        self.dice = dice.within("turn", number)
        self.is_day = theatre.clock.is_day(number)
        self.commands = [state.commands[side] for side in SIDES]
        self.plotted_against: dict[str, list[Contact]] = {}
        """For each side, the enemy forces that it could see when the turn began."""
        self.fuel: Counter[str] = Counter()
        self.landed: Counter[tuple[str, str]] = Counter()
        self.air_support: Counter[tuple[str, str]] = Counter()
        """This and `landed` are keyed by side and island."""
        self.wrecks: dict[str, Hex] = {}
        """Where each ship that was lost in this turn went down."""
        self.mergers: list[tuple[Command, str, str]] = []
        """Contacts that have merged into others, and are yet to be announced."""
        self.alarms: list[Reason] = []
        """What both sides saw that ends the exchange (SO-F7)."""

    def enemy(self, command: Command) -> Command:
        return self.state.commands[ENEMY[command.side]]

    def in_port(self, command: Command, force: Force) -> bool:
        return self.theatre.is_port_of(command.side, force.hex, self.state.islands)

    def at_home(self, command: Command, force: Force) -> bool:
        return force.hex == self.theatre.home_hex(command.side)

    def surface_forces(self, command: Command, place: Hex) -> Iterator[Force]:
        for force in command.forces:
            if force.hex == place and force.ships and not self.theatre.is_submarine(force):
                yield force

    def stop_for_battles(self) -> None:
        """Leave the exchange here, if this step offered any to be fought by hand (SO-H1)."""
        if self.journal.table:
            self.journal.table.stop_if_any()

    def log(self, command: Command, entry: AnyEntry) -> None:
        self.journal.tell(command.side, entry)

    def announce(self, entry: AnyEntry) -> None:
        """Put a public fact in each side's log."""
        for side in SIDES:
            self.journal.tell(side, entry)

    def hitch(self, command: Command, force: Force, snag: Snag, subject: str = "") -> None:
        place = self.theatre.place_name(force.hex)
        self.log(command, Hitch(self.number, force.name, snag, place, subject))
