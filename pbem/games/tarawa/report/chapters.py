"""A turn's events in the groups that the chart plays, and where each group's fighting was."""

import math
from collections.abc import Iterator

from pbem.games.tarawa.model.events import (
    Aimed,
    Befell,
    Fate,
    Fired,
    Fought,
    Hindered,
    Moved,
    Phase,
    Shelled,
    TarawaEvent,
    Thwarted,
)
from pbem.games.tarawa.report.losses import HARMFUL
from pbem.games.tarawa.rules.view import TarawaView

Chapter = list[TarawaEvent]

_FIRE_PHASES = (Phase.PREP_FIRE, Phase.DEFENSIVE_FIRE, Phase.ADVANCING_FIRE)
_BLOWS = (*HARMFUL, Fate.BROKEN, Fate.STUNNED, Fate.SHOCKED)
"""The gravest first."""
TOLD = (
    *_BLOWS,
    Fate.RALLIED,
    Fate.MENDED,
    Fate.BOGGED,
    Fate.FREED,
    Fate.CAUGHT,
    Fate.UNLOADED,
    Fate.VANISHED,
    Fate.REBUILT,
)
_MOST_SCENES_OF_MOVEMENT = 6


def chapters_of(view: TarawaView) -> list[Chapter]:
    return [chapter for chapter in _chapters(view) if any(map(_is_worth_showing, chapter))]


def _is_worth_showing(event: TarawaEvent) -> bool:
    return not isinstance(event, Befell) or event.fate in (*TOLD, Fate.REVEALED, Fate.DUMMY)


def _chapters(view: TarawaView) -> Iterator[Chapter]:
    for phase in Phase:
        events: Chapter = [
            e for e in view.events if e.phase is phase and not isinstance(e, Hindered | Thwarted)
        ]
        if phase is Phase.MOVEMENT:
            yield from _by_wave(events)
        elif phase in _FIRE_PHASES:
            yield from _by_firing_side(events)
        elif phase in (Phase.NAVAL_GUNFIRE, Phase.CLOSE_COMBAT):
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
    if isinstance(event, Fired | Aimed | Shelled):
        return event.target
    if isinstance(event, Befell):
        return event.who.at
    return event.at if isinstance(event, Fought) else None


def clash_of(chapter: Chapter) -> str | None:
    """Where the fighting told most."""
    attacks = [event for event in chapter if isinstance(event, Fired | Aimed | Shelled | Fought)]
    blows = [event for event in chapter if isinstance(event, Befell) and event.fate in _BLOWS]
    if blows:
        return min(blows, key=lambda event: _BLOWS.index(event.fate)).who.at
    return _place_of(max(attacks, key=lambda event: event.roll.success)) if attacks else None
