"""Ships' guns and torpedoes, and the moves that bring them to bear (SO-B1 to SO-B4)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.games.solomons.model.cards import Ability, Kind
from pbem.games.solomons.model.events import Deed, Modifier
from pbem.games.solomons.model.orders import ForceOrders
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.state import Ship
from pbem.games.solomons.rules.action import Action, Piece, Shot

_EXTENDED_RANGE = 4
_NIGHT_FIGHTER_FROM = 4
# Sixths of a success that one die is worth, by the number of penalties.
_WORTH_OF_A_DIE = (4, 3, 2)


def roll_initiative(action: Action) -> tuple[str, str]:
    """The sides in the order in which they act: the winner goes second."""
    leaders = {
        side: max(
            (piece for piece in action.pieces if piece.side == side and piece.is_in_play),
            key=lambda piece: piece.card.rating(Ability.FLAGSHIP),
        )
        for side in SIDES
    }
    attempt = 0
    while True:
        scores = {}
        for side, leader in leaders.items():
            bonus = leader.card.rating(Ability.FLAGSHIP)
            roll = action.dice.two("initiative", action.round, side, attempt).plus(bonus)
            action.note(Deed.INITIATIVE, leader, roll)
            scores[side] = roll.total, bonus
        if len(set(scores.values())) > 1:
            first = min(SIDES, key=scores.__getitem__)
            return first, ENEMY[first]
        attempt += 1


def battle_speed(action: Action, ship: Piece) -> int:
    speed = ship.card.speed - ship.is_crippled
    if (slow := ship.card.rating(Ability.SLOW)) and speed > 1:
        roll = action.roll("slow", ship).needing(at_most=slow)
        action.note(Deed.SLOW, ship, roll)
        speed -= roll.success
    return max(1, speed)


def crippled(piece: Piece) -> list[Modifier]:
    return [Modifier.CRIPPLED] * piece.is_crippled


def fire_guns(action: Action) -> None:
    aimed_at: Counter[Piece] = Counter()
    shots: list[Shot] = []
    for side in SIDES:
        enemies = action.ships(ENEMY[side])
        for ship in action.ships(side):
            for deed in (Deed.GUNS, Deed.SECONDARY):
                if shot := _fire_battery(action, ship, deed, enemies, aimed_at):
                    shots.append(shot)
    action.land(shots)


def _fire_battery(
    action: Action, ship: Piece, deed: Deed, enemies: Sequence[Piece], aimed_at: Counter[Piece]
) -> Shot | None:
    """Fire at the best target that it is likely to hurt, without piling all fire on one."""
    choices = []
    for target in enemies:
        if dice := _gun_dice(action, ship, deed, target):
            penalties = list(_gun_penalties(action, ship, deed, target))
            armor = target.armor[0]
            if 2 * dice >= armor:
                shortfall = 6 * (armor - 1) - dice * _WORTH_OF_A_DIE[min(2, len(penalties))]
                merit = max(0, shortfall), aimed_at[target] // 2, ship.preference(target)
                choices.append(((*merit, -dice, target.number), target, dice, penalties))
    if not choices:
        return None
    _, target, dice, penalties = min(choices, key=lambda choice: choice[0])
    aimed_at[target] += 1
    ship.fired_guns = True
    notes = [Modifier.RADAR] * (deed is Deed.GUNS and _has_radar(ship))
    shot = action.aim(deed, ship, target, dice, penalties, notes)
    may_reroll = ship.card.rating(Ability.NIGHT_FIGHTER) and action.round >= _NIGHT_FIGHTER_FROM
    if may_reroll and not (shot.pool.success or ship.used_once):
        ship.used_once = True
        action.land([shot])
        shot = action.aim(deed, ship, target, dice, penalties, [Modifier.REROLL], attempt=1)
    return shot


def _has_radar(ship: Piece) -> bool:
    return bool(ship.card.rating(Ability.RADAR_FIRE_CONTROL)) and ship.is_sound


def _gun_dice(action: Action, ship: Piece, deed: Deed, target: Piece) -> int:
    distance = ship.at.distance(target.at)
    if deed is Deed.SECONDARY:
        return ship.card.secondary[distance] if distance < len(ship.card.secondary) else 0
    if distance == _EXTENDED_RANGE and ship.card.rating(Ability.EXTENDED_RANGE) and ship.is_sound:
        distance -= not (action.is_dark or target.card.kind is Kind.DESTROYER)
    return ship.card.guns[distance] + _has_radar(ship) if distance < len(ship.card.guns) else 0


def _gun_penalties(action: Action, ship: Piece, deed: Deed, target: Piece) -> Iterator[Modifier]:
    if not ship.card.rating(Ability.STALWART):
        yield from crippled(ship)
    if isinstance(ship.unit, Ship) and action.theatre.is_low_on_shells(ship.unit):
        yield Modifier.LOW_ON_AMMUNITION
    if (deed, ship.card.kind, target.card.kind) == (Deed.GUNS, Kind.BATTLESHIP, Kind.DESTROYER):
        yield from [Modifier.SMALL_TARGET] * 2
    if action.is_dark and ship.at != target.at and not (_has_radar(ship) or target.is_crippled):
        yield Modifier.DARKNESS


def torpedo_reach(ship: Piece) -> int:
    ordered = ship.tactics.torpedo_range if isinstance(ship.tactics, ForceOrders) else 0
    return min(ordered, len(ship.card.torpedoes) - 1)


def aim_torpedoes(
    action: Action, ship: Piece, enemies: Sequence[Piece], harried_by: int = 0
) -> Shot | None:
    """A spread at the best target inside the range that its orders allow (SO-40)."""
    reach = torpedo_reach(ship)
    in_range = [each for each in enemies if ship.at.distance(each.at) <= reach]
    if not (ship.torpedoes and in_range):
        return None
    target = min(in_range, key=lambda each: (ship.preference(each), ship.at.distance(each.at)))
    dice = ship.card.torpedoes[ship.at.distance(target.at)] - ship.is_crippled
    free_dice = 0
    if ship.card.kind is Kind.SUBMARINE:
        is_screened = any(each.card.kind is Kind.DESTROYER for each in enemies)
        free_dice = 0 if is_screened else action.turn.scenario.submarines.unescorted_dice
        dice = max(1, dice + free_dice - harried_by)
    if dice < 1:
        return None
    ship.torpedoes -= 1
    notes = crippled(ship) + [Modifier.NO_DESTROYER] * bool(free_dice)
    notes += [Modifier.HARRIED] * bool(harried_by)
    notes += [Modifier.LONG_LANCE] * ship.card.rating(Ability.LONG_LANCE)
    return action.aim(Deed.TORPEDOES, ship, target, dice, notes=notes)


def fire_torpedoes(action: Action) -> None:
    shots = [
        aim_torpedoes(action, ship, action.ships(ENEMY[side]))
        for side in SIDES
        for ship in action.ships(side)
        if ship.torpedoes
    ]
    action.land(filter(None, shots))
