"""The gunnery and torpedo impulses."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.games.samar.model.events import Cut, NerveTested, Salvo, TurnedAway
from pbem.games.samar.model.state import Fate, Ship, fleet
from pbem.games.samar.model.tables import GUNS, Box, Trait
from pbem.games.samar.rules import aiming, damage
from pbem.games.samar.rules.aiming import Shot
from pbem.games.samar.rules.battle import Battle


def fire_guns(battle: Battle) -> None:
    for shot in aiming.declare(battle, GUNS):
        _fire(battle, shot, [shot.target])


def launch_torpedoes(battle: Battle) -> None:
    shots = aiming.declare(battle, [Box.TORPEDO])
    in_the_way = [_in_the_way(battle, shot) for shot in shots]
    salvoes = [_fire(battle, *each) for each in zip(shots, in_the_way, strict=True)]
    for shot, salvo in zip(shots, salvoes, strict=True):
        shot.ship.loaded = False
        if Trait.TIMID in battle.roster.traits[shot.target.name] and shot.target.in_play:
            _test_nerve(battle, shot.target, salvo)
    _turn_away(battle, shots)


def made_to_turn(ships: Sequence[Ship], target: Ship) -> list[Ship]:
    """Hit or miss, the heavy ships in a heavy target's hex run before the torpedoes (SA-B14)."""
    near = (ship for ship in fleet(ships, target.side) if ship.at == target.at)
    return [s for s in near if target.kind.is_heavy and s.kind.is_heavy and not s.is_stopped]


def _turn_away(battle: Battle, shots: Sequence[Shot]) -> None:
    now, cycles = battle.cycles_so_far, battle.scenario.fire.turn_away_cycles
    for shot in (shot for shot in shots if cycles):
        exposed = made_to_turn(battle.state.ships, shot.target)
        ships = [ship for ship in exposed if ship.cycles_still_turning(now) < cycles]
        for ship in ships:
            ship.turning_away = (*(ship.turning_away or ()), now + cycles)
        if ships:
            names = tuple(ship.name for ship in ships)
            battle.announce(TurnedAway(battle.impulse, names, shot.ship.name))


def _in_the_way(battle: Battle, shot: Shot) -> list[Ship]:
    """At long range a Long Lance may find any enemy in the hex (SA-B8)."""
    if Cut.LONG_RANGE not in shot.cuts:
        return [shot.target]
    return [ship for ship in battle.state.fleet(shot.target.side) if ship.at == shot.target.at]


def _fire(battle: Battle, shot: Shot, in_the_way: Sequence[Ship]) -> Salvo:
    ship, weapon = shot.ship, shot.weapon
    kind = "torpedoes" if weapon is Box.TORPEDO else "guns"
    dice = battle.throw(shot.dice, shot.hit_on, kind, ship.name, weapon)
    hits = []
    for number in range(dice.successes):
        label = (ship.name, weapon, number)
        if len(in_the_way) == 1:
            hits.append(damage.strike(battle, in_the_way[0], weapon, label))
        else:
            struck, scatter = battle.dice.pick(in_the_way, "scatter", *label)
            hits.append(replace(damage.strike(battle, struck, weapon, label), scatter=scatter))
    salvo = Salvo(
        battle.impulse,
        ship.side,
        ship.name,
        weapon,
        shot.target.name,
        ship.at,
        shot.target.at,
        shot.cuts,
        dice,
        tuple(hits),
    )
    battle.announce(salvo)
    return salvo


def _test_nerve(battle: Battle, ship: Ship, salvo: Salvo) -> None:
    """Yamato may turn away from each ship's torpedoes, and never come back (SA-23)."""
    roll = battle.dice.one("nerve", salvo.ship).plus(-1 if salvo.hits else 0)
    roll = roll.needing(at_most=battle.scenario.fire.flees_up_to)
    if roll.success:
        ship.fate = Fate.FLED
    battle.announce(NerveTested(battle.impulse, ship.name, salvo.ship, roll))
