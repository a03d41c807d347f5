"""Orders that the rules forbid. One that was legal when given is not blamed for later events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.orders.fields import Path, untyped
from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import hint, listed, matching, nearest
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import FORCE_TYPES, TROOPS, Phrase, SideOrders, Verb
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.berths import Berths
from pbem.games.solomons.orders.remedies import fewer, put_back, with_item, without
from pbem.games.solomons.rules import bases
from pbem.games.solomons.rules.organisation import ship_claims
from pbem.games.solomons.rules.purchases import Market
from pbem.games.solomons.rules.view import Known

Fault = tuple[str, str, Fix | None]
"""What is wrong and what to do, the rule, and the change that would mend it."""


def problems(theatre: Theatre, known: Known, orders: SideOrders) -> tuple[Problem, ...]:
    found: dict[tuple[Path, str], Problem] = {}
    for problem in _Checker(theatre, known, orders).problems():
        found.setdefault((problem.path, problem.text), problem)
    return tuple(found.values())


class _Checker:
    def __init__(self, theatre: Theatre, known: Known, orders: SideOrders) -> None:
        self.theatre, self.known, self.orders, self.own = theatre, known, orders, known.own
        self.catalogue = theatre.catalogue[known.side]
        self.home = theatre.homes[known.side]
        self.market = Market(theatre, known.own, known.sunk, known.turn)
        self.asked: Counter[str] = Counter()
        self.sent: Counter[tuple[str, bool]] = Counter()
        self.claims = ship_claims(known.own, orders)
        self.berths = Berths(theatre, known, orders, self.claims)

    def problems(self) -> Iterator[Problem]:
        yield from _blamed(("release",), self._releases())
        for number, item in enumerate(self.orders.buy):
            yield from _blamed(("buy", str(number)), self._purchase(number, item))
        yield from _blamed(("transfer",), self._transfers())
        yield from _blamed(("wake if",), self._wake_ups())
        yield from self._strays()
        for name in self.orders.forces:
            yield from _blamed(("forces", name, "ships"), self._membership(name))
            yield from self._plan(name)

    def _releases(self) -> Iterator[Fault]:
        based = {squadron.name: squadron for squadron in self.own.squadrons}
        for name in self.orders.release:
            base = based[name].base if name in based else name
            if bases.position(self.theatre, self.own, base) != self.theatre.places[self.home]:
                remedy = "Bring it there first, or plan for its force to come home and release."
                others = [each for each in self.orders.release if each != name]
                fix = Fix(f"Keep {name}", ("release",), others)
                yield f"{name} can be released only at {self.home}. {remedy}", "SO-43", fix

    def _purchase(self, at: int, item: Phrase) -> Iterator[Fault]:
        card, is_new = self.catalogue.get(item.do), item not in self.own.shopping
        buy = self.orders.buy

        def bought_for(purpose: str | None, label: str = "") -> Fix | None:
            mended = replace(item, purpose=purpose or "")
            label = label or f"Buy it for {purpose}"
            return None if purpose is None else with_item(label, ("buy",), buy, at, mended)

        self.asked[item.do] += item.count
        if card and card.is_named and self.asked[item.do] > 1:
            fix = fewer(buy, at, self.asked[item.do] - 1)
            yield f"There is only one {item.do}. Buy it once.", card.rule, fix
        is_bought_back = item.do in self.orders.release
        if is_new and not is_bought_back and (objection := self.market.objection(item.do)):
            fix = fewer(buy, at, item.count)
            yield f"{item.do} {objection[0]}. Take it off the list.", objection[1], fix
        if card and card.flies:
            berth = item.purpose or self.home, card.is_seaplane
            self.sent[berth] += item.count
            faults = self.berths.faults(card, berth[0], self.sent[berth], bought=True)
            for fault in faults if is_new else ():
                fix = bought_for(fault.meant) or fewer(buy, at, fault.excess or item.count)
                yield fault.text, fault.rule, fix
        elif item.purpose in self.theatre.sites and item.purpose not in self.orders.forces:
            if item.purpose != self.home:
                remedy = "Buy it for a force, and sail that force there."
                rule = "SO-49" if self.theatre.sites[item.purpose].port else "SO-13"
                text = f"{item.do} can appear only at {self.home}. {remedy}"
                yield text, rule, bought_for("", f"Buy it at {self.home}")
        elif is_new and item.purpose and item.purpose not in self.orders.forces:
            meant = nearest(item.purpose, self.orders.forces)
            remedy = f"Did you mean {meant}?" if meant else "Form it, or buy for another force."
            yield f'No force is called "{item.purpose}". {remedy}', "SO-13", bought_for(meant)

    def _transfers(self) -> Iterator[Fault]:
        transfers, squadrons = self.orders.transfer, {s.name: s for s in self.own.squadrons}
        where = {name: squadron.base for name, squadron in squadrons.items()}
        last_hops = {item.do: item for item in transfers}
        arriving: Counter[tuple[str, bool]] = Counter()

        def cancelled(item: Phrase) -> Fix:
            return without(f"Do not send {item.do} to {item.to}", ("transfer",), transfers, [item])

        for at, item in enumerate(transfers):
            card = self.theatre.card(squadrons[item.do])
            # One that only passes through a base needs a place there for a turn, not for good.
            stays = item is last_hops[item.do] and item.to != squadrons[item.do].base
            arriving[item.to, card.is_seaplane] += stays
            if card.kind is Kind.FLOATPLANE:
                yield f"{item.do} belongs to its tender. Leave it aboard.", "SO-55", cancelled(item)
            elif item not in self.own.transfers:
                number = arriving[item.to, card.is_seaplane] * stays
                for fault in (
                    *self.berths.faults(card, item.to, number, bought=False),
                    *self.berths.out_of_range(card, where[item.do], item.to),
                ):
                    fix = cancelled(item)
                    if fault.meant:
                        label, mended = f"Send it to {fault.meant}", replace(item, to=fault.meant)
                        fix = with_item(label, ("transfer",), transfers, at, mended)
                    yield f"{item.do}: {fault.text}", fault.rule, fix
            where[item.do] = item.to

    def _wake_ups(self) -> Iterator[Fault]:
        conditions = self.orders.wake_if
        for at, each in enumerate(conditions):
            if each.sails == (each.within is not None) or (each.sails and each.of):
                label, mended = "Wake me when it sails", Phrase(each.do, sails=True)
                if each.within is not None:
                    label, mended = "Wake me when it comes so near", replace(each, sails=False)
                text = (
                    f"The wake-up for {each.do} needs exactly one condition. Choose either that "
                    "it sails, or that it comes within so many hexes."
                )
                yield text, "SO-F8", with_item(label, ("wake if",), conditions, at, mended)

    def _strays(self) -> Iterator[Problem]:
        for force in self.own.forces:
            strays = [s.name for s in force.ships if not self.claims[s.name]]
            if strays and not self.theatre.is_port_of(self.own.side, force.hex, self.known.islands):
                path, given = ("forces", force.name, "ships"), self.orders.forces.get(force.name)
                remedy = f"Keep {force.name}, or give each ship to another force."
                fix = given and put_back(force.name, given, strays)
                text = f"{listed(strays)} would be at sea in no force. {remedy}"
                yield Problem(path, text, "SO-17", fix=fix or UNSET)

    def _membership(self, name: str) -> Iterator[Fault]:
        own, orders, existing = self.own, self.orders, self.own.force(name)

        def left_out(ships: Sequence[str]) -> Fix:
            kept = [each for each in orders.forces[name].ships if each not in ships]
            return Fix(f"Take {listed(ships)} out of {name}", ("forces", name, "ships"), kept)

        taken = (*self.theatre.sites, *self.catalogue)
        if existing is None and (clash := matching(name, taken)):
            text = f"{name}: {clash[0]} is a place or a unit. Give the force another name."
            yield text, "SO-17", None
        members = [
            (f, ship) for f in own.forces for ship in f.ships if name in self.claims[ship.name]
        ]
        for force, ship in members:
            if len(self.claims[ship.name]) > 1 and force.name != name:
                text = f"{ship.name} is given to {listed(self.claims[ship.name])}. Keep it in one."
                yield text, "SO-17", left_out([ship.name])
        if len(places := {force.hex for force, _ in members}) > 1:
            apart = listed(sorted(map(self.theatre.place_name, places)))
            text = f"{name} has ships at {apart}. Plan for one force to join the other instead."
            afar = existing and [ship.name for f, ship in members if f.hex != existing.hex]
            yield text, "SO-17", left_out(afar) if afar else None
        cards = [self.theatre.card(ship) for _, ship in members]
        bought = [self.catalogue[i.do] for i in orders.buy if i.purpose == name and i.do != TROOPS]
        cards += [card for card in bought if not card.flies]
        unchanged = list(orders.buy) == own.shopping and all(f.name == name for f, _ in members)
        if len({card.kind is Kind.SUBMARINE for card in cards}) > 1 and not unchanged:
            text = f"{name} mixes submarines with surface ships. Give them their own force."
            yield text, "SO-F3", None
        if not cards and existing is None:
            # Force 2 is no slip for Force 1.
            alike = (f.name for f in own.forces if _digits(f.name) == _digits(name))
            close, remedy = nearest(name, alike), "Buy some for it, or give it some from another."
            remedy = f"Did you mean {close}?" if close else remedy
            yield f"{name} has no ships. {remedy}", "SO-17", None

    def _plan(self, name: str) -> Iterator[Problem]:
        force, plan = self.own.force(name), self.orders.forces[name].plan
        if force and plan == force.orders.plan:
            return
        path = "forces", name, "plan"
        for at, step in enumerate(plan):
            if step.do == Verb.REPEAT and at < len(plan) - 1:
                steps = (*(each for each in plan if each.do != Verb.REPEAT), step)
                fix = Fix("Repeat at the end", path, untyped(steps))
                text = f"{name}: repeat is not the last step. Move it to the end."
                yield Problem((*path, str(at)), text, "SO-F6", fix=fix)
            if not (force and step in force.orders.plan):
                for text, rule, key, meant in self._step(name, step):
                    fix = without("Take the step out", path, plan, [step])
                    if meant:
                        mended = replace(step, **{key: meant})
                        fix = with_item(f"Make it {meant}", path, plan, at, mended)
                    yield Problem((*path, str(at)), f"{name}: {text}", rule, fix=fix)

    def _step(self, name: str, step: Phrase) -> Iterator[tuple[str, str, str, str | None]]:
        """Each fault and its rule, with the part of the step to change and what to make it."""
        sea = self.theatre.sea
        open_water = sea.distances_to(self.theatre.places[self.home])
        first_end = step.name * (step.do == Verb.PATROL)
        for key, place in (("to", step.to), ("other_end", step.other_end), ("value", first_end)):
            if place and (at := self.theatre.places[place]) not in open_water:
                water = self.theatre.place_name(min(open_water, key=at.squared_distance))
                what = "is land" if at in sea.land else "is cut off by land"
                text = f"hex {place} {what}. The nearest open water is {water}."
                yield text, "SO-M1", key, water
        if step.do in (Verb.INTERCEPT, Verb.SHADOW):
            noun, rule = "contact", "SO-14"
            names = [*(contact.name for contact in self.known.contacts), *FORCE_TYPES]
        elif step.do == Verb.JOIN:
            noun, rule = "other force", "SO-17"
            names = [each for each in self.orders.forces if each != name]
        elif step.do == Verb.EMBARK and step.name:
            noun, rule = "aircraft", "SO-56"
            names = [each for each, card in self.catalogue.items() if card.flies]
            names += [each.name for each in self.own.squadrons]
        else:
            return
        if step.name not in names:
            text = f'no {noun} is called "{step.name}". {hint(step.name, names)}'
            yield text, rule, "value", nearest(step.name, names)


def _digits(name: str) -> list[str]:
    return list(filter(str.isdecimal, name))


def _blamed(path: Path, faults: Iterator[Fault]) -> Iterator[Problem]:
    return (Problem(path, text, rule, fix=fix or UNSET) for text, rule, fix in faults)
