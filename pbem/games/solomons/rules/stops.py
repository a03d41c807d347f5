"""When play stops for new orders (SO-F7, SO-F8).

Both sides see the moment, so nothing here may depend on a fact that only one of them knows.
"""

from collections.abc import Iterator

from pbem.games.solomons.model.events import Fought
from pbem.games.solomons.model.orders import FORCE_TYPES, Phrase
from pbem.games.solomons.model.signals import Cause, Reason
from pbem.games.solomons.model.state import Command, Contact
from pbem.games.solomons.rules.turn import Turn


def note_fight(turn: Turn, fought: Fought) -> None:
    """Given the defender's account, which has no boat in it that stayed hidden."""
    cards = turn.theatre.cards
    capital_ship_sunk = any(unit.lost and cards[unit.card].capital for unit in fought.units)
    if turn.scenario.stops.for_all_news or fought.withdrew or capital_ship_sunk:
        place = turn.theatre.place_name(fought.hex)
        turn.alarms.append(Reason(Cause.FIGHT, place, fought.kind.value))


def note_island(turn: Turn, cause: Cause, name: str, *, needs_orders: bool = False) -> None:
    if turn.scenario.stops.for_all_news or needs_orders:
        turn.alarms.append(Reason(cause, name))


def conditions_met(turn: Turn, command: Command) -> dict[tuple[int, str], Reason]:
    """Each wake-up and contact for which it holds now. Only a new pair wakes a player."""
    contacts = turn.theatre.contacts(turn.enemy(command)) if command.wake_if else []
    return {
        (number, contact.name): reason
        for number, condition in enumerate(command.wake_if)
        for contact in contacts
        if FORCE_TYPES[condition.do] in (None, contact.kind)
        for reason in _news(turn, command, condition, contact)
    }


def _news(turn: Turn, command: Command, condition: Phrase, contact: Contact) -> Iterator[Reason]:
    kind, within = contact.kind.value, condition.within
    if within is None:
        yield Reason(Cause.CONTACT_SAILED, kind=kind, contact=contact.name)
        return
    # A force with no contact name is in port or submerged, and must not give itself away.
    watched = [(force.name, force.hex) for force in command.forces if force.contact]
    if condition.of:
        watched = [(condition.of, turn.theatre.places[condition.of])]
    for name, place in watched:
        if contact.hex.distance(place) <= within:
            yield Reason(Cause.CONTACT_NEAR, name, kind, contact.name, within)
