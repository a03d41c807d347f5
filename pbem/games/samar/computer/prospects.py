"""What came of each flight's and each group's orders, for the odds."""

from collections.abc import Iterator, Sequence

from pbem.engine.search import Prospect
from pbem.games.samar.model.events import Evaded, Salvo
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Fate, Ship, groups
from pbem.games.samar.model.tables import Box, Kind
from pbem.games.samar.rules.view import SamarView


def prospects(roster: Roster, before: SamarView, after: SamarView) -> Iterator[Prospect]:
    if before.known.round == 0:
        return
    dodged = {each.flight for each in after.happened(Evaded) if each.result}
    for name in (flight.name for flight in before.known.command.flights):
        yield Prospect(("air", name), f"{name} makes its target evade", name in dodged)
    salvoes = after.happened(Salvo)
    sunk = {ship.name for ship in after.known.ships if ship.fate is Fate.SUNK}
    carriers = {ship.name for ship in before.known.theirs if ship.kind is Kind.CARRIER}
    for name, ships in groups(before.known.ours).items():
        for what, happened in _fortunes(ships, salvoes, sunk, carriers):
            yield Prospect(("groups", name), f"{name} {what}", happened)


def _fortunes(
    ships: Sequence[Ship], salvoes: Sequence[Salvo], sunk: set[str], carriers: set[str]
) -> Iterator[tuple[str, bool]]:
    """Worded to follow any group's name, whether it is singular or plural."""
    names = {ship.name for ship in ships}
    fired = [salvo for salvo in salvoes if salvo.ship in names]
    yield "will be fired on", any(salvo.target in names for salvo in salvoes)
    yield "will lose a ship", not sunk.isdisjoint(names)
    if any(ship.has_torpedoes for ship in ships):
        yield "will hit with a torpedo", any(s.hits for s in fired if s.weapon is Box.TORPEDO)
    if carriers:
        yield "will hit a carrier", any(hit.ship in carriers for s in fired for hit in s.hits)
