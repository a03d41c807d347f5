"""What must be true of every state."""

from collections import Counter
from collections.abc import Iterator

from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.state import ABOARD, LOST, State
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import FULL_STEPS, Force, ships_of


def census(state: State) -> list[str]:
    forces, names = (*state.forces, *(due.force for due in state.reinforcements)), []
    for ship in (*ships_of(forces), *state.sunk):
        names.append(ship.name)
        if ship.air:
            names += [unit.name for unit in ship.air]
    names += [unit.name for unit in state.land_air] + [troops.name for troops in state.troops]
    return names + [force.key for force in forces if force.role is Role.DUMMY]


def validate(theatre: Theatre, state: State) -> Iterator[str]:
    scenario, counts = theatre.scenario, Counter(census(state))
    for design in scenario.ship_classes:
        for name in design.ships:
            if counts[name] != 1:
                yield f"{name} is in {counts[name]} places"
    for force in state.forces:
        yield from _force_faults(theatre, state, force)
    for due in state.reinforcements:
        yield from _force_faults(theatre, state, due.force)
    yield from _name_and_air_faults(theatre, state)
    for side in theatre.sides:
        names = [force.name for force in state.forces if force.side == side]
        contacts = [force.contact for force in state.forces if force.side == side and force.contact]
        if len(set(names)) < len(names) or len(set(contacts)) < len(contacts):
            yield f"two forces of {side} share a name"
    if not 1 <= state.phase <= scenario.phases:
        yield f"there is no phase {state.phase}"
    if any(not ship.sunk for ship in state.sunk):
        yield "a sunk ship has steps left"
    if not set(state.control) <= set(theatre.scoring_areas):
        yield "an area that does not score is controlled"
    reports = [report for each in state.commands.values() for report in or_empty(each.reports)]
    if not {*or_empty(state.weather), *(each.area for each in reports)} <= set(theatre.areas):
        yield "the weather or a report is in no sea area"
    if not set(state.overdue) <= set(state.wrecked) <= set(theatre.facilities):
        yield "the wrecked facilities are not all real"


def _name_and_air_faults(theatre: Theatre, state: State) -> Iterator[str]:
    """Names that mean nothing in this scenario, and aircraft that could not be."""
    scenario, sides = theatre.scenario, set(theatre.sides)
    named = {state.initiative, *state.control.values(), *(each.side for each in state.troops)}
    for unknown in sorted(named - sides):
        yield f"no side is called {unknown}"
    if state.commands.keys() != sides:
        yield "each side must have one command"
    for troops in state.troops:
        if troops.place not in theatre.bases and troops.place not in (ABOARD, LOST):
            yield f"{troops.name} cannot be at {troops.place}"
    forces = (*state.forces, *(due.force for due in state.reinforcements))
    expected_bases = [
        (unit, ship.name, ship.side)
        for force in forces
        for ship in force.ships
        for unit in ship.air
    ]
    bases = {each.name: theatre.bases[each.base] for each in scenario.land_air}
    if [unit.name for unit in state.land_air] != list(bases):
        yield "the land air units are not the scenario's"
        return
    expected_bases += [
        (unit, bases[unit.name].name, bases[unit.name].side) for unit in state.land_air
    ]
    for unit, base, side in expected_bases:
        if (unit.base, unit.side) != (base, side) or not 0 <= unit.steps <= FULL_STEPS:
            yield f"{unit.name} has an impossible base, side or number of steps"


def _force_faults(theatre: Theatre, state: State, force: Force) -> Iterator[str]:
    ports = theatre.ports(force.side)
    if force.home not in ports or (force.orders.then.port or force.home) not in ports:
        yield f"{force.name} has no friendly home port"
    stations = theatre.areas if state.over else theatre.scoring_areas
    if (at_sea := force.at_sea) and force.place not in stations:
        yield f"{force.name} cannot be at {force.place}"
    if bool(force.contact) != (at_sea and not (force.is_submarine or theatre.is_blind)):
        yield f"{force.name} has a contact name only if it is at sea on the surface"
    if bool(force.ships) == (force.role is Role.DUMMY):
        yield f"{force.name} must have ships unless it is a dummy"
    for ship in force.ships:
        if ship.side != force.side or not 1 <= ship.steps <= FULL_STEPS:
            yield f"{ship.name} cannot be in {force.name}"
