"""Simultaneous movement, and who meets whom (SO-10, SO-14, SO-G5)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.scenario import ALLIES, JAPAN
from pbem.games.solomons.model.signals import FellBack
from pbem.games.solomons.rules.plans import Plot
from pbem.games.solomons.rules.turn import Turn

_TICKS = 12
_TICKS_WITH_MOVES = (3, 4, 6, 8, 9, 12)
_WAITS = (Verb.WAIT, Verb.WAIT_UNTIL)
_TASKS_ON_THE_SPOT = (Verb.UNLOAD, Verb.LOAD_TROOPS, Verb.EMBARK)


@dataclass
class Encounters:
    battles: list[Hex] = field(default_factory=list)
    crossings: dict[tuple[Plot, Plot], Hex] = field(default_factory=dict)
    """Where each force of submarines first met each enemy force on the surface."""


def move(turn: Turn, plots: Sequence[Plot]) -> Encounters:
    """Run every plot from its start."""
    met = Encounters()
    pairs = [
        (allied, japanese)
        for allied in plots
        if allied.command.side == ALLIES
        for japanese in plots
        if japanese.command.side == JAPAN
        and allied.start.distance(japanese.start) <= len(allied.path) + len(japanese.path)
    ]
    is_boat = {plot: turn.theatre.is_submarine(plot.force) for pair in pairs for plot in pair}
    surface = [pair for pair in pairs if not (is_boat[pair[0]] or is_boat[pair[1]])]
    surface.sort(key=lambda pair: (pair[0].force.contact, pair[1].force.contact))
    hunts = [
        (boat, prey)
        for pair in pairs
        for boat, prey in (pair, pair[::-1])
        if is_boat[boat] and prey.force.contact
    ]
    met.crossings = {(boat, prey): prey.start for boat, prey in hunts if boat.start == prey.start}
    for plot in plots:
        plot.halted = False
        _place(plot, 0)
    for tick in _TICKS_WITH_MOVES if pairs else (_TICKS,):
        before = {plot: plot.force.hex for plot in plots}
        for plot in plots:
            if not plot.halted:
                _place(plot, tick * len(plot.path) // _TICKS)
        for pair in surface:
            _meet(pair, before, met, last_tick=tick == _TICKS)
        for boat, prey in hunts:
            if boat.force.hex == prey.force.hex or _swapped((boat, prey), before):
                met.crossings.setdefault((boat, prey), prey.force.hex)
    for plot in plots:
        force = plot.force
        force.run = Hex(force.hex.q - plot.start.q, force.hex.r - plot.start.r)
        if plot.entered:
            force.heading = plot.start.direction_to(force.hex)
    met.battles = sorted(set(met.battles))
    return met


def _place(plot: Plot, entered: int) -> None:
    plot.entered = entered
    plot.force.hex = plot.path[entered - 1] if entered else plot.start


def _swapped(pair: tuple[Plot, Plot], before: dict[Plot, Hex]) -> bool:
    first, second = pair
    return first.force.hex == before[second] != before[first] == second.force.hex


def _meet(
    pair: tuple[Plot, Plot], before: dict[Plot, Hex], met: Encounters, *, last_tick: bool
) -> None:
    first, second = pair
    if _swapped(pair, before):
        # They meet in the more westerly hex, so the eastbound force is moved back one.
        held = max(pair, key=lambda plot: (plot.force.hex.q * 2 + plot.force.hex.r, plot.force.hex))
        if held.halted:
            held = first if held is second else second
        if not held.halted:
            _place(held, held.entered - 1)
    # Forces left together by the last turn's battle may part without another.
    parting = first.start == second.start and not last_tick
    if first.force.hex == second.force.hex and not parting:
        first.halted = second.halted = True
        met.battles.append(first.force.hex)


def retreat(turn: Turn, plot: Plot) -> None:
    """One hex, back the way it came or else towards port (SO-B8)."""
    theatre, command, force = turn.theatre, plot.command, plot.force
    enemy, islands = turn.enemy(command), turn.state.islands
    to_port = theatre.sea.distances_to(theatre.nearest_port(command.side, force.hex, islands))
    back = (plot.start, *plot.path)[plot.entered - 1] if plot.entered else None
    # An enemy port bars the way even when empty, or a retreat would reveal what is in it.
    choices = [
        place
        for place in force.hex.neighbours()
        if place in to_port
        and not theatre.is_port_of(enemy.side, place, islands)
        and not any(turn.surface_forces(enemy, place))
    ]
    if not choices:
        return
    task = next((step.do for step in force.orders.plan if step.do not in _WAITS), None)
    if task in _TASKS_ON_THE_SPOT and force.driven_from is None:
        force.driven_from = force.hex
    plot.waypoints = [number for number in plot.waypoints if number < plot.entered]
    force.hex = min(choices, key=lambda place: (place != back, to_port[place]))
    force.run = Hex(0, 0)
    post = "" if force.driven_from is None else theatre.place_name(force.driven_from)
    turn.log(command, FellBack(turn.number, force.name, theatre.place_name(force.hex), post))
