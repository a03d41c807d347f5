"""Passing quickly over the games that have nothing to do, so that one host can serve thousands."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pbem.envelope.armour import SEALED, Block
from pbem.envelope.parcel import NotForUs, decrypt
from pbem.errors import Refusal
from pbem.mail.incoming import Mail
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, SEAT_FILE, is_host
from pbem.storage.mail_store import IdleStatus


@dataclass(frozen=True)
class Stop:
    """One game or seat on the round, as it stood before any mail was fetched."""

    folder: Folder
    seen: IdleStatus

    @classmethod
    def at(cls, path: Path) -> "Stop":
        folder = Folder(path, HOST_FILE if is_host(path) else SEAT_FILE)
        return cls(folder, folder.idle_status())

    def is_idle(self, now: int) -> bool:
        if now >= self.seen.idle_until:
            return False
        seat = self.seen.own_seat
        return not (seat and Folder(self.folder.path / seat, SEAT_FILE).idle_status().has_unsent)

    def may_have(self, mails: Iterable[Mail]) -> bool:
        return any(mail.bounces or any(map(self._may_be_ours, mail.blocks)) for mail in mails)

    def _may_be_ours(self, block: Block) -> bool:
        try:
            return block.label != SEALED or bool(decrypt(block.content, self.folder.keys, ""))
        except Refusal as refusal:
            return not isinstance(refusal, NotForUs)
