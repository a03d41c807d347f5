"""What one side's old reports add to its latest."""

from collections.abc import Sequence

from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Fought, LandBattle, Sailed
from pbem.games.solomons.model.signals import EnteredPort
from pbem.games.solomons.model.state import Contact, Sighting
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import SolomonsView

_REPORTS_RECALLED = 12


class Memory:
    def __init__(self, theatre: Theatre, views: Sequence[SolomonsView]) -> None:
        self.theatre, self.known, self.side = theatre, views[-1].known, views[-1].side
        self.last_sailing = views[0].known.turn
        """The latest turn by which the enemy is known to have had ships moving."""
        self.squadrons: dict[str, list[str]] = {}
        """The cards of the enemy squadrons that survived the last strike from each base."""
        self.struck_in: dict[str, int] = {}
        """The turn of that strike."""
        self.shown: dict[str, tuple[Fought, int]] = {}
        """Each of our ships that the enemy has seen, with the action and the damage it left."""
        self.counted: dict[str, tuple[int, int]] = {}
        """When the enemy last counted our troops on each island, and how many there were."""
        self.called_at = {each.place for view in views for each in view.happened(EnteredPort)}
        """The ports that enemy forces have been seen to enter."""
        for view in views:
            if view.known.contacts or any(e.side != self.side for e in view.happened(Sailed)):
                self.last_sailing = view.known.turn
        for view in views[-_REPORTS_RECALLED:]:
            for fought in view.happened(Fought):
                self._recall(fought, view.known.contacts)
            for battle in view.happened(LandBattle):
                killed = sum(a.pool.successes for s, a in battle.sides.items() if s != self.side)
                left = max(0, battle.sides[self.side].troops - killed)
                self.counted[battle.island] = battle.turn, left

    def _recall(self, fought: Fought, contacts: Sequence[Contact]) -> None:
        cards, places = self.theatre.cards, self.theatre.places
        for unit in () if fought.unnoticed else fought.units:
            if unit.side == self.side and not unit.lost:
                self.shown[unit.name] = fought, unit.damage
        if fought.attacker != self.side and fought.kind in (ActionKind.STRIKE, ActionKind.AIR_RAID):
            flown = [u.card for u in fought.units if u.side != self.side and not u.lost]
            radius = min((self.theatre.radius(cards[card]) for card in flown), default=0)
            bases = [
                (far, name)
                for name, island in self.known.islands.items()
                if island.bases and island.holder == fought.attacker
                if (far := places[name].distance(fought.hex)) <= radius
            ]
            carriers = any(contact.kind is Kind.CARRIER for contact in contacts)
            # A strike that a carrier might have flown tells nothing of the bases.
            if bases and not (carriers and radius == self.theatre.scenario.air.radius):
                _, name = min(bases)
                self.squadrons[name], self.struck_in[name] = flown, fought.turn

    def enemy_sightings(self) -> list[Sighting]:
        """Of our forces at sea, as far as it has fought them."""
        found = []
        for force in self.known.own.forces:
            seen = [
                (ship, *self.shown[ship.name]) for ship in force.ships if ship.name in self.shown
            ]
            if force.contact and seen:
                last = max((fought for _, fought, _ in seen), key=lambda fought: fought.turn)
                ships = tuple(
                    (ship.name * self.theatre.card(ship).is_named, ship.card, damage)
                    for ship, fought, damage in seen
                    if fought is last
                )
                found.append(Sighting(last.turn, last.hex, force.contact, ships))
        return found
