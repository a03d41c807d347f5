"""Who is let into a club and put out, and what is told to those who are not in it."""

import hashlib
import json
import re

import pytest

from pbem import Refusal, Seat, join_by_link, mail_pass
from pbem.desk import rooms
from pbem.mail.club import post
from pbem.record.challenges import Handover, RoomRequest, SeatRequest, Withdrawal
from pbem.record.club import AddressRequest
from pbem.record.schedule import DAY
from tests.club.member import Device, begin, finish, host_of, let_in, member_link
from tests.club.served import seal


def names(device):
    return [member.name for member in device.room().members]


def test_a_link_lets_in_so_many_and_fetching_it_changes_nothing(served):
    link = member_link(served, uses=2)
    served.http.get(link)
    for name in ("Ann", "Ann", "Bob"):
        Device(served, name).join(link, name)
    with pytest.raises(Refusal, match="used up"):
        Device(served, "Cy").join(link, "Cy")
    assert names(Device(served, "Ann")) == ["Ann", "Bob"]


def test_a_link_that_is_withdrawn_or_old_lets_nobody_in(served):
    withdrawn, old = member_link(served), member_link(served)
    served.console().post("members/withdraw", link=1)
    with pytest.raises(Refusal, match="withdrawn"):
        Device(served, "Ann").join(withdrawn, "Ann")
    served.wait(14 * DAY)
    with pytest.raises(Refusal, match="out of date"):
        Device(served, "Ann").join(old, "Ann")


def test_a_name_is_taken_however_it_is_written_and_the_link_is_not_spent(served):
    let_in(served, "Ann Lée")
    link, other = member_link(served), Device(served, "other")
    for name in ("ann lee", " ANN   LÉE", "AnnLee", "Ann\u00a0L\u200bee", "the Computer"):
        with pytest.raises(Refusal, match="name is taken"):
            other.join(link, name)
    for name, cause in (("…", "no letter"), ("A\nB", "one line"), ("x" * 61, "one line")):
        with pytest.raises(Refusal, match=cause):
            other.join(link, name)
    assert other.join(link, "山本").name == "山本"


def test_the_console_lets_in_and_puts_out_and_shows_names_as_text(served):
    console, name = served.console(), '<b>"Ann"</b>'
    page = console.post("members/link", note="<i>").text
    (ann := Device(served, "Ann")).join(re.search(r'value="(http[^"]+)"', page)[1], name)
    ann.challenge()
    page += console.get("members")
    assert ("<i>" in page, name in page, page.count("&lt;b&gt;")) == (False, False, 4)
    id = hashlib.sha256(ann.keys.public.signing.encode()).hexdigest()[:16]
    assert f'href="/library/members/{id}.html"' in page
    assert "No member is called" in console.post("members/put-out", 400, member="Zed").text
    console.post("members/put-out", 403, origin="https://example.org", member=name)
    assert served.http.get("/console/members").status_code == 403
    assert ann.room().closed is None
    console.post("members/put-out", member=name)
    assert "no longer a member" in ann.room().closed


def test_a_stranger_is_told_the_same_whatever_they_ask(served):
    ann, bob = let_in(served, "Ann", "Bob")
    card, stranger = ann.challenge().cards[0], Device(served, "stranger")
    keys, id = stranger.keys, card.challenge.id
    asked = [
        RoomRequest(keys=keys.public),
        *(
            kind(keys=keys.public, challenge=each)
            for kind in (SeatRequest, Withdrawal)
            for each in (id, "0")
        ),
    ]
    bodies = [(each.route, each.signed_by(keys)) for each in asked]
    bodies += [("take", stranger.taking(card).body)]
    bodies += [("challenge", stranger.posting(to=[name]).body) for name in ("Ann", "Zed")]
    replies = [served.http.post(f"/club/1/{route}", data=body) for route, body in bodies]
    assert len({(reply.status_code, reply.text) for reply in replies}) == 1
    assert replies[0].status_code == 404
    forged = RoomRequest(keys=bob.keys.public).signed_by(keys)
    assert served.http.post("/club/1/room", data=forged).status_code == 400


