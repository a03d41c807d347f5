"""Bases: repairs, replacements, reinforcements and the way back to port."""

from itertools import count

from pbem.engine.prose import folded
from pbem.games.coral_sea.model.events import Arrived, Reason, Result
from pbem.games.coral_sea.model.geography import port_facility
from pbem.games.coral_sea.model.tables import Arrival
from pbem.games.coral_sea.model.units import FULL_STEPS, Force
from pbem.games.coral_sea.rules.phase import Phase


def repair_and_replace(phase: Phase, side: str) -> None:
    """Start a side's turn (CS-39, CS-41). A missed repair scores for the enemy once (CS-45)."""
    state, orders, points = phase.state, phase.plans[side].orders, phase.scenario.points
    for facility in list(state.wrecked):
        if facility in orders.repair:
            state.wrecked.remove(facility)
            state.overdue = [each for each in state.overdue if each != facility]
            phase.score(side, points.repair, Reason.REPAIR, facility)
        elif phase.theatre.facilities[facility].base.side == side and facility not in state.overdue:
            state.overdue.append(facility)
            phase.score(phase.enemy_of(side), points.unrepaired, Reason.UNREPAIRED, facility)
    for unit in state.land_air:
        if unit.name in orders.replace:
            unit.steps = FULL_STEPS
            phase.score(side, points.replacement, Reason.REPLACEMENT, unit.name)


def send_to_port(phase: Phase, force: Force, why: Result) -> None:
    """Take a force off the map, to the port that it named or the one that it left (CS-17)."""
    wanted = force.orders.then.port or force.home
    ports = (wanted, force.home, *phase.theatre.ports(force.side))
    port = next((each for each in ports if port_facility(each) not in phase.state.wrecked), wanted)
    if why is not Result.RETURNED:
        phase.note(force, why, force.place)
    if port != wanted:
        phase.note(force, Result.PORT_WRECKED, wanted)
    phase.note(force, Result.RETURNED, port)
    force.place = force.home = port
    force.contact, force.standby = "", False


def return_or_stay(phase: Phase, side: str) -> None:
    """Only a Standby force in a scoring area can stay out (CS-12, CS-16)."""
    for force in phase.state.at_sea(side):
        if force.orders.then.port:
            send_to_port(phase, force, Result.RETURNED)
        elif force.standby and force.place in phase.theatre.scoring_areas:
            phase.note(force, Result.ON_STATION, force.place)
        else:
            send_to_port(phase, force, Result.CANNOT_STAY)


def add_reinforcements(phase: Phase, side: str, when: Arrival) -> None:
    """CS-48, CS-57."""
    state = phase.state
    for due in [r for r in state.reinforcements if r.arrives is when and r.force.side == side]:
        state.reinforcements.remove(due)
        force = due.force
        taken = {folded(each.name) for each in state.forces_of(side)}
        names = (f"{force.name} {number}" if number > 1 else force.name for number in count(1))
        force.name = next(name for name in names if folded(name) not in taken)
        state.forces.append(force)
        ships = tuple(ship.name for ship in force.ships)
        phase.announce(Arrived(side, ships, force.home, when is Arrival.WITH_ALL_AREAS))
