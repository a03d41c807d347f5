"""One folder's share of a pass: take in, answer, run what is due, remind, send."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.scenario import HOST
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal, UnusableFolder
from pbem.host.correspondence import HostCorrespondence
from pbem.mail.incoming import Mail
from pbem.mail.outgoing import Outlet, Undeliverable
from pbem.mail.own_seat import carry
from pbem.mail.settings import Settings
from pbem.record.letters import Opened, unseal
from pbem.seat.correspondence import SeatCorrespondence
from pbem.storage.postbag import Postbag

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

    def take_in(self, mails: Sequence[Mail], now: int) -> Iterator[Note]:
        """`mails` are in order of arrival. With `now` 0, no deadline falls."""
        party = self.party
        for mail in mails:
            for bounce in (each for each in mail.bounces if each.game == party.game):
                if text := self.postbag.note_bounce(mail.id, bounce.bundle, bounce.why):
                    yield self._note(text, is_trouble=True)
            for block in mail.blocks:
                mark = f"{mail.id} {hashlib.sha256(block.content).hexdigest()}"
                keys = party.folder.keys
                try:
                    opened = unseal(block, keys, party.game)
                except NotForUs:
                    continue
                except Refusal as refusal:
                    yield self._note(f"A file from {mail.sender} is damaged. {refusal.cause}")
                    continue
                if isinstance(party, HostCorrespondence) and mail.arrived:
                    # A deadline that fell before this mail came falls now, however late we are.
                    yield from map(self._note, party.advance(min(mail.arrived, now), early=False))
                yield from self._take_letter(opened, mark, mail)

    def _take_letter(self, opened: Opened, mark: str, mail: Mail) -> Iterator[Note]:
        try:
            delivery = self.party.take_in(opened, mark, automatic=mail.automatic)
        except UnusableFolder:
            raise
        except Refusal as refusal:
            yield self._note(f"A file from {mail.sender} was refused, with no answer. {refusal}")
            return
        if delivery:
            yield self._note(delivery.text)
            yield from (self._note(f"Wrote {p}") for p in delivery.wrote if p.suffix != ".pbem")

    def take_own_files(self) -> Iterator[Note]:
        if isinstance(self.party, HostCorrespondence):
            yield from map(self._note, carry(self.party, int(self.clock())))

    def run(self, now: int) -> Iterator[Note]:
        if not isinstance(self.party, HostCorrespondence):
            return
        while done := self.party.advance(now, early=True):
            yield from map(self._note, done)
            yield from self.take_own_files()
        yield from map(self._note, self.party.remind(now))
        yield from self.take_own_files()

    def send(self, outlet: Outlet | None) -> Iterator[Note]:
        postbag, held_up = self.postbag, set()
        for bundle in postbag.unsent():
            if (bundle.recipient, bundle.address) in held_up:
                continue
            now = int(self.clock())
            cover = self.party.cover(bundle, now, self.settings.address)
            if cover.recipient == HOST and self.settings.host_address:
                cover = replace(cover, address=self.settings.host_address)
            if outlet is None:
                files = ", ".join(str(item.path) for item in bundle.items)
                has_left, text = (
                    True,
                    f"Send by hand to {cover.address or cover.recipient}: {files}",
                )
            else:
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
        if isinstance(self.party, HostCorrespondence):
            self.party.after_sending()

    def _note(self, text: str, *, is_trouble: bool = False) -> Note:
        return Note(str(self.party.folder.path), text, is_trouble)
