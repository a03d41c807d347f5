"""Land battles, and who holds each island (SO-L3 to SO-L5)."""

from pbem.engine.pools import Pool
from pbem.engine.prose import listed
from pbem.games.solomons.model.events import Assault, LandBattle, Topic
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.state import Command, Island
from pbem.games.solomons.rules.turn import Turn


def fight_ashore(turn: Turn) -> None:
    for name in turn.theatre.sites:
        island = turn.state.islands[name]
        if island.is_contested:
            if not island.contested_for:
                _announce(turn, island, f"{{landed}} on {name}, which is now contested.")
                turn.alarms.append(f"a landing on {name}")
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
    for command in turn.commands:
        command.garrisons_seen[name] = turn.number, island.troops.get(ENEMY[command.side], 0)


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
        _announce(turn, island, f"{{took}} {name}.")
        turn.alarms.append(f"the capture of {name}")
        for command in turn.commands:
            command.garrisons_seen.pop(name, None)
        if loser:
            _abandon(turn, turn.state.commands[loser], name)
    elif was_contested:
        _announce(turn, island, f"{{held}} {name}, and the fighting there is over.")
        turn.alarms.append(f"the end of the fighting on {name}")


def _abandon(turn: Turn, command: Command, name: str) -> None:
    command.bases.pop(name, None)
    if overrun := command.based_at(name):
        for squadron in overrun:
            command.lose(squadron)
        text = f"We lose {listed(each.name for each in overrun)} on the ground at {name}."
        turn.signal(command.side, Topic.LOSS, text, "SO-G23")


def _announce(turn: Turn, island: Island, text: str) -> None:
    for side in SIDES:
        words = {"landed": "We land", "took": "The enemy takes", "held": "The enemy holds"}
        if side == island.holder:
            words = {"landed": "The enemy lands", "took": "We take", "held": "We hold"}
        if island.holder is None:
            words = {"landed": "Both sides land", "held": "Neither side holds"}
        turn.signal(side, Topic.ISLAND, text.format_map(words), "SO-L5")
