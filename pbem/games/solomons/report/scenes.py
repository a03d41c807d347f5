"""An exchange of many turns as a few scenes on the chart.

A track does not say when each hex was entered. So a force is moved when the log next places it,
and every force is brought up to date before the last turn's fighting.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.chart import Symbol
from pbem.engine.hexes import Hex
from pbem.engine.prose import capitalised, counted, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.solomons.model.events import ActionKind, Signal, Stopped, Topic
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.theatre import FULL_SPEED, Theatre
from pbem.games.solomons.orders.wording import span
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.log import by_island, land_battles, worded
from pbem.games.solomons.report.pieces import SIGHTED, Piece, cast
from pbem.games.solomons.report.setbacks import SURFACE_ACTIONS, destroyed_forces
from pbem.games.solomons.rules.view import SolomonsView

_MOST_CHAPTERS = 6
_MOST_SENTENCES = 3
_APPROACH = 3
"""How many hexes of an enemy strike's flight are drawn. Only its bearing is known."""
_ARRIVAL = re.compile(r"(?:reaches|is back at) (.+)\.")
_DEPARTURE = re.compile(r"(.+?) (?:enters|merges with) .+\.")
_TRANSFER = re.compile(r".+ flies from (.+) to (.+)\.")


def scenes(theatre: Theatre, view: SolomonsView) -> Iterable[Scene]:
    return _Director(theatre, view).scenes() if view.happened(Stopped) else ()


