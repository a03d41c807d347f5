"""A folder's mail queue. Each call is a transaction, so none is open while a server is awaited."""

import time
from dataclasses import dataclass
from pathlib import Path

from pbem.errors import Refusal
from pbem.mail.outgoing import Undeliverable, describe_items
from pbem.record.schedule import DAY, HOUR, MINUTE
from pbem.storage.folder import Folder
from pbem.storage.layout import database_of
from pbem.storage.queue_store import Bundle, Failure, QueueStore, Sending

_FIRST_WAIT = 15 * MINUTE
_LONGEST_WAIT = 6 * HOUR
_TRIED_IF_FINAL, _TRIED_IF_TEMPORARY = DAY, 5 * DAY


@dataclass(frozen=True)
class QueuedMail:
    number: int
    recipient: str
    contents: str
    state: Sending
    problem: str | None
    next_try: int | None
    """In seconds since 1970."""
    files: list[str]


def mail_queue(folder: str | Path) -> "MailQueue":
    """The mail of a host or a seat that has not gone, or has not arrived."""
    return MailQueue(Folder(Path(folder), database_of(Path(folder))))


@dataclass(frozen=True)
class MailQueue:
    folder: Folder

    def mails(self) -> list[QueuedMail]:
        with self.folder.queue() as queue:
            return [_describe(bundle) for bundle in _chosen(queue, None)]

    def resend(self, number: int | None = None) -> list[QueuedMail]:
        """Have the next pass send this mail, or all of them, whatever happened before."""
        with self.folder.queue() as queue:
            bundles = _chosen(queue, number)
            for bundle in bundles:
                queue.send_again(bundle.items)
                queue.mail.clear_trouble(bundle.recipient, "bounce")
            return list(map(_describe, bundles))

    def drop(self, number: int | None = None) -> list[QueuedMail]:
        """Count this mail, or all of them, as sent. Its files stay in the outbox."""
        with self.folder.queue() as queue:
            bundles = _chosen(queue, number)
            for bundle in bundles:
                queue.mark_sent(bundle, bundle.items[0].sent or int(time.time()))
                if not any(each.recipient == bundle.recipient for each in queue.undelivered()):
                    queue.mail.clear_trouble(bundle.recipient, "bounce")
            return list(map(_describe, bundles))

    def unsent(self) -> list[Bundle]:
        with self.folder.queue() as queue:
            return queue.unsent()

    def mark_sent(self, bundle: Bundle, now: int) -> None:
        with self.folder.queue() as queue:
            queue.mark_sent(bundle, now)

    def note_bounce(self, mail: str, bundle: str, why: str) -> str | None:
        with self.folder.queue() as queue:
            return queue.note_bounce(mail, bundle, why)

    def note_refusal(
        self, bundle: Bundle, refusal: Undeliverable, now: int, *, is_obsolete: bool
    ) -> bool:
        """Set the time of the next try, or else give up on the address. Says whether it gave up."""
        before = bundle.failure or Failure(Sending.REFUSED, "", since=now)
        patience = _TRIED_IF_FINAL * (not is_obsolete) if refusal.is_final else _TRIED_IF_TEMPORARY
        with self.folder.queue() as queue:
            if refusal.is_about_address and now >= before.since + patience:
                _give_up(queue, bundle, refusal.cause, now, is_obsolete=is_obsolete)
                return True
            # One refusal of one address may be a passing thing, so the next pass tries again.
            doublings = before.attempts - (not refusal.is_about_account)
            wait = min(_FIRST_WAIT * 2**doublings, _LONGEST_WAIT) if doublings >= 0 else 0
            failure = Failure(
                Sending.REFUSED, refusal.cause, before.attempts + 1, before.since, now + wait
            )
            # Nothing is gained by waiting for an address that only the user can give.
            if not refusal.lacks_address:
                queue.note_failure(bundle.id, bundle.recipient, failure)
            if bundle.address is None:
                queue.mail.note_trouble(bundle.recipient, "refused", refusal.cause)
            return False


def _give_up(queue: QueueStore, bundle: Bundle, why: str, now: int, *, is_obsolete: bool) -> None:
    """From here on it is as if the mail had gone and bounced, so the game's clock can start."""
    for each in queue.unsent():
        if (each.recipient, each.address) == (bundle.recipient, bundle.address):
            queue.mark_sent(each, now)
            queue.note_failure(each.id, each.recipient, Failure(Sending.GIVEN_UP, why))
    if not is_obsolete:
        queue.mail.note_trouble(bundle.recipient, "bounce", f"Their mail was given up. {why}")


def _chosen(queue: QueueStore, number: int | None) -> list[Bundle]:
    bundles = sorted([*queue.unsent(), *queue.undelivered()], key=lambda b: b.items[0].number)
    chosen = [each for each in bundles if number in (None, each.items[0].number)]
    if number is not None and not chosen:
        raise Refusal(f"The queue has no mail {number}.", "`pbem queue FOLDER` lists them.")
    return chosen


def _describe(bundle: Bundle) -> QueuedMail:
    failure = bundle.failure
    return QueuedMail(
        number=bundle.items[0].number,
        recipient=bundle.address or bundle.recipient,
        contents=describe_items(bundle.items),
        state=failure.state if failure else Sending.WAITING,
        problem=failure.problem if failure else None,
        next_try=failure.retry_at or None if failure else None,
        files=[str(item.path) for item in bundle.items],
    )
