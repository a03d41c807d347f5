"""The computer player. It sees only its side's view."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import astuple

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer.assault import Assault
from pbem.games.tarawa.computer.defence import Defence
from pbem.games.tarawa.computer.deployment import Deployment
from pbem.games.tarawa.computer.landing import landing
from pbem.games.tarawa.computer.styles import NORMAL, Style
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.orders.form import STACKS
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
    commander = (
        Assault(staff, style.attacking)
        if known.side == US
        else Defence(staff, rng, style.defending)
    )
    return {STACKS: _changes(staff, commander.orders()), "self rally": commander.first_to_rally()}


def _changes(staff: Staff, given: Mapping[str, StackOrders]) -> Orders:
    """Only what differs from the form, as a player would write it."""
    keys, changes = StackOrders.__struct_encode_fields__, {}
    for name, orders in given.items():
        if orders != (standing := standing_orders(staff.units[name])):
            pairs = zip(keys, astuple(orders), astuple(standing), strict=True)
            changes[name] = {key: new for key, new, old in pairs if new != old}
    written: Orders = plain(changes)
    return written
