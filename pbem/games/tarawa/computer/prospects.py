"""What came of each stack's orders, for the odds."""

from collections.abc import Iterator

from pbem.engine.orders.fields import typed
from pbem.engine.search import Prospect
from pbem.games.tarawa.model.events import Against, Aimed, Befell, Fate, Fired, Phase
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.orders.check import checker_for
from pbem.games.tarawa.orders.form import SHIPS, STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal
from pbem.games.tarawa.rules.view import TarawaView

_HARM = (Fate.BROKEN, Fate.STEPPED_DOWN, Fate.REDUCED, Fate.WOUNDED, Fate.KILLED, Fate.CUT_OFF)
_HARM_TO_A_VEHICLE = (Fate.DESTROYED, Fate.BURNED)


def prospects(island: Island, before: TarawaView, after: TarawaView) -> Iterator[Prospect]:
    if before.known.stage is not Stage.BATTLE:
        return
    staff, orders = checker_for(island, before.known).staff, typed(after.orders or {}, SideOrders)
    for stack in staff.rehearse_all(orders).values():
        yield from _of_movement(staff.island, stack, before, after)
        yield _of_harm(stack, after)
        yield from _of_attack(staff.island, stack, after)
        if target := stack.orders.scout:
            there = (
                e for e in after.happened(Befell) if (e.phase, e.who.at) == (Phase.SCOUTING, target)
            )
            found = any(event.fate is Fate.REVEALED for event in there)
            yield Prospect(
                (STACKS, stack.name, "scout"), f"{stack.name} finds men in {target}", found
            )
    for ship, given in orders.ships.items():
        if given.shell:
            there = (
                e
                for e in after.happened(Befell)
                if (e.phase, e.who.at) == (Phase.NAVAL_GUNFIRE, given.shell)
            )
            hurt = any(event.fate in _HARM for event in there)
            yield Prospect((SHIPS, ship, "shell"), f"{ship} does harm in {given.shell}", hurt)


def _of_movement(
    island: Island, stack: Rehearsal, before: TarawaView, after: TarawaView
) -> Iterator[Prospect]:
    name, head, goal = stack.name, stack.before[0], stack.orders.advance or stack.end
    if goal == head.at:
        return
    names, ocean = {unit.name for unit in stack.before}, island.ground.ocean
    fit = [unit for unit in after.known.ours if unit.name in names and not unit.broken]
    if stack.plan and stack.plan.steps:
        is_fired_on = _is_fired_on(after, {step.to for step in stack.plan.steps})
        yield Prospect((STACKS, name, "move"), f"{name} is fired on as it moves", is_fired_on)
    path, arrives = (STACKS, name), any(unit.at == goal for unit in fit)
    holder = before.known.holders.get(goal, after.side)
    if holder != after.side and any(unit.half_squads for unit in stack.before):
        yield Prospect(
            path, f"{name} takes {goal}", arrives and after.known.holders[goal] != holder
        )
    elif goal in before.known.enemy:
        yield Prospect(path, f"{name} clears {goal}", arrives and goal not in after.known.enemy)
    elif head.at in ocean and goal not in ocean:
        yield Prospect(path, f"{name} gets ashore", any(unit.at not in ocean for unit in fit))
    else:
        yield Prospect(path, f"{name} reaches {goal}", arrives)


def _of_harm(stack: Rehearsal, after: TarawaView) -> Prospect:
    name, head, names = stack.name, stack.before[0], {unit.name for unit in stack.before}
    path, fates = (STACKS, name), {e.fate for e in after.happened(Befell) if e.who.name in names}
    if head.is_vehicle:
        return Prospect(path, f"{name} is knocked out", not fates.isdisjoint(_HARM_TO_A_VEHICLE))
    if head.kind is Kind.DUMMY:
        return Prospect(path, f"{name} is found out", Fate.DUMMY in fates)
    return Prospect(path, f"{name} breaks or loses men", not fates.isdisjoint(_HARM))


def _is_fired_on(after: TarawaView, way: set[str]) -> bool:
    shots = [(e.phase, e.target, e.firers) for e in after.happened(Fired)]
    shots += [(e.phase, e.target, (e.firer,)) for e in after.happened(Aimed)]
    return any(
        phase is Phase.MOVEMENT and target in way and all(who.side != after.side for who in firers)
        for phase, target, firers in shots
    )


def _of_attack(island: Island, stack: Rehearsal, after: TarawaView) -> Iterator[Prospect]:
    name, orders = stack.name, stack.orders
    for order, target in (("fire", orders.fire), ("throw", orders.throw), ("place", orders.place)):
        if target is None:
            continue
        path = (STACKS, name, order)
        if order != "fire" and target in island.works.wire:
            cuts = (
                e for e in after.happened(Fired) if e.against is Against.WIRE and e.roll.success
            )
            yield Prospect(
                path, f"The wire in {target} is blown", any(e.target == target for e in cuts)
            )
        else:
            there = (e for e in after.happened(Befell) if e.who.at == target)
            hurt = any(
                e.who.side != after.side and e.fate in _HARM + _HARM_TO_A_VEHICLE for e in there
            )
            yield Prospect(path, f"The enemy in {target} breaks or loses men", hurt)
