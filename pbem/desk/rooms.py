"""The desk's part in a club's members' room. The front end, or a command, posts each request."""

from collections.abc import Callable

import msgspec

from pbem import catalog
from pbem.desk.challenge_cards import Card, card_of
from pbem.desk.desk import Desk
from pbem.engine.canonical import canonical
from pbem.engine.prose import one_of
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.record.challenges import (
    MOST_HANDOVERS,
    Admission,
    Handover,
    PlayedGame,
    Policy,
    Posting,
    ProposedGame,
    Room,
    RoomRequest,
    Seating,
    SeatRequest,
    ShownChallenge,
    ShownMember,
    Taking,
    Withdrawal,
    side_in_rematch,
)
from pbem.record.club import Errand, InvitationRequest, KeptSeat, Link, Request, read_json
from pbem.record.entries import USUAL_BATTLE_DAYS, check_name
from pbem.seat import club as seat_at_club
from pbem.seat.consent import doubt_about
from pbem.seat.joining import read_invitation
from pbem.seat.membership import Membership, member_keys, seat_keys


class ShownRoom(msgspec.Struct, frozen=True):
    stamp: str
    name: str
    closed: str | None
    members: list[ShownMember]
    cards: list[Card]
    seats: list[Errand]
    """One for each seat that is waiting for this device."""


class Seated(msgspec.Struct, frozen=True):
    """What came of a seat request."""

    game: str | None = None
    """The name of the seat, if it is new here."""
    text: str = ""
    link: str | None = None
    """The invitation, if the player must read it first."""


class Wish(msgspec.Struct, frozen=True):
    """A challenge, as its poster fills it in."""

    scenario: str
    side: str | None
    deadline: str | None
    rated: bool
    published: bool
    to: list[str] = []
    admits_operator: bool = False
    options: dict[str, str] = {}


def known_clubs(desk: Desk) -> list[str]:
    """Those at which this device has a secret. Only the club knows whether it is a member's."""
    return [each.club for each in Membership.all_in(desk.folder)]


def room_errand(desk: Desk, club: str, after: str) -> Errand:
    """After a personal link is replaced, this is also what moves the membership to the new one."""
    keys = _keys(desk, club)
    replaced = map(member_keys, Membership(desk.folder, club).replaced_secrets()[:MOST_HANDOVERS])
    handovers = (Handover(keys=k.public, to=keys.public.signing).as_signed(k) for k in replaced)
    return _errand(club, keys, RoomRequest(keys=keys.public, after=after, handovers=(*handovers,)))


def room_reply(desk: Desk, club: str, reply: str) -> ShownRoom:
    room, keys = read_json(reply, Room), _keys(desk, club)
    settled = Membership(desk.folder, club).settled()
    asked = (SeatRequest(keys=keys.public, challenge=id) for id in room.seats if id not in settled)
    cards = [card_of(each, room.name) for each in room.challenges]
    errands = [_errand(club, keys, each) for each in asked]
    return ShownRoom(room.stamp, room.name, room.closed, room.members, cards, errands)


def seat_reply(desk: Desk, club: str, reply: str) -> Seated:
    """Take the seat, or bring it here if another of the member's devices has taken it."""
    seating, membership = read_json(reply, Seating), Membership(desk.folder, club)
    if seating.kept:
        seated = _bring_back(desk, membership, seating.kept)
    else:
        seated = _join(desk, membership, seating)
    if not seated.link:
        membership.settle(seating.challenge, seating.consent.request.digest)
    return seated


def _bring_back(desk: Desk, membership: Membership, kept: KeptSeat) -> Seated:
    for secret in (*membership.secrets(), *membership.replaced_secrets()):
        if (keys := seat_at_club.keys_of(secret, kept)) and keys.public not in desk.public_keys():
            game, side = seat_at_club.place_of(kept)
            name, folder = desk.new_place(game, side)
            seat_at_club.bring_back(folder, membership.club, secret, kept, keys)
            return Seated(name, f"{game}, which you joined on another device, is here too.")
    return Seated()


