"""A turn in the order in which it was played, for the chart to show."""

import math
from collections.abc import Iterator, Sequence

from pbem.engine.prose import capitalised, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.tarawa.model.events import (
    Aimed,
    Befell,
    Captured,
    Fate,
    Fired,
    Fought,
    Gait,
    Hindered,
    Moved,
    Phase,
    TarawaEvent,
)
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.report import story
from pbem.games.tarawa.report.chart import lines_of_fire, point_of
from pbem.games.tarawa.report.losses import HARMFUL
from pbem.games.tarawa.report.pieces import Piece, pieces
from pbem.games.tarawa.rules.view import TarawaView

Chapter = list[TarawaEvent]

_FIRE_PHASES = (Phase.PREP_FIRE, Phase.DEFENSIVE_FIRE, Phase.ADVANCING_FIRE)
_BLOWS = (*HARMFUL, Fate.BROKEN, Fate.STUNNED, Fate.SHOCKED)
"""The gravest first."""
_TOLD = (*_BLOWS, Fate.RALLIED, Fate.MENDED, Fate.BOGGED, Fate.FREED, Fate.CAUGHT, Fate.UNLOADED)
_MOST_SCENES_OF_MOVEMENT = 6
_MOST_NAMED = 3
_MOST_FATES = 6
"""In one scene. Its account has the rest."""
_VERBS = {Gait.MOVE: "moved", Gait.ADVANCE: "advanced", Gait.ROUT: "fled", Gait.CRAWL: "fled"}


def scenes(island: Island, view: TarawaView) -> Iterator[Scene]:
    chapters = [chapter for chapter in _chapters(view) if any(map(_is_worth_showing, chapter))]
    if not chapters:
        return
    cast = pieces(island, view.known, chapters)
    tags = {account.tag for account in story.accounts(view)}
    for number, chapter in enumerate(chapters):
        phase, clash = chapter[0].phase, _clash(chapter)
        sentences = " ".join(_sentences(chapter, view.side, cast, number))
        yield Scene(
            f"{capitalised(phase.value)}. {sentences}".strip(),
            tuple(_moves(island, cast, number)),
            tuple(lines_of_fire(island, chapter)),
            point_of(island, clash) if clash else None,
            tuple(piece.name for piece in cast if piece.leaves == number),
            phase.value if phase.value in tags else "",
        )


def _is_worth_showing(event: TarawaEvent) -> bool:
    return not isinstance(event, Befell) or event.fate in (*_TOLD, Fate.REVEALED, Fate.DUMMY)


def _chapters(view: TarawaView) -> Iterator[Chapter]:
    for phase in Phase:
        events: Chapter = [
            e for e in view.events if e.phase is phase and not isinstance(e, Hindered)
        ]
        if phase is Phase.MOVEMENT:
            yield from _by_wave(events)
        elif phase in _FIRE_PHASES:
            yield from _by_firing_side(events)
        elif phase is Phase.CLOSE_COMBAT:
            yield from _by_hex(events)
        else:
            yield events


def _by_wave(events: Chapter) -> Iterator[Chapter]:
    """A wave is some moves, and the fire that they drew."""
    waves: list[Chapter] = [[]]
    for event in events:
        if isinstance(event, Moved) and any(isinstance(e, Fired | Aimed) for e in waves[-1]):
            waves.append([])
        waves[-1].append(event)
    size = math.ceil(len(waves) / _MOST_SCENES_OF_MOVEMENT)
    for first in range(0, len(waves), size):
        yield [event for wave in waves[first : first + size] for event in wave]


def _by_firing_side(events: Chapter) -> Iterator[Chapter]:
    """Each side's shots with their results, after any who broke cover to take them."""
    parts: dict[str, Chapter] = {}
    side = ""
    for event in events:
        if isinstance(event, Fired | Aimed):
            side = event.firer.side if isinstance(event, Aimed) else event.firers[0].side
        owner = event.who.side if isinstance(event, Befell) and not side else side
        parts.setdefault(owner, []).append(event)
    yield from parts.values()


def _by_hex(events: Chapter) -> Iterator[Chapter]:
    parts: dict[str | None, Chapter] = {}
    for event in events:
        parts.setdefault(_place_of(event), []).append(event)
    yield from parts.values()


def _place_of(event: TarawaEvent) -> str | None:
    if isinstance(event, Fired | Aimed):
        return event.target
    if isinstance(event, Befell):
        return event.who.at
    return event.at if isinstance(event, Fought) else None


def _clash(chapter: Chapter) -> str | None:
    """Where the fighting told most."""
    attacks = [event for event in chapter if isinstance(event, Fired | Aimed | Fought)]
    blows = [event for event in chapter if isinstance(event, Befell) and event.fate in _BLOWS]
    if blows:
        return min(blows, key=lambda event: _BLOWS.index(event.fate)).who.at
    return _place_of(max(attacks, key=lambda event: event.roll.success)) if attacks else None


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
    told = [event for event in befell if event.fate in _TOLD]
    gravest = sorted(told, key=lambda event: _TOLD.index(event.fate))[:_MOST_FATES]
    yield from story.fates([event for event in told if event in gravest])
    yield from story.dummies(befell, side)
    yield from (story.capture(event, side) for event in chapter if isinstance(event, Captured))


def _marches(chapter: Chapter, side: str, cast: Sequence[Piece], scene: int) -> Iterator[str]:
    gait = next((event.gait for event in chapter if isinstance(event, Moved)), Gait.MOVE)
    moving = [piece for piece in cast if any(when == scene for when, _ in piece.steps)]
    ours = [piece for piece in moving if piece.side == side]
    we = f"Our {listed(piece.name for piece in ours)}" if len(ours) <= _MOST_NAMED else "We"
    for who, party in ((we, ours), ("The enemy", [each for each in moving if each not in ours])):
        if places := listed(dict.fromkeys(piece.after(scene) for piece in party)):
            yield f"{who} {_VERBS[gait]} to {places}."
