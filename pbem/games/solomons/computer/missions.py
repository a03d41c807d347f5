"""The computer player's task forces: what each is made of, its plan, and what it will cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.orders import TROOPS, Phrase, Verb
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.bases import can_operate
from pbem.games.solomons.rules.fuel import bill
from pbem.games.solomons.rules.purchases import Market, price
from pbem.games.solomons.rules.view import Known

GO_HOME = (Phrase(Verb.HOME.value), Phrase(Verb.RELEASE.value))

_TURNS_ALLOWED_FOR_A_CHASE = 4


@dataclass
class Mission:
    """Ships are bought for one sortie and released after it, since the refund is in full."""

    title: str
    units: list[str]
    plan: list[Phrase]
    troops: int = 0
    """To be bought."""
    squadrons: list[str] = field(default_factory=list)


def sail(place: str) -> Phrase:
    return Phrase(Verb.SAIL.value, to=place)


def duration(
    theatre: Theatre, side: str, start: Hex, plan: Sequence[Phrase], troops: int = 0
) -> int:
    """Roughly how many turns a plan keeps a force at sea, the way home included."""
    turns, here = 0, start
    for step in (*plan, GO_HOME[0]):
        if step.do in (Verb.SAIL, Verb.HOME):
            goal = theatre.places[step.to or theatre.homes[side]]
            turns += -(-theatre.sea.distances_to(goal).get(here, 0) // CRUISING_SPEED)
            here = goal
        elif step.do == Verb.UNLOAD:
            turns += max(1, -(-(step.number or troops) // theatre.scenario.land.landing_limit))
        elif step.do == Verb.WAIT:
            turns += step.number
        elif step.do in (Verb.INTERCEPT, Verb.SHADOW):
            turns += _TURNS_ALLOWED_FOR_A_CHASE
    return turns


class Quartermaster:
    """Picks units that are on the market, each named ship only once."""

    def __init__(self, theatre: Theatre, known: Known, rng: Random) -> None:
        self.theatre, self.side, self.rng = theatre, known.side, rng
        market = Market(theatre, known.own, known.sunk, known.turn)
        self.catalogue = theatre.catalogue[known.side]
        self.taken: set[str] = set()
        self.for_sale: dict[Kind, list[str]] = {kind: [] for kind in Kind}
        ranked = sorted(
            self.catalogue.items(), key=lambda each: (each[1].rating(Ability.SLOW), -each[1].cost)
        )
        for name, card in ranked:
            if not market.objection(name):
                self.for_sale[card.kind].append(name)

    def warships(self, kind: Kind, number: int = 1) -> list[str]:
        """Among the better ones: fast, and at least as dear as the middle of their kind."""
        names = [name for name in self.for_sale[kind] if name not in self.taken]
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
        aboard = sum(step.number for step in mission.plan if step.do == Verb.LOAD_TROOPS)
        turns = duration(theatre, self.side, theatre.home_hex(self.side), mission.plan, aboard)
        return turns, bill(theatre, hull, CRUISING_SPEED, capacity)

    def shopping(self, mission: Mission, force: str) -> list[Phrase]:
        self.taken.update(name for name in mission.units if self.catalogue[name].is_named)
        wanted = Counter([*mission.units, *mission.squadrons, *[TROOPS] * mission.troops])
        return [Phrase(name, count=number, purpose=force) for name, number in wanted.items()]
