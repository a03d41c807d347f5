"""Each level's orders: the styles that it plays in.

The hard player's settings are those that did best in games with random ones.
"""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.computer.allies import AlliedPlayer
from pbem.games.atlantic.computer.axis import AxisPlayer
from pbem.games.atlantic.computer.styles import AlliedStyle, AxisStyle
from pbem.games.atlantic.model.orders import Spend, Target, Victim, When
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.view import Known

_TURNS_THAT_A_BEGINNER_MISJUDGES = 0.4
_MOST_TURNS_ON_STATION = 2

_NORMAL = AlliedStyle(), AxisStyle()
_BEGINNER = (
    # Keeps no reserve, scatters its escorts, lets the convoys take the hits and builds too few.
    AlliedStyle(
        greed=1,
        reserve=0,
        losses=(Victim.CONVOYS,),
        patrolling=1,
        convoy_share=0,
        alarm_at_a_line=0,
    ),
    # Sends every boat to one place, whatever the escort, and cannot resist a battleship.
    AxisStyle(greed=1, pack=99, caution=0, staying=0, lines=0, commit=When.ALWAYS, raiders=0.6),
)
_HARD = (
    AlliedStyle(
        air_minded=True,
        thorough=True,
        alarm=6,
        alarm_at_a_line=20,
        greed=12,
        patrolling=0,
        wide_cover=True,
        losses=(Victim.CRUISERS, Victim.ESCORTS),
        withdraw_at=100,
        carriers=True,
        reserve=0,
        crowding=-0.008,
        safest_first=True,
        focus=2,
        british_fleet=66,
    ),
    AxisStyle(
        greed=6,
        air_minded=True,
        thorough=True,
        packs_share=1,
        lines=0.85,
        late_sorties=0,
        withdraw_at=100,
        italy_joins=1,
        raiders=0.4,
        foresight=True,
        squadron=2,
        fear_of_fighters=4,
        lone_planes=1,
    ),
)


def advise(theatre: Theatre, known: Known, rng: Random) -> Orders:
    return _orders(theatre, known, rng, *_NORMAL)


def misjudge(theatre: Theatre, known: Known, rng: Random) -> Orders:
    is_misjudged = rng.random() < _TURNS_THAT_A_BEGINNER_MISJUDGES
    return _orders(theatre, known, rng, *(_BEGINNER if is_misjudged else _NORMAL))


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    """The best doctrine, with its areas and its small choices drawn afresh each time."""
    allied, axis = _HARD
    if not theatre.scenario.patrol_lines:
        axis = _rovers(theatre, axis)
    while True:
        yield _orders(theatre, known, rng, _varied_allies(allied, rng), _varied_axis(axis, rng))


def _rovers(theatre: Theatre, best: AxisStyle) -> AxisStyle:
    """Where boats need never go home, they do best to spread out and stay out."""
    # With no new orders, a boat that stays out only sinks through the boxes.
    is_steered = theatre.scenario.options["turns per exchange"] <= _MOST_TURNS_ON_STATION
    return replace(
        best,
        staying=int(is_steered),
        roving=True,
        caution=2,
        raiders=0,
        surprise=(Spend.TYPE, Spend.DEFENCE, Spend.ATTACK),
    )


def _varied_allies(best: AlliedStyle, rng: Random) -> AlliedStyle:
    return replace(
        best,
        hunters=rng.choice((0, 0, 0, 0.3)),
        quarry=rng.choice((None, Target.WEAKEST)),
    )


def _varied_axis(best: AxisStyle, rng: Random) -> AxisStyle:
    return replace(
        best,
        pack=rng.choice((2, 2, 3)),
        longest_line=rng.choice((3, 3, 4)),
        italian_sortie=rng.choice((None, 2)),
        commit=rng.choice((None, None, When.ALWAYS)),
        asw_limit=rng.choice((None, None, 16)),
    )


def _orders(
    theatre: Theatre, known: Known, rng: Random, allied: AlliedStyle, axis: AxisStyle
) -> Orders:
    if known.alliance is Alliance.ALLIES:
        return AlliedPlayer(theatre, known, rng, allied).orders()
    return AxisPlayer(theatre, known, rng, axis).orders()
