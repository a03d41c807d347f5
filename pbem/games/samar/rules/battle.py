"""What every step of an exchange works with."""

from dataclasses import dataclass, field

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.engine.pools import Pool
from pbem.games.samar.model.events import Hindered, Hindrance, SamarEvent
from pbem.games.samar.model.orders import Signal
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import SamarScenario
from pbem.games.samar.model.state import Ship, State
from pbem.games.samar.model.tables import SIDES

IMPULSES_IN_A_CYCLE = 4


def first_impulse(cycle: int) -> int:
    """The impulse that opens a cycle. Cycles count from 1, and the first opens with impulse 2."""
    return IMPULSES_IN_A_CYCLE * (cycle - 1) + 2


@dataclass
class Battle:
    roster: Roster
    state: State
    exchange_dice: Dice
    journal: Journal[SamarEvent]
    impulse: int = 0
    smoke: set[Hex] = field(default_factory=set)
    squalls: set[Hex] = field(default_factory=set)

    @property
    def scenario(self) -> SamarScenario:
        return self.roster.scenario

    @property
    def dice(self) -> Dice:
        return self.exchange_dice.within(self.state.round, self.impulse)

    @property
    def cycles_so_far(self) -> int:
        return (self.state.round - 1) * len(self.scenario.cycles) + self.state.cycle

    def signal(self, ship: Ship) -> Signal:
        return self.state.commands[ship.side].signal_for(ship)

    def throw(self, number: int, hit_on: int, kind: str, *parts: str) -> Pool:
        return Pool.of(self.dice.roll(kind, *parts, dice=number), needed=1, scores_from=hit_on)

    def announce(self, event: SamarEvent) -> None:
        """Tell both sides (SA-F1)."""
        self.journal.tell(SIDES, event)

    def note(self, ship: Ship, cause: Hindrance) -> None:
        """Tell only the ship's own side, since the cause would betray her orders."""
        self.journal.tell(ship.side, Hindered(self.impulse, ship.name, cause))
