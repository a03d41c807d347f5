"""Both sides move at once, tick by tick, under fire (TA-B2, TA-B9, TA-B12)."""

from dataclasses import dataclass

from msgspec.structs import replace

from pbem.games.tarawa.model.events import Fate, Gait, Trial
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.orders import Pace, Stragglers
from pbem.games.tarawa.model.scenario import SIDES, enemy_of
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import plans
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.command import onward_from
from pbem.games.tarawa.rules.firing import DefensiveFire
from pbem.games.tarawa.rules.paths import Step
from pbem.games.tarawa.rules.plans import Plan
from pbem.games.tarawa.rules.safer_way import Picture
from pbem.games.tarawa.rules.vehicles import bog_check, passengers, try_to_free, unload


@dataclass(eq=False)
class Mover:
    units: list[Unit]
    plan: Plan
    steps: list[Step]
    """The steps still to take. A step to the stack's own hex means placing a charge."""
    spent: int

    @property
    def head(self) -> Unit:
        return self.units[0]

    def drop_dummies(self) -> None:
        """Leave out dummies that have vanished, unless that would leave the stack empty."""
        self.units = [unit for unit in self.units if not unit.lost] or self.units

    def is_due(self, tick: int, ticks: int) -> bool:
        """All assault moves come at one moment, so that their timing gives no dummy away."""
        if self.plan.pace is Pace.ASSAULT:
            return 2 * tick >= ticks
        return ticks * (self.spent + self.steps[0].cost) <= tick * self.plan.allowance


def move(battle: Battle, defence: DefensiveFire) -> None:
    pictures = {side: battle.picture(side) for side in SIDES}
    melees, ticks = battle.melees(), battle.scenario.movement.ticks
    # Vehicles first: passengers can move only if they are let out at once.
    in_order = sorted(battle.stacks(), key=lambda stack: not stack[0].is_vehicle)
    riders = {unit for unit in battle.state.units if unit.aboard}
    started = (_start(battle, s, pictures[s[0].side], melees, riders) for s in in_order)
    movers = [mover for mover in started if mover and mover.steps]
    for unit in battle.state.units:
        unit.exhausted = False
    tick = 0
    while movers:
        tick += 1
        if due := [mover for mover in movers if tick >= ticks or mover.is_due(tick, ticks)]:
            _play_tick(battle, due, movers, defence)
            movers = [mover for mover in movers if mover.steps and _carries_on(battle, mover)]
    for carrier, *_ in battle.stacks():
        is_stuck = carrier.going is not Going.FREE or carrier.stunned
        if is_stuck and plans.wants_to_unload(battle.island, carrier, carrier.at):
            unload(battle, carrier)


def _start(
    battle: Battle, stack: list[Unit], enemy: Picture, melees: set[str], riders: set[Unit]
) -> Mover | None:
    head, island, orders = stack[0], battle.island, stack[0].orders
    loaded = bool(passengers(battle, head))
    if loaded and plans.wants_to_unload(island, head, head.at):
        unload(battle, head)
    if not (orders.move or orders.place or any(unit.caught for unit in stack)):
        return None
    fit = [unit for unit in stack if not _unfit(battle, unit, melees)]
    if len(fit) < len(stack):
        stopped = next(unit for unit in stack if unit not in fit)
        if (orders.move or orders.place) and (plight := _unfit(battle, stopped, melees)):
            battle.excuse(stopped, Order.MOVE, plight)
        if not fit or orders.stragglers is Stragglers.HALT:
            return None
    if head.going is not Going.FREE:
        try_to_free(battle, head)
        battle.hinder(head, Order.MOVE, Barred(Why.GETTING_FREE, "TA-B9"))
        return None
    # Those who have just got down are plotted as passengers, who pay for that.
    plotted = [replace(unit, aboard="a vehicle") if unit in riders else unit for unit in fit]
    plan = plans.plan(island, plotted, enemy, loaded=loaded)
    if plan.barred:
        battle.hinder(head, Order.MOVE, plan.barred)
    elif plan.steps and orders.pace not in (Pace.NORMAL, plan.pace):
        why = Why.NO_ASSAULT_PACE if orders.pace is Pace.ASSAULT else Why.NO_DOUBLE_PACE
        battle.hinder(head, Order.MOVE, Barred(why, "TA-B2"))
    mover = Mover(fit, plan, list(plan.steps), plan.spent)
    if orders.place and orders.place in battle.ground.neighbours[plan.end]:
        placing = plans.placing_cost(island, fit, plan.end, orders.place)
        if isinstance(placing, Step) and plan.cost + placing.cost <= plan.allowance:
            mover.steps.append(Step(plan.end, placing.cost))
    if any(unit.caught for unit in fit):
        _struggle_through_wire(battle, mover)
    return mover


def _unfit(battle: Battle, unit: Unit, melees: set[str]) -> Barred | None:
    causes = (
        (unit.lost, Why.DESTROYED, "TA-B6"),
        (unit.broken, Why.BROKEN, "TA-B6"),
        (unit.stunned, Why.STUNNED, "TA-B8"),
        (unit.pinned and not unit.is_vehicle, Why.PINNED, "TA-B6"),
        (unit.going is Going.IMMOBILISED, Why.IMMOBILISED, "TA-B9"),
        (unit.aboard, Why.ABOARD, "TA-B2"),
        (unit.name in battle.prep_fired, Why.HAD_FIRED, "TA-B12"),
        (unit.at in melees and not unit.is_vehicle, Why.LOCKED, "TA-B10"),
    )
    carrier = unit.aboard or ""
    return next((Barred(why, rule, unit=carrier) for holds, why, rule in causes if holds), None)


