"""The members' routes. Like the letter routes, they use no cookie and trust only signatures."""

from collections.abc import Callable

from flask import Blueprint, abort, request
from werkzeug.exceptions import NotFound

from pbem.club import challenges, members
from pbem.club.club import Club
from pbem.club.limits import Limit
from pbem.club.member_store import Member
from pbem.club.public_routes import PublicRoutes, is_new_request, json_routes, signed_request
from pbem.club.room import room_of
from pbem.club.seating import make_games, seating_for
from pbem.club.store import ClubStore
from pbem.club.vacancies import is_still_open_to
from pbem.errors import Refusal
from pbem.record.challenges import (
    LARGEST_ROOM_REQUEST,
    Admission,
    Consent,
    PlayedGame,
    Posting,
    Room,
    RoomRequest,
    Seating,
    SeatRequest,
    Taking,
    Withdrawal,
    side_in_rematch,
)
from pbem.record.club import Request
from pbem.record.notes import Note
from pbem.record.schedule import DAY, HOUR, MINUTE

_NO_MEMBER = "You are not a member of this club. Ask its game master for a link."
_NO_LINK = "This link is used up, out of date or withdrawn. Ask the game master for another."
_NO_SEAT = "The club has no such seat for you."
_PUT_OUT = "You are no longer a member of this club. The games that you had begun go on."
_REPLACED = (
    "Your personal link was replaced, so open the new one here. If it was not you who replaced "
    "it, tell the game master."
)


class RoomRoutes(PublicRoutes):
    def __init__(self, club: Club, strangers: Limit) -> None:
        super().__init__(club, strangers)
        self.visits, self.acts = Limit("visits", 300, MINUTE), Limit("changes", 60, HOUR)
        self.postings = Limit("challenges", 30, DAY)
        self.handovers = Limit("new personal links", 5, DAY)

    def blueprint(self) -> Blueprint:
        views = self.admission, self.room, self.challenge, self.take, self.withdraw, self.seat
        return json_routes("room", *views)

    def admission(self) -> Room:
        self._stranger()
        asked, now = self._read(Admission), self.club.now()
        with self.club.store() as store:
            is_good = members.link_for(store, asked.token, now) is not None
            is_new = is_good and is_new_request(store)
        with self.club.store() as store:
            link = members.link_for(store, asked.token, now)
            if member := store.members.with_key(asked.keys.signing):
                return room_of(store, member)
            if not (link and is_new):
                abort(404, _NO_LINK)
            return room_of(store, members.admit(store, link, asked, now))

    def room(self) -> Room:
        asked = self._read(RoomRequest)
        with self.club.store() as store:
            if member := store.members.with_key(asked.keys.signing):
                self.visits.spend(str(member.number))
                return room_of(store, member, asked.after)
            self._stranger()
            if member := members.follow_handover(store, asked, self.club.now()):
                self.handovers.spend(str(member.number))
                return room_of(store, member)
            former = store.members.who_had(asked.keys.signing) or abort(404, _NO_MEMBER)
        return Room(closed=_PUT_OUT if former.is_out else _REPLACED)

    def challenge(self) -> Room:
        asked, consent = self._read(Posting), Consent(Posting.route, signed_request())
        now = self.club.now()

        def post(member: Member) -> None:
            self.postings.spend(str(member.number))
            challenges.check_proposal(asked.proposal)
            new_sides = self._sides_in_rematch(asked.rematch_of) if asked.rematch_of else None
            with self.club.store() as store:
                member = self._member(store, asked)
                if new_sides:
                    challenges.post_rematch(store, member, asked, consent, new_sides, now)
                else:
                    challenges.post(store, member, asked, consent, now)

        return self._once(asked, post)

    def take(self) -> Room:
        asked, consent = self._read(Taking), Consent(Taking.route, signed_request())

        def take(member: Member) -> None:
            with self.club.store() as store:
                found = store.challenges.get(asked.challenge)
            if found and found.vacancy and not is_still_open_to(self.club, found, member):
                raise Refusal(*challenges.GONE)
            with self.club.store() as store:
                challenges.take(store, self._member(store, asked), asked, consent, self.club.now())

        return self._once(asked, take)

    def withdraw(self) -> Room:
        asked = self._read(Withdrawal)

        def withdraw(member: Member) -> None:
            with self.club.store() as store:
                challenges.withdraw(store, member, asked.challenge, self.club.now())

        return self._once(asked, withdraw)

    def seat(self) -> Seating:
        asked = self._read(SeatRequest)
        with self.club.store() as store:
            member = self._member(store, asked)
        self.visits.spend(str(member.number))
        return seating_for(self.club, member, asked.challenge) or abort(404, _NO_SEAT)

    def _once(self, asked: Request, act: Callable[[Member], None]) -> Room:
        with self.club.store() as store:
            member = self._member(store, asked)
            is_new = is_new_request(store)
            (self.acts if is_new else self.visits).spend(str(member.number))
        if is_new:
            act(member)
            notes: list[Note] = []
            make_games(self.club, notes)
            for note in notes:
                self.club.log(note)
            self.club.stirred.put(None)
        with self.club.store() as store:
            return room_of(store, member)

    def _sides_in_rematch(self, played: PlayedGame) -> dict[str, str | None]:
        """Each with the member key of the player who is to have it."""
        game = self.club.games.find(played)
        if game is None or not game.standing().is_over:
            raise Refusal("The club has no such finished game.", "Post a challenge instead.")
        with game.reading() as host:
            keys = {seat.side: seat.member for seat in host.links.seats() if seat.last is None}
            return {side_in_rematch(host.terms, host.sides, s): keys.get(s) for s in host.sides}

    def _member(self, store: ClubStore, asked: Request) -> Member:
        if member := store.members.with_key(asked.keys.signing):
            return member
        self._stranger()
        raise NotFound(_NO_MEMBER)

    def _body(self) -> bytes:
        if len(request.get_data()) > LARGEST_ROOM_REQUEST:
            raise Refusal("That request is too long for the members' room.", "Shorten it.")
        return request.get_data()
