"""A briefing's graph, as shapes for a page and as plain text."""

import msgspec

from pbem.engine.briefing import Graph

_WIDTH, _HEIGHT = 500, 210
_TURNS_FOR_A_LABEL = 3
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 6, 16, 22


class Plot(msgspec.Struct, frozen=True):
    width: int
    height: int
    left: float
    right: float
    floor: float
    step: float
    """The room for one turn."""
    par: float
    points: list[tuple[float, float, int]]
    guides: list[tuple[float, int, str]]
    ticks: list[tuple[float, str]]


def plot(graph: Graph) -> Plot:
    low, high = _bounds(graph)
    step, floor = (_WIDTH - _LEFT - _RIGHT) / len(graph.axis), _HEIGHT - _BOTTOM

    def height(value: int) -> float:
        return round(floor - (value - low) / (high - low) * (floor - _TOP), 1)

    def across(turns: float) -> float:
        return round(_LEFT + turns * step, 1)

    return Plot(
        _WIDTH,
        _HEIGHT,
        _LEFT,
        _WIDTH - _RIGHT,
        floor,
        round(step, 1),
        height(graph.par),
        [(across(turn + 0.5), height(value), value) for turn, value in enumerate(graph.values)],
        [(height(value), value, label) for value, label in graph.guides],
        [
            (across(turn), label)
            for turn, label in enumerate(graph.axis)
            if label and not any(graph.axis[turn + 1 : turn + _TURNS_FOR_A_LABEL])
        ],
    )


def graph_text(graph: Graph) -> str:
    """A line for each labelled stretch of the axis, with its figures in columns."""
    starts = [0, *(turn for turn, label in enumerate(graph.axis) if label and turn)]
    rows = [graph.values[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    longest = max(b - a for a, b in zip(starts, [*starts[1:], len(graph.axis)], strict=True))
    lines = []
    for start, row in zip(starts, rows, strict=True):
        blanks = longest - starts[1] if start == 0 and len(starts) > 1 else 0
        if row:
            figures = "".join(f"{value:5}" for value in row)
            lines.append(f"  {graph.axis[start]:4}{' ' * 5 * blanks}{figures}")
    return "\n".join(lines)


def _bounds(graph: Graph) -> tuple[int, int]:
    values = [0, *graph.values, *(value for value, _ in graph.guides)]
    return min(values), max(*values, min(values) + 1)
