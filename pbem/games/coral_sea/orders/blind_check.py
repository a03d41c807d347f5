"""What is wrong with a blind game's targets and searches, and what sound ones will do."""

from collections.abc import Iterator

from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Fix, Forecast, Problem
from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.model.orders import STAY, area_named
from pbem.games.coral_sea.model.reports import needed_to_find, or_empty, sightings_in
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce
from pbem.games.coral_sea.orders.blind_form import targets_of
from pbem.games.coral_sea.orders.wording import clock, cost_of_a_wasted_strike, the, within
from pbem.games.coral_sea.rules.plan import Plan, destination, scouts_needed

_FACES = 6


def target_and_search_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    if why := _why_not_the_target(plan, force):
        path = ("forces", force.name, "target")
        yield Problem(path, why, "CS-77", fix=Fix("Cancel the target", path, None))
    yield from _search_problems(plan, force)


def bomber_problems(plan: Plan) -> Iterator[Problem]:
    for unit in plan.known.own_air:
        yield from _bomber_problems(plan, unit)


def _why_not_the_target(plan: Plan, force: OwnForce) -> str:
    if not (target := area_named(force.orders.target)):
        return ""
    if force.role is not Role.REAL:
        return f"{force.name} has no ships, so it cannot attack. Cancel its target."
    if not force.at_sea:
        return f"{force.name} is in port, and strikes come before sailing. Strike next phase."
    if target not in (reach := targets_of(plan.theatre, force)):
        why = "strikes before it sails" if force.air else "has no aircraft"
        return (
            f"{force.name} {why}, so it cannot reach {target} from {force.place}. "
            f"Choose {listed(reach, 'or')}."
        )
    return ""


def _search_problems(plan: Plan, force: OwnForce) -> Iterator[Problem]:
    areas, end = list(or_empty(force.orders.search)), destination(force)
    if not areas:
        return
    path, name = ("forces", force.name, "search"), force.name
    spare = max(0, len(force.air) - bool(area_named(force.orders.target)))
    cancel = Fix("Cancel the search", path, [])
    if not force.air:
        text = f"{name} has no aircraft to search with. Cancel the search."
        yield Problem(path, text, "CS-73", fix=cancel)
    elif end is None:
        text = f"{name} stays in port, so it cannot search. Give it a route to sail first."
        yield Problem(path, text, "CS-73", fix=cancel)
    elif force.orders.then.port:
        text = f"{name} returns to port before the searches. Keep it on station, or cancel them."
        stay = Fix("Stay on station", ("forces", name, "then"), {"do": STAY, "with": None})
        can_stay = plan.goes_on_standby(force) and end in plan.theatre.scoring_areas
        yield Problem(path, text, "CS-73", fix=stay if can_stay else cancel)
    elif far := [area for area in areas if area not in plan.theatre.in_carrier_range(end)]:
        text = f"{name} searches from {end}, and cannot reach {listed(far)}. Search nearer."
        near = [area for area in areas if area not in far]
        yield Problem(path, text, "CS-73", fix=Fix(f"Do not search {listed(far)}", path, near))
    elif scouts_needed(plan.theatre, force) > spare:
        most = spare * plan.theatre.blind.areas_to_a_scout
        text = f"{name} has aircraft to spare for {counted(most, 'area')}. Search fewer."
        yield Problem(path, text, "CS-73", fix=Fix("Search fewer areas", path, areas[:most]))


def _bomber_problems(plan: Plan, unit: AirUnit) -> Iterator[Problem]:
    theatre, orders = plan.theatre, plan.air[unit.name]
    for order, area in (
        ("search", area_named(orders.search)),
        ("target", area_named(orders.target)),
    ):
        path = ("air", unit.name, order)
        if area and not theatre.reaches(unit, area):
            text = (
                f"{unit.name} has a range of {unit.counter.range} hexes, and {area} is "
                f"{theatre.distance(unit, area)} away. Choose a nearer area."
            )
            yield Problem(path, text, "CS-19", fix=Fix(f"Cancel the {order}", path, None))
        elif area and order == "target" and not plan.can_fly(unit):
            fix = Fix(f"Replace {unit.name}", ("replace",), [*plan.orders.replace, unit.name])
            yield Problem(path, f"{unit.name} is destroyed. Replace it first.", "CS-41", fix=fix)


