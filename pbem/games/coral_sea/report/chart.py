"""The chart of a phase, as one side knows it."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pbem.engine.chart import Chart, Clash, Counter, Frame, Point, Region, Site, Symbol, Track
from pbem.engine.prose import counted
from pbem.games.coral_sea.model.events import ActionBegan, ActionKind, Moved, Sortie
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import SideOrders
from pbem.games.coral_sea.model.tables import Base, Kind, Role
from pbem.games.coral_sea.model.units import OwnForce
from pbem.games.coral_sea.report.intelligence import report_counters, weather
from pbem.games.coral_sea.report.sightings import memories, old_sightings
from pbem.games.coral_sea.rules.plan import make_plan
from pbem.games.coral_sea.rules.view import Contact, CoralSeaView, Known, phases_played

_SYMBOLS = {
    Kind.CARRIER: (Symbol.CARRIER, "CV"),
    Kind.LIGHT_CARRIER: (Symbol.CARRIER, "CVL"),
    Kind.CRUISER: (Symbol.CRUISER, "CA"),
    Kind.TRANSPORT: (Symbol.TRANSPORT, "AP"),
    Kind.OILER: (Symbol.TRANSPORT, "AO"),
    Kind.DESTROYER: (Symbol.DESTROYER, "DD"),
    Kind.SUBMARINE: (Symbol.SUBMARINE, "SS"),
}
_PHASES_THAT_A_SIGHTING_IS_DRAWN = 2
_OF_REPORTS = " AO is an oiler. An enemy counter is only a report, and two may be of one force."


def chart(theatre: Theatre, view: CoralSeaView) -> Chart:
    known, scenario = view.known, theatre.scenario
    actions = view.happened(ActionBegan)
    return Chart(
        title="The Coral Sea and its approaches",
        frame=Frame(*scenario.chart),
        regions=tuple(
            Region(
                area.name, area.outline, area.label_at, known.control.get(area.name), area.scoring
            )
            for area in scenario.areas
        ),
        sites=tuple(_site(theatre, known, base) for base in scenario.bases),
        tracks=tuple(
            dict.fromkeys(
                [*_voyages(theatre, view), *_flights(theatre, actions), *_sorties(theatre, view)]
            )
        ),
        clashes=tuple(
            dict.fromkeys(Clash(battleground(theatre, each), each.place) for each in actions)
        ),
        counters=(
            *(_own_counter(theatre, force) for force in known.forces),
            *(_contact_counter(theatre, known, contact) for contact in known.contacts),
            *report_counters(theatre, known),
            *(() if theatre.is_blind else _old_sightings(theatre, view)),
        ),
        veils=weather(theatre, known),
        caption="A counter shows its leading type (CV carrier, CVL light carrier, CA cruiser, "
        "DD destroyer, AP transports, SS submarine), how many of those, and how many other ships."
        + _OF_REPORTS
        * theatre.is_blind,
    )


def draft_chart(theatre: Theatre, view: CoralSeaView, orders: SideOrders) -> Chart:
    """With our ships as regrouped, once that can be done."""
    plan = make_plan(theatre, view.known, orders)
    roles = {force.name: force.role for force in view.known.forces}
    forces = tuple(replace(f, role=roles.get(f.name, f.role)) for f in plan.forces)
    known = view.known if plan.problems else replace(view.known, forces=forces)
    return chart(theatre, replace(view, known=known))


def point(theatre: Theatre, place: str) -> Point:
    return theatre.areas[place].at if place in theatre.areas else theatre.bases[place].at


def battleground(theatre: Theatre, began: ActionBegan) -> Point:
    is_raid = began.kind is ActionKind.RAID
    return theatre.bases[began.place].at if is_raid else theatre.areas[began.place].at


def _site(theatre: Theatre, known: Known, base: Base) -> Site:
    wrecked = sum(theatre.facilities[name].base is base for name in known.wrecked)
    air = Tally(
        unit.counter.role for unit in known.land_air if unit.base == base.name and unit.steps
    )
    notes = [counted(number, role) for role, number in air.items()]
    notes += [f"{wrecked} knocked out"] * bool(wrecked) + ["off the chart"] * base.off_chart
    note = ", ".join(notes)
    is_held = base.port or known.landed
    return Site(base.name, base.at, base.side if is_held else None, note)


def _voyages(theatre: Theatre, view: CoralSeaView) -> Iterator[Track]:
    for move in view.happened(Moved):
        places = filter(None, (move.start, *move.route))
        yield Track(tuple(point(theatre, place) for place in places), move.side)


def _flights(theatre: Theatre, actions: Iterable[ActionBegan]) -> Iterator[Track]:
    for began in actions:
        if began.flown_from:
            points = theatre.bases[began.flown_from].at, battleground(theatre, began)
            yield Track(points, began.attacker, by_air=True)


def _sorties(theatre: Theatre, view: CoralSeaView) -> Iterator[Track]:
    for sortie in view.happened(Sortie):
        for origin in (each for each in sortie.origins if each != sortie.area):
            points = point(theatre, origin), point(theatre, sortie.area)
            yield Track(points, view.side, by_air=True)


def face(kinds: Iterable[Kind]) -> tuple[Symbol, str]:
    """A counter's picture and figures, such as `2 CV+7`."""
    faces = [_SYMBOLS[kind] for kind in kinds]
    if not faces:
        return Symbol.DUMMY, "dummy"
    leading = min(faces, key=list(_SYMBOLS.values()).index)
    others = len(faces) - faces.count(leading)
    return leading[0], f"{faces.count(leading)} {leading[1]}{f'+{others}' if others else ''}"


def _own_counter(theatre: Theatre, force: OwnForce) -> Counter:
    symbol, figures = face(ship.kind for ship in force.ships)
    if force.role is Role.WILD_CARD:
        symbol, figures = Symbol.UNKNOWN, "wild"
    note = _note("" if force.at_sea else "in port", [ship.damaged for ship in force.ships])
    return Counter(force.name, point(theatre, force.place), force.side, symbol, figures, note)


def _contact_counter(theatre: Theatre, known: Known, contact: Contact) -> Counter:
    memory = memories(known).get(contact.name)
    sighting = memory.sighting if memory and memory.is_whole else None
    symbol, figures = Symbol.UNKNOWN, "TF"
    if contact.kinds:
        symbol, figures = face(contact.kinds)
    elif sighting:
        symbol, figures = face(ship.kind for ship in sighting.ships)
    enemy = theatre.scenario.enemy_of(known.side)
    note = _note(
        "Standby" * contact.standby, [s.damaged for s in sighting.ships] if sighting else []
    )
    return Counter(contact.name, point(theatre, contact.area), enemy, symbol, figures, note)


def _note(state: str, damaged: list[bool]) -> str:
    return ", ".join(filter(None, (state, f"{sum(damaged)} damaged" if any(damaged) else "")))


def _old_sightings(theatre: Theatre, view: CoralSeaView) -> Iterator[Counter]:
    enemy = theatre.scenario.enemy_of(view.side)
    for each in (memory.sighting for memory in old_sightings(view.known) if memory.is_whole):
        if each.phase > phases_played(view) - _PHASES_THAT_A_SIGHTING_IS_DRAWN:
            at, shown = point(theatre, each.area), face(ship.kind for ship in each.ships)
            yield Counter(each.contact, at, enemy, *shown, note=f"phase {each.phase}", faded=True)
