"""A host's dealings with the sides that play through a club. Times are seconds since 1970."""

import hmac

from pbem.envelope.armour import find_blocks
from pbem.errors import Refusal, UnusableFolder
from pbem.host.clock import deadline_from, read_clock, save_clock
from pbem.host.intake import open_block, take_from_player
from pbem.host.invitations import invitation, link_for
from pbem.host.outgoing import bulletin
from pbem.host.pauses import announce
from pbem.host.store import HostStore
from pbem.record.club import InvitationRequest, Offer, Visit
from pbem.record.letters import Answer


class AnswerRefused(Refusal):
    """The side went to someone else, or its invitation was withdrawn."""


def open_links(store: HostStore) -> dict[str, str]:
    """For each side that is waiting for a player."""
    unseated = store.attendance.vacant if store.open_exchange else store.sides
    sides = [s for s in unseated if not store.answer(s) and s != store.terms.host_plays]
    return {side: link for side in sides if not store.outcome and (link := link_for(store, side))}


def offer(store: HostStore, asked: InvitationRequest) -> Offer | None:
    token = store.side(asked.side)["token"] if asked.side in store.sides else ""
    if not (token and hmac.compare_digest(token.encode(), asked.token.encode())):
        return None
    return Offer(invitation(store, asked.side), is_taken=store.answer(asked.side) is not None)


def take_letter(store: HostStore, visit: Visit, text: str, now: int) -> None:
    """One that gets no receipt is a `Refusal`. An answer lets its keys fetch letters."""
    opened = open_block(store, find_blocks(text.encode())[0])
    letter = opened.letter
    if not opened.document.is_by(visit.keys, letter):
        raise Refusal("This seat did not sign it.", "A seat hands in only its own letters.")
    try:
        take_from_player(store, opened, now)
    except UnusableFolder:
        raise
    except Refusal as refusal:
        if isinstance(letter, Answer):
            raise AnswerRefused(refusal.cause, "Ask the host for another link.") from None
        raise
    seated = store.answer(letter.sender) if isinstance(letter, Answer) else None
    if seated and seated.letter.party.keys == visit.keys:
        store.links.add(visit.keys.signing, letter.sender, visit.member)


def count_as_sent(store: HostStore, now: int) -> None:
    """A letter has gone once it can be fetched, as has an invitation that is only a link."""
    by_link, addresses = store.links.sides(), store.addresses()
    for bundle in store.queue.unsent():
        side, kinds = bundle.recipient, {item.kind for item in bundle.items}
        is_a_link = kinds == {"invitation"} and side not in addresses and link_for(store, side)
        if bundle.address is None and (side in by_link or is_a_link):
            store.queue.mark_sent(bundle, now)
            if kinds & {"report", "call"} and _post_deadline(store, side, now):
                return count_as_sent(store, now)
    return None


def _post_deadline(store: HostStore, side: str, now: int) -> bool:
    clock, reader = read_clock(store), store.reader(side)
    due = clock.due or deadline_from(store, clock, now)
    if due and reader:
        clock.told = clock.told or due
        save_clock(store, clock)
        store.post(side, "bulletin", store.open_exchange, bulletin(store, side, reader, due))
    return bool(due and reader)


def make_up_for_downtime(store: HostStore, went_down: int, now: int, due_before: int) -> bool:
    """Put back a deadline by the time that the club was down, and say whether one was."""
    clock = read_clock(store)
    if store.outcome or clock.paused or not (clock.due and clock.started and store.links.sides()):
        return False
    lost = now - max(went_down, clock.started, clock.made_up_to or 0)
    if lost <= 0 or clock.due >= due_before:
        return False
    clock.due, clock.made_up_to, clock.reminded = clock.due + lost + -lost % 60, now, None
    announce(store, clock)
    return True
