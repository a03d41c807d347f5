"""Taking new orders: forming, splitting and merging forces (SO-17), and dropping stale orders."""

from msgspec.structs import replace

from pbem.games.solomons.model.orders import TROOPS, Phrase, SideOrders, Tactics
from pbem.games.solomons.model.signals import PurchaseDropped, TransferDropped
from pbem.games.solomons.model.state import Command, Force
from pbem.games.solomons.rules.bases import can_operate, room_on_deck
from pbem.games.solomons.rules.contacts import hand_down_names
from pbem.games.solomons.rules.purchases import harbour, release
from pbem.games.solomons.rules.turn import Turn


def ship_claims(command: Command, orders: SideOrders) -> dict[str, list[str]]:
    """The forces whose orders list each ship. Its old force counts only if no other does."""
    claims: dict[str, list[str]] = {}
    for force in command.forces:
        for ship in force.ships:
            listing = [name for name, given in orders.forces.items() if ship.name in given.ships]
            claims[ship.name] = [name for name in listing if name != force.name] or listing
    return claims


def adopt(turn: Turn, command: Command, orders: SideOrders) -> None:
    command.keep, command.wake_if = orders.keep, orders.wake_if
    if turn.theatre.edition > 1:
        command.sleep_until, command.by_hand = orders.sleep_until, orders.by_hand
    command.shopping, command.transfers = list(orders.buy), list(orders.transfer)
    command.bases = {name: given for name, given in orders.bases.items() if given != Tactics()}
    release(turn, command, orders.release)
    claims, old = ship_claims(command, orders), command.forces
    command.forces = [
        _build_force(turn, command, name, orders, claims) for name in sorted(orders.forces)
    ]
    for force in old:
        for ship in force.ships:
            if not claims[ship.name]:
                port = turn.theatre.place_name(force.hex)
                harbour(turn.theatre, command, turn.theatre.card(ship), port).ships.append(ship)
    hand_down_names(turn, command, old)
    disband_empty_forces(turn, command)
    turn.theatre.sort_units(command)


def _build_force(
    turn: Turn, command: Command, name: str, orders: SideOrders, claims: dict[str, list[str]]
) -> Force:
    joining = [(f, ship) for f in command.forces for ship in f.ships if claims[ship.name] == [name]]
    given = replace(orders.forces[name], ships=())
    if not joining:
        return Force(name, turn.theatre.home_hex(command.side), [], given)
    sources = [source for source, _ in joining]
    parent = next((source for source in sources if source.name == name), sources[0])
    force = Force(
        name, parent.hex, [ship for _, ship in joining], given, parent.heading, parent.run
    )
    force.recalled = any(source.recalled for source in sources)
    if parent.name == name and parent.step == force.step:
        force.progress, force.driven_from = parent.progress, parent.driven_from
    return force


def disband_empty_forces(turn: Turn, command: Command) -> None:
    """Remove forces with no ships, except one that waits at home for its first."""
    catalogue = turn.theatre.catalogue[command.side]
    awaited = {
        item.purpose
        for item in command.shopping
        if item.do != TROOPS and not catalogue[item.do].flies
    }
    command.forces = [
        force
        for force in command.forces
        if force.ships or (force.name in awaited and turn.at_home(command, force))
    ]


def drop_stale_orders(turn: Turn, command: Command) -> None:
    """Leave no order that names something which is gone, so that the next form is legal."""
    theatre = turn.theatre
    coming = {item.do for item in command.shopping}
    units = {force.name for force in command.forces} | {ship.name for ship in command.ships}
    units |= coming | set(theatre.sites)
    squadrons = {squadron.name for squadron in command.squadrons}
    for item in list(command.shopping):
        if item.purpose and (item.purpose not in units or _has_no_deck(turn, command, item)):
            command.shopping.remove(item)
            turn.log(command, PurchaseDropped(turn.number, item.do, item.purpose))
    for transfer in list(command.transfers):
        if transfer.do not in squadrons or transfer.to not in units:
            command.transfers.remove(transfer)
            turn.log(command, TransferDropped(turn.number, transfer.do, transfer.to))
    for force in command.forces:
        placeable = coming | {ship.name for ship in force.ships}
        force.orders = replace(
            force.orders,
            formation={k: v for k, v in force.orders.formation.items() if k in placeable},
        )


def _has_no_deck(turn: Turn, command: Command, item: Phrase) -> bool:
    """Whether an aircraft is meant for ships that have no room for it, and await no carrier."""
    theatre, catalogue = turn.theatre, turn.theatre.catalogue[command.side]
    card = catalogue.get(item.do)
    if card is None or not card.flies or item.purpose in theatre.sites:
        return False
    return not any(
        item.purpose in (each.purpose, each.do) and can_operate(catalogue[each.do], card)
        for each in command.shopping
        if each.do != TROOPS
    ) and not any(
        can_operate(theatre.card(ship), card) and room_on_deck(theatre, command, ship) > 0
        for force in command.forces
        for ship in force.ships
        if item.purpose in (force.name, ship.name)
    )
