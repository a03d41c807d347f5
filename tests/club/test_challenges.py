"""Challenges: who sees and takes them, the one game that each makes, and what a device joins."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
import pytest

from pbem import Host, Refusal, Schedule, join_by_link, mail_pass, verify
from pbem.catalog import load_scenario, scenario_names, scenario_text
from pbem.club import challenges
from pbem.club.games import Game
from pbem.desk import rooms
from pbem.mail.club import post
from pbem.record.challenges import Posting, Seating, SeatRequest
from pbem.record.club import AddressRequest, Errand, Visit
from pbem.record.schedule import DAY
from pbem.storage.folder import Folder
from tests.club.member import begin, finish, host_of, let_in
from tests.club.served import seal
from tests.mail.servers import PASSWORD


def games(served):
    return served.club.games.paths()


def test_a_challenge_that_is_taken_is_a_game_on_its_terms(served, trio, tmp_path):
    ann, bob, cy = trio
    host, first, second = begin(ann, bob, side="japan", deadline="1 day", rated=True)
    assert host.status().players == {"allies": "Bob", "japan": "Ann"}
    assert host.status().deadline
    terms = " ".join(second.status().terms)
    assert re.search("due 1 day after.*missed 2 exchanges.*7 days of holiday.*ladder", terms)
    assert (cy.cards(), ann.cards(), ann.seatings()) == ([], [], [])
    seal(served, first, second)
    finish(served, first, second)
    assert verify(host.export(tmp_path / "game.zip"), seat=second.folder, strict=True)
    secrets = [each.membership.current_secret().hex().encode() for each in (ann, bob)]
    stored = b"".join(file.read_bytes() for file in served.folder.rglob("*") if file.is_file())
    assert not [secret for secret in secrets if secret in stored]


@pytest.mark.long
def test_the_lot_falls_both_ways(served, trio, monkeypatch):
    ann, bob, _ = trio
    monkeypatch.setattr("pbem.club.room_routes.make_games", lambda club, notes: None)
    for _ in range(25):
        bob.take(ann.challenge().cards[-1])
    assert {card.challenge.places[0].side for card in ann.cards()} == {"allies", "japan"}


@pytest.mark.long
@pytest.mark.parametrize("name", scenario_names())
def test_every_scenario_can_be_had_by_a_challenge_with_its_options(served, name):
    scenario = load_scenario(name).scenario
    options = {"battles": "table"} if "battles" in scenario.options else {}
    options |= {"myoko": "yes"} if name == "samar" else {}
    poster, *takers = let_in(served, *(f"Player {side}" for side in scenario.side_ids))
    poster.challenge(name, options=options)
    for taker in takers:
        taker.take()
    status = poster.sit_down().status()
    assert status.options == load_scenario(name, options).scenario.options
    assert ("battle on the table" in " ".join(status.terms)) == ("battles" in options)


def test_a_challenge_to_one_person_is_theirs_alone_to_see_take_or_decline(served, trio):
    ann, bob, cy = trio
    stamp = cy.room().stamp
    (card,) = ann.challenge(to=["bob"]).cards
    assert (cy.room(stamp).stamp, bob.cards()[0].is_for_me) == (stamp, True)
    for refused in (cy.take, cy.withdraw, ann.take):
        with pytest.raises(Refusal, match="no longer open"):
            refused(card)
    assert bob.withdraw().cards == []
    assert "Bob declined" in ann.cards()[0].who
    with pytest.raises(Refusal, match="no longer open"):
        bob.take(card)


def test_one_that_nobody_takes_lapses(served, trio):
    ann, bob, _ = trio
    ann.challenge()
    served.wait(31 * DAY)
    assert (bob.cards(), "lapsed" in ann.cards()[0].who) == ([], True)
    served.wait(4 * DAY)
    assert ann.cards() == []


@pytest.mark.long
def test_four_sides_need_three_takers_and_a_rematch_swaps_the_partnerships(served):
    ann, bob, cy, di, ed = let_in(served, "Ann", "Bob", "Cy", "Di", "Ed")
    sides = [side.id for side in ann.challenge("atlantic-four").cards[0].challenge.proposal.sides]
    ann.withdraw()
    ann.challenge("atlantic-four", side=sides[0], to=["Di"])
    taking = ed.taking(side=sides[1])
    post(taking)
    with pytest.raises(Refusal, match="not free"):
        bob.take(side=sides[1])
    ed.withdraw()
    assert ed.send(taking).cards[0].choices
    bob.take(side=sides[1])
    cy.take(side=sides[2])
    assert (ed.cards(), games(served)) == ([], [])
    di.take()
    seats = [each.sit_down() for each in (ann, bob, cy, di)]
    host = host_of(served, seats[0])
    assert host.status().players == dict(zip(sides, ("Ann", "Bob", "Cy", "Di"), strict=True))
    host.end("Enough")
    served.visit(*seats)
    places = ann.rematch(seats[0]).cards[0].challenge.places
    with Game(host.folder).reading() as store:
        teams = store.terms.partnerships
    one, other = ({host.status().players[side] for side in team} for team in teams)
    assert [{p.name for p in places if p.side in team} for team in teams] == [other, one]


def test_of_those_who_race_for_it_one_gets_the_one_game(served):
    ann, *others = let_in(served, "Ann", "Bob", "Cy", "Di", "Ed")
    ann.challenge()

    def attempt(errand):
        with suppress(Refusal):
            post(errand)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(attempt, [each.taking() for each in others] * 2))
    assert (sum(len(each.seatings()) for each in others), len(games(served))) == (1, 1)


@pytest.mark.parametrize("step", ["Host.new", "Game"], ids=["before the folder", "after it"])
def test_a_crash_while_the_game_is_made_leaves_one_game_and_the_same_lot(
    served, trio, monkeypatch, step
):
    ann, bob, _ = trio
    ann.challenge()

    def crash(*words, **how):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(f"pbem.club.seating.{step}", crash)
        (card,) = bob.take().cards
    assert ("being made" in card.who, "No space" in served.log[-1].text) == (True, True)
    with pytest.raises(Refusal, match="too late"):
        ann.withdraw()
    served.wait(0)
    served.wait(0)
    assert (ann.sit_down().status().side, len(games(served))) == (card.challenge.places[0].side, 1)


def test_a_request_that_is_sent_again_changes_nothing(served, trio):
    ann, bob, _ = trio
    posting, refused = ann.posting(), ann.posting(to=["Di"])
    with pytest.raises(Refusal, match="No member is called"):
        post(refused)
    let_in(served, "Di")
    assert [len(ann.send(each).cards) for each in (posting, posting, refused)] == [1, 1, 1]
    ann.withdraw()
    served.wait(DAY)
    assert (ann.send(posting).cards, bob.cards()) == ([], [])


def test_only_its_member_can_get_or_answer_a_sides_invitation(served, trio, tmp_path):
    ann, bob, cy = trio
    id = ann.challenge(side="allies").cards[0].challenge.id
    bob.take()
    asked = SeatRequest(keys=cy.keys.public, challenge=id).signed_by(cy.keys)
    assert served.http.post("/club/1/seat", data=asked).status_code == 404
    host = Host(games(served)[0])
    page = served.console().get(f"games/{host.folder.name}")
    assert ("kept for <bdi>Bob" in page, "#join=" in page) == (True, False)

    seat = join_by_link(tmp_path / "seat", host.links()["japan"], games=cy.desk.folder)
    keys, letters = Folder(seat.folder, "").keys, {"answer": seat.outbox()[0].read_text("utf-8")}
    as_bob = Visit(
        keys=keys.public, game=host.status().game, letters=letters, member=bob.keys.public.signing
    )
    assert "kept for" in served.http.post("/club/1/letters", data=as_bob.signed_by(keys)).text
    assert "kept for" in mail_pass([seat.folder])[0].text
    assert bob.sit_down().status().receipt == "accepted"


AGREED = {
    "schedule": Schedule.read("3 days"),
    "claim_after": 2,
    "holiday_days": 14,
}


def offered(served, device, seating, side="japan", scenario="coral-sea", **terms):
    """What the device does when a club answers its challenge with this game."""
    host = served.new(f"game-{len(games(served))}", scenario, **AGREED | terms)
    invitation = min(host.folder.glob(f"outbox/{side}/*")).read_text("utf-8")
    reply = msgspec.json.encode(msgspec.structs.replace(seating, invitation=invitation))
    return rooms.seat_reply(device.desk, device.club, reply.decode())


def test_a_device_joins_by_itself_only_the_game_that_its_member_agreed_to(
    served, trio, tmp_path, monkeypatch
):
    ann, bob, _ = trio
    ann.challenge(side="japan")
    bob.take()
    own, bobs = (msgspec.json.decode(each.seatings()[0], type=Seating) for each in (ann, bob))

    (doctored := tmp_path / "doctored.yaml").write_text(
        scenario_text("coral-sea").replace("summary: Six", "summary: Seven"), "utf-8"
    )
    for change, doubt in (
        ({"side": "allies"}, "not the side"),
        ({"scenario": "samar"}, "scenario or rules"),
        ({"scenario": doctored}, "scenario or rules"),
        ({"published": True}, "terms are not"),
        ({"operator_plays": ["allies"]}, "terms are not"),
        ({"host_plays": "allies"}, "terms are not"),
        ({"forfeit_after": 1}, "terms are not"),
        ({"schedule": Schedule.read("1 hour")}, "terms are not"),
    ):
        seated = offered(served, ann, own, **change)
        assert (seated.game, doubt in seated.text, "#join=" in seated.link) == (None, True, True)
    assert "cannot tell that you asked" in offered(served, ann, bobs, "allies").text
    with monkeypatch.context() as later:
        later.setattr("pbem.seat.consent._GOOD_FOR", -1)
        assert "too long ago" in offered(served, ann, own).text
    assert ann.desk.games() == []
    assert offered(served, ann, own).game
    again = msgspec.structs.replace(own, challenge="another")
    assert "given you a game already" in offered(served, ann, again).text


def test_nor_does_it_take_over_a_running_game_when_it_asked_for_a_new_one(served, trio):
    ann, bob, _ = trio
    ann.challenge(side="japan")
    bob.take()
    host, *_ = served.begin(**AGREED)
    invitation = host.replace("japan", "Gone").files["japan"].read_text("utf-8")
    reply = json.dumps(json.loads(ann.seatings()[0]) | {"invitation": invitation})
    assert "not the game" in rooms.seat_reply(ann.desk, ann.club, reply).text


def test_a_challenge_that_could_not_be_played_is_refused(served, trio, tmp_path):
    ann, bob, _ = trio
    good = Posting.read(ann.posting().body.encode(), served.club.now())

    def changed(policy=(), **proposal):
        policy = msgspec.structs.replace(good.proposal.policy, **dict(policy))
        proposal = msgspec.structs.replace(good.proposal, policy=policy, **proposal)
        body = msgspec.structs.replace(good, proposal=proposal).signed_by(ann.keys)
        return Errand.to(ann.club, "challenge", body)

    for errand, cause in (
        (ann.posting(deadline=None, rated=True), "needs a deadline"),
        (ann.posting(deadline="5 minutes"), "too short"),
        (ann.posting(to=["Ann"]), "cannot all be"),
        (ann.posting(to=["Bob", "Cy"]), "cannot all be"),
        (changed(scenario="midway"), "no such scenario"),
        (changed(title="Samar"), "another version"),
        (changed(options={"fog": "x" * 20_000}), "too long"),
        (changed({"claim_after": 0}), "one miss or more"),
        (changed({"holiday_days": 366}), "days of holiday"),
    ):
        with pytest.raises(Refusal, match=cause):
            post(errand)
    card = ann.challenge(rated=True).cards[0]
    other_terms = msgspec.structs.replace(card.challenge, proposal=good.proposal)
    with pytest.raises(Refusal, match="not the challenge's terms"):
        post(rooms.take_errand(bob.desk, bob.club, other_terms, None))


@pytest.mark.long
def test_each_member_has_only_so_many_challenges_and_games(served, trio, monkeypatch):
    ann, bob, _ = trio
    for _ in range(10):
        ann.challenge()
    for number in range(21):
        with pytest.raises(Refusal, match="10 challenges open" if number < 20 else "too many"):
            ann.challenge()
    monkeypatch.setattr(challenges, "MOST_GAMES", 1)
    bob.take()
    with pytest.raises(Refusal, match="games in play"):
        bob.take()


def test_a_look_at_the_room_reads_no_game_and_is_short_if_nothing_has_changed(
    served, trio, monkeypatch
):
    ann, bob, _ = trio
    begin(ann, bob)
    monkeypatch.setattr(served.club, "games", None)
    stamp = ann.room().stamp
    assert json.loads(post(rooms.room_errand(ann.desk, ann.club, stamp))) == {"stamp": stamp}


def test_crossing_rematches_are_one_game_with_sides_swapped(served, trio):
    ann, bob, cy = trio
    _, first, second = begin(ann, bob, rated=True, deadline="1 week")
    with pytest.raises(Refusal, match="no such finished game"):
        ann.rematch(first)
    finish(served, first, second)
    asked = Posting.read(
        rooms.rematch_errand(ann.desk, first.folder.name).body.encode(), served.club.now()
    )
    by_cy = msgspec.structs.replace(asked, keys=cy.keys.public).signed_by(cy.keys)
    assert "not the member" in served.http.post("/club/1/challenge", data=by_cy).text
    for device, seat in ((ann, first), (ann, first), (bob, second), (bob, second), (ann, first)):
        device.rematch(seat)
        assert cy.cards() == []
    again = ann.sit_down().status()
    assert (again.side, again.terms) == (second.status().side, first.status().terms)
    assert (len(games(served)), ann.cards()) == (2, [])
    served.wait(0)
    assert len(json.loads(post(rooms.room_errand(ann.desk, ann.club, "")))["seats"]) == 1


@pytest.mark.long
def test_a_game_masters_game_between_members_has_a_rematch_on_its_own_terms(served, trio):
    ann, bob, _ = trio
    host = served.new(two_step=True, forfeit_after=3)
    first, second = (
        join_by_link(each.desk.folder / "old", host.links()[side], games=each.desk.folder)
        for each, side in ((ann, "allies"), (bob, "japan"))
    )
    served.visit(first, second, first)
    finish(served, first, second)
    ann.rematch(first)
    bob.take()
    again = bob.sit_down().status()
    assert (again.side, again.terms) == ("allies", first.status().terms)


@pytest.mark.long
def test_members_are_mailed_when_challenged_and_when_a_challenge_is_taken(
    served, trio, servers, monkeypatch
):
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    (served.folder / "mail.yaml").write_text(servers.settings(servers.unused.pop()), "utf-8")
    ann, bob, _ = trio
    addresses = {each: servers.unused.pop() for each in trio}
    for each, address in addresses.items():
        asked = AddressRequest(keys=each.keys.public, address=address).signed_by(each.keys)
        served.http.post("/club/1/address", data=asked)
    served.wait(0)
    for each in (ann, bob):
        token = re.search(r"/mail#([\w-]+)", servers.sent_to(addresses[each])[0].get_content())[1]
        served.http.post("/mail", data={"secret": token, "confirm": ""})
    bob.membership.replace_secret()
    bob.room()
    ann.challenge(to=["Bob"])
    ann.challenge(to=["Cy"])
    bob.take()
    served.wait(0)
    served.wait(0)
    assert [[m["Subject"] for m in servers.sent_to(addresses[each])[1:]] for each in trio] == [
        ["The challenge is taken: Coral Sea 1942"],
        ["You are challenged to Coral Sea 1942"],
        [],
    ]
