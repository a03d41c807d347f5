"""Spent units recover, and the optional oil and gas rules (AT-25, AT-26)."""

from pbem.games.atlantic.model.events import Refuelled
from pbem.games.atlantic.model.state import Navy, Unit
from pbem.games.atlantic.model.terms import Arm, Kind, Power
from pbem.games.atlantic.rules.turn import Turn

_FIRST_SERVED = (
    Kind.ESCORT,
    Kind.NAVAL_BOMBER,
    Kind.LAND_BOMBER,
    Kind.FIGHTER,
    Kind.CRUISER,
    Kind.CARRIER,
    Kind.BATTLESHIP,
    Kind.SUBMARINE,
    Kind.TRANSPORT,
)
_QUARTERS_FOR_A_SHIP, _QUARTERS_FOR_A_BIG_PLANE = 2, 4


def recover(turn: Turn, navy: Navy, oil_landed: int) -> None:
    fuel, options = turn.scenario.fuel, turn.scenario.options
    usable = oil_landed // fuel.oil_per_usable
    if navy.power is Power.COMMONWEALTH and options["gas"]:
        gas = navy.yards.gas + usable * fuel.gas_per_oil
        navy.yards.gas = max(fuel.least_gas, min(fuel.most_gas, gas))
    if navy.power is Power.COMMONWEALTH and options["oil"]:
        navy.yards.oil += usable
        _recover_with_oil(turn, navy)
        navy.yards.oil = min(fuel.most_oil_saved, navy.yards.oil)
        return
    navy.convoys.ready, navy.convoys.spent = navy.convoys.ready + navy.convoys.spent, 0
    for unit in navy.units:
        unit.spent = False


def _recover_with_oil(turn: Turn, navy: Navy) -> None:
    """The bill is rounded to the nearest oil, so a little can always be done for nothing."""
    per_oil, convoys = turn.scenario.fuel.quarters_per_oil, navy.convoys
    most = navy.yards.oil * per_oil + (per_oil - 1) // 2
    used = min(most, convoys.spent)
    convoys.ready, convoys.spent = convoys.ready + used, convoys.spent - used
    spent = [unit for unit in navy.units if unit.spent]
    spent.sort(key=lambda unit: _FIRST_SERVED.index(turn.theatre.rating(unit.name).kind))
    for unit in spent:
        if used + _oil_needed(turn, unit) <= most:
            used += _oil_needed(turn, unit)
            unit.spent = False
    bill = (used + per_oil // 2) // per_oil
    navy.yards.oil -= bill
    left = tuple(unit.name for unit in spent if unit.spent)
    turn.tell(navy.power, Refuelled(bill, left, convoys.spent))


def _oil_needed(turn: Turn, unit: Unit) -> int:
    rating = turn.theatre.rating(unit.name)
    is_slow = rating.turns > turn.scenario.fuel.quick_plane_turns
    is_big_plane = rating.kind.arm is Arm.AIRCRAFT and is_slow
    return _QUARTERS_FOR_A_BIG_PLANE if is_big_plane else _QUARTERS_FOR_A_SHIP
