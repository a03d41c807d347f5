"""Answering an invitation."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from msgspec import UNSET

from pbem.engine.scenario import HOST
from pbem.envelope import armour
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.record.chain import Chain, salt
from pbem.record.entries import Party, Terms, check_name
from pbem.record.letters import Answer, Invitation, new_salt, read_parcel
from pbem.record.members import MemberSignature
from pbem.record.signed import Signed, parse
from pbem.seat.store import SeatStore
from pbem.storage.files import Incoming, read_incoming
from pbem.storage.folder import Folder
from pbem.text import is_mail_address


def read_invitation(file: Incoming) -> tuple[Invitation, Terms]:
    blocks = [b for b in armour.find_blocks(read_incoming(file)) if b.label == armour.INVITATION]
    if not blocks:
        raise Refusal(
            "It is a sealed letter, not an invitation.",
            "Join with the file that has `invitation` in its name; give later ones to `pbem open`.",
        )
    if len(blocks) > 1:
        raise Refusal("It holds several invitations.", "Save the one for your side by itself.")
    opened = read_parcel(blocks[0].content)
    invitation, document = opened.letter, opened.document
    if not isinstance(invitation, Invitation):
        raise Refusal("It is not an invitation.", "Ask the host for yours.")
    terms: Terms = parse(invitation.terms.text, Terms)
    host = terms.host.keys
    if not (document.is_by(host, invitation) and invitation.terms.is_by(host, terms)):
        raise Refusal("It was altered after its host signed it.", "Ask the host for it again.")
    sides = terms.bind().scenario.side_ids
    if invitation.recipient not in sides or terms.host_plays not in (None, *sides):
        raise Refusal("It names a side that its scenario lacks.", "Ask the host for it again.")
    return invitation, terms


def take_seat(
    folder: Folder,
    invitation: Invitation,
    terms: Terms,
    name: str | None,
    keys: Keys,
    member: Keys | None = None,
    **club: str,
) -> None:
    side, terms_digest = invitation.recipient, invitation.terms.digest
    chain = Chain(terms.game, side)
    if name is None:
        name = f"{terms.bind().scenario.side_name(side)} player"
    answer = Answer(
        format=terms.format,
        game=terms.game,
        exchange=0,
        sender=side,
        recipient=HOST,
        revision=invitation.revision,
        opened_by=terms_digest,
        party=Party(check_name(name), keys.public, chain.tip(keys.dice_secret)),
        # Two of a member's devices may answer at once, and must then give the same answer.
        salt=salt(keys.dice_secret, 0, "answer")[:32] if member else new_salt(),
        token=invitation.token,
        link=chain.link(keys.dice_secret, 0),
        member=MemberSignature.make(member, terms_digest, side, keys.public)
        if member and terms.published
        else UNSET,
    )
    with make_seat(folder, keys, side, invitation.terms) as store:
        reply_to = invitation.reply_to if is_mail_address(invitation.reply_to or "") else None
        store.set(host_address=reply_to, **club)
        store.send(answer)


@contextmanager
def make_seat(folder: Folder, keys: Keys, side: str, terms: Signed) -> Iterator[SeatStore]:
    with folder.create(keys) as (draft, db):
        store = SeatStore(draft, db)
        store.add_seat(side)
        store.set(created=datetime.now(UTC).isoformat(timespec="seconds"))
        store.add_entry(0, terms, None)
        yield store
