"""What legal orders will cost and what their odds are, from what the side knows (TA-F5)."""

from collections.abc import Iterator, Sequence
from itertools import product

from pbem.engine.orders.review import Forecast
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.tarawa import ordnance, setup, shots, targeting
from pbem.games.tarawa.close_combat import strength
from pbem.games.tarawa.demolition import Blast, sapper_in
from pbem.games.tarawa.events import Against, Modifiers, Phase, Strike
from pbem.games.tarawa.firing import fires_in
from pbem.games.tarawa.form import STACKS
from pbem.games.tarawa.island import Island
from pbem.games.tarawa.orders import Pace, SideOrders
from pbem.games.tarawa.plans import Plan
from pbem.games.tarawa.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.scenario import Kind
from pbem.games.tarawa.state import Going, Stage, Unit
from pbem.games.tarawa.tables import Result
from pbem.games.tarawa.targeting import Aim, Quarry
from pbem.games.tarawa.wording import ground_of, itemised

_THROWS = list(product(range(1, 7), repeat=2))


def forecast(staff: Staff, orders: SideOrders) -> Iterator[Forecast]:
    if staff.known.stage is not Stage.BATTLE:
        yield from _positions(staff, orders)
        return
    rehearsals = list(staff.rehearse_all(orders).values())
    for rehearsal in rehearsals:
        yield from _regrouping(staff, rehearsal)
        yield from _move(staff, rehearsal)
        yield from _exposure(staff, rehearsal)
        yield from _charge(staff, rehearsal)
        yield from _advance(staff, rehearsal)
    yield from _crowding(staff.island, rehearsals)
    yield from _fire(staff, rehearsals)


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


