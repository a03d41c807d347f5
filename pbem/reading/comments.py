"""Comments that may hold a value, as in `move: #C5`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_START = re.compile(r"#(?<!\S#)(?<!\w #(?=\d))")
_AWAITS = (":", ",", ";", "-", ">", "&", "+", "/", " to", " and", " then")


class Comment(NamedTuple):
    text: str
    is_glued: bool
    """No space follows the #, which is how people write a number."""
    is_awaited: bool
    """The order stops where a value should come."""


def comments_in(lines: Sequence[str], number: int, *, is_heading: bool) -> Iterator[Comment]:
    """Those beside and below the key on a line, less any that is plainly a remark.

    A heading's end at the first order under it, which has its own.
    """
    last = ""
    for at in range(number - 1, len(lines)):
        line = lines[at]
        match = _START.search(line)
        order, after = (line[: match.start()], line[match.end() :]) if match else (line, "")
        if not last:
            margin = _indent(line)
        elif order.strip():
            is_inside = _indent(line) > margin or line.lstrip().startswith(("-", "]"))
            if is_heading or not is_inside:
                return
        last = order.rstrip() or last
        text = after.partition("  #")[0].strip()
        # A whole line that was put out of use, as `#pace: double` or `#- come home` is.
        is_disused = not order.strip() and (":" in text or text.startswith(("-", "#")))
        is_glued = bool(after[:1].strip("# "))
        # The form's own `[]` and `none` leave the place for a value looking filled.
        is_blank = order.rstrip().endswith((": []", ": none")) and not is_glued
        comment = Comment(text, is_glued, is_blank or last.endswith(_AWAITS))
        if text and not is_disused and (comment.is_glued or comment.is_awaited):
            yield comment
        # Many orders can share a line between braces, and each would go through all that follows.
        if not last or ("{" in order and at == number - 1):
            return


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())
