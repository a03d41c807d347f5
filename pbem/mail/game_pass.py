"""One folder's share of a pass: take in, answer, run what is due, remind, send."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.scenario import HOST
from pbem.envelope.armour import INVITATION, Block
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal, UnusableFolder
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.incoming import Mail
from pbem.mail.outgoing import Outlet, Undeliverable
from pbem.mail.own_seat import carry, own_mail
from pbem.mail.queue import MailQueue
from pbem.mail.settings import Settings
from pbem.record.letters import Opened, unseal
from pbem.seat.correspondence import SeatCorrespondence
from pbem.storage.mail_store import FOR_EVER, IdleStatus

Correspondence = HostCorrespondence | SeatCorrespondence


@dataclass(frozen=True)
class Note:
    """Something that a pass did, or could not do."""

    subject: str
    text: str
    is_trouble: bool = False


@dataclass(frozen=True)
class GamePass:
    party: Correspondence
    settings: Settings
    clock: Callable[[], float]

    @property
    def queue(self) -> MailQueue:
        return MailQueue(self.party.folder)

    def take_in(self, mails: Sequence[Mail], now: int, *, all_read: bool) -> Iterator[Note]:
        """In order of arrival. Unless `all_read`, orders may be lying unseen, so nobody is late."""
        party, keys = self.party, self.party.folder.keys
        own = own_mail(party) if isinstance(party, HostCorrespondence) else []
        for mail in sorted([*mails, *own], key=lambda each: each.arrived or 0):
            for bounce in (each for each in mail.bounces if each.game == party.game):
                if text := self.queue.note_bounce(mail.id, bounce.bundle, bounce.why):
                    yield self._note(text, is_trouble=True)
            for block in mail.blocks:
                if block.label == INVITATION:
                    yield from self._mention_invitation(block, mail)
                    continue
                try:
                    opened = unseal(block, keys, party.game)
                except NotForUs:
                    continue
                except Refusal as refusal:
                    yield self._note(f"A file from {mail.sender} is damaged. {refusal.cause}")
                    continue
                if isinstance(party, HostCorrespondence) and mail.arrived and all_read:
                    # A deadline that fell before this mail came falls now, however late we are.
                    done = party.advance(min(mail.arrived, now), early=False, late=True)
                    yield from map(self._note, done)
                yield from self._take_letter(opened, mail.mark(block), mail)

    def _mention_invitation(self, block: Block, mail: Mail) -> Iterator[Note]:
        if isinstance(self.party, SeatCorrespondence) and self.party.is_new_invitation(block):
            text = f"A mail from {mail.sender} has a new invitation to your side."
            yield self._note(f"{text} Answer it with `pbem join` in a new folder.")

    def _take_letter(self, opened: Opened, mark: str, mail: Mail) -> Iterator[Note]:
        try:
            delivery = self.party.take_in(opened, mark, automatic=mail.automatic)
        except UnusableFolder:
            raise
        except Refusal as refusal:
            yield self._note(f"A file from {mail.sender} was refused, with no answer. {refusal}")
            return
        if delivery:
            yield from map(self._note, delivery.lines())

    def _carry_own_files(self) -> Iterator[Note]:
        if isinstance(self.party, HostCorrespondence):
            yield from map(self._note, carry(self.party, int(self.clock())))

    def run(self, now: int, *, all_read: bool) -> Iterator[Note]:
        if not isinstance(self.party, HostCorrespondence):
            return
        yield from self._carry_own_files()
        while done := self.party.advance(now, early=True, late=all_read):
            yield from map(self._note, done)
            yield from self._carry_own_files()
        yield from map(self._note, self.party.remind(now) if all_read else ())
        yield from self._carry_own_files()

    def send(self, outlet: Outlet) -> Iterator[Note]:
        queue, held_up = self.queue, set()
        for bundle in queue.unsent():
            if (bundle.recipient, bundle.address) in held_up:
                continue
            now = int(self.clock())
            mail = self.party.outgoing_mail(bundle, now, self.settings.address)
            if mail.recipient == HOST and self.settings.host_address:
                mail = replace(mail, address=self.settings.host_address)
            try:
                has_left, text = outlet.send(mail, self.party.folder, now)
            except Undeliverable as refusal:
                held_up.add((bundle.recipient, bundle.address))
                queue.note_refusal(bundle, refusal.cause)
                yield self._note(str(refusal), is_trouble=True)
                continue
            if has_left:
                queue.mark_sent(bundle, now)
            if text:
                yield self._note(text)
        if isinstance(self.party, HostCorrespondence) and self.party.start_the_clock():
            yield from self._carry_own_files()
            yield from self.send(outlet)

    def set_idle(self, seen: IdleStatus, now: int) -> None:
        """After a pass that found nothing to do, say for how long that will stay so."""
        party = self.party
        until, own_seat = FOR_EVER, None
        if isinstance(party, HostCorrespondence):
            until, own_seat = party.next_event(now), party.own_side
        with party.folder.mail(stay_idle=True) as store:
            store.set_idle(seen, until, party.created, own_seat)

    def _note(self, text: str, *, is_trouble: bool = False) -> Note:
        return Note(str(self.party.folder.path), text, is_trouble)
