"""The forces that move on the chart while an exchange is played back."""

from bisect import bisect_right
from collections.abc import Iterator

import msgspec

from pbem.engine.chart import Symbol
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.cards import KINDS
from pbem.games.solomons.model.events import Sailed
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.signals import Sighted
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.report.chart import FACES
from pbem.games.solomons.report.setbacks import destroyed_forces
from pbem.games.solomons.rules.view import SolomonsView


class Piece(msgspec.Struct, eq=False):
    name: str
    side: str
    symbol: Symbol
    track: tuple[Hex, ...]
    remains: bool
    """Whether it has a counter when the exchange is over."""
    turns: tuple[int, ...] = ()
    """In which it entered each hex of its track but the first."""
    at: int = 0
    """How far along its track it has been shown."""
    is_new: bool = False
    """It is not on the chart until it is first moved."""
    has_left: bool = False

    def place_after(self, turn: int) -> int:
        """How far along its track it was at the end of a turn."""
        return bisect_right(self.turns, turn)


def cast(theatre: Theatre, view: SolomonsView) -> dict[tuple[str, str], Piece]:
    """By side and name."""
    pieces: dict[tuple[str, str], Piece] = {}
    for piece in (*_ours(theatre, view), *_theirs(theatre, view)):
        pieces.setdefault((piece.side, piece.name), piece)
    for sailed in view.happened(Sailed):
        unknown = Piece(sailed.name, sailed.side, Symbol.UNKNOWN, (), remains=False)
        piece = pieces.setdefault((sailed.side, sailed.name), unknown)
        piece.track, piece.turns = sailed.track, sailed.turns or ()
    return pieces


def _ours(theatre: Theatre, view: SolomonsView) -> Iterator[Piece]:
    for force in view.known.own.forces:
        if force.ships:
            symbol = FACES[theatre.top_kind(force)][0]
            yield Piece(force.name, view.side, symbol, (force.hex,), remains=True)
    destroyed = destroyed_forces(theatre, view).items()
    ends = {name: story.fought.hex for (side, name), story in destroyed if side == view.side}
    ends |= {each.name: each.track[-1] for each in view.happened(Sailed) if each.side == view.side}
    for name, end in ends.items():
        yield Piece(name, view.side, _as_ordered(theatre, view, name), (end,), remains=False)


def _as_ordered(theatre: Theatre, view: SolomonsView, force: str) -> Symbol:
    """The face of a force of ours that is no more."""
    orders, catalogue = view.orders or {}, theatre.catalogue[view.side]
    names = list((orders.get("forces", {}).get(force) or {}).get("ships", ()))
    names += [item["do"] for item in orders.get("buy", ()) if item.get("for") == force]
    cards = (catalogue.get(name) or catalogue.get(name.rpartition(" ")[0]) for name in names)
    kinds = sorted((card.kind for card in cards if card and not card.flies), key=KINDS.index)
    return FACES[kinds[0]][0] if kinds else Symbol.UNKNOWN


def _theirs(theatre: Theatre, view: SolomonsView) -> Iterator[Piece]:
    enemy, contacts = ENEMY[view.side], {each.name: each for each in view.known.contacts}
    for seen in view.happened(Sighted):
        symbol, track = FACES[seen.kind][0], (theatre.places[seen.place],)
        yield Piece(seen.contact, enemy, symbol, track, seen.contact in contacts, is_new=True)
    for name, contact in contacts.items():
        yield Piece(name, enemy, FACES[contact.kind][0], (contact.hex,), remains=True)
