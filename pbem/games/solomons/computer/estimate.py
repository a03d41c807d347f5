"""The computer player's reading of the map: who is where, how strong, and what is on its way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import sqrt
from random import Random

from pbem.engine.hexes import Hex
from pbem.games.solomons.computer.missions import Quartermaster, passage
from pbem.games.solomons.computer.style import Style
from pbem.games.solomons.model.cards import GUNSHIPS, Card, Kind
from pbem.games.solomons.model.orders import Phrase, Verb
from pbem.games.solomons.model.scenario import ENEMY, Base
from pbem.games.solomons.model.state import Contact, Force, Island
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.victory import score_of, worth_held
from pbem.games.solomons.rules.view import Known

_USUAL_GARRISON = 4
_TURNS_FOR_A_GARRISON_TO_GROW = 30
_LEAST_WORTH_SHIPPING = 3
_FIRST_LANDING = 18
_TURNS_OF_SILENCE = 30
_SHIPS_BEHIND_A_CONTACT = 1.7
"""How many of the announced type an unseen force is taken to be worth."""


def strength(ships: Iterable[tuple[Card, int]]) -> int:
    """In a surface action, by the price of each gunship less its share of damage."""
    return sum(c.cost * (c.hull - damage) // c.hull for c, damage in ships if c.kind in GUNSHIPS)


def survivors(theatre: Theatre, island: Island, side: str, ours: float, theirs: float) -> float:
    """The side's troops when a land battle is fought out, or less than none for the enemy's.

    Each side kills in proportion to its dice, so the difference of their squares stays the same.
    """
    if not (ours and theirs):
        return ours - theirs
    extra = theatre.scenario.land.troops_a_die
    lead = ours * (ours + 2 * extra * (island.holder == side))
    lead -= theirs * (theirs + 2 * extra * (island.holder == ENEMY[side]))
    return min(ours, sqrt(lead)) if lead >= 0 else -min(theirs, sqrt(-lead))


def is_homebound(theatre: Theatre, owner: str, contact: Contact) -> bool:
    home = theatre.home_hex(owner)
    return home.distance(contact.hex) < home.distance(contact.hex.plus(contact.run, -1))


def likely_garrison(theatre: Theatre, known: Known, name: str) -> int:
    """The enemy's troops on an island."""
    island, enemy = known.islands[name], ENEMY[known.side]
    if island.is_contested or island.holder != enemy:
        return island.troops.get(enemy, 0)
    turn, count = known.own.garrisons_seen.get(name, (known.turn, _USUAL_GARRISON))
    return count + min(_USUAL_GARRISON, (known.turn - turn) // _TURNS_FOR_A_GARRISON_TO_GROW)


class Estimate:
    def __init__(self, theatre: Theatre, known: Known, style: Style, rng: Random) -> None:
        self.theatre, self.known, self.style, self.rng = theatre, known, style, rng
        self.stores = Quartermaster(theatre, known, rng)
        self.side, self.enemy, self.islands = known.side, ENEMY[known.side], known.islands
        self.terms, self.home = theatre.scenario.victory, theatre.homes[known.side]
        self.turns_left = theatre.scenario.turn_limit - known.turn
        self.last_landings = 0 if known.score else style.last_landings
        self.is_ending = self.turns_left < self.last_landings
        self.is_behind = self._final_score(self.side) <= self._final_score(self.enemy)
        self.objectives = [name for name in theatre.sites if name not in theatre.homes.values()]
        self.inbound = [c for c in known.contacts if not is_homebound(theatre, self.enemy, c)]
        """The contacts that may still have troops aboard."""
        self.troops_bound: Counter[str] = Counter()
        self.troops_claimed: Counter[str] = Counter()
        self.bound_for: set[tuple[str, str]] = set()
        """Each role, with each place to which a force in that role is going or where it is."""
        self.at_sea: Counter[str] = Counter()
        """Forces, by role."""

    def _final_score(self, side: str) -> int:
        """If no more islands change hands."""
        to_come = worth_held(self.theatre, self.islands, side) * (self.turns_left + 1)
        return score_of(self.known)[side] + to_come

    def expect(self, role: str, plan: Sequence[Phrase], place: str, troops: int) -> None:
        """Count on what a force is taking where."""
        self.at_sea[role] += 1
        for step in plan:
            place = step.to or place
            if step.do in (Verb.UNLOAD, Verb.WAIT):
                self.bound_for.add((role, place))
            if step.do == Verb.LOAD_TROOPS:
                self.troops_claimed[place] += step.number
                # The outpost is too far off for any island to wait for its troops.
                troops += step.number * (place != self.terms.outpost)
            elif step.do == Verb.UNLOAD:
                landed = min(troops, step.number or troops)
                self.troops_bound[place] += landed
                troops -= landed

    def passage(self, name: str, start: str = "") -> int:
        places = self.theatre.places
        return passage(self.theatre, places[start or self.home], places[name])

    def garrison_wanted(self, name: str) -> int:
        if name == self.terms.outpost:
            return int(self.theatre.sites[name].troops * (1 - self.style.empties_outpost))
        return self.style.prize_garrison if name == self.terms.prize else self.style.garrison - 1

    def shortfall(self, name: str) -> int:
        """The troops still to be sent to take an island, or to hold it."""
        island, style = self.islands[name], self.style
        opposed = likely_garrison(self.theatre, self.known, name)
        wanted = 0 if name == self.terms.outpost else self.garrison_wanted(name)
        if opposed:
            odds = style.sure_superiority if self._is_counted(name) else style.superiority
            wanted = max(wanted, int(opposed * odds) + style.margin)
        if name == self.terms.prize and island.holder != self.side and self.known.turn == 1:
            wanted = max(wanted, _FIRST_LANDING)  # It is sure to be reinforced.
        ashore = island.troops.get(self.side, 0)
        if island.is_contested and survivors(self.theatre, island, self.side, ashore, opposed) > 2:
            return 0
        missing = wanted - ashore - self.troops_bound[name]
        unattended = not (island.holder == self.side or self.troops_bound[name])
        return missing if missing >= _LEAST_WORTH_SHIPPING or (missing > 0 and unattended) else 0

    def _is_counted(self, name: str) -> bool:
        """Whether the enemy holds it with a garrison that we have lately counted."""
        turn, _ = self.known.own.garrisons_seen.get(name, (0, 0))
        is_fresh = turn > 0 and self.known.turn - turn < _TURNS_FOR_A_GARRISON_TO_GROW
        return is_fresh and self.islands[name].is_secure(self.enemy)

    def spare_troops(self, name: str) -> int:
        island = self.islands[name]
        kept = 0 if name == self.home else self.garrison_wanted(name)
        spare = island.troops.get(self.side, 0) - kept - self.troops_claimed[name]
        return max(0, spare) if island.is_secure(self.side) else 0

    def station(self, hexes: int) -> str:
        """On the enemy's way to the prize, so far from his home."""
        theatre = self.theatre
        lane = theatre.sea.route(theatre.home_hex(self.enemy), theatre.places[self.terms.prize])
        return theatre.place_name(lane[:hexes][-1]) if lane else self.terms.prize

    def own_strength(self, force: Force) -> int:
        return strength((self.theatre.card(ship), ship.damage) for ship in force.ships)

    def enemy_strength(self, place: Hex, reach: int = 1) -> int:
        near = (each for each in self.known.contacts if each.hex.distance(place) <= reach)
        return sum(self._strengths[each.name] for each in near)

    @cached_property
    def _strengths(self) -> dict[str, int]:
        cards, found = self.theatre.cards, {}
        seen = {each.contact: each.ships for each in self.known.own.sightings}
        for contact in self.known.contacts:
            if ships := seen.get(contact.name):
                found[contact.name] = strength((cards[card], damage) for _, card, damage in ships)
            else:
                kind = Kind.CRUISER if contact.kind is Kind.CARRIER else contact.kind
                alike = [c for c in cards.values() if c.kind is kind and c.side != self.side]
                mean = strength((card, 0) for card in alike) / max(1, len(alike))
                found[contact.name] = int(mean * _SHIPS_BEHIND_A_CONTACT)
        return found

    def is_screened(self, contact: Contact) -> bool:
        """Known to have a destroyer, which makes it poor prey for a boat (SO-B11)."""
        cards, sightings = self.theatre.cards, self.known.own.sightings
        seen = (card for s in sightings if s.contact == contact.name for _, card, _ in s.ships)
        return Kind.DESTROYER in {contact.kind, *(cards[card].kind for card in seen)}

    @cached_property
    def boats_met(self) -> int:
        """Lately. One that it has seen may be back, and one that it has sunk may be replaced."""
        met = [(s.turn, card) for s in self.known.own.sightings for _, card, _ in s.ships]
        met += [(loss.turn, loss.card) for loss in self.known.sunk if loss.side == self.enemy]
        return sum(
            self.theatre.cards[card].kind is Kind.SUBMARINE
            for turn, card in met
            if self.known.turn - turn <= self.style.remembers_boats
        )

    @cached_property
    def is_fleet_mere_prey(self) -> bool:
        """Submarines are thick, and there is no enemy battleship to make it worth the risk."""
        has_rival = any(contact.kind is Kind.BATTLESHIP for contact in self.known.contacts)
        return self.boats_met >= self.style.too_many_boats and not has_rival

    @cached_property
    def is_outgunned(self) -> bool:
        ours = max(map(self.own_strength, self.known.own.forces), default=0)
        heavy = (each for each in self.known.contacts if each.kind is Kind.BATTLESHIP)
        return any(self.enemy_strength(each.hex) > self.style.daring * ours for each in heavy)

    @cached_property
    def is_unopposed(self) -> bool:
        """The enemy has shown no warship, so ours have nothing to fight."""
        sunk = (loss.card for loss in self.known.sunk if loss.side == self.enemy)
        kinds = {self.theatre.cards[card].kind for card in sunk}
        return kinds | {contact.kind for contact in self.known.contacts} == {Kind.AUXILIARY}

    @cached_property
    def is_quiet(self) -> bool:
        """The enemy has been out of sight for so long that a fleet at sea would only burn fuel."""
        news = [each.turn for each in self.known.own.sightings]
        news += [loss.turn for loss in self.known.sunk]
        silence = self.known.turn - max(news, default=0)
        return not self.known.contacts and silence > _TURNS_OF_SILENCE

    @cached_property
    def enemy_air_bases(self) -> list[str]:
        return [
            name
            for name, island in self.islands.items()
            if island.holder == self.enemy and {Base.AIRSTRIP, Base.AIRFIELD} & {*island.bases}
        ]

    def is_under_enemy_air(self, name: str) -> bool:
        places, reach = self.theatre.places, self.theatre.scenario.air.patrol_radius
        origins = [places[base] for base in self.enemy_air_bases]
        origins += [each.hex for each in self.known.contacts if each.kind is Kind.CARRIER]
        return any(origin.distance(places[name]) <= reach for origin in origins)
