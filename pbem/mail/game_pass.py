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
from pbem.mail.settings import Settings
from pbem.record.letters import Opened, unseal
from pbem.seat.correspondence import SeatCorrespondence
from pbem.storage.idle import FOR_EVER, Glance, rest
from pbem.storage.mail_store import Postbag

Correspondence = HostCorrespondence | SeatCorrespondence


@dataclass(frozen=True)
class Note:
    """Something that a pass did, or could not do."""

    subject: str
    text: str
    is_trouble: bool = False


@dataclass(frozen=True)
class Sorter:
    party: Correspondence
    settings: Settings
    clock: Callable[[], float]

    @property
    def postbag(self) -> Postbag:
        return Postbag(self.party.folder)

    def take_in(self, mails: Sequence[Mail], now: int, *, all_read: bool) -> Iterator[Note]:
        """In order of arrival. Unless `all_read`, orders may be lying unseen, so nobody is late."""
        party, keys = self.party, self.party.folder.keys
        own = own_mail(party) if isinstance(party, HostCorrespondence) else []
        for mail in sorted([*mails, *own], key=lambda each: each.arrived or 0):
            for bounce in (each for each in mail.bounces if each.game == party.game):
                if text := self.postbag.note_bounce(mail.id, bounce.bundle, bounce.why):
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
        postbag, held_up = self.postbag, set()
        for bundle in postbag.unsent():
            if (bundle.recipient, bundle.address) in held_up:
                continue
            now = int(self.clock())
            cover = self.party.cover(bundle, now, self.settings.address)
            if cover.recipient == HOST and self.settings.host_address:
                cover = replace(cover, address=self.settings.host_address)
            try:
                has_left, text = outlet.send(cover, postbag, now)
            except Undeliverable as refusal:
                held_up.add((bundle.recipient, bundle.address))
                postbag.note_trouble(bundle.recipient, "refused", refusal.cause)
                yield self._note(str(refusal), is_trouble=True)
                continue
            if has_left:
                postbag.mark_sent(bundle, now)
            if text:
                yield self._note(text)
        if isinstance(self.party, HostCorrespondence) and self.party.start_the_clock():
            yield from self._carry_own_files()
            yield from self.send(outlet)

    def rest(self, seen: Glance, now: int) -> None:
        """After a pass that found nothing to do, say for how long that will stay so."""
        party = self.party
        if isinstance(party, HostCorrespondence):
            rest(party.folder, seen, party.next_event(now), party.created, party.own_side)
        else:
            rest(party.folder, seen, FOR_EVER, party.created, None)

    def _note(self, text: str, *, is_trouble: bool = False) -> Note:
        return Note(str(self.party.folder.path), text, is_trouble)
