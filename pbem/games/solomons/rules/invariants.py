"""What must be true of every position."""

from collections import Counter
from collections.abc import Iterator

from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.state import Command, Force, Ship, Squadron, State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.bases import room_ashore, room_on_deck


def validate(theatre: Theatre, state: State) -> Iterator[str]:
    for command in state.commands.values():
        for force in command.forces:
            yield from _force_faults(theatre, state, command, force)
        names = Counter(force.name for force in command.forces)
        yield from (f"two forces are called {name}" for name, uses in names.items() if uses > 1)
        contacts = Counter(force.contact for force in command.forces if force.contact)
        yield from (f"two contacts are called {n}" for n, uses in contacts.items() if uses > 1)
        afloat = {ship.name for ship in command.ships}
        for squadron in command.squadrons:
            card = theatre.card(squadron)
            if squadron.base in theatre.sites:
                if room_ashore(theatre, state.islands, command, squadron.base, card) < 0:
                    yield f"{squadron.base} holds too many squadrons"
                if state.islands[squadron.base].holder != command.side:
                    yield f"{squadron.name} is on an island that its side does not hold"
            elif squadron.base not in afloat:
                yield f"{squadron.name} has no base"
    for name, island in state.islands.items():
        if len(island.troops) == 1 and island.holder not in island.troops:
            yield f"{name} is not held by the only side with troops there"


def _force_faults(theatre: Theatre, state: State, command: Command, force: Force) -> Iterator[str]:
    in_port = theatre.is_port_of(command.side, force.hex, state.islands)
    if force.hex not in theatre.sea.water:
        yield f"{force.name} is aground"
    if len({theatre.card(ship).kind is Kind.SUBMARINE for ship in force.ships}) > 1:
        yield f"{force.name} mixes submarines and surface ships"
    if force.contact and (in_port or theatre.is_submarine(force)):
        yield f"{force.name} is tracked where it should be hidden"
    for ship in force.ships:
        card = theatre.card(ship)
        if not 0 <= ship.damage < card.hull or theatre.torpedoes_left(ship) < 0:
            yield f"{ship.name} has impossible damage or ammunition"
        if not 0 <= ship.troops <= card.troop_room or (ship.troops and ship.cargo):
            yield f"{ship.name} is overloaded"
        if (
            card.squadrons
            and room_on_deck(theatre, command, ship) < -theatre.scenario.air.ferried_extra
        ):
            yield f"{ship.name} carries too many squadrons"


def census(theatre: Theatre, state: State) -> Iterator[str]:
    """Every named ship, and a numbered entry for each unlimited unit in play or struck off."""
    for side, command in state.commands.items():
        units: list[Ship | Squadron] = [*command.ships, *command.squadrons]
        named = [unit.name for unit in units if theatre.card(unit).is_named]
        named += [loss.name for loss in state.sunk if loss.side == side and loss.name]
        yield from named
        for name, card in theatre.catalogue[side].items():
            if card.is_named and name not in named:
                yield name
        tally = Counter(unit.card for unit in units if not theatre.card(unit).is_named)
        for type_name, number in (tally + Counter(command.struck_off)).items():
            # The numbers wrap round, so more units than were bought show up as duplicates.
            bought = command.serials.get(type_name, 1)
            yield from (f"{side} {type_name} {each % bought + 1}" for each in range(number))
