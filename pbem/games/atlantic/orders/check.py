"""Orders that break the rules. Those that are legal but fruitless get a forecast's warning."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Problem
from pbem.engine.prose import listed, nearest
from pbem.games.atlantic.model.orders import ForceOrders, Policy, RouteOrders
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import COMPLETE, REPAIR, Arm, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.rules import impulses
from pbem.games.atlantic.rules.politics import open_declarations
from pbem.games.atlantic.rules.standing_orders import (
    declaration_key,
    ordered_forces,
    ordered_policy,
    ordered_routes,
)
from pbem.games.atlantic.rules.view import Known

_ACTION_RULES = {Power.GERMANY: "AT-46", Power.ITALY: "AT-47"}


class Checker:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre, self.known, self.words = theatre, known, Words(theatre)
        self.standing = {n: f for navy in known.own for n, f in navy.orders.forces.items()}

    def problems(self, orders: Orders) -> Iterator[Problem]:
        for name, route in ordered_routes(orders).items():
            if fault := self._route_fault(route):
                yield Problem(("routes", name, "sail"), f"{name}: {fault}", "AT-90")
        forces = ordered_forces(self.known.own, orders)
        for name, force in forces.items():
            yield from self._units(name, force, forces)
            yield from self._places(name, force)
        for navy in self.known.own:
            policy = ordered_policy(self.theatre, self.known.situation.turn, navy, orders)
            yield from self._declarations(navy, policy)
            yield from self._actions(navy, policy)
            yield from self._build(navy, policy)

    def _route_fault(self, route: RouteOrders) -> str | None:
        scenario, words = self.theatre.scenario, self.words
        if not route.sail:
            return "it needs areas under `sail:`. To close it, write `none` after its name."
        for here, there in pairwise(route.sail):
            if there not in self.theatre.links[here]:
                between = words.places(self.theatre.way(here, there)[:-1])
                remedy = f"Go by way of {between}." if here != there else "Name it once."
                return f"{words.the(there)} is not next to {words.the(here)}. {remedy}"
        if len(set(route.sail)) < len(route.sail):
            return "it passes through an area twice. Leave out the loop."
        if closed := [area for area in route.sail if self._is_closed(area)]:
            return f"{words.the(closed[0])} is closed to you. Go another way."
        start, end = route.sail[0], route.sail[-1]
        if end in scenario.america.areas and start in scenario.american_oil.areas:
            return None
        if end not in scenario.britain.areas:
            landfalls = words.places(scenario.britain.areas, "or")
            return f"it cannot land its cargo from {words.the(end)}. End it in {landfalls}."
        cargoes = (*scenario.resources, scenario.american_resources)
        starts = dict.fromkeys(area for cargo in cargoes for area in cargo.areas)
        if start not in starts:
            return f"nothing is loaded {words.at(start)}. Start it in {words.places(starts, 'or')}."
        return None

    def _is_closed(self, area: str) -> bool:
        return self.theatre.areas[area].closed_to is self.known.alliance

    def _units(
        self, name: str, force: ForceOrders, forces: Mapping[str, ForceOrders]
    ) -> Iterator[Problem]:
        theatre, path = self.theatre, ("forces", name, "units")
        if not force.units and name not in self.standing:
            close = nearest(name, self.standing)
            advice = f"Did you mean {close}?" if close else "List them."
            text = f"{name} is a new force with no `units:`. {advice}"
            yield Problem(path, text, "AT-80")
        if len({theatre.roster[unit].power for unit in force.units}) > 1:
            yield Problem(path, f"{name} has units of two powers. Give each a force.", "AT-80")
        arms = dict.fromkeys(theatre.arm(unit) for unit in force.units)
        if len(arms) > 1:
            yield Problem(path, f"{name} mixes {listed(arms)}. Give each a force.", "AT-80")
        elif force.cover and arms and Arm.AIRCRAFT not in arms:
            text = f"{name} has no aircraft, so it cannot cover. To escort, patrol in box 0."
            yield Problem(("forces", name, "cover"), text, "AT-89")
        for other, rival in forces.items():
            if other < name and (shared := [unit for unit in force.units if unit in rival.units]):
                yield Problem(
                    path, f"{shared[0]} is in both {other} and {name}. Keep one.", "AT-80"
                )

    def _places(self, name: str, force: ForceOrders) -> Iterator[Problem]:
        for key, areas in (("patrol", [force.patrol]), ("cover", force.cover)):
            for area in areas:
                if area and self._is_closed(area):
                    text = f"{name}: {self.words.the(area)} is closed to you. Choose another area."
                    yield Problem(("forces", name, key), text, "AT-8")
        if force.start_at and force.units:
            power = self.theatre.roster[force.units[0]].power
            ports = self.theatre.bases(power, self.known.situation)
            if force.start_at not in ports:
                remedy = f"Choose {listed(ports, 'or')}." if ports else "It must start at home."
                text = f"{name} cannot be set up at {force.start_at}. {remedy}"
                yield Problem(("forces", name, "start at"), text, "AT-75")

    def _declarations(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        for each in open_declarations(self.theatre.scenario, self.known.situation):
            date = policy.declare.get(each.against) if each.by is navy.power else None
            if date and date < each.first_turn:
                key, first = declaration_key(self.theatre, each), self.theatre.date(each.first_turn)
                text = f"{self.words.subject(navy.power)} cannot {key} yet. Name {first} or later."
                rule = "AT-39" if navy.power is Power.USA else "AT-37"
                yield Problem((navy.power.value, key), text, rule)

    def _actions(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        scenario, situation = self.theatre.scenario, self.known.situation
        rounds, path = scenario.calendar.rounds, (navy.power.value, "actions")
        is_joining = situation.turn in policy.declare.values()
        at_war = navy.power in situation.at_war or is_joining
        allowed = impulses.allowance(scenario.powers[navy.power], navy, at_war=at_war)
        is_unchanged = policy.actions == navy.orders.policy.actions
        if len(policy.actions) > rounds:
            yield Problem(path, f"A turn has {rounds} rounds. Give one action for each.", "AT-81")
        elif not is_unchanged and not impulses.fits(policy.actions, allowed):
            neutral = "" if at_war else " while it is neutral"
            text = (
                f"{self.words.subject(navy.power)} may take {impulses.describe(allowed)} in this "
                f"turn{neutral}. Make the others idle."
            )
            yield Problem(path, text, _ACTION_RULES.get(navy.power, "AT-48" if at_war else "AT-49"))

    def _build(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        for number, purchase in enumerate(policy.build):
            is_single = purchase.item in (COMPLETE, REPAIR, *navy.yards.ships_to_transfer)
            if is_single and purchase.count > 1:
                text = f'build: "{purchase.item}" takes no number. Leave it out.'
                yield Problem((navy.power.value, "build", str(number)), text, "AT-106")
