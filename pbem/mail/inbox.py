"""What every kind of mailbox does: yield what is new, and account for what it could not read.

A mail is taken, refused or pending. Times are seconds since 1970.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pbem.mail.incoming import Mail
from pbem.record.schedule import DAY
from pbem.storage.mail_store import Bookmark

PENDING_HOLDS_DEADLINES = DAY
PENDING_IS_TRIED = 14 * DAY


@dataclass(frozen=True)
class Reader:
    """A game or seat that mail is fetched for."""

    bookmarks: dict[str, Bookmark]
    created: int
    made_at: float | None
    """The same moment to a fraction of a second, if that is known."""


@dataclass
class Fetched:
    """Filled in as the mail is read, so that a broken connection loses none of the progress."""

    readers: Sequence[Reader]
    now: int
    save: Callable[[dict[str, Bookmark]], None] = lambda bookmarks: None
    """Stores bookmarks at once, in case the pass is killed."""
    mails: list[Mail] = field(default_factory=list)
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    """Where to go on from, once these mails have been dealt with."""
    pending: list[str] = field(default_factory=list)
    """A sentence about each mail that could not be read, and will be tried again."""
    refused: list[str] = field(default_factory=list)
    may_lack_orders: bool = False
    """Whether a mail that is pending is recent enough to keep deadlines from falling."""

    def known(self, mailbox: str) -> list[Bookmark]:
        """The different bookmarks that the readers have for a mailbox."""
        found = (each.bookmarks.get(mailbox) for each in self.readers)
        return list({(b.place, b.read_at, *b.pending.items()): b for b in found if b}.values())

    def postpone(self, name: str, why: str, since: int | None) -> int | None:
        """Say when a mail that cannot be read was first tried, or None if it is now given up."""
        since = min(since or self.now, self.now)
        if self.now >= since + PENDING_IS_TRIED:
            self.refused.append(f"{name} could not be read for two weeks ({why}), and is given up.")
            return None
        self.may_lack_orders |= self.now < since + PENDING_HOLDS_DEADLINES
        self.pending.append(f"{name} cannot be read ({why}). It will be tried again.")
        return since

    def bookmark(self, mailbox: str, place: str, pending: dict[str, int]) -> Bookmark:
        """It keeps its time if it has not moved, so that an idle pass writes nothing."""
        times = [each.read_at for each in self.known(mailbox) if each.place == place]
        return Bookmark(place, min(filter(None, times), default=time.time()), pending)


def all_pending(bookmarks: Iterable[Bookmark]) -> dict[str, int]:
    pending: dict[str, int] = {}
    for key, since in (item for each in bookmarks for item in each.pending.items()):
        pending[key] = min(since, pending.get(key, since))
    return pending


class Inbox(Protocol):
    def fetch(self, fetched: Fetched) -> None:
        """Add what is new to any of the readers. Raise a `Refusal` if not all could be listed."""

    def check(self) -> str:
        """Say what was found to work, or raise a `Refusal`."""
