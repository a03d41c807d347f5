"""The hard player's choices. Doctrine runs the campaign, and search settles doubtful meetings."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.search import Budget
from pbem.games.solomons.computer.captain import NEAR
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.missions import Role, role_of
from pbem.games.solomons.computer.player import ComputerPlayer
from pbem.games.solomons.computer.style import HARD, Posture
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.view import Known

_STEPS = 1500
_CLOSE_MATCH = 1.25

_FOR_A_CONVOY = HARD, replace(HARD, convoys_wait=True)
_FOR_A_FLEET = (
    *_FOR_A_CONVOY,
    replace(HARD, posture=Posture.RETIRE),
    replace(HARD, posture=Posture.CHARGE, goes_for_warships=True, break_off=75),
    replace(HARD, battle_range=0, goes_for_warships=True, all_out=True),
    replace(HARD, posture=Posture.SHADOW, break_off=25),
    replace(HARD, posture=Posture.SWEEP),
)


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    """All draw the same lots, so that they differ by design and not in what they happen to buy."""
    seed = rng.random()
    for style in _FOR_A_FLEET:
        yield ComputerPlayer(theatre, known, Random(seed), style).orders()


def budget(theatre: Theatre, known: Known) -> Budget:
    """What is bought pays off too late for a search to see, so only a near fight gets one."""
    estimate = Estimate(theatre, known, HARD, Random(0))
    choices = 1
    for force in (force for force in known.own.forces if force.contact):
        ours = estimate.own_strength(force)
        theirs = estimate.enemy_strength(force.hex, CRUISING_SPEED)
        is_even = ours < _CLOSE_MATCH * theirs and theirs < _CLOSE_MATCH * ours
        if role_of(force) == Role.FLEET and is_even:
            return Budget(steps=_STEPS, plans=len(_FOR_A_FLEET))
        is_loaded = any(ship.troops for ship in force.ships)
        if is_loaded and estimate.enemy_strength(force.hex, NEAR) > ours:
            choices = len(_FOR_A_CONVOY)
    return Budget(steps=_STEPS, plans=choices)
