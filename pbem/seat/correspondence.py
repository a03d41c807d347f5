"""A seat's part in an unattended pass."""

from contextlib import suppress
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.record.delivery import Delivery
from pbem.record.letters import Bulletin, Invitation, Opened, read_parcel
from pbem.record.notes import Note
from pbem.record.outgoing_mail import OutgoingMail
from pbem.record.schedule import DAY
from pbem.seat import retries
from pbem.seat.files import open_store
from pbem.seat.intake import take_in_once
from pbem.seat.store import SeatStore
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from pbem.storage.mail_store import Item
from pbem.storage.queue_store import Bundle


class SeatCorrespondence:
    def __init__(self, folder: Path) -> None:
        self.folder = Folder(folder, SEAT_FILE)
        with open_store(self.folder) as store:
            self.game, self.side = store.terms.game, store.side
            self.created: str = store.get("created")
            self.host_address: str | None = store.get("host_address")
        self._is_reminded = False

    def unaddressed(self) -> list[str]:
        return [] if self.host_address else [HOST]

    def is_new_invitation(self, block: Block) -> bool:
        """Whether our host has invited a player to this side again, as after a lost key."""
        with self.folder.transaction() as db, suppress(Refusal):
            store, opened = SeatStore(self.folder, db), read_parcel(block.content)
            letter, answered = opened.letter, store.papers("sent", "answer")[0].letter
            if isinstance(letter, Invitation) and opened.document.is_by(
                store.terms.host.keys, letter
            ):
                is_for_us = letter.recipient == self.side and letter.revision >= answered.revision
                return (
                    is_for_us
                    and letter.token != answered.token
                    and store.mail.is_first_sight(letter.token)
                )
        return False

    def take_in(
        self, opened: Opened, mark: str, *, automatic: bool = False, now: int | None = None
    ) -> Delivery | None:
        """Take in a letter unless its mark has been seen. All of a host's mail is automatic."""
        delivery = take_in_once(self.folder, opened, mark)
        self._is_reminded |= delivery is not None and isinstance(opened.letter, Bulletin)
        return delivery

    def retry(self, now: int, patience: int) -> tuple[list[Item], bool]:
        """The letters queued again for want of a receipt, and whether a report was asked for."""
        with open_store(self.folder) as store:
            again = list(retries.retry(store, now, patience, is_reminded=self._is_reminded))
            return again, retries.ask_if_overdue(store, now)

    def next_event(self, patience: int) -> int:
        with open_store(self.folder) as store:
            return 0 if store.get("unwritten") else retries.next_event(store, patience)

    def undo_clock_jump(self, now: int, last_pass: int | None) -> list[Note]:
        with self.folder.queue() as queue:
            queue.undo_clock_jump(now, DAY)
        return []

    def outgoing_mail(self, bundle: Bundle, now: int, own_address: str | None) -> OutgoingMail:
        return OutgoingMail(self.game, bundle.id, bundle.recipient, self.host_address, bundle.items)
