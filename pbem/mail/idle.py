"""Passing quickly over the games that have nothing to do, so that one host can serve thousands."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from pbem.envelope.armour import SEALED, Block
from pbem.envelope.parcel import NotForUs, decrypt
from pbem.errors import Refusal
from pbem.mail.incoming import Mail
from pbem.record.schedule import DAY, HOUR
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE, database_of
from pbem.storage.mail_store import Bookmark, IdleStatus
from pbem.storage.pass_log import PassLog, read_pass_log, write_pass_log

_UNLIKELY_GAP = 180 * DAY
_TIME_TO_BELIEVE_A_JUMP = DAY


class GameFolder(msgspec.Struct, frozen=True):
    """A host or a seat, as it stood before any mail was fetched."""

    folder: Folder
    seen: IdleStatus
    log: PassLog

    @classmethod
    def at(cls, path: Path) -> "GameFolder":
        folder = Folder(path, database_of(path))
        return cls(folder, folder.idle_status(), read_pass_log(path))

    def is_idle(self, now: int) -> bool:
        has_clock_gone_back = now + HOUR < (self.log.jumped_to or self.log.last or 0)
        if now >= self.seen.idle_until or has_clock_gone_back:
            return False
        seat = self.seen.own_seat
        return not (seat and Folder(self.folder.path / seat, SEAT_FILE).idle_status().has_unsent)

    def unlikely_gap(self, now: int) -> int:
        """The time since the last pass, while that is so long as to suggest a wrong clock."""
        gap, jumped_to = now - (self.log.last or now), self.log.jumped_to or now
        is_believed = _TIME_TO_BELIEVE_A_JUMP <= now - jumped_to < _UNLIKELY_GAP
        return gap if gap > _UNLIKELY_GAP and not is_believed else 0

    def believed(self, now: int) -> int:
        return now - self.unlikely_gap(now)

    def note_pass(self, now: int, troubles: list[str], *, is_good: bool) -> None:
        log = PassLog(now, now if is_good else self.log.last_good, troubles=troubles)
        if self.unlikely_gap(now):
            earlier = self.log.jumped_to or now
            jumped_to = earlier if 0 <= now - earlier < _TIME_TO_BELIEVE_A_JUMP else now
            log = PassLog(self.log.last, self.log.last_good, jumped_to, troubles)
        write_pass_log(self.folder.path, log)

    def move_bookmarks(self, bookmarks: dict[str, Bookmark]) -> None:
        if moved := {
            k: each for k, each in bookmarks.items() if each != self.seen.bookmarks.get(k)
        }:
            with self.folder.mail(stay_idle=True) as store:
                store.move_bookmarks(moved)
            self.seen.bookmarks.update(moved)

    def may_have(self, mails: Iterable[Mail]) -> bool:
        return any(
            mail.bounces or mail.damage or any(map(self._may_be_ours, mail.blocks))
            for mail in mails
        )

    def _may_be_ours(self, block: Block) -> bool:
        try:
            return block.label != SEALED or bool(decrypt(block.content, self.folder.keys, ""))
        except Refusal as refusal:
            return not isinstance(refusal, NotForUs)
