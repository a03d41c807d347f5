"""What came of each force's and each base's orders, for the odds."""

from collections.abc import Iterator

from pbem.engine.orders.fields import typed
from pbem.engine.search import Prospect
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Fought, Result
from pbem.games.solomons.model.orders import SideOrders
from pbem.games.solomons.model.signals import Arrived, CargoLanded, TroopsLanded
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.rehearsal import Rehearsal
from pbem.games.solomons.report.first_edition import up_to_date
from pbem.games.solomons.rules.view import SolomonsView

_LEAST_TURNS = 8
_TURNS_ALLOWED_FOR_DELAY = 3
_HARM = (Result.HIT, Result.CRIPPLED, Result.DESTROYED)
_FROM_THE_AIR = {ActionKind.STRIKE, ActionKind.AIR_RAID}
_ON_THE_SURFACE = {ActionKind.BATTLE, ActionKind.PORT_RAID}

Landing = TroopsLanded | CargoLanded


def prospects(theatre: Theatre, before: SolomonsView, after: SolomonsView) -> Iterator[Prospect]:
    """Each force is followed to the end of its voyage, as the forecast has it."""
    rehearsal = Rehearsal(theatre, before.known, typed(after.orders or {}, SideOrders))
    own, after = rehearsal.command.copy(), up_to_date(theatre, after)
    rehearsal.play_on()
    limit = theatre.scenario.turn_limit
    soonest = min(limit, before.known.turn + _LEAST_TURNS - 1)
    for force in (force for force in own.forces if force.orders.plan or force.contact):
        path, name = ("forces", force.name), force.name
        forecast = [
            e for e in rehearsal.log if isinstance(e, Arrived | Landing) and e.force == name
        ]
        # A plan that repeats has no end, so each place counts once.
        visits = {
            (type(e), e.place if isinstance(e, Arrived) else e.island): e.turn
            for e in forecast[::-1]
        }
        until = max([soonest, *visits.values()])
        for does, happened in _risks(theatre, after, force, until):
            yield Prospect(path, f"{name} {does} by turn {until}", happened, until)
        landings = {place: turn for (kind, place), turn in visits.items() if kind is not Arrived}
        for island in sorted(landings, key=landings.__getitem__):
            due = min(limit, landings[island] + _TURNS_ALLOWED_FOR_DELAY)
            landed = any(
                isinstance(e, Landing) and (e.force, e.island) == (name, island) and e.turn <= due
                for e in after.events
            )
            yield Prospect(path, f"{name} unloads on {island} by turn {due}", landed, due)
    for name in theatre.sites:
        if any(theatre.card(each).kind is not Kind.FIGHTER for each in own.based_at(name)):
            text = f"Aircraft from {name} score a hit by turn {soonest}"
            yield Prospect(("bases", name), text, _scored(after, name, soonest), soonest)


def _risks(
    theatre: Theatre, after: SolomonsView, force: Force, until: int
) -> Iterator[tuple[str, bool]]:
    name = force.name
    ships = [
        (fought.kind, fought.units[at].lost)
        for fought, ours in _fights(after, name, until)
        for at in ours
        if not theatre.cards[fought.units[at].card].flies
    ]
    kinds = {kind for kind, _ in ships}
    if theatre.is_submarine(force):
        yield "torpedoes a ship", _scored(after, name, until)
    else:
        yield "meets enemy ships", bool(kinds & _ON_THE_SURFACE)
        yield "is attacked from the air", bool(kinds & _FROM_THE_AIR)
    yield "loses a ship", any(lost for _, lost in ships)


def _fights(after: SolomonsView, name: str, until: int) -> Iterator[tuple[Fought, set[int]]]:
    """Those of a force or a base, each with the places of its units in the list."""
    for fought in after.happened(Fought):
        named = enumerate(zip(fought.units, fought.forces or (), strict=True))
        ours = {at for at, (unit, force) in named if (unit.side, force) == (after.side, name)}
        if ours and fought.turn <= until:
            yield fought, ours


def _scored(after: SolomonsView, name: str, until: int) -> bool:
    return any(
        blow.by in ours and blow.pool and blow.result in _HARM
        for fought, ours in _fights(after, name, until)
        for blow in fought.blows
    )
