"""What was seen of the enemy, and how much of it is still news (CS-F4)."""

import msgspec

from pbem.engine.prose import counted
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
            rest = f"all but {describe_ships(self.missing)}" if self.missing else "all"
            return f"{describe_kinds(s.kind for s in ships)} ({rest} since sunk or seen elsewhere)"
        air = [strength for ship in ships for strength in ship.air]
        aircraft = f"; {counted(len(air), 'air unit')}, strength {sum(air)}" if air else ""
        return (describe_ships(ships) or "dummy") + aircraft


def memories(known: Known) -> dict[str, Memory]:
    """By contact, the latest first."""
    at_sea = {contact.name for contact in known.contacts}
    accounted_for = {loss.name for loss in known.sunk}
    found = {}
    for each in sorted(known.sightings, key=lambda s: (-s.phase, s.contact not in at_sea)):
        missing = tuple(ship for ship in each.ships if ship.name not in accounted_for)
        accounted_for.update(ship.name for ship in missing)
        found[each.contact] = Memory(each, missing)
    return found


def old_sightings(known: Known) -> list[Memory]:
    """Contacts that have gone, while any of their ships is unaccounted for."""
    at_sea = {contact.name for contact in known.contacts}
    return [each for name, each in memories(known).items() if each.missing and name not in at_sea]
