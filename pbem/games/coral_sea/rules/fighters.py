"""Air combat (CS-23 to CS-26, CS-31)."""

from collections.abc import Callable, Sequence

import msgspec

from pbem.engine.hexes import Hex
from pbem.games.coral_sea.model.events import Dogfight, Harm, Result, StrikeLaunched
from pbem.games.coral_sea.model.orders import Intercept
from pbem.games.coral_sea.model.tables import AirRole
from pbem.games.coral_sea.model.units import AirUnit, Force
from pbem.games.coral_sea.rules.action import Action
from pbem.games.coral_sea.rules.phase import Phase


class Post(msgspec.Struct, frozen=True, gc=False):
    """Where a fighter waits to be called on."""

    fighter: AirUnit
    hex: Hex
    shore: frozenset[Hex] = frozenset()
    """The bases that it covers whatever their distance."""


def dogfight(
    fight: Action, fighter: AirUnit, victim: AirUnit, at: Hex, *, against_fighter: bool
) -> bool:
    """One fighter's attack. A hit costs the victim a step and sends it home (CS-24, CS-25)."""
    phase, theatre = fight.phase, fight.phase.theatre
    port = theatre.port_at(at, fighter.side)
    bonus = phase.scenario.combat.fighter_bonus_over_port if port else 0
    needed = fighter.strength + fighter.counter.quality + bonus
    roll = fight.dice.one("dogfight", fighter.name, victim.name).needing(at_most=needed)
    harm = fight.hit_air(victim) if roll.success else Harm.NONE
    phase.tell_each(
        lambda side: Dogfight(
            fighter.side,
            fight.name_of(fighter, side),
            fight.name_of(victim, side),
            roll,
            harm,
            port,
            against_fighter,
        )
    )
    fight.score_air(victim)
    return roll.success


def scramble(phase: Phase, fighters: Sequence[AirUnit]) -> None:
    """Mark fighters as used for this move, and tell the land units' owner that they rose."""
    phase.spent += fighters
    for unit in (each for each in fighters if not each.is_carrier_air):
        phase.note(unit, Result.INTERCEPTED, "enemy aircraft")


def land_posts(phase: Phase, side: str) -> list[Post]:
    orders = phase.plans[side].air
    return [
        Post(unit, phase.theatre.base_hex(unit.base))
        for unit in phase.state.land_air
        if unit.side == side
        and unit.counter.role is AirRole.FIGHTER
        and phase.theatre.can_fly(unit, phase.state.wrecked)
        and orders[unit.name].intercept is not Intercept.NEVER
    ]


def posts(phase: Phase, side: str) -> list[Post]:
    """Carrier air covers the hexes in its range, and at sea every base on its own area."""
    theatre, found = phase.theatre, land_posts(phase, side)
    for force in phase.state.forces_of(side):
        if force.orders.intercept is Intercept.NEVER or not (air := force.air):
            continue
        if force.at_sea:
            area, shore = theatre.areas[force.place], theatre.shore_hexes(force.place)
            found += [Post(unit, area.hex, shore) for unit in air]
        elif port := theatre.bases[force.place].hex:
            found += [Post(unit, port) for unit in air]
    return found


def fighters_over(phase: Phase, waiting: Sequence[Post], at: Hex) -> list[AirUnit]:
    """The free fighters that can reach a hex."""
    distance = phase.theatre.hexes_between
    return [
        post.fighter
        for post in waiting
        if (distance(post.hex, at) <= post.fighter.counter.range or at in post.shore)
        and phase.is_free(post.fighter)
    ]


