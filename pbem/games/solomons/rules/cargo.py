"""The steps of a plan for which a force lies still: loading, unloading, and work in port."""

from pbem.games.solomons.model.cards import Ability, Kind
from pbem.games.solomons.model.orders import Phrase, Verb
from pbem.games.solomons.model.scenario import ENEMY, Base
from pbem.games.solomons.model.signals import (
    CargoLanded,
    Loaded,
    Patched,
    Rearmed,
    Snag,
    SquadronLanded,
    TroopsLanded,
)
from pbem.games.solomons.model.state import Command, Force, Ship
from pbem.games.solomons.rules import bases
from pbem.games.solomons.rules.turn import Turn


def done_at_once(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    """Do a step that takes no time here, or refuse one that cannot be done here at all."""
    in_port, island = turn.in_port(command, force), turn.theatre.island_at.get(force.hex)
    match step.do:
        case Verb.LOAD_CARGO if turn.at_home(command, force):
            _load_cargo(turn, command, force)
            return True
        case Verb.LOAD_CARGO:
            turn.hitch(command, force, Snag.CARGO_AWAY)
        case Verb.LOAD_TROOPS | Verb.UNLOAD | Verb.EMBARK if island is None:
            turn.hitch(command, force, Snag.OPEN_SEA, step.do)
        case Verb.LOAD_TROOPS if in_port:
            return _load_troops(turn, command, force, step)
        case Verb.REARM | Verb.PATCH if not in_port:
            snag = Snag.REARM_AT_SEA if step.do == Verb.REARM else Snag.PATCH_AT_SEA
            turn.hitch(command, force, snag)
        case Verb.REARM:
            return not any(ship.needs_ammunition for ship in force.ships)
        case Verb.PATCH:
            return all(ship.patched or not ship.damage for ship in force.ships)
        case _:
            return False
    return True


def work(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    """Spend a stationary turn on a step, and say whether it is finished."""
    match step.do:
        case Verb.WAIT:
            force.progress += 1
            return force.progress >= (step.number or 1)
        case Verb.PATCH:
            force.progress += 1
            if finished := force.progress >= turn.scenario.ports.patch_turns:
                for ship in force.ships:
                    ship.patched = bool(ship.damage)
                turn.log(command, Patched(turn.number, force.name))
            return finished
        case Verb.LOAD_TROOPS:
            return not turn.in_port(command, force) and _load_troops(turn, command, force, step)
        case Verb.EMBARK:
            return _embark(turn, command, force, step)
        case Verb.UNLOAD:
            return _unload(turn, command, force, step)
    return False


def rearm(turn: Turn, command: Command, force: Force, *, stayed_in_port: bool) -> None:
    """SO-41."""
    rearmed = False
    for ship in force.ships:
        if ship.needs_ammunition:
            ship.turns_in_port = ship.turns_in_port + 1 if stayed_in_port else 0
            if ship.turns_in_port >= turn.scenario.ports.rearm_turns:
                ship.gun_actions = ship.torpedo_attacks = ship.turns_in_port = 0
                rearmed = True
    if rearmed:
        turn.log(command, Rearmed(turn.number, force.name))


def _load_cargo(turn: Turn, command: Command, force: Force) -> None:
    for ship in force.ships:
        ship.cargo = 0 if ship.troops else turn.theatre.card(ship).rating(Ability.VITAL_CARGO)
    if total := sum(ship.cargo for ship in force.ships):
        turn.log(command, Loaded(turn.number, force.name, cargo=total))
    else:
        turn.hitch(command, force, Snag.NO_CARGO_SHIP)


def _load_troops(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    """At home it waits for troops that are still to be bought. Elsewhere it takes what there is."""
    theatre = turn.theatre
    island = turn.state.islands[theatre.island_at[force.hex]]
    holds = [ship for ship in force.ships if not ship.cargo]
    # Transports fill before warships, and troop transports before those that could take cargo.
    holds.sort(key=lambda ship: _loading_order(turn, ship))
    room = sum(theatre.card(ship).troop_room - ship.troops for ship in holds)
    wanted, ashore = min(room, step.number or room), island.troops.get(command.side, 0)
    if room and turn.at_home(command, force) and ashore < (wanted if step.number else 1):
        turn.hitch(command, force, Snag.AWAITS_TROOPS)
        return False
    left = taken = min(wanted, ashore)
    for ship in holds:
        share = min(left, theatre.card(ship).troop_room - ship.troops)
        ship.troops, left = ship.troops + share, left - share
    island.reinforce(command.side, -taken)
    if taken:
        turn.log(command, Loaded(turn.number, force.name, troops=taken))
    else:
        turn.hitch(command, force, Snag.NO_TROOPS if room else Snag.NO_ROOM)
    return True


def _loading_order(turn: Turn, ship: Ship) -> tuple[bool, int]:
    card = turn.theatre.card(ship)
    return card.kind is not Kind.AUXILIARY, card.rating(Ability.VITAL_CARGO)


def _embark(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    """Crane aboard every squadron of a type, or one by name, as far as room allows (SO-56)."""
    theatre, extra, taken = turn.theatre, turn.scenario.air.ferried_extra, []
    island = theatre.island_at[force.hex]
    for squadron in command.based_at(island):
        decks = [
            ship
            for ship in force.ships
            if step.name in ("", squadron.name, squadron.card)
            and bases.can_ferry(theatre.card(ship), theatre.card(squadron))
            and bases.room_on_deck(theatre, command, ship) + extra > 0
        ]
        if decks:
            deck = max(decks, key=lambda ship: bases.room_on_deck(theatre, command, ship))
            squadron.base, squadron.ferried = deck.name, True
            taken.append(squadron.name)
    if taken:
        turn.log(command, Loaded(turn.number, force.name, squadrons=tuple(taken)))
    else:
        turn.hitch(command, force, Snag.NOTHING_TO_FERRY, step.name)
    return True


def land_from_destroyers(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    """The Tokyo Express lands its troops on arrival. Says whether that finishes the step."""
    express = [
        ship
        for ship in force.ships
        if ship.troops and turn.theatre.card(ship).rating(Ability.TOKYO_EXPRESS)
    ]
    if not express or force.hex not in turn.theatre.island_at or _is_opposed(turn, command, force):
        return False
    more = _land_troops(turn, command, force, step, express)
    ferried = any(squadron.ferried for squadron in command.aboard(force))
    return not (more or ferried or any(ship.cargo for ship in force.ships))


def _is_opposed(turn: Turn, command: Command, force: Force) -> bool:
    enemies = turn.surface_forces(turn.enemy(command), force.hex)
    if opposed := any(turn.theatre.top_kind(each) is not Kind.AUXILIARY for each in enemies):
        turn.hitch(command, force, Snag.OPPOSED)
    return opposed


def _unload(turn: Turn, command: Command, force: Force, step: Phrase) -> bool:
    if _is_opposed(turn, command, force):
        return False
    has_troops, has_cargo = any(s.troops for s in force.ships), any(s.cargo for s in force.ships)
    ferried = [squadron for squadron in command.aboard(force) if squadron.ferried]
    if has_troops and _land_troops(turn, command, force, step, force.ships):
        return False
    name = turn.theatre.island_at[force.hex]
    if has_cargo:
        _land_cargo(turn, command, force, step)
    for squadron in ferried:
        card = turn.theatre.card(squadron)
        if bases.room_ashore(turn.theatre, turn.state.islands, command, name, card) > 0:
            squadron.base, squadron.ferried = name, False
            turn.log(command, SquadronLanded(turn.number, force.name, name, squadron.name))
        else:
            turn.hitch(command, force, Snag.NO_BASE, squadron.name)
    if not (has_troops or has_cargo or ferried):
        turn.hitch(command, force, Snag.NOTHING_TO_UNLOAD)
    return True


def _land_troops(
    turn: Turn, command: Command, force: Force, step: Phrase, ships: list[Ship]
) -> bool:
    """Land this turn's share, and say whether more are to follow."""
    name, side = turn.theatre.island_at[force.hex], command.side
    if name == turn.theatre.homes[ENEMY[side]]:
        turn.hitch(command, force, Snag.HOME_PORT)
        return False
    aboard = sum(ship.troops for ship in force.ships)
    wanted = min(aboard, step.number - force.progress) if step.number else aboard
    room = turn.scenario.land.landing_limit - turn.landed[side, name]
    landed = 0
    for ship in ships:
        share = min(ship.troops, min(wanted, room) - landed)
        ship.troops, landed = ship.troops - share, landed + share
    turn.state.islands[name].reinforce(side, landed)
    turn.landed[side, name] += landed
    force.progress += landed
    if landed:
        turn.log(command, TroopsLanded(turn.number, force.name, name, landed))
    return landed < wanted


def _land_cargo(turn: Turn, command: Command, force: Force, step: Phrase) -> None:
    theatre, name = turn.theatre, turn.theatre.island_at[force.hex]
    island = turn.state.islands[name]
    # Troops that have just gone ashore unopposed have made it friendly.
    if ENEMY[command.side] in island.troops or command.side not in (island.holder, *island.troops):
        turn.hitch(command, force, Snag.NOT_HELD)
        return
    base = Base(step.purpose) if step.purpose else bases.next_project(theatre, name, island)
    if base is None or not (wanted := bases.cargo_wanted(theatre, name, island, base)):
        turn.hitch(command, force, Snag.CARGO_UNWANTED, base.value if base else "")
        return
    landed = 0
    for ship in force.ships:
        share = min(ship.cargo, wanted - landed)
        ship.cargo, landed = ship.cargo - share, landed + share
    works = bases.deliver(theatre, island, base, landed)
    due = None if works.turns_left is None else turn.number + works.turns_left
    turn.log(
        command, CargoLanded(turn.number, force.name, name, base, landed, wanted - landed, due)
    )
