"""The text of a player's notes as a list, each with what it is about, and back again."""

import re
import textwrap
from collections.abc import Iterable

import msgspec

from pbem.text import replace_control_characters

LONGEST_SUBJECT = 60

_BULLET = re.compile(r"[-*\u2013\u2014\u2022](\s+|$)")
# The colons of 06:00 and of an address part nothing.
_SUBJECT = re.compile(
    rf"([^:\s][^:\n]{{0,{LONGEST_SUBJECT - 1}}}):(?= |\n|$|[^\W\d]) *(?:[|>][-+]?(?=\n|$))?"
)


class Note(msgspec.Struct, frozen=True):
    about: str
    """A place, a contact or any other heading. A general note has none."""
    text: str


def read_notes(notes: str) -> list[Note]:
    """One starts at a bullet or a subject, or after a gap or a note that had either."""
    found: list[list[str]] = []
    runs_on = False
    for typed in notes.split("\n"):
        is_indented = not typed or typed.startswith("  ")
        line = typed if is_indented else typed.lstrip()  # One space too many is only a slip.
        is_marked = not is_indented and bool(_BULLET.match(line) or _SUBJECT.match(line))
        if found and (is_indented or (runs_on and not is_marked)):
            found[-1].append(line)
            runs_on &= bool(line)
        elif line.strip():
            found.append([line.strip()])
            runs_on = not is_marked
    return [note for note in map(_note, found) if note.about or note.text]


def _note(lines: list[str]) -> Note:
    bullet = _BULLET.match(lines[0])
    text = lines[0][bullet.end() if bullet else 0 :] + "\n" + textwrap.dedent("\n".join(lines[1:]))
    if subject := _SUBJECT.match(text):
        return Note(subject[1].strip(" \"'\u201c\u201d"), text[subject.end() :].strip())
    return Note("", text.strip())


def spell_notes(notes: Iterable[Note]) -> str:
    return "\n".join(map(_spelled, notes))


def _spelled(note: Note) -> str:
    about = " ".join(note.about.replace(":", " ").split())[:LONGEST_SUBJECT]
    text = f"{about}: {note.text.strip()}" if about else note.text.strip()
    lines = (replace_control_characters(each.expandtabs(4)) for each in text.splitlines())
    return "- " + "\n".join(f"  {line}".rstrip() for line in lines).lstrip()
