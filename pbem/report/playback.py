"""A turn's scenes in the units of one chart's page, as `playback.js` plays them."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from pbem.engine.chart import Point, Symbol
from pbem.engine.scenes import Move, Scene

_SMALLER_THAN_A_COUNTER = 0.8


class Piece(msgspec.Struct, frozen=True):
    name: str
    side: int
    symbol: Symbol
    by_air: bool


class Playback(msgspec.Struct, frozen=True):
    pieces: list[Piece]
    scale: float
    scenes: list[dict[str, Any]]
    """They name a piece by its index."""


def stage(
    scenes: Sequence[Scene], sides: Sequence[str], project: Callable[[Point], Point], scale: float
) -> Playback:
    """A piece keeps the symbol that it was first seen with, so that no scene gives away a later."""
    pieces: list[Piece] = []
    numbers: dict[tuple[str, str, bool], int] = {}

    def staged(move: Move) -> dict[str, Any]:
        number = numbers.setdefault((move.name, move.side, move.by_air), len(pieces))
        if number == len(pieces):
            pieces.append(Piece(move.name, sides.index(move.side), move.symbol, move.by_air))
        return {"piece": number, "points": list(map(project, move.points)), "appears": move.appears}

    script = [
        {
            "text": scene.text,
            "moves": list(map(staged, scene.moves)),
            "fire": [
                {
                    "points": [project(line.start), project(line.end)],
                    "style": f"{line.missile} side{sides.index(line.side)}{' hit' * line.hit}",
                }
                for line in scene.fire
            ],
            "veils": [{"at": project(veil.at), "cover": veil.cover} for veil in scene.veils],
            "clash": scene.clash and project(scene.clash),
            "gone": [number for number, piece in enumerate(pieces) if piece.name in scene.gone],
            "account": scene.account,
        }
        for scene in scenes
    ]
    return Playback(pieces, round(scale * _SMALLER_THAN_A_COUNTER, 3), script)