def _play_tick(
    battle: Battle, due: list[Mover], movers: list[Mover], defence: DefensiveFire
) -> None:
    stepping = [mover for mover in due if not _is_blocked(battle, mover, due)]
    stepped = [mover for mover in stepping if mover.head.can_act and _step(battle, mover, movers)]
    battle.look()
    under_way = {unit for mover in movers if mover.steps or mover in due for unit in mover.units}
    defence.first_fire(
        [(mover.units, mover.plan.pace is Pace.ASSAULT) for mover in stepped], under_way
    )
    for mover in stepped:
        if mover.plan.spends_all and mover.plan.end == mover.head.at:
            for unit in mover.units:
                if not (unit.lost or unit.pinned or unit.broken):
                    unit.pinned = True
                    battle.befall(unit, Fate.PINNED)
        if mover.plan.unloads_in == mover.head.at and not mover.head.lost:
            unload(battle, mover.head)


def _is_blocked(battle: Battle, mover: Mover, due: list[Mover]) -> bool:
    """An enemy in the hex, or making for it at this moment, stops the move. A dummy vanishes."""
    head, end = mover.head, mover.steps[0].to
    if end == head.at:
        return False
    coming = [m for m in due if m.head.side != head.side and m.steps and m.steps[0].to == end]
    met = battle.state.units_in(end, enemy_of(head.side))
    met += [unit for other in coming for unit in other.units]
    if not met:
        return False
    # Whichever side is only a dummy is found out, and the other goes on.
    battle.reveal(mover.units)
    if not all(unit.lost for unit in mover.units):
        battle.reveal(met)
    for each in (mover, *coming):
        each.drop_dummies()
    if not mover.head.lost and all(unit.lost for unit in met):
        return False
    battle.hinder(head, Order.MOVE, Barred(Why.MET_THE_ENEMY, "TA-B10", end))
    # Overspending ends the move, once every other stack has met it in this tick.
    mover.spent = mover.plan.allowance + 1
    return True


def _step(battle: Battle, mover: Mover, movers: list[Mover]) -> bool:
    head, step = mover.head, mover.steps.pop(0)
    mover.spent += step.cost
    if step.to == head.at:
        battle.placing.update(unit.name for unit in mover.units)
        battle.reveal(unit for unit in mover.units if battle.is_watched(unit))
        return True
    passing = {unit for other in movers if other.steps for unit in other.units}
    there = [unit for unit in battle.state.units_in(step.to, head.side) if unit not in passing]
    if not mover.steps and not battle.island.has_room([*there, *mover.units]):
        battle.hinder(head, Order.MOVE, Barred(Why.FULL, "TA-G24", step.to))
        return False
    if head.facing and head.is_vehicle:
        head.facing, _ = battle.ground.turn_towards(head.at, head.facing, step.to)
        head.turret = head.turret and head.facing
    battle.relocate(mover.units, step.to, Gait.MOVE)
    for unit in mover.units:
        unit.exhausted = mover.plan.pace is Pace.DOUBLE or mover.plan.spends_all
        unit.orders = onward_from(step.to, unit.orders)
    creeps = mover.plan.pace is Pace.ASSAULT and battle.island.is_cover(step.to)
    if not creeps and any(unit.concealed for unit in mover.units) and battle.is_watched(head):
        battle.reveal(mover.units)
        mover.drop_dummies()
    if step.bog is not None:
        bog_check(battle, head, step.bog)
    elif step.to in battle.state.works.wire and not mover.head.lost:
        _struggle_through_wire(battle, mover)
    return True


def _struggle_through_wire(battle: Battle, mover: Mover) -> None:
    roll = battle.roll("wire", mover.head.name, dice=1)
    roll = roll.needing(at_most=mover.plan.allowance - mover.spent)
    mover.spent += roll.total
    battle.befall(mover.head, Fate.THROUGH if roll.success else Fate.CAUGHT, Trial.WIRE, roll)
    for unit in mover.units:
        unit.caught = not roll.success
    if mover.steps and mover.spent + mover.steps[0].cost > mover.plan.allowance:
        battle.hinder(mover.head, Order.MOVE, Barred(Why.HELD_BY_WIRE, "TA-B9", mover.head.at))
        mover.steps = []


def _carries_on(battle: Battle, mover: Mover) -> bool:
    head = mover.head
    if mover.spent > mover.plan.allowance:
        return False
    stopped = {unit: cause for unit in mover.units if (cause := _unfit(battle, unit, set()))}
    for unit, barred in stopped.items():
        battle.excuse(unit, Order.MOVE, replace(barred, halted_in=unit.at))
    mover.units = [unit for unit in mover.units if unit not in stopped]
    if not mover.units or (stopped and head.orders.stragglers is Stragglers.HALT):
        return False
    if head.going is not Going.FREE:
        battle.hinder(head, Order.MOVE, Barred(Why.BOGGED, "TA-B9", head.at))
        return False
    if head.is_vehicle:
        return True
    points = plans.allowance(battle.island, mover.units)
    points += battle.scenario.movement.double_time * (mover.plan.pace is Pace.DOUBLE)
    if mover.spent + mover.steps[0].cost > points:
        why = Why.LEADERLESS if stopped else Why.SLOWED_BY_WIRE
        battle.hinder(mover.head, Order.MOVE, Barred(why, "TA-B2", mover.head.at))
        return False
    return True
