"""The patrol lines that might be at sea, and which of them the Allies might have located."""

from collections import Counter
from random import Random

from pbem.games.atlantic.computer.intelligence import Intelligence
from pbem.games.atlantic.model.state import State, Unit
from pbem.games.atlantic.model.terms import DIE, Alliance, Arm
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.patrol_lines import fix_number, line_box
from pbem.games.atlantic.rules.reach import can_ever_reach
from pbem.games.atlantic.rules.view import Known

_SIZES_OF_A_LINE = (2, 2, 3)
_CHANCE_THAT_IDLE_BOATS_WERE_HIDING = 0.6


def draw(intelligence: Intelligence, state: State, rng: Random) -> None:
    """For the Allies, the enemy's boats must all have been imagined in port."""
    theatre, known = intelligence.theatre, intelligence.known
    boats = [
        unit
        for navy in state.of(Alliance.AXIS)
        for unit in navy.units
        if navy.power in known.situation.at_war and theatre.arm(unit.name) is Arm.SUBMARINES
    ]
    if known.alliance is Alliance.AXIS:
        state.fixes = _fixes(theatre, known, boats, rng)
    elif known.history:
        state.fixes = dict(known.fixes or {})
        _lay_lines(intelligence, boats, rng)


def _fixes(theatre: Theatre, known: Known, boats: list[Unit], rng: Random) -> dict[str, int]:
    lines = Counter(boat.place for boat in boats if boat.at_sea)
    return {
        area: size
        for area, size in sorted(lines.items())
        if rng.randint(1, DIE) <= fix_number(theatre.scenario, len(known.history), size)
    }


def _lay_lines(intelligence: Intelligence, boats: list[Unit], rng: Random) -> None:
    """Those that were located, and then others of boats that cannot have been seen to fight."""
    theatre, known = intelligence.theatre, intelligence.known
    located = known.fixes or {}
    rng.shuffle(boats)
    for area, size in sorted(located.items()):
        _lay(theatre, boats[:size], area)
        del boats[:size]
    del boats[: len(intelligence.boats_that_got_away())]
    areas = [area for area in theatre.areas if known.convoy_points(area) and area not in located]
    while line := boats[: rng.choice(_SIZES_OF_A_LINE)]:
        del boats[: len(line)]
        near = [
            a for a in areas if all(can_ever_reach(theatre, known.situation, b, a) for b in line)
        ]
        if near and rng.random() < _CHANCE_THAT_IDLE_BOATS_WERE_HIDING:
            (area,) = rng.choices(near, [known.convoy_points(each) for each in near])
            areas.remove(area)
            _lay(theatre, line, area)


def _lay(theatre: Theatre, line: list[Unit], area: str) -> None:
    for boat in line:
        boat.place, boat.box = area, line_box(theatre.scenario, len(line))
