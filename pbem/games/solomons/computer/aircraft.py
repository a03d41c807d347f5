"""The computer player's squadrons: buying them, getting them forward, and what they attack."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pbem.engine.orders.fields import Orders, untyped
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.missions import GO_HOME, Mission, Role, Wish, sail, step
from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.orders import ANY_FORCE, TROOPS, Phrase, Tactics, Verb
from pbem.games.solomons.rules.bases import room_ashore

_LEAST_WORTH_FERRYING = 2
_TURNS_OF_USE_FROM_A_SQUADRON = 20


def loaded_first(estimate: Estimate) -> tuple[Phrase, ...]:
    """A strike or a torpedo that is spent on empty transports is missed when full ones come."""
    if len(estimate.inbound) == len(estimate.known.contacts):
        return Tactics().attack
    leaving = {each.kind for each in estimate.known.contacts if each not in estimate.inbound}
    kinds = (Kind.CRUISER, Kind.DESTROYER, Kind.AUXILIARY)
    return (
        Phrase("carrier force"),
        *(Phrase(contact.name) for contact in estimate.inbound),
        *(Phrase(f"{kind} force") for kind in kinds if kind not in leaving),
        Phrase(TROOPS),
    )


def air_orders(estimate: Estimate, cards: list[Card], *, afloat: bool = False) -> Orders:
    """For the base or force that has these squadrons. Those that are soon ready again may raid."""
    style, attack = estimate.style, Tactics().attack
    if style.picks_targets:
        attack = loaded_first(estimate)
    rests_long = any(card.kind is Kind.PATROL_BOMBER for card in cards)
    if style.picks_targets and (afloat or not (rests_long or estimate.inbound)):
        attack += tuple(map(Phrase, estimate.enemy_air_bases))
    if style.all_out:
        attack = (*attack, Phrase(ANY_FORCE))
    return {
        "attack": untyped(dict.fromkeys(attack)),
        "cover": int(not style.all_out),
        "strafe": style.all_out,
        "search together": not style.all_out,
        "press attacks": not style.convoys_wait,
        "antiair": ["dive bombers", "patrol bombers", "torpedo bombers"] * style.convoys_wait,
    }


class Aircraft:
    """Bombers ashore burn no fuel, so every forward base is kept full."""

    def __init__(self, estimate: Estimate) -> None:
        self.estimate, self.theatre, self.own = estimate, estimate.theatre, estimate.known.own
        self.bases = [
            name
            for name, site in self.theatre.sites.items()
            if site.solomon and estimate.islands[name].bases
            if estimate.islands[name].is_secure(estimate.side)
        ]
        self.bases.sort(key=estimate.passage, reverse=True)
        self.transfers = [each for each in self.own.transfers if each.to in self.bases]
        self.coming = Counter(each.to for each in self.transfers)
        self.is_worth_buying = estimate.turns_left > _TURNS_OF_USE_FROM_A_SQUADRON

    def _room(self, name: str, card: Card) -> int:
        room = room_ashore(self.theatre, self.estimate.islands, self.own, name, card)
        return 0 if (Role.FERRY, name) in self.estimate.bound_for else room - self.coming[name]

    def _can_fly(self, card: Card, start: str, end: str) -> bool:
        places = self.theatre.places
        return places[start].distance(places[end]) <= 2 * self.theatre.radius(card)

    def _dive_bombers(self) -> list[Card]:
        return self.estimate.stores.aircraft(Kind.DIVE_BOMBER)[: self.estimate.style.dive_bombers]

    def move_forward(self) -> None:
        """Each squadron flies on to the farthest base that it can reach and that has room."""
        passage, moving = self.estimate.passage, {each.do for each in self.transfers}
        for squadron in self.own.squadrons:
            card, base = self.theatre.card(squadron), squadron.base
            if base not in self.theatre.sites or squadron.name in moving or self._is_ferried(base):
                continue
            for name in self.bases:
                is_forward = passage(name) > passage(base) and self._can_fly(card, base, name)
                if is_forward and self._room(name, card) > 0:
                    self.transfers.append(Phrase(squadron.name, to=name))
                    self.coming[name] += 1
                    break

    def _is_ferried(self, base: str) -> bool:
        steps = (each for force in self.own.forces for each in force.orders.plan)
        return base == self.estimate.home and any(each.do == Verb.EMBARK for each in steps)

    def stranded(self) -> list[str]:
        """The squadrons at home that have nowhere to go."""
        home, moving = self.estimate.home, {each.do for each in self.transfers}
        idle = (each.name for each in self.own.based_at(home) if each.name not in moving)
        return [] if self._is_ferried(home) else list(idle)

    def purchases(self, points: int) -> Iterator[tuple[Phrase, int]]:
        """Each with its cost."""
        estimate, home = self.estimate, self.estimate.home
        cards = self._dive_bombers()
        if estimate.style.patrol_bombers:
            patrol = estimate.stores.aircraft(Kind.PATROL_BOMBER)
            cards += [card for card in patrol if not card.rating(Ability.HI_LEVEL_BOMBER)]
        for card in cards if self.is_worth_buying else ():
            for name in (name for name in self.bases if self._can_fly(card, home, name)):
                if self._awaits_dive_bombers(name, card):
                    continue
                affordable = points // max(1, card.cost)
                number = min(self._room(name, card), self._room(home, card), affordable)
                if number > 0:
                    self.coming.update({name: number, home: number})
                    points -= number * card.cost
                    yield Phrase(card.name, count=number, purpose=name), number * card.cost

    def _awaits_dive_bombers(self, name: str, card: Card) -> bool:
        is_patrol = card.kind is Kind.PATROL_BOMBER and not card.is_seaplane
        return is_patrol and name == self.estimate.terms.prize and bool(self._dive_bombers())

    def wishes(self) -> Iterator[Wish]:
        """A carrier ferries dive bombers to a base that they cannot reach by stages."""
        estimate = self.estimate
        for card in self._dive_bombers() if self.is_worth_buying and not estimate.is_quiet else ():
            starts = [estimate.home]
            starts += [name for name in self.bases if self._can_fly(card, estimate.home, name)]
            for name in self.bases:
                number = min(self._room(name, card), self._room(estimate.home, card))
                is_far = not any(self._can_fly(card, start, name) for start in starts)
                if is_far and number >= _LEAST_WORTH_FERRYING and not estimate.at_sea[Role.FERRY]:
                    yield 11, partial(self._ferry, card, name, number)

    def _ferry(self, card: Card, name: str, number: int) -> Mission:
        stores, extra = self.estimate.stores, self.theatre.scenario.air.ferried_extra
        carrier = stores.cheapest(Kind.CARRIER)
        room = sum(stores.catalogue[ship].squadrons + extra for ship in carrier)
        plan = [step(Verb.EMBARK, card.name), sail(name), step(Verb.UNLOAD), *GO_HOME]
        return Mission(Role.FERRY, carrier, plan, 0, [card.name] * min(number, room))
