"""What a mail pass has to say."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

from pbem.errors import Refusal, explain


class Alert(StrEnum):
    """When the game master is mailed about a note."""

    AT_ONCE = "at once"
    IF_IT_LASTS = "if it lasts"


@dataclass(frozen=True)
class Note:
    """Something that a pass did, or could not do."""

    subject: str
    text: str
    is_trouble: bool = False
    alert: Alert | None = None
    kind: str = ""
    """What makes it the same trouble as before, where its words may differ each time."""


def is_new(note: Note, notes: list[Note]) -> bool:
    return not (note.is_trouble and note in notes)


@contextmanager
def noting_trouble(notes: list[Note], subject: object, kind: str = "") -> Iterator[None]:
    """One broken game or server does not stop the rest."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, Refusal | OSError) and os.environ.get("PBEM_DEBUG"):
            raise
        note = Note(str(subject), explain(error), True, Alert.IF_IT_LASTS, kind)
        notes += [note] if is_new(note, notes) else []
