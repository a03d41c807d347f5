"""A blind game's searches, radio intelligence and weather (CS-74 to CS-76, CS-79, CS-80)."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.dice import Dice
from pbem.engine.events import NOBODY
from pbem.games.coral_sea.model.events import Misreported, Result
from pbem.games.coral_sea.model.orders import area_named
from pbem.games.coral_sea.model.reports import (
    DUSK,
    LOOKOUTS,
    RADIO,
    Report,
    Signal,
    Truth,
    or_empty,
    true_look,
)
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Blind, Kind, Look
from pbem.games.coral_sea.model.units import BY_RANK, Force
from pbem.games.coral_sea.rules.control import could_hold, ships_counted
from pbem.games.coral_sea.rules.phase import Phase

_HOURS_OF_DAYLIGHT = range(6, DUSK)


class Searcher(msgspec.Struct, frozen=True):
    name: str
    key: str
    """For dice labels, which hold nothing of what is searched for."""
    area: str
    is_submarine: bool = False
    is_scout: bool = False


def end_the_day(phase: Phase, *, is_last: bool) -> None:
    """Each side gets today's reports and yesterday's late ones, and the weather moves on."""
    state, table = phase.state, phase.theatre.blind
    for side in phase.sides:
        command, dice = state.commands[side], phase.dice.within("search", side)
        arriving, late = [] if is_last else list(or_empty(command.delayed)), []
        for searcher in () if is_last else _searchers(phase, side):
            signal, in_time = search(table, state, dice, phase.enemy_of(side), searcher)
            # Until it comes, a late report is just like a search that saw nothing.
            silence = Signal(replace(signal.report, look=Look.NOTHING))
            arriving.append(signal if in_time else silence)
            late += [] if in_time or signal.report.look is Look.NOTHING else [signal]
        if not is_last:
            arriving += [*_radio_fix(phase, table, dice, side), *_lookouts(phase, side)]
        arriving.sort(key=lambda signal: signal.report)
        command.reports, command.delayed = tuple(each.report for each in arriving), tuple(late)
        for signal in arriving:
            if signal.truth:
                phase.journal.tell(NOBODY, Misreported(side, signal.report, signal.truth))
    if not is_last:
        state.weather = tuple(_drifted(phase, table))


def _searchers(phase: Phase, side: str) -> Iterator[Searcher]:
    for force in phase.state.at_sea(side):
        if force.is_submarine:
            yield Searcher(force.name, force.key, force.place, is_submarine=True)
        scouts = [unit for unit in phase.scouts.get(force, ()) if unit.steps]
        for area in or_empty(force.orders.search)[
            : len(scouts) * phase.theatre.blind.areas_to_a_scout
        ]:
            phase.note(force, Result.SEARCHED, area)
            yield Searcher(force.name, force.key, area, is_scout=True)
    for bomber in phase.bombers(side):
        orders = phase.plans[side].air[bomber.name]
        area = area_named(orders.search)
        if area and phase.theatre.reaches(bomber, area) and not area_named(orders.target):
            phase.note(bomber, Result.SEARCHED, area)
            yield Searcher(bomber.name, bomber.name, area)


def search(
    table: Blind, state: State, dice: Dice, enemy: str, searcher: Searcher
) -> tuple[Signal, bool]:
    """One report, and whether it comes in time. The same dice fall whatever is there (CS-F8)."""
    dice, area = dice.within(searcher.key, searcher.area), searcher.area
    weather = table.weather_modifier if area in or_empty(state.weather) else 0
    finds = dice.one("search").total + weather >= (
        table.scouts_find_on if searcher.is_scout else table.others_find_on
    )
    force = most_conspicuous(dice, state.on_surface(enemy, area))
    truth = true_look(force) if force else Look.NOTHING
    look = table.reported_as[truth][dice.one("identification").total - 1] if finds else Look.NOTHING
    hour, _ = dice.pick(_HOURS_OF_DAYLIGHT, "hour")
    by_sea, by_air = table.submarines_report_in_time_on, table.aircraft_report_in_time_on
    in_time = dice.one("signal").total >= (by_sea if searcher.is_submarine else by_air)
    report = Report(state.phase, hour, area, searcher.name, look, searcher.is_scout)
    return Signal(report, _truth_if_false(look, force)), in_time


def most_conspicuous(dice: Dice, forces: Sequence[Force]) -> Force | None:
    """Carriers before an oiler or a dummy, and those before the rest. Then by lot (CS-75)."""
    forces = sorted(forces, key=BY_RANK)
    carriers = [force for force in forces if force.has_carrier]
    lures = [force for force in forces if force.has(Kind.OILER) or not force.ships]
    return dice.pick(carriers or lures or forces, "force found")[0] if forces else None


def _truth_if_false(look: Look, force: Force | None) -> Truth | None:
    is_fair = force and force.ships and look in (true_look(force), Look.SHIPS)
    if is_fair or look is Look.NOTHING:
        return None
    return Truth(force.name, tuple(ship.kind for ship in force.ships)) if force else Truth()


def _radio_fix(phase: Phase, table: Blind, dice: Dice, side: str) -> Iterator[Signal]:
    """A bearing on one transmitter: carriers that flew today, or the deception (CS-80)."""
    enemy = phase.enemy_of(side)
    carriers = [force for force in phase.state.at_sea(enemy) if force.has_carrier]
    on_the_air = {f.place for f in carriers if f.orders.search != () or area_named(f.orders.target)}
    on_the_air |= {phase.plans[enemy].orders.radio_deception or ""} - {""}
    if on_the_air and dice.one("radio fix").total >= table.radio_fix_on:
        area, _ = dice.pick(sorted(on_the_air), "transmitter")
        hour, _ = dice.pick(_HOURS_OF_DAYLIGHT, "hour of the fix")
        is_true = any(force.place == area for force in carriers)
        report = Report(phase.state.phase, hour, area, RADIO, Look.RADIO)
        yield Signal(report, None if is_true else Truth())


def _lookouts(phase: Phase, side: str) -> Iterator[Signal]:
    """A side that is denied an area knows that some ship is there (CS-81)."""
    for area in phase.theatre.scoring_areas:
        present = ships_counted(phase, area)
        ours = [force for force in present if force.side == side]
        if 0 < len(ours) < len(present) and could_hold(phase, ours):
            yield Signal(Report(phase.state.phase, DUSK, area, LOOKOUTS, Look.SHIPS))


def _drifted(phase: Phase, table: Blind) -> Iterator[str]:
    theatre = phase.theatre
    for number, area in enumerate(or_empty(phase.state.weather)):
        onward = [each for each in theatre.links[area] if each in theatre.scoring_areas]
        drifts = onward and phase.dice.one("front", number).total >= table.front_drifts_on
        yield phase.dice.pick(onward, "front's course", number)[0] if drifts else area
