"""Wake-up conditions, which may use only public facts (SO-F7, SO-F8)."""

from collections.abc import Iterator

from pbem.games.solomons.model.orders import FORCE_TYPES, Phrase
from pbem.games.solomons.model.state import Command, Contact
from pbem.games.solomons.rules.turn import Turn


def conditions_met(turn: Turn, command: Command) -> dict[tuple[int, str], str]:
    """Each condition and contact for which it holds now. Only a new pair wakes a player."""
    contacts = turn.theatre.contacts(turn.enemy(command)) if command.wake_if else []
    return {
        (number, contact.name): f"enemy {contact.kind} force {contact.name} {news}"
        for number, condition in enumerate(command.wake_if)
        for contact in contacts
        if FORCE_TYPES[condition.do] in (None, contact.kind)
        for news in _news(turn, command, condition, contact)
    }


def _news(turn: Turn, command: Command, condition: Phrase, contact: Contact) -> Iterator[str]:
    if condition.within is None:
        yield "appeared at sea"
    elif condition.of:
        if contact.hex.distance(turn.theatre.places[condition.of]) <= condition.within:
            yield f"came within {condition.within} hexes of {condition.of}"
    else:
        # A force with no contact name is in port or submerged, and must not give itself away.
        for force in command.forces:
            if force.contact and contact.hex.distance(force.hex) <= condition.within:
                yield f"came within {condition.within} hexes of {force.name}"
