"""The advance: one hex, and the only way into the enemy's (TA-B2, TA-B10)."""

from collections.abc import Callable, Sequence

from pbem.games.tarawa.model.events import Gait
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import paths
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Mobility, Step

_ANY_CLIMB = 99


def cost_of(island: Island, unit: Unit, end: str) -> Step | Barred:
    if end == unit.at:
        return Barred(Why.ALREADY_THERE, "TA-B2", end)
    if end not in island.ground.neighbours[unit.at]:
        return Barred(Why.NOT_ADJACENT, "TA-B2", end, unit.at)
    step = paths.step(island, Mobility(unit.side, climb=_ANY_CLIMB), unit.at, end)
    is_tiring = isinstance(step, Step) and step.cost >= island.scenario.movement.tiring_advance
    if is_tiring and island.is_cx(unit):
        return Barred(Why.TOO_TIRING, "TA-B2", end)
    return step


def advance(battle: Battle) -> None:
    melees = battle.melees()
    parties = [party for stack in battle.stacks() if (party := _party(battle, stack, melees))]
    parties = [party for party in parties if _meets_min_odds(battle, party, parties)]
    # Opponents who would change places fight in the Japanese hex.
    crossings = {(party[0].at, _goal(party)) for party in parties if party[0].side == US}
    for party in list(parties):
        if party[0].side == JAPAN and (_goal(party), party[0].at) in crossings:
            battle.hinder(party[0], Order.ADVANCE, Barred(Why.FORESTALLED, "TA-B12"))
            battle.attackers.update(party)
            parties.remove(party)
    for party in with_room(battle, parties, Order.ADVANCE, _goal):
        _enter(battle, party)
    for place in sorted(battle.melees()):
        for side in SIDES:
            battle.reveal(u for u in battle.state.units_in(place, side) if u.kind is Kind.DUMMY)
    battle.look()


def _goal(party: Sequence[Unit]) -> str:
    return party[0].orders.advance or party[0].at


def _party(battle: Battle, stack: list[Unit], melees: set[str]) -> list[Unit]:
    party: list[Unit] = []
    for unit in stack if stack[0].orders.advance and _goal(stack) != stack[0].at else ():
        states = {
            Why.BROKEN: unit.broken,
            Why.PINNED: unit.pinned,
            Why.CAUGHT: unit.caught,
            Why.STILL_ABOARD: unit.aboard,
            Why.LOCKED: unit.at in melees,
            Why.SERVING_A_GUN: unit.facing,
        }
        step = cost_of(battle.island, unit, _goal(stack))
        if state := next((name for name, holds in states.items() if holds), None):
            battle.excuse(unit, Order.ADVANCE, Barred(state, "TA-B2"))
        elif isinstance(step, Barred):
            battle.hinder(unit, Order.ADVANCE, step)
        else:
            party.append(unit)
    return party


def _meets_min_odds(battle: Battle, party: list[Unit], parties: list[list[Unit]]) -> bool:
    head, goal = party[0], _goal(party)
    theirs = [u for u in battle.picture(head.side).get(goal, ()) if u.is_infantry]
    ours = [u for each in parties if (each[0].side, _goal(each)) == (head.side, goal) for u in each]
    ours += [unit for unit in battle.state.units_in(goal, head.side) if unit.can_act]
    attack, defence = strength(battle.island, ours), strength(battle.island, theirs)
    if head.orders.min_odds.are_met(attack, defence):
        return True
    figures, wanted = (float(attack), float(defence)), head.orders.min_odds
    battle.hinder(
        head, Order.ADVANCE, Barred(Why.POOR_ODDS, "TA-B13", figures=figures, odds=wanted)
    )
    return False


def with_room(
    battle: Battle, parties: list[list[Unit]], order: Order, goal_of: Callable[[list[Unit]], str]
) -> list[list[Unit]]:
    """Turn back the last to come, until every hex has room for those who enter it."""
    going = list(parties)
    for party in reversed(going):
        side, goal = party[0].side, goal_of(party)
        leaving = {unit for each in going for unit in each}
        there = [unit for unit in battle.state.units_in(goal, side) if unit not in leaving]
        there += [
            u for each in going if (each[0].side, goal_of(each)) == (side, goal) for u in each
        ]
        if not battle.island.has_room(there):
            battle.hinder(party[0], order, Barred(Why.FULL, "TA-G24", goal))
            return with_room(battle, [each for each in going if each is not party], order, goal_of)
    return going


def _enter(battle: Battle, party: list[Unit]) -> None:
    island, head, goal = battle.island, party[0], _goal(party)
    step = cost_of(island, head, goal)
    is_tiring = isinstance(step, Step) and step.cost >= battle.scenario.movement.tiring_advance
    battle.relocate(party, goal, Gait.ADVANCE)
    battle.attackers.update(party)
    for unit in party:
        unit.exhausted = unit.exhausted or is_tiring
        unit.caught = goal in battle.state.works.wire
    is_attack = any(not u.hidden for u in battle.state.units_in(goal, enemy_of(head.side)))
    if not is_attack and not island.is_cover(goal) and battle.is_watched(head):
        battle.reveal(party)
