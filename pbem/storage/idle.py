"""A folder's own word that a mail pass has nothing to do in it, which is quick to read.

Any change to the folder ends its rest, so the word can never be stale.
"""

from dataclasses import dataclass

from pbem.storage.folder import Folder, first_row

FOR_EVER = 2**62


@dataclass(frozen=True)
class Glance:
    changes: int
    """How many times the folder has changed."""
    rests_until: int
    created: str
    own_seat: str | None
    """For a host who plays. Both of these are known only during a rest."""
    bookmarks: dict[str, str]
    has_unsent: bool


def glance(folder: Folder) -> Glance:
    with folder.reading() as db:
        row = db.execute("SELECT changes, until, created, own_seat FROM rest").fetchone()
        bookmarks = dict(db.execute("SELECT mailbox, place FROM bookmarks").fetchall())
        has_unsent = not row["until"] and first_row(db, "SELECT 1 FROM outbox WHERE sent IS NULL")
    changes, until, created, own_seat = row
    return Glance(changes, until, created, own_seat, bookmarks, bool(has_unsent))


def rest(folder: Folder, seen: Glance, until: int, created: str, own_seat: str | None) -> None:
    """It holds only if nothing at all has changed since the glance."""
    with folder.transaction(restful=True) as db:
        update = "UPDATE rest SET until = ?, created = ?, own_seat = ? WHERE changes = ?"
        db.execute(update, [until, created, own_seat, seen.changes])
