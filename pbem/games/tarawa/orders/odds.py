"""The odds of each ordered shot, charge and advance, from what the side knows (TA-F5)."""

from collections.abc import Iterator, Sequence
from itertools import product

from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import counted, listed
from pbem.games.tarawa.model.events import Against, Modifiers, Phase, Strike
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Odds
from pbem.games.tarawa.model.scenario import JAPAN, Kind
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.model.tables import Result
from pbem.games.tarawa.orders import fixes
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.orders.wording import ground_of, itemised
from pbem.games.tarawa.rules import ordnance, shots, targeting
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.demolition import Blast, sapper_in
from pbem.games.tarawa.rules.firing import fires_in
from pbem.games.tarawa.rules.targeting import Aim, Quarry

_THROWS = list(product(range(1, 7), repeat=2))


def of_advance(
    staff: Staff, rehearsal: Rehearsal, rehearsals: Sequence[Rehearsal]
) -> Iterator[Forecast]:
    if not (goal := rehearsal.orders.advance):
        return
    island, theirs, head = staff.island, staff.enemy.get(goal, ()), rehearsal.after[0]
    path = (STACKS, rehearsal.name, "advance")
    aim, cancel = (_post(rehearsal), goal), fixes.cancel(rehearsal.name, "advance")
    if head.aboard or head.pinned:
        state = "pinned" if head.pinned else "aboard"
        text = f"{rehearsal.name} cannot advance: it will be {state}. Cancel the advance."
        yield Forecast(path, text, warning=True, fix=cancel, is_void=True)
        return
    text = f"{rehearsal.name} advances into {goal} ({ground_of(island, goal)})"
    party = [each for each in rehearsals if (each.orders.advance or each.end) == goal]
    ours = [u for each in party for u in each.after if u.is_on_foot and not u.pinned]
    attack = strength(island, ours)
    defence = strength(island, (unit for unit in theirs if unit.is_infantry))
    is_wary = not rehearsal.orders.min_odds.are_met(attack, defence)
    if defence:
        others = [each.name for each in party if each is not rehearsal and each.after[0] in ours]
        text += f" with {listed(others)}" if others else ""
        text += f", {_kill_numbers(island, head.side, attack, defence)}"
        text += f", but not at odds under {rehearsal.orders.min_odds}" if is_wary else ""
    elif theirs:
        is_armour = all(unit.is_vehicle for unit in theirs)
        text += f", to fight {f'the {theirs[0].type}' if is_armour else 'whatever is there'}"
    text += ", if it is clear of the wire by then" if head.caught else ""
    dummies = [unit.name for unit in rehearsal.after if unit.kind is Kind.DUMMY and theirs]
    text += f". {listed(dummies)} will vanish" if dummies else ""
    remedy, fix = "", None
    if is_wary:
        remedy = " Send more men in, or accept any odds."
        fix = Fix("Attack at any odds", (STACKS, rehearsal.name, "min odds"), Odds.ANY.value)
    elif head.caught or dummies:
        remedy, fix = " Take that chance, or cancel the advance.", cancel
    yield Forecast(
        path, f"{text}.{remedy}", warning=bool(remedy), aim=aim, fix=fix, purpose="advance"
    )


def _post(rehearsal: Rehearsal) -> str:
    """What an attack is drawn from: the stack's counter, or the hex that it will have reached."""
    return rehearsal.name if rehearsal.end == rehearsal.before[0].at else rehearsal.end


def _kill_numbers(island: Island, side: str, attack: float, defence: float) -> str:
    table = island.scenario.close_combat
    extra = table.hand_to_hand * (side == JAPAN)
    ours = table.kill_number(attack, defence) + extra
    theirs = table.kill_number(defence, attack) + extra
    how = " hand to hand, with -1 to our roll" * (side == JAPAN)
    return f"{attack:g} against {defence:g}{how}: kill number {ours}, theirs {theirs}"


