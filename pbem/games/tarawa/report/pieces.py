"""The pieces that play a turn on the chart, and the hexes that each passes through."""

from collections import Counter
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.chart import Symbol
from pbem.games.tarawa.model.events import Befell, Fate, Moved, TarawaEvent, Who
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import Kind, enemy_of
from pbem.games.tarawa.model.state import stacks
from pbem.games.tarawa.report.chart import enemy_in, symbol_of
from pbem.games.tarawa.report.losses import FATAL
from pbem.games.tarawa.report.sightings import old_sightings
from pbem.games.tarawa.rules.view import Known

Chapters = Sequence[Sequence[TarawaEvent]]
"""A turn's events, scene by scene. A piece names a scene by its index here."""

_REMOVES = (*FATAL, Fate.DUMMY)
_VEHICLES = (Symbol.TANK, Symbol.AMPHIBIAN)


class Piece(msgspec.Struct, eq=False):
    name: str
    side: str
    symbol: Symbol
    start: str
    steps: list[tuple[int, str]] = []
    """Each hex that it enters, with the scene."""
    appears: int | None = None
    leaves: int | None = None
    size: int = 1
    """How many of the enemy's units it stands for."""

    def after(self, scene: int) -> str:
        return next((at for when, at in reversed(self.steps) if when <= scene), self.start)

    @property
    def end(self) -> str:
        return self.steps[-1][1] if self.steps else self.start


def pieces(island: Island, known: Known, chapters: Chapters) -> list[Piece]:
    ours, theirs = _ours(known, chapters), _theirs(island, known.side, chapters)
    theirs += _bystanders(known, theirs)
    watching = [
        {place for piece in ours for place in island.ground.sight(piece.after(scene))}
        for scene in range(-1, len(chapters))
    ]
    for piece in theirs:
        if piece.start not in watching[0]:
            sighted = [n for n, seen in enumerate(watching[1:]) if piece.start in seen]
            shown = [piece.appears, piece.leaves, *(n for n, _ in piece.steps), *sighted]
            piece.appears = min((n for n in shown if n is not None), default=None)
    _name_the_enemy(island, known, theirs)
    return [*ours, *theirs]


def _ours(known: Known, chapters: Chapters) -> list[Piece]:
    """Each stack as it ends the turn, and each unit that was lost on the way."""
    events = [(scene, event) for scene, chapter in enumerate(chapters) for event in chapter]
    fell = {e.who.name: n for n, e in events if isinstance(e, Befell) and e.fate in _REMOVES}
    built = {e.who.name: n for n, e in events if isinstance(e, Befell) and e.fate is Fate.REBUILT}
    parties = stacks(known.ours) | {unit.name: [unit] for unit in known.units if unit.name in fell}
    found = []
    for name, units in parties.items():
        moves = [
            (scene, event)
            for scene, event in events
            if isinstance(event, Moved) and any(who.name == name for who in event.units)
        ]
        start = moves[0][1].start if moves else units[0].at
        steps = [(scene, move.end) for scene, move in moves]
        symbol = symbol_of(units)
        found.append(Piece(name, known.side, symbol, start, steps, built.get(name), fell.get(name)))
    return found


def _theirs(island: Island, side: str, chapters: Chapters) -> list[Piece]:
    """The enemy has no names, so a move goes on from whichever like piece stands in its hex."""
    found: list[Piece] = []

    def take(who: Who, place: str, size: int) -> Piece:
        symbol = _looks(island, who)
        kind = symbol if symbol in _VEHICLES else None
        there = [
            each
            for each in found
            if each.leaves is None
            and each.end == place
            and (each.symbol if each.symbol in _VEHICLES else None) == kind
        ]
        piece = min(there, key=lambda each: (each.size != size, each.size < size), default=None)
        if piece and piece.size <= size:
            piece.size = size
            return piece
        if piece:
            piece.size -= size
            found.append(replace(piece, steps=list(piece.steps), size=size))
        else:
            found.append(Piece("", who.side, symbol, place, size=size))
        return found[-1]

    for scene, chapter in enumerate(chapters):
        for event in chapter:
            if isinstance(event, Moved) and event.units[0].side != side:
                vehicles = [who for who in event.units if _looks(island, who) in _VEHICLES]
                men = [who for who in event.units if who not in vehicles]
                for party in filter(None, (vehicles, men)):
                    take(party[-1], event.start, len(party)).steps.append((scene, event.end))
            elif isinstance(event, Befell) and event.who.side != side:
                if event.fate in (*_REMOVES, Fate.VANISHED):
                    take(event.who, event.who.at, 1).leaves = scene
                elif event.fate is Fate.REVEALED and all(e.end != event.who.at for e in found):
                    take(event.who, event.who.at, 1).appears = scene
    return found


def _looks(island: Island, who: Who) -> Symbol:
    design = island.types.get(who.type)
    if design is None or design.kind is Kind.DUMMY:
        return Symbol.UNKNOWN
    if design.chassis:
        return Symbol.AMPHIBIAN if design.chassis.open_topped else Symbol.TANK
    return Symbol.LEADER if design.kind is Kind.LEADER else Symbol.INFANTRY


def _bystanders(known: Known, theirs: Sequence[Piece]) -> list[Piece]:
    """Those in sight at the end whom no event accounts for, and who so stood still."""
    found = []
    for contact in known.contacts:
        there = [each for each in theirs if each.end == contact.at and each.leaves is None]
        if len(there) == 1 and not there[0].steps:
            there[0].symbol = symbol_of(contact.units)
        elif len(contact.units) > sum(each.size for each in there):
            found.append(Piece("", enemy_of(known.side), symbol_of(contact.units), contact.at))
    return found


def _name_the_enemy(island: Island, known: Known, theirs: Sequence[Piece]) -> None:
    """A piece that ends where the chart has no counter was lost from sight."""
    charted = {each.at for each in (*known.contacts, *old_sightings(island, known))}
    for piece in theirs:
        if piece.leaves is None and piece.end not in charted:
            piece.leaves = max([piece.appears or 0, *(scene for scene, _ in piece.steps)])
    used: Counter[str] = Counter()
    for piece in sorted(theirs, key=lambda each: each.leaves is not None):
        name = enemy_in(piece.end)
        used[name] += 1
        piece.name = name if used[name] == 1 else f"{name} ({used[name]})"
