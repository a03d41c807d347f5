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
    """These only list the player's seats, and say where their mail goes."""
    return Keys.derive(secret, "member")


@dataclass(frozen=True)
class Membership:
    """Kept as the personal link itself, in the folder of the player's games."""

    games: Path
    club: str

    @property
    def _file(self) -> Path:
        return (
            self.games / CLUBS_FOLDER / f"{hashlib.sha256(self.club.encode()).hexdigest()[:16]}.txt"
        )

    def secrets(self) -> tuple[bytes, ...]:
        """The one for new games first. Any others came from another device's link."""
        link = Link.find(decode(self._file.read_bytes())) if self._file.exists() else None
        return link.secrets if link else ()

    def current_secret(self) -> bytes:
        if not self.secrets():
            self.replace_secret()
        return self.secrets()[0]

    def link(self) -> Link:
        if not self.secrets():
            raise Refusal("This device has no personal link for that club.", "Open yours here.")
        return Link(self.club, secrets=self.secrets())

    def adopt(self, others: tuple[bytes, ...]) -> None:
        self._save(tuple(dict.fromkeys((*self.secrets(), *others))))

    def replace_secret(self) -> None:
        self._save((secrets.token_bytes(32),))

    def _save(self, kept: tuple[bytes, ...]) -> None:
        self._file.parent.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        write_file(self._file, f"{Link(self.club, secrets=kept)}\n")
