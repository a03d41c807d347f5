"""What a side knows (SA-F1, SA-F2)."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.view import View
from pbem.games.samar.model.events import SamarEvent
from pbem.games.samar.model.orders import Signal
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Command, End, Ship, State, fleet
from pbem.games.samar.rules import helm


class Known(msgspec.Struct, frozen=True):
    side: str
    round: int
    cycle: int
    initiative: str | None
    end: End | None
    ships: tuple[Ship, ...]
    """Until both sides have set up, only its own."""
    command: Command

    @property
    def ours(self) -> list[Ship]:
        return fleet(self.ships, self.side)

    @property
    def theirs(self) -> list[Ship]:
        return fleet(self.ships, enemy_of(self.side))


SamarView = View[Known, SamarEvent]


def observe(state: State, side: str) -> Known:
    command = state.commands[side]
    ships = tuple(ship.copy() for ship in state.ships if state.round or ship.side == side)
    in_play = {name for ship in state.fleet(side) for name in (ship.name, ship.group)}
    signals = {
        name: _without_lost_ships(signal, ships, side) if state.round else signal
        for name, signal in command.signals.items()
        if name in in_play
    }
    own = Command(signals, command.detached, command.flights)
    return Known(side, state.round, state.cycle, state.initiative, state.end, ships, own)


def _without_lost_ships(signal: Signal, ships: Sequence[Ship], side: str) -> Signal:
    """Orders that name only what is still in play, so that an untouched form stays legal."""
    enemies = fleet(ships, enemy_of(side))
    kinds = {ship.name: ship.kind.plural for ship in ships if not ship.in_play}
    targets = dict.fromkeys(kinds.get(name, name) for name in signal.targets)
    return replace(
        signal,
        move=signal.move and helm.still_possible(signal.move, ships, side),
        after_launch=signal.after_launch and helm.still_possible(signal.after_launch, ships, side),
        targets=tuple(name for name in targets if any(s.answers_to(name) for s in enemies)),
    )
