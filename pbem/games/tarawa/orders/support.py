"""The check and forecast of the ships' fire and of rebuilt dummies (TA-B14, TA-B18)."""

from collections.abc import Iterator, Sequence

from pbem.engine.orders.review import Fix, Forecast, Problem
from pbem.engine.prose import listed
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.tables import Result
from pbem.games.tarawa.orders import odds
from pbem.games.tarawa.orders.form import REBUILD, SHIPS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import infiltration


def _leave_it(dummy: str) -> Fix:
    return Fix("Do not rebuild it", (REBUILD, dummy), None)


def _sites(orders: SideOrders) -> list[tuple[str, str]]:
    return sorted((name, site) for name, site in orders.rebuild.items() if site)


def _cease_fire(ship: str) -> Fix:
    return Fix("Cancel the salvo", (SHIPS, ship, "shell"), None)


def faults(staff: Staff, orders: SideOrders) -> Iterator[Problem]:
    island, known = staff.island, staff.known
    for ship, given in orders.ships.items():
        if not (target := given.shell):
            continue
        is_seen = any(unit.at in island.ground.sight(target) for unit in known.ours)
        if target in island.ground.ocean or not is_seen:
            cause = f"{target} is ocean" if is_seen else f"none of our units can see {target}"
            text, fix = f"{ship}: {cause}. Choose a hex ashore that is in sight.", _cease_fire(ship)
            yield Problem(fix.path, text, "TA-B14", fix=fix)
    defences = island.scenario.defences
    for number, (name, site) in enumerate(_sites(orders)):
        if number >= defences.dummies_rebuilt:
            cause = (
                f"only {defences.dummies_rebuilt} can be rebuilt in a turn. Leave it for the next"
            )
        elif site not in infiltration.dummy_sites(island, known.ours, staff.enemy):
            cause = (
                f"it cannot be built in {site}. Choose jungle, a building or a trench that is free "
                f"of the enemy, within {defences.slip_range} hexes of unbroken men"
            )
        else:
            continue
        yield Problem((REBUILD, name), f"{name}: {cause}.", "TA-B18", fix=_leave_it(name))


def forecast(
    staff: Staff, orders: SideOrders, rehearsals: Sequence[Rehearsal]
) -> Iterator[Forecast]:
    for ship, given in orders.ships.items():
        if given.shell:
            yield _salvo(staff, ship, given.shell, rehearsals)
    if staff.enemy and (idle := [ship for ship, given in orders.ships.items() if not given.shell]):
        target = max(staff.enemy, key=lambda at: sum(not u.concealed for u in staff.enemy[at]))
        text = f"{listed(idle)} will not fire. Choose a hex to shell (TA-B14)."
        fix = Fix(f"Shell {target}", (SHIPS, idle[0], "shell"), target)
        yield Forecast(fix.path, text, warning=True, fix=fix)
    masked = [
        each.end for each in rehearsals if each.after[0].concealed and not each.after[0].hidden
    ]
    for name, site in _sites(orders):
        text, is_wasted = f"{name} is rebuilt in {site}, before anyone fires.", site in masked
        text += ' That hex will show a "?" anyway, so choose another.' * is_wasted
        undo = _leave_it(name) if is_wasted else None
        yield Forecast((REBUILD, name), text, warning=is_wasted, fix=undo)
        masked.append(site)


def _salvo(staff: Staff, ship: str, target: str, rehearsals: Sequence[Rehearsal]) -> Forecast:
    island, fix = staff.island, _cease_fire(ship)
    strength = island.scenario.naval_gunfire.firepower, ()
    checks, kills = (odds.chance_of(island, *strength, r) for r in (Result.CHECK, Result.CASUALTY))
    text = (
        f"{ship} shells {target} after all moves: {strength[0]} FP. "
        f"{checks:.0%} for a morale check or worse, {kills:.0%} for casualties outright."
    )
    if is_barred := any(each.end == target for each in rehearsals):
        text += " It will hold its fire while our own men are there. Choose another hex."
    figures = {"firepower": strength[0], "odds": round(checks, 3)}
    return Forecast(
        fix.path, text, figures, is_barred, aim=(ship, target), fix=fix if is_barred else None
    )
