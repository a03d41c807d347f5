"""Air bases and flight decks: what they hold, building them, and flying between them."""

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.signals import BaseFinished, DeckLost, Transferred
from pbem.games.solomons.model.state import Command, Island, Ship, Squadron, Works
from pbem.games.solomons.model.theatre import Islands, Theatre
from pbem.games.solomons.rules.turn import Turn


def suits(base: Base, card: Card) -> bool:
    """SO-50 to SO-52."""
    if base is Base.SEAPLANE or card.is_seaplane:
        return base is Base.SEAPLANE and card.is_seaplane
    return base is Base.AIRFIELD or not card.rating(Ability.HI_LEVEL_BOMBER)


def can_operate(deck: Card, card: Card) -> bool:
    """Whether this aircraft can fly from this ship. A tender flies only its own floatplanes."""
    grounded = card.is_seaplane or card.kind is Kind.PATROL_BOMBER
    return deck.kind is Kind.CARRIER and not (grounded or card.rating(Ability.LAND_FIGHTER))


def can_ferry(deck: Card, card: Card) -> bool:
    """SO-55, SO-56."""
    if deck.kind is Kind.TENDER:
        return card.is_seaplane and card.kind is not Kind.FLOATPLANE
    return deck.kind is Kind.CARRIER and not (card.is_seaplane or card.kind is Kind.PATROL_BOMBER)


def room_ashore(theatre: Theatre, islands: Islands, command: Command, name: str, card: Card) -> int:
    island = islands[name]
    base = next((base for base in island.bases if suits(base, card)), None)
    if base is None or island.holder != command.side:
        return 0
    alike = (theatre.card(each).is_seaplane == card.is_seaplane for each in command.based_at(name))
    return theatre.scenario.bases[base].squadrons - sum(alike)


def room_on_deck(theatre: Theatre, command: Command, ship: Ship) -> int:
    """Below zero on an overloaded ferry, which can neither launch nor recover (SO-57)."""
    return theatre.card(ship).squadrons - len(command.based_at(ship.name))


def room_at(theatre: Theatre, islands: Islands, command: Command, base: str, card: Card) -> int:
    if base in islands:
        return room_ashore(theatre, islands, command, base, card)
    ship = next((ship for ship in command.ships if ship.name == base), None)
    if ship is None or not can_operate(theatre.card(ship), card):
        return 0
    return room_on_deck(theatre, command, ship)


def can_fly(theatre: Theatre, command: Command, squadron: Squadron) -> bool:
    if squadron.base in theatre.sites:
        return True
    ship = next((ship for ship in command.ships if ship.name == squadron.base), None)
    return ship is not None and not squadron.ferried and room_on_deck(theatre, command, ship) >= 0


def position(theatre: Theatre, command: Command, base: str) -> Hex | None:
    force = None if base in theatre.sites else command.force_with(base)
    return force.hex if force else theatre.island_hexes.get(base)


def fly_transfers(turn: Turn, command: Command) -> None:
    """By day, each as soon as it is in range and there is room (SO-54, SO-55)."""
    theatre, flown = turn.theatre, set[str]()
    for transfer in list(command.transfers) if turn.is_day else ():
        squadron = next((each for each in command.squadrons if each.name == transfer.do), None)
        if squadron is None or squadron.name in flown:
            continue
        # A squadron's later hops wait for its first.
        flown.add(squadron.name)
        card = theatre.card(squadron)
        start, end = (position(theatre, command, base) for base in (squadron.base, transfer.to))
        if squadron.base == transfer.to:
            command.transfers.remove(transfer)
        elif (
            start is not None
            and end is not None
            and start.distance(end) <= 2 * theatre.radius(card)
            and can_fly(theatre, command, squadron)
            and room_at(theatre, turn.state.islands, command, transfer.to, card) > 0
        ):
            turn.log(command, Transferred(turn.number, squadron.name, squadron.base, transfer.to))
            squadron.base = transfer.to
            squadron.ready = max(squadron.ready, turn.number + 1)
            command.transfers.remove(transfer)


def next_project(theatre: Theatre, name: str, island: Island) -> Base | None:
    """What cargo goes to unless the order says: the largest base that still wants some."""
    return next((base for base in Base if cargo_wanted(theatre, name, island, base)), None)


def cargo_wanted(theatre: Theatre, name: str, island: Island, base: Base) -> int:
    outgrown = base is Base.AIRSTRIP and Base.AIRFIELD in island.bases
    too_soon = base is Base.AIRFIELD and Base.AIRSTRIP not in island.bases
    if base in island.bases or outgrown or too_soon or not theatre.sites[name].allows(base):
        return 0
    return max(0, theatre.scenario.bases[base].cargo - island.works.get(base, Works()).cargo)


def deliver(theatre: Theatre, island: Island, base: Base, cargo: int) -> Works:
    """The clock starts when the total is reached (SO-53)."""
    values = theatre.scenario.bases[base]
    total = island.works.get(base, Works()).cargo + cargo
    island.works[base] = Works(total, values.turns if total >= values.cargo else None)
    return island.works[base]


def build(turn: Turn) -> None:
    """Work pauses while an island is contested (SO-G23)."""
    for name in turn.theatre.sites:
        island = turn.state.islands[name]
        for base, works in sorted(island.works.items()):
            if works.turns_left is None or island.is_contested:
                continue
            island.works[base] = Works(works.cargo, works.turns_left - 1)
            if works.turns_left <= 1:
                del island.works[base]
                replaced = Base.AIRSTRIP if base is Base.AIRFIELD else None
                island.bases = tuple(sorted({*island.bases, base} - {replaced}))
                turn.announce(BaseFinished(turn.number, name, base, island.holder))


def rehome_squadrons(turn: Turn, command: Command) -> None:
    """Find a deck or a field for the squadrons of sunken ships (SO-57, SO-B9)."""
    afloat = {ship.name for ship in command.ships} | turn.theatre.sites.keys()
    homeless = [squadron for squadron in command.squadrons if squadron.base not in afloat]
    ferries = {squadron.base for squadron in homeless if squadron.ferried}
    for squadron in homeless:
        roll, refuge = None, None
        if squadron.base not in ferries:
            roll = turn.dice.one("abandon ship", command.side, squadron.name).needing(at_least=2)
            refuge = _refuge(turn, command, squadron) if roll.success else None
        turn.log(command, DeckLost(turn.number, squadron.name, squadron.base, refuge or "", roll))
        if refuge:
            squadron.base = refuge
        else:
            command.lose(squadron)


def _refuge(turn: Turn, command: Command, squadron: Squadron) -> str | None:
    theatre, card = turn.theatre, turn.theatre.card(squadron)
    wreck = turn.wrecks[squadron.base]
    bases = [(force.hex, ship.name) for force in command.forces for ship in force.ships]
    within_reach = (
        (wreck.distance(place), name)
        for place, name in [*bases, *theatre.island_at.items()]
        if wreck.distance(place) <= theatre.radius(card)
        and card.kind is not Kind.FLOATPLANE
        and room_at(theatre, turn.state.islands, command, name, card) > 0
    )
    return min(within_reach, default=(0, None))[1]
