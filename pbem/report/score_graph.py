"""Each side's score over a game, as lines on a page."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_WIDTH, _HEIGHT = 1000, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 20, 14, 14
_MOST_LEVELS = 5


@dataclass(frozen=True)
class Graph:
    width: int
    height: int
    columns: list[float]
    """The position of each turn across the page."""
    levels: list[tuple[int, float]]
    """Round scores, and their heights."""
    lines: dict[str, list[tuple[float, float]]]


def score_graph(sides: Sequence[str], scores: Sequence[Mapping[str, int]]) -> Graph | None:
    values = [value for score in scores for value in score.values()]
    if not values or len(scores) < 2:
        return None
    spread = max(1, max(0, *values) - min(0, *values))
    steps = (base * 10**power for power in range(12) for base in (1, 2, 5))
    step = next(each for each in steps if spread / each <= _MOST_LEVELS)
    low = math.floor(min(0, *values) / step) * step
    high = max(math.ceil(max(0, *values) / step) * step, low + step)

    def height(value: int) -> float:
        y: float = round(_TOP + (high - value) / (high - low) * (_HEIGHT - _TOP - _BOTTOM), 1)
        return y

    gap = (_WIDTH - _LEFT - _RIGHT) / (len(scores) - 1)
    columns = [round(_LEFT + gap * turn, 1) for turn in range(len(scores))]
    lines = {
        side: [
            (x, height(score[side]))
            for x, score in zip(columns, scores, strict=True)
            if side in score
        ]
        for side in sides
    }
    levels = [(value, height(value)) for value in range(low, high + 1, step)]
    return Graph(_WIDTH, _HEIGHT, columns, levels, lines)
