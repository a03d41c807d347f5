"""What the all-seeing player of a simulation is shown. No real player comes here."""

from msgspec.structs import replace

from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Sighting, State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import SolomonsView


def unveil(theatre: Theatre, view: SolomonsView, state: State) -> SolomonsView:
    """Every force and boat is freshly sighted, and every garrison counted."""
    known, enemy = view.known, state.commands[ENEMY[view.side]]
    own = known.own.copy()
    own.sightings = [
        Sighting(
            known.turn,
            force.hex,
            force.contact,
            tuple((s.name * theatre.card(s).is_named, s.card, s.damage) for s in force.ships),
        )
        for force in enemy.forces
        if force.contact or theatre.is_submarine(force)
    ]
    own.garrisons_seen = {
        name: (known.turn, island.troops.get(enemy.side, 0))
        for name, island in state.islands.items()
    }
    return replace(view, known=replace(known, own=own))
