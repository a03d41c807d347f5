"""A power's naval moves and air missions in one round, and its return to base."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pbem.games.atlantic.model.events import Held, Hindrance, Intercepted, Returned, Sailed, Stayed
from pbem.games.atlantic.model.state import Navy, Unit
from pbem.games.atlantic.model.terms import DIE, Arm, Impulse, Weather
from pbem.games.atlantic.rules import impulses, patrol_lines
from pbem.games.atlantic.rules.reach import Voyage, next_voyage, return_port
from pbem.games.atlantic.rules.turn import Turn

Pickets = Mapping[str, int]
"""The enemy's search number in each area where it can intercept."""


def fly(turn: Turn, navy: Navy, action: Impulse) -> None:
    """Each plane that patrols or changes base takes one mission (AT-50, AT-51)."""
    missions = impulses.air_missions(turn, action)
    for force, voyage, planes in _departures(turn, navy, Arm.AIRCRAFT):
        if voyage.box is not None and turn.weather_in(voyage.end) is Weather.STORM:
            _note_delay(turn, planes, Hindrance.STORM)
            continue
        flown, grounded = planes[:missions], planes[missions:]
        missions -= len(flown)
        _note_delay(turn, grounded, _cause_unless_neutral(turn, navy, Hindrance.NO_MISSION))
        if flown:
            _arrive(turn, navy, force, flown, (voyage.start, voyage.end), voyage.box)
            for plane in flown:
                plane.spent = False


def sail(turn: Turn, navy: Navy, action: Impulse, pickets: Pickets) -> int | None:
    """Submarines first, all in one move, then surface groups. Gives the naval moves left."""
    moves = impulses.naval_moves(turn.scenario.powers[navy.power], action)
    made: set[tuple[str, ...]] = set()
    for arm in (Arm.SUBMARINES, Arm.SHIPS):
        for force, voyage, units in _departures(turn, navy, arm):
            move = () if arm is Arm.SUBMARINES else (voyage.start, voyage.end)
            if move not in made and moves is not None and len(made) >= moves:
                _note_delay(turn, units, _cause_unless_neutral(turn, navy, Hindrance.NO_MOVE))
                continue
            made.add(move)
            areas = turn.theatre.way(voyage.start, voyage.end)
            way = tuple(dict.fromkeys((voyage.start, *areas, voyage.end)))
            stop = _interception(turn, navy, units, way, pickets) if arm is Arm.SHIPS else None
            if stop:
                _arrive(turn, navy, force, units, way[: way.index(stop) + 1], 0, intercepted=True)
            else:
                _arrive(turn, navy, force, units, way, voyage.box)
    return None if moves is None else moves - len(made)


def _departures(turn: Turn, navy: Navy, arm: Arm) -> Iterator[tuple[str, Voyage, list[Unit]]]:
    """Each force's units that are ready to go, grouped by where from, where to and which box."""
    forces = [each for each in navy.orders.forces.items() if each[1].arm is arm]
    for name, orders in sorted(forces):
        groups: dict[Voyage, list[Unit]] = defaultdict(list)
        for unit in navy.units_of(name):
            if unit.box and unit.place == orders.patrol and orders.box is not None:
                unit.box = min(unit.box, orders.box)
            if unit.spent and unit.name in turn.sailed:
                if turn.held.get(unit.name) is Hindrance.SHORT_TURN and turn.theatre.edition > 1:
                    _note_delay(turn, [unit], Hindrance.SPENT)
                continue
            voyage = next_voyage(turn.theatre, turn.state.situation, unit, orders)
            if isinstance(voyage, Hindrance):
                _note_delay(turn, [unit], _cause_unless_neutral(turn, navy, voyage))
            elif voyage and unit.spent:
                _note_delay(turn, [unit], Hindrance.SPENT)
            elif voyage and turn.round < orders.from_round:
                _note_delay(turn, [unit], Hindrance.SHORT_TURN)
            elif voyage:
                groups[voyage].append(unit)
        yield from ((name, voyage, units) for voyage, units in groups.items())


def _cause_unless_neutral(turn: Turn, navy: Navy, cause: Hindrance) -> Hindrance:
    must_pass = Impulse.PASS in turn.scenario.powers[navy.power].neutral_actions
    return Hindrance.NEUTRAL if must_pass and not turn.is_at_war(navy.power) else cause


