"""Where the group or ship in hand could be when these orders have been played."""

from pbem.engine.hexes import Hex, within
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Survey
from pbem.games.samar.model.orders import SideOrders, Stragglers
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import stacks
from pbem.games.samar.orders.rehearsal import cycles_ahead
from pbem.games.samar.rules.view import SamarView


def survey(roster: Roster, view: SamarView, orders: SideOrders, unit: Path) -> Survey | None:
    known = view.known
    ships = [s for s in known.ours if unit in (("groups", s.group), ("ships", s.name))]
    if not (ships and orders.groups):
        return None
    waits = orders.groups[ships[0].group].stragglers is Stragglers.WAIT
    cycles = [roster.scenario.cycles[cycle - 1] for cycle in cycles_ahead(roster, known)]
    played = roster.cycles_by(known.round, known.cycle)
    reaches: set[Hex] = set()
    for stack in stacks(ships):
        moves = (
            sum(ship.speed in moving for moving in cycles[ship.cycles_still_turning(played) :])
            for ship in stack
        )
        reaches.update(within(stack[0].at, (min if waits else max)(moves)))
    return Survey(hex_name(ships[0].at), tuple(sorted(map(hex_name, reaches))))