@pytest.mark.long
def test_one_who_is_put_out_loses_their_challenges_but_plays_on(served, pbem):
    (ann, cy), bob, link = (
        let_in(served, "Ann", "Cy"),
        Device(served, "Bob"),
        member_link(served, 5),
    )
    admission = rooms.admission_errand(bob.desk, link, "Bob")
    post(admission)
    host, *seats = begin(ann, bob)
    ann.challenge("samar", side="allies")
    bob.take()
    waiting, (invitation,) = ann.sit_down(), bob.seatings()
    bob.challenge()
    pbem("members", served.folder, "--put-out", "bob")
    assert (names(ann), cy.cards()) == (["Ann", "Cy"], [])
    for refused in (bob.challenge, lambda: post(admission), lambda: bob.join(link, "Bob")):
        with pytest.raises(Refusal, match=r"not a member|withdrawn"):
            refused()
    seal(served, *seats)
    assert host.status().exchange == 2

    # The side that he had not yet joined goes to another member.
    late = rooms.seat_reply(bob.desk, bob.club, invitation).game
    assert "kept for a member" in mail_pass([bob.desk.folder / late])[0].text
    served.wait(0)
    cy.take()
    cy.sit_down()
    assert host_of(served, waiting).status().players == {"allies": "Ann", "japan": "Cy"}
    assert bob.join(member_link(served), "Robert").name == "Robert"


def test_a_personal_link_brings_the_membership_and_later_games_to_another_device(served):
    ann, bob = let_in(served, "Ann", "Bob")
    phone = Device(served, "phone")
    phone.membership.current_secret()
    phone.open_link(ann.membership.link())
    assert phone.room().name == "Ann"
    host, first, other = begin(ann, bob)
    seal(served, second := phone.sit_down(), other)
    assert (second.status().fingerprint, host.status().exchange) == (first.status().fingerprint, 2)
    phone.desk.remove(second.folder.name)
    assert phone.seatings() == []


def test_two_devices_that_take_the_same_seat_at_once_both_have_it(served):
    ann, bob = let_in(served, "Ann", "Bob")
    (phone := Device(served, "phone")).open_link(ann.membership.link())
    ann.challenge()
    bob.take()
    (seating,) = ann.seatings()
    names = [rooms.seat_reply(each.desk, each.club, seating).game for each in (ann, phone)]
    seats = [Seat(each.desk.folder / name) for each, name in zip((ann, phone), names, strict=True)]
    served.visit(*seats, *seats)
    assert [(s.status().receipt, s.status().alerts) for s in seats] == [("accepted", ())] * 2
    bob.sit_down()
    served.visit(*seats)
    assert [(s.status().orders_due, s.status().alerts) for s in seats] == [(True, ())] * 2


def test_a_new_personal_link_takes_the_membership_from_the_old(served):
    ann, bob = let_in(served, "Ann", "Bob")
    _, seat, other = begin(ann, bob)
    (thief := Device(served, "thief")).open_link(ann.membership.link())
    thief.challenge()
    # Twice, as if the club was out of reach the first time.
    ann.membership.replace_secret()
    ann.membership.replace_secret()
    assert (ann.room().name, names(bob), bob.cards()) == ("Ann", ["Ann", "Bob"], [])
    assert "link was replaced" in thief.room().closed
    thief.membership.replace_secret()
    with pytest.raises(Refusal, match="not a member"):
        thief.room()
    finish(served, seat, other)
    ann.rematch(seat)
    bob.take()
    assert ann.sit_down().status().side == other.status().side


def test_a_handover_moves_a_membership_only_to_the_key_that_it_names(served):
    (ann,), stranger = let_in(served, "Ann"), Device(served, "stranger").keys
    for handover in (
        Handover(keys=ann.keys.public, to="another").as_signed(ann.keys),
        Handover(keys=ann.keys.public, to=stranger.public.signing).as_signed(stranger),
    ):
        asked = RoomRequest(keys=stranger.public, handovers=(handover,)).signed_by(stranger)
        assert served.http.post("/club/1/room", data=asked).status_code in (400, 404)
    assert ann.room().name == "Ann"


