"""The hard player's choices. Doctrine runs the campaign, and search settles doubtful meetings."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.search import Budget
from pbem.games.solomons.computer.captain import NEAR
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.player import ComputerPlayer
from pbem.games.solomons.computer.style import HARD, Posture
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import Known

_STEPS = 1500
_SAFE_LEAD = 2

_STYLES = (
    HARD,
    replace(HARD, posture=Posture.RETIRE, convoys_wait=True),
    replace(HARD, posture=Posture.CHARGE, goes_for_warships=True, break_off=75),
    replace(HARD, convoys_wait=True),
    replace(HARD, battle_range=0, goes_for_warships=True, all_out=True),
    replace(HARD, posture=Posture.SHADOW, break_off=25, feints=1),
    replace(HARD, posture=Posture.SWEEP, battle_range=4),
)


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    """All draw the same lots, so that they differ by design and not in what they happen to buy."""
    seed = rng.random()
    for style in _STYLES:
        yield ComputerPlayer(theatre, known, Random(seed), style).orders()


def budget(theatre: Theatre, known: Known) -> Budget:
    """What is bought pays off too late for a search to see, so only a near fight gets one."""
    estimate = Estimate(theatre, known, HARD, Random(0))
    is_doubtful = any(
        _SAFE_LEAD * estimate.enemy_strength(force.hex, NEAR) > estimate.own_strength(force)
        for force in known.own.forces
        if force.contact
    )
    return Budget(steps=_STEPS, plans=len(_STYLES) if is_doubtful else 1)
