"""Damage, box by box: three calibres against three armors (SA-B10, SA-B11)."""

from msgspec.structs import replace

from pbem.engine.dice import Part
from pbem.games.samar.model.events import Hit
from pbem.games.samar.model.state import Engines, Fate, Ship
from pbem.games.samar.model.tables import Armor, Box, Result
from pbem.games.samar.rules.battle import Battle

_PIERCES = {
    Box.PRIMARY: (Armor.HEAVY, Armor.LIGHT, None),
    Box.SECONDARY: (Armor.LIGHT, None),
    Box.TERTIARY: (None,),
    Box.TORPEDO: (Armor.HEAVY, Armor.LIGHT, None),
}
_PASSES_TO = {
    Box.PRIMARY: Box.SECONDARY,
    Box.SECONDARY: Box.TERTIARY,
    Box.TERTIARY: Box.HULL,
    Box.TORPEDO: Box.HULL,
}
_LOWEST_ROLL = 2

Label = tuple[Part, ...]


def pierces(battle: Battle, weapon: Box, ship: Ship, box: Box) -> bool:
    return battle.roster.design[ship.name].armor.get(box) in _PIERCES[weapon]


def strike(battle: Battle, ship: Ship, weapon: Box, label: Label) -> Hit:
    """Roll for one hit, and mark it on the ship's sheet."""
    if not ship.in_play:
        return Hit(ship.name)
    if ship.lucky and weapon is not Box.TORPEDO:
        ship.lucky = False
        return Hit(ship.name, shrugged_off=True)
    tables = battle.scenario.damage
    table = tables.torpedo if weapon is Box.TORPEDO else tables.gunnery
    roll = battle.dice.two("damage", *label).total
    result = table[roll - _LOWEST_ROLL]
    if result.superficial:
        return Hit(ship.name, roll, superficial=True)
    box = result.box or Box.HULL
    while not ship.boxes[box]:
        box = _PASSES_TO[box]
    if not pierces(battle, weapon, ship, box):
        return Hit(ship.name, roll, bounced_off=box)
    if box is not Box.HULL:
        ship.boxes[box] -= 1
        return Hit(ship.name, roll, lost=box, boxes=1)
    if result.box:
        is_thin = battle.roster.design[ship.name].armor.get(box) is not Armor.HEAVY
        doubled = weapon is Box.PRIMARY and is_thin
        result = replace(result, hull=battle.scenario.fire.primary_hull_boxes if doubled else 1)
    hit = _damage_hull(battle, ship, result, roll, label)
    if result.critical and ship.in_play:
        roll = battle.dice.two("critical", *label).total
        critical = _damage_hull(battle, ship, tables.critical[roll - _LOWEST_ROLL], roll, label)
        return replace(hit, critical=critical)
    return hit


def _damage_hull(battle: Battle, ship: Ship, result: Result, roll: int, label: Label) -> Hit:
    """Apply a result that has got through the hull's armor."""
    flooding = None
    if result.hull_dice:
        flooding = battle.dice.roll("flooding", *label, roll, dice=result.hull_dice)
    left = ship.boxes[Box.HULL]
    boxes = (
        left if result.magazine else min(left, result.hull + (flooding.total if flooding else 0))
    )
    ship.boxes[Box.HULL] -= boxes
    ship.speed_lost += result.speed
    if result.stopped and not ship.is_stopped:
        ship.engines = Engines.STOPPED
    if result.bridge:
        ship.bridge_out += (battle.cycles_so_far + 1,)
    if boxes == left:
        ship.fate = Fate.SUNK
    return Hit(
        ship.name,
        roll,
        lost=Box.HULL if boxes else None,
        boxes=boxes,
        flooding=flooding,
        speed=result.speed,
        stopped=result.stopped,
        bridge=result.bridge,
        magazine=result.magazine,
        sank=not ship.in_play,
    )
