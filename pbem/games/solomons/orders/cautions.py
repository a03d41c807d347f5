"""Orders that are legal, but cannot do what they seem to say."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from pbem.engine.orders.fields import untyped
from pbem.engine.orders.review import Fix, Forecast, needless_order
from pbem.engine.prose import listed
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import (
    ANY_FORCE,
    FORCE_TYPES,
    TROOPS,
    ForceOrders,
    Phrase,
    SideOrders,
    Verb,
)
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Command, Force, Ship
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.remedies import put_back, without
from pbem.games.solomons.rules.organisation import ship_claims
from pbem.games.solomons.rules.view import Known

Caution = tuple[str, Fix | None]

_FOR_AIRCRAFT = ("cover", "search_together", "press_attacks", "strafe", "night_flying")
_ENDLESS = {
    Verb.PATROL: "patrols until told otherwise",
    Verb.RELEASE: "is paid off when it is released",
}


def cautions(
    theatre: Theatre, known: Known, orders: SideOrders, own: Command
) -> Iterator[Forecast]:
    """`own` is the side as it stands once it has taken its new orders."""
    for force in own.forces:
        for key, found in (
            ("plan", _plan(theatre, known, own, force)),
            ("attack", _hunt(theatre, known, force)),
        ):
            for text, fix in dict(found).items():
                path = "forces", force.name, key
                yield Forecast(path, f"{force.name} {text}", warning=True, fix=fix)
        yield from _needless_orders(theatre, known, own, force)
    for name, tactics in own.bases.items():
        radius = max((theatre.radius(theatre.card(s)) for s in own.based_at(name)), default=0)
        for island in (each.do for each in tactics.attack if each.do in theatre.sites):
            if 0 < radius < (far := theatre.island_hexes[name].distance(theatre.places[island])):
                text = (
                    f"{island} is {far} hexes from {name}, whose aircraft reach {radius} (SO-24). "
                    "Base them nearer, or choose another target."
                )
                raids = (each for each in tactics.attack if each.do == island)
                path = "bases", name, "attack"
                fix = without(f"Do not attack {island}", path, tactics.attack, raids)
                yield Forecast(path, text, warning=True, fix=fix)
    yield from _bought_for_nobody(theatre, known, orders)
    yield from _left_out(known, orders)
    for name in (force.name for force in known.own.forces if force.name not in orders.forces):
        if orphans := [item for item in orders.buy if item.purpose == name]:
            wares = listed(dict.fromkeys(item.do for item in orphans))
            text = f"{name} is disbanded, but the list still has {wares} for it. Take that off."
            fix = without("Take it off the list", ("buy",), orders.buy, orphans)
            yield Forecast(("buy",), text, warning=True, fix=fix)


def _bought_for_nobody(theatre: Theatre, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    """In `Kongo, Haruna for Raid`, Kongo may well be meant for Raid too."""
    catalogue, home = theatre.catalogue[known.side], theatre.homes[known.side]
    wares = [item for item in orders.buy if item.do != TROOPS]
    for flies, alike in groupby(wares, lambda item: catalogue[item.do].flies):
        run = list(alike)
        # Aircraft are often bought for the home port, so those at the end are let be.
        while flies and run and not run[-1].purpose:
            run.pop()
        left = [item for item in run if not item.purpose and item not in known.own.shopping]
        if left and (purposes := [item.purpose for item in run if item.purpose]):
            after = (item.purpose for item in run[run.index(left[0]) :] if item.purpose)
            names, meant = listed(item.do for item in left), next(after, purposes[-1])
            text = (
                f"With no force or base named, {names} will wait at {home} (SO-13). Buy each "
                f"for {meant}, if that is what you meant."
            )
            mended = (replace(e, purpose=meant) if e in left else e for e in orders.buy)
            fix = Fix(f"Buy {names} for {meant}", ("buy",), untyped(mended))
            yield Forecast(("buy",), text, warning=True, fix=fix)


def _left_out(known: Known, orders: SideOrders) -> Iterator[Forecast]:
    """A list of ships is the whole force, though it may be meant as those to add."""
    claims = ship_claims(known.own, orders)
    for force in known.own.forces:
        strays = [
            ship.name
            for ship in force.ships
            if not (claims[ship.name] or ship.name in orders.release)
        ]
        if strays and (given := orders.forces.get(force.name)):
            text = f"{force.name} leaves {listed(strays)} in harbour (SO-17)."
            text += " List all that it is to have."
            fix = put_back(force.name, given, strays)
            yield Forecast(fix.path, text, warning=True, fix=fix)


def _once_complete(theatre: Theatre, own: Command, force: Force) -> list[Ship]:
    """Its ships, with those that are still to be bought for it."""
    awaited = (
        theatre.catalogue[own.side].get(i.do) for i in own.shopping if i.purpose == force.name
    )
    return [*force.ships, *(Ship("", card.name) for card in awaited if card and not card.flies)]


def _needless_orders(
    theatre: Theatre, known: Known, own: Command, force: Force
) -> Iterator[Forecast]:
    """A force keeps its orders when its ships have gone, so only a change to one is remarked."""
    cards = [theatre.card(ship) for ship in _once_complete(theatre, own, force)]
    was = known.own.force(force.name)
    before, now = was.orders if was else ForceOrders(), force.orders
    path = "forces", force.name
    if not cards or any(card.squadrons for card in cards):
        return
    if now.attack not in (before.attack, ()) and cards[0].kind is not Kind.SUBMARINE:
        remedy = "To send its ships at a contact, add a step to intercept it to the plan."
        cause = "has no aircraft or submarines"
        yield needless_order((*path, "attack"), cause, untyped(before.attack), remedy)
    for order in _FOR_AIRCRAFT:
        if getattr(now, order) != (standing := getattr(before, order)):
            yield needless_order((*path, order.replace("_", " ")), "has no aircraft", standing)


def _plan(theatre: Theatre, known: Known, own: Command, force: Force) -> Iterator[Caution]:
    plan, path = force.orders.plan, ("forces", force.name, "plan")
    ships = _once_complete(theatre, own, force)
    top = theatre.top_speed(ships) * theatre.scenario.economy.knots_a_hex
    if any((step.at or 0) > top for step in plan):
        steps = untyped(replace(step, at=step.at and min(step.at, top)) for step in plan)
        text = f"can make only {top} knots, and will sail at that (SO-16)."
        remedy = "Plan for that speed, or leave its slowest ships behind."
        yield f"{text} {remedy}", Fix(f"Sail at {top} knots", path, steps)
    for verb, does in _ENDLESS.items():
        if endless := [step for step in plan[:-1] if step.do == verb]:
            text = f"{does}, and never reaches the steps after that (SO-F6)."
            fix = without(f"Do not {verb}", path, plan, endless)
            yield f"{text} Take out that step, or those after it.", fix
    for place in (place for step in plan for place in (step.to, step.other_end) if place):
        is_port = theatre.is_port_of(ENEMY[own.side], theatre.places[place], known.islands)
        if is_port and not theatre.is_submarine(force):
            text = f"must fight whatever lies at anchor in {place} (SO-47)."
            yield f"{text} Unless you mean to raid it, stop a hex short.", None


def _hunt(theatre: Theatre, known: Known, force: Force) -> Iterator[Caution]:
    wanted = {each.do for each in force.orders.attack}

    def attack(target: str) -> Fix:
        targets = untyped((Phrase(target), *force.orders.attack))
        return Fix(f"Attack {target}", ("forces", force.name, "attack"), targets)

    aimless = "has no target to attack, so {}. Give it one."
    if not theatre.is_submarine(force):
        if force.ships and theatre.top_kind(force) is Kind.CARRIER and not wanted:
            yield aimless.format("its aircraft will strike nothing (SO-25)"), attack(ANY_FORCE)
        return
    if not wanted:
        yield aimless.format("it will let every ship pass (SO-34)"), attack(ANY_FORCE)
        return
    kinds = {**FORCE_TYPES, **{contact.name: contact.kind for contact in known.contacts}}
    hunted = {FORCE_TYPES[each] for each in wanted if each in FORCE_TYPES}
    for step in force.orders.plan:
        kind = kinds.get(step.name) if step.do == Verb.INTERCEPT else None
        if kind and step.name not in wanted and not hunted & {kind, None}:
            yield f"will not attack {step.name} (SO-34). Make it a target.", attack(step.name)
