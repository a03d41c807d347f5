"""The destroyers in the lagoon (TA-B14)."""

from collections.abc import Mapping

from pbem.games.tarawa.model.events import Shelled, Thwarted
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.orders import ShipOrders
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US
from pbem.games.tarawa.rules import morale
from pbem.games.tarawa.rules.battle import Battle


def shell(battle: Battle, orders: Mapping[str, ShipOrders]) -> None:
    for ship in battle.scenario.naval_gunfire.ships:
        if not (target := orders[ship].shell):
            continue
        if battle.state.units_in(target, US):
            barred = Barred(Why.FRIENDS_THERE, "TA-B14", target)
            battle.thwart(US, Thwarted(battle.phase, ship, Order.SHELL, barred))
        else:
            _salvo(battle, ship, target)
    battle.look()


def _salvo(battle: Battle, ship: str, target: str) -> None:
    """Neither cover nor concealment is any shield."""
    table, firepower = battle.scenario.fire, battle.scenario.naval_gunfire.firepower
    _, number = table.column(firepower) or (0, 0)
    roll = battle.roll("salvo", ship).needing(at_most=number)
    margin = number - roll.total
    told = Shelled(battle.phase, ship, target, firepower, roll, table.result(margin))
    battle.journal.tell(SIDES, told)
    there = battle.state.units_in(target, JAPAN)
    for unit in there:
        unit.desperate = unit.broken
    morale.suffer(battle, there, margin, blast=True)
