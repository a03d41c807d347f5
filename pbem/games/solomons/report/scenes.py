"""An exchange of many turns as a few scenes on the chart: its quiet stretches, and its fights."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.chart import Symbol
from pbem.engine.hexes import Hex
from pbem.engine.prose import counted, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.solomons.model.events import Accounts, ActionKind, Topic
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.signals import EnteredPort, Joined, Merged, Sighted, Transferred
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.log_lines import AnyLine, worded
from pbem.games.solomons.orders.wording import span
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.first_edition import up_to_date
from pbem.games.solomons.report.log import by_island, entries, land_battles
from pbem.games.solomons.report.pieces import Piece, cast
from pbem.games.solomons.report.setbacks import destroyed_forces
from pbem.games.solomons.rules.view import SolomonsView

_MOST_CHAPTERS = 6
_MOST_SENTENCES = 3
_APPROACH = 3
"""How many hexes of an enemy strike's flight are drawn. Only its bearing is known."""


def scenes(theatre: Theatre, view: SolomonsView) -> Iterable[Scene]:
    return _Director(theatre, up_to_date(theatre, view)).scenes() if view.happened(Accounts) else ()


class _Director:
    def __init__(self, theatre: Theatre, view: SolomonsView) -> None:
        self.theatre, self.view, self.centre = theatre, view, theatre.sea.centre
        self.last = view.known.turn - 1
        self.pieces = cast(theatre, view)
        self.actions = [story for story in stories(theatre, view) if not story.fought.unnoticed]
        self.destroyed = {key: story.tag for key, story in destroyed_forces(theatre, view).items()}
        self.untold = [entry for entry in entries(view) if self._is_shown(entry)]
        turns = sorted({entry.turn for entry in self.untold})
        length = max(1, -(-len(turns) // _MOST_CHAPTERS))
        self.chapter_ends = turns[length - 1 :: length]

    def scenes(self) -> Iterator[Scene]:
        ashore = list(zip(by_island(self.view).values(), land_battles(self.view), strict=True))
        ends = {story.fought.turn for story in self.actions} | {b[-1].turn for b, _ in ashore}
        for turn in sorted({*ends, *self.chapter_ends, self.last}):
            for story in (each for each in self.actions if each.fought.turn == turn):
                yield from self._up_to(turn, story)
                yield self._action(story)
            if turn in (*self.chapter_ends, self.last) or any(
                b[-1].turn == turn for b, _ in ashore
            ):
                yield from self._up_to(turn)
            for battles, account in ashore:
                if battles[-1].turn == turn:
                    clash = self.centre(self.theatre.places[battles[-1].island])
                    text = f"{account.title}. {account.story}"
                    yield Scene(text, clash=clash, account=account.tag)
        left = [piece for piece in self.pieces.values() if not (piece.remains or piece.has_left)]
        gone = f"Gone from the chart: {listed(map(self._called, left))}. " * bool(left)
        closing = f"{gone}Play stops at the end of turn {self.last}."
        yield Scene(closing, self._in_place(left), gone=_leave(left))

    def _is_shown(self, entry: AnyLine) -> bool:
        """Purchases have no place on the chart, and an action's own scene tells the rest."""
        line = worded(entry, self.view.side)
        if line.topic is Topic.SEARCH:
            return bool(line.roll and not line.roll.success)
        return line.topic in (Topic.ORDER, Topic.CONTACT, Topic.ISLAND)

    def _up_to(self, turn: int, fight: Story | None = None) -> Iterator[Scene]:
        """The log and the moves until the end of a turn, or until a fight in it."""
        due = [
            entry
            for entry in self.untold
            if entry.turn < turn
            or (entry.turn == turn and (not fight or isinstance(entry, Sighted)))
        ]
        self.untold = [entry for entry in self.untold if entry not in due]
        ends = {p: self._reached(p, turn, fight) for p in self.pieces.values() if not p.has_left}
        moving = [piece for piece, end in ends.items() if end > piece.at]
        sighted = {(ENEMY[self.view.side], e.contact) for e in due if isinstance(e, Sighted)}
        leaving = [piece for piece in map(self._leaver, due) if piece in ends and piece]
        shown = [p for p in ends if p in (*moving, *leaving) or (p.side, p.name) in sighted]
        if due or shown:
            places = {piece: self.theatre.place_name(piece.track[ends[piece]]) for piece in moving}
            goals = (f"{self._called(piece)} has sailed to {at}" for piece, at in places.items())
            text = self._summary(due, turn) if due else f"By turn {turn}, {listed(goals)}."
            moves = [self._move(piece, ends[piece]) for piece in shown]
            flights = dict.fromkeys(filter(None, map(self._flight, due)))
            yield Scene(text, (*moves, *flights), gone=_leave(leaving))

    def _reached(self, piece: Piece, turn: int, fight: Story | None) -> int:
        """A force in a fight stands where it was fought, and sails on or falls back afterwards."""
        end = piece.place_after(turn)
        if fight and (piece.side, piece.name) in fight.forces():
            visits = range(end, max(piece.at, piece.place_after(turn - 1)) - 1, -1)
            return next((at for at in visits if piece.track[at] == fight.fought.hex), end)
        # The rest wait for the turn's end, so that none is shown beyond a later fight of its own.
        return max(piece.at, piece.place_after(turn - 1) if fight else end)

    def _summary(self, due: Sequence[AnyLine], turn: int) -> str:
        """News of the islands is never left for the log."""
        lines = list(dict.fromkeys(worded(entry, self.view.side) for entry in due))
        others = [line for line in lines if line.topic is not Topic.ISLAND][_MOST_SENTENCES:]
        sentences = ["Our " * (e.topic is Topic.ORDER) + e.text for e in lines if e not in others]
        sentences += [f"The log has {counted(len(others), 'more line')}."] * bool(others)
        return f"{span(due[0].turn, turn).capitalize()}: {' '.join(sentences)}"

    def _leaver(self, entry: AnyLine) -> Piece | None:
        piece = None
        if isinstance(entry, Joined):
            piece = self.pieces.get((self.view.side, entry.force))
        elif isinstance(entry, EnteredPort | Merged):
            piece = self.pieces.get((ENEMY[self.view.side], entry.contact))
        return piece if piece and not piece.remains else None

    def _flight(self, entry: AnyLine) -> Move | None:
        islands = self.theatre.island_hexes
        if isinstance(entry, Transferred) and islands.keys() >= {entry.start, entry.end}:
            ends = [islands[entry.start], islands[entry.end]]
            return self._by_air("Transfer", self.view.side, ends)
        return None

    def _action(self, story: Story) -> Scene:
        fought, moves = story.fought, []
        if fought.kind in (ActionKind.STRIKE, ActionKind.AIR_RAID):
            origin = fought.flown_from or fought.hex.step(fought.bearing, _APPROACH)
            moves.append(self._by_air("Strike", fought.attacker, [origin, fought.hex]))
        sunk = [piece for key, piece in self.pieces.items() if self.destroyed.get(key) == story.tag]
        moves += self._in_place(sunk)
        text, clash = f"Turn {fought.turn}: {story.headline()}", self.centre(fought.hex)
        return Scene(text, tuple(moves), clash=clash, gone=_leave(sunk), account=story.tag)

    def _move(self, piece: Piece, to: int) -> Move:
        points = tuple(map(self.centre, piece.track[piece.at : to + 1]))
        appears, piece.is_new, piece.at = piece.is_new, False, to
        return Move(piece.name, piece.side, piece.symbol, points, appears=appears)

    def _in_place(self, pieces: Sequence[Piece]) -> tuple[Move, ...]:
        return tuple(self._move(piece, piece.at) for piece in pieces)

    def _by_air(self, name: str, side: str, places: Sequence[Hex]) -> Move:
        # Flights that share a scene and a name would be drawn as one.
        name = f"{name} from {places[0].q},{places[0].r} to {places[-1].q},{places[-1].r}"
        return Move(name, side, Symbol.AIRCRAFT, tuple(map(self.centre, places)), by_air=True)

    def _called(self, piece: Piece) -> str:
        return f"{'our' if piece.side == self.view.side else 'enemy'} {piece.name}"


def _leave(pieces: Sequence[Piece]) -> tuple[str, ...]:
    for piece in pieces:
        piece.has_left = True
    return tuple(piece.name for piece in pieces)
