"""The letter routes, public and versioned. They use no cookie, so any page may call them."""

from flask import Blueprint, abort, request
from werkzeug.exceptions import NotFound

from pbem.club.club import Club
from pbem.club.games import Game
from pbem.club.limits import Limit
from pbem.club.public_routes import PublicRoutes, is_new_request, json_routes
from pbem.club.seating import check_newcomer
from pbem.errors import Refusal, UnusableFolder
from pbem.host import links
from pbem.host.link_store import LinkSeat
from pbem.host.new_game import mail_address
from pbem.mail.games import settings_for, settings_in
from pbem.record.club import (
    AddressRequest,
    InvitationRequest,
    KeptSeat,
    Post,
    Seats,
    SeatsRequest,
    Visit,
    read_json,
)
from pbem.record.schedule import DAY, HOUR, MINUTE

# A game that is not here, and one that is not the asker's, must look alike.
_NO_SEAT = "The club has no such seat. If it is new or was restored, ask its game master."
_NO_INVITATION = "This link is not good here, or was withdrawn. Ask the host for another."


class Letters(PublicRoutes):
    def __init__(self, club: Club, strangers: Limit) -> None:
        super().__init__(club, strangers)
        self.visits, self.handed_in = Limit("visits", 300, MINUTE), Limit("letters", 100, HOUR)
        self.listings = Limit("requests", 30, MINUTE)
        self.addresses = Limit("changes of address", 5, DAY)

    def blueprint(self) -> Blueprint:
        return json_routes("letters", self.letters, self.invitation, self.seats, self.address)

    def letters(self) -> Post:
        visit = self._read(Visit)
        games, key = self.club.games.named(visit.game), visit.keys.signing
        for game in games:
            if box := game.letterboxes().get(key):
                self.visits.spend(key)
                if not visit.letters and visit.after == box.bookmark:
                    return Post(box.bookmark, closed=_closure(box.seat))
                self.handed_in.spend(key, len(visit.letters))
                return self._exchange(game, visit, is_known=True) or abort(404, _NO_SEAT)
        self._stranger()
        replies = (self._exchange(game, visit, is_known=False) for game in games)
        return next(filter(None, replies), None) or abort(404, _NO_SEAT)

    def _exchange(self, game: Game, visit: Visit, *, is_known: bool) -> Post | None:
        """None if the visit is not from a seat of this game, and does not make one."""
        try:
            taken = self._take_in(game, visit, is_known=is_known)
        except links.AnswerRefused as refusal:
            return Post("", closed=str(refusal))
        with game.reading() as store:
            seat = next((s for s in store.links.seats() if s.key == visit.keys.signing), None)
            if seat is None:
                return None
            letters, bookmark, has_more = store.links.letters(seat, visit.after)
        return Post(bookmark, letters, has_more, taken, None if has_more else _closure(seat))

    def _take_in(self, game: Game, visit: Visit, *, is_known: bool) -> dict[str, str | None]:
        """Each letter commits with its receipt, before anything is sent or played."""
        taken: dict[str, str | None] = {}
        for name, text in visit.letters.items():
            try:
                with game.writing() as store:
                    unanswered = [side for side in store.sides if not store.answer(side)]
                    links.take_letter(store, visit, text, self.club.now())
                    for side in filter(store.answer, unanswered):
                        check_newcomer(self.club, store, side, visit)
                taken[name], is_known = None, True
            except (UnusableFolder, links.AnswerRefused):
                raise
            except Refusal as refusal:
                taken[name] = str(refusal)
                if not is_known:
                    break
        if None in taken.values():
            self.club.play_on(game.path)
        return taken

    def invitation(self) -> object:
        self._stranger()
        asked = read_json(request.get_data(), InvitationRequest)
        for game in self.club.games.named(asked.game):
            with game.reading() as store:
                if offer := links.offer(store, asked):
                    return offer
        raise NotFound(_NO_INVITATION)

    def seats(self) -> Seats:
        member = self._read(SeatsRequest).keys.signing
        kept = []
        for game, side in self._seats_of(member):
            with game.reading() as store:
                if answer := store.answer(side):
                    kept.append(KeptSeat(store.entry(0), answer.document))
        with self.club.store() as store:
            found, known = store.addresses().get(member), store.members.with_key(member)
        is_confirmed = bool(found and found.state == "confirmed")
        name = known.name if known else None
        return Seats(kept, found.address if found else None, is_confirmed, name)

    def address(self) -> object:
        asked = self._read(AddressRequest)
        member = asked.keys.signing
        has_seats = self._seats_of(member)
        with self.club.store() as store:
            is_member = store.members.with_key(member)
        if not (has_seats or is_member):
            abort(404, _NO_SEAT)
        with self.club.store() as store:
            if not is_new_request(store):
                return {}
        address = None if asked.address is None else mail_address(asked.address)
        if address:
            if not settings_in({}, settings_for(self.club.folder)).smtp:
                raise Refusal("This club sends no mail.", "Keep the page open, or look in on it.")
            self.addresses.spend(member)
        with self.club.store() as store:
            store.set_address(member, address)
        self.club.stirred.put(None)
        return {}

    def _seats_of(self, member: str) -> list[tuple[Game, str]]:
        self._stranger()
        self.listings.spend(member)
        boxes = self.club.games.letterboxes()
        return [(game, box.seat.side) for game, box in boxes if box.seat.member == member]


def _closure(seat: LinkSeat) -> str | None:
    return None if seat.last is None else "The host has withdrawn this seat. Ask for another link."
