"""A club's members, the links that let them in, and the mail that waits for them."""

import secrets

import msgspec

from pbem.record.members import member_id
from pbem.record.schedule import DAY
from pbem.storage.store import Connection

_NEWS_KEEPS = 7 * DAY


class Member(msgspec.Struct, frozen=True):
    number: int
    name: str
    key: str
    """The signing key that speaks for them now."""
    joined: int
    link: int
    is_out: bool
    is_operator: bool

    @property
    def id(self) -> str:
        return member_id(self.key)


class MemberLink(msgspec.Struct, frozen=True):
    number: int
    token: str
    note: str
    uses: int
    """How many more people it lets in."""
    expires: int


class News(msgspec.Struct, frozen=True):
    number: int
    key: str
    subject: str
    text: str


class MemberStore:
    """Seen from inside one transaction. Times are seconds since 1970."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def _where(self, condition: str, *values: object) -> list[Member]:
        columns = "number, name, key, joined, link, is_out, is_operator"
        rows = self.db.execute(f"SELECT {columns} FROM members WHERE {condition}", values)
        return [msgspec.convert(dict(row), Member, strict=False) for row in rows]

    def current(self) -> list[Member]:
        return sorted(self._where("NOT is_out"), key=lambda member: member.name.casefold())

    def numbered(self, number: int) -> Member:
        return self._where("number = ?", number)[0]

    def who_had(self, key: str) -> Member | None:
        """Even if they have replaced that key, or were put out."""
        found = self._where("number = (SELECT member FROM member_keys WHERE key = ?)", key)
        return found[0] if found else None

    def with_key(self, key: str) -> Member | None:
        found = self.who_had(key)
        return found if found and found.key == key and not found.is_out else None

    def add(self, key: str, name: str, link: int, now: int) -> Member:
        """Someone who was put out comes back as who they were."""
        known, insert = self.who_had(key), "INSERT INTO members (is_operator) VALUES (0)"
        number = known.number if known else self.db.execute(insert).lastrowid or 0
        self.update(number, name=name, joined=now, link=link, is_out=False)
        self.set_key(number, key)
        return self.numbered(number)

    def update(self, number: int, **values: object) -> None:
        for column, value in values.items():
            self.db.execute(f"UPDATE members SET {column} = ? WHERE number = ?", [value, number])

    def set_key(self, number: int, key: str) -> None:
        self.update(number, key=key)
        self.db.execute("INSERT OR IGNORE INTO member_keys VALUES (?, ?)", [key, number])

    def add_link(self, note: str, uses: int, expires: int) -> MemberLink:
        row = (secrets.token_hex(16), note, uses, expires)
        added = self.db.execute("INSERT INTO member_links VALUES (NULL, ?, ?, ?, ?)", row)
        return MemberLink(added.lastrowid or 0, *row)

    def links(self, now: int) -> list[MemberLink]:
        """Those that still work."""
        query = "SELECT * FROM member_links WHERE uses > 0 AND expires > ? ORDER BY number"
        return [MemberLink(*row) for row in self.db.execute(query, [now])]

    def set_uses(self, link: int, uses: int) -> None:
        self.db.execute("UPDATE member_links SET uses = ? WHERE number = ?", [uses, link])

    def tell(self, member: int, subject: str, text: str, now: int) -> None:
        """By mail, if they have confirmed an address."""
        self.db.execute(
            "INSERT INTO news SELECT NULL, number, ?, ?, ? FROM members JOIN addresses"
            " ON addresses.member = key WHERE number = ? AND state = 'confirmed'",
            [now, subject, text, member],
        )

    def news(self, now: int) -> list[News]:
        self.db.execute("DELETE FROM news WHERE made < ?", [now - _NEWS_KEEPS])
        query = (
            "SELECT news.number, key, subject, text FROM news"
            " JOIN members ON members.number = member ORDER BY news.number"
        )
        return [News(*row) for row in self.db.execute(query)]

    def forget_news(self, number: int) -> None:
        self.db.execute("DELETE FROM news WHERE number = ?", [number])
