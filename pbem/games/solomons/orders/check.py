"""Orders that the rules forbid. One that was legal when given is not blamed for later events."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Problem
from pbem.engine.prose import hint, listed, matching, nearest
from pbem.games.solomons.model.cards import Card, Kind
from pbem.games.solomons.model.orders import FORCE_TYPES, TROOPS, Phrase, SideOrders, Verb
from pbem.games.solomons.model.scenario import BASE_RULES, Base
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules import bases
from pbem.games.solomons.rules.organisation import ship_claims
from pbem.games.solomons.rules.purchases import Market
from pbem.games.solomons.rules.view import Known

Fault = tuple[str, str]
"""What is wrong and what to do, then the rule."""


def problems(theatre: Theatre, known: Known, orders: SideOrders) -> tuple[Problem, ...]:
    return tuple(dict.fromkeys(_Checker(theatre, known, orders).problems()))


class _Checker:
    def __init__(self, theatre: Theatre, known: Known, orders: SideOrders) -> None:
        self.theatre, self.known, self.orders, self.own = theatre, known, orders, known.own
        self.catalogue = theatre.catalogue[known.side]
        self.home = theatre.homes[known.side]
        self.market = Market(theatre, known.own, known.sunk, known.turn)
        self.asked: Counter[str] = Counter()
        self.berths: Counter[tuple[str, bool]] = Counter()
        self.claims = ship_claims(known.own, orders)
        self.decks = {
            s.name: theatre.card(s) for s in self.own.ships if s.name not in orders.release
        }
        self.decks |= {i.do: self.catalogue[i.do] for i in orders.buy if i.do != TROOPS}
        self.decks = {name: card for name, card in self.decks.items() if card.squadrons}

    def problems(self) -> Iterator[Problem]:
        yield from _blamed(("release",), self._releases())
        for number, item in enumerate(self.orders.buy):
            yield from _blamed(("buy", str(number)), self._purchase(item))
        yield from _blamed(("transfer",), self._transfers())
        yield from _blamed(("wake if",), self._wake_ups())
        for force in self.own.forces:
            strays = [s.name for s in force.ships if not self.claims[s.name]]
            if strays and not self.theatre.is_port_of(self.own.side, force.hex, self.known.islands):
                text = f"{listed(strays)} would be at sea in no force. List each under one."
                yield Problem(("forces", force.name, "ships"), text, "SO-17")
        for name in self.orders.forces:
            yield from _blamed(("forces", name, "ships"), self._membership(name))
            yield from self._plan(name)

    def _releases(self) -> Iterator[Fault]:
        based = {squadron.name: squadron for squadron in self.own.squadrons}
        for name in self.orders.release:
            base = based[name].base if name in based else name
            if bases.position(self.theatre, self.own, base) != self.theatre.places[self.home]:
                remedy = "Bring it there first, or end its force's plan with `come home, release`."
                yield f"{name} can be released only at {self.home}. {remedy}", "SO-43"

    def _purchase(self, item: Phrase) -> Iterator[Fault]:
        card, is_new = self.catalogue.get(item.do), item not in self.own.shopping
        self.asked[item.do] += item.count
        if card and card.is_named and self.asked[item.do] > 1:
            yield f"There is only one {item.do}. Buy it once.", card.rule
        is_bought_back = item.do in self.orders.release
        if is_new and not is_bought_back and (objection := self.market.objection(item.do)):
            yield f"{item.do} {objection[0]}. Take it off the list.", objection[1]
        if card and card.flies:
            berth = item.purpose or self.home, card.is_seaplane
            self.berths[berth] += item.count
            if is_new:
                yield from self._berth(card, berth[0], self.berths[berth], bought=True)
        elif item.purpose in self.theatre.sites and item.purpose not in self.orders.forces:
            if item.purpose != self.home:
                remedy = "Buy it for a force, and sail that force there."
                rule = "SO-49" if self.theatre.sites[item.purpose].port else "SO-13"
                yield f"{item.do} can appear only at {self.home}. {remedy}", rule
        elif is_new and item.purpose and item.purpose not in self.orders.forces:
            yield self._no_such_force(item.purpose), "SO-13"

    def _no_such_force(self, name: str) -> str:
        forces = self.orders.forces
        guess = hint(name, forces) if forces else ""
        return f'No force is called "{name}". Add it under `forces:`. {guess}'

    def _berth(self, card: Card, base: str, number: int, *, bought: bool) -> Iterator[Fault]:
        """Whether an island, a carrier or a force could hold so many more of this aircraft."""
        if base in self.theatre.sites:
            yield from self._berth_ashore(card, base, number, bought=bought)
            return
        if base in self.decks:
            names = [base]
        elif bought and base in self.orders.forces:
            names = [name for name, claim in self.claims.items() if claim == [base]]
            names += [item.do for item in self.orders.buy if item.purpose == base]
        else:
            choices = [*self.theatre.sites, *self.decks, *(self.orders.forces if bought else ())]
            yield (
                f'Nothing of ours called "{base}" can take aircraft. {hint(base, choices)}',
                "SO-55",
            )
            return
        decks = [n for n in names if n in self.decks and bases.can_operate(self.decks[n], card)]
        room = sum(self.decks[name].squadrons - self._staying(name, card) for name in decks)
        if not decks:
            remedy = "Base it ashore, or ferry it with `embark`."
            yield f"A {card.name} cannot fly from {base}. {remedy}", "SO-56"
        elif number > room:
            yield f"{base} has deck room for {max(0, room)} more. Send fewer.", "SO-57"

    def _berth_ashore(self, card: Card, name: str, number: int, *, bought: bool) -> Iterator[Fault]:
        island, values = self.known.islands[name], self.theatre.scenario.bases
        kinds = [*island.bases, *island.works] if island.holder == self.own.side else []
        suited = [kind for kind in kinds if bases.suits(kind, card)]
        if not kinds:
            yield f"We have no base at {name}, built or begun. Land cargo there first.", "SO-54"
        elif not suited:
            has = min(kinds, key=lambda kind: kind is Base.SEAPLANE)
            needs = listed((kind for kind in Base if bases.suits(kind, card)), "or")
            text = f"The {has} at {name} cannot hold a {card.name}. Send it to any {needs}."
            yield text, BASE_RULES[has]
        else:
            best = max(suited, key=lambda kind: values[kind].squadrons)
            if number > (room := values[best].squadrons - self._staying(name, card)):
                text = f"The {best} at {name} has room for {max(0, room)} more. Send fewer."
                yield text, BASE_RULES[best]
            elif bought:
                yield from self._ferry_range(card, self.home, name)

    def _staying(self, base: str, card: Card) -> int:
        leaving = {*self.orders.release, *(t.do for t in self.orders.transfer if t.to != base)}
        return sum(
            each.name not in leaving and self.theatre.card(each).is_seaplane == card.is_seaplane
            for each in self.own.based_at(base)
        )

    def _ferry_range(self, card: Card, start: str, end: str) -> Iterator[Fault]:
        hexes, reach = self.theatre.island_hexes, 2 * self.theatre.radius(card)
        if start in hexes and end in hexes and (far := hexes[start].distance(hexes[end])) > reach:
            text = f"{end} is {far} hexes from {start}, and a {card.name} can fly {reach}."
            yield f"{text} Go by way of a nearer base or a carrier.", "SO-54"

    def _transfers(self) -> Iterator[Fault]:
        squadrons = {squadron.name: squadron for squadron in self.own.squadrons}
        where = {name: squadron.base for name, squadron in squadrons.items()}
        last_hops = {item.do: item for item in self.orders.transfer}
        arriving: Counter[tuple[str, bool]] = Counter()
        for item in self.orders.transfer:
            card = self.theatre.card(squadrons[item.do])
            # One that only passes through a base needs a place there for a turn, not for good.
            stays = item is last_hops[item.do] and item.to != squadrons[item.do].base
            arriving[item.to, card.is_seaplane] += stays
            if card.kind is Kind.FLOATPLANE:
                yield f"{item.do} belongs to its tender. Leave it aboard.", "SO-55"
            elif item not in self.own.transfers:
                number = arriving[item.to, card.is_seaplane] * stays
                yield from self._berth(card, item.to, number, bought=False)
                yield from self._ferry_range(card, where[item.do], item.to)
            where[item.do] = item.to

    def _wake_ups(self) -> Iterator[Fault]:
        for each in self.orders.wake_if:
            if each.sails == (each.within is not None) or (each.sails and each.of):
                yield f"Write `{each.do} sails`, or `{each.do} within N [of PLACE]`.", "SO-F8"

    def _membership(self, name: str) -> Iterator[Fault]:
        own, orders = self.own, self.orders
        taken = (*self.theatre.sites, *self.catalogue)
        if own.force(name) is None and (clash := matching(name, taken)):
            yield f"{name}: {clash[0]} is a place or a unit. Give the force another name.", "SO-17"
        members = [
            (f, ship) for f in own.forces for ship in f.ships if name in self.claims[ship.name]
        ]
        for force, ship in members:
            if len(self.claims[ship.name]) > 1 and force.name != name:
                yield (
                    f"{ship.name} is listed under {listed(self.claims[ship.name])}. Keep one.",
                    "SO-17",
                )
        if len(places := {force.hex for force, _ in members}) > 1:
            apart = listed(sorted(map(self.theatre.place_name, places)))
            yield f"{name} has ships at {apart}. Bring them together first, with `join`.", "SO-17"
        cards = [self.theatre.card(ship) for _, ship in members]
        bought = [self.catalogue[i.do] for i in orders.buy if i.purpose == name and i.do != TROOPS]
        cards += [card for card in bought if not card.flies]
        unchanged = list(orders.buy) == own.shopping and all(f.name == name for f, _ in members)
        if len({card.kind is Kind.SUBMARINE for card in cards}) > 1 and not unchanged:
            yield f"{name} mixes submarines with surface ships. Give them their own force.", "SO-F3"
        if not cards and own.force(name) is None:
            close = nearest(name, [force.name for force in own.forces])
            remedy = f"List some under it, or buy some `for {name}`."
            yield f"{name} has no ships. {f'Did you mean {close}?' if close else remedy}", "SO-17"

    def _plan(self, name: str) -> Iterator[Problem]:
        force, plan = self.own.force(name), self.orders.forces[name].plan
        if force and plan == force.orders.plan:
            return
        for number, step in enumerate(plan):
            path = "forces", name, "plan", str(number)
            if step.do == Verb.REPEAT and number < len(plan) - 1:
                yield Problem(
                    path, f"{name}: `repeat` is not the last step. Move it to the end.", "SO-F6"
                )
            if not (force and step in force.orders.plan):
                for text, rule in self._step(name, step):
                    yield Problem(path, f"{name}: {text}", rule)

    def _step(self, name: str, step: Phrase) -> Iterator[Fault]:
        sea = self.theatre.sea
        open_water = sea.distances_to(self.theatre.places[self.home])
        for place in (step.to, step.other_end, step.name * (step.do == Verb.PATROL)):
            if place and (at := self.theatre.places[place]) not in open_water:
                nearest = self.theatre.place_name(min(open_water, key=at.squared_distance))
                what = "is land" if at in sea.land else "is cut off by land"
                yield f"hex {place} {what}. The nearest open water is {nearest}.", "SO-M1"
        if step.do in (Verb.INTERCEPT, Verb.SHADOW):
            quarries = [*(contact.name for contact in self.known.contacts), *FORCE_TYPES]
            if step.name not in quarries:
                yield f'no contact is called "{step.name}". {hint(step.name, quarries)}', "SO-14"
        elif step.do == Verb.JOIN and step.name not in set(self.orders.forces) - {name}:
            others = [each for each in self.orders.forces if each != name]
            yield f'no other force is called "{step.name}". {hint(step.name, others)}', "SO-17"
        elif step.do == Verb.EMBARK and step.name:
            aircraft = [each for each, card in self.catalogue.items() if card.flies]
            if step.name not in (*aircraft, *(each.name for each in self.own.squadrons)):
                yield f'no aircraft is called "{step.name}". {hint(step.name, aircraft)}', "SO-56"


def _blamed(path: Path, faults: Iterator[Fault]) -> Iterator[Problem]:
    return (Problem(path, text.strip(), rule) for text, rule in faults)
