"""What a side's recent reports tell it of the enemy, beyond what it can see now."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.games.atlantic.model.events import Combat, Fate, TurnBegan
from pbem.games.atlantic.model.state import Seen, Sighting
from pbem.games.atlantic.model.terms import Alliance, Kind
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.combat import with_sighting
from pbem.games.atlantic.rules.view import AtlanticView

_VIEWS_REREAD = 6


class Intelligence:
    def __init__(self, theatre: Theatre, views: Sequence[AtlanticView]) -> None:
        self.theatre, self.known = theatre, views[-1].known
        self.combats = list(_dated_combats(views[-_VIEWS_REREAD:]))

    def _boats_in(self, combat: Combat) -> list[Seen]:
        units, classes = combat.share(Alliance.AXIS).units, self.theatre.classes
        return [unit for unit in units if classes[unit.unit_class].kind is Kind.SUBMARINE]

    def boats_met(self) -> list[Seen]:
        return [boat for _, combat in self.combats for boat in self._boats_in(combat)]

    def boats_that_got_away(self) -> list[Seen]:
        """Those left unharmed by each area's last combat in the last turn.

        Only the round with the most is counted, since a boat can fight elsewhere in another.
        """
        last = {(c.round, c.area): c for turn, c in self.combats if turn == len(self.known.history)}
        rounds: dict[int, list[Seen]] = {}
        for combat in last.values():
            blows = combat.share(Alliance.ALLIES).blows
            hit = Counter(b.ship for b in blows if b.ship and b.fate is not Fate.UNHARMED)
            left = Counter(self._boats_in(combat)) - hit
            rounds.setdefault(combat.round, []).extend(left.elements())
        return max(rounds.values(), key=len, default=[])

    def struck(self, fate: Fate, turns_ago: int) -> list[Seen]:
        """The enemy ships that met a fate in so many of the last turns."""
        return [
            blow.ship
            for turn, combat in self.combats
            for blow in combat.share(self.known.alliance).blows
            if blow.ship and blow.fate is fate and turn > len(self.known.history) - turns_ago
        ]

    def sightings(self) -> list[Sighting]:
        """What the Allies have noted of submarines, which the Axis knows from the same combats."""
        if self.known.alliance is Alliance.ALLIES:
            return list(self.known.sightings)
        sightings: list[Sighting] = []
        for turn, combat in self.combats:
            if boats := self._boats_in(combat):
                blows = combat.share(Alliance.ALLIES).blows
                sunk = sum(blow.fate is Fate.SUNK and blow.ship in boats for blow in blows)
                met = Sighting(combat.area, turn, len(boats), sunk)
                sightings = with_sighting(self.theatre, sightings, met)
        return sightings


def _dated_combats(views: Sequence[AtlanticView]) -> Iterator[tuple[int, Combat]]:
    turn = 0
    for view in views:
        for event in view.events:
            if isinstance(event, TurnBegan):
                turn = event.turn
            elif isinstance(event, Combat):
                yield turn, event
