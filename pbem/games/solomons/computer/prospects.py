"""What came of each force's and each base's orders, for the odds."""

from collections.abc import Iterator

from pbem.engine.orders.fields import typed
from pbem.engine.search import Prospect
from pbem.games.solomons.computer.missions import passage
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Fought, Result
from pbem.games.solomons.model.orders import SideOrders, Verb
from pbem.games.solomons.model.signals import CargoLanded, TroopsLanded
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.rehearsal import Rehearsal
from pbem.games.solomons.report.first_edition import up_to_date
from pbem.games.solomons.rules.view import SolomonsView

_TURNS_FROM_THE_BEACH = 3
_HARM = (Result.HIT, Result.CRIPPLED, Result.DESTROYED)
_FROM_THE_AIR = (ActionKind.STRIKE, ActionKind.AIR_RAID)


def prospects(theatre: Theatre, before: SolomonsView, after: SolomonsView) -> Iterator[Prospect]:
    after = up_to_date(theatre, after)
    own = Rehearsal(theatre, before.known, typed(after.orders or {}, SideOrders)).command
    for force in own.forces:
        if force.ships and (force.orders.plan or force.contact):
            yield from _of_force(theatre, after, force)
    for name in theatre.sites:
        squadrons = own.based_at(name)
        if any(theatre.card(each).kind is not Kind.FIGHTER for each in squadrons):
            scored = _scored(after, {each.name for each in squadrons})
            yield Prospect(("bases", name), f"Aircraft from {name} score a hit", scored)


def _of_force(theatre: Theatre, after: SolomonsView, force: Force) -> Iterator[Prospect]:
    path, name, ships = ("forces", force.name), force.name, {ship.name for ship in force.ships}
    fights = [
        (fought, unit)
        for fought in after.happened(Fought)
        for unit in fought.units
        if unit.side == after.side and unit.name in ships
    ]
    if theatre.is_submarine(force):
        yield Prospect(path, f"{name} torpedoes a ship", _scored(after, ships))
    else:
        kinds = {fought.kind for fought, _ in fights}
        met = bool(kinds & {ActionKind.BATTLE, ActionKind.PORT_RAID})
        yield Prospect(path, f"{name} meets enemy ships", met)
        yield Prospect(
            path, f"{name} is attacked from the air", not kinds.isdisjoint(_FROM_THE_AIR)
        )
    yield Prospect(path, f"{name} loses a ship", any(unit.lost for _, unit in fights))
    if _is_about_to_land(theatre, force):
        landed = any(
            isinstance(e, TroopsLanded | CargoLanded) and e.force == name for e in after.events
        )
        yield Prospect(path, f"{name} lands troops or cargo before play next stops", landed)


def _is_about_to_land(theatre: Theatre, force: Force) -> bool:
    """From farther off, play would most likely stop first, and the figure would mislead."""
    place = force.hex
    for step in force.orders.plan:
        place = theatre.places[step.to] if step.to else place
        if step.do == Verb.UNLOAD:
            return passage(theatre, force.hex, place) <= _TURNS_FROM_THE_BEACH
    return False


def _scored(after: SolomonsView, units: set[str]) -> bool:
    return any(
        fought.units[blow.by].side == after.side and fought.units[blow.by].name in units
        for fought in after.happened(Fought)
        for blow in fought.blows
        if blow.pool and blow.result in _HARM
    )
