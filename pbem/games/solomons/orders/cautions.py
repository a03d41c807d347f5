"""Orders that are legal, but cannot do what they seem to say."""

from collections.abc import Iterator

from pbem.engine.orders.review import Forecast
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import FORCE_TYPES, Verb
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Command, Force, Ship
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import Known


def cautions(theatre: Theatre, known: Known, own: Command) -> Iterator[Forecast]:
    """`own` is the side as it stands once it has taken its new orders."""
    for force in own.forces:
        for key, texts in (
            ("plan", _plan(theatre, known, own, force)),
            ("attack", _hunt(theatre, known, force)),
        ):
            for text in dict.fromkeys(texts):
                yield Forecast(("forces", force.name, key), f"{force.name} {text}", warning=True)
    for name, tactics in own.bases.items():
        radius = max((theatre.radius(theatre.card(s)) for s in own.based_at(name)), default=0)
        for island in (each.do for each in tactics.attack if each.do in theatre.sites):
            if 0 < radius < (far := theatre.island_hexes[name].distance(theatre.places[island])):
                text = (
                    f"{island} is {far} hexes from {name}, whose aircraft reach {radius} (SO-24). "
                    "Base them nearer."
                )
                yield Forecast(("bases", name, "attack"), text, warning=True)


def _plan(theatre: Theatre, known: Known, own: Command, force: Force) -> Iterator[str]:
    plan = force.orders.plan
    awaited = (
        theatre.catalogue[own.side].get(i.do) for i in own.shopping if i.purpose == force.name
    )
    ships = [*force.ships, *(Ship("", card.name) for card in awaited if card and not card.flies)]
    top = theatre.top_speed(ships) * theatre.scenario.economy.knots_a_hex
    if any((step.at or 0) > top for step in plan):
        yield f"can make only {top} knots, and will sail at that (SO-16)."
    if any(step.do == Verb.PATROL for step in plan[:-1]):
        yield "patrols until told otherwise, and never reaches the steps after that (SO-F6)."
    for place in (place for step in plan for place in (step.to, step.other_end) if place):
        is_port = theatre.is_port_of(ENEMY[own.side], theatre.places[place], known.islands)
        if is_port and not theatre.is_submarine(force):
            yield f"must fight whatever lies at anchor in {place} (SO-47)."


def _hunt(theatre: Theatre, known: Known, force: Force) -> Iterator[str]:
    wanted = {each.do for each in force.orders.attack}
    if not theatre.is_submarine(force):
        if force.ships and theatre.top_kind(force) is Kind.CARRIER and not wanted:
            yield "has an empty `attack` list, so its aircraft will strike nothing (SO-25)."
        return
    if not wanted:
        yield "has an empty `attack` list, so it will let every ship pass (SO-34)."
        return
    kinds = {**FORCE_TYPES, **{contact.name: contact.kind for contact in known.contacts}}
    hunted = {FORCE_TYPES[each] for each in wanted if each in FORCE_TYPES}
    for step in force.orders.plan:
        kind = kinds.get(step.name) if step.do == Verb.INTERCEPT else None
        if kind and step.name not in wanted and not hunted & {kind, None}:
            yield f"will not attack {step.name} (SO-34). Add it to the `attack` list."
