"""Guns: covered arcs, rolls to hit and rolls to kill (TA-38, TA-41 to TA-43, TA-B8)."""

from pbem.engine.dice import Roll
from pbem.games.tarawa.model.events import Against, Fate, Modifier, Modifiers, Phase, Strike, Trial
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import WeaponType
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import shots
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.morale import BOXCARS, STUNNED_FOR
from pbem.games.tarawa.rules.shots import Shot
from pbem.games.tarawa.rules.vehicles import wreck

_SNAKE_EYES = 2
_THROWS = [(coloured, white) for coloured in range(1, 7) for white in range(1, 7)]


def gun_of(island: Island, shot: Shot) -> WeaponType:
    weapon = shot.barrels[0].weapon
    assert weapon
    return island.design(weapon)


def traverse(island: Island, gunner: Unit, target: str) -> tuple[Facing, int]:
    facing = gunner.turret or gunner.facing
    assert facing
    return island.ground.turn_towards(gunner.at, facing, target)


def to_hit(island: Island, shot: Shot, target: Unit) -> tuple[int, Modifiers]:
    """The number to hit a vehicle, or infantry of this one's sort, and the modifiers."""
    table, gunner = island.scenario.ordnance, shot.barrels[0].unit
    distance = island.ground.range(gunner.at, shot.target)
    bands = (table.vehicles if target.is_vehicle else table.infantry)[gunner.side]
    number = bands[min(len(bands) - 1, (distance - 1) // table.range_band)]
    _, turns = traverse(island, gunner, shot.target)
    turning = turns and (table.turret_turning if gunner.turret else table.gun_turning) + turns - 1
    in_motion = target.is_vehicle and bool(shot.movers)
    is_close = distance <= len(table.close_range) and not in_motion
    advancing = shot.phase is Phase.ADVANCING_FIRE
    last_target, shots_at_it = gunner.acquired or ("", 0)
    own = (
        (Modifier.TURNING, turning * (2 if island.ground.terrain[gunner.at].is_close else 1)),
        (Modifier.ADVANCING_FIRE, table.advancing * advancing),
        (Modifier.TANK_MOVED, table.firer_moved * gunner.moved),
        (Modifier.PINNED, table.pinned * gunner.pinned),
        (
            Modifier.BUTTONED_UP,
            table.buttoned_up * (gunner.is_vehicle and not island.is_exposed(gunner)),
        ),
        (Modifier.MOVING_VEHICLE, table.moving_vehicle * (target.is_vehicle and target.moved)),
        (Modifier.CONCEALED, table.concealed * target.concealed),
        (Modifier.CLOSE_RANGE, table.close_range[distance - 1] if is_close else 0),
        (
            Modifier.SAME_TARGET,
            -min(shots_at_it, table.most_acquisition) * (last_target == shot.target),
        ),
        (Modifier.LARGE_TARGET, table.large_target * target.is_vehicle),
    )
    if target.is_vehicle:
        theirs = shots.named([(Modifier.COVER, island.cover(shot.target))])
    else:
        theirs = shots.targets_modifiers(
            island, shot, shots.class_of(island, target) or Against.TROOPS
        )
    return number, (
        *shots.named(own),
        *shots.firers_modifiers(island, [gunner], shot.target),
        *theirs,
    )


def strike(island: Island, roll: Roll, target: Unit) -> Strike:
    """The first die is the coloured one."""
    if not roll.success:
        return Strike.MISS
    if not target.is_vehicle:
        return Strike.CRITICAL if 2 * roll.total < (roll.at_most or 0) else Strike.HIT
    if sum(roll.faces) == _SNAKE_EYES:
        return Strike.CRITICAL
    if roll.faces[0] < roll.faces[1]:
        return Strike.TURRET
    return Strike.WATER if target.at in island.ground.ocean else Strike.HULL


def chance_to_hit(island: Island, shot: Shot, target: Unit) -> float:
    number, modifiers = to_hit(island, shot, target)
    needed = number - shots.total(modifiers)
    if target.is_vehicle and target.at in island.ground.ocean:
        return sum(a + b <= needed and (a < b or a + b == _SNAKE_EYES) for a, b in _THROWS) / 36
    return shots.chance(needed)


def kill_number(island: Island, shot: Shot, vehicle: Unit, struck: Strike) -> int:
    gun, ground, start = gun_of(island, shot), island.ground, shot.barrels[0].unit.at
    facing = (struck is Strike.TURRET and vehicle.turret) or vehicle.facing
    assert facing
    chassis = island.chassis(vehicle)
    armor = chassis.front_armor if ground.in_arc(vehicle.at, facing, start) else chassis.side_armor
    from_behind = ground.in_arc(vehicle.at, facing.turned(3), start)
    is_close = ground.range(start, vehicle.at) <= gun.close_range
    return gun.kill * (2 if struck is Strike.CRITICAL else 1) + from_behind + is_close - armor


def pierce(battle: Battle, shot: Shot, vehicle: Unit, struck: Strike) -> None:
    number = kill_number(battle.island, shot, vehicle, struck)
    roll = battle.roll("kill", shot.barrels[0].unit.name).needing(at_most=min(number, BOXCARS - 1))
    if not roll.success:
        battle.befall(vehicle, Fate.UNCHANGED, Trial.KILL, roll)
    elif roll.total < number:
        wreck(battle, vehicle, Trial.KILL, roll, burns=2 * roll.total <= number)
    elif struck is Strike.HULL:
        vehicle.going = Going.IMMOBILISED
        battle.befall(vehicle, Fate.IMMOBILISED, Trial.KILL, roll)
    else:
        vehicle.stunned = STUNNED_FOR
        battle.befall(vehicle, Fate.SHOCKED, Trial.KILL, roll)
