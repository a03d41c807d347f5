"""A player's one secret for a club, from which the keys of all their seats there are derived."""

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path

from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.record.club import Link
from pbem.storage.files import OWNER_ONLY_FOLDER, write_file
from pbem.text import decode

CLUBS_FOLDER = ".clubs"


def seat_keys(secret: bytes, terms_digest: str, side: str, revision: int) -> Keys:
    return Keys.derive(secret, f"seat {terms_digest} {side} {revision}")


def member_keys(secret: bytes) -> Keys:
    """These speak for the player as a member, list their seats, and say where their mail goes."""
    return Keys.derive(secret, "member")


@dataclass(frozen=True)
class Membership:
    """Kept as the personal link itself, in the folder of the player's games."""

    games: Path
    club: str

    @classmethod
    def all_in(cls, games: Path) -> list["Membership"]:
        files = sorted((games / CLUBS_FOLDER).glob("*.txt"))
        links = (Link.find(decode(file.read_bytes())) for file in files)
        return [cls(games, link.club) for link in links if link]

    @property
    def _file(self) -> Path:
        return (
            self.games / CLUBS_FOLDER / f"{hashlib.sha256(self.club.encode()).hexdigest()[:16]}.txt"
        )

    def secrets(self) -> tuple[bytes, ...]:
        """The one for new games first. Any others came from another device's link."""
        return self._lines()[0]

    def replaced_secrets(self) -> tuple[bytes, ...]:
        """Kept for the games that were joined under them."""
        return self._lines()[1]

    def _lines(self) -> list[tuple[bytes, ...]]:
        lines = decode(self._file.read_bytes()).splitlines() if self._file.exists() else []
        return [*(link.secrets for link in map(Link.find, lines) if link), (), ()]

    def current_secret(self) -> bytes:
        if not self.secrets():
            self.replace_secret()
        return self.secrets()[0]

    def link(self) -> Link:
        if not self.secrets():
            raise Refusal("This device has no personal link for that club.", "Open yours here.")
        return Link(self.club, secrets=self.secrets())

    def adopt(self, others: tuple[bytes, ...], members: tuple[bytes, ...] = ()) -> None:
        """Those that are a member's go first, since only the first speaks in the members' room."""
        replaced = self.replaced_secrets()
        kept = (each for each in (*members, *self.secrets(), *others) if each not in replaced)
        self._save(tuple(dict.fromkeys(kept)), replaced)

    def replace_secret(self) -> None:
        self._save((secrets.token_bytes(32),), (*self.secrets(), *self.replaced_secrets()))

    def settled(self) -> set[str]:
        """The challenges that have given this device a seat, and the consents that they spent."""
        file = self._file.with_suffix(".seats")
        return set(file.read_text("utf-8").split()) if file.exists() else set()

    def settle(self, *marks: str) -> None:
        write_file(self._file.with_suffix(".seats"), "\n".join(sorted({*self.settled(), *marks})))

    def _save(self, *lines: tuple[bytes, ...]) -> None:
        self._file.parent.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        write_file(self._file, "".join(f"{Link(self.club, secrets=s)}\n" for s in lines if s))
