"""Squalls, and what they and smoke do to a line of fire (SA-28 to SA-33)."""

from enum import IntEnum
from functools import lru_cache

from pbem.engine.hexes import Hex
from pbem.engine.sight import sight_lines
from pbem.games.samar.model.events import SquallRolled
from pbem.games.samar.model.tables import Kind
from pbem.games.samar.rules.battle import Battle

_lines = lru_cache(maxsize=8192)(sight_lines)


class Sight(IntEnum):
    CLEAR = 0
    SMOKY = 1
    BLOCKED = 2


def roll_squalls(battle: Battle) -> None:
    """Once for each hex that holds a carrier (SA-32)."""
    rolled: set[Hex] = set()
    for ship in battle.state.ships:
        if ship.kind is Kind.CARRIER and ship.in_play and ship.at not in rolled:
            rolled.add(ship.at)
            roll = battle.dice.one("squall", ship.name)
            roll = roll.needing(at_least=battle.scenario.sea.squall_from)
            if roll.success:
                battle.squalls.add(ship.at)
            battle.announce(SquallRolled(battle.impulse, ship.at, roll))


def clear(battle: Battle) -> None:
    battle.smoke.clear()
    battle.squalls.clear()


def sight(battle: Battle, start: Hex, end: Hex) -> Sight:
    """Along a hexside, the clearer side counts (SA-G11)."""
    if start in battle.squalls or end in battle.squalls:
        return Sight.BLOCKED
    blocking, best = battle.scenario.fire.smoke_hexes_that_block, Sight.BLOCKED
    for between in _lines(start, end):
        smoky = len(battle.smoke.intersection(between))
        if smoky < blocking and battle.squalls.isdisjoint(between):
            if not (smoky or end in battle.smoke):
                return Sight.CLEAR
            best = Sight.SMOKY
    return best
