"""The last impulse of a round, the end of the battle, and who has won it."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.prose import counted
from pbem.engine.view import Outcome
from pbem.games.samar.model.events import BreakOffRolled, Exited, Hindrance, RestartTried
from pbem.games.samar.model.orders import Answer, Move, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import End, Engines, Fate, Ship, State
from pbem.games.samar.model.tables import ALLIES, JAPAN, SIDES, Box, Ending, Kind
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


def decide_whether_to_go_on(battle: Battle) -> None:
    """End the battle after the last round, or if Kurita breaks off (SA-35, SA-36, SA-G14)."""
    state, ending = battle.state, battle.scenario.ending
    if state.round >= ending.last_round:
        state.end = End.LAST_ROUND
    elif quits := break_off_up_to(ending, state.round):
        roll = battle.dice.one("break-off").needing(at_most=quits)
        battle.announce(BreakOffRolled(battle.impulse, roll))
        state.end = End.BREAK_OFF if roll.success else None


def score(roster: Roster, ships: Sequence[Ship]) -> dict[str, int]:
    points = dict.fromkeys(SIDES, 0)
    for ship in ships:
        points[enemy_of(ship.side)] += points_for(roster, ship)
    return points


def points_for(roster: Roster, ship: Ship) -> int:
    return roster.design[ship.name].points if ship.fate is Fate.SUNK else ship.hull_lost


def carriers_sunk(ships: Iterable[Ship]) -> int:
    return sum(ship.kind is Kind.CARRIER and ship.fate is Fate.SUNK for ship in ships)


def outcome(roster: Roster, state: State) -> Outcome | None:
    """Japan wins only with enough carriers sunk and the higher score (SA-B13)."""
    if state.end is None:
        return None
    points, sunk = score(roster, state.ships), carriers_sunk(state.ships)
    carriers = counted(sunk, "carrier")
    if sunk < roster.scenario.ending.carriers_to_sink:
        return Outcome((ALLIES,), f"for the loss of {carriers if sunk else 'no carrier'}")
    if points[JAPAN] > points[ALLIES]:
        return Outcome((JAPAN,), f"by sinking {carriers}")
    return Outcome((ALLIES,), f"on points, despite losing {carriers}")


def losses(roster: Roster, state: State) -> Iterator[tuple[str, str]]:
    return ((ship.side, ship.kind) for ship in state.ships if ship.fate is Fate.SUNK)
