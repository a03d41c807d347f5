"""A state that might be true. Only the enemy's set-up, orders and flights are secret (SA-F1)."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from pbem.games.samar.computer.allies import AlliedStyle, Screen, allied_orders
from pbem.games.samar.computer.japan import JapaneseStyle, japanese_orders
from pbem.games.samar.model.events import SmokeLaid
from pbem.games.samar.model.orders import Answer, Signal
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Flight, Ship, State, groups, stacks
from pbem.games.samar.model.tables import ALLIES, SIDES, Kind
from pbem.games.samar.rules import air, setup
from pbem.games.samar.rules.sequence import apply_orders
from pbem.games.samar.rules.view import Known, SamarView, observe

_FACES = 6


def imagine(roster: Roster, views: Sequence[SamarView], rng: Random) -> State:
    known, enemy = views[-1].known, enemy_of(views[-1].side)
    seen = {ship.name: ship for ship in known.ships}
    ships = [seen[n].copy() if n in seen else setup.new_ship(roster, n) for n in roster.design]
    theirs = setup.first_command(roster, enemy)
    commands = {side: theirs if side == enemy else known.command.copy() for side in SIDES}
    state = State(ships, commands, known.round, known.cycle, known.initiative, known.end)
    if known.round == 0:
        setup.place(roster, ships, rng.choice(setup.legal_set_ups(roster, enemy)))
    elif not known.end:
        if (known.round, known.cycle) != (1, 0):
            _guess_orders(roster, state, views[-1], rng)
            theirs.detached = _guess_detached(state.fleet(enemy), rng)
        if enemy == ALLIES and known.cycle == 0:
            theirs.flights = _roll_flights(roster, rng)
    return state


def assumptions(roster: Roster, known: Known) -> str:
    if known.round == 0:
        return (
            "Every set-up that the enemy may choose is taken to be as likely. The set-up itself "
            "costs nothing, so the chances are for round 1, with the computer's orders for you."
        )
    if known.side != ALLIES and known.cycle == 0:
        return "Every ship is as the report shows her, and the enemy's flights are rolled afresh."
    return "Every ship is as the report shows her."


def _guess_orders(roster: Roster, state: State, view: SamarView, rng: Random) -> None:
    """Some that the computer might give, with smoke from just those ships that made it."""
    enemy = enemy_of(view.side)
    command, known = state.commands[enemy], observe(state, enemy)
    if enemy == ALLIES:
        chargers = rng.choice(((), (Kind.DESTROYER,)))
        screen = Screen((rng.randrange(3),), (rng.randrange(3),))
        style = AlliedStyle(far=screen, near=screen, close=screen, chargers=chargers)
        apply_orders(command, allied_orders(roster, known, style))
    else:
        hunt = JapaneseStyle(patience=rng.randrange(3), singles_out=rng.random() < 0.5)
        apply_orders(command, japanese_orders(roster, known, hunt))
    smoking = {name for laid in view.happened(SmokeLaid) for name in laid.ships}
    for name, ships in groups(known.ours).items():
        answers = {s.name: Answer.YES if s.name in smoking else Answer.NO for s in ships}
        usual = answers[ships[0].name]
        command.signals[name] = replace(command.signals[name], smoke=usual)
        command.signals |= {n: Signal(smoke=own) for n, own in answers.items() if own is not usual}


def _guess_detached(ships: Sequence[Ship], rng: Random) -> tuple[str, ...]:
    """A ship that shares a hex with faster ones of her group may have parted from them already."""
    laggards = [
        ship.name
        for stack in stacks(ships)
        for ship in stack
        if ship.speed < max(other.speed for other in stack)
    ]
    return tuple(sorted(name for name in laggards if rng.random() < 0.5))


def _roll_flights(roster: Roster, rng: Random) -> tuple[Flight, ...]:
    rolls = {name: rng.randint(1, _FACES) for name in air.flight_names(roster.scenario)}
    make_up = roster.scenario.air.make_up
    return tuple(Flight(name, make_up[roll - 1], roll) for name, roll in rolls.items())