def fly_through(
    fight: Action, bombers: Sequence[AirUnit], path: Sequence[Hex], target: Force | None = None
) -> list[AirUnit]:
    """Fly a stack of land bombers hex by hex, and return those that arrive (CS-22, CS-23)."""
    phase = fight.phase
    waiting = posts(phase, phase.enemy_of(bombers[0].side))
    flying, unengaged = list(bombers), list(bombers)
    risen: list[AirUnit] = []
    for step, at in enumerate(path):
        if not unengaged:
            break
        # A land fighter waits over its own port if the raid will pass there (CS-25).
        in_reach = [
            unit
            for unit in fighters_over(phase, waiting, at)
            if unit.is_carrier_air or phase.theatre.base_hex(unit.base) not in path[step + 1 :]
        ]
        # A carrier's aircraft defend it however often they have flown.
        own_cover = target.air if target and at == path[-1] else []
        for fighter in in_reach + own_cover:
            is_ready = fighter.steps and (phase.is_free(fighter) or fighter in own_cover)
            # At most one carrier unit rises per bomber, or a raid could count them (CS-F2).
            is_wanted = not fighter.is_carrier_air or sum(u.is_carrier_air for u in risen) < len(
                bombers
            )
            if unengaged and is_ready and is_wanted and fighter not in risen:
                risen.append(fighter)
                here = fight.within(step, fighter.name)
                if _evades_counter_interception(here, fighter, at):
                    bomber = unengaged.pop(0)
                    if dogfight(here, fighter, bomber, at, against_fighter=False):
                        flying.remove(bomber)
    return flying


def _evades_counter_interception(
    fight: Action, fighter: AirUnit, at: Hex, *, is_pursuer: bool = False
) -> bool:
    """Whether a fighter gets past an enemy fighter, which may itself be chased (CS-20, CS-26).

    Carriers in port cover their own bombers, but keep out of the chase that may follow.
    """
    phase, enemy = fight.phase, fight.phase.enemy_of(fighter.side)
    scramble(phase, [fighter])
    free = fighters_over(phase, posts(phase, enemy), at)
    if is_pursuer:
        in_port = [u for f in phase.state.forces_of(enemy) if not f.at_sea for u in f.air]
        free = [unit for unit in free if unit not in in_port]
    pursuer = next(iter(free), None)
    if pursuer is None or not _evades_counter_interception(fight, pursuer, at, is_pursuer=True):
        return True
    return not dogfight(fight, pursuer, fighter, at, against_fighter=True)


def escort_through(
    fight: Action,
    carriers: Sequence[Force],
    defenders: Sequence[AirUnit],
    at: Hex,
    ready: Callable[[Force], list[AirUnit]] | None = None,
) -> list[AirUnit]:
    """Fly a carrier strike past the defending fighters, and return the bombers that arrive.

    `ready` gives the air units of a force that fly, if not all do.
    """
    phase = fight.phase
    escorts: list[AirUnit] = []
    bombers: list[AirUnit] = []
    for force in carriers:
        air = strongest_first(ready(force) if ready else force.air)
        carrying_bombs = max(1, len(air) - force.orders.fighters)
        bombers += air[:carrying_bombs]
        escorts += air[carrying_bombs:]
    bombers, defenders = strongest_first(bombers), strongest_first(defenders)
    launched = StrikeLaunched(carriers[0].side, len(bombers), len(escorts), len(defenders))
    phase.announce(launched)
    driven_off = [
        defender
        for escort, defender in zip(escorts, defenders, strict=False)
        if dogfight(fight, escort, defender, at, against_fighter=True)
    ]
    left = [defender for defender in defenders if defender not in driven_off]
    is_shielded = phase.scenario.combat.escorts_shield_bombers
    in_line = escorts + bombers if is_shielded else bombers + escorts
    turned_back = [
        victim
        for defender, victim in zip(left, in_line, strict=False)
        if dogfight(fight, defender, victim, at, against_fighter=victim in escorts)
    ]
    return [bomber for bomber in bombers if bomber not in turned_back]


def fighter_cover(air: list[AirUnit], *, rearming: bool) -> list[AirUnit]:
    """The units that can rise to defend their force: half of them, if it is rearming (CS-68)."""
    return strongest_first(air)[: (len(air) + 1) // 2] if rearming else air


def strongest_first(units: Sequence[AirUnit]) -> list[AirUnit]:
    return sorted(units, key=lambda unit: -unit.strength)