def _join(desk: Desk, membership: Membership, seating: Seating) -> Seated:
    letter, terms = read_invitation(seating.invitation or "")
    side, scenario = letter.recipient, terms.bind().scenario
    keys = seat_keys(membership.current_secret(), letter.terms.digest, side, letter.revision)
    if keys.public in desk.public_keys():
        return Seated()
    what = f"{scenario.side_name(side)} in {scenario.title}"
    if doubt := doubt_about(membership, seating.consent, letter, terms):
        link = Link(membership.club, InvitationRequest(terms.game, side, letter.token))
        return Seated(
            None, f"The club offers you {what}, and you have not joined. {doubt}", str(link)
        )
    name, folder = desk.new_place(terms.game, side)
    seat_at_club.join(folder, membership, seating.invitation or "", seating.name)
    return Seated(name, f"The game is made: you play {what}.")


def admission_errand(desk: Desk, link: str, name: str) -> Errand:
    found = Link.find(link)
    if not (found and found.admission):
        raise Refusal("That is not a link into a club.", "Ask its game master for one.")
    keys = member_keys(Membership(desk.folder, found.club).current_secret())
    asked = Admission(keys=keys.public, token=found.admission, name=check_name(name))
    return _errand(found.club, keys, asked)


def challenge_terms(desk: Desk, wish: Wish) -> list[str]:
    """For the form, where the scenario is not worth the time that it takes to load."""
    return ProposedGame("", "", (), {}, _policy(wish), wish.admits_operator).in_words()


def challenge_errand(desk: Desk, club: str, wish: Wish) -> Errand:
    installed = one_of(catalog.scenario_names(), wish.scenario, "scenario")
    rules, keys = catalog.load_scenario(installed, wish.options), _keys(desk, club)
    scenario, policy = rules.scenario, _policy(wish)
    if rules.stops_for_battles:
        policy = msgspec.structs.replace(policy, battle_days=USUAL_BATTLE_DAYS)
    asked = Posting(
        keys=keys.public,
        proposal=ProposedGame.of(scenario, policy, admits_operator=wish.admits_operator),
        side=one_of(scenario.side_ids, wish.side) if wish.side else None,
        to=tuple(wish.to),
    )
    return _errand(club, keys, asked)


def _policy(wish: Wish) -> Policy:
    return Policy.for_pace(wish.deadline, published=wish.published, rated=wish.rated)


def rematch_errand(desk: Desk, game: str) -> Errand:
    """On the terms that this seat itself holds."""
    with desk.game(game).store() as store:
        terms, digest, club = store.terms, store.entry(0).digest, store.get("club")
        side, played = store.side, store.rules.scenario
    if club is None:
        raise Refusal("This game was not played at a club.", "Ask its host for another.")
    rules = None
    if played.name in catalog.scenario_names():
        rules = catalog.load_scenario(played.name, played.options)
    # An earlier edition gives way to the latest, but a game master's own file cannot be had.
    if rules is None or (
        rules.edition == terms.edition and canonical(rules.scenario) != canonical(played)
    ):
        raise Refusal("Its scenario is not one that is installed.", "Post a challenge instead.")
    keys, admits_operator = _keys(desk, club), bool(terms.operator_plays)
    asked = Posting(
        keys=keys.public,
        proposal=ProposedGame.of(rules.scenario, Policy.of(terms), admits_operator=admits_operator),
        side=side_in_rematch(terms, played.side_ids, side),
        rematch_of=PlayedGame(terms.game, digest),
    )
    return _errand(club, keys, asked)


def take_errand(desk: Desk, club: str, challenge: ShownChallenge, side: str | None) -> Errand:
    """It signs the challenge as the player was shown it."""
    keys, each = _keys(desk, club), challenge
    asked = Taking(
        keys=keys.public, challenge=each.id, proposal=each.proposal, side=side, game=each.game
    )
    return _errand(club, keys, asked)


def withdraw_errand(desk: Desk, club: str, challenge: str) -> Errand:
    keys = _keys(desk, club)
    return _errand(club, keys, Withdrawal(keys=keys.public, challenge=challenge))


def _keys(desk: Desk, club: str) -> Keys:
    return member_keys(Membership(desk.folder, club).link().secrets[0])


def _errand(club: str, keys: Keys, request: Request) -> Errand:
    return Errand.to(club, request.route, request.signed_by(keys))


CALLS: tuple[Callable[..., object], ...] = (
    *(known_clubs, room_errand, room_reply, seat_reply, admission_errand, challenge_terms),
    *(challenge_errand, rematch_errand, take_errand, withdraw_errand),
)
