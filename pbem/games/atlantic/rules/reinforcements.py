"""The coming of a new turn: the year's new units, territory, and what was built (AT-107)."""

from msgspec.structs import replace

from pbem.games.atlantic.model.events import Arrived, Evacuated, Joined, PortsChanged
from pbem.games.atlantic.model.state import Arrival, Navy, Situation, Stage, Unit
from pbem.games.atlantic.model.terms import Arm, Kind
from pbem.games.atlantic.rules.forces import assign_to_force
from pbem.games.atlantic.rules.turn import Turn


def advance_calendar(turn: Turn) -> None:
    """This ends a turn, so that players can give orders to what arrives for the next."""
    state, before, last_year = turn.state, turn.state.situation, turn.year
    state.situation = replace(before, turn=before.turn + 1)
    for navy in state.of():
        if turn.year != last_year:
            navy.naval_actions = 0
            navy.yards.pool += [
                entry.name
                for entry in turn.theatre.roster.values()
                if entry.power is navy.power and entry.year == turn.year
            ]
        _change_ports(turn, navy, before)
        due = [each for each in navy.yards.spiral if each.turn <= turn.number]
        navy.yards.spiral = [each for each in navy.yards.spiral if each.turn > turn.number]
        for arrival in due:
            _receive(turn, navy, arrival)
        _find_pilots(turn, navy)


def _change_ports(turn: Turn, navy: Navy, before: Situation) -> None:
    """Units in a port that is lost go home, spent (AT-13)."""
    theatre, power = turn.theatre, navy.power
    old, new = (theatre.ports_held(power, when) for when in (before, turn.state.situation))
    if old != new:
        gained, lost = [p for p in new if p not in old], [p for p in old if p not in new]
        turn.announce(PortsChanged(power, tuple(gained), tuple(lost)))
    evacuees: dict[str, list[str]] = {}
    for unit in navy.units:
        port = theatre.ports.get(unit.place)
        if port and theatre.holder(port, turn.state.situation) is None:
            unit.put_in(turn.scenario.powers[port.power].home_port)
            evacuees.setdefault(unit.place, []).append(unit.name)
    for home, units in evacuees.items():
        turn.tell(power, Evacuated(power, tuple(units), home))


def _receive(turn: Turn, navy: Navy, arrival: Arrival) -> None:
    yards = navy.yards
    turn.tell(navy.power, Arrived(navy.power, arrival))
    match arrival.stage:
        case Stage.HULL:
            yards.hulls.append(arrival.name)
        case Stage.TRANSFER:
            yards.transfer_pool.append(arrival.name)
        case Stage.CONVOY_POINTS:
            navy.convoys.ready += arrival.count
        case Stage.PILOT:
            yards.pilots += arrival.count
        case Stage.CARRIER_PLANE:
            yards.carrier_planes.append(arrival.name)
        case Stage.UNIT if turn.theatre.arm(arrival.name) is Arm.AIRCRAFT:
            yards.reserve.append(arrival.name)
        case Stage.UNIT:
            _commission(turn, navy, arrival.name)


def _find_pilots(turn: Turn, navy: Navy) -> None:
    """Pilots go to empty carriers in port, and then to the planes that strike hardest."""
    theatre, yards = turn.theatre, navy.yards
    yards.carrier_planes.sort(key=lambda plane: theatre.classes[plane].strike)
    for ship in navy.units:
        is_empty = theatre.rating(ship.name).kind is Kind.CARRIER and not ship.plane
        if is_empty and not ship.at_sea and yards.pilots and yards.carrier_planes:
            ship.plane = yards.carrier_planes.pop()
            yards.pilots -= 1
    yards.reserve.sort(key=lambda plane: -theatre.rating(plane).strike)
    while yards.pilots and yards.reserve:
        yards.pilots -= 1
        _commission(turn, navy, yards.reserve.pop(0))


def _commission(turn: Turn, navy: Navy, name: str) -> None:
    port = turn.scenario.powers[navy.power].home_port
    navy.units.append(Unit(name, port))
    navy.units.sort(key=lambda unit: turn.theatre.seniority[unit.name])
    taken = [force for each in turn.state.of(navy.power.alliance) for force in each.orders.forces]
    force = assign_to_force(turn.theatre, navy, name, taken)
    turn.tell(navy.power, Joined(navy.power, force, (name,), port))
