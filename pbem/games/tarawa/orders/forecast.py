"""Where legal orders will take each stack, from what the side knows (TA-F5)."""

from collections.abc import Iterator, Sequence

from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import capitalised, listed
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import AtWire, Pace, SideOrders
from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.model.state import Going, Stage, Unit
from pbem.games.tarawa.orders import fixes, odds, stealth, support
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import plans, setup, shots
from pbem.games.tarawa.rules.plans import Plan
from pbem.games.tarawa.rules.safer_way import safest


def forecast(staff: Staff, orders: SideOrders) -> Iterator[Forecast]:
    if staff.known.stage is not Stage.BATTLE:
        yield from _positions(staff, orders)
        return
    rehearsals = list(staff.rehearse_all(orders).values())
    for rehearsal in rehearsals:
        yield from _regrouping(staff, rehearsal)
        yield from _move(staff, rehearsal)
        yield from stealth.forecast(staff, rehearsal)
        yield from _exposure(staff, rehearsal)
        yield from _safer_way(staff, rehearsal)
        yield from odds.of_charge(staff, rehearsal)
        yield from odds.of_advance(staff, rehearsal, rehearsals)
    yield from _crowding(staff.island, rehearsals)
    yield from odds.of_fire(staff, rehearsals)
    yield from support.forecast(staff, orders, rehearsals)


def _positions(staff: Staff, orders: SideOrders) -> Iterator[Forecast]:
    ground = staff.island.ground
    for place in sorted(set(orders.set_up.values())):
        names = [name for name in staff.units if orders.set_up.get(name) == place]
        riders = [name for name in staff.units if orders.aboard.get(name) in names]
        text = f"{place} will hold {listed(names)}"
        text += f", with {listed(riders)} aboard." if riders else "."
        if place not in ground.ocean:
            swept = ground.sight(place).intersection(ground.surf)
            text += f" It sees {len(swept)} of the {len(ground.surf)} hexes off the shore."
        yield Forecast((setup.SET_UP, names[0]), text)
        shown = [n for n in names if n not in orders.hidden and not staff.units[n].facing]
        dummy = next((n for n in shown if staff.units[n].kind is Kind.DUMMY), None)
        if dummy and len(shown) > 1:
            text = f'{place} shows only one "?", so {dummy} adds nothing there until it moves.'
            yield Forecast((setup.SET_UP, dummy), text)


