"""What a mail pass has to say."""

from dataclasses import dataclass
from enum import StrEnum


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
