"""What a host or a seat hands to the post."""

from dataclasses import dataclass

from pbem.storage.mail_store import Item


@dataclass(frozen=True)
class OutgoingMail:
    """A bundle of files, where it goes, and what may be said of it in the open."""

    game: str
    bundle: str
    recipient: str
    address: str | None
    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()
    """Paragraphs for its body."""
    is_obsolete: bool = False
    """Whether it is for a player who has left or a game that is over, and holds nothing up."""
