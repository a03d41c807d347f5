"""What `all-seeing` makes its plans from."""

from msgspec.structs import asdict, replace

from pbem.games.coral_sea.computer.estimate import Unveiled
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.state import SeenShip, Sighting, State
from pbem.games.coral_sea.rules.view import CoralSeaView


def unveil(theatre: Theatre, view: CoralSeaView, state: State) -> CoralSeaView:
    """With the enemy's mission, a fresh sighting of each force, and no contact for the dummy."""
    forces = state.forces_of(theatre.enemies[view.side])
    sightings = tuple(
        Sighting(force.contact, force.place, state.phase, tuple(map(SeenShip.of, force.ships)))
        for force in forces
    )
    real = {force.contact for force in forces if force.ships}
    contacts = tuple(each for each in view.known.contacts if each.name in real)
    known = asdict(replace(view.known, sightings=sightings, contacts=contacts))
    mission = state.commands[theatre.enemies[view.side]].mission
    return replace(view, known=Unveiled(**known, enemy_mission=mission))
