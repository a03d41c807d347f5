"""Whether an island, a carrier or a force could hold the aircraft that are sent to it."""

from collections.abc import Iterator

import msgspec

from pbem.engine.prose import capitalised, hint, listed, nearest, with_article
from pbem.games.solomons.model.cards import Card
from pbem.games.solomons.model.orders import TROOPS, SideOrders
from pbem.games.solomons.model.scenario import BASE_RULES, Base
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules import bases
from pbem.games.solomons.rules.view import Known


class NoBerth(msgspec.Struct, frozen=True):
    text: str
    rule: str
    excess: int | None = None
    """How many too many were sent, if the place can take that type at all."""
    meant: str | None = None
    """The place that a misspelt name most likely stands for."""


class Berths:
    def __init__(
        self, theatre: Theatre, known: Known, orders: SideOrders, claims: dict[str, list[str]]
    ) -> None:
        self.theatre, self.known, self.orders, self.own = theatre, known, orders, known.own
        self.claims, catalogue = claims, theatre.catalogue[known.side]
        ships = {s.name: theatre.card(s) for s in self.own.ships if s.name not in orders.release}
        ships |= {item.do: catalogue[item.do] for item in orders.buy if item.do != TROOPS}
        self.decks = {name: card for name, card in ships.items() if card.squadrons}

    def faults(self, card: Card, base: str, number: int, *, bought: bool) -> Iterator[NoBerth]:
        if base in self.theatre.sites:
            yield from self._ashore(card, base, number, bought=bought)
            return
        if base in self.decks:
            names = [base]
        elif bought and base in self.orders.forces:
            names = [name for name, claim in self.claims.items() if claim == [base]]
            names += [item.do for item in self.orders.buy if item.purpose == base]
        else:
            choices = [*self.theatre.sites, *self.decks, *(self.orders.forces if bought else ())]
            text = f'Nothing of ours called "{base}" can take aircraft. {hint(base, choices)}'
            yield NoBerth(text, "SO-55", meant=nearest(base, choices))
            return
        decks = [n for n in names if n in self.decks and bases.can_operate(self.decks[n], card)]
        room = sum(self.decks[name].squadrons - self._staying(name, card) for name in decks)
        if not decks:
            remedy = "Give it a carrier that can fly it, or base it ashore."
            text = f"{capitalised(with_article(card.name))} cannot fly from {base}. {remedy}"
            yield NoBerth(text, "SO-56")
        elif number > room:
            text = f"{base} has deck room for {max(0, room)} more. Send fewer."
            yield NoBerth(text, "SO-57", number - room)

    def out_of_range(self, card: Card, start: str, end: str) -> Iterator[NoBerth]:
        hexes, reach = self.theatre.island_hexes, 2 * self.theatre.radius(card)
        if start in hexes and end in hexes and (far := hexes[start].distance(hexes[end])) > reach:
            aircraft = with_article(card.name)
            text = f"{end} is {far} hexes from {start}, and {aircraft} can fly {reach}."
            yield NoBerth(f"{text} Go by way of a nearer base or a carrier.", "SO-54")

    def _ashore(self, card: Card, name: str, number: int, *, bought: bool) -> Iterator[NoBerth]:
        island, values = self.known.islands[name], self.theatre.scenario.bases
        kinds = [*island.bases, *island.works] if island.holder == self.own.side else []
        suited = [kind for kind in kinds if bases.suits(kind, card)]
        if not kinds:
            text = f"We have no base at {name}, built or begun. Land cargo there first."
            yield NoBerth(text, "SO-54")
        elif not suited:
            has = min(kinds, key=lambda kind: kind is Base.SEAPLANE)
            needs = listed((kind for kind in Base if bases.suits(kind, card)), "or")
            aircraft = with_article(card.name)
            text = f"The {has} at {name} cannot hold {aircraft}. Send it to any {needs}."
            yield NoBerth(text, BASE_RULES[has])
        else:
            best = max(suited, key=lambda kind: values[kind].squadrons)
            if number > (room := values[best].squadrons - self._staying(name, card)):
                text = f"The {best} at {name} has room for {max(0, room)} more. Send fewer."
                yield NoBerth(text, BASE_RULES[best], number - room)
            elif bought:
                yield from self.out_of_range(card, self.theatre.homes[self.own.side], name)

    def _staying(self, base: str, card: Card) -> int:
        leaving = {*self.orders.release, *(t.do for t in self.orders.transfer if t.to != base)}
        return sum(
            each.name not in leaving and self.theatre.card(each).is_seaplane == card.is_seaplane
            for each in self.own.based_at(base)
        )
