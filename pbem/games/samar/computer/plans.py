"""The plans among which the hard player searches: its best doctrine, and variations on it."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.search import Budget
from pbem.games.samar.computer.allies import HEAVY, LIGHT, AlliedStyle, Screen
from pbem.games.samar.computer.japan import Approach, JapaneseStyle
from pbem.games.samar.computer.player import advise, orders_in
from pbem.games.samar.model.orders import Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.tables import JAPAN, Kind
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.view import Known

_STEPS, _PLANS = 600, 14
_SET_UPS_CONSIDERED = 60
# Out of harm's way at first, then deep enough to block the guns, then where it can shoot.
_WALL_OF_SMOKE = AlliedStyle(
    far=Screen((1,), (0,)),
    near=Screen((2, 2, 1), (0, 0, 1)),
    close=Screen((0,), (1, 1, 2)),
    gives_up_cripples=True,
    chargers=(),
    targets=(),
    air_favours=Kind.HEAVY_CRUISER,
)
_DESTROYERS = ((0,), (1,), (2,), (2, 2, 1), (2, 2, 0), (2, 1, 0), (1, 1, 0), (3, 2, 1))
_ESCORTS = ((0,), (1,), (1, 0), (0, 0, 1), (1, 1, 2), (2, 1, 0), (1, 1, 0))
_HEAD_OFF = [Approach(Verb.CUT_OFF, distance) for distance in (0, 1, 2, 3, 5)]
_RUN_DOWN = [Approach(Verb.CHASE, distance) for distance in (0, 1)]
_FLANK = [Approach(Verb.MAKE_FOR, side) for side in (1, -1)]


def budget(roster: Roster, known: Known) -> Budget:
    """A set-up pays off too late for a search to see it, so doctrine chooses."""
    return Budget(_STEPS, _PLANS) if known.round else Budget(steps=0, plans=1)


def plans(roster: Roster, known: Known, rng: Random) -> Iterator[Orders]:
    if known.round == 0:
        while True:
            yield _set_up(roster, known, rng)
    for style in _japanese_styles(roster, rng) if known.side == JAPAN else _allied_styles(rng):
        yield orders_in(roster, known, style)


def _set_up(roster: Roster, known: Known, rng: Random) -> Orders:
    """Japan's long guns start where the carriers' smoke will not trail towards them.

    Of hexes at one range, the nearest as the crow flies is the farthest from any straight wake.
    """
    if known.side != JAPAN:
        return advise(roster, known, rng)
    scenario = roster.scenario
    enemy = next(scenario.start_hexes[g.starts[0]] for g in scenario.groups if g.side != JAPAN)
    gaps = {name: start.squared_distance(enemy) for name, start in scenario.start_hexes.items()}
    designs = [(ship, roster.design[ship.name]) for ship in known.ours if not ship.kind.makes_smoke]

    def guns_well_placed(set_up: Mapping[str, str]) -> int:
        placed = 0
        for ship, design in designs:
            starts = roster.group_of[ship.name].starts
            start = set_up.get(ship.name) or set_up.get(ship.group, starts[0])
            if gaps[start] == min(gaps[each] for each in starts):
                placed += design.primary + design.secondary
        return placed

    drawn = rng.choices(setup.legal_set_ups(roster, JAPAN), k=_SET_UPS_CONSIDERED)
    return {setup.SET_UP: dict(max(drawn, key=guns_well_placed))}


def _allied_styles(rng: Random) -> Iterator[AlliedStyle]:
    """Which screen blocks the guns turns on where each ship lies, so most differ in that."""
    yield _WALL_OF_SMOKE
    yield AlliedStyle()
    yield replace(_WALL_OF_SMOKE, veer=0)
    while True:
        screen = Screen(rng.choice(_DESTROYERS), rng.choice(_ESCORTS))
        yield AlliedStyle(
            veer=rng.choice((None, None, None, None, 0, 0, 0, 1, -1)),
            far=screen,
            near=screen,
            close=screen,
            gives_up_cripples=rng.random() < 0.8,
            chargers=(Kind.DESTROYER,) if rng.random() < 0.1 else (),
            targets=rng.choice(((), (), (), LIGHT, HEAVY)),
            rearguard=rng.random() < 0.05,
            tows=rng.random() < 0.2,
            air_favours=rng.choice((None, Kind.HEAVY_CRUISER, Kind.HEAVY_CRUISER, Kind.DESTROYER)),
        )


def _japanese_styles(roster: Roster, rng: Random) -> Iterator[JapaneseStyle]:
    yield JapaneseStyle()
    never = roster.scenario.fire.torpedo_reach(JAPAN) + 1
    while True:
        yield JapaneseStyle(
            battleships=rng.choice(_RUN_DOWN * 2 + _HEAD_OFF[1:] + _FLANK),
            cruisers=rng.choice(_RUN_DOWN + _HEAD_OFF * 2 + _FLANK),
            light_ships=rng.choice(_RUN_DOWN * 3 + _HEAD_OFF * 2 + _FLANK),
            singles_out=rng.random() < 0.5,
            spend_spares=rng.choice(((), (Kind.HEAVY_CRUISER,))),
            patience=never if rng.random() < 0.03 else rng.choice((0, 0, 0, 0, 1, 1, 2, 3)),
        )
