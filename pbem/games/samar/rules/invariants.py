"""What must hold between exchanges, whatever was ordered or amended."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine.hexes import COMPASS
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name, sea_room
from pbem.games.samar.model.state import Fate, Ship, State
from pbem.games.samar.model.tables import SIDES, Box


def validate(roster: Roster, state: State) -> Iterator[str]:
    scenario = roster.scenario
    last_round, cycles = scenario.ending.last_round, len(scenario.cycles)
    if [ship.name for ship in state.ships] != list(roster.design):
        yield "the ships are not those of the scenario"
        return
    if set(state.commands) != set(SIDES):
        yield "each side must have its command, and there can be no other"
        return
    if not (0 <= state.round <= last_round and 0 <= state.cycle <= cycles):
        yield "the clock is before the start or past the end"
    if state.initiative not in (None, *SIDES):
        yield f"the initiative must be {', '.join(SIDES)} or null"
    if state.end is None and not all(map(state.fleet, SIDES)):
        yield "the battle goes on though one side has no ship"
    moves_left = (last_round - max(state.round, 1) + 1) * cycles - state.cycle
    for ship in state.ships:
        yield from _faults(roster, ship)
        if sea_room(ship.at) < (moves_left + scenario.sea.sighting if ship.in_play else 0):
            yield f"{ship.name} is off the chart, or could sail off it before the end"
        group = roster.group_of[ship.name]
        if ship.in_play and group.name not in state.commands[group.side].signals:
            yield f"{ship.name} is in a group that has no orders"
    for side in SIDES:
        for place, number in Counter(ship.at for ship in state.fleet(side)).items():
            if number > scenario.sea.ships_in_a_hex:
                yield f"{side} has {number} ships in {hex_name(place)}"


def _faults(roster: Roster, ship: Ship) -> Iterator[str]:
    design, group = roster.design[ship.name], roster.group_of[ship.name]
    fixed = {
        "side": group.side,
        "group": group.name,
        "kind": design.kind,
        "full_hull": design.hull,
        "full_speed": design.speed,
    }
    for key, value in fixed.items():
        if getattr(ship, key) != value:
            yield f"{ship.name}'s {key} must be {value}, as in the scenario"
    for key in ("reloads", "speed_lost", "evading", "silent_until"):
        if getattr(ship, key) < 0:
            yield f"{ship.name}'s {key} cannot be negative"
    if ship.heading not in range(len(COMPASS)):
        yield f"{ship.name}'s heading must be from 0 to {len(COMPASS) - 1}"
    full = roster.full_boxes[ship.name]
    if ship.boxes != full and not all(0 <= ship.boxes.get(box, -1) <= full[box] for box in full):
        yield f"{ship.name} has boxes that are not on its sheet"
    elif (ship.fate is Fate.SUNK) != (ship.boxes[Box.HULL] == 0):
        yield f"{ship.name} must be sunk if, and only if, it has no hull left"
