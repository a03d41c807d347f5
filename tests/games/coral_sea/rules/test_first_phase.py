"""Japan's landing on Guadalcanal, and its wild card."""

import pytest

from pbem.games.coral_sea.model.events import (
    Arrived,
    BaseBombed,
    DummyExposed,
    Landed,
    Result,
    WildCardTurnedUp,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, force

REAL, EMPTY = 2, 3
INTO_BOMBER_RANGE = force("Wild Card", sail=["Solomon Sea"])
OUT_OF_RANGE = force("Wild Card", sail=["Ontong Java", "Guadalcanal", "New Caledonia"])


def arrivals(after):
    return [name for each in after.events(Arrived) for name in each.ships]


@pytest.mark.rule("CS-53")
def test_the_landing_group_sails_13_mp_to_guadalcanal_and_stays():
    board = Board()
    forecast = {each.path: each.figures for each in board.check("japan", {}).forecast}
    assert forecast["forces", "Landing Group"]["cost"] == 13
    assert board.play().known().landed
    assert board.force("japan", "Landing Group").place == "Guadalcanal"


@pytest.mark.rule("CS-54")
@pytest.mark.parametrize(
    ("die", "ashore"), [(1, {"Engineer 1-3"}), (2, {"Engineer 1-3", "SNLF 4-3", "Supplies"})]
)
def test_on_a_one_only_the_engineer_gets_ashore(die, ashore):
    troops = Board().play(rolls={"landing": [die]}).known().troops
    assert {each.name for each in troops if each.place == "Guadalcanal"} == ashore


def test_troops_go_down_with_the_transports():
    after = Board().play(
        allies={"air": {"Moresby Bomber": {"prefer": ["transports"]}}},
        japan=force("Landing Group", sail=["Solomon Sea", "Guadalcanal"]),
        rolls={"bomb run": [12, 12]},
    )
    assert not after.events(Landed)
    assert {each.place for each in after.known().troops if each.side == "japan"} == {"lost"}


@pytest.mark.rule("CS-55", "CS-56")
@pytest.mark.parametrize(("die", "real"), [(1, True), (2, True), (3, False), (6, False)])
def test_contact_turns_up_the_wild_card_and_one_draw_in_three_is_shoho(die, real):
    board = Board(wild_card=die)
    after = board.play(japan=INTO_BOMBER_RANGE)
    assert [each.real for each in after.events(WildCardTurnedUp, "japan")] == [real]
    ships = [ship.name for ship in board.force("japan", "Wild Card").ships]
    assert ships == ["Shoho"] * real + ["Mutsuki", "Yayoi"]
    assert ("Shoho" in arrivals(after)) != real


@pytest.mark.rule("CS-56")
@pytest.mark.parametrize("orders", [{}, OUT_OF_RANGE])
def test_a_wild_card_that_meets_nobody_is_withdrawn_and_shoho_comes_in_phase_2(orders):
    board = Board(wild_card=REAL)
    after = board.play(japan=orders)
    assert "Shoho" in arrivals(after)
    assert "New Caledonia" not in after.control
    assert board.force("japan", "Wild Card").place == "Rabaul"


@pytest.mark.rule("CS-F7")
@pytest.mark.parametrize("side", ["japan", "allies"])
def test_neither_side_can_tell_the_draw_without_contact(side):
    def all_that_it_sees(die):
        board = Board(wild_card=die)
        return board.check("japan", OUT_OF_RANGE), board.play(japan=OUT_OF_RANGE).seen_by(side)

    assert all_that_it_sees(REAL) == all_that_it_sees(EMPTY)


@pytest.mark.rule("CS-56", "CS-F7")
@pytest.mark.parametrize("meeting", [{}, {"intercept": "never", "attack": ["New Caledonia"]}])
def test_a_dummy_does_not_turn_up_the_wild_card(meeting):
    def played(die):
        return Board(wild_card=die).play(
            allies=force("Dummy", sail=["Brisbane", "New Caledonia"]),
            japan=force("Wild Card", **OUT_OF_RANGE["forces"]["Wild Card"], **meeting),
        )

    after = played(REAL)
    assert [each.side for each in after.events(DummyExposed)] == ["allies"]
    assert Result.PUT_AWAY in after.results("Wild Card", "japan")
    assert after.seen_by("japan") == played(EMPTY).seen_by("japan")


@pytest.mark.rule("CS-F3")
def test_to_the_allies_an_empty_wild_card_is_just_the_dummy():
    def seen(name):
        orders = force(name, sail=["Solomon Sea"], then="return to Buna") | {
            "sailing order": [name]
        }
        return Board(wild_card=EMPTY).play(japan=orders).seen_by("allies")

    assert seen("Wild Card") == seen("Dummy")


@pytest.mark.rule("CS-54")
@pytest.mark.parametrize(
    ("die", "ashore", "lost"),
    [
        (1, ("Engineer 1-3",), ("SNLF 4-3", "Supplies")),
        (2, ("Engineer 1-3", "SNLF 4-3", "Supplies"), ()),
    ],
)
def test_both_sides_are_told_who_got_ashore(die, ashore, lost):
    (landed,) = Board().play(rolls={"landing": [die]}).events(Landed)
    assert (landed.ashore, landed.lost) == (ashore, lost)


@pytest.mark.rule("CS-53")
def test_the_troops_land_although_an_escort_sinks():
    after = Board().play(
        allies={"air": {"Moresby Bomber": {"prefer": ["destroyers"]}}},
        japan=force("Landing Group", sail=["Solomon Sea", "Guadalcanal"]),
        rolls={"bomb run": [12, 12]},
    )
    assert [loss.name for loss in after.known().sunk] == ["Kikuzuki"]
    assert after.known().landed


@pytest.mark.rule("CS-53")
def test_troops_ashore_outlive_the_transports():
    after = Board.duel(["S-42"], ["Transports"]).play(
        allies=force("Blue", attack=[OPEN_SEA]), rolls={"torpedo": [12, 12]}
    )
    assert "lost" not in {troops.place for troops in after.known().troops}


@pytest.mark.rule("CS-56")
@pytest.mark.parametrize(("die", "raids"), [(REAL, 1), (EMPTY, 0)])
def test_flying_a_raid_turns_up_the_wild_card(die, raids):
    board = Board(wild_card=die)
    after = board.play(
        allies={
            "air": {name: {"intercept": "never"} for name in board.view("allies").known.air_orders}
        },
        japan=force("Wild Card", sail=["Solomon Sea"], attack=["Cairns port"]),
    )
    assert [each.real for each in after.events(WildCardTurnedUp, "japan")] == [bool(raids)]
    assert len(after.events(BaseBombed)) == len(after.events(WildCardTurnedUp)) == raids


@pytest.mark.rule("CS-56")
@pytest.mark.parametrize(("die", "battles"), [(REAL, 1), (EMPTY, 0)])
@pytest.mark.parametrize("meeting", [{}, {"intercept": "never", "attack": [OPEN_SEA]}])
def test_the_wild_card_is_turned_up_when_it_intercepts_or_attacks_real_ships(die, battles, meeting):
    after = Board(wild_card=die).play(
        allies=force("Chicago", sail=["Brisbane", OPEN_SEA]),
        japan=force("Wild Card", **OUT_OF_RANGE["forces"]["Wild Card"], **meeting),
    )
    assert [each.real for each in after.events(WildCardTurnedUp, "japan")] == [bool(battles)]
    assert len(after.actions()) == battles


@pytest.mark.rule("CS-56", "CS-57")
def test_shohos_escorts_still_arrive_when_she_was_the_wild_card():
    after = Board(wild_card=REAL).play(japan=INTO_BOMBER_RANGE)
    assert after.events(Arrived)[1] == Arrived("japan", ("Aoba", "Kako", "Ushio"), "Rabaul", False)


def test_a_wild_card_left_in_port_is_two_ordinary_destroyers():
    assert Board().play().results("Wild Card", "japan") == [Result.STAYED_IN_PORT]