def morning(plan: Plan, force: OwnForce) -> Iterator[Forecast]:
    if not (target := area_named(force.orders.target)):
        return
    path, name = ("forces", force.name), force.name
    flying = len(force.air) - scouts_needed(plan.theatre, force)
    text = f"{name} attacks in {the(target)}"
    if force.air:
        bombers = max(1, flying - force.orders.fighters)
        escorts = counted(flying - bombers, "escort")
        text = f"{name} strikes {the(target)} with {counted(bombers, 'bomber')} and {escorts}"
    yield Forecast(path, f"{text}, {_chance(plan, target)}.", aim=(name, target))
    yield from _wasted(plan, (*path, "target"), target, None)
    if force.air and plan.theatre.scenario.combat.carriers_rearm:
        cover = counted((len(force.air) + 1) // 2, "fighter")
        bonus = plan.theatre.blind.bombing_a_force_that_rearms
        bombed = f", and it would be bombed at {bonus:+}" * bool(bonus)
        yield Forecast(path, f"That leaves {name} with {cover} if it is struck{bombed} (CS-77).")
    if force.air and (waste := cost_of_a_wasted_strike(plan.theatre, "nothing")):
        yield Forecast(path, waste)


def _chance(plan: Plan, area: str) -> str:
    known, table = plan.known, plan.theatre.blind
    sightings = sightings_in(known.reports, known.phase, area)
    needed = needed_to_find(table, sightings, in_weather=area in or_empty(known.weather))
    faces = min(_FACES, max(0, _FACES + 1 - needed))
    lead = (
        f"on the report of {clock(sightings[0].hour)}" if sightings else "with no report to go on"
    )
    finds = "will find" if faces == _FACES else f"has {faces} in {_FACES} to find"
    return f"{lead}, and {finds} an enemy that is there"


def evening(plan: Plan, force: OwnForce) -> Iterator[Forecast]:
    path, end, known = ("forces", force.name), destination(force), plan.known
    is_last = known.phase == plan.theatre.scenario.phases
    areas = or_empty(force.orders.search)
    if end is None or force.orders.then.port:
        return
    if areas and is_last:
        text = f"{force.name} keeps aircraft back to search, but the game ends first (CS-73)."
        fix = Fix("Cancel the search", (*path, "search"), [])
        yield Forecast((*path, "search"), f"{text} Cancel the search.", warning=True, fix=fix)
    elif areas:
        for area in areas:
            text = f"{force.name} then searches {_searched(plan, area)}."
            start = end if force.orders.sail else force.name
            yield Forecast(path, text, aim=(start, area), purpose="search")
            yield from _wasted(plan, (*path, "search"), area, [a for a in areas if a != area])
    elif force.air and not is_last:
        text = f"{force.name} searches nowhere, so it may have nothing to strike at (CS-73)."
        yield Forecast(path, text)


def _searched(plan: Plan, area: str) -> str:
    return the(area) + ", in thick weather" * (area in or_empty(plan.known.weather))


def _wasted(plan: Plan, path: Path, area: str, instead: list[str] | None) -> Iterator[Forecast]:
    """Searches and strikes find only ships on station, and only a scoring area can have any."""
    if area not in plan.theatre.scoring_areas:
        text = f"{path[1]} will find nothing {within(area)}, where no ship can stay (CS-16)."
        fix = Fix(f"Do not {path[-1]} {area}", path, instead)
        yield Forecast(path, f"{text} Choose a scoring area.", warning=True, fix=fix)


def _bombers_search(plan: Plan, unit: AirUnit, area: str) -> str:
    table, text = plan.theatre.blind, f"{unit.name} searches {_searched(plan, area)}"
    is_hidden = table.others_find_on - table.weather_modifier > _FACES
    if is_hidden and area in or_empty(plan.known.weather):
        return f"{text}, and can see nothing there (CS-76)."
    return f"{text}."


def land_air_and_radio(plan: Plan) -> Iterator[Forecast]:
    for unit in (unit for unit in plan.known.own_air if plan.can_fly(unit)):
        orders, path = plan.air[unit.name], ("air", unit.name)
        if target := area_named(orders.target):
            text = f"{unit.name} strikes {the(target)}, {_chance(plan, target)}."
            yield Forecast(path, text, aim=(unit.base, target))
            yield from _wasted(plan, (*path, "target"), target, None)
        elif area := area_named(orders.search):
            text = _bombers_search(plan, unit, area)
            yield Forecast(path, text, aim=(unit.base, area), purpose="search")
            yield from _wasted(plan, (*path, "search"), area, None)
    if area := plan.orders.radio_deception or "":
        yield _deception(plan, area)


def _deception(plan: Plan, area: str) -> Forecast:
    path, text = ("radio deception",), f"False carrier signals come from {the(area)}"
    staying = (f for f in plan.forces if f.has_carrier and not f.orders.then.port)
    if area not in plan.theatre.scoring_areas:
        text += ", where no carrier can stay, so the enemy will know them to be false"
    elif any(destination(force) == area for force in staying):
        text += ", where your carriers really are"
    else:
        return Forecast(path, f"{text}.", aim=(area, area), purpose="radio")
    text += " (CS-80). Send them from another area."
    fix = Fix("Cancel the deception", path, None)
    return Forecast(path, text, warning=True, aim=(area, area), fix=fix, purpose="radio")
