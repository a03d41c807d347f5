"""The air attack that opens each round (SA-8 to SA-18)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pbem.games.samar.model.events import AirAttack, Evaded, Hit, Scattered
from pbem.games.samar.model.orders import NEAREST
from pbem.games.samar.model.scenario import SamarScenario
from pbem.games.samar.model.state import Flight, Ship, fleet
from pbem.games.samar.model.tables import ALLIES, JAPAN, Air, Aircraft, Box, Evasion, Kind
from pbem.games.samar.rules import damage
from pbem.games.samar.rules.battle import Battle


def flight_names(scenario: SamarScenario) -> list[str]:
    return [f"Flight {number}" for number in range(1, scenario.air.flights + 1)]


def muster(battle: Battle) -> None:
    """Roll the round's flights before its orders are written (SA-9, SA-F2)."""
    air, flights = battle.scenario.air, []
    for number, name in enumerate(flight_names(battle.scenario), 1):
        roll = battle.dice.one("make-up", number).total
        flights.append(Flight(name, air.make_up[roll - 1], roll))
    battle.state.commands[ALLIES].flights = tuple(flights)


def assign(
    ships: Sequence[Ship], flights: Sequence[Flight], ordered: Mapping[str, str | None]
) -> list[tuple[Flight, Ship]]:
    """A flight takes the nearest ship that answers to its order, and that the fewest others have.

    Those that are sent at a group or a kind choose before those that are sent at any ship.
    """
    places = {ship.at for ship in fleet(ships, ALLIES)}
    enemies = {ship.name: ship for ship in fleet(ships, JAPAN)}
    targets = {flight.name: ordered.get(flight.name) or NEAREST for flight in flights}

    def remoteness(ship: Ship) -> tuple[int, int]:
        return [*targets.values()].count(ship.name), min(map(ship.at.distance, places))

    for name, order in sorted(targets.items(), key=lambda each: each[1] == NEAREST):
        if order not in enemies:
            answering = (ship for ship in enemies.values() if ship.answers_to(order))
            targets[name] = min(answering, key=remoteness).name
    return [(flight, enemies[targets[flight.name]]) for flight in flights]


def flight_deck(ships: Sequence[Ship]) -> Ship:
    """The ship from which charts draw the flights. The rules give them no base."""
    return max(fleet(ships, ALLIES), key=lambda ship: ship.kind is Kind.CARRIER)


def attack(battle: Battle, ordered: Mapping[str, str | None]) -> None:
    command = battle.state.commands[ALLIES]
    missions = assign(battle.state.ships, command.flights, ordered)
    command.flights = ()
    runs = [(_attack_run(battle, flight, target), target) for flight, target in missions]
    evasions: Counter[str] = Counter()
    for run, target in runs:
        if run.steps_left and target.in_play and _evade(battle, run, target):
            evasions[target.name] += 1
            if evasions[target.name] == battle.scenario.air.evasions_that_scatter:
                _scatter(battle, target)


def _attack_run(battle: Battle, flight: Flight, target: Ship) -> AirAttack:
    """Flak, then bombs, which count as tertiary hits (SA-10, SA-11)."""
    air, hit_on = battle.scenario.air, battle.scenario.fire.hit_on
    flak = bombs = None
    hits: tuple[Hit, ...] = ()
    steps = air.steps
    guns = battle.roster.design[target.name].flak
    if guns and (target.in_play or air.sunk_ships_throw_flak):
        flak = battle.throw(guns, hit_on, "flak", flight.name)
        steps = max(0, steps - flak.successes)
    if steps and flight.aircraft is Aircraft.ARMED:
        bombs = battle.throw(air.bomb_dice[steps - 1], hit_on, "bombs", flight.name)
        hits = tuple(
            damage.strike(battle, target, Box.TERTIARY, (flight.name, number))
            for number in range(bombs.successes)
        )
    run = AirAttack(
        battle.impulse,
        flight.name,
        flight.aircraft,
        flight.roll,
        target.name,
        flak,
        steps,
        bombs,
        hits,
    )
    battle.announce(run)
    return run


def _evade(battle: Battle, run: AirAttack, target: Ship) -> bool:
    """Roll to make the target evade, and say whether she did (SA-12 to SA-15)."""
    air = battle.scenario.air
    modifier = evasion_modifier(air, run.aircraft, run.steps_left, target.kind)
    roll = battle.dice.one("evasion", run.flight).plus(modifier)
    roll = roll.needing(at_least=air.evasion[0].at_least)
    result = next((each for each in reversed(air.evasion) if roll.total >= each.at_least), None)
    if result:
        _swerve(target, result)
    battle.announce(Evaded(battle.impulse, run.flight, target.name, roll, result))
    return result is not None


def _scatter(battle: Battle, target: Ship) -> None:
    """The others in her hex take the mildest result (SA-B15)."""
    mildest, others = battle.scenario.air.evasion[0], consorts(battle.state.ships, target)
    for ship in others:
        _swerve(ship, mildest)
    if names := tuple(ship.name for ship in others):
        battle.announce(Scattered(battle.impulse, names, target.name, mildest))


def consorts(ships: Sequence[Ship], target: Ship) -> list[Ship]:
    return [s for s in fleet(ships, target.side) if s.at == target.at and s is not target]


def _swerve(ship: Ship, result: Evasion) -> None:
    """Her worst result holds (SA-G7)."""
    ship.evading = max(ship.evading, result.slowed)
    ship.silent_until = max(ship.silent_until, result.silent_until)


def evasion_modifier(air: Air, aircraft: Aircraft, steps_left: int, target: Kind) -> int:
    """For a flight that got through the flak, and so bombed if it was armed (SA-13 to SA-15)."""
    helps = [target is Kind.DESTROYER, aircraft is Aircraft.ARMED]
    hinders = [aircraft is Aircraft.FIGHTER, steps_left < air.steps, target is Kind.BATTLESHIP]
    return max(-air.modifier_limit, min(air.modifier_limit, sum(helps) - sum(hinders)))
