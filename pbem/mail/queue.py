"""A folder's mail queue. Each call is a transaction, so none is open while a server is awaited."""

from dataclasses import dataclass

from pbem.storage.folder import Folder
from pbem.storage.mail_store import Bundle


@dataclass(frozen=True)
class MailQueue:
    folder: Folder

    def unsent(self) -> list[Bundle]:
        with self.folder.mail() as store:
            return store.unsent()

    def mark_sent(self, bundle: Bundle, now: int) -> None:
        with self.folder.mail() as store:
            store.mark_sent(bundle, now)

    def note_refusal(self, bundle: Bundle, why: str) -> None:
        with self.folder.mail() as store:
            store.note_trouble(bundle.recipient, "refused", why)

    def note_bounce(self, mail: str, bundle: str, why: str) -> str | None:
        with self.folder.mail() as store:
            return store.note_bounce(mail, bundle, why)
