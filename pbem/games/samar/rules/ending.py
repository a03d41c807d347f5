"""The last impulse of a round, and Kurita's decision to go on or break off."""

from collections.abc import Iterable, Sequence

from pbem.games.samar.model.events import BreakOffRolled, Exited, Hindrance, RestartTried
from pbem.games.samar.model.orders import Answer, Move, Verb
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import End, Engines, Fate, Ship
from pbem.games.samar.model.tables import JAPAN, SIDES, Box, Ending
from pbem.games.samar.rules.battle import Battle
from pbem.games.samar.rules.movement import move_of


def restart_engines(battle: Battle) -> None:
    """Each ship that is dead in the water rolls to get under way (SA-B12)."""
    sea = battle.scenario.sea
    for ship in battle.state.ships:
        if ship.in_play and ship.engines is Engines.STOPPED:
            roll = battle.dice.one("restart", ship.name).needing(at_least=sea.restart_from)
            if roll.success:
                ship.engines = Engines.RUNNING
            elif roll.total <= sea.engines_lost_up_to:
                ship.engines = Engines.WRECKED
            battle.announce(RestartTried(battle.impulse, ship.name, roll, ship.engines))


def take_exits(battle: Battle) -> None:
    """Only the range counts: neither smoke nor squalls hide a ship that would leave (SA-31)."""
    fleets = {side: battle.state.fleet(side) for side in SIDES}
    for side, ships in fleets.items():
        for ship in ships:
            if battle.signal(ship).exit is not Answer.YES:
                continue
            ranges = (ship.at.distance(enemy.at) for enemy in fleets[enemy_of(side)])
            if any(each <= battle.scenario.sea.sighting for each in ranges):
                battle.note(ship, Hindrance.IN_SIGHT)
            elif ship.is_stopped and not _is_in_tow(battle, ship, ships):
                battle.note(ship, Hindrance.ADRIFT)
            else:
                ship.fate = Fate.EXITED
                battle.announce(Exited(battle.impulse, ship.name))


def _is_in_tow(battle: Battle, hulk: Ship, friends: Sequence[Ship]) -> bool:
    alongside = (ship for ship in friends if ship.at == hulk.at and not ship.is_stopped)
    return any(move_of(battle, ship) == Move(Verb.TOW, hulk.name) for ship in alongside)


def recover(battle: Battle) -> None:
    """Evasion ends with the round (SA-16), and empty tubes are reloaded (SA-B9)."""
    for ship in battle.state.ships:
        ship.evading = ship.silent_until = 0
        if ship.in_play and ship.reloads and ship.boxes[Box.TORPEDO] and not ship.loaded:
            ship.loaded, ship.reloads = True, ship.reloads - 1


def break_off_up_to(ending: Ending, round_number: int) -> int:
    rolls = ending.break_off_up_to
    return rolls[round_number - 1] if round_number <= len(rolls) else 0


def blows(ships: Iterable[Ship]) -> int:
    """1 for each heavy ship of Japan's that is holed, or 2 if she has sunk or fled (SA-B16)."""
    return sum(
        2 if ship.fate in (Fate.SUNK, Fate.FLED) else ship.hull_lost > 0
        for ship in ships
        if ship.side == JAPAN and ship.kind.is_heavy
    )


def shaken(ending: Ending, ships: Iterable[Ship], round_number: int) -> int:
    """What the blows so far take from Kurita's roll after that round (SA-B16)."""
    if round_number <= ending.steady_rounds:
        return 0
    taken = blows(ships)
    return sum(taken >= enough for enough in ending.shaken_by_blows)


def decide_whether_to_go_on(battle: Battle) -> None:
    """End the battle after the last round, or if Kurita breaks off (SA-35, SA-36, SA-G14)."""
    state, ending = battle.state, battle.scenario.ending
    if state.round >= ending.last_round:
        state.end = End.LAST_ROUND
    elif quits := break_off_up_to(ending, state.round):
        die = battle.dice.one("break-off").needing(at_most=quits)
        roll = die.plus(-shaken(ending, state.ships, state.round))
        battle.announce(BreakOffRolled(battle.impulse, roll))
        if roll.success:
            state.end = End.BREAK_OFF if die.success else End.LOST_NERVE