def of_charge(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    sapper, orders, island = sapper_in(rehearsal.after), rehearsal.orders, staff.island
    if orders.charges and not (orders.throw or orders.place):
        text = f"{rehearsal.name} has nowhere to throw or place its charges, and will keep them."
        text += " Choose a hex for them."
        fix = fixes.cancel(rehearsal.name, "charges")
        yield Forecast(fix.path, text, warning=True, fix=fix)
    if not sapper or not (orders.throw or orders.place):
        return
    blast, fire = Blast.ordered(island, sapper), island.scenario.fire
    path = (STACKS, rehearsal.name, "throw" if blast.thrown else "place")
    start = f"{sapper.name} {path[2]}s {counted(blast.charges, 'charge')} into {blast.target}"
    is_wired, theirs = blast.target in island.works.wire, staff.enemy.get(blast.target, ())
    aim = _post(rehearsal), blast.target
    if is_wired:
        firepower, modifiers = blast.strength(Against.WIRE)
        odds = chance_of(island, firepower, modifiers, fire.clears_wire)
        text = f"{start}: {_column(island, firepower, modifiers)}. {odds:.0%} to clear the wire."
        yield Forecast(path, text, {"firepower": firepower, "odds": round(odds, 3)}, aim=aim)
    if theirs or not is_wired:
        text, figures = _odds(island, *blast.strength(_chief_class(island, theirs)))
        text = (
            f"It also attacks whoever is in {blast.target}: {text}"
            if is_wired
            else f"{start}: {text}"
        )
        if not blast.thrown:
            yield Forecast(path, text, figures, aim=aim)
            return
        text += (
            f" The blast then strikes {sapper.name}'s own hex, as any does but one at empty wire "
            "(TA-B9). Place the charge instead, or choose another hex."
        )
        fix = fixes.cancel(rehearsal.name, "throw")
        yield Forecast(path, text, figures, warning=True, aim=aim, fix=fix)


def of_fire(staff: Staff, rehearsals: Sequence[Rehearsal]) -> Iterator[Forecast]:
    island, aims = staff.island, list[Aim]()
    posts = {rehearsal.name: _post(rehearsal) for rehearsal in rehearsals}
    for rehearsal in rehearsals:
        if target := rehearsal.orders.fire:
            phase = fires_in(rehearsal.before, staff.known.turn + 1)
            quarry = Quarry(target, staff.enemy.get(target, ()))
            tried = (
                targeting.aim(island, each, quarry, phase) for each in staff.batteries(rehearsal)
            )
            aims += filter(None, tried)
    for phase in sorted({made.shot.phase for made in aims}, reverse=True):
        has_moved = phase is Phase.ADVANCING_FIRE
        friends = [u for each in rehearsals for u in (each.after if has_moved else each.before)]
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
            doubt = _doubt(made, friends)
            text, is_vain = f"{start}: {text} {doubt}".strip(), bool(doubt) or not figures["odds"]
            text += " Choose another hex, or let it pick its target." * is_vain
            first, *others = dict.fromkeys(unit.stack for unit in firers)
            fix = fixes.cancel(first, "fire") if is_vain else None
            aim = posts[first], shot.target
            path, is_void = (STACKS, first, "fire"), _has_friends_in_the_way(made, friends)
            yield Forecast(path, text, figures, is_vain, aim=aim, fix=fix, is_void=is_void)
            for name in others:
                text = f"{name} fires on {shot.target} together with {first}."
                yield Forecast((STACKS, name, "fire"), text, aim=(posts[name], shot.target))


def _has_friends_in_the_way(made: Aim, friends: Sequence[Unit]) -> bool:
    return any(unit.at == made.shot.target for unit in friends)


def _doubt(made: Aim, friends: Sequence[Unit]) -> str:
    if _has_friends_in_the_way(made, friends):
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
        chance_of(island, firepower, modifiers, result, cowers=cowers)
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


def chance_of(
    island: Island, firepower: float, modifiers: Modifiers, wanted: Result, *, cowers: bool = False
) -> float:
    fire = island.scenario.fire
    slack = fire.margin_for(wanted) + shots.total(modifiers)
    columns = ((fire.column(firepower, shift=cowers and a == b), a + b) for a, b in _THROWS)
    return sum(bool(column and roll + slack <= column[1]) for column, roll in columns) / len(
        _THROWS
    )
