"""Changes that a side must not notice: one or more for each secret (SA-F1, SA-F2)."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from pbem.engine.rules import Twin
from pbem.games.samar.model.orders import Signal
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import State
from pbem.games.samar.model.tables import Aircraft
from pbem.games.samar.rules import setup


@dataclass(frozen=True)
class Secrets:
    roster: Roster

    def twins(self) -> list[Twin[State]]:
        return [
            Twin("the enemy's set-up is another", self._redeploy),
            Twin("an enemy group has other orders", self._change_group_orders),
            Twin("an enemy ship has orders of its own", self._order_a_ship),
            Twin("an enemy ship is detached", self._detach),
            Twin("the flights are of other aircraft", self._change_flights),
        ]

    def _redeploy(self, state: State, side: str, rng: Random) -> bool:
        if state.round:
            return False
        before = [ship.at for ship in state.ships]
        set_ups = setup.legal_set_ups(self.roster, enemy_of(side))
        setup.place(self.roster, state.ships, rng.choice(set_ups))
        return before != [ship.at for ship in state.ships]

    def _change_group_orders(self, state: State, side: str, rng: Random) -> bool:
        signals = state.commands[enemy_of(side)].signals
        group = rng.choice(state.fleet(enemy_of(side))).group
        signals[group] = replace(signals[group], distance=0 if signals[group].distance else 1)
        return True

    def _order_a_ship(self, state: State, side: str, rng: Random) -> bool:
        signals = state.commands[enemy_of(side)].signals
        ship = rng.choice(state.fleet(enemy_of(side)))
        signal = Signal(targets=(rng.choice(state.fleet(side)).name,))
        is_new = signals.get(ship.name) != signal
        signals[ship.name] = signal
        return is_new

    def _detach(self, state: State, side: str, rng: Random) -> bool:
        command = state.commands[enemy_of(side)]
        ship = rng.choice(state.fleet(enemy_of(side)))
        command.detached = tuple(sorted(set(command.detached) ^ {ship.name}))
        return True

    def _change_flights(self, state: State, side: str, rng: Random) -> bool:
        command = state.commands[enemy_of(side)]
        command.flights = tuple(
            replace(flight, aircraft=rng.choice([a for a in Aircraft if a is not flight.aircraft]))
            for flight in command.flights
        )
        return bool(command.flights)
