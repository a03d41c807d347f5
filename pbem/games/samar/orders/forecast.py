"""What the orders will do if the enemy lies still."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Forecast
from pbem.engine.prose import counted, listed
from pbem.games.samar.model.events import Hindrance
from pbem.games.samar.model.orders import Move, SideOrders, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Command, Ship, nearest
from pbem.games.samar.model.tables import Aircraft, Box
from pbem.games.samar.orders.overrides import overrides
from pbem.games.samar.orders.rehearsal import Launching, Rehearsal, rehearse
from pbem.games.samar.orders.wording import called, hexes, times
from pbem.games.samar.rules import air, firing, helm, movement, setup
from pbem.games.samar.rules.view import Known


def forecast(roster: Roster, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    if known.round == 0:
        yield from _starts(orders)
    elif not known.end:
        rehearsal = rehearse(roster, known, orders)
        yield from _flights(roster, known, orders)
        yield from _voyages(roster, known, rehearsal)
        yield from _launches(roster, known, rehearsal)
        yield from _hindrances(roster, known, rehearsal)
        yield from overrides(roster, known, rehearsal)


def _starts(orders: SideOrders) -> Iterator[Forecast]:
    for start in sorted(set(orders.set_up.values())):
        names = [name for name, place in orders.set_up.items() if place == start]
        yield Forecast((setup.SET_UP, names[0]), f"{start} will hold {listed(names)}.")


def _flights(roster: Roster, known: Known, orders: SideOrders) -> Iterator[Forecast]:
    missions = air.assign(known.ships, known.command.flights, orders.air)
    enough, sent = roster.scenario.air.evasions_that_scatter, Counter[str]()
    for flight, target in missions:
        design = roster.design[target.name]
        text = f"{flight.name} ({flight.aircraft}) attacks {target.name}, flak {design.flak}."
        if flight.aircraft is Aircraft.ARMED and Box.HULL in design.armor:
            text += " Its bombs cannot pierce her hull (SA-11)."
        sent[target.name] += 1
        if sent[target.name] == enough and (others := air.consorts(known.ships, target)):
            ships = called(roster, [ship.name for ship in others])
            text += f" If she evades {times(enough)}, {ships} must evade too (SA-B15)."
        aim = air.flight_deck(known.ships).name, target.name
        yield Forecast(("air", flight.name), text, {"target": target.name}, aim=aim)


def _voyages(roster: Roster, known: Known, rehearsal: Rehearsal) -> Iterator[Forecast]:
    voyages: dict[tuple[str, tuple[Hex, ...], tuple[Hex, ...]], list[Ship]] = {}
    for ship in known.ours:
        under = ship.name if rehearsal.command.has_own_move(ship) else ship.group
        passed = (ship.at, *rehearsal.tracks[ship.name])
        voyages.setdefault((under, passed, _still_to_go(rehearsal, ship.name)), []).append(ship)
    played = roster.cycles_by(known.round, known.cycle)
    for (_, passed, later), ships in voyages.items():
        end, track = passed[-1], [hex_name(place) for place in passed[1:]]
        enemy = nearest(known.theirs, end)
        by_way = f" by {', '.join(track[:-1])}" if len(track) > 1 else ""
        idle = "dead in the water in" if all(s.is_stopped for s in ships) else "no move from"
        way = f"to {track[-1]}{by_way}" if track else f"{idle} {hex_name(end)}"
        gap, names = hexes(end.distance(enemy.at)), [ship.name for ship in ships]
        text = f"{called(roster, names)}: {way}, {gap} from where {enemy.name} is now."
        if turning := max(ship.cycles_still_turning(played) for ship in ships):
            text += f" Turning from torpedoes costs {counted(turning, 'more cycle')} (SA-B14)."
        if later:
            text += f" That leaves {hexes(len(later))} to {hex_name(later[-1])}."
        yield Forecast(
            _path_of(rehearsal.command, ships),
            text,
            {"track": track},
            way=tuple(map(hex_name, passed + later)) if track or later else (),
            stop=len(track) if later else None,
        )


def _still_to_go(rehearsal: Rehearsal, name: str) -> tuple[Hex, ...]:
    """The rest of the way, for a ship that will not yet have reached the hex that she makes for."""
    state = rehearsal.battle.state
    ship = next(ship for ship in state.ships if ship.name == name)
    move, way = movement.move_of(rehearsal.battle, ship), [ship.at]
    if move.do is not Verb.MAKE_FOR or ship.is_stopped:
        return ()
    enemies = [other for other in state.ships if other.side != ship.side]
    while (step := helm.choices(way[-1], move, 0, (), enemies)[0]) != way[-1]:
        way.append(step)
    return tuple(way[1:])


def _path_of(command: Command, ships: Sequence[Ship]) -> Path:
    is_alone = len(ships) == 1 and ships[0].name in command.signals
    return ("ships", ships[0].name) if is_alone else ("groups", ships[0].group)


def _launches(roster: Roster, known: Known, rehearsal: Rehearsal) -> Iterator[Forecast]:
    spreads: dict[tuple[str, Launching, Move | None], list[Ship]] = {}
    for ship in known.ours:
        if launch := rehearsal.launches.get(ship.name):
            then = rehearsal.command.signal_for(ship).after_launch
            spreads.setdefault((ship.group, launch, then), []).append(ship)
    for (_, launch, then), ships in spreads.items():
        names, at = called(roster, [ship.name for ship in ships]), hex_name(launch.at)
        text = f"{names}: torpedoes at {launch.target} from {at}{f', then {then}' if then else ''}."
        target = next(ship for ship in known.theirs if ship.name == launch.target)
        turned = [ship.name for ship in firing.made_to_turn(known.ships, target)]
        if turned and roster.scenario.fire.turn_away_cycles:
            text += f" {called(roster, turned)} must turn away (SA-B14)."
        yield Forecast(_path_of(rehearsal.command, ships), text, aim=(at, launch.target))


def _hindrances(roster: Roster, known: Known, rehearsal: Rehearsal) -> Iterator[Forecast]:
    command = rehearsal.command
    for name in rehearsal.hindered(Hindrance.LOST_MOVE):
        text = f"{name} will lose a move in leaving her group (SA-B2)."
        remedy = "To save it, give the group one move and have it wait for stragglers."
        yield Forecast(("ships", name), f"{text} {remedy}", warning=True)
    idle: dict[Path, list[str]] = {}
    for ship in known.ours:
        if ship.name in rehearsal.hindered(Hindrance.OBJECT_GONE):
            under = ("ships", ship.name) if command.has_own_move(ship) else ("groups", ship.group)
            idle.setdefault(under, []).append(ship.name)
    for path, names in idle.items():
        text = f"{called(roster, names)} will flee, with no other ship to screen (SA-B4)."
        yield Forecast(path, f"{text} Choose another move, or another to screen.", warning=True)
