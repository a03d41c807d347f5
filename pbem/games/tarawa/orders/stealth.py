"""The check and forecast of a stack that scouts, slips away or lies in wait (TA-B15 to TA-B17)."""

from collections.abc import Iterator

from pbem.engine.orders.review import Forecast
from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.orders import fixes
from pbem.games.tarawa.orders.faults import Fault, Objection
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.orders.wording import ground_of
from pbem.games.tarawa.rules import infiltration, scouting


def fault(staff: Staff, rehearsal: Rehearsal) -> Fault | None:
    orders, head = rehearsal.orders, rehearsal.before[0]
    if not (orders.slip or orders.scout):
        return None
    order, rule = ("slip", "TA-B17") if orders.slip else ("scout", "TA-B16")
    for other in ("move", "fire", "throw", "place"):
        if getattr(orders, other):
            clash = Objection(f"it cannot both {order} and {other}", rule)
            return Fault(order, clash, "Keep one of them.", fixes.cancel(rehearsal.name, other))
    if head.at in staff.enemy:
        return Fault(order, Objection("it is locked in melee", "TA-B10"), "Leave it to fight.")
    if orders.slip:
        barred = infiltration.obstacle(staff.island, head.at, orders.slip, staff.enemy)
        return Fault(order, barred, "Choose free cover nearby.") if barred else None
    scout = scouting.best_scout(staff.island, rehearsal.before)
    if not (reach := scouting.reach(staff.island, scout)):
        return Fault(order, Objection("nobody in this stack can scout", rule), "Send a squad.")
    if head.aboard or staff.island.is_wading(head):
        return Fault(order, Objection("only men on foot ashore can scout", rule), "Land first.")
    barred = scouting.obstacle(staff.island, scout, orders.scout or head.at)
    return Fault(order, barred, f"Choose a hex in sight within {reach}.") if barred else None


def forecast(staff: Staff, rehearsal: Rehearsal) -> Iterator[Forecast]:
    name, orders, head = rehearsal.name, rehearsal.orders, rehearsal.before[0]
    if orders.scout:
        yield _scouting(staff, name, orders.scout)
    if end := orders.slip:
        where = "lies low in" if end == head.at else "slips unseen to"
        text = f"{name} {where} {end} ({ground_of(staff.island, end)})"
        if head.kind is not Kind.DUMMY:
            text += ", before anyone fires. It will not fire in this turn"
            text += ', and will be a "?"' * (not head.hidden or end != head.at)
        way = () if end == head.at else (head.at, end)
        yield Forecast((STACKS, name, "slip"), f"{text}.", way=way)


def _sniping(staff: Staff) -> str:
    sniper = staff.island.scenario.defences.sniper
    return "" if sniper is None else f", but cost the scout a morale check at {sniper:+}"


def _scouting(staff: Staff, name: str, target: str) -> Forecast:
    path, aim, seen = (STACKS, name, "scout"), (name, target), staff.enemy.get(target, ())
    text = f"{name} scouts {target} before anyone fires, and gives up its own offensive fire."
    if any(unit.concealed for unit in seen):
        text += " Men there will be seen and pinned, and have no bunker for the turn."
        return Forecast(
            path, f"{text} A dummy will vanish{_sniping(staff)}.", aim=aim, purpose="scout"
        )
    text += (
        ' There is no "?" there, so it can find only the hidden. Take that chance, or cancel it.'
    )
    return Forecast(
        path, text, warning=True, aim=aim, fix=fixes.cancel(name, "scout"), purpose="scout"
    )
