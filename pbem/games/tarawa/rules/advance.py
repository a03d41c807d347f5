"""The advance: one hex, and the only way into the enemy's (TA-B2, TA-B10)."""

from collections.abc import Sequence

from pbem.games.tarawa.model.events import Gait
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules import paths
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.close_combat import strength
from pbem.games.tarawa.rules.paths import Barred, Mobility, Step

_ANY_CLIMB = 99


def cost_of(island: Island, unit: Unit, end: str) -> Step | Barred:
    if end == unit.at:
        return Barred(f"it will be in {end} already", "TA-B2")
    if end not in island.ground.neighbours[unit.at]:
        return Barred(f"{end} is not next to {unit.at}", "TA-B2")
    step = paths.step(island, Mobility(unit.side, climb=_ANY_CLIMB), unit.at, end)
    is_tiring = isinstance(step, Step) and step.cost >= island.scenario.movement.tiring_advance
    if is_tiring and island.is_cx(unit):
        return Barred(f"{end} is too hard a step for men who are CX", "TA-B2")
    return step


def advance(battle: Battle) -> None:
    melees = battle.melees()
    parties = [party for stack in battle.stacks() if (party := _party(battle, stack, melees))]
    parties = [party for party in parties if _meets_min_odds(battle, party, parties)]
    # Opponents who would change places fight in the Japanese hex.
    crossings = {(party[0].at, _goal(party)) for party in parties if party[0].side == US}
    for party in list(parties):
        if party[0].side == JAPAN and (_goal(party), party[0].at) in crossings:
            battle.hinder(party[0], "advance", "the enemy came on first", "TA-B12")
            battle.attackers.update(party)
            parties.remove(party)
    for party in _with_room(battle, parties):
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
            "broken": unit.broken,
            "pinned": unit.pinned,
            "caught in the wire": unit.caught,
            "still aboard": unit.aboard,
            "locked in melee": unit.at in melees,
            "serving its gun": unit.facing,
        }
        step = cost_of(battle.island, unit, _goal(stack))
        if state := next((name for name, holds in states.items() if holds), None):
            battle.excuse(unit, "advance", f"was {state}", "TA-B2")
        elif isinstance(step, Barred):
            battle.hinder(unit, "advance", *step)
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
    cause = f"odds of {attack:g} to {defence:g} were short of {head.orders.min_odds}"
    battle.hinder(head, "advance", cause, "TA-B13")
    return False


def _with_room(battle: Battle, parties: list[list[Unit]]) -> list[list[Unit]]:
    """Turn back the last to come, until every hex has room for those who enter it."""
    going = list(parties)
    for party in reversed(going):
        side, goal = party[0].side, _goal(party)
        leaving = {unit for each in going for unit in each}
        there = [unit for unit in battle.state.units_in(goal, side) if unit not in leaving]
        there += [u for each in going if (each[0].side, _goal(each)) == (side, goal) for u in each]
        if not battle.island.has_room(there):
            battle.hinder(party[0], "advance", f"{goal} was full", "TA-G24")
            return _with_room(battle, [each for each in going if each is not party])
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
