"""Carry an action's results back to the campaign, and tell each side what it saw (SO-F4)."""

from collections import Counter

from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import ActionKind, Combatant, Fought
from pbem.games.solomons.model.scenario import SIDES
from pbem.games.solomons.model.signals import LoadSunk
from pbem.games.solomons.model.state import Command, Loss, Ship, Sighting
from pbem.games.solomons.rules.action import NOBODY, Action, Piece
from pbem.games.solomons.rules.stops import note_fight

_SIGHTINGS_KEPT = 12


def settle(action: Action) -> None:
    turn = action.turn
    noticed = any(p.side == action.attacker and not p.hidden for p in action.pieces)
    for side in SIDES if noticed else (action.attacker,):
        seen = [piece for piece in action.pieces if piece.side == side or not piece.hidden]
        names = names_for(seen, side)
        fought = _event_for(action, side, names, noticed=noticed)
        turn.journal.tell(side, fought)
        _record_sightings(action, turn.state.commands[side], names)
        if side != action.attacker:
            note_fight(turn, fought)
    for piece in action.pieces:
        command = turn.state.commands[piece.side]
        if isinstance(piece.unit, Ship):
            _update_ship(action, command, piece, piece.unit)
        elif piece.lost:
            command.lose(piece.unit)
    for command in turn.commands:
        turn.theatre.sort_units(command)


def names_for(seen: list[Piece], reader: str) -> dict[Piece, str]:
    """An enemy's serial numbers would tell how many it has bought, so it gets letters."""
    alike = Counter((piece.side, piece.card.name) for piece in seen)
    met: Counter[str] = Counter()
    names = {}
    for piece in seen:
        card = piece.card
        if piece.side == reader or card.is_named:
            names[piece] = piece.unit.name
        else:
            lap, letter = divmod(met[card.name], 26)
            mark = f" {chr(ord('A') + letter) * (lap + 1)}"
            names[piece] = card.name + mark * (alike[piece.side, card.name] > 1)
            met[card.name] += 1
    return names


def _event_for(action: Action, side: str, names: dict[Piece, str], *, noticed: bool) -> Fought:
    numbers = {NOBODY: NOBODY} | {piece.number: place for place, piece in enumerate(names)}
    attacked = side == action.attacker
    blows = [
        replace(blow, by=numbers[blow.by], target=numbers[blow.target])
        for index, blow in enumerate(action.blows)
        if blow.by in numbers and blow.target in numbers
        if attacked or index not in action.secret
    ]
    ambushed = action.kind is ActionKind.AMBUSH and not attacked
    if ambushed:
        # How long a boat stalked them, or stayed, is its own secret.
        blows = [replace(blow, turn=blow.turn - blows[0].turn + 1) for blow in blows]
    tracks = _positions_at_alarm(list(names)) if ambushed else {p: tuple(p.track) for p in names}
    units = tuple(
        Combatant(
            piece.side,
            name,
            piece.card.name,
            tracks[piece],
            piece.damage_before,
            piece.damage,
            piece.lost,
        )
        for piece, name in names.items()
    )
    return Fought(
        action.turn.number,
        action.kind,
        action.place,
        action.attacker,
        units,
        tuple(blows),
        action.bearing,
        tuple(sorted(action.withdrew)),
        unnoticed=not noticed,
        flown_from=action.flown_from if attacked else None,
        forces=tuple(_force_of(piece, side) for piece in names),
        settled=action.settled,
    )


def _force_of(piece: Piece, reader: str) -> str:
    """Where enemy aircraft came from is secret. Boats and ships in port have no contact name."""
    if piece.side == reader:
        return piece.force.name if piece.force else getattr(piece.unit, "base", "")
    return piece.force.contact if piece.force and not piece.card.flies else ""


def _positions_at_alarm(seen: list[Piece]) -> dict[Piece, tuple[Hex, ...]]:
    """Relative to the first ship: true positions would show how long the boat had stalked."""
    origin = seen[0].seen_at or seen[0].at
    return {
        piece: (Hex(0, 0) if piece.card.flies else (piece.seen_at or piece.at).plus(origin, -1),)
        for piece in seen
    }


def _record_sightings(action: Action, command: Command, names: dict[Piece, str]) -> None:
    groups: dict[str, list[tuple[str, str, int]]] = {}
    for piece, name in names.items():
        if piece.side != command.side and piece.force and not piece.card.flies:
            ships = groups.setdefault(piece.force.contact, [])
            if not piece.lost:
                ships.append((name if piece.card.is_named else "", piece.card.name, piece.damage))
    older = [each for each in command.sightings if not each.contact or each.contact not in groups]
    fresh = [
        Sighting(action.turn.number, action.place, contact, tuple(ships))
        for contact, ships in sorted(groups.items())
        if ships
    ]
    command.sightings = [*fresh, *older][:_SIGHTINGS_KEPT]


def _update_ship(action: Action, command: Command, piece: Piece, ship: Ship) -> None:
    turn, card = action.turn, piece.card
    ship.damage = piece.damage
    ship.gun_actions += piece.fired_guns
    ship.torpedo_attacks += turn.theatre.torpedoes_left(ship) - piece.torpedoes
    if not (piece.lost and piece.force):
        return
    piece.force.ships.remove(ship)
    command.strike_off(ship)
    turn.state.sunk.append(Loss(turn.number, command.side, card.name, ship.name * card.is_named))
    if card.kind in (Kind.CARRIER, Kind.TENDER):
        turn.wrecks[ship.name] = action.place
    if ship.troops or ship.cargo:
        turn.log(command, LoadSunk(turn.number, ship.name, ship.troops, ship.cargo))
