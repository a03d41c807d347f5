"""What a Japanese ship could do to the carriers in a stern chase, if nothing hid them."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Ship
from pbem.games.samar.model.tables import GUNS, JAPAN, Box, Ending, Kind, Trait
from pbem.games.samar.rules.battle import first_impulse
from pbem.games.samar.rules.ending import break_off_up_to
from pbem.games.samar.rules.victory import carriers_sunk

_FACES = 6
_WITHIN_REACH = 3
# The hull boxes that a hit costs a carrier, on average.
_SHELL, _TORPEDO = 0.65, 2.75


class Chase(NamedTuple):
    """All that decides one ship's threat."""

    guns: tuple[int, ...]
    tubes: int
    salvoes: int
    speed: int
    gap: int
    quarry_speed: int
    held: int = 0
    """The coming cycles that she will spend turning away from torpedoes."""
    slowed: int = 0
    silent_until: int = 0


def easiest_carriers(roster: Roster, ships: Sequence[Ship]) -> list[Ship]:
    """As many as Japan has still to sink, or else the few that it might. The weakest first."""
    afloat = [ship for ship in ships if ship.kind is Kind.CARRIER and ship.in_play]
    afloat.sort(key=lambda ship: (ship.boxes[Box.HULL], ship.speed, ship.name in roster.charmed))
    needed = roster.scenario.ending.carriers_to_sink
    return afloat[: max(0, needed - carriers_sunk(ships)) if needed else _WITHIN_REACH]


def chase(roster: Roster, ship: Ship, quarry: Ship, cycles_played: int) -> Chase:
    guns = [ship.boxes[gun] for gun in GUNS]
    if Trait.UNWIELDY in roster.traits[ship.name]:
        guns[0] //= roster.scenario.fire.unwieldy_divisor
    salvoes, gap = ship.loaded + ship.reloads, ship.at.distance(quarry.at)
    held = ship.cycles_still_turning(cycles_played)
    return Chase(tuple(guns), ship.boxes[Box.TORPEDO], salvoes, ship.speed, gap, quarry.speed, held)


def gap_after_a_round(roster: Roster, chase: Chase) -> int:
    cycles = roster.scenario.cycles
    gained = sum(chase.speed in each for each in cycles[chase.held :])
    return chase.gap + sum(chase.quarry_speed in each for each in cycles) - gained


@lru_cache(maxsize=16384)
def harm_by_round(roster: Roster, chase: Chase, rounds: int, cycles_gone: int = 0) -> list[float]:
    """The hull boxes that she should cost the quarry in this round and each that may follow."""
    fire, gap, salvoes, harm = roster.scenario.fire, chase.gap, chase.salvoes, []
    held = chase.held
    for later in range(rounds):
        slowed, silent_until = (0, 0) if later else (chase.slowed, chase.silent_until)
        speed, shells, spread = chase.speed and max(1, chase.speed - slowed), 0, 0
        for cycle, moving in enumerate(roster.scenario.cycles, 1):
            if not later and cycle <= cycles_gone:
                continue
            gap = max(0, gap + (chase.quarry_speed in moving) - (speed in moving and held <= 0))
            held -= 1
            if first_impulse(cycle + 1) > silent_until:
                faces = _FACES + 1 - fire.hit_on + (gap <= fire.point_blank)
                guns = zip(GUNS, chase.guns, strict=True)
                shells += faces * sum(dice for gun, dice in guns if gap <= fire.gun_ranges[gun])
                if salvoes and gap <= fire.torpedo_reach(JAPAN):
                    beyond = gap - fire.torpedo_range
                    divisor = fire.long_lance_divisors[beyond - 1] if beyond > 0 else 1
                    spread = max(spread, faces * -(-chase.tubes // divisor))
        salvoes -= spread > 0
        harm.append((shells * _SHELL + spread * _TORPEDO) / _FACES)
    return harm


def chances_of_playing(ending: Ending, first: int) -> list[float]:
    """For a round that is certain, and then each that may follow."""
    chances = [1.0]
    for number in range(first, ending.last_round):
        quits = break_off_up_to(ending, number) if number else 0
        chances.append(chances[-1] * (1 - quits / _FACES))
    return chances


def expected_harm(roster: Roster, chase: Chase, chances: Sequence[float]) -> float:
    harm = harm_by_round(roster, chase, len(chances))
    return fsum(boxes * chance for boxes, chance in zip(harm, chances, strict=True))
