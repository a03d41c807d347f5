"""The computer player. It sees only its side's view."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import astuple

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer import gunnery
from pbem.games.tarawa.computer.assault import Assault
from pbem.games.tarawa.computer.defence import Defence
from pbem.games.tarawa.computer.deployment import Deployment
from pbem.games.tarawa.computer.infiltration import Infiltration
from pbem.games.tarawa.computer.landing import landing
from pbem.games.tarawa.computer.styles import NORMAL, Style
from pbem.games.tarawa.computer.tactics import Commander
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.orders.form import REBUILD, SHIPS, STACKS
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules.command import standing_orders


def advise(staff: Staff, rng: Random, style: Style = NORMAL) -> Orders:
    known = staff.known
    if (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        drawn = plain(Deployment(staff.island, rng, style.defending.layout).set_up())
        return {key: drawn[key] for key in ("set up", "facing", "hidden", "wire", "trenches")}
    if (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        placed = landing(staff, rng, style.attacking)
        return {"set up": placed.set_up, "aboard": placed.aboard}
    if known.stage is not Stage.BATTLE:
        return {}
    if known.side == US:
        assault = Assault(staff, style.attacking)
        orders = _written(assault, assault.orders())
        if staff.island.scenario.naval_gunfire.ships:
            orders[SHIPS] = gunnery.salvos(staff, rng, style.attacking, assault.scouted)
        return orders
    if not staff.island.scenario.defences.slip_range:
        defence = Defence(staff, rng, style.defending)
        return _written(defence, defence.orders())
    defence = Infiltration(staff, rng, style.defending)
    orders = _written(defence, defence.orders())
    return orders | {REBUILD: defence.rebuilt} if defence.rebuilt else orders


def _written(commander: Commander, given: Mapping[str, StackOrders]) -> Orders:
    return {STACKS: _changes(commander.staff, given), "self rally": commander.first_to_rally()}


def _changes(staff: Staff, given: Mapping[str, StackOrders]) -> Orders:
    """Only what differs from the form, as a player would write it."""
    keys, changes = StackOrders.__struct_encode_fields__, {}
    for name, orders in given.items():
        if orders != (standing := standing_orders(staff.units[name])):
            pairs = zip(keys, astuple(orders), astuple(standing), strict=True)
            changes[name] = {key: new for key, new, old in pairs if new != old}
    written: Orders = plain(changes)
    return written
