"""What was seen of the enemy, and how much of it is still news (CS-F4)."""

import msgspec

from pbem.engine.prose import counted
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.state import SeenShip, Sighting
from pbem.games.coral_sea.orders.wording import describe_kinds, describe_ships
from pbem.games.coral_sea.rules.view import Known


class Memory(msgspec.Struct, frozen=True):
    sighting: Sighting
    missing: tuple[SeenShip, ...]
    """Its ships that have been neither sunk nor seen elsewhere since."""

    @property
    def is_whole(self) -> bool:
        return self.missing == self.sighting.ships

    def __str__(self) -> str:
        """The force as it was seen. A ship is named only where it was seen last."""
        ships = self.sighting.ships
        if not self.is_whole:
            gone = describe_kinds(ship.kind for ship in ships if ship not in self.missing)
            since = f"{gone if self.missing else 'all'} since sunk or seen elsewhere"
            since += f", leaving {describe_ships(self.missing)}" * bool(self.missing)
            return f"{describe_kinds(ship.kind for ship in ships)} ({since})"
        air = [strength for ship in ships for strength in ship.air]
        aircraft = f"; {counted(len(air), 'air unit')}, strength {sum(air)}" if air else ""
        return (describe_ships(ships) or "dummy") + aircraft


def memories(known: Known) -> dict[str, Memory]:
    """By contact, the latest first."""
    at_sea = {contact.name for contact in known.contacts}
    accounted_for = {loss.name for loss in known.sunk}
    found = {}
    for each in sorted(known.sightings, key=lambda s: (-s.phase, s.contact not in at_sea)):
        elsewhere = accounted_for.union(or_empty(each.seen_since))
        missing = tuple(ship for ship in each.ships if ship.name not in elsewhere)
        accounted_for.update(ship.name for ship in missing)
        found[each.contact] = Memory(each, missing)
    return found


def old_sightings(known: Known) -> list[Memory]:
    """Contacts that have gone, while any of their ships is unaccounted for."""
    at_sea = {contact.name for contact in known.contacts}
    return [each for name, each in memories(known).items() if each.missing and name not in at_sea]
