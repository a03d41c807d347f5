"""Mistakes in orders, and what the rest will do if the enemy lies still."""

from collections.abc import Iterator

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.prose import listed
from pbem.games.samar.model.events import Hindered, Hindrance, Moved
from pbem.games.samar.model.orders import NO_SIGNAL, Answer, Move, SideOrders, Stragglers, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name, hex_named
from pbem.games.samar.model.state import Command, Ship, State, nearest
from pbem.games.samar.model.tables import Aircraft, Box
from pbem.games.samar.orders.wording import called, hexes
from pbem.games.samar.rules import air, movement, setup
from pbem.games.samar.rules.battle import Battle
from pbem.games.samar.rules.sequence import apply_orders
from pbem.games.samar.rules.view import Known


def check(roster: Roster, known: Known, orders: SideOrders) -> tuple[Problem, ...]:
    if known.end:
        return ()
    if known.round == 0:
        return tuple(setup.faults(roster, known.side, orders.set_up))
    return (
        *_air_orders_out_of_turn(known, orders),
        *_cannot_make_smoke(known, orders),
        *_problems(known, orders),
    )


def forecast(roster: Roster, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    if known.round == 0:
        yield from _starts(orders)
    elif not known.end:
        yield from _flights(roster, known, orders)
        yield from _voyages(roster, known, orders)


def _starts(orders: SideOrders) -> Iterator[Forecast]:
    for start in sorted(set(orders.set_up.values())):
        names = [name for name, place in orders.set_up.items() if place == start]
        yield Forecast((setup.SET_UP, names[0]), f"{start} will hold {listed(names)}.")


def _air_orders_out_of_turn(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for flight, target in orders.air.items():
        if target and not known.command.flights:
            text = f"{flight}: aircraft attack only before cycle 1. Wait for the next round."
            yield Problem(("air", flight), text, "SA-8")


def _cannot_make_smoke(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for section, signals in (("groups", orders.groups), ("ships", orders.ships)):
        for name, signal in signals.items():
            kinds = [ship.kind for ship in known.ours if name in (ship.name, ship.group)]
            if signal.smoke is Answer.YES and not any(kind.makes_smoke for kind in kinds):
                these = listed(dict.fromkeys(kind.plural for kind in kinds))
                text = f"{name}: {these} cannot make smoke. Have a destroyer make it for them."
                yield Problem((section, name, "smoke"), text, "SA-26")


def _problems(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for section, signals in (("groups", orders.groups), ("ships", orders.ships)):
        for name, signal in signals.items():
            before = known.command.signals.get(name)
            for key, move, was in (
                ("move", signal.move, before and before.move),
                ("after launch", signal.after_launch, before and before.after_launch),
            ):
                if move is None or move == was:
                    continue
                if move.do in (Verb.SCREEN, Verb.TOW) and move.object == name:
                    text = f"Nothing can {move.do} itself. Give {name} another to {move.do}."
                    yield Problem((section, name, key), text, "SA-B4")
                elif move.do is Verb.TOW and not _is_stopped(known, move.object):
                    text = f"A ship under way needs no tow. Have {name} screen {move.object}."
                    yield Problem((section, name, key), text, "SA-B12")
    yield from _screens_within_a_group(known, orders)


def _screens_within_a_group(known: Known, orders: SideOrders) -> Iterator[Problem]:
    """Blame whichever order is new, since those that stand must always pass."""
    for ship in known.ours:
        screen = Move(Verb.SCREEN, ship.name)
        if orders.groups[ship.group].move != screen or orders.ships[ship.name].move:
            continue
        text = f"{ship.name} needs a move of her own, or {ship.group} cannot screen her."
        if known.command.signals[ship.group].move != screen:
            yield Problem(("groups", ship.group, "move"), text, "SA-B4")
        elif known.command.has_own_move(ship):
            yield Problem(("ships", ship.name, "move"), text, "SA-B4")


def _is_stopped(known: Known, name: str | None) -> bool:
    return any(ship.name == name and ship.is_stopped for ship in known.ours)


def _flights(roster: Roster, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    flights = known.command.flights
    for flight, target in air.assign(known.ships, flights, orders.air) if flights else ():
        design = roster.design[target.name]
        text = f"{flight.name} ({flight.aircraft}) attacks {target.name}, flak {design.flak}."
        if flight.aircraft is Aircraft.ARMED and Box.HULL in design.armor:
            text += " Its bombs cannot pierce her hull (SA-11)."
        yield Forecast(("air", flight.name), text, {"target": target.name})


def _voyages(roster: Roster, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    battle = _simulate_moves(roster, known, orders)
    events = battle.journal.heard_by(known.side)
    moves = [event for event in events if isinstance(event, Moved)]
    command = battle.state.commands[known.side]
    voyages: dict[tuple[str, Hex, tuple[str, ...]], list[Ship]] = {}
    for ship in known.ours:
        steps = tuple(hex_name(move.end) for move in moves if ship.name in move.ships)
        under = ship.name if command.has_own_move(ship) else ship.group
        end = hex_named(steps[-1]) if steps else ship.at
        voyages.setdefault((under, end, steps), []).append(ship)
    for (_, end, track), ships in voyages.items():
        leader, names = ships[0], [ship.name for ship in ships]
        alone = len(ships) == 1 and leader.name in command.signals
        path = ("ships", leader.name) if alone else ("groups", leader.group)
        enemy = nearest(known.theirs, end)
        by_way = f" by {', '.join(track[:-1])}" if len(track) > 1 else ""
        way = f"to {track[-1]}{by_way}" if track else f"no move from {hex_name(end)}"
        gap = hexes(end.distance(enemy.at))
        text = f"{called(roster, names)}: {way}, {gap} from where {enemy.name} is now."
        passed = (hex_name(leader.at), *track) if track else ()
        yield Forecast(path, text, {"track": list(track)}, way=passed)
    for event in events:
        if isinstance(event, Hindered) and event.cause is Hindrance.LOST_MOVE:
            text = f"{event.ship} will lose a move in leaving her group (SA-B2)."
            yield Forecast(("ships", event.ship), text, warning=True)
    gone = (e for e in events if isinstance(e, Hindered) and e.cause is Hindrance.OBJECT_GONE)
    if idle := list(dict.fromkeys(event.ship for event in gone)):
        text = f"{called(roster, idle)} will flee, with no other ship to screen (SA-B4)."
        yield Forecast(("ships", idle[0]), text, warning=True)
    yield from _held_back(known, orders)
    yield from _after_launch_warnings(roster, known, command)


def _simulate_moves(roster: Roster, known: Known, orders: SideOrders) -> Battle:
    """Move copies of our ships by the real rules. Movement rolls no dice."""
    command, cycles = known.command.copy(), len(roster.scenario.cycles)
    apply_orders(command, orders)
    state = State([ship.copy() for ship in known.ships], {known.side: command}, known.round)
    battle = Battle(roster, state, Dice(b""), Journal())
    for cycle in [known.cycle + 1] if roster.by_cycle else range(1, cycles + 1):
        state.cycle = cycle
        movement.move_side(battle, known.side)
    return battle


def _held_back(known: Known, orders: SideOrders) -> Iterator[Forecast]:
    for name, signal in orders.groups.items():
        ships = [ship for ship in known.ours if ship.group == name]
        hulks = [ship.name for ship in ships if ship.is_stopped]
        if hulks and len(hulks) < len(ships) and signal.stragglers is Stragglers.WAIT:
            text = f"{name} will wait beside {listed(hulks)}, dead in the water (SA-B2)."
            yield Forecast(("groups", name, "stragglers"), text, warning=True)


def _after_launch_warnings(roster: Roster, known: Known, command: Command) -> Iterator[Forecast]:
    """Warn of ships that have no torpedoes ready, and so obey `after launch` at once."""
    turned: dict[tuple[Path, Move], list[str]] = {}
    for ship in known.ours:
        move = command.signal_for(ship).after_launch
        if move and roster.design[ship.name].torpedo and not ship.has_torpedoes:
            is_own = command.signals.get(ship.name, NO_SIGNAL).after_launch
            path = ("ships", ship.name) if is_own else ("groups", ship.group)
            turned.setdefault((path, move), []).append(ship.name)
    for (blamed, move), names in turned.items():
        text = f"With no torpedoes ready, {listed(names)} will {move} (SA-B4)."
        yield Forecast((*blamed, "after launch"), text, warning=True)