def _regrouping(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    names = [unit.name for unit in rehearsal.before]
    if set(names) != {name for name, unit in staff.units.items() if unit.stack == rehearsal.name}:
        company = f"takes {listed(names[1:])} along" if names[1:] else "is now on its own"
        yield Forecast((STACKS, rehearsal.name), f"{rehearsal.name} {company}.")


def _move(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    name, plan, head = rehearsal.name, rehearsal.plan, rehearsal.before[0]
    path = (STACKS, name, "move")
    if plan and plan.unloads_in and not plan.steps:
        yield Forecast((STACKS, name, "unload"), f"{name} unloads in {plan.unloads_in}.")
    if not rehearsal.orders.move:
        if rehearsal.orders.pace is not Pace.NORMAL:
            yield Forecast(path, f"{name} has a pace but no move, and will stay.", warning=True)
    elif plan is None:
        yield Forecast(path, f"{name} cannot move in this turn: {_why_held(head)}.", warning=True)
    else:
        way = (plan.start, *(step.to for step in plan.steps), *plan.later)
        figures = {"cost": plan.cost, "allowance": plan.allowance, "reaches": plan.end}
        text = " ".join(_march(staff, rehearsal, plan))
        is_odd = plan.barred is not None or rehearsal.orders.pace not in (Pace.NORMAL, plan.pace)
        yield Forecast(path, text, figures, warning=is_odd, way=way)


def _why_held(head: Unit) -> str:
    if head.aboard:
        return f"it starts aboard {head.aboard}, and can only advance once it is let out"
    if head.going is not Going.FREE:
        return f"it is {head.going}"
    return "it is stunned" if head.stunned else "it is locked in melee"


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
    """Where a move or an advance will show a concealed stack to an enemy that it knows of."""
    island, plan, advance = staff.island, rehearsal.plan, rehearsal.orders.advance
    masked = [unit for unit in rehearsal.before if unit.concealed]
    is_careful = plan is not None and plan.pace is Pace.ASSAULT
    steps = [("move", step.to, is_careful) for step in (plan.steps if plan else ())]
    steps += [("advance", advance, True)] if advance and advance not in staff.enemy else []
    for order, place, creeps in steps if masked else ():
        is_watched = not island.ground.sight(place).isdisjoint(staff.enemy)
        if is_watched and not (creeps and island.is_cover(place)):
            dummies = [unit.name for unit in masked if unit.kind is Kind.DUMMY]
            whose = "" if dummies == [rehearsal.name] else f"{listed(dummies)} "
            loss = f"{whose}will vanish" if dummies else "will lose concealment"
            text = f"{rehearsal.name} will be seen in {place}, and {loss} (TA-B10)."
            yield Forecast((STACKS, rehearsal.name, order), text, warning=bool(dummies))
            return


def _crowding(island: Island, rehearsals: Sequence[Rehearsal]) -> Iterator[Forecast]:
    for place in sorted({each.end for each in rehearsals}):
        there = [each for each in rehearsals if each.end == place]
        comers = [each.name for each in there if each.before[0].at != place]
        if comers and not island.has_room(unit for each in there for unit in each.after):
            text = f"{place} has no room for all of {listed(each.name for each in there)} (TA-G24)."
            yield Forecast((STACKS, comers[-1], "move"), text, warning=True)


def _advance(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    if not (goal := rehearsal.orders.advance):
        return
    island, theirs, head = staff.island, staff.enemy.get(goal, ()), rehearsal.after[0]
    text = f"{rehearsal.name} advances into {goal} ({ground_of(island, goal)})"
    attack = strength(island, rehearsal.after)
    defence = strength(island, (unit for unit in theirs if unit.is_infantry))
    is_wary = not rehearsal.orders.min_odds.are_met(attack, defence)
    if head.aboard or head.pinned:
        text = (
            f"{rehearsal.name} cannot advance: it will be {'pinned' if head.pinned else 'aboard'}"
        )
    elif defence:
        number = island.scenario.close_combat.kill_number(attack, defence)
        text += f", {attack:g} against {defence:g}: kill number {number}"
        text += f", but not alone at odds under {rehearsal.orders.min_odds}" if is_wary else ""
    elif theirs:
        text += ", to fight whatever is there"
    is_odd = is_wary or bool(head.aboard or head.pinned)
    yield Forecast((STACKS, rehearsal.name, "advance"), f"{text}.", warning=is_odd)


def _charge(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    sapper, orders, island = sapper_in(rehearsal.after), rehearsal.orders, staff.island
    if not sapper or not (orders.throw or orders.place):
        return
    blast, fire = Blast.ordered(island, sapper), island.scenario.fire
    path = (STACKS, rehearsal.name, "throw" if blast.thrown else "place")
    start = f"{sapper.name} {path[2]}s {counted(blast.charges, 'charge')} into {blast.target}"
    is_wired, theirs = blast.target in island.works.wire, staff.enemy.get(blast.target, ())
    if is_wired:
        firepower, modifiers = blast.strength(Against.WIRE)
        odds = _chance(island, firepower, modifiers, fire.clears_wire)
        text = f"{start}: {_column(island, firepower, modifiers)}. {odds:.0%} to clear the wire."
        yield Forecast(path, text, {"firepower": firepower, "odds": round(odds, 3)})
    if theirs or not is_wired:
        text, figures = _odds(island, *blast.strength(_chief_class(island, theirs)))
        risk = " The blast attacks its own hex too." if blast.thrown else ""
        yield Forecast(path, f"{start}: {text}{risk}", figures, warning=blast.thrown)


def _fire(staff: Staff, rehearsals: Sequence[Rehearsal]) -> Iterator[Forecast]:
    island, aims = staff.island, list[Aim]()
    for rehearsal in rehearsals:
        if target := rehearsal.orders.fire:
            phase = fires_in(rehearsal.before, staff.known.turn + 1)
            quarry = Quarry(target, staff.enemy.get(target, ()))
            tried = (
                targeting.aim(island, each, quarry, phase) for each in staff.batteries(rehearsal)
            )
            aims += filter(None, tried)
    friends = [unit for rehearsal in rehearsals for unit in rehearsal.after]
    for phase in sorted({made.shot.phase for made in aims}, reverse=True):
        for made in targeting.combine(island, [a for a in aims if a.shot.phase is phase], friends):
            shot, firers = made.shot, made.shot.firers
            if made.mark:
                text, figures = _shell(island, made, made.mark)
            else:
                against = _chief_class(island, made.quarry.units)
                cowers = not (shot.leader or firers[0].is_vehicle)
                text, figures = _odds(
                    island, *shots.small_arms(island, shot, against), cowers=cowers
                )
            start = f"{listed(unit.name for unit in firers)} on {shot.target}, in {phase}"
            doubt = _doubt(made, friends if phase is Phase.ADVANCING_FIRE else staff.known.ours)
            text, is_vain = f"{start}: {text} {doubt}".strip(), bool(doubt) or not figures["odds"]
            yield Forecast((STACKS, firers[0].stack, "fire"), text, figures, is_vain)


def _doubt(made: Aim, friends: Sequence[Unit]) -> str:
    if any(unit.at == made.shot.target for unit in friends):
        return "It will not fire there while our own men are in the way (TA-B13)."
    return "" if made.quarry.units else "Nobody is to be seen there."


def _chief_class(island: Island, units: Sequence[Unit]) -> Against:
    classes = {shots.class_of(island, unit) for unit in units}
    return next((each for each in Against if each in classes - {Against.UNSEEN}), Against.UNSEEN)


def _shell(island: Island, made: Aim, mark: Unit) -> tuple[str, dict[str, float]]:
    number, modifiers = ordnance.to_hit(island, made.shot, mark)
    hits = ordnance.chance_to_hit(island, made.shot, mark)
    firepower = ordnance.gun_of(island, made.shot).firepower
    terms = itemised(modifiers) or "no modifier"
    text = f"the gun needs {number} or less ({terms}). {hits:.0%} to hit"
    if mark.is_vehicle:
        struck = Strike.TURRET if mark.at in island.ground.ocean else Strike.HULL
        kills = shots.chance(min(11, ordnance.kill_number(island, made.shot, mark, struck) - 1))
        text += f" the {mark.type}, and a hit destroys it {kills:.0%} of the time."
    else:
        text += f", with {firepower} FP."
    return text, {
        "firepower": firepower,
        "modifier": shots.total(modifiers),
        "odds": round(hits, 3),
    }


def _odds(
    island: Island, firepower: float, modifiers: Modifiers, *, cowers: bool = False
) -> tuple[str, dict[str, float]]:
    some, telling = (
        _chance(island, firepower, modifiers, result, cowers=cowers)
        for result in (Result.PIN_CHECK, Result.CHECK)
    )
    text = f"{_column(island, firepower, modifiers)}. {some:.0%} for some effect, "
    text += f"{telling:.0%} for a morale check or worse."
    return text, {
        "firepower": firepower,
        "modifier": shots.total(modifiers),
        "odds": round(some, 3),
    }


def _column(island: Island, firepower: float, modifiers: Modifiers) -> str:
    column = island.scenario.fire.column(firepower)
    where = f"the {column[0]} column" if column else "off the table"
    return f"{firepower:g} FP, {where} ({itemised(modifiers) or 'no modifier'})"


def _chance(
    island: Island, firepower: float, modifiers: Modifiers, wanted: Result, *, cowers: bool = False
) -> float:
    fire = island.scenario.fire
    slack = fire.margin_for(wanted) + shots.total(modifiers)
    columns = ((fire.column(firepower, shift=cowers and a == b), a + b) for a, b in _THROWS)
    return sum(bool(column and roll + slack <= column[1]) for column, roll in columns) / len(
        _THROWS
    )
