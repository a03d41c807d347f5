"""A turn in the order in which it was played, for the chart to show."""

from collections.abc import Iterator, Sequence

from pbem.engine.prose import capitalised, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.tarawa.model.events import (
    Befell,
    Captured,
    Fate,
    Gait,
    Moved,
)
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.report import story
from pbem.games.tarawa.report.chapters import TOLD, Chapter, chapters_of, clash_of
from pbem.games.tarawa.report.chart import battle_mark, lines_of_fire, point_of
from pbem.games.tarawa.report.pieces import Piece, pieces
from pbem.games.tarawa.rules.view import TarawaView

_MOST_NAMED = 3
_MOST_FATES = 6
"""In one scene. Its account has the rest."""
_VERBS = {
    Gait.MOVE: "moved",
    Gait.ADVANCE: "advanced",
    Gait.ROUT: "fled",
    Gait.CRAWL: "fled",
    Gait.SLIP: "slipped",
}


def scenes(island: Island, view: TarawaView) -> Iterator[Scene]:
    chapters = chapters_of(view)
    if not chapters:
        return
    cast = pieces(island, view.known, chapters)
    tags = {account.tag for account in story.accounts(view)}
    for number, chapter in enumerate(chapters):
        phase, clash = chapter[0].phase, clash_of(chapter)
        sentences = " ".join(_sentences(chapter, view.side, cast, number))
        yield Scene(
            f"{capitalised(phase.value)}. {sentences}".strip(),
            tuple(_moves(island, cast, number)),
            tuple(lines_of_fire(island, chapter)),
            battle_mark(island, clash) if clash else None,
            tuple(piece.name for piece in cast if piece.leaves == number),
            phase.value if phase.value in tags else "",
        )


def _moves(island: Island, cast: Sequence[Piece], scene: int) -> Iterator[Move]:
    for piece in cast:
        entered = [place for when, place in piece.steps if when == scene]
        is_posted = piece.appears is None and _is_joined(piece, cast, scene)
        if entered or is_posted or scene in (piece.appears, piece.leaves):
            points = tuple(point_of(island, at) for at in (piece.after(scene - 1), *entered))
            yield Move(piece.name, piece.side, piece.symbol, points, appears=piece.appears == scene)


def _is_joined(piece: Piece, cast: Sequence[Piece], scene: int) -> bool:
    """One that never stirs is left to its counter, unless other pieces would cover that."""
    if piece.steps or piece.leaves is not None:
        return False
    acting = (e for e in cast if scene in (e.leaves, *(when for when, _ in e.steps)))
    return any(piece.start in (each.after(scene - 1), each.after(scene)) for each in acting)


def _sentences(chapter: Chapter, side: str, cast: Sequence[Piece], scene: int) -> Iterator[str]:
    yield from _marches(chapter, side, cast, scene)
    befell = [event for event in chapter if isinstance(event, Befell)]
    yield from story.unmaskings(chapter)
    shown = {event.who.at for event in befell if event.fate is Fate.REVEALED}
    still = (each for each in cast if each.appears == scene and not each.steps)
    if sighted := sorted({piece.start for piece in still} - shown):
        yield f"We sighted the enemy in {listed(sighted)}."
    yield from story.shots(chapter, side)
    told = [event for event in befell if event.fate in TOLD]
    gravest = sorted(told, key=lambda event: TOLD.index(event.fate))[:_MOST_FATES]
    yield from story.fates([event for event in told if event in gravest])
    yield from story.discoveries(befell, side)
    yield from (story.capture(event, side) for event in chapter if isinstance(event, Captured))


def _marches(chapter: Chapter, side: str, cast: Sequence[Piece], scene: int) -> Iterator[str]:
    gait = next((event.gait for event in chapter if isinstance(event, Moved)), Gait.MOVE)
    moving = [piece for piece in cast if any(when == scene for when, _ in piece.steps)]
    ours = [piece for piece in moving if piece.side == side]
    we = f"Our {listed(piece.name for piece in ours)}" if len(ours) <= _MOST_NAMED else "We"
    for who, party in ((we, ours), ("The enemy", [each for each in moving if each not in ours])):
        if places := listed(dict.fromkeys(piece.after(scene) for piece in party)):
            yield f"{who} {_VERBS[gait]} to {places}."
