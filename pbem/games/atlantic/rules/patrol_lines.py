"""Submarines that stay on station, and how the Allies locate them (AT-108 to AT-111)."""

from collections import defaultdict

from pbem.games.atlantic.model.events import LineLocated
from pbem.games.atlantic.model.orders import ForceOrders
from pbem.games.atlantic.model.scenario import AtlanticScenario
from pbem.games.atlantic.model.terms import DIE, Alliance
from pbem.games.atlantic.rules.turn import Turn


def forming(turn: Turn) -> dict[str, list[str]]:
    """The boats of both powers that will stay in each area, having left port in this turn."""
    lines = defaultdict(list)
    for navy in turn.state.of(Alliance.AXIS):
        for force, orders in navy.orders.forces.items():
            for boat in navy.units_of(force) if orders.then.stays else ():
                if boat.at_sea and lies_in_wait(turn, boat.name, orders):
                    lines[boat.place].append(boat.name)
    return dict(sorted(lines.items()))


def line_box(scenario: AtlanticScenario, boats: int) -> int:
    """A longer line sweeps more sea (AT-109)."""
    return min(scenario.search.highest_box, 1 + boats)


def pack_columns(scenario: AtlanticScenario, boats: int) -> int:
    """What so many boats of one line add to their attack on a convoy (AT-110)."""
    lines = scenario.patrol_lines
    return max(0, boats - 1) * lines.columns_per_boat if lines else 0


def lies_in_wait(turn: Turn, boat: str, orders: ForceOrders) -> bool:
    """A boat that is to form a line keeps its torpedoes for it, and stays hidden (AT-109)."""
    may_stay = turn.theatre.forms_lines(orders.arm) and boat not in turn.in_line
    return may_stay and orders.then.stays and bool(orders.patrol)


def fix_number(scenario: AtlanticScenario, turn: int, boats: int) -> int:
    """The highest die on which the signals of so many boats give their line away."""
    if not (finding := scenario.direction_finding):
        return 0
    return boats * finding.per_boat * (2 if turn >= finding.doubled_from_turn else 1)


def locate(turn: Turn, lines: dict[str, list[str]]) -> None:
    """The Allies hear of no failure, which would tell them as much, and the Axis hears nothing."""
    if not (turn.scenario.direction_finding and turn.theatre.fog):
        return
    fixes = {}
    for area, boats in lines.items():
        roll = turn.dice.roll("direction finding", area, sides=DIE)
        roll = roll.needing(at_most=fix_number(turn.scenario, turn.number, len(boats)))
        if roll.success:
            fixes[area] = len(boats)
            turn.tell(Alliance.ALLIES, LineLocated(area, len(boats), roll))
    turn.state.fixes = fixes
