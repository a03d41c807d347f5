"""A member's device, which makes the same calls as the page and posts them to a served club."""

from pbem import Host, Seat
from pbem.club import members
from pbem.desk import clubs, rooms
from pbem.desk.desk import Desk
from pbem.mail.club import post
from pbem.record.club import Link
from pbem.seat.membership import Membership, member_keys


def member_link(served, uses=1):
    with served.club.store() as store:
        token = members.make_link(store, "", uses, served.club.now()).token
    return str(Link(served.club.url, admission=token))


def let_in(served, *names):
    devices = [Device(served, name) for name in names]
    for device, name in zip(devices, names, strict=True):
        device.join(member_link(served), name)
    return devices


class Device:
    def __init__(self, served, name):
        self.served, self.club = served, served.club.url
        self.desk = Desk(served.root / f"games of {name}")
        self.membership = Membership(self.desk.folder, self.club)

    @property
    def keys(self):
        return member_keys(self.membership.current_secret())

    def send(self, errand):
        return rooms.room_reply(self.desk, self.club, post(errand))

    def join(self, link, name):
        return self.send(rooms.admission_errand(self.desk, link, name))

    def open_link(self, link):
        errands = clubs.read_link(self.desk, str(link))["errands"]
        clubs.follow_link(self.desk, str(link), list(map(post, errands)))

    def room(self, after=""):
        return self.send(rooms.room_errand(self.desk, self.club, after))

    def cards(self):
        return self.room().cards

    def posting(self, scenario="coral-sea", side=None, deadline="3 days", **wish):
        wish = rooms.Wish(scenario, side, deadline, **{"rated": False, "published": False, **wish})
        return rooms.challenge_errand(self.desk, self.club, wish)

    def challenge(self, *words, **wish):
        return self.send(self.posting(*words, **wish))

    def taking(self, card=None, side=None):
        card = card or self.cards()[0]
        side = side or next((each for each, _ in card.choices), None)
        return rooms.take_errand(self.desk, self.club, card.challenge, side)

    def take(self, card=None, side=None):
        return self.send(self.taking(card, side))

    def withdraw(self, card=None):
        card = card or self.cards()[0]
        return self.send(rooms.withdraw_errand(self.desk, self.club, card.challenge.id))

    def rematch(self, seat):
        return self.send(rooms.rematch_errand(self.desk, seat.folder.name))

    def seatings(self):
        """The club's word on each seat that is waiting for this device."""
        return [post(errand) for errand in self.room().seats]

    def sit_down(self):
        """Take the one seat that is waiting, and hand in its answer."""
        (seating,) = self.seatings()
        seated = rooms.seat_reply(self.desk, self.club, seating)
        assert seated.game, seated.text
        self.served.visit(seat := Seat(self.desk.folder / seated.game))
        return seat


def begin(poster, *takers, **wish):
    """A game from a challenge. Gives its host, and then the seats in the same order."""
    poster.challenge(**wish)
    for taker in takers:
        taker.take()
    seats = [each.sit_down() for each in (poster, *takers)]
    poster.served.visit(*seats)
    return host_of(poster.served, seats[0]), *seats


def host_of(served, seat):
    return Host(served.club.games.named(seat.status().game)[0].path)


def finish(served, resigning, *others):
    resigning.resign()
    served.visit(resigning, *others)
    assert resigning.status().over
