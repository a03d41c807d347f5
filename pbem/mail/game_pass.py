"""One folder's share of a pass: take in, answer, run what is due, remind, send."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.scenario import HOST
from pbem.envelope.armour import INVITATION, Block
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal, UnusableFolder
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.incoming import Mail
from pbem.mail.outgoing import Outlet, Undeliverable, describe_items
from pbem.mail.own_seat import carry, own_mail, take_due_steps
from pbem.mail.queue import MailQueue
from pbem.mail.settings import Settings
from pbem.record.letters import Opened, unseal
from pbem.record.notes import Alert, Note
from pbem.seat.correspondence import SeatCorrespondence
from pbem.storage.mail_store import IdleStatus
from pbem.storage.queue_store import Bundle

Correspondence = HostCorrespondence | SeatCorrespondence


@dataclass(frozen=True)
class GamePass:
    party: Correspondence
    settings: Settings
    outlet: Outlet
    clock: Callable[[], float]

    @property
    def queue(self) -> MailQueue:
        return MailQueue(self.party.folder)

    def take_in(self, mails: Sequence[Mail], now: int, *, late: bool) -> Iterator[Note]:
        """In order of arrival. Only with `late` can a deadline fall between one and the next."""
        party, keys = self.party, self.party.folder.keys
        own = own_mail(party) if isinstance(party, HostCorrespondence) else []
        for mail in sorted([*mails, *own], key=lambda each: each.arrived or 0):
            for bounce in (each for each in mail.bounces if each.game == party.game):
                if text := self.queue.note_bounce(mail.id, bounce.bundle, bounce.why):
                    yield self._trouble(text, Alert.AT_ONCE, kind=text.partition(" ")[0])
            is_damaged = bool(mail.damage)
            for block in mail.blocks:
                if block.label == INVITATION:
                    yield from self._mention_invitation(block, mail)
                    continue
                try:
                    opened = unseal(block, keys, party.game)
                except NotForUs:
                    continue
                except Refusal as refusal:
                    is_damaged = True
                    yield self._note(f"A file from {mail.sender} is damaged. {refusal.cause}")
                    continue
                if isinstance(party, HostCorrespondence) and mail.arrived and late:
                    # A deadline that fell before this mail came falls now, however late we are.
                    yield from party.advance(min(mail.arrived, now), early=False, late=True)
                yield from self._take_letter(
                    opened, mail.mark(block), mail, min(mail.arrived or now, now)
                )
            if is_damaged and not mail.automatic and isinstance(party, HostCorrespondence):
                yield from party.answer_damage(mail.sender, mail.id, now)

    def _mention_invitation(self, block: Block, mail: Mail) -> Iterator[Note]:
        if isinstance(self.party, SeatCorrespondence) and self.party.is_new_invitation(block):
            text = f"A mail from {mail.sender} has a new invitation to your side."
            yield self._note(f"{text} Answer it with `pbem join` in a new folder.")

    def _take_letter(self, opened: Opened, mark: str, mail: Mail, now: int) -> Iterator[Note]:
        try:
            delivery = self.party.take_in(opened, mark, automatic=mail.automatic, now=now)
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

    def run(self, now: int, *, all_read: bool, late: bool) -> Iterator[Note]:
        """Unless `all_read`, an answer may be lying unseen, so nothing is sent a second time."""
        party = self.party
        if isinstance(party, SeatCorrespondence):
            again, has_asked = party.retry(now, self.outlet.patience) if all_read else ([], False)
            if again:
                yield self._note(f"No receipt has come for your {describe_items(again)}.")
            if has_asked:
                yield self._note("The host's next file is overdue.")
            return
        yield from take_due_steps(party, now, self.clock, late=late)
        while party.think():
            yield from take_due_steps(party, now, self.clock, late=late)
        yield from party.remind(now) if all_read else ()
        yield from self._carry_own_files()

    def send(self) -> Iterator[Note]:
        held_up = set()
        if isinstance(self.party, HostCorrespondence):
            self.party.send_by_link(int(self.clock()))
        for bundle in self.queue.unsent():
            if (bundle.recipient, bundle.address) in held_up:
                continue
            note = self._send(bundle, int(self.clock()))
            if note and note.is_trouble:
                held_up.add((bundle.recipient, bundle.address))
            yield from filter(None, [note])
        if isinstance(self.party, HostCorrespondence) and self.party.start_the_clock():
            yield from self._carry_own_files()
            yield from self.send()

    def _send(self, bundle: Bundle, now: int) -> Note | None:
        kind = f"refused {bundle.address or bundle.recipient}"
        if bundle.failure and now < bundle.failure.retry_at:
            text = f"{bundle.failure.problem} It will be tried again."
            return self._trouble(text, Alert.IF_IT_LASTS, kind)
        mail = self.party.outgoing_mail(bundle, now, self.settings.address)
        if mail.recipient == HOST and self.settings.host_address:
            mail = replace(mail, address=self.settings.host_address)
        try:
            has_left, text = self.outlet.send(mail, self.party.folder, now)
        except Undeliverable as refusal:
            if not self.queue.note_refusal(bundle, refusal, now, is_obsolete=mail.is_obsolete):
                return self._trouble(str(refusal), Alert.IF_IT_LASTS, kind)
            text = f"{refusal.cause} It is given up: see `pbem queue`."
            return self._trouble(
                text, None if mail.is_obsolete else Alert.AT_ONCE, f"{kind} for good"
            )
        if has_left:
            self.queue.mark_sent(bundle, now)
        return self._note(text) if text else None

    def set_idle(self, seen: IdleStatus, now: int) -> None:
        """After a pass that found nothing to do, say for how long that will stay so."""
        party, own_seat = self.party, None
        if isinstance(party, HostCorrespondence):
            until, own_seat = party.next_event(now), party.own_side
        else:
            until = party.next_event(self.outlet.patience)
        with party.folder.mail(stay_idle=True) as store:
            store.set_idle(seen, until, party.created, own_seat)

    def _note(self, text: str) -> Note:
        return Note(str(self.party.folder.path), text)

    def _trouble(self, text: str, alert: Alert | None, kind: str) -> Note:
        return Note(str(self.party.folder.path), text, True, alert, kind)
