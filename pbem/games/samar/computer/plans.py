"""The plans among which the hard player searches: its best doctrine, and variations on it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count
from random import Random
from typing import Any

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
_CLOSE_SCREEN, _LAST_SCREEN = Screen((1, 0, 1), (0,)), Screen((0,), (0, 2, 2, 1))
_SCREEN = replace(
    _WALL_OF_SMOKE, veer=0, far=_CLOSE_SCREEN, near=_CLOSE_SCREEN, close=_CLOSE_SCREEN
)
_LAST_STAND = replace(_SCREEN, near=_LAST_SCREEN, close=_LAST_SCREEN, targets=HEAVY)
# The sooner a pursuer is turned away, the longer the hexes that she loses will tell. The fast
# battleships do the most harm, and the flights are left the light ships, which do not turn away.
_RAID = replace(
    _SCREEN,
    far=Screen((2,), (1,)),
    near=Screen((2,), (1,)),
    raiders=7,
    quarry=(Kind.BATTLESHIP, Kind.HEAVY_CRUISER),
    shares=(0, 0, 0, 0, 2, 2, 3),
    air_favours=Kind.DESTROYER,
    flights_together=3,
)
_DESTROYERS = ((0,), (1,), (2,), (2, 2, 1), (2, 2, 0), (2, 1, 0), (1, 1, 0))
_ESCORTS = ((0,), (1,), (1, 0), (0, 0, 1), (1, 1, 2), (2, 1, 0), (0, 2, 2, 1))
_HEAD_OFF = {distance: Approach(Verb.CUT_OFF, distance) for distance in (1, 2, 3, 6)}
_RUN_DOWN, _SHADOW = Approach(Verb.CHASE, 1), Approach(Verb.CHASE, 2)
_STAND_OFF, _OUTFLANK = Approach(Verb.CHASE, 3, wary=True), Approach(Verb.MAKE_FOR, -1)
_STEER = {turn: Approach(Verb.STEER, turn) for turn in (-1, 0, 1)}
_STRAIGHT = (*_HEAD_OFF.values(), _RUN_DOWN, _SHADOW)
_ANY_WAY = (*_STRAIGHT, _OUTFLANK, Approach(Verb.MAKE_FOR, 1), _STEER[0], _STAND_OFF)
_CRUISERS_AND_LESS = (Kind.HEAVY_CRUISER, Kind.LIGHT_CRUISER, Kind.DESTROYER)


def _split(van: Approach, rear: Approach | None) -> Approach:
    return replace(van, rear=rear)


# Every heavy group divides, so that there are more hexes than a charge can turn away. One of these
# is best against carriers that hold their course, and the other against those that veer.
_OPENINGS = (
    JapaneseStyle(
        battleships=(_split(_RUN_DOWN, _HEAD_OFF[1]), _split(_OUTFLANK, _RUN_DOWN)),
        cruisers=(_split(_STEER[1], _HEAD_OFF[1]), _split(_HEAD_OFF[6], _HEAD_OFF[6])),
        light_ships=(_SHADOW, _HEAD_OFF[3]),
        clears_the_screen=_CRUISERS_AND_LESS,
    ),
    JapaneseStyle(
        battleships=(_split(_RUN_DOWN, _STEER[0]), _split(_OUTFLANK, _HEAD_OFF[6])),
        cruisers=(_split(_STAND_OFF, _STEER[-1]), _split(_OUTFLANK, _RUN_DOWN)),
        light_ships=(_HEAD_OFF[3],),
        clears_the_screen=_CRUISERS_AND_LESS,
    ),
)
_PURSUIT = JapaneseStyle(
    battleships=(_HEAD_OFF[2],),
    cruisers=(_split(_RUN_DOWN, _STEER[0]), _split(_HEAD_OFF[6], _HEAD_OFF[1])),
    light_ships=(_HEAD_OFF[6], _SHADOW),
    clears_the_screen=(Kind.HEAVY_CRUISER,),
)
_THE_KILL = JapaneseStyle(
    battleships=(_HEAD_OFF[2], _HEAD_OFF[1]),
    cruisers=(_HEAD_OFF[1], _RUN_DOWN),
    light_ships=(_HEAD_OFF[6], _SHADOW),
    singles_out=True,
)
_CHANGED_AT_FIRST, _MOST_CHANGED = 0.07, 0.5
"""The share of its choices in which a plan departs from doctrine. Later plans depart more."""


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
        guns, speed, battle_line, crowd = 0, 0, set(), 0
        for ship in heavy:
            design, starts = roster.design[ship.name], roster.group_of[ship.name].starts
            start = set_up.get(ship.name) or set_up.get(ship.group, starts[0])
            is_well_placed = gaps[start] == min(gaps[each] for each in starts)
            guns += is_well_placed * (design.primary + design.secondary)
            crowd += is_well_placed and not design.primary
            if design.primary:
                speed += is_well_placed * design.speed
                battle_line.add(places[start])
        spread = sum(one.distance(other) for one, other in combinations(battle_line, 2))
        apart = spread, speed, -crowd, len({*set_up.values()})
        return apart if scenario.fire.turn_away_cycles else (guns,)

    drawn = rng.choices(setup.legal_set_ups(roster, JAPAN), k=_SET_UPS_CONSIDERED)
    return {setup.SET_UP: dict(max(drawn, key=worth))}


def _departures() -> Iterator[float]:
    return (min(_MOST_CHANGED, _CHANGED_AT_FIRST * number) for number in count(2))


def _allied_styles(roster: Roster, known: Known, rng: Random) -> Iterator[AlliedStyle]:
    """Whether the carriers veer at first is a guess at how the enemy will spread out."""
    may_raid = roster.scenario.fire.turn_away_cycles > 0
    doctrines = [_SCREEN if known.round == 2 else _LAST_STAND]
    if not may_raid:
        doctrines = [_WALL_OF_SMOKE, AlliedStyle(), replace(_WALL_OF_SMOKE, veer=0)]
    elif known.round == 1:
        doctrines = rng.sample([_RAID, replace(_RAID, veer=-1)], 2)
    yield from doctrines
    for share in _departures():
        screen = Screen(rng.choice(_DESTROYERS), rng.choice(_ESCORTS))
        choices: dict[str, Sequence[Any]] = {
            "veer": (None, None, 0, 0, 1, -1),
            "gives_up_cripples": (False,),
            "raiders": ((5, 6) if known.round == 1 else (1, 7)) if may_raid else (0,),
            "shares": ((), (0, 0, 0, 2, 2, 3, 1), (0, 2, 3, 0)),
            "targets": ((), LIGHT, HEAVY),
            "rearguard": (False, False, False, True),
            "tows": (True,),
            "air_favours": (None, Kind.BATTLESHIP, Kind.HEAVY_CRUISER, Kind.LIGHT_CRUISER),
            "flights_together": (2, 3),
        }
        changes = {key: rng.choice(each) for key, each in choices.items() if rng.random() < share}
        if rng.random() < 2 * share:
            changes |= dict.fromkeys(("far", "near", "close"), screen)
        yield replace(rng.choice(doctrines), **changes)


def _japanese_styles(roster: Roster, known: Known, rng: Random) -> Iterator[JapaneseStyle]:
    doctrines = [_PURSUIT if known.round == 2 else _THE_KILL]
    if not roster.scenario.fire.turn_away_cycles:
        doctrines = [JapaneseStyle()]
    elif known.round == 1:
        doctrines = rng.sample(_OPENINGS, len(_OPENINGS))
    yield from doctrines
    never = roster.scenario.fire.torpedo_reach(JAPAN) + 1

    def varied(
        usual: tuple[Approach, ...], others: Sequence[Approach], share: float
    ) -> tuple[Approach, ...]:
        return tuple(
            _split(rng.choice(others), usual[at].rear) if rng.random() < share else usual[at]
            for at in (0, -1)
        )

    for share in _departures():
        doctrine = rng.choice(doctrines)
        yield replace(
            doctrine,
            battleships=varied(doctrine.battleships, _ANY_WAY, share),
            cruisers=varied(doctrine.cruisers, _ANY_WAY, share),
            light_ships=varied(doctrine.light_ships, _STRAIGHT, share),
            singles_out=doctrine.singles_out != (rng.random() < share),
            patience=rng.choice((1, 1, 2, never)) if rng.random() < share / 3 else 0,
        )
