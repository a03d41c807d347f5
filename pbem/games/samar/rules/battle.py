"""What every step of an exchange works with."""

from dataclasses import dataclass, field
from functools import cached_property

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
    _dice: dict[tuple[int, int], Dice] = field(default_factory=dict)
    _signals: dict[str, Signal] = field(default_factory=dict)

    @cached_property
    def scenario(self) -> SamarScenario:
        return self.roster.scenario

    @property
    def dice(self) -> Dice:
        now = self.state.round, self.impulse
        if now not in self._dice:
            self._dice[now] = self.exchange_dice.within(*now)
        return self._dice[now]

    @property
    def cycles_so_far(self) -> int:
        return self.roster.cycles_by(self.state.round, self.state.cycle)

    def signal(self, ship: Ship) -> Signal:
        """Worked out once, since no order changes during an exchange."""
        if ship.name not in self._signals:
            self._signals[ship.name] = self.state.commands[ship.side].signal_for(ship)
        return self._signals[ship.name]

    def throw(self, number: int, hit_on: int, kind: str, *parts: str) -> Pool:
        return Pool.of(self.dice.roll(kind, *parts, dice=number), needed=1, scores_from=hit_on)

    def announce(self, event: SamarEvent) -> None:
        """Tell both sides (SA-F1)."""
        self.journal.tell(SIDES, event)

    def note(self, ship: Ship, cause: Hindrance) -> None:
        """Tell only the ship's own side, since the cause would betray her orders."""
        self.journal.tell(ship.side, Hindered(self.impulse, ship.name, cause))
