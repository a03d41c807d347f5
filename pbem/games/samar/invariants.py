"""What must hold between exchanges, whatever was ordered or amended."""

from collections import Counter
from collections.abc import Iterator

from pbem.games.samar.roster import Roster
from pbem.games.samar.scenario import SIDES, Box
from pbem.games.samar.sea import hex_name
from pbem.games.samar.state import Fate, State


def validate(roster: Roster, state: State) -> Iterator[str]:
    scenario = roster.scenario
    if [ship.name for ship in state.ships] != list(roster.design):
        yield "the ships are not those of the scenario"
        return
    if state.round > scenario.ending.last_round or state.cycle > len(scenario.cycles):
        yield "the clock has run past the end"
    if state.end is None and not all(map(state.fleet, SIDES)):
        yield "the battle goes on though one side has no ship"
    for ship in state.ships:
        full = roster.design[ship.name].boxes()
        if not all(0 <= ship.boxes.get(box, -1) <= full[box] for box in Box):
            yield f"{ship.name} has boxes that are not on its sheet"
        elif (ship.fate is Fate.SUNK) != (ship.boxes[Box.HULL] == 0):
            yield f"{ship.name} must be sunk if, and only if, it has no hull left"
        if ship.in_play and ship.group not in state.commands[ship.side].signals:
            yield f"{ship.name} is in a group that has no orders"
    for side in SIDES:
        for place, number in Counter(ship.at for ship in state.fleet(side)).items():
            if number > scenario.sea.ships_in_a_hex:
                yield f"{side} has {number} ships in {hex_name(place)}"
