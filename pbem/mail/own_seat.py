"""The seat of a host who also plays. It lies inside the host's folder, and needs no post."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.envelope.armour import find_blocks
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.incoming import Mail
from pbem.mail.queue import MailQueue
from pbem.record.letters import unseal
from pbem.record.notes import Note
from pbem.seat.correspondence import SeatCorrespondence
from pbem.seat.seat import Seat
from pbem.storage.layout import SEAT_FILE
from pbem.storage.mail_store import Item
from pbem.storage.queue_store import Bundle


def take_own_seat(folder: Path, now: int) -> Path | None:
    """Join the side that the terms give to the host, if there is one, and say where its seat is."""
    host = HostCorrespondence(folder)
    carry(host, now)
    return folder / host.own_side if host.own_side else None


def own_mail(host: HostCorrespondence) -> list[Mail]:
    """What the seat has waiting, as mail that came when it was sealed: a host can be late too."""
    seat = _seat(host)
    bundles = MailQueue(seat.folder).unsent() if seat else []
    return [_as_mail(bundle, item) for bundle in bundles for item in bundle.items]


def carry(host: HostCorrespondence, now: int) -> list[str]:
    """Pass files both ways until none is left, and say what the seat and the host made of them."""
    seat = _seat(host)
    said: list[str] = []
    while seat:
        to_seat, to_host = _hand_over(host, seat, seat.side, now), _hand_over(seat, host, HOST, now)
        if to_seat is None and to_host is None:
            break
        said += [*(to_seat or ()), *(to_host or ())]
    return said


def take_due_steps(
    host: HostCorrespondence, now: int, clock: Callable[[], float], *, late: bool
) -> Iterator[Note]:
    """Each step that everyone is in for, with the host's own seat answering in between."""
    while True:
        yield from (Note(str(host.folder.path), said) for said in carry(host, int(clock())))
        done = host.advance(now, early=True, late=late)
        if not done:
            return
        yield from done


def _seat(host: HostCorrespondence) -> SeatCorrespondence | None:
    if host.own_side is None:
        return None
    folder = host.folder.path / host.own_side
    if not (folder / SEAT_FILE).exists():
        invitation = min((host.folder.path / "outbox" / host.own_side).glob("*invitation*"))
        Seat.join(folder, invitation, name=host.name)
    return SeatCorrespondence(folder)


def _as_mail(bundle: Bundle, item: Item) -> Mail:
    blocks = tuple(find_blocks(item.armour.encode()))
    return Mail(bundle.id, item.posted, "your own seat", automatic=False, blocks=blocks)


def _hand_over(
    sender: HostCorrespondence | SeatCorrespondence,
    reader: HostCorrespondence | SeatCorrespondence,
    recipient: str,
    now: int,
) -> list[str] | None:
    """What the reader said of each file, or None if there was nothing to carry."""
    queue, said = MailQueue(sender.folder), []
    bundles = [each for each in queue.unsent() if each.recipient == recipient]
    for bundle in bundles:
        items = sender.outgoing_mail(bundle, now, None).items
        for mail in (_as_mail(bundle, item) for item in items if item.kind != "invitation"):
            opened = unseal(mail.blocks[0], reader.folder.keys, recipient)
            if delivery := reader.take_in(opened, mail.mark(mail.blocks[0]), now=now):
                said += delivery.lines()
        queue.mark_sent(bundle, now)
    return said if bundles else None
