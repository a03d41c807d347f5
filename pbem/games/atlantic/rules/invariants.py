"""What must hold in every state."""

from collections.abc import Iterator

from pbem.games.atlantic.model.state import Navy, Stage, State
from pbem.games.atlantic.model.theatre import Theatre

_UNITS = (Stage.HULL, Stage.UNIT, Stage.TRANSFER)


def census(theatre: Theatre, state: State) -> Iterator[str]:
    year = theatre.scenario.year(state.situation.turn)
    yield from (entry.name for entry in theatre.roster.values() if (entry.year or 0) > year)
    for navy in state.of():
        yield from _holdings(navy)


def validate(theatre: Theatre, state: State) -> Iterator[str]:
    if not 1 <= state.situation.turn <= theatre.scenario.calendar.turns:
        yield f"there is no turn {state.situation.turn}"
    for navy in state.of():
        owners = {name: theatre.roster.get(name) for name in _holdings(navy)}
        if strangers := [
            n for n, entry in owners.items() if not entry or entry.power != navy.power
        ]:
            yield f"{navy.power} has no unit called {strangers[0]}"
        else:
            yield from _faults(theatre, state, navy)


def _holdings(navy: Navy) -> Iterator[str]:
    yards = navy.yards
    yield from (unit.name for unit in navy.units)
    yield from (*yards.pool, *yards.transfer_pool, *yards.hulls, *yards.repairs, *yards.reserve)
    yield from yards.gone
    yield from (arrival.name for arrival in yards.spiral if arrival.stage in _UNITS)


def _faults(theatre: Theatre, state: State, navy: Navy) -> Iterator[str]:
    yards, convoys = navy.yards, navy.convoys
    if (
        min(yards.build_points, yards.pilots, yards.oil, yards.gas, convoys.ready, convoys.spent)
        < 0
    ):
        yield f"{navy.power} has less than none of something"
    for area, points in convoys.at_sea.items():
        if area not in theatre.areas or points < 1:
            yield f"{navy.power} cannot have {points} convoy points in {area}"
    enlisted = sorted(unit for force in navy.orders.forces.values() for unit in force.units)
    if enlisted != sorted(unit.name for unit in navy.units):
        yield f"each unit that {navy.power} has on the map must be in one of its forces"
    home = theatre.scenario.powers[navy.power].home_port
    for unit in navy.units:
        if unit.damaged:
            yield f"{unit.name} is damaged, and belongs among the repairs"
        if unit.box is None:
            if unit.place not in (home, *theatre.bases(navy.power, state.situation)):
                yield f"{unit.name} is in no sea box, and {unit.place} is no port that it may use"
        elif unit.place not in theatre.areas:
            yield f"{unit.name} is in a sea box, but {unit.place} is no sea area"
        elif not 0 <= unit.box <= theatre.scenario.search.highest_box:
            yield f"{unit.name} cannot be in box {unit.box}"
