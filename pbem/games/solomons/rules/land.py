"""Land battles, and who holds each island (SO-L3 to SO-L5)."""

from pbem.engine.pools import Pool
from pbem.games.solomons.model.events import Assault, LandBattle
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.signals import Cause, Change, IslandChanged, Overrun, Surrendered
from pbem.games.solomons.model.state import Command, Island
from pbem.games.solomons.rules.stops import note_island
from pbem.games.solomons.rules.turn import Turn


def fight_ashore(turn: Turn) -> None:
    for name in turn.theatre.sites:
        island = turn.state.islands[name]
        if island.is_contested:
            if not island.contested_for:
                turn.announce(IslandChanged(turn.number, name, Change.CONTESTED, island.holder))
                note_island(turn, Cause.LANDING, name, needs_orders=True)
            island.contested_for += 1
            _battle(turn, name, island)
    settle_control(turn)


def settle_control(turn: Turn, spared: str = "") -> None:
    """A forecast spares the enemy's islands, since it cannot know whether they are defended."""
    for name in turn.theatre.sites:
        island = turn.state.islands[name]
        if not island.is_contested and island.holder != spared:
            _settle(turn, name, island)


def _battle(turn: Turn, name: str, island: Island) -> None:
    assaults = {command.side: _assault(turn, command, name, island) for command in turn.commands}
    turn.journal.tell(SIDES, LandBattle(turn.number, name, assaults))
    for side, assault in assaults.items():
        island.reinforce(ENEMY[side], -assault.pool.successes)
    _overrun_the_weaker(turn, name, island)
    for command in turn.commands:
        command.garrisons_seen[name] = turn.number, island.troops.get(ENEMY[command.side], 0)


def _overrun_the_weaker(turn: Turn, name: str, island: Island) -> None:
    """A side holds on in any turn in which it has landed troops (SO-L6)."""
    odds = turn.scenario.land.overrun_at
    if odds and island.is_contested:
        side = min(SIDES, key=island.troops.__getitem__)
        if island.troops[ENEMY[side]] >= odds * island.troops[side] and not turn.landed[side, name]:
            turn.announce(Surrendered(turn.number, name, side, island.troops.pop(side)))


def _assault(turn: Turn, command: Command, name: str, island: Island) -> Assault:
    values, side, troops = turn.scenario.land, command.side, island.troops[command.side]
    offshore = turn.surface_forces(command, turn.theatre.island_hexes[name])
    # Support is public, so ships in port, which are secret, give none (SO-F2).
    at_sea = (force for force in offshore if not turn.in_port(command, force))
    kinds = (turn.theatre.card(ship).kind for force in at_sea for ship in force.ships)
    support = sum(values.support.get(kind, 0) for kind in kinds) + turn.air_support[side, name]
    support = min(support, values.most_support)
    dice = -(-troops // values.troops_a_die) + (island.holder == side) + support
    roll = turn.dice.roll("land battle", name, side, dice=dice)
    return Assault(troops, support, Pool.of(roll, needed=1, scores_from=6))


def _settle(turn: Turn, name: str, island: Island) -> None:
    """The only side with troops holds the island, and keeps it after they leave."""
    was_contested, island.contested_for = island.contested_for, 0
    victor, loser = next(iter(island.troops), island.holder), island.holder
    if victor != loser:
        island.holder = victor
        turn.announce(IslandChanged(turn.number, name, Change.TAKEN, victor))
        note_island(turn, Cause.CAPTURE, name, needs_orders=bool(loser or was_contested))
        for command in turn.commands:
            command.garrisons_seen.pop(name, None)
        if loser:
            _abandon(turn, turn.state.commands[loser], name)
    elif was_contested:
        turn.announce(IslandChanged(turn.number, name, Change.HELD, victor))
        note_island(turn, Cause.FIGHTING_OVER, name)


def _abandon(turn: Turn, command: Command, name: str) -> None:
    command.bases.pop(name, None)
    if overrun := command.based_at(name):
        for squadron in overrun:
            command.lose(squadron)
        turn.log(command, Overrun(turn.number, name, tuple(each.name for each in overrun)))
