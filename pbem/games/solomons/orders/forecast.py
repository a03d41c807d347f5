"""What a side's orders will do if the enemy does nothing: the real rules, run on its own view."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.engine.orders.review import Forecast
from pbem.engine.prose import listed
from pbem.games.solomons.model.events import Signal, SolomonsEvent, Topic
from pbem.games.solomons.model.orders import SideOrders
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Command, State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.cautions import cautions
from pbem.games.solomons.orders.wording import span
from pbem.games.solomons.rules import bases, fuel, movement, sequence
from pbem.games.solomons.rules.land import settle_control
from pbem.games.solomons.rules.turn import Turn
from pbem.games.solomons.rules.view import Known, as_seen

FARTHEST = 40
"""Turns ahead, unless the player sleeps for longer."""

_WARNINGS = (Topic.HITCH, Topic.LOSS)


@dataclass
class Rehearsal:
    command: Command
    signals: list[Signal] = field(default_factory=list)
    accounts: list[tuple[int, int, int]] = field(default_factory=list)
    """Each turn, its fuel bill and the points after it."""
    courses: dict[str, list[Hex]] = field(default_factory=dict)
    cautions: list[Forecast] = field(default_factory=list)
    turn_back_by: int | None = None
    """The first turn after which the fleet could not get home without debt."""


def rehearse(theatre: Theatre, known: Known, orders: SideOrders | None, last: int) -> Rehearsal:
    """Play on until the last turn given, and beyond it while ships move or the list is unbought."""
    side, own = known.side, known.own.copy()
    enemy = Command(side=ENEMY[side], points=0, keep=0, wake_if=())
    islands = {name: as_seen(island, side) for name, island in known.islands.items()}
    state = State(known.turn, {side: own, enemy.side: enemy}, islands, list(known.sunk))
    journal: Journal[SolomonsEvent] = Journal()
    rehearsal, dice = Rehearsal(own), Dice(b"rehearsal")
    if orders:
        sequence.take_orders(Turn(theatre, state, dice, journal, state.turn - 1), own, orders)
        rehearsal.cautions = list(cautions(theatre, known, own))
    horizon = min(theatre.scenario.turn_limit, max(last, known.turn + FARTHEST - 1))
    while state.turn <= horizon and (state.turn <= last or _is_busy(own)):
        turn = Turn(theatre, state, dice, journal, state.turn)
        turn.plotted_against[side] = list(known.contacts)
        plots = sequence.plot_moves(turn)
        movement.move(turn, plots)
        bases.build(turn)
        sequence.finish_moves(turn, plots)
        settle_control(turn, spared=enemy.side)
        sequence.end_turn(turn)
        rehearsal.accounts.append((turn.number, turn.fuel[side], own.points))
        for plot in plots:
            if plot.path:
                rehearsal.courses.setdefault(plot.force.name, [plot.start]).extend(plot.path)
        outspent = turn.fuel[side] > theatre.scenario.economy.income
        if outspent and not rehearsal.turn_back_by and fuel.lowest_on_the_way_home(turn, own) < 0:
            rehearsal.turn_back_by = turn.number
    rehearsal.signals = [each for each in journal.heard_by(side) if isinstance(each, Signal)]
    return rehearsal


def _is_busy(command: Command) -> bool:
    has_plans = any(force.orders.plan or force.recalled for force in command.forces)
    return has_plans or bool(command.shopping or command.transfers)


def forecast(theatre: Theatre, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    rehearsal = rehearse(theatre, known, orders, orders.sleep_until)
    told: set[str] = set()
    undrawn = dict(rehearsal.courses)
    for signal in rehearsal.signals:
        if not (signal.topic is Topic.HITCH and signal.text in told):
            told.add(signal.text)
            # A force's whole course is attached to the first line about that force.
            way = tuple(theatre.sea.names[place] for place in undrawn.pop(signal.force, ()))
            yield replace(_foretold(theatre, known, signal), way=way)
    for name, course in undrawn.items():
        way = tuple(theatre.sea.names[place] for place in course)
        text = f"{name} keeps under way, as far as {theatre.place_name(course[-1])}."
        yield Forecast(("forces", name, "plan"), text, way=way)
    yield from _accounts(rehearsal)
    yield from rehearsal.cautions
    last = rehearsal.accounts[-1][0] if rehearsal.accounts else known.turn
    if rehearsal.turn_back_by:
        text = (
            f"After turn {rehearsal.turn_back_by} the fleet could not get back to port at 14 knots "
            "without debt (SO-22). Turn back sooner, sail fewer ships, or `keep` more."
        )
        yield Forecast(("keep",), text, {"turn": rehearsal.turn_back_by}, warning=True)
    if unbought := listed(dict.fromkeys(item.do for item in rehearsal.command.shopping)):
        text = f"Still to buy after turn {last}, for want of points or room: {unbought}."
        yield Forecast(("buy",), text, warning=True)
    if unflown := listed(f"{each.do} to {each.to}" for each in rehearsal.command.transfers):
        text = f"Still waiting after turn {last}, for range or room: {unflown}."
        yield Forecast(("transfer",), text, warning=True)
    for name, given in orders.forces.items():
        force = known.own.force(name)
        if force and force.recalled and given.plan:
            text = f"{name} is recalled, and will start its plan only from port (SO-23)."
            yield Forecast(("forces", name, "plan"), text, warning=True)


def _foretold(theatre: Theatre, known: Known, signal: Signal) -> Forecast:
    when = f"Turn {signal.turn}, {theatre.clock.date(signal.turn)}"
    is_warning = signal.topic in _WARNINGS
    text = f"{signal.text[:-1]} ({signal.rule})." if is_warning and signal.rule else signal.text
    path = ("buy",) if signal.topic is Topic.PURCHASE else ()
    return Forecast(
        ("forces", signal.force, "plan") if signal.force else path,
        f"{'At once' if signal.turn < known.turn else when}: {text}",
        {"turn": signal.turn},
        warning=is_warning,
    )


def _accounts(rehearsal: Rehearsal) -> Iterator[Forecast]:
    for _, block in groupby(enumerate(rehearsal.accounts), lambda each: each[0] // 8):
        turns, bills, points = zip(*(account for _, account in block), strict=True)
        text = (
            f"{span(turns[0], turns[-1]).capitalize()}: fuel {', '.join(map(str, bills))}; "
            f"balance {', '.join(map(str, points))}."
        )
        yield Forecast(("keep",), text, {"turns": turns, "fuel": bills, "points": points})
