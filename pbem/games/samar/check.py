"""Mistakes in orders, and what the rest will do if the enemy lies still."""

from collections.abc import Iterator

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.review import Forecast, Problem, Review
from pbem.engine.prose import listed
from pbem.games.samar import air, movement, setup
from pbem.games.samar.battle import Battle
from pbem.games.samar.events import Hindered, Hindrance, Moved
from pbem.games.samar.orders import SideOrders, Stragglers, Verb
from pbem.games.samar.roster import Roster
from pbem.games.samar.scenario import Aircraft, Box
from pbem.games.samar.sea import hex_name
from pbem.games.samar.sequence import hoist
from pbem.games.samar.state import State, nearest, stacks
from pbem.games.samar.view import Known
from pbem.games.samar.wording import called, hexes


def check(roster: Roster, known: Known, orders: SideOrders) -> Review:
    if known.end:
        return Review()
    if known.round == 0:
        problems = tuple(setup.faults(roster, known.side, orders.set_up))
        return Review(problems, () if problems else tuple(_starts(orders)))
    if problems := tuple(_problems(known, orders)):
        return Review(problems)
    return Review((), (*_flights(roster, known, orders), *_voyages(roster, known, orders)))


def _starts(orders: SideOrders) -> Iterator[Forecast]:
    for start in sorted(set(orders.set_up.values())):
        names = [name for name, place in orders.set_up.items() if place == start]
        yield Forecast((setup.SET_UP, names[0]), f"{start} will hold {listed(names)}.")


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
    battle = _rehearse(roster, known, orders)
    events = battle.journal.heard_by(known.side)
    moves = [event for event in events if isinstance(event, Moved)]
    for stack in stacks(battle.state.fleet(known.side)):
        leader, names = stack[0], [ship.name for ship in stack]
        alone = leader.name in battle.state.commands[known.side].signals
        path = ("ships", leader.name) if alone else ("groups", leader.group)
        track = [hex_name(move.end) for move in moves if leader.name in move.ships]
        enemy = nearest(known.theirs, leader.at)
        by_way = f" by {', '.join(track[:-1])}" if len(track) > 1 else ""
        way = f"to {track[-1]}{by_way}" if track else f"no move from {hex_name(leader.at)}"
        gap = hexes(leader.at.distance(enemy.at))
        text = f"{called(roster, names)}: {way}, {gap} from where {enemy.name} is now."
        yield Forecast(path, text, {"track": track})
    for event in events:
        if isinstance(event, Hindered) and event.cause is Hindrance.LOST_MOVE:
            text = f"{event.ship} will lose a move in leaving her group (SA-B2)."
            yield Forecast(("ships", event.ship), text, warning=True)
    yield from _pointless(known, orders)


def _rehearse(roster: Roster, known: Known, orders: SideOrders) -> Battle:
    """Move copies of our ships by the real rules. Movement rolls no dice."""
    command, cycles = known.command.copy(), len(roster.scenario.cycles)
    hoist(command, orders)
    state = State([ship.copy() for ship in known.ships], {known.side: command}, known.round)
    battle = Battle(roster, state, Dice(b""), Journal())
    for cycle in [known.cycle + 1] if roster.by_cycle else range(1, cycles + 1):
        state.cycle = cycle
        movement.move_side(battle, known.side)
    return battle


def _pointless(known: Known, orders: SideOrders) -> Iterator[Forecast]:
    for name, signal in orders.groups.items():
        ships = [ship for ship in known.ours if ship.group == name]
        hulks = [ship.name for ship in ships if ship.is_stopped]
        if hulks and len(hulks) < len(ships) and signal.stragglers is Stragglers.WAIT:
            text = f"{name} will wait beside {listed(hulks)}, dead in the water (SA-B2)."
            yield Forecast(("groups", name, "stragglers"), text, warning=True)
        if signal.after_launch and not any(ship.has_torpedoes for ship in ships):
            text = f"{name} has no torpedoes ready, so it will {signal.after_launch} (SA-B4)."
            yield Forecast(("groups", name, "after launch"), text, warning=True)
