"""The theatre and the islands, as one side knows them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from pbem.engine.chart import Chart, Clash, Counter, Frame, HexLayer, Site, Symbol, Track
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import KINDS, Kind
from pbem.games.solomons.model.events import Fought, LandBattle, Sailed
from pbem.games.solomons.model.orders import SideOrders
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.rehearsal import Rehearsal
from pbem.games.solomons.report.sightings import untracked
from pbem.games.solomons.rules.view import Known, SolomonsView

FACES = {
    Kind.CARRIER: (Symbol.CARRIER, "CV"),
    Kind.BATTLESHIP: (Symbol.BATTLESHIP, "BB"),
    Kind.CRUISER: (Symbol.CRUISER, "CA"),
    Kind.TENDER: (Symbol.TRANSPORT, "AV"),
    Kind.DESTROYER: (Symbol.DESTROYER, "DD"),
    Kind.AUXILIARY: (Symbol.TRANSPORT, "AP"),
    Kind.SUBMARINE: (Symbol.SUBMARINE, "SS"),
}

_SMALL_COUNTERS = 0.68
_layer = lru_cache(maxsize=4)(lambda sea: sea.layer())


def charts(theatre: Theatre, view: SolomonsView) -> list[Chart]:
    return _charts(theatre, view, view.known)


def draft_charts(theatre: Theatre, view: SolomonsView, orders: SideOrders) -> list[Chart]:
    """With the forces regrouped, and whatever the orders buy and release at once."""
    taken = Rehearsal(theatre, view.known, orders)
    known = replace(view.known, own=taken.command, islands=taken.state.islands)
    return _charts(theatre, view, known)


def _charts(theatre: Theatre, view: SolomonsView, known: Known) -> list[Chart]:
    frames, centre = theatre.scenario.charts, theatre.sea.centre
    hexes: HexLayer = _layer(theatre.sea)
    counters, tracks = list(_counters(theatre, known)), tuple(_tracks(theatre, view, known))
    scenes = [each.hex for each in view.happened(Fought) if not each.unnoticed]
    scenes += [theatre.places[each.island] for each in view.happened(LandBattle)]
    clashes = [Clash(centre(place), theatre.place_name(place)) for place in dict.fromkeys(scenes)]

    def chart(title: str, frame: Frame, scale: float, caption: str) -> Chart:
        def shows(at: tuple[float, float]) -> bool:
            return frame.west < at[0] < frame.east and frame.south < at[1] < frame.north

        sites = (_site(theatre, known, name, detailed=scale == 1) for name in theatre.sites)
        return Chart(
            title,
            frame,
            sites=tuple(site for site in sites if shows(site.at)),
            tracks=tracks,
            clashes=tuple(clash for clash in clashes if shows(clash.at)),
            counters=tuple(counter for counter in counters if shows(counter.at)),
            caption=caption,
            hexes=hexes,
            counter_scale=scale,
            opens_east=True,
        )

    key = (
        f"A hex is {theatre.scenario.grid.miles} nautical miles, and is named by its number. Ships "
        "cannot enter the shaded ones. A counter shows its top type (CV carrier, BB battleship, CA "
        "cruiser, AV tender, DD destroyer, AP auxiliary, SS submarine) and, if ours, its ships."
    )
    return [
        chart("The South Pacific", Frame(*frames.theatre), _SMALL_COUNTERS, key),
        chart("The Solomons", Frame(*frames.islands), 1, "The islands, at a larger scale."),
    ]


def _site(theatre: Theatre, known: Known, name: str, *, detailed: bool) -> Site:
    island, notes = known.islands[name], []
    if island.is_contested:
        notes.append(f"{island.troops[known.side]} against {island.troops[ENEMY[known.side]]}")
    elif known.side in island.troops:
        notes.append(f"garrison {island.troops[known.side]}")
    note = ", ".join([*notes, *island.bases]) if detailed else ""
    return Site(name, theatre.sea.centre(theatre.places[name]), island.holder, note)


def _tracks(theatre: Theatre, view: SolomonsView, known: Known) -> Iterator[Track]:
    def through(places: Iterable[Hex]) -> tuple[tuple[float, float], ...]:
        return tuple(map(theatre.sea.centre, places))

    for event in view.events:
        if isinstance(event, Sailed):
            yield Track(through(event.track), event.side)
        elif isinstance(event, Fought) and event.flown_from:
            yield Track(through((event.flown_from, event.hex)), view.side, by_air=True)
    standing = Rehearsal(theatre, view.known)
    standing.play_on()
    for name, voyage in standing.voyages.items():
        old, new, course = view.known.own.force(name), known.own.force(name), voyage.course
        if not (old and new and old.orders.plan == new.orders.plan):
            continue  # The desk draws a changed plan itself, from the forecast.
        # Out and back along one line would fill in the dashes, so a course stops where it returns.
        again = (number for number, place in enumerate(course) if place in course[:number])
        yield Track(through(course[: next(again, None)]), view.side, planned=True)


def _counters(theatre: Theatre, known: Known) -> Iterator[Counter]:
    enemy, centre = ENEMY[known.side], theatre.sea.centre
    for force in known.own.forces:
        yield (_own_counter if force.ships else _fitting_out)(theatre, known, force)
    for contact in known.contacts:
        yield Counter(contact.name, centre(contact.hex), enemy, *FACES[contact.kind])
    for seen in untracked(theatre, known):
        if theatre.cards[seen.ships[0][1]].kind is Kind.SUBMARINE:
            face, note = FACES[Kind.SUBMARINE], f"turn {seen.turn}"
            yield Counter("Submarine", centre(seen.hex), enemy, *face, note=note, faded=True)


def _own_counter(theatre: Theatre, known: Known, force: Force) -> Counter:
    top = theatre.top_kind(force)
    symbol, letters = FACES[top]
    leading = sum(theatre.card(ship).kind is top for ship in force.ships)
    others = len(force.ships) - leading
    figures = f"{leading} {letters}{f'+{others}' if others else ''}"
    note = "in port" if theatre.is_port_of(known.side, force.hex, known.islands) else ""
    at, ships = theatre.sea.centre(force.hex), tuple(ship.name for ship in force.ships)
    return Counter(force.name, at, known.side, symbol, figures, note, members=ships)


def _fitting_out(theatre: Theatre, known: Known, force: Force) -> Counter:
    """A force that waits at home for the points to buy its first ship."""
    catalogue = theatre.catalogue[known.side]
    cards = (catalogue.get(item.do) for item in known.own.shopping if item.purpose == force.name)
    kinds = (card.kind for card in cards if card and not card.flies)
    symbol, letters = FACES[min(kinds, key=KINDS.index, default=Kind.AUXILIARY)]
    at = theatre.sea.centre(force.hex)
    return Counter(force.name, at, known.side, symbol, f"0 {letters}", "still to buy")
