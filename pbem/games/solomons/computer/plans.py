"""The hard player's choices. Doctrine runs the campaign, and search settles what is in doubt."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.search import Budget
from pbem.games.solomons.computer.captain import NEAR
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.missions import Role, role_of
from pbem.games.solomons.computer.player import ComputerPlayer
from pbem.games.solomons.computer.style import HARD, Posture, Style
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.view import Known

_BUDGET = Budget(steps=500, plans=10, steps_a_trial=8)
_CLOSE_MATCH = 1.25

_FOR_A_CONVOY = replace(HARD, convoys_wait=True)
_FOR_A_LANDING = (
    replace(HARD, superiority=1.8, sure_superiority=2.5, margin=3),
    replace(HARD, superiority=0.6, sure_superiority=1.1, margin=1),
)
_FOR_A_FLEET = (
    replace(HARD, posture=Posture.RETIRE),
    replace(HARD, daring=3, battle_range=0, goes_for_warships=True, all_out=True),
    replace(HARD, posture=Posture.CHARGE, goes_for_warships=True, break_off=75),
    replace(HARD, posture=Posture.SHADOW, break_off=25),
    replace(HARD, posture=Posture.SWEEP),
)


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    """All draw the same lots, so that they differ by design and not in what they happen to buy."""
    seed = rng.random()
    doctrine = ComputerPlayer(theatre, known, Random(seed), HARD)
    yield doctrine.orders()
    for style in _alternatives(doctrine.estimate, is_landing=Role.LANDING in doctrine.sent):
        yield ComputerPlayer(theatre, known, Random(seed), style).orders()


def budget(theatre: Theatre, known: Known) -> Budget:
    return _BUDGET


def _alternatives(estimate: Estimate, *, is_landing: bool) -> Iterator[Style]:
    is_threatened = is_matched = False
    for force in (force for force in estimate.known.own.forces if force.contact):
        ours = estimate.own_strength(force)
        theirs = estimate.enemy_strength(force.hex, CRUISING_SPEED)
        is_even = ours < _CLOSE_MATCH * theirs and theirs < _CLOSE_MATCH * ours
        is_matched |= is_even and role_of(force) == Role.FLEET
        is_loaded = any(ship.troops for ship in force.ships)
        is_threatened |= is_loaded and estimate.enemy_strength(force.hex, NEAR) > ours
    yield from [_FOR_A_CONVOY] * is_threatened
    yield from _FOR_A_LANDING * is_landing
    yield from _FOR_A_FLEET * is_matched
