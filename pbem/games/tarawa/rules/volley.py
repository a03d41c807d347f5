"""Shots that are rolled together, and only then take effect (TA-B4, TA-B8, TA-B12)."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from pbem.engine.dice import Roll
from pbem.games.tarawa.model.events import (
    Against,
    Aimed,
    Fate,
    Fired,
    Modifier,
    Modifiers,
    Phase,
    Strike,
)
from pbem.games.tarawa.model.scenario import enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import morale, ordnance, shots
from pbem.games.tarawa.rules.battle import Battle, who, whom
from pbem.games.tarawa.rules.shots import Barrel, Shot
from pbem.games.tarawa.rules.targeting import Aim

Strength = Callable[[Against], tuple[float, Modifiers]]
"""A shot's firepower and modifiers against each class of target."""
Effect = Callable[[], None]


def fire(battle: Battle, aims: Sequence[Aim], also: Sequence[Effect] = ()) -> list[Barrel]:
    """Returns the weapons that kept their rate of fire."""
    effects, kept = list(also), []
    for made in aims:
        shot = made.shot
        roll = battle.roll("to hit" if made.mark else "fire", shot.barrels[0].unit.name)
        if made.mark:
            effects.append(_shell(battle, shot, made.mark, roll))
        else:
            cowers = roll.faces[0] == roll.faces[1] and not (
                shot.leader or shot.firers[0].is_vehicle
            )
            strength = partial(shots.small_arms, battle.island, shot)
            effects.append(
                attack(battle, shot, targets_of(battle, shot), roll, strength, cowers=cowers)
            )
        jammed = False
        for barrel in shot.barrels:
            if barrel.weapon:
                rate, breakdown = shots.rate_and_breakdown(battle.island, barrel)
                if sum(roll.faces) >= breakdown and not jammed:
                    jammed = True
                    effects.append(partial(_jam, battle, barrel))
                elif roll.faces[0] <= rate and shot.phase is not Phase.ADVANCING_FIRE:
                    kept.append(barrel)
    for made in aims:
        showing = [*made.shot.firers, *filter(None, [made.shot.leader])]
        battle.reveal(unit for unit in showing if unit.concealed and battle.is_watched(unit))
    for effect in effects:
        effect()
    if effects:
        battle.look()
    return kept


def targets_of(battle: Battle, shot: Shot) -> list[Unit]:
    there = battle.state.units_in(shot.target, enemy_of(shot.barrels[0].unit.side))
    carriers = {unit.name for unit in shot.movers}
    return [u for u in there if not shot.movers or u in shot.movers or u.aboard in carriers]


def attack(
    battle: Battle,
    shot: Shot,
    units: Sequence[Unit],
    roll: Roll,
    strength: Strength,
    *,
    weapons: tuple[str, ...] = (),
    cowers: bool = False,
    follows_on: bool = False,
) -> Effect:
    """Read one throw against each class of target, now, and return what it will do.

    It reads the same against a dummy as against concealed men, and the same against hidden men as
    against none, until it has an effect (TA-F3, TA-F4). `weapons` names a shell or a charge.
    """
    classes: dict[Against, list[Unit]] = {}
    for unit in units:
        if against := shots.class_of(battle.island, unit):
            classes.setdefault(against, []).append(unit)
    if Against.TROOPS in classes and strength(Against.TROOPS) == strength(Against.GUN_CREW):
        # With the same cover they are one target, or a result that kills one would kill two.
        classes[Against.TROOPS] += classes.pop(Against.GUN_CREW, [])
    if all(unit.hidden for group in classes.values() for unit in group):
        classes.setdefault(Against.UNSEEN, [])
    readings: list[tuple[Fired, list[Unit]]] = []
    # Hidden men come last, so that leaving out their result changes no other event.
    for against in sorted(classes, key=lambda each: (each is Against.UNSEEN, each)):
        event = reading(battle, shot, against, roll, strength(against), weapons, cowers=cowers)
        is_secret = len(classes) > 1 and all(unit.hidden for unit in classes[against])
        if event.roll.success or not is_secret:
            readings.append(
                (replace(event, follows_on=follows_on or bool(readings)), classes[against])
            )

    def take_effect() -> None:
        for event, group in readings:
            announce(battle, shot, event)
            for unit in group:
                unit.desperate = unit.broken
            margin = (event.roll.at_most or 0) - event.roll.total if event.column else -1
            morale.suffer(battle, group, margin, blast=bool(weapons))

    return take_effect


