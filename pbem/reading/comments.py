"""Comments that may hold a value, as in `move: #C5`."""

import re
from typing import NamedTuple

_START = re.compile(r"#(?<=\s#)(?<!\w #(?=\d))")


class Comment(NamedTuple):
    text: str
    is_glued: bool
    """No space follows the #, which is how people write a number."""
    is_awaited: bool
    """The line stops where a value should come."""


def comment_on(line: str) -> Comment | None:
    """A comment beside an order, unless it is plainly a remark."""
    if not (match := _START.search(line)):
        return None
    before, after = line[: match.start()].rstrip(), line[match.end() :]
    is_awaited = before.endswith((":", ",", ";", "-", ">", "&", "+", "/", " to", " and", " then"))
    is_glued = bool(after[:1].strip("# "))
    if not (is_awaited or is_glued):
        return None
    return Comment(after.partition("  #")[0].strip(), is_glued, is_awaited)
