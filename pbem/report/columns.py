"""Laying out plain text."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pbem.engine.briefing import Line
from pbem.engine.orders.writing import FormLine

PAGE_WIDTH = 100

_INDENT = "  "
_GUTTER = "  "
_COMMENT_COLUMN = 32


def paragraph(text: str, prefix: str = "") -> str:
    """Every line starts with the prefix, so that quoted words cannot pass for the report's own."""
    lines = (_wrapped(line, PAGE_WIDTH - len(prefix)) or [""] for line in text.split("\n"))
    return "\n".join(f"{prefix}{each}".rstrip() for wrapped in lines for each in wrapped)


def bullet(text: str) -> str:
    return f"{_INDENT}- {paragraph(text, _INDENT * 2).lstrip()}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Columns as wide as their cells, with the widest wrapped until all fit the page."""
    widths = [max(map(len, column)) or 1 for column in zip(*rows, strict=True)]
    while sum(widths) > PAGE_WIDTH - len(_INDENT) - len(_GUTTER) * (len(widths) - 1):
        widths[widths.index(max(widths))] -= 1
    return "\n".join(
        (_INDENT + _GUTTER.join(map(str.ljust, line, widths))).rstrip()
        for row in rows
        for line in zip_longest(*map(_wrapped, row, widths), fillvalue="")
    )


def rolls(lines: Iterable[Line]) -> str:
    return table([(each.text, each.dice, each.odds.rjust(3), each.rule) for each in lines])


def commented(line: FormLine) -> str:
    text = _INDENT * line.depth + line.text
    return f"{text:{_COMMENT_COLUMN}}  # {' '.join(line.comment.split())}" if line.comment else text


def _wrapped(text: str, width: int) -> list[str]:
    return [text] if 0 < len(text) <= width else textwrap.wrap(text, width, break_on_hyphens=False)
