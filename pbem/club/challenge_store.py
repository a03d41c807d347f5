"""A club's challenges, and its game master's word on vacant seats."""

import msgspec

from pbem.record.challenges import Consent, PlayedGame, ProposedGame, State
from pbem.storage.store import Connection, first_row


class Place(msgspec.Struct):
    member: int
    side: str | None = None
    consent: Consent | None = None
    """None while a member who was challenged has yet to answer."""
    is_named: bool = False
    """Whether the poster asked for this member, and no other will do."""
    token: str | None = None
    """That of the invitation which is kept for the member. Any later one is not."""


class Vacancy(msgspec.Struct, frozen=True):
    side: str
    token: str
    exchange: int
    players: dict[str, str]
    """The names of those who remain, by side."""
    barred: list[int]
    """The members who have or had a side in the game, and so know its secrets."""


class Challenge(msgspec.Struct):
    id: str
    proposal: ProposedGame
    places: list[Place]
    """The poster's first. A vacant seat has none until it is taken."""
    changed: int
    """When it came to its present state."""
    state: State = State.OPEN
    game: PlayedGame | None = None
    rematch_of: str | None = None
    """The hash of that game's terms."""
    vacancy: Vacancy | None = None
    operator_plays: tuple[str, ...] = ()
    ending: str = ""
    ended_by: int | None = None

    def place_of(self, member: int) -> Place | None:
        return next((place for place in self.places if place.member == member), None)

    @property
    def size(self) -> int:
        return 1 if self.vacancy else len(self.proposal.sides)


class ChallengeStore:
    """Seen from inside one transaction. Each list is oldest first."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def _where(self, condition: str, *values: object) -> list[Challenge]:
        query = f"SELECT details FROM challenges WHERE {condition} ORDER BY rowid"
        return [_DECODER.decode(row[0]) for row in self.db.execute(query, values)]

    def get(self, id: str) -> Challenge | None:
        return next(iter(self._where("id = ?", id)), None)

    def in_state(self, state: State) -> list[Challenge]:
        return self._where("state = ?", state)

    def games_in_play(self) -> set[str]:
        """The hashes of their terms."""
        query = "SELECT game FROM challenges WHERE state = ?"
        return {row[0] for row in self.db.execute(query, [State.MADE])}

    def of_game(self, terms_digest: str) -> list[Challenge]:
        return self._where("game = ?", terms_digest)

    def rematch_of(self, terms_digest: str) -> Challenge | None:
        found = self._where("rematch_of = ? AND state != ?", terms_digest, State.ENDED)
        return next(iter(found), None)

    def of_member(self, member: int, state: State) -> list[Challenge]:
        return self._where(_OF_MEMBER, member, state)

    def ids_of_member(self, member: int, state: State) -> list[str]:
        query = f"SELECT id FROM challenges WHERE {_OF_MEMBER} ORDER BY rowid"
        return [row[0] for row in self.db.execute(query, [member, state])]

    def save(self, challenge: Challenge) -> None:
        each, game = challenge, challenge.game.terms if challenge.game else None
        self.db.execute(
            "INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET state ="
            " excluded.state, game = excluded.game, changed = excluded.changed, details ="
            " excluded.details",
            [each.id, each.state, game, each.rematch_of, each.changed, _text(each)],
        )
        self.db.execute("DELETE FROM places WHERE challenge = ?", [each.id])
        rows = [(place.member, each.id) for place in each.places]
        self.db.executemany("INSERT INTO places VALUES (?, ?)", rows)

    def delete(self, id: str) -> None:
        self.db.execute("DELETE FROM challenges WHERE id = ?", [id])
        self.db.execute("DELETE FROM places WHERE challenge = ?", [id])

    def is_offered(self, game: str, side: str, seating: int) -> bool | None:
        """None if the game master has not said."""
        query = "SELECT is_offered FROM offers WHERE game = ? AND side = ? AND seating = ?"
        row = first_row(self.db, query, game, side, seating)
        return None if row is None or row["is_offered"] is None else bool(row["is_offered"])

    def set_offered(self, game: str, side: str, seating: int, is_offered: bool | None) -> None:
        insert = "INSERT OR REPLACE INTO offers VALUES (?, ?, ?, ?)"
        self.db.execute(insert, [game, side, seating, is_offered])


def _text(challenge: Challenge) -> str:
    return msgspec.json.encode(challenge).decode()


_DECODER = msgspec.json.Decoder(Challenge)
# The plus keeps SQLite from going through every game of the club by the index of states.
_OF_MEMBER = "id IN (SELECT challenge FROM places WHERE member = ?) AND +state = ?"
