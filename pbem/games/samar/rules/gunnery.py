"""How many dice a weapon throws, and what they need."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from pbem.games.samar.model.events import Cut
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.tables import ALLIES, Box, Fire, Kind, Trait
from pbem.games.samar.rules.weather import Sight


class Conditions(msgspec.Struct, frozen=True, gc=False):
    """All that bears on one shot."""

    side: str
    weapon: Box
    boxes: int
    distance: int
    traits: tuple[Trait, ...]
    target_traits: tuple[Trait, ...]
    target_kind: Kind
    target_is_stopped: bool
    sight: Sight
    arc: Cut | None
    """The end of the firing ship over which the target lies, if facing is in play."""
    target_arc: Cut | None


@lru_cache(maxsize=8192)
def dice_to_throw(roster: Roster, shot: Conditions) -> tuple[int, int, tuple[Cut, ...]]:
    """Their number, the face that hits, and the cuts: all multiplied, then rounded up (SA-G6)."""
    fire, numerator, denominator, cuts = roster.scenario.fire, shot.boxes, 1, []
    for cut, times, divisor in _cuts(fire, shot):
        numerator, denominator = numerator * times, denominator * divisor
        cuts.append(cut)
    return -(-numerator // denominator), fire.hit_on - _bonus(fire, shot), tuple(cuts)


def _cuts(fire: Fire, shot: Conditions) -> Iterator[tuple[Cut, int, int]]:
    """Each cut, with its numerator and denominator (SA-21, SA-22, SA-29, SA-B7, SA-B8)."""
    if shot.weapon is Box.PRIMARY and Trait.UNWIELDY in shot.traits:
        yield Cut.UNWIELDY, 1, fire.unwieldy_divisor
    elif shot.weapon is Box.PRIMARY and shot.target_kind.is_small:
        yield Cut.SMALL_TARGET, 1, fire.small_target_divisor
    if shot.sight is Sight.SMOKY:
        yield Cut.SMOKE, 1, fire.smoke_divisor
    if shot.weapon is Box.TORPEDO:
        if (beyond := shot.distance - fire.torpedo_range) > 0:
            yield Cut.LONG_RANGE, 1, fire.long_lance_divisors[beyond - 1]
    elif shot.arc is not None:
        yield shot.arc, fire.bow_percent if shot.arc is Cut.BOW else fire.stern_percent, 100


def _bonus(fire: Fire, shot: Conditions) -> int:
    """What is added to each die (SA-20, SA-24, SA-B5, SA-B8)."""
    if Trait.CHARMED in shot.target_traits:
        return 0
    bonus = (shot.distance <= fire.point_blank) + shot.target_is_stopped
    if shot.weapon is Box.TORPEDO:
        return min(bonus, fire.bonus_cap) if shot.distance <= fire.torpedo_range else 0
    bonus += shot.target_arc is not None
    if shot.side == ALLIES:
        return min(bonus + fire.allied_bonus, fire.allied_bonus_cap)
    return min(bonus, fire.bonus_cap)
