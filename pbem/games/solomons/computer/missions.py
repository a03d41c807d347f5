"""The computer player's task forces: what each is made of, its plan, and what it will cost."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.orders import FORCE_TYPES, TROOPS, Phrase, Verb
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.bases import can_operate
from pbem.games.solomons.rules.fuel import bill
from pbem.games.solomons.rules.purchases import Market, price
from pbem.games.solomons.rules.view import Known

GO_HOME = (Phrase(Verb.HOME.value), Phrase(Verb.RELEASE.value))

_TURNS_ALLOWED_FOR_A_CHASE = 4
_TURNS_ALLOWED_FOR_A_VIGIL = 16


class Role(StrEnum):
    """A force is named for its role, which is how the player knows it again."""

    LANDING = "Landing"
    CONVOY = "Convoy"
    FERRY = "Ferry"
    FEINT = "Feint"
    FLEET = "Fleet"
    CARRIERS = "Carriers"
    SWEEP = "Sweep"
    RAIDER = "Raider"
    PATROL = "Patrol"
    PICKET = "Picket"
    CRIPPLES = "Cripples"


@dataclass
class Mission:
    """Ships are bought for one sortie and released after it, since the refund is in full."""

    role: Role
    units: list[str]
    plan: list[Phrase]
    troops: int = 0
    """To be bought."""
    squadrons: list[str] = field(default_factory=list)


Wish = tuple[float, Callable[[], Mission]]
"""What a mission is worth, and how to make it up."""


def role_of(force: Force) -> str:
    return force.name.rpartition(" ")[0]


def sail(place: str, *, by_night: bool = False) -> Phrase:
    return Phrase(Verb.SAIL.value, to=place, by_night=by_night)


def step(verb: Verb, value: str | int | None = None, within: int | None = None) -> Phrase:
    return Phrase(verb.value, value, within=within)


def passage(theatre: Theatre, start: Hex, goal: Hex) -> int:
    """In turns, at cruising speed."""
    return -(-theatre.sea.distances_to(goal).get(start, 0) // CRUISING_SPEED)


def duration(
    theatre: Theatre, side: str, start: Hex, plan: Sequence[Phrase], troops: int = 0
) -> int:
    """Roughly how many turns a plan keeps a force at sea, the way home included."""
    turns, here = 0, start
    for each in (*plan, GO_HOME[0]):
        if each.do in (Verb.SAIL, Verb.HOME):
            goal = theatre.places[each.to or theatre.homes[side]]
            turns, here = turns + passage(theatre, here, goal), goal
        elif each.do == Verb.UNLOAD:
            turns += max(1, -(-(each.number or troops) // theatre.scenario.land.landing_limit))
        elif each.do == Verb.WAIT:
            turns += each.number
        elif each.do == Verb.LOAD_TROOPS:
            turns += here not in theatre.ports
        elif each.do in (Verb.INTERCEPT, Verb.SHADOW, Verb.PATROL, Verb.JOIN):
            is_chase = each.do == Verb.INTERCEPT and each.name not in FORCE_TYPES
            turns += _TURNS_ALLOWED_FOR_A_CHASE if is_chase else _TURNS_ALLOWED_FOR_A_VIGIL
    return turns


class Quartermaster:
    """Picks units that are on the market, each named ship only once."""

    def __init__(self, theatre: Theatre, known: Known, rng: Random) -> None:
        self.theatre, self.side, self.rng = theatre, known.side, rng
        self.market = Market(theatre, known.own, known.sunk, known.turn)
        self.catalogue = theatre.catalogue[known.side]
        self.taken: set[str] = set()
        self._for_sale: dict[Kind, list[str]] = {}

    def for_sale(self, kind: Kind) -> list[str]:
        """The fast before the slow, and then the dearest first."""
        cards = self.catalogue
        if kind not in self._for_sale:
            names = (n for n in cards if cards[n].kind is kind and not self.market.objection(n))
            self._for_sale[kind] = sorted(
                names, key=lambda name: (cards[name].rating(Ability.SLOW), -cards[name].cost)
            )
        return [name for name in self._for_sale[kind] if name not in self.taken]

    def cheapest(self, kind: Kind) -> list[str]:
        return sorted(self.for_sale(kind), key=lambda name: self.catalogue[name].cost)[:1]

    def warships(self, kind: Kind, number: int = 1) -> list[str]:
        """Among the better ones: fast, and at least as dear as the middle of their kind."""
        names = self.for_sale(kind) if number else []
        if not names or not self.catalogue[names[0]].is_named:
            return [self.rng.choice(names) for _ in range(number if names else 0)]
        better = names[: max(number, len(names) // 2)]
        return self.rng.sample(better, min(number, len(better)))

    def transports(self, load: int) -> list[str]:
        name, card = next(
            (n, c) for n, c in self.catalogue.items() if c.rating(Ability.VITAL_CARGO)
        )
        return [name] * -(-load // card.rating(Ability.VITAL_CARGO))

    def aircraft(self, *kinds: Kind) -> list[Card]:
        return [card for kind in kinds for card in self.catalogue.values() if card.kind is kind]

    def air_group(self, carrier: str) -> list[str]:
        deck = self.catalogue[carrier]
        kinds = (
            Kind.DIVE_BOMBER,
            Kind.FIGHTER,
            Kind.DIVE_BOMBER if self.rng.random() < 0.5 else Kind.TORPEDO_BOMBER,
        )
        group = [
            next(c.name for c in self.aircraft(kind) if can_operate(deck, c)) for kind in kinds
        ]
        return group[: deck.squadrons]

    def outlay(self, mission: Mission) -> int:
        names = (*mission.units, *mission.squadrons, *[TROOPS] * mission.troops)
        return sum(price(self.theatre, self.side, name) for name in names)

    def voyage(self, mission: Mission) -> tuple[int, int]:
        """Its turns at sea, and its fuel in each."""
        theatre, cards = self.theatre, [self.catalogue[name] for name in mission.units]
        hull, capacity = sum(card.hull for card in cards), sum(card.squadrons for card in cards)
        aboard = sum(each.number for each in mission.plan if each.do == Verb.LOAD_TROOPS)
        turns = duration(theatre, self.side, theatre.home_hex(self.side), mission.plan, aboard)
        return turns, bill(theatre, hull, CRUISING_SPEED, capacity)

    def shopping(self, mission: Mission, force: str) -> list[Phrase]:
        self.taken.update(name for name in mission.units if self.catalogue[name].is_named)
        wanted = Counter([*mission.units, *mission.squadrons, *[TROOPS] * mission.troops])
        # A ferry's load waits ashore, to be craned aboard.
        ashore = mission.squadrons if mission.role is Role.FERRY else ()
        return [
            Phrase(name, count=number, purpose="" if name in ashore else force)
            for name, number in wanted.items()
        ]
