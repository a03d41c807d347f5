"""Mistakes in orders, each with its remedy."""

from collections.abc import Iterator, Mapping

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import capitalised, listed
from pbem.games.samar.model.orders import NO_SIGNAL, Answer, Move, SideOrders, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.view import Known


def check(roster: Roster, known: Known, orders: SideOrders) -> tuple[Problem, ...]:
    if known.end:
        return ()
    if known.round == 0:
        return tuple(_set_up_faults(roster, known, orders.set_up))
    return (
        *_air_orders_out_of_turn(known, orders),
        *_cannot_make_smoke(known, orders),
        *_impossible_moves(known, orders),
        *_screens_within_a_group(known, orders),
    )


def _set_up_faults(roster: Roster, known: Known, set_up: Mapping[str, str]) -> Iterator[Problem]:
    faults = list(setup.faults(roster, known.side, set_up))
    for fault in faults:
        cures = (
            Fix(f"Move {name} to {start}", (setup.SET_UP, name), start)
            for name, start in _shifts(roster, known, set_up)
            if set(setup.faults(roster, known.side, {**set_up, name: start})) <= {*faults} - {fault}
        )
        yield replace(fault, fix=next(cures, UNSET))


def _shifts(roster: Roster, known: Known, set_up: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each force with each of its start hexes. Those that the player has just placed come last."""

    def is_moved(name: str) -> bool:
        ship = next(ship for ship in known.ours if name in (ship.name, ship.group))
        return setup.start_named(roster, ship.at) != set_up.get(name)

    pieces = setup.pieces(roster, known.side)
    return [(name, start) for name in sorted(pieces, key=is_moved) for start in pieces[name].starts]


def _air_orders_out_of_turn(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for flight, target in orders.air.items():
        if target and not known.command.flights:
            text = f"{flight}: aircraft attack only before cycle 1. Wait for the next round."
            path = ("air", flight)
            yield Problem(path, text, "SA-8", fix=Fix("Call off the attack", path, None))


def _cannot_make_smoke(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for section, signals in (("groups", orders.groups), ("ships", orders.ships)):
        for name, signal in signals.items():
            if signal.smoke is not Answer.YES:
                continue
            kinds = [ship.kind for ship in known.ours if name in (ship.name, ship.group)]
            if not any(kind.makes_smoke for kind in kinds):
                these = listed(dict.fromkeys(kind.plural for kind in kinds))
                text = f"{name}: {these} cannot make smoke. Have a destroyer make it for them."
                path = (section, name, "smoke")
                fix = Fix("Make no smoke", path, Answer.NO.value if section == "groups" else None)
                yield Problem(path, text, "SA-26", fix=fix)


def _impossible_moves(known: Known, orders: SideOrders) -> Iterator[Problem]:
    for section, signals in (("groups", orders.groups), ("ships", orders.ships)):
        for name, signal in signals.items():
            before = known.command.signals.get(name, NO_SIGNAL)
            for key, move, was in (
                ("move", signal.move, before.move),
                ("after launch", signal.after_launch, before.after_launch),
            ):
                if move is None or move == was:
                    continue
                path = (section, name, key)
                if move.do in (Verb.SCREEN, Verb.TOW) and move.object == name:
                    text = f"Nothing can {move.do} itself. Give {name} another to {move.do}."
                    yield Problem(path, text, "SA-B4", fix=_back_to(was, path))
                elif move.do is Verb.TOW and not _is_stopped(known, move.object):
                    text = f"A ship under way needs no tow. Have {name} screen {move.object}."
                    screen = Move(Verb.SCREEN, move.object)
                    fix = Fix(capitalised(str(screen)), path, plain(screen))
                    yield Problem(path, text, "SA-B12", fix=fix)


def _screens_within_a_group(known: Known, orders: SideOrders) -> Iterator[Problem]:
    """Blame whichever order is new, since those that stand must always pass."""
    signals = known.command.signals
    for ship in known.ours:
        screen = Move(Verb.SCREEN, ship.name)
        if orders.groups[ship.group].move != screen or orders.ships[ship.name].move:
            continue
        text = (
            f"{ship.name} needs a move of her own, or {ship.group} cannot screen her. "
            "Give her one, or change the group's move."
        )
        own = ("ships", ship.name, "move")
        if signals[ship.group].move != screen:
            fix = Fix(f"Have {ship.name} flee", own, plain(Move(Verb.FLEE)))
            yield Problem(("groups", ship.group, "move"), text, "SA-B4", fix=fix)
        elif known.command.has_own_move(ship):
            yield Problem(own, text, "SA-B4", fix=_back_to(signals[ship.name].move, own))


def _back_to(move: Move | None, path: Path) -> Fix:
    return Fix(f"Keep the old order: {move}" if move else "Cancel the order", path, plain(move))


def _is_stopped(known: Known, name: str | None) -> bool:
    return any(ship.name == name and ship.is_stopped for ship in known.ours)