def _note_delay(turn: Turn, units: Sequence[Unit], cause: Hindrance) -> None:
    turn.held.update((unit.name, cause) for unit in units)


def _interception(
    turn: Turn, navy: Navy, ships: Sequence[Unit], way: Sequence[str], pickets: Pickets
) -> str | None:
    """The first area on the way in which the enemy finds a surface group (AT-87)."""
    names = tuple(ship.name for ship in ships)
    for area in way[1:-1] if turn.is_at_war(navy.power) else ():
        if area in pickets:
            roll = turn.dice.roll("interception", turn.round, area, names[0], sides=DIE)
            roll = roll.needing(at_most=pickets[area])
            hunter = navy.power.alliance.enemy
            if roll.success:
                turn.announce(Intercepted(hunter, area, turn.round, names, roll))
                return area
            turn.tell(hunter, Intercepted(hunter, area, turn.round, names, roll))
    return None


def _arrive(
    turn: Turn,
    navy: Navy,
    force: str,
    units: Sequence[Unit],
    way: tuple[str, ...],
    box: int | None,
    *,
    intercepted: bool = False,
) -> None:
    for unit in units:
        unit.place, unit.box, unit.spent = way[-1], box, box is None
        turn.sailed.add(unit.name)
        turn.held.pop(unit.name, None)
    names = tuple(unit.name for unit in units)
    sailed = Sailed(navy.power, force, names, turn.round, way, box, intercepted)
    turn.tell(navy.power, sailed)


def note_lost_round(turn: Turn, navy: Navy, action: Impulse) -> None:
    """Whatever was waiting for this action's moves was held by the short turn."""
    lacks = {
        Hindrance.NO_MOVE: impulses.naval_moves(turn.scenario.powers[navy.power], action) != 0,
        Hindrance.NO_MISSION: impulses.air_missions(turn, action) > 0,
    }
    waiting = [u for u in navy.units if u.name in turn.held and lacks.get(turn.held[u.name])]
    _note_delay(turn, [unit for unit in waiting if not unit.spent], Hindrance.SHORT_TURN)


def explain_delays(turn: Turn, navy: Navy) -> None:
    for force in sorted(navy.orders.forces):
        delayed = [unit.name for unit in navy.units_of(force) if unit.name in turn.held]
        for cause in Hindrance if delayed else ():
            if held := [name for name in delayed if turn.held[name] is cause]:
                turn.tell(navy.power, Held(navy.power, force, tuple(held), cause))


def return_to_base(turn: Turn, navy: Navy, lines: Mapping[str, Sequence[str]]) -> None:
    """A unit goes home, or stays: in one of the patrol `lines`, or a box lower (AT-88)."""
    situation = turn.state.situation
    for force, orders in sorted(navy.orders.forces.items()):
        wants_to_stay, wanted = orders.then.stays and bool(orders.patrol), orders.then.port
        staying: dict[tuple[str, int], list[str]] = defaultdict(list)
        homing: dict[tuple[str, str], list[str]] = defaultdict(list)
        for unit in navy.units_of(force):
            if unit.name in (line := lines.get(unit.place, ())):
                unit.box = patrol_lines.line_box(turn.scenario, len(line))
                staying[unit.place, unit.box].append(unit.name)
            elif unit.box and wants_to_stay and not turn.theatre.forms_lines(orders.arm):
                unit.box -= 1
                staying[unit.place, unit.box].append(unit.name)
            elif unit.at_sea:
                port = return_port(turn.theatre, situation, unit, wanted)
                homing[unit.place, port].append(unit.name)
                unit.put_in(port)
        for (area, box), names in staying.items():
            turn.tell(navy.power, Stayed(navy.power, force, tuple(names), area, box))
        for (area, port), names in homing.items():
            is_open = wanted in turn.theatre.bases(navy.power, situation)
            cause = Hindrance.OUT_OF_REACH if is_open else Hindrance.PORT_CLOSED
            despite = None if wanted in (None, port) else cause
            event = Returned(navy.power, force, tuple(names), area, port, despite, wants_to_stay)
            turn.tell(navy.power, event)
