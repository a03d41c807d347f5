"""The private notes in an order file: where they stand in it, and how they are put back.

They are cut out before the rest is read as YAML, so nothing in them can spoil the orders or run
on into a message.
"""

import re
import textwrap
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple

from pbem.engine.prose import NOTHING, folded, nearest, quoted
from pbem.reading.document import MOST_LINES
from pbem.text import replace_control_characters

HEADINGS = ("game", "exchange", "side", "message", "private notes")
"""What an order file holds besides its orders."""
LONGEST_NOTES = 20_000
MOST_LINES_OF_NOTES = 1_000

_HELP = (
    "# Private notes last from turn to turn, and never leave this seat. Indent them below.",
    "# To pin one to the chart, start it with the name of a place or a contact and a colon.",
)
_AS_WRITTEN = "private notes:"
_HEADING = re.compile(r"(?i)\s*(?:(?:my|private)\s)?notes?\s*(?::(.*))?")
_BLOCK_SIGN = re.compile(r"^\s*[|>][-+]?(?=\s|$)")
_KEY = re.compile(r"""\s*["']?(\w[^:#"']{0,59})["']?:""")
_EMPTY = (*NOTHING, "''", '""', "[]", "{}")
_CLOSE_TO_A_KEY = 0.75


class Split(NamedTuple):
    """An order file, and the lines of it that are notes."""

    lines: list[str]
    parts: list[range]
    """Each starts with a `notes:` line."""

    @property
    def notes(self) -> str | None:
        """None if the file says nothing of them, which leaves them unchanged."""
        if not self.parts:
            return None
        bodies = (_body(self.lines[part.start : part.stop]) for part in self.parts)
        return "\n\n".join(filter(None, bodies))

    @property
    def blanked(self) -> str:
        """The rest, with each line keeping its number."""
        cut = {at for part in self.parts for at in part}
        return "\n".join("" if at in cut else line for at, line in enumerate(self.lines))

    @property
    def rest(self) -> str:
        """The file as it was before `with_notes`."""
        cut = {at for part in self.parts for at in part}
        return "\n".join(
            line for at, line in enumerate(self.lines) if at not in cut and line not in _HELP
        )


def split_notes(text: str, order_keys: Callable[[], Collection[str]]) -> Split:
    """`order_keys` gives those at the form's margin, and is called only where there is doubt."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES + 1:
        return Split(lines, [])  # The reader refuses it whole.
    order_keys = cache(order_keys)

    def is_heading(line: str) -> bool:
        """A game may have an order called `notes`, but none has the heading that pbem writes."""
        if not _HEADING.fullmatch(line):
            return False
        key = folded(line.partition(":")[0])
        return key == folded(_AS_WRITTEN) or key not in map(folded, order_keys())

    def is_ours(line: str) -> bool:
        """Even if misspelt: to take an order for a note would lose it."""
        if not (key := _KEY.match(line)) or is_heading(line):
            return False
        return key[1] in HEADINGS or bool(
            nearest(key[1], (*HEADINGS[:-1], *order_keys()), _CLOSE_TO_A_KEY)
        )

    @cache
    def margin() -> float:
        return next((_indent(e) for e in sorted(lines, key=_indent) if is_ours(e)), float("inf"))

    parts: list[range] = []
    for at, line in enumerate(lines):
        is_taken = parts and at < parts[-1].stop
        if not is_taken and is_heading(line) and (not _indent(line) or _indent(line) <= margin()):
            parts.append(range(at, _end_of_notes(lines, at, is_ours)))
    return Split(lines, parts)


def _end_of_notes(lines: list[str], heading: int, is_ours: Callable[[str], bool]) -> int:
    """Past any blank lines after them, but short of a comment on whatever follows."""
    margin, end = _indent(lines[heading]), heading + 1
    for at in range(end, len(lines)):
        line, is_inside = lines[at], _indent(lines[at]) > margin
        if not line.strip():
            end += at == end
        elif not is_inside and (_HEADING.fullmatch(line) or is_ours(line)):
            break
        elif is_inside or not line.lstrip().startswith("#"):
            end = at + 1
    return end


def _body(part: list[str]) -> str:
    first = _BLOCK_SIGN.sub("", part[0].partition(":")[2]).strip()
    # Among spaces, a tab is one step in.
    step = min((_indent(e) for e in part[1:] if e.startswith(" ") and e.strip()), default=4)
    lines = (line.expandtabs(step) for line in part[1:] if line not in _HELP)
    below = (" " * _indent(line) + line.strip() for line in lines)
    body = textwrap.dedent("\n".join(below))
    if first.lower() not in _EMPTY:
        body = f"{first}\n{body}"
    return replace_control_characters(body.expandtabs(4)).strip("\n")


def with_notes(text: str, notes: str) -> str:
    """They go above the message, where a slip of the hand cannot make them a part of it."""
    lines = text.split("\n")
    at = next((at for at, line in enumerate(lines) if line.startswith("message:")), len(lines))
    while 0 < at < len(lines) and lines[at - 1].startswith("#"):
        at -= 1
    written = [f"{_AS_WRITTEN} |", textwrap.indent(notes, "  ")] if notes else [_AS_WRITTEN]
    return "\n".join([*lines[:at], *_HELP, *written, "", *lines[at:]])


def excess(notes: str) -> str | None:
    """By how much they are past their limit, if they are."""
    if len(notes) > LONGEST_NOTES:
        return f"Your notes come to {len(notes):,} characters, and the limit is {LONGEST_NOTES:,}."
    if (lines := notes.count("\n") + 1) > MOST_LINES_OF_NOTES:
        return f"Your notes come to {lines:,} lines, and the limit is {MOST_LINES_OF_NOTES:,}."
    return None


def doubts(split: Split, order_keys: Collection[str]) -> Iterator[str]:
    """Warnings, and never problems: no note may keep the orders from being sealed."""
    if too_long := excess(split.notes or ""):
        yield f"{too_long} Shorten them: until then the desk can add none."
    for part in split.parts:
        margin = _indent(split.lines[part.start])
        for at in part[1:]:
            line, key = split.lines[at], _KEY.match(split.lines[at])
            # The names of units have capitals, and may well head a note.
            is_like_an_order = key and key[1].islower() and key[1] in order_keys
            is_astray = _indent(line) <= margin and line.strip()[:1] not in ("", "#", "-")
            if is_like_an_order or is_astray:
                remedy = "indent it" if is_astray else "start it with a hyphen"
                yield (
                    f"Line {at + 1} is read as a private note, and not as an order: "
                    f"{quoted(line)}. If it is an order, move it above the notes. If not, {remedy}."
                )
                break


def has_a_notes_line(message: str) -> bool:
    return bool(re.search(r"(?im)^\s*(private )?notes\s*:", message))


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())