def _regrouping(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    names = [unit.name for unit in rehearsal.before]
    if set(names) != {name for name, unit in staff.units.items() if unit.stack == rehearsal.name}:
        company = f"takes {listed(names[1:])} along" if names[1:] else "is now on its own"
        yield Forecast((STACKS, rehearsal.name), f"{rehearsal.name} {company}.")


def _move(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    name, plan = rehearsal.name, rehearsal.plan
    path = (STACKS, name, "move")
    if plan and plan.unloads_in and not plan.steps:
        yield Forecast((STACKS, name, "unload"), f"{name} unloads in {plan.unloads_in}.")
    if not rehearsal.orders.move:
        if rehearsal.orders.pace is not Pace.NORMAL:
            text = f"{name} has a pace but no move, and will stay. Give it a hex to go to."
            yield Forecast(path, text, warning=True, fix=fixes.cancel(name, "pace"))
    elif plan is None:
        yield _held(staff, rehearsal)
    else:
        way = (plan.start, *(step.to for step in plan.steps), *plan.later)
        figures = {"cost": plan.cost, "allowance": plan.allowance, "reaches": plan.end}
        remedy, fix = _remedy(staff, rehearsal, plan)
        text = " ".join([*_march(staff, rehearsal, plan), remedy]).strip()
        stop = len(plan.steps) if plan.later else None
        # A move into the enemy's hex is not void, since he may have slipped away by then.
        is_void = not (plan.steps or plan.later)
        yield Forecast(
            path, text, figures, warning=bool(remedy), way=way, stop=stop, fix=fix, is_void=is_void
        )


def _safer_way(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    """Offered to men on foot with one hex to go to, where the umpire does not take it himself."""
    island, plan, goals = staff.island, rehearsal.plan, rehearsal.orders.move
    if not plan or plan.barred or len(goals) != 1 or rehearsal.before[0].is_vehicle:
        return
    found = [*(step.to for step in plan.steps), *plan.later]
    way = safest(island, plans.mobility(island, rehearsal.before), plan.start, found, staff.enemy)
    if way != found:
        path = (STACKS, rehearsal.name, "move")
        text = f"{rehearsal.name} could go by {listed(way[:-1])} as quickly, and under less fire."
        yield Forecast(path, text, fix=Fix("Take the safer way", path, way))


def _held(staff: Staff, rehearsal: Rehearsal) -> Forecast:
    name, head = rehearsal.name, rehearsal.before[0]
    path, start = (STACKS, name, "move"), f"{name} cannot move in this turn"
    way = (head.at, *(plans.whole_way(staff.island, rehearsal.before, staff.enemy) or ()))
    if head.going in (Going.BOGGED, Going.MIRED) and not head.stunned:
        text = f"{start}: it is {head.going}, and will try to get free."
        return Forecast(path, text, way=way, stop=0)
    remedy = (
        "Cancel the move"
        if head.going is Going.IMMOBILISED
        else "Leave the move to wait, or cancel it"
    )
    text = f"{start}: {_why_held(head)}. {remedy}."
    return Forecast(path, text, warning=True, way=way, stop=0, fix=fixes.cancel(name, "move"))


def _why_held(head: Unit) -> str:
    if head.aboard:
        return f"it starts aboard {head.aboard}, and can only advance once it is let out"
    if head.going is Going.IMMOBILISED:
        return "it is immobilised"
    return "it is stunned" if head.stunned else "it is locked in melee"


def _remedy(staff: Staff, rehearsal: Rehearsal, plan: Plan) -> tuple[str, Fix | None]:
    """For a move that will not go as it was ordered."""
    name, orders = rehearsal.name, rehearsal.orders
    if not plan.barred:
        if orders.pace in (Pace.NORMAL, plan.pace):
            return "", None
        return "Use the normal pace, or choose another hex.", fixes.cancel(name, "pace")
    ahead = plan.later[0] if plan.later else None
    if orders.wire is AtWire.WAIT and ahead in staff.island.works.wire:
        fix = Fix("Cross the wire", (STACKS, name, "wire"), AtWire.CROSS.value)
        return "Have scouts blow it, or let the stack cross.", fix
    steps = [step.to for step in plan.steps]
    fix = Fix(f"Stop in {plan.end}", (STACKS, name, "move"), steps)
    if ahead in staff.enemy and not rehearsal.before[0].is_vehicle:
        return f"Stop in {plan.end}, and advance from there.", fix
    return f"Stop in {plan.end}, or choose another hex.", fix


def _march(staff: Staff, rehearsal: Rehearsal, plan: Plan) -> Iterator[str]:
    head, bogs_on = rehearsal.before[0], staff.island.scenario.movement.bogs_on
    legs = ", ".join(f"{step.to} ({step.cost})" for step in plan.steps)
    pace = {Pace.ASSAULT: " by assault move", Pace.DOUBLE: " at the double"}.get(plan.pace, "")
    spent = f"{plan.cost} of {plan.allowance} {'MP' if head.is_vehicle else 'MF'}"
    yield (
        f"{head.name} moves{pace}: {legs}; {spent}." if legs else f"{head.name} stays in {head.at}."
    )
    if any(unit.broken for unit in rehearsal.before):
        yield "The broken stay behind unless they rally first."
    if rehearsal.orders.pace not in (Pace.NORMAL, plan.pace):
        yield f"It cannot keep the {rehearsal.orders.pace} pace on this move (TA-B2)."
    if plan.spends_all or plan.pace is Pace.DOUBLE:
        yield "It arrives CX and pinned." if plan.spends_all else "It arrives CX."
    for step in plan.steps:
        if step.bog is not None:
            risk = 1 - shots.chance(bogs_on - 1 - step.bog)
            yield f"It bogs in {step.to} {risk:.0%} of the time."
        elif step.to in staff.island.works.wire:
            yield f"The wire in {step.to} costs a die's worth more."
        if step.to in staff.enemy:
            yield f"It stops short of {step.to} unless that is a dummy."
    if plan.unloads_in:
        yield f"It unloads in {plan.unloads_in}."
    elif any(unit.aboard == head.name for unit in staff.units.values()):
        yield "Its passengers stay aboard for this turn."
    if plan.barred:
        yield f"{capitalised(plan.barred.cause)} ({plan.barred.rule})."
    elif plan.later:
        yield f"Later: {', '.join(plan.later)}."


def _exposure(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    """Where its orders will show a concealed stack to an enemy that it knows of."""
    island, plan, advance = staff.island, rehearsal.plan, rehearsal.orders.advance
    masked = [unit for unit in rehearsal.after if unit.concealed]
    is_careful = plan is not None and plan.pace is Pace.ASSAULT
    head = rehearsal.before[0]
    steps = [("face", head.at, False)] if rehearsal.orders.face not in (None, head.facing) else []
    steps += [("move", step.to, is_careful) for step in (plan.steps if plan else ())]
    steps += [("advance", advance, True)] if advance and advance not in staff.enemy else []
    for order, place, creeps in steps if masked else ():
        is_watched = not island.ground.sight(place).isdisjoint(staff.enemy)
        if is_watched and not (creeps and island.is_cover(place)):
            dummies = [unit.name for unit in masked if unit.kind is Kind.DUMMY]
            whose = "" if dummies == [rehearsal.name] else f"{listed(dummies)} "
            loss = f"{whose}will vanish" if dummies else "will lose concealment"
            is_grave = bool(dummies) or order == "face"
            text = f"{rehearsal.name} will be seen in {place}, and {loss} (TA-B10)."
            text += " To stay unseen, leave it as it stands." * is_grave
            fix = fixes.cancel(rehearsal.name, order) if is_grave else None
            yield Forecast((STACKS, rehearsal.name, order), text, warning=is_grave, fix=fix)
            return


def _crowding(island: Island, rehearsals: Sequence[Rehearsal]) -> Iterator[Forecast]:
    for place in sorted({each.end for each in rehearsals}):
        there = [each for each in rehearsals if each.end == place]
        comers = [each.name for each in there if each.before[0].at != place]
        if comers and not island.has_room(unit for each in there for unit in each.after):
            text = f"{place} has no room for all of {listed(each.name for each in there)} (TA-G24)."
            text += " Send one of them to another hex."
            yield Forecast((STACKS, comers[-1], "move"), text, warning=True)
