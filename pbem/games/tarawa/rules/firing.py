"""The four times to fire: prep, first, defensive and advancing fire (TA-B5, TA-B12)."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from pbem.games.tarawa.model.events import Phase
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.orders import Otherwise, Repeat
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, enemy_of
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import demolition, shots, targeting, volley
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.shots import Barrel
from pbem.games.tarawa.rules.targeting import Aim, Quarry
from pbem.games.tarawa.rules.view import as_seen

Battery = tuple[Barrel, ...]
Quarries = dict[str, list[Quarry]]
"""For each side, what it could fire at."""


def fires_in(stack: Sequence[Unit], turn: int) -> Phase:
    """A stack that stays put fires first, except that Japan is caught under cover in turn 1."""
    head = stack[0]
    means_to_move = head.orders.move and head.going is not Going.IMMOBILISED
    is_busy = means_to_move or head.orders.place or head.orders.slip or head.aboard
    is_late = is_busy or (head.side, turn) == (JAPAN, 1)
    return Phase.ADVANCING_FIRE if is_late else Phase.PREP_FIRE


def turn_guns(battle: Battle) -> None:
    """A gun that is turned by order loses its prep fire."""
    for gunner, *_ in battle.stacks():
        facing = gunner.orders.face
        if not facing or not gunner.facing or facing is (gunner.turret or gunner.facing):
            continue
        if not gunner.can_act:
            battle.hinder(gunner, Order.FACE, Barred(Why.CREW_UNFIT, "TA-B8"))
            continue
        gunner.facing, gunner.turret = (gunner.facing, facing) if gunner.turret else (facing, None)
        if not gunner.is_vehicle:
            battle.prep_fired.add(gunner.name)
            battle.reveal([gunner] if battle.is_watched(gunner) else [])


def offensive_fire(battle: Battle) -> None:
    """Prep fire or advancing fire, with the charges that go off in it."""
    is_prep = battle.phase is Phase.PREP_FIRE
    turn, melees = battle.state.turn, battle.melees()
    due = [s for s in battle.stacks() if not is_prep or fires_in(s, turn) is Phase.PREP_FIRE]
    blasts = [each for stack in due for each in demolition.set_off(battle, stack, melees)]
    quarries, aims = _everyone_in_sight(battle), list[Aim]()
    for stack in due:
        ready = [unit for unit in stack if unit.name not in battle.prep_fired]
        batteries = [] if stack[0].at in melees else shots.batteries(battle.island, ready)
        aims += _offensive_aims(battle, ready, batteries, quarries, aims) if ready else ()
    battle.prep_fired.update(unit.name for made in aims for unit in made.shot.firers)
    _fire_while_rate_holds(battle, aims, Counter(), blasts)


def _offensive_aims(
    battle: Battle,
    stack: list[Unit],
    batteries: list[Battery],
    quarries: Quarries,
    earlier: list[Aim],
) -> list[Aim]:
    head, island = stack[0], battle.island
    mine, target = quarries[head.side], head.orders.fire
    if target is None:
        chosen = (_choose_target(battle, battery, mine, earlier) for battery in batteries)
        return [made for made in chosen if made]
    quarry = next((each for each in mine if each.at == target), Quarry(target, ()))
    is_gone = not quarry.units and head.name in battle.expected_a_target
    is_barred = bool(battle.state.units_in(target, head.side))
    keeps_to_it = not is_barred and (not is_gone or head.orders.otherwise is Otherwise.AREA)
    tried = [targeting.aim(island, each, quarry, battle.phase) for each in batteries]
    if keeps_to_it and any(tried):
        return [made for made in tried if made]
    if not batteries:
        if battle.phase is Phase.ADVANCING_FIRE and not all(unit.is_leader for unit in stack):
            gunner = next((unit for unit in stack if not unit.is_leader), head)
            battle.excuse(gunner, Order.FIRE, _why_silent(battle, gunner))
        return []
    cause = Barred(Why.FRIENDS_THERE if is_barred else Why.EMPTY, "TA-B13", target)
    battle.hinder(head, Order.FIRE, shots.obstacle(island, batteries[0][0], target) or cause)
    if head.orders.otherwise is not Otherwise.NEAREST:
        return []
    nearest = sorted(mine, key=lambda each: battle.ground.range(head.at, each.at))
    second = (_first_possible(battle, battery, nearest) for battery in batteries)
    return [made for made in second if made]


def _why_silent(battle: Battle, unit: Unit) -> Barred:
    if unit.aboard:
        return Barred(Why.ABOARD, "TA-B4", unit=unit.aboard)
    if unit.at in battle.melees():
        return Barred(Why.LOCKED, "TA-B4")
    state = Why.BROKEN if unit.broken else Why.STUNNED if unit.stunned else Why.UNARMED
    return Barred(state, "TA-B4")


def _first_possible(battle: Battle, battery: Battery, quarries: Iterable[Quarry]) -> Aim | None:
    aims = (targeting.aim(battle.island, battery, each, battle.phase) for each in quarries)
    return next((made for made in aims if made and made.worth), None)


def _choose_target(
    battle: Battle, battery: Battery, quarries: list[Quarry], earlier: Sequence[Aim]
) -> Aim | None:
    """A numbered fire group follows the first of its stacks to find a target."""
    unit = battery[0].unit
    for made in earlier if unit.orders.fire_group else ():
        other = made.shot.barrels[0].unit
        is_ours = (other.side, other.orders.fire_group) == (unit.side, unit.orders.fire_group)
        if is_ours and (
            same := targeting.choose(battle.island, battery, [made.quarry], battle.phase)
        ):
            return same
    return targeting.choose(battle.island, battery, quarries, battle.phase)


def _everyone_in_sight(battle: Battle) -> Quarries:
    melees = battle.melees()
    return {
        side: [Quarry(at, units) for at, units in battle.picture(side).items() if at not in melees]
        for side in SIDES
    }


def _volley(battle: Battle, aims: list[Aim], also: Sequence[volley.Effect] = ()) -> list[Barrel]:
    grouped = []
    for side in SIDES:
        ours = [made for made in aims if made.shot.barrels[0].unit.side == side]
        grouped += targeting.combine(battle.island, ours, battle.state.force(side)) if ours else []
    return volley.fire(battle, grouped, also)


def _fire_while_rate_holds(
    battle: Battle,
    aims: list[Aim],
    fired: Counter[tuple[str, int]],
    also: Sequence[volley.Effect] = (),
) -> None:
    while aims or also:
        targets = {barrel.key: made.shot.target for made in aims for barrel in made.shot.barrels}
        fired.update(targets.keys())
        kept, also = _volley(battle, aims, also), ()
        again = [
            b for b in kept if b.unit.can_act and fired[b.key] < battle.scenario.fire.most_shots
        ]
        quarries = _everyone_in_sight(battle) if again else {}
        repeats = (_repeat(battle, b, targets[b.key], quarries[b.unit.side]) for b in again)
        aims = [made for made in repeats if made]


def _repeat(battle: Battle, barrel: Barrel, last: str, quarries: list[Quarry]) -> Aim | None:
    order, is_held = barrel.unit.orders.repeat, any(w is barrel.weapon for w in barrel.unit.weapons)
    if order is Repeat.STOP or not is_held:
        return None
    same = [each for each in quarries if each.at == last]
    stands = any(not unit.broken for each in same for unit in each.units)
    if order is Repeat.SAME or (order is Repeat.UNTIL_BROKEN and stands):
        return _first_possible(battle, (barrel,), same)
    others = [each for each in quarries if each.at != last]
    return targeting.choose(battle.island, (barrel,), others, battle.phase)


class DefensiveFire:
    """The shots that each barrel has left against the enemy's move."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._fired: Counter[tuple[str, int]] = Counter()
        self._spent: Counter[tuple[str, int]] = Counter()
        """For each barrel: 1 once its full shot is used, and 2 once its second shot is too."""

    def first_fire(self, moves: Sequence[tuple[list[Unit], bool]], busy: Container[Unit]) -> None:
        """Fire at the stacks that have just moved, each given with whether it was by assault.

        Units that are `busy` with a move of their own do not fire.
        """
        battle, melees = self.battle, self.battle.melees()
        together: dict[tuple[str, str, bool], list[Unit]] = {}
        for units, at_assault in moves:
            for unit in units:
                if not unit.lost and unit.at not in melees:
                    together.setdefault((unit.at, unit.side, at_assault), []).append(unit)
        quarries: Quarries = {side: [] for side in SIDES}
        for (place, side, at_assault), units in sorted(together.items()):
            carriers = {unit.name for unit in units}
            riders = [u for u in battle.state.units_in(place, side) if u.aboard in carriers]
            quarry = Quarry(place, as_seen([*units, *riders]), tuple(units), at_assault)
            quarries[enemy_of(side)].append(quarry)
        aims = self._aims(quarries, busy)
        kept = {barrel.key for barrel in _volley(battle, aims)}
        for barrel in (barrel for made in aims for barrel in made.shot.barrels):
            self._fired[barrel.key] += 1
            if barrel.key not in kept or self._fired[barrel.key] >= battle.scenario.fire.most_shots:
                self._spent[barrel.key] += 1

    def final_fire(self) -> None:
        aims = self._aims(_everyone_in_sight(self.battle), ())
        _fire_while_rate_holds(self.battle, aims, self._fired)

    def _aims(self, quarries: Quarries, busy: Container[Unit]) -> list[Aim]:
        battle, melees, aims = self.battle, self.battle.melees(), list[Aim]()
        for stack in battle.stacks():
            head = stack[0]
            free = (unit for unit in stack if unit not in busy and unit not in battle.lying_low)
            ready = [unit for unit in free if unit.at not in melees]
            for battery in shots.batteries(battle.island, ready) if quarries[head.side] else ():
                if left := self._shots_left(battery):
                    mine = quarries[head.side]
                    if all(barrel.is_second_shot for barrel in left):
                        mine = self._no_farther_than_the_nearest(left[0].unit, mine)
                    aims += filter(None, [_choose_target(battle, left, mine, aims)])
        return aims

    def _shots_left(self, battery: Battery) -> Battery:
        """Guns and vehicles have no second shot (TA-33)."""
        fresh = tuple(barrel for barrel in battery if not self._spent[barrel.key])
        if battery[0].unit.is_vehicle or shots.is_ordnance(self.battle.island, battery[0]):
            return fresh
        once = (barrel for barrel in battery if self._spent[barrel.key] == 1)
        return (*fresh, *(barrel._replace(is_second_shot=True) for barrel in once))

    def _no_farther_than_the_nearest(self, unit: Unit, quarries: list[Quarry]) -> list[Quarry]:
        ground = self.battle.ground
        sight = ground.sight(unit.at)
        known = self.battle.state.force(enemy_of(unit.side))
        ranges = [ground.range(unit.at, e.at) for e in known if e.at in sight and not e.concealed]
        nearest = min(ranges, default=len(ground.names))
        return [each for each in quarries if ground.range(unit.at, each.at) <= nearest]