def test_whoever_runs_the_club_is_named_in_the_terms_and_never_rated(served, pbem):
    ann, gm = let_in(served, "Ann", "Gem")
    gm.challenge(rated=True)
    served.console().post("members/operator", member="Gem")
    assert ann.cards() == []
    for device, wish in ((gm, {"rated": True}), (gm, {}), (ann, {"to": ["Gem"], "rated": True})):
        with pytest.raises(Refusal, match="Gem runs the club"):
            device.challenge(**wish)
    with pytest.raises(Refusal, match="cannot play in it"):
        gm.challenge(rated=True, admits_operator=True)
    ann.challenge(rated=True)
    assert gm.cards()[0].choices == []
    with pytest.raises(Refusal, match="You run the club"):
        gm.take()
    ann.withdraw()
    _, seat, _ = begin(ann, gm, side="allies", admits_operator=True)
    assert "Whoever runs the club plays japan" in " ".join(seat.status().terms)
    pbem("members", served.folder, "--not-operator", "gem")
    assert gm.challenge(rated=True).cards


def test_nor_can_they_join_by_a_link_unless_the_terms_say_so(served, pbem):
    (gm,) = let_in(served, "Gem")
    pbem("members", served.folder, "--operator", "Gem")
    served.console().post("new", scenario="samar", operator_plays="japan")
    links = json.loads(pbem("links", served.folder / "samar-1", "--json").stdout)
    said = {
        side: mail_pass([join_by_link(side, link, games=gm.desk.folder).folder])[0]
        for side, link in links.items()
    }
    assert ("You run the club" in said["allies"].text, said["japan"].is_trouble) == (True, False)


@pytest.mark.long
def test_it_all_works_by_command(served, pbem):
    def run(player, *words, **how):
        return pbem(*words, "--games", player, **how)

    def room(player, *words):
        return json.loads(run(player, "room", *words, "--json").stdout)

    assert "not joined" in run("ann", "room", status=1).stderr
    link = pbem("members", served.folder, "--invite", "friends", "--uses", 3).stdout.split()[-1]
    assert "pbem room" in run("ann", "join", "seat", link, status=1).stderr
    assert "--name" in run("ann", "room", link, status=1).stderr
    for name in ("ann", "bob"):
        run(name, "room", link, "--name", name.title())
    pbem("members", served.folder, "--withdraw", 1)
    listed = json.loads(pbem("members", served.folder, "--json").stdout)
    assert ([each["name"] for each in listed["members"]], listed["links"]) == (["Ann", "Bob"], [])

    run("ann", "challenge", "Samar", "--to", "bob", "--side", "Japan", "--deadline", "1 day")
    run("bob", "room", "--decline", room("bob")["challenges"][0]["code"])
    assert "Bob declined" in run("ann", "room").stdout
    run("ann", "challenge", "samar", "--side", "japan", "--rated")
    assert "14 days of holiday" in " ".join(run("bob", "room").stdout.split())
    (second,) = room("bob", "--take", room("bob")["challenges"][0]["code"])["seats"]
    (first,) = room("ann")["seats"]
    pbem("mail", first, second)
    finish(served, Seat(first), Seat(second))
    run("ann", "challenge", "--rematch", first)
    assert "you play Japan" in run("bob", "challenge", "--rematch", second).stdout


def test_a_request_about_an_address_cannot_be_replayed(served):
    (ann,) = let_in(served, "Ann")
    stop = AddressRequest(keys=ann.keys.public, address=None).signed_by(ann.keys)
    for left in ([], ["ann@example.org"]):
        with served.club.store() as store:
            store.set_address(ann.keys.public.signing, "ann@example.org")
        assert served.http.post("/club/1/address", data=stop).status_code == 200
        with served.club.store() as store:
            assert [each.address for each in store.addresses().values()] == left
