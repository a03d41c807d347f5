"""A side that is waiting for a player: to which members it is offered, and when to none."""

import pytest

from pbem import Refusal, join_by_link, mail_pass
from pbem.desk import rooms
from pbem.record.schedule import DAY
from tests.club.member import begin, host_of, let_in
from tests.club.served import seal


def test_a_vacant_seat_is_offered_to_the_members_who_have_had_no_part_in_the_game(
    served, trio, pbem
):
    ann, bob, cy = trio
    di, gm = let_in(served, "Di", "Gem")
    pbem("members", served.folder, "--operator", "Gem")
    host, first, _ = begin(ann, bob, side="allies")
    host.replace("japan", "Gone quiet")
    served.wait(0)
    (card,) = cy.cards()
    assert (ann.cards(), bob.cards(), gm.cards()[0].choices) == ([], [], [])
    assert card.who == "Japan needs a player. The game is at exchange 1, with Ann (Allies)."
    for device, cause in ((ann, "no longer open"), (bob, "no longer open"), (gm, "run the club")):
        with pytest.raises(Refusal, match=cause):
            device.take(card)
    cy.take()
    with pytest.raises(Refusal, match="no longer open"):
        di.take(card)
    served.wait(0)
    assert di.cards() == []
    third = cy.sit_down()
    served.visit(first, third)
    seal(served, first, third)
    assert (host.status().players["japan"], host.status().exchange) == ("Cy", 3)


@pytest.mark.long
def test_a_seat_that_the_game_master_meant_for_one_person_is_not_offered(served, trio, pbem):
    console, (ann, *_) = served.console(), trio
    served.new("unbegun")
    by_mail, by_command, by_console = (served.begin(name)[0] for name in ("a", "b", "c"))
    by_mail.replace("japan", "Lost key", address="japan@example.org")
    pbem("replace", by_command.folder, "japan", "--reason", "Lost key", "--keep")
    console.post("games/c/replace", side="japan", reason="Lost key", keep="on")
    served.wait(0)
    assert ann.cards() == []
    assert "offered to the members too" in console.post("games/c/offer", side="japan").text
    ann.take()
    (seating,) = ann.seatings()
    console.post("games/c/keep", side="japan")
    late = rooms.seat_reply(ann.desk, ann.club, seating).game
    assert "withdrawn" in mail_pass([ann.desk.folder / late])[0].text
    served.join(by_console, "japan", "Friend")
    assert (ann.cards(), by_console.status().players["japan"]) == ([], "Friend")


@pytest.mark.long
def test_nobody_gets_two_sides_of_one_game(served, trio, tmp_path):
    ann, bob, _ = trio
    host, *_ = served.begin(scenario="atlantic-four")
    for side in (sides := host.status().sides)[:3]:
        host.replace(side, "Gone")
    served.wait(0)
    one, other, _ = (card for card in ann.cards() if card.challenge.sides)
    ann.take(one)
    with pytest.raises(Refusal, match="a side in that game already"):
        ann.take(other)
    free = next(
        side for side in sides[:3] if [side] not in (one.challenge.sides, other.challenge.sides)
    )
    served.visit(join_by_link(tmp_path / "seat", host.links()[free], games=bob.desk.folder))
    with pytest.raises(Refusal, match="no longer open"):
        bob.take(other)


def test_a_seat_that_has_been_filled_meanwhile_cannot_be_taken(served, trio):
    host, *_ = served.begin()
    host.replace("japan", "Gone")
    served.wait(0)
    (card,) = trio[0].cards()
    served.join(host, "japan", "Friend")
    with pytest.raises(Refusal, match="no longer open"):
        trio[0].take(card)
    served.wait(0)
    assert trio[0].cards() == []


@pytest.mark.long
def test_a_side_that_its_member_never_comes_for_is_offered_after_a_week(served, trio):
    ann, bob, cy = trio
    ann.challenge(side="japan")
    bob.take()
    seat = bob.sit_down()
    served.wait(6 * DAY)
    assert cy.cards() == []
    served.wait(2 * DAY)
    assert (ann.seatings(), bob.cards(), len(ann.cards())) == ([], [], 1)
    cy.take()
    cy.sit_down()
    assert host_of(served, seat).status().players == {"allies": "Bob", "japan": "Cy"}


@pytest.mark.long
def test_a_member_takes_the_side_of_an_absent_player_with_no_game_master(served, trio):
    ann, bob, cy = trio
    host, seat, _ = begin(ann, bob, side="allies")
    for _ in range(2):
        seal(served, seat)
        served.wait(4 * DAY)
        served.visit(seat)
    seat.claim(instead="newcomer")
    served.visit(seat)
    served.wait(0)
    cy.take()
    cy.sit_down()
    assert host.status().players == {"allies": "Ann", "japan": "Cy"}
