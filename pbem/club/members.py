"""Letting people into a club, and putting them out. Times are seconds since 1970."""

import hmac

from pbem.club.challenges import leave_all
from pbem.club.member_store import Member, MemberLink
from pbem.club.store import ClubStore
from pbem.engine.prose import folded, one_of
from pbem.errors import Refusal
from pbem.record.challenges import Admission, Handover, RoomRequest
from pbem.record.entries import LONGEST_NAME, check_name
from pbem.record.schedule import DAY
from pbem.text import is_one_plain_line

MOST_MEMBERS = 1000
LINK_DAYS = 14

_KEPT_NAMES = ("Computer", "The computer", "Game master", "The club", "You")


def make_link(store: ClubStore, note: str, uses: int, now: int) -> MemberLink:
    if not 0 < uses <= MOST_MEMBERS:
        raise Refusal(f"A link cannot let in {uses} people.", f"Give from 1 to {MOST_MEMBERS}.")
    if len(note) > LONGEST_NAME or not is_one_plain_line(note):
        raise Refusal(
            "That note cannot be used.", f"Give one line of up to {LONGEST_NAME} characters."
        )
    return store.members.add_link(note.strip(), uses, now + LINK_DAYS * DAY)


def withdraw_link(store: ClubStore, number: int, now: int) -> str:
    if number not in (link.number for link in store.members.links(now)):
        raise Refusal(f"Link {number} is not one that still works.", "Look at the list again.")
    store.members.set_uses(number, 0)
    return f"Link {number} lets nobody else in."


def link_for(store: ClubStore, token: str, now: int) -> MemberLink | None:
    links = store.members.links(now)
    return next((k for k in links if hmac.compare_digest(k.token.encode(), token.encode())), None)


def admit(store: ClubStore, link: MemberLink, asked: Admission, now: int) -> Member:
    key, name, members = asked.keys.signing, check_name(asked.name), store.members.current()
    if (known := store.members.who_had(key)) and known.key != key:
        raise Refusal("This device's personal link was replaced.", "Open the new one here.")
    if not folded(name):
        raise Refusal("That name has no letter or digit.", "Choose another.")
    if folded(name) in map(folded, (*_KEPT_NAMES, *(member.name for member in members))):
        remedy = "Choose another. If it is your own, open your personal link here instead."
        raise Refusal("That name is taken at this club.", remedy)
    if len(members) >= MOST_MEMBERS:
        raise Refusal(f"The club is full, with {MOST_MEMBERS} members.", "Tell its game master.")
    store.members.set_uses(link.number, link.uses - 1)
    return store.members.add(key, name, link.number, now)


def follow_handover(store: ClubStore, asked: RoomRequest, now: int) -> Member | None:
    """Move a membership to the key of a new personal link. No key is a member's twice."""
    key = asked.keys.signing
    if store.members.who_had(key):
        return None
    for handover in map(Handover.check, asked.handovers):
        if handover.to == key and (member := store.members.with_key(handover.keys.signing)):
            # Whoever else had the old link may have posted or taken them.
            leave_all(store, member, now)
            store.members.set_key(member.number, key)
            store.copy_address(member.key, key)
            return store.members.numbered(member.number)
    return None


def put_out(store: ClubStore, name: str, now: int) -> str:
    member = _named(store, name)
    leave_all(store, member, now)
    store.members.update(member.number, is_out=True)
    store.members.set_uses(member.link, 0)
    return (
        f"{member.name} is out. Their challenges are withdrawn, and so is the link that they came "
        "by. Their games go on, unless you replace them in each."
    )


def declare_operator(store: ClubStore, name: str, now: int, *, is_operator: bool) -> str:
    member = _named(store, name)
    store.members.update(member.number, is_operator=is_operator)
    if not is_operator:
        return f"{member.name} is an ordinary member."
    leave_all(store, member, now, unless_it_admits_operator=True)
    return f"{member.name} runs the club. Their new games will say so, and cannot be rated."


def _named(store: ClubStore, typed: str) -> Member:
    members = {member.name: member for member in store.members.current()}
    return members[one_of(members, typed, "member")]
