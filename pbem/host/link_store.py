"""The seats that joined by a club's link, and the letters that each may fetch."""

import hashlib

import msgspec

from pbem.storage.store import Connection, first_row

_MOST_CHARACTERS = 2**20
_NEWS = ("report", "call", "reminder", "offer")
# Each recipient's files are numbered by themselves, so no gap tells of another side's mail.
_NUMBERED = (
    "WITH own AS (SELECT number, kind, row_number() OVER (ORDER BY number) AS place"
    " FROM outbox WHERE recipient = ?)"
)
# The only revocation that is a seat's own is the last of its files.
_FETCHABLE = (
    "kind != 'invitation' AND number > ? AND number <= coalesce(?, number)"
    " AND (kind != 'revocation' OR number = (SELECT max(number) FROM own WHERE number <= ?))"
)


class LinkSeat(msgspec.Struct, frozen=True):
    key: str
    side: str
    member: str
    after: int
    last: int | None
    """It fetches the outbox's files between these two. `last` is set once it is replaced."""


class LinkStore:
    """Seen from inside one transaction."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def seats(self) -> list[LinkSeat]:
        query = "SELECT key, side, member, after, last FROM link_seats"
        return [LinkSeat(*row) for row in self.db.execute(query)]

    def sides(self) -> set[str]:
        return {seat.side for seat in self.seats() if seat.last is None}

    def add(self, key: str, side: str, member: str) -> None:
        invited = "SELECT max(number) FROM outbox WHERE recipient = ? AND kind = 'invitation'"
        insert = (
            f"INSERT OR IGNORE INTO link_seats VALUES (?, ?, ?, coalesce(({invited}), 0), NULL)"
        )
        self.db.execute(insert, [key, side, member, side])

    def close(self, side: str, last: int) -> bool:
        """Say whether the side was played by link."""
        update = "UPDATE link_seats SET last = ? WHERE side = ? AND last IS NULL"
        return bool(self.db.execute(update, [last, side]).rowcount)

    def latest_bookmark(self, seat: LinkSeat) -> str:
        rows = self._places(seat)
        return self._bookmark(*rows[-1][:2]) if rows else ""

    def latest_news(self, seat: LinkSeat) -> tuple[int, str] | None:
        """The place and kind of the last letter that calls for the player."""
        news = [(place, kind) for place, _, kind in self._places(seat) if kind in _NEWS]
        return news[-1] if news else None

    def letters(self, seat: LinkSeat, bookmark: str) -> tuple[list[str], str, bool]:
        """Some of those past a bookmark, the new bookmark, and whether there are more.

        A bookmark that does not fit, as after the host was restored from a copy, gives them all.
        """
        rows, texts, size = self._places(seat), [], 0
        marked = [i for i, row in enumerate(rows) if bookmark.startswith(f"{row[0]}.")]
        is_known = marked and self._bookmark(*rows[marked[0]][:2]) == bookmark
        waiting = rows[marked[0] + 1 :] if is_known else rows
        for place, number, _ in waiting:
            if size > _MOST_CHARACTERS:
                break
            texts.append(self._armour(number))
            size, bookmark = size + len(texts[-1]), self._bookmark(place, number)
        return texts, bookmark, len(texts) < len(waiting)

    def _places(self, seat: LinkSeat) -> list[tuple[int, int, str]]:
        query = (
            f"{_NUMBERED} SELECT place, number, kind FROM own WHERE {_FETCHABLE} ORDER BY number"
        )
        rows = self.db.execute(query, [seat.side, seat.after, seat.last, seat.last])
        return list(map(tuple, rows))

    def _armour(self, number: int) -> str:
        row = first_row(self.db, "SELECT armour FROM outbox WHERE number = ?", number)
        return row["armour"] if row else ""

    def _bookmark(self, place: int, number: int) -> str:
        return f"{place}.{hashlib.sha256(self._armour(number).encode()).hexdigest()[:12]}"
