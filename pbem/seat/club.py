"""A seat at a club. It makes each request and reads each reply, but sends nothing."""

import time
from pathlib import Path

import msgspec

from pbem.engine.scenario import HOST
from pbem.envelope.keys import Keys
from pbem.record.club import MOST_LETTERS, Errand, KeptSeat, Post, Visit, read_json
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Terms
from pbem.record.letters import Answer
from pbem.record.members import MemberSignature
from pbem.record.signed import parse
from pbem.seat.files import open_store
from pbem.seat.joining import make_seat, read_invitation, take_seat
from pbem.seat.membership import Membership, member_keys, seat_keys
from pbem.seat.seat import Seat
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from pbem.text import replace_control_characters


def join(path: Path, membership: Membership, invitation: str, name: str | None) -> None:
    letter, terms = read_invitation(invitation)
    secret = membership.current_secret()
    keys = seat_keys(secret, letter.terms.digest, letter.recipient, letter.revision)
    member = member_keys(secret)
    club = _at_club(membership.club, member, letter.terms.digest, letter.recipient, keys)
    take_seat(Folder(path, SEAT_FILE), letter, terms, name, keys, member, **club)


def _at_club(club: str, member: Keys, terms_digest: str, side: str, seat: Keys) -> dict[str, str]:
    signature = MemberSignature.make(member, terms_digest, side, seat.public)
    return {
        "club": club,
        "club_member": member.public.signing,
        "club_signature": msgspec.json.encode(signature).decode(),
    }


def keys_of(secret: bytes, kept: KeptSeat) -> Keys | None:
    """Those of a seat that the club has listed, if this secret did make it."""
    answer: Answer = parse(kept.answer.text, Answer)
    keys = seat_keys(secret, kept.terms.digest, answer.sender, answer.revision)
    return keys if kept.answer.is_by(keys.public, answer) else None


def place_of(kept: KeptSeat) -> tuple[str, str]:
    """Its game and side."""
    answer: Answer = parse(kept.answer.text, Answer)
    return answer.game, answer.sender


def bring_back(path: Path, club: str, secret: bytes, kept: KeptSeat, keys: Keys) -> None:
    """Make a seat again from what its club has. Its first visit then brings every letter."""
    answer: Answer = parse(kept.answer.text, Answer)
    parse(kept.terms.text, Terms).bind()
    at_club = _at_club(club, member_keys(secret), kept.terms.digest, answer.sender, keys)
    with make_seat(Folder(path, SEAT_FILE), keys, answer.sender, kept.terms) as store:
        store.set(**at_club, backup_exchange=0)
        store.keep("sent", answer, kept.answer)
        store.post(answer, kept.answer)


def visit(folder: Folder) -> Errand | None:
    """None if the seat has no club, or nothing more to do there."""
    with open_store(folder) as store:
        club, unsent = store.get("club"), store.mail.unsent()
        if club is None or store.get("club_refusal") or store.get("archive") is not None:
            return None
        signature = any(item.kind == "answer" for item in unsent) and store.get("club_signature")
        asked = Visit(
            keys=folder.keys.public,
            game=store.terms.game,
            after=store.get("club_bookmark") or "",
            letters={item.path.name: item.armour for item in unsent[:MOST_LETTERS]},
            member=store.get("club_member"),
            member_signature=read_json(signature, MemberSignature) if signature else None,
        )
    return Errand.to(club, Visit.route, asked.signed_by(folder.keys))


def take_reply(folder: Folder, reply: str) -> tuple[list[Delivery], bool]:
    """What became of each letter, and whether to visit again at once."""
    post = read_json(reply, Post)
    deliveries = [each for text in post.letters for each in Seat(folder.path).open(text)]
    refusals = [why for why in post.taken.values() if why]
    with open_store(folder) as store:
        store.mail.mark_sent(post.taken, int(time.time()))
        # The bookmark stays, so that the next visit brings the same letters again.
        is_stuck = any(each.is_our_fault for each in deliveries)
        if not is_stuck and post.bookmark != store.get("club_bookmark"):
            store.set(club_bookmark=post.bookmark)
        if post.closed:
            store.set(club_refusal=replace_control_characters(post.closed[:500]))
            refusals.append(post.closed)
        elif refusals:
            store.mail.note_trouble(HOST, "refused", refusals[-1])
        elif post.taken:
            store.mail.clear_trouble(HOST)
        has_more = not is_stuck and (post.has_more or bool(store.mail.unsent()))
    return deliveries + [Delivery(Fate.REFUSED, why) for why in refusals], has_more
