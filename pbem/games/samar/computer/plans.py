"""The plans among which the hard player searches: its best doctrine, and variations on it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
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
_SCREEN = replace(
    _WALL_OF_SMOKE, near=Screen((1,), (1, 0)), close=Screen((1,), (0,)), targets=HEAVY
)
# The sooner a pursuer is turned away, the longer the hexes that she loses will tell.
_RAID = replace(_SCREEN, raiders=7, far=Screen((1,), (1,)))
_DESTROYERS = ((0,), (1,), (2,), (2, 2, 1), (2, 2, 0), (2, 1, 0), (1, 1, 0), (3, 2, 1))
_ESCORTS = ((0,), (1,), (1, 0), (0, 0, 1), (1, 1, 2), (2, 1, 0), (1, 1, 0))
_HEAD_OFF = {distance: Approach(Verb.CUT_OFF, distance) for distance in (1, 2, 3, 6)}
_RUN_DOWN, _CLOSE_IN = Approach(Verb.CHASE, 1), Approach(Verb.CHASE, 0)
_STAND_OFF = Approach(Verb.CHASE, 3, wary=True)
_STRAIGHT = (*_HEAD_OFF.values(), _RUN_DOWN, _CLOSE_IN)
_ANY_WAY = (*_STRAIGHT, Approach(Verb.MAKE_FOR, 1), Approach(Verb.MAKE_FOR, -1))
# Sister groups take different courses, so that no one attack can upset them both.
_ON_GUARD = JapaneseStyle(
    battleships=(_RUN_DOWN, _HEAD_OFF[6]),
    cruisers=(_HEAD_OFF[6], _RUN_DOWN),
    light_ships=(_HEAD_OFF[6], _HEAD_OFF[2]),
    clears_the_screen=(Kind.HEAVY_CRUISER,),
)
_WARY = replace(
    _ON_GUARD, cruisers=(_STAND_OFF,), clears_the_screen=(Kind.HEAVY_CRUISER, Kind.LIGHT_CRUISER)
)
_PURSUIT = JapaneseStyle(
    battleships=(_HEAD_OFF[1], _RUN_DOWN),
    cruisers=(_HEAD_OFF[3], _HEAD_OFF[1]),
    light_ships=(_HEAD_OFF[2], _HEAD_OFF[1]),
)


def budget(roster: Roster, known: Known) -> Budget:
    """A set-up pays off too late for a search to see it, so doctrine chooses."""
    return Budget(_STEPS, _PLANS) if known.round else Budget(steps=0, plans=1)


def plans(roster: Roster, known: Known, rng: Random) -> Iterator[Orders]:
    if known.round == 0:
        while True:
            yield _set_up(roster, known, rng)
    styles = _japanese_styles if known.side == JAPAN else _allied_styles
    for style in styles(roster, known, rng):
        yield orders_in(roster, known, style)


def _set_up(roster: Roster, known: Known, rng: Random) -> Orders:
    """Japan's long guns start where the carriers' smoke will not trail towards them.

    Of hexes at one range, the nearest as the crow flies is the farthest from any straight wake.
    Where torpedoes turn a whole hex away, the slower battleships start far from the faster.
    """
    if known.side != JAPAN:
        return advise(roster, known, rng)
    scenario, places = roster.scenario, roster.scenario.start_hexes
    enemy = next(places[group.starts[0]] for group in scenario.groups if group.side != JAPAN)
    gaps = {name: start.squared_distance(enemy) for name, start in places.items()}
    heavy = [ship for ship in known.ours if ship.kind.is_heavy]

    def worth(set_up: Mapping[str, str]) -> tuple[int, ...]:
        guns, speed, battle_line = 0, 0, set()
        for ship in heavy:
            design, starts = roster.design[ship.name], roster.group_of[ship.name].starts
            start = set_up.get(ship.name) or set_up.get(ship.group, starts[0])
            is_well_placed = gaps[start] == min(gaps[each] for each in starts)
            guns += is_well_placed * (design.primary + design.secondary)
            if design.primary:
                speed += is_well_placed * design.speed
                battle_line.add(places[start])
        spread = sum(one.distance(other) for one, other in combinations(battle_line, 2))
        return (
            (spread, speed, len({*set_up.values()})) if scenario.fire.turn_away_cycles else (guns,)
        )

    drawn = rng.choices(setup.legal_set_ups(roster, JAPAN), k=_SET_UPS_CONSIDERED)
    return {setup.SET_UP: dict(max(drawn, key=worth))}


def _allied_styles(roster: Roster, known: Known, rng: Random) -> Iterator[AlliedStyle]:
    """Most differ in how many ships charge, and in where the screen lies."""
    may_raid = roster.scenario.fire.turn_away_cycles > 0
    if not may_raid:
        yield from (_WALL_OF_SMOKE, AlliedStyle(), replace(_WALL_OF_SMOKE, veer=0))
    elif known.round == 1:
        yield from (_RAID, replace(_RAID, raiders=3, air_favours=Kind.DESTROYER))
        yield replace(_RAID, air_favours=Kind.DESTROYER)
    else:
        yield from (_SCREEN, replace(_SCREEN, air_favours=Kind.DESTROYER), _WALL_OF_SMOKE)
    waves = (3, 4, 5, 7, 7) if known.round == 1 else (0, 0, 0, 0, 1, 7)
    while True:
        screen = Screen(rng.choice(_DESTROYERS), rng.choice(_ESCORTS))
        yield AlliedStyle(
            veer=rng.choice((None, 0) * 6 + (1, -1)),
            far=screen,
            near=screen,
            close=screen,
            gives_up_cripples=rng.random() < 0.6,
            chargers=(),
            raiders=rng.choice(waves) if may_raid else 0,
            quarry=rng.choice((HEAVY, HEAVY, HEAVY, (Kind.BATTLESHIP, Kind.HEAVY_CRUISER))),
            targets=rng.choice(((), (), LIGHT, HEAVY, HEAVY)),
            rearguard=rng.random() < 0.05,
            tows=rng.random() < 0.2,
            air_favours=rng.choice((Kind.BATTLESHIP, *[Kind.HEAVY_CRUISER, Kind.DESTROYER] * 2)),
            flights_together=rng.choice((2, 2, 3)),
        )


def _japanese_styles(roster: Roster, known: Known, rng: Random) -> Iterator[JapaneseStyle]:
    """Whether the cruisers stand off at first is a guess at how the enemy will charge."""
    doctrine = JapaneseStyle()
    if roster.scenario.fire.turn_away_cycles:
        doctrine = _ON_GUARD if known.round == 1 else _PURSUIT
    yield doctrine
    if doctrine is _ON_GUARD:
        yield _WARY
    never = roster.scenario.fire.torpedo_reach(JAPAN) + 1

    def varied(usual: tuple[Approach, ...], others: Sequence[Approach]) -> tuple[Approach, ...]:
        return tuple(rng.choice(others) if rng.random() < 0.4 else usual[at] for at in (0, -1))

    while True:
        if doctrine in (_ON_GUARD, _WARY):
            doctrine = rng.choice((_ON_GUARD, _WARY))
        yield replace(
            doctrine,
            battleships=varied(doctrine.battleships, _ANY_WAY),
            cruisers=varied(doctrine.cruisers, (*_ANY_WAY, _STAND_OFF)),
            light_ships=varied(doctrine.light_ships, _STRAIGHT),
            singles_out=rng.random() < 0.5,
            patience=never if rng.random() < 0.03 else rng.choice((0,) * 12 + (1, 2)),
        )
