"""What a side's orders will do if the enemy does nothing, line by line."""

from collections.abc import Iterator
from itertools import groupby

from pbem.engine.orders.review import Forecast
from pbem.engine.prose import listed
from pbem.games.solomons.model.events import Topic
from pbem.games.solomons.model.orders import TROOPS, SideOrders
from pbem.games.solomons.model.signals import AnyEntry, ForceEntry
from pbem.games.solomons.model.state import Command
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.aims import aims
from pbem.games.solomons.orders.cautions import cautions
from pbem.games.solomons.orders.log_lines import worded
from pbem.games.solomons.orders.rehearsal import Rehearsal, Voyage
from pbem.games.solomons.orders.remedies import SAVE_FUEL, for_hitch
from pbem.games.solomons.orders.shop import running_total
from pbem.games.solomons.orders.wording import span, units
from pbem.games.solomons.rules.view import Known

_WARNINGS = (Topic.HITCH, Topic.LOSS)


def forecast(theatre: Theatre, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    rehearsal = Rehearsal(theatre, known, orders)
    own = rehearsal.command
    at_the_start = [
        *_complements(theatre, orders, own),
        *aims(theatre, known, own),
        *cautions(theatre, known, orders, own),
    ]
    rehearsal.play_on(orders.sleep_until)
    last = rehearsal.accounts[-1][0] if rehearsal.accounts else known.turn
    fuel = sum(bill for _, bill, _ in rehearsal.accounts)
    yield running_total(theatre, known, orders.buy, fuel, last)
    for name, voyage in rehearsal.voyages.items():
        yield _voyage(theatre, known, name, voyage)
    told: set[str] = set()
    for entry in rehearsal.log:
        line = worded(entry, known.side)
        if not (line.topic is Topic.HITCH and line.text in told):
            told.add(line.text)
            yield _foretold(theatre, known, orders, entry)
    yield from _accounts(rehearsal)
    yield from at_the_start
    yield from _left_undone(rehearsal, last)
    if isinstance(orders.by_hand, tuple):
        from pbem.games.solomons.orders.by_hand import by_hand_forecast

        yield from by_hand_forecast(known, orders.by_hand)
    for name, given in orders.forces.items():
        force = known.own.force(name)
        if force and force.recalled and given.plan:
            text = (
                f"{name} is recalled, and will start its plan only from port (SO-23). "
                "Plan its voyage from there."
            )
            yield Forecast(("forces", name, "plan"), text, warning=True)


def _complements(theatre: Theatre, orders: SideOrders, own: Command) -> Iterator[Forecast]:
    """What each force that is being bought for has at once, and what it must wait for."""
    purposes = {item.purpose for item in orders.buy if item.do != TROOPS}
    for force in own.forces:
        names = {force.name, *(ship.name for ship in force.ships)}
        if not names & purposes:
            continue
        has = units((ship.name, theatre.card(ship)) for ship in force.ships)
        has += units((each.name, theatre.card(each)) for each in own.aboard(force))
        text = f"{force.name} has {listed(has) or 'nothing yet'}."
        awaited = (item for item in own.shopping if item.purpose in names)
        if wares := listed(f"{e.count} {e.do}" if e.count > 1 else e.do for e in awaited):
            text += f" Still to be bought for it: {wares}."
        yield Forecast(("forces", force.name, "ships"), text)


def _voyage(theatre: Theatre, known: Known, name: str, voyage: Voyage) -> Forecast:
    course = voyage.course
    stop = voyage.first_run if voyage.sails == known.turn else 0
    place, goes_on = theatre.place_name(course[stop]), stop < len(course) - 1
    text = f"{name} ends turn {known.turn} at {place}"
    if not stop:
        text = f"{name} stays at {place}, and sails in turn {voyage.sails}"
    elif goes_on:
        text += f", {stop} of its {len(course) - 1} hexes along"
    way = tuple(theatre.sea.names[each] for each in course)
    return Forecast(("forces", name, "plan"), f"{text}.", way=way, stop=stop if goes_on else None)


def _foretold(theatre: Theatre, known: Known, orders: SideOrders, entry: AnyEntry) -> Forecast:
    line, when = worded(entry, known.side), f"Turn {entry.turn}, {theatre.clock.date(entry.turn)}"
    text, fix, is_warning = line.text, None, line.topic in _WARNINGS
    if is_warning:
        remedy, fix = for_hitch(entry, orders)
        text = f"{text[:-1]}{f' ({line.rule})' * bool(line.rule)}. {remedy}".strip()
    path = ("buy",) if line.topic is Topic.PURCHASE else ()
    return Forecast(
        ("forces", entry.force, "plan") if isinstance(entry, ForceEntry) else path,
        f"{'At once' if entry.turn < known.turn else when}: {text}",
        {"turn": entry.turn},
        warning=is_warning,
        fix=fix,
    )


def _left_undone(rehearsal: Rehearsal, last: int) -> Iterator[Forecast]:
    if turn := rehearsal.turn_back_by:
        text = (
            f"After turn {turn} the fleet could not get back to port at 14 knots without debt "
            f"(SO-22). {SAVE_FUEL}"
        )
        yield Forecast(("keep",), text, {"turn": turn}, warning=True)
    if unbought := listed(dict.fromkeys(item.do for item in rehearsal.command.shopping)):
        text = (
            f"Still to buy after turn {last}, for want of points or room: {unbought}. Buy less, "
            "keep fewer points back, or bring home the force that it is for."
        )
        yield Forecast(("buy",), text, warning=True)
    if unflown := listed(f"{each.do} to {each.to}" for each in rehearsal.command.transfers):
        text = (
            f"Still waiting after turn {last}, for range or room: {unflown}. Choose a nearer "
            "base, or make room."
        )
        yield Forecast(("transfer",), text, warning=True)


def _accounts(rehearsal: Rehearsal) -> Iterator[Forecast]:
    for _, block in groupby(enumerate(rehearsal.accounts), lambda each: each[0] // 8):
        turns, bills, points = zip(*(account for _, account in block), strict=True)
        text = (
            f"{span(turns[0], turns[-1]).capitalize()}: fuel {', '.join(map(str, bills))}; "
            f"balance {', '.join(map(str, points))}."
        )
        yield Forecast(("keep",), text, {"turns": turns, "fuel": bills, "points": points})
