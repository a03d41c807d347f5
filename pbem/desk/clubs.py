"""The desk's part at a club. The front end posts each request that is made here."""

from typing import Any

import msgspec

from pbem.desk.desk import Desk
from pbem.desk.intake import Taken, take
from pbem.desk.post import Remark
from pbem.errors import Refusal, UnusableFolder
from pbem.record.club import AddressRequest, Errand, Link, Offer, Seats, SeatsRequest, read_json
from pbem.record.delivery import Fate
from pbem.report.qr import qr_image
from pbem.seat import club as seat_at_club
from pbem.seat.membership import Membership, member_keys


def read_link(desk: Desk, link: str) -> dict[str, Any]:
    found = _link(link)
    if found.invitation:
        errands = [Errand.to(found.club, "invitation", msgspec.json.encode(found.invitation))]
    else:
        errands = [_seats_errand(found.club, secret) for secret in found.secrets]
    kind = "invitation" if found.invitation else "admission" if found.admission else "personal"
    return {"club": found.club, "kind": kind, "errands": errands}


def follow_link(desk: Desk, link: str, replies: list[str]) -> Taken:
    """With the club's reply to each of the link's errands."""
    found = _link(link)
    if not found.invitation:
        return _bring_back_seats(desk, found, replies)
    offer = read_json(replies[0], Offer)
    taken = take(desk, offer.invitation.encode())
    if taken.invitations and offer.is_taken:
        raise Refusal(
            "This invitation has been used.",
            "If that was you, open your personal link here. If not, ask the host for another.",
        )
    for invitation in taken.invitations:
        invitation["club"] = found.club
    return Taken(game=taken.game, invitations=taken.invitations)


def club_visits(desk: Desk) -> dict[str, Errand]:
    """By game."""
    visits = {}
    for game in desk.posted_games():
        try:
            if errand := seat_at_club.visit(game.folder):
                visits[game.name] = errand
        except UnusableFolder:
            continue
    return visits


def club_reply(desk: Desk, game: str, reply: str) -> list[Remark]:
    """Only what went wrong is remarked on. The rest shows in the game itself."""
    deliveries, _ = seat_at_club.take_reply(desk.game(game).folder, reply)
    return [Remark(each.text, is_trouble=True) for each in deliveries if each.fate is Fate.REFUSED]


def personal_link(desk: Desk, club: str) -> object:
    membership = Membership(desk.folder, club)
    link, replaced = membership.link(), membership.replaced_secrets()
    return {
        "link": str(link),
        "picture": qr_image(str(link)),
        "earlier": str(Link(club, secrets=replaced)) if replaced else None,
        "errands": [_seats_errand(club, secret) for secret in (*link.secrets, *replaced)],
    }


def replace_link(desk: Desk, club: str) -> None:
    Membership(desk.folder, club).replace_secret()


def address_errands(desk: Desk, club: str, address: str | None) -> list[Errand]:
    membership = Membership(desk.folder, club)
    members = map(member_keys, (*membership.secrets(), *membership.replaced_secrets()))
    asked = ((AddressRequest(keys=keys.public, address=address), keys) for keys in members)
    return [Errand.to(club, request.route, request.signed_by(keys)) for request, keys in asked]


def _link(text: str) -> Link:
    if (found := Link.find(text)) is None:
        raise Refusal("This link is cut short or altered.", "Copy the whole of it again.")
    return found


def _seats_errand(club: str, secret: bytes) -> Errand:
    keys = member_keys(secret)
    return Errand.to(club, SeatsRequest.route, SeatsRequest(keys=keys.public).signed_by(keys))


def _bring_back_seats(desk: Desk, link: Link, replies: list[str]) -> Taken:
    here, remarks, count = desk.public_keys(), [], 0
    members: tuple[bytes, ...] = ()
    for secret, reply in zip(link.secrets, replies, strict=True):
        listed = read_json(reply, Seats)
        members += (secret,) if listed.name else ()
        for kept in listed.seats:
            try:
                if keys := seat_at_club.keys_of(secret, kept):
                    count += 1
                    if keys.public not in here:
                        _, folder = desk.new_place(*seat_at_club.place_of(kept))
                        seat_at_club.bring_back(folder, link.club, secret, kept, keys)
            except Refusal as refusal:
                remarks.append(Remark(str(refusal), is_trouble=True))
    if not (count or members):
        raise Refusal("The club has no game for this link.", "Use the link that you saved last.")
    Membership(desk.folder, link.club).adopt(link.secrets, members)
    said = f"Your {'membership and your ' if members else ''}games at this club are here now."
    return Taken([Remark(said, is_trouble=False), *remarks])