class _Director:
    def __init__(self, theatre: Theatre, view: SolomonsView) -> None:
        self.theatre, self.view, self.centre = theatre, view, theatre.sea.centre
        self.last = view.known.turn - 1
        self.pieces = cast(theatre, view)
        self.actions = [story for story in stories(theatre, view) if not story.fought.unnoticed]
        self.retreating = [piece for piece in self.pieces.values() if self._fell_back(piece)]
        self.destroyed = {name: s.tag for name, s in destroyed_forces(theatre, view).items()}

    def scenes(self) -> Iterator[Scene]:
        """Any fight that both sides see ends an exchange, so all are in its last turn (SO-F7)."""
        signals = [each for each in self.view.happened(Signal) if _is_shown(each)]
        early = [e for e in signals if e.turn < self.last or SIGHTED.fullmatch(e.text)]
        late = [each for each in signals if each not in early]
        for chapter in _chapters(early):
            yield from self._told(chapter)
        ambushes = [story for story in self.actions if story.fought.kind is ActionKind.AMBUSH]
        yield from map(self._action, ambushes)
        yield from self._under_way()
        battles = [story for story in self.actions if story.fought.kind in SURFACE_ACTIONS]
        yield from map(self._action, battles)
        if self.retreating:
            names = capitalised(listed(map(self._called, self.retreating)))
            moves = (self._move(piece, len(piece.track) - 1) for piece in self.retreating)
            yield Scene(f"{names} fell back a hex.", tuple(moves))
        yield from (self._action(e) for e in self.actions if e not in (*ambushes, *battles))
        yield from self._told([each for each in late if each.topic is not Topic.ISLAND])
        for island, account in zip(by_island(self.view), land_battles(self.view), strict=True):
            clash = self.centre(self.theatre.places[island])
            yield Scene(f"{account.title}. {account.story}", clash=clash, account=account.tag)
        islands = [each.text for each in late if each.topic is Topic.ISLAND]
        left = [piece for piece in self.pieces.values() if not (piece.remains or piece.has_left)]
        gone = f"Gone from the chart: {listed(map(self._called, left))}."
        closing = [*islands, *[gone] * bool(left), f"Play stops at the end of turn {self.last}."]
        yield Scene(" ".join(closing), self._in_place(left), gone=_leave(left))

    def _told(self, signals: Sequence[Signal]) -> Iterator[Scene]:
        """One scene for what we did, and one for what the enemy did."""
        for is_theirs in (False, True):
            lines = [each for each in signals if (each.topic is Topic.CONTACT) == is_theirs]
            if not lines:
                continue
            before = {piece: piece.at for piece in self.pieces.values()}
            placed = dict(filter(None, map(self._place, lines)))
            moves = [self._move(piece, piece.at, since=before[piece]) for piece in placed]
            flights = dict.fromkeys(filter(None, map(self._flight, lines)))
            sentences = list(dict.fromkeys(map(_sentence, lines)))
            if more := sentences[_MOST_SENTENCES:]:
                sentences[_MOST_SENTENCES:] = [f"The log has {counted(len(more), 'more line')}."]
            when = span(lines[0].turn, lines[-1].turn).capitalize()
            gone = _leave([piece for piece, leaves in placed.items() if leaves])
            yield Scene(f"{when}: {' '.join(sentences)}", (*moves, *flights), gone=gone)

    def _place(self, signal: Signal) -> tuple[Piece, bool] | None:
        """Put a piece where a line of the log has it, and say whether it then leaves the chart."""
        side, name, said = self.view.side, signal.force, signal.text.removeprefix(signal.force)
        leaves = said.startswith(" joins ")
        if signal.topic is Topic.CONTACT:
            sighted, departed = SIGHTED.fullmatch(said), _DEPARTURE.fullmatch(said)
            side, leaves = ENEMY[side], not sighted
            name = sighted[2] if sighted else departed[1] if departed else ""
        if (piece := self.pieces.get((side, name))) is None:
            return None
        if leaves:
            piece.at = len(piece.track) - 1
        elif arrival := _ARRIVAL.fullmatch(said.strip()):
            piece.at = piece.next_visit(self.theatre.places[arrival[1]])
        return piece, leaves and not piece.remains

    def _flight(self, signal: Signal) -> Move | None:
        found, islands = _TRANSFER.fullmatch(signal.text), self.theatre.island_hexes
        if found and islands.keys() >= set(found.groups()):
            return self._by_air("Transfer", self.view.side, [islands[e] for e in found.groups()])
        return None

    def _under_way(self) -> Iterator[Scene]:
        ends = {p: len(p.track) - 1 - (p in self.retreating) for p in self.pieces.values()}
        moving = [piece for piece, end in ends.items() if piece.at < end and not piece.has_left]
        if moving:
            goals = (
                f"{self._called(piece)} has sailed to {self.theatre.place_name(piece.track[end])}"
                for piece, end in ends.items()
                if piece in moving
            )
            moves = tuple(self._move(piece, ends[piece]) for piece in moving)
            yield Scene(f"By turn {self.last}, {listed(goals)}.", moves)

    def _action(self, story: Story) -> Scene:
        fought, moves = story.fought, []
        if fought.kind is ActionKind.AMBUSH:
            # It was fought on the way, and halted nobody.
            for piece in self.pieces.values():
                last_run = range(max(piece.at, len(piece.track) - 1 - FULL_SPEED), len(piece.track))
                visits = [at for at in last_run if piece.track[at] == fought.hex]
                if visits and not piece.has_left:
                    moves.append(self._move(piece, visits[0]))
        elif fought.kind not in SURFACE_ACTIONS:
            origin = fought.flown_from or fought.hex.step(fought.bearing, _APPROACH)
            moves.append(self._by_air("Strike", fought.attacker, [origin, fought.hex]))
        sunk = [piece for piece in self.pieces.values() if self._is_sunk_in(piece, story)]
        placed = {move.name for move in moves}
        moves += self._in_place([piece for piece in sunk if piece.name not in placed])
        text, clash = f"Turn {fought.turn}: {story.headline()}", self.centre(fought.hex)
        return Scene(text, tuple(moves), clash=clash, gone=_leave(sunk), account=story.tag)

    def _is_sunk_in(self, piece: Piece, story: Story) -> bool:
        if piece.side == self.view.side:
            return self.destroyed.get(piece.name) == story.tag
        fatal = [
            each
            for each in self.actions
            if each.fought.hex == piece.track[-1]
            and any(unit.lost and unit.side == piece.side for unit in each.fought.units)
        ]
        said = (found[1] for e in self.view.happened(Signal) if (found := _DEPARTURE.match(e.text)))
        return not piece.remains and fatal[-1:] == [story] and piece.name not in said

    def _fell_back(self, piece: Piece) -> bool:
        if piece.side == self.view.side:
            signals = self.view.happened(Signal)
            return any((each.force, each.rule) == (piece.name, "SO-B8") for each in signals)
        battles = [e.fought.hex for e in self.actions if e.fought.kind in SURFACE_ACTIONS]
        # A retreat is the only move after which a contact is shown as stopped.
        stopped = any(e.name == piece.name and not any(e.run) for e in self.view.known.contacts)
        return stopped and len(piece.track) > 1 and piece.track[-2] in battles

    def _move(self, piece: Piece, to: int, since: int | None = None) -> Move:
        places = piece.track[piece.at if since is None else since : to + 1]
        appears, piece.is_new, piece.at = piece.is_new, False, to
        points = tuple(map(self.centre, places))
        return Move(piece.name, piece.side, piece.symbol, points, appears=appears)

    def _in_place(self, pieces: Sequence[Piece]) -> tuple[Move, ...]:
        return tuple(self._move(piece, piece.at) for piece in pieces)

    def _by_air(self, name: str, side: str, places: Sequence[Hex]) -> Move:
        # Flights that share a scene and a name would be drawn as one.
        name = f"{name} from {places[0].q},{places[0].r} to {places[-1].q},{places[-1].r}"
        return Move(name, side, Symbol.AIRCRAFT, tuple(map(self.centre, places)), by_air=True)

    def _called(self, piece: Piece) -> str:
        return f"{'our' if piece.side == self.view.side else 'enemy'} {piece.name}"


def _is_shown(signal: Signal) -> bool:
    """Purchases have no place on the chart, and an action's own scene tells the rest."""
    if signal.topic is Topic.SEARCH:
        return bool(signal.roll and not signal.roll.success)
    return signal.topic in (Topic.ORDER, Topic.CONTACT, Topic.ISLAND) and signal.rule != "SO-B8"


def _chapters(signals: Sequence[Signal]) -> Iterator[list[Signal]]:
    """A turn to each, or as many more as keeps them few."""
    turns = sorted({each.turn for each in signals})
    length = max(1, -(-len(turns) // _MOST_CHAPTERS))
    for start in range(0, len(turns), length):
        yield [each for each in signals if each.turn in turns[start : start + length]]


def _sentence(signal: Signal) -> str:
    return f"Our {signal.text}" if signal.topic is Topic.ORDER else worded(signal)


def _leave(pieces: Sequence[Piece]) -> tuple[str, ...]:
    for piece in pieces:
        piece.has_left = True
    return tuple(piece.name for piece in pieces)
