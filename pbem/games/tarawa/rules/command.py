"""Who takes orders from whom. A stack goes by the name of one of its units (TA-B13)."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from pbem.games.tarawa.model.orders import BLANK, Pace, StackOrders
from pbem.games.tarawa.model.state import Unit, stacks


def standing_orders(unit: Unit) -> StackOrders:
    """What the form holds for a unit: its stack's orders, or the name of the stack."""
    return unit.orders if unit.stack == unit.name else StackOrders(join=unit.stack)


def joins(unit: Unit, given: StackOrders) -> str | None:
    """The unit that this one will follow. Any order of its own takes it out of its stack."""
    stays = given.join == unit.stack != unit.name
    return None if stays and replace(given, join=None) != BLANK else given.join


def heads(units: Sequence[Unit], given: Mapping[str, StackOrders]) -> dict[str, str | None]:
    """The stack that each unit will be in, or None where units join one another in a ring."""
    follows = {unit.name: joins(unit, given[unit.name]) for unit in units}

    def head(name: str) -> str | None:
        for _ in follows:
            if not (ahead := follows[name]):
                return name
            name = ahead
        return None

    return {name: head(name) for name in follows}


def issue(units: Sequence[Unit], given: Mapping[str, StackOrders]) -> None:
    for unit, head in zip(units, heads(units, given).values(), strict=True):
        unit.stack = head or unit.name
        unit.orders = onward_from(unit.at, replace(given[unit.stack], join=None))


def onward_from(place: str, orders: StackOrders) -> StackOrders:
    """The same orders, for a stack that has reached this hex."""
    return replace(orders, move=tuple(dropwhile(place.__eq__, orders.move)))


def regroup(units: Sequence[Unit]) -> None:
    """Part of a stack that has lost touch with its head becomes a stack, with the same orders."""
    for name, members in stacks(units).items():
        parts: dict[tuple[str, str | None], list[Unit]] = {}
        for unit in members:
            parts.setdefault((unit.at, unit.aboard), []).append(unit)
        for part in parts.values():
            head = next((unit for unit in part if unit.name == name), part[0])
            for unit in part:
                unit.stack = head.name


def lapse(units: Sequence[Unit]) -> None:
    """Keep only the orders that outlast a turn."""
    for stack in stacks(units).values():
        orders = replace(stack[0].orders, pace=Pace.NORMAL, charges=None, face=None, slip=None)
        orders = replace(orders, fire=None, throw=None, place=None, advance=None, scout=None)
        for unit in stack:
            unit.orders = onward_from(unit.at, orders)