def reading(
    battle: Battle,
    shot: Shot,
    against: Against,
    roll: Roll,
    strength: tuple[float, Modifiers],
    weapons: tuple[str, ...],
    *,
    cowers: bool = False,
) -> Fired:
    table, (firepower, modifiers) = battle.scenario.fire, strength
    column, number = table.column(firepower, shift=cowers) or (0, 0)
    roll = roll.plus(shots.total(modifiers))
    roll = roll.needing(at_most=number if column else min(0, roll.total - 1))
    return Fired(
        phase=battle.phase,
        firers=whom(shot.firers, shot.firers[0].side),
        weapons=weapons or tuple(sorted(b.weapon.type for b in shot.barrels if b.weapon)),
        target=shot.target,
        against=against,
        firepower=firepower,
        column=column,
        modifiers=modifiers,
        roll=roll,
        result=table.result(number - roll.total if column else -1),
        cowered=cowers,
    )


def announce(battle: Battle, shot: Shot, event: Fired) -> None:
    """An attack's figures would give away any who share in it unseen, so the enemy is told of it
    only if he sees them all, or is hit by it (TA-F2)."""
    side, enemy = shot.firers[0].side, enemy_of(shot.firers[0].side)
    battle.journal.tell(side, event)
    is_plain = all(unit.at in battle.seen[enemy] and not unit.concealed for unit in shot.firers)
    if is_plain or (event.roll.success and battle.state.units_in(shot.target, enemy)):
        battle.journal.tell(enemy, replace(event, firers=whom(shot.firers, enemy)))


def _shell(battle: Battle, shot: Shot, mark: Unit, roll: Roll) -> Effect:
    island, (gunner, weapon, _) = battle.island, shot.barrels[0]
    assert weapon
    number, modifiers = ordnance.to_hit(island, shot, mark)
    roll = roll.plus(shots.total(modifiers)).needing(at_most=number)
    struck = ordnance.strike(island, roll, mark)
    facing, _ = ordnance.traverse(island, gunner, shot.target)
    gunner.facing, gunner.turret = (gunner.facing, facing) if gunner.turret else (facing, None)
    last_target, times = gunner.acquired or ("", 0)
    gunner.acquired = shot.target, 1 + times * (last_target == shot.target)
    burst = None
    if struck is not Strike.MISS and not mark.is_vehicle:
        burst = _burst(battle, shot, mark, weapon.type, critical=struck is Strike.CRITICAL)

    def told(side: str) -> Aimed:
        vehicle = who(mark, side) if mark.is_vehicle else None
        firer = who(gunner, side)
        return Aimed(
            battle.phase, firer, weapon.type, shot.target, vehicle, modifiers, roll, struck
        )

    def take_effect() -> None:
        battle.tell(gunner.side, () if gunner.concealed else (gunner.at,), told)
        if burst:
            burst()
        elif struck not in (Strike.MISS, Strike.WATER) and not mark.lost:
            ordnance.pierce(battle, shot, mark, struck)

    return take_effect


def _burst(battle: Battle, shot: Shot, mark: Unit, weapon: str, *, critical: bool) -> Effect:
    """Cover counted against the hit, and in a critical one it turns against the men in it."""
    island = battle.island
    firepower = ordnance.gun_of(island, shot).firepower * (2 if critical else 1)
    modifiers = shots.named([(Modifier.CRITICAL_HIT, -island.cover(shot.target) * critical)])

    def strength(against: Against) -> tuple[float, Modifiers]:
        by_chance = against is Against.UNSEEN and not mark.concealed
        return firepower / (2 if by_chance else 1), modifiers

    men = [unit for unit in targets_of(battle, shot) if unit.is_on_foot]
    roll = battle.roll("fire", shot.barrels[0].unit.name)
    return attack(battle, shot, men, roll, strength, weapons=(weapon,), follows_on=True)


def _jam(battle: Battle, barrel: Barrel) -> None:
    if barrel.weapon and not barrel.unit.lost:
        barrel.weapon.jammed = True
        battle.befall(barrel.unit, Fate.JAMMED, weapon=barrel.weapon.type)
