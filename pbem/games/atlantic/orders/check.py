"""Orders that break the rules. Those that are legal but fruitless get a forecast's warning."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from statistics import mode

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.orders.fields import Orders, untyped
from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import listed, nearest
from pbem.games.atlantic.model.orders import ForceOrders, Policy, RouteOrders
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import COMPLETE, REPAIR, Arm, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.remedies import filled_out, take_actions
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
        self.standing = known.standing_forces

    def problems(self, orders: Orders) -> Iterator[Problem]:
        for name, route in ordered_routes(orders).items():
            if problem := self._route(name, route):
                yield problem
        forces = ordered_forces(self.known.own, orders)
        for name, force in forces.items():
            yield from self._units(name, force, forces)
            yield from self._places(name, force)
        for navy in self.known.own:
            policy = ordered_policy(self.theatre, self.known.situation.turn, navy, orders)
            yield from self._declarations(navy, policy)
            yield from self._actions(navy, policy)
            yield from self._build(navy, policy)

    def _route(self, name: str, route: RouteOrders) -> Problem | None:
        theatre, scenario, words = self.theatre, self.theatre.scenario, self.words
        path, sail = ("routes", name, "sail"), route.sail

        def fault(text: str, label: str = "", mended: Iterable[str] = ()) -> Problem:
            fix = Fix(label, path, list(mended)) if label else UNSET
            return Problem(path, f"{name}: {text}", "AT-90", fix=fix)

        if not sail:
            empty = fault("it has no sea areas. Give it some, or close it.")
            is_old = any(name in navy.orders.routes for navy in self.known.own)
            return replace(empty, fix=Fix(f"Close {name}", path[:2], None)) if is_old else empty
        for here, there in pairwise(sail):
            if there not in theatre.links[here]:
                between = words.places(theatre.way(here, there)[:-1])
                remedy = f"Go by way of {between}" if here != there else "Name it once"
                whole = (area for leg in pairwise(sail) for area in theatre.way(*leg))
                text = f"{words.the(there)} is not next to {words.the(here)}. {remedy}."
                return fault(text, remedy, (sail[0], *whole))
        if len(set(sail)) < len(sail):
            text = "it passes through an area twice. Leave out the loop."
            return fault(text, "Leave out the loop", _without_loops(sail))
        if closed := [area for area in sail if self._is_closed(area)]:
            return fault(f"{words.the(closed[0])} is closed to you. Go another way.")
        start, end = sail[0], sail[-1]
        if end in scenario.america.areas and start in scenario.american_oil.areas:
            return None
        if end not in scenario.britain.areas:
            landfalls = words.places(scenario.britain.areas, "or")
            onward = min((theatre.way(end, area) for area in scenario.britain.areas), key=len)
            text = f"it cannot land its cargo from {words.the(end)}. End it in {landfalls}."
            return fault(text, f"Go on to {words.the(onward[-1])}", _without_loops(sail + onward))
        cargoes = (*scenario.resources, scenario.american_resources)
        starts = dict.fromkeys(area for cargo in cargoes for area in cargo.areas)
        if start not in starts:
            loading = words.places(starts, "or")
            return fault(f"nothing is loaded {words.at(start)}. Start it in {loading}.")
        return None

    def _is_closed(self, area: str) -> bool:
        return self.theatre.areas[area].closed_to is self.known.alliance

    def _units(
        self, name: str, force: ForceOrders, forces: Mapping[str, ForceOrders]
    ) -> Iterator[Problem]:
        theatre, path = self.theatre, ("forces", name, "units")
        if not force.units and name not in self.standing:
            close = nearest(name, self.standing)
            advice = f"Did you mean {close}?" if close else "Put some in it, or disband it."
            text = f"{name} is a new force with no units. {advice}"
            yield Problem(path, text, "AT-80")
        powers = [theatre.roster[unit].power for unit in force.units]
        if len(set(powers)) > 1:
            kept = [u for u in force.units if theatre.roster[u].power is mode(powers)]
            fix = Fix(f"Keep only the {self.words.adjective(mode(powers))} units", path, kept)
            text = f"{name} has units of two powers. Give each a force."
            yield Problem(path, text, "AT-80", fix=fix)
        arms = [theatre.arm(unit) for unit in force.units]
        if len(set(arms)) > 1:
            kept = [unit for unit in force.units if theatre.arm(unit) is mode(arms)]
            text = f"{name} mixes {listed(dict.fromkeys(arms))}. Give each a force."
            yield Problem(path, text, "AT-80", fix=Fix(f"Keep only the {mode(arms)}", path, kept))
        elif force.cover and arms and Arm.AIRCRAFT not in arms:
            text = f"{name} has no aircraft, so it cannot cover. To escort, patrol in box 0."
            cover = ("forces", name, "cover")
            yield Problem(cover, text, "AT-89", fix=Fix("Cancel its cover", cover, []))
        for other, rival in forces.items():
            if other < name and (shared := [unit for unit in force.units if unit in rival.units]):
                kept = [unit for unit in force.units if unit not in shared]
                fix = Fix(f"Leave {listed(shared)} to {other}", path, kept)
                text = f"{shared[0]} is in both {other} and {name}. Keep one."
                yield Problem(path, text, "AT-80", fix=fix)

    def _places(self, name: str, force: ForceOrders) -> Iterator[Problem]:
        for key, areas in (("patrol", [force.patrol]), ("cover", force.cover)):
            for area in areas:
                if area and self._is_closed(area):
                    text = f"{name}: {self.words.the(area)} is closed to you. Choose another area."
                    rest = [each for each in force.cover if each != area]
                    fix = Fix("Leave it out", ("forces", name, key), rest)
                    yield Problem(fix.path, text, "AT-8", fix=fix if key == "cover" else UNSET)
        if force.start_at and force.units:
            power = self.theatre.roster[force.units[0]].power
            ports = self.theatre.bases(power, self.known.situation)
            if force.start_at not in ports:
                remedy = f"Choose {listed(ports, 'or')}." if ports else "It must start at home."
                text = f"{name} cannot be set up at {force.start_at}. {remedy}"
                fix = Fix("Leave it where it is", ("forces", name, "start at"), None)
                yield Problem(fix.path, text, "AT-75", fix=fix)

    def _declarations(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        for each in open_declarations(self.theatre.scenario, self.known.situation):
            date = policy.declare.get(each.against) if each.by is navy.power else None
            if date and date < each.first_turn:
                key, first = declaration_key(self.theatre, each), self.theatre.date(each.first_turn)
                text = (
                    f"{self.words.subject(navy.power)} cannot {key} yet. The first date that it "
                    f"can name is {first}."
                )
                rule = "AT-39" if navy.power is Power.USA else "AT-37"
                fix = Fix(f"Declare war in {first}", (navy.power.value, key), first)
                yield Problem(fix.path, text, rule, fix=fix)

    def _actions(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        scenario, situation = self.theatre.scenario, self.known.situation
        rounds, path = scenario.calendar.rounds, (navy.power.value, "actions")
        is_joining = situation.turn in policy.declare.values()
        at_war = navy.power in situation.at_war or is_joining
        allowed = impulses.allowance(scenario.powers[navy.power], navy, at_war=at_war)
        is_unchanged = policy.actions == navy.orders.policy.actions
        fix = take_actions(navy.power, filled_out(policy.actions, allowed, rounds))
        if len(policy.actions) > rounds:
            text = f"A turn has {rounds} rounds. Give one action for each."
            yield Problem(path, text, "AT-81", fix=fix)
        elif not is_unchanged and not impulses.fits(policy.actions, allowed):
            neutral = "" if at_war else " while it is neutral"
            text = (
                f"{self.words.subject(navy.power)} may take {impulses.describe(allowed)} in this "
                f"turn{neutral}. Make the others idle."
            )
            rule = _ACTION_RULES.get(navy.power, "AT-48" if at_war else "AT-49")
            yield Problem(path, text, rule, fix=fix)

    def _build(self, navy: Navy, policy: Policy) -> Iterator[Problem]:
        path = (navy.power.value, "build")
        for number, purchase in enumerate(policy.build):
            is_single = purchase.item in (COMPLETE, REPAIR, *navy.yards.ships_to_transfer)
            if is_single and purchase.count > 1:
                text = f'"{purchase.item}" takes no number on the build list. List it once.'
                mended = list(policy.build)
                mended[number] = replace(purchase, count=1)
                fix = Fix("List it once", path, untyped(mended))
                yield Problem((*path, str(number)), text, "AT-106", fix=fix)


def _without_loops(sail: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for area in sail:
        kept = [*kept[: kept.index(area)], area] if area in kept else [*kept, area]
    return kept
