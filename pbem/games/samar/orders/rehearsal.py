"""Our orders played by the real rules, against an enemy who lies still."""

import msgspec

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindered, Hindrance, Moved
from pbem.games.samar.model.orders import SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Command, State
from pbem.games.samar.model.tables import Box
from pbem.games.samar.rules import aiming, movement, weather
from pbem.games.samar.rules.battle import Battle, first_impulse
from pbem.games.samar.rules.sequence import apply_orders
from pbem.games.samar.rules.view import Known


class Launching(msgspec.Struct, frozen=True):
    at: Hex
    target: str


class Rehearsal(msgspec.Struct, frozen=True):
    battle: Battle
    """As it would stand afterwards."""
    command: Command
    tracks: dict[str, list[Hex]]
    """The hexes that each of our ships would enter."""
    launches: dict[str, Launching]

    def hindered(self, cause: Hindrance) -> list[str]:
        [side] = self.battle.state.commands
        events = self.battle.journal.heard_by(side)
        return list({e.ship: e for e in events if isinstance(e, Hindered) and e.cause is cause})


def rehearse(roster: Roster, known: Known, orders: SideOrders) -> Rehearsal:
    """Copies of our ships move and launch. Neither takes a die."""
    command = known.command.copy()
    apply_orders(command, orders)
    state = State([ship.copy() for ship in known.ships], {known.side: command}, known.round)
    battle, launches = Battle(roster, state, Dice(b""), Journal()), {}
    for cycle in cycles_ahead(roster, known):
        state.cycle, battle.impulse = cycle, first_impulse(cycle)
        movement.move_side(battle, known.side)
        battle.impulse = first_impulse(cycle + 1) - 1
        for shot in aiming.declare(battle, [Box.TORPEDO], [known.side]):
            shot.ship.loaded = False
            launches[shot.ship.name] = Launching(shot.ship.at, shot.target.name)
        weather.clear(battle)
    moves = [e for e in battle.journal.heard_by(known.side) if isinstance(e, Moved)]
    tracks = {s.name: [move.end for move in moves if s.name in move.ships] for s in known.ours}
    return Rehearsal(battle, command, tracks, launches)


def cycles_ahead(roster: Roster, known: Known) -> range:
    """Those that the next orders are for."""
    last = known.cycle + 1 if roster.by_cycle else len(roster.scenario.cycles)
    return range(known.cycle + 1, last + 1)
