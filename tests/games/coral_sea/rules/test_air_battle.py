"""Gun range, rearming, and the dummy that draws a strike."""

import pytest

from pbem.games.coral_sea.model.events import (
    CaughtRearming,
    Ditched,
    DummyExposed,
    GunRange,
    RangeClosed,
    Result,
    RoundBegan,
    Shot,
    StrikeLaunched,
    Weapon,
    Withdrew,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn

BLUE, RED = ["Yorktown", "Astoria", "Sims"], ["Zuikaku", "Myoko", "Ushio"]


def rounds_with(after, weapon):
    found, number = set(), 0
    for event in after.views["allies"].events:
        number = event.number if isinstance(event, RoundBegan) else number
        if isinstance(event, Shot) and event.weapon is weapon:
            found.add(number)
    return sorted(found)


def to_the_end(board, **red):
    board.vary("combat", most_rounds=4)
    return board.play(
        allies=force("Blue", withdraw="never"),
        japan=force("Red", attack=[OPEN_SEA], withdraw="never", **red),
    )


@pytest.mark.rule("CS-66")
def test_carriers_strike_twice_and_only_then_do_the_guns_fire():
    after = to_the_end(Board.duel(BLUE, RED))
    assert (rounds_with(after, Weapon.BOMB), rounds_with(after, Weapon.GUN)) == ([1, 2], [3, 4])
    assert after.events(RangeClosed) == [RangeClosed(GunRange.AIRCRAFT_SPENT)]
    assert [shot.firer for shot in after.shots(Weapon.GUN)].count("Sims") == 1


def test_with_no_air_rounds_set_guns_and_aircraft_fight_in_every_round():
    board = Board.duel(BLUE, RED)
    board.vary("combat", air_rounds=0)
    after = to_the_end(board)
    assert rounds_with(after, Weapon.BOMB) == rounds_with(after, Weapon.GUN) == [1, 2, 3, 4]
    assert not after.events(RangeClosed)
    assert "close" not in board.rules.form(board.view("japan")).fields["forces"].new.fields


@pytest.mark.rule("CS-66")
def test_a_night_move_brings_the_guns_into_the_first_round():
    board = Board.quiet()
    board.put("Blue", BLUE, OPEN_SEA)
    board.put("Red", RED, "Guadalcanal")
    after = board.play(
        japan=force("Red", sail=[OPEN_SEA], withdraw="at once") | {"night action": True}
    )
    assert rounds_with(after, Weapon.GUN) == [1]
    assert after.events(RangeClosed) == [RangeClosed(GunRange.BY_NIGHT)]


@pytest.mark.rule("CS-67")
def test_a_force_that_closes_brings_on_gunfire_at_once_and_is_easier_to_bomb():
    after = to_the_end(Board.duel(BLUE, RED), close=True)
    assert rounds_with(after, Weapon.GUN) == [1, 2, 3, 4]
    assert {(s.side, s.roll.modifier) for s in after.shots(Weapon.BOMB)} == {
        ("japan", 0),
        ("allies", 1),
    }
    account = after.rules.brief(after.views["allies"]).sections[2]
    assert "The enemy closed to gun range." in [line.text for line in account.lines]


@pytest.mark.rule("CS-34", "CS-66")
def test_cruisers_do_not_keep_a_force_in_an_air_battle_that_it_is_losing():
    cruisers = ["Astoria", "Portland", "Chester", "Chicago", "Canberra", "Australia"]
    after = Board.duel(cruisers, ["Shoho", "Ushio"]).play(japan=force("Red", attack=[OPEN_SEA]))
    assert [each.side for each in after.events(Withdrew)] == ["allies"]


def feint(first, second, watch="anything", **settings):
    """The Allies send their dummy and their carrier, in this order, at Red on watch."""
    board = Board.quiet(first="allies")
    board.vary("combat", **settings)
    board.put("Blue", BLUE, "Brisbane")
    board.station(board.force("allies", "Dummy"), "Brisbane")
    board.put("Red", RED, OPEN_SEA)
    orders = {"sail": [OPEN_SEA], "attack": [OPEN_SEA], "withdraw": "at once"}
    return board.play(
        allies=in_turn({first: orders, second: orders}), japan=force("Red", intercept=watch)
    )


def strikes(after):
    return [(each.side, each.fighters) for each in after.events(StrikeLaunched)]


@pytest.mark.rule("CS-68")
def test_carriers_that_went_for_the_dummy_cannot_strike_and_have_half_their_fighters():
    after = feint("Dummy", "Blue")
    assert after.events(CaughtRearming, "japan") == [CaughtRearming("japan", "Red")]
    assert strikes(after) == [("allies", 2)]


@pytest.mark.rule("CS-79")
def test_a_strike_that_is_wasted_on_the_dummy_costs_two_air_units_a_step_in_secret():
    after = feint("Dummy", "Blue")
    (ditched,) = after.events(Ditched, "japan")
    assert (len(ditched.units), after.events(Ditched, "allies")) == (2, [])
    assert not feint("Dummy", "Blue", steps_lost_by_a_wasted_strike=0).events(Ditched, "japan")


@pytest.mark.rule("CS-79")
@pytest.mark.parametrize("rearm", [True, False])
@pytest.mark.parametrize(("bait", "steps"), [("Dummy", [1, 1, 2]), ("Chicago", [2, 2, 2])])
def test_an_attack_that_finds_only_the_dummy_costs_aircraft(bait, steps, rearm):
    board = Board.quiet()
    board.vary("combat", carriers_rearm=rearm)
    board.put("Red", ["Shokaku"], "Coral Sea")
    board.station(board.force("allies", bait), "Brisbane")
    board.play(japan=force("Red", attack=["Brisbane"], withdraw="at once"))
    assert [unit.steps for unit in board.force("japan", "Red").air] == steps


@pytest.mark.rule("CS-79", "CS-68")
def test_carriers_that_are_rearming_have_no_strike_to_waste():
    board = Board.quiet()
    board.put("Red", RED, "Coral Sea")
    sailing = {"Chicago": {"sail": ["Coral Sea"]}, "Dummy": {"sail": ["Coral Sea"]}}
    after = board.play(
        allies={"forces": sailing, "sailing order": ["Chicago", "Dummy"]},
        japan=force("Red", intercept="anything", withdraw="never"),
    )
    assert Result.DRAWN_OFF in after.results("Red", "japan")
    assert not after.events(Ditched, "japan")


def test_the_report_and_its_scenes_tell_of_a_wasted_strike_after_the_dummy_is_found():
    after = feint("Dummy", "Blue")
    view = after.views["japan"]
    told = " ".join(scene.text for scene in after.rules.scenes(view))
    assert told.index("was found to be empty") < told.index("for want of fuel")
    assert "on a wasted strike" in str(after.rules.brief(view).losses)


def test_carriers_need_not_rearm():
    assert strikes(feint("Dummy", "Blue", carriers_rearm=False)) == [("allies", 3), ("japan", 3)]


@pytest.mark.rule("CS-20", "CS-68")
def test_a_force_that_waits_for_the_second_marker_sees_through_a_dummy_sent_first():
    assert strikes(feint("Dummy", "Blue", "second task force")) == [("japan", 3), ("allies", 3)]
    assert strikes(feint("Blue", "Dummy", "second task force")) == [("allies", 2)]


@pytest.mark.rule("CS-68")
@pytest.mark.parametrize("bait", ["Dummy", "Chicago", "Cairns port"])
def test_an_attack_on_anything_leaves_carriers_rearming_for_that_phase_only(bait):
    board = Board.quiet()
    board.put("Blue", BLUE, "Guadalcanal")
    board.put("Red", RED, "Coral Sea")
    if bait != "Cairns port":
        board.station(board.force("allies", bait), "Brisbane")
    counter = force("Blue", attack=["Brisbane", "Coral Sea"], withdraw="at once")
    target = bait if bait == "Cairns port" else "Brisbane"
    after = board.play(allies=counter, japan=force("Red", attack=[target], intercept="never"))
    assert strikes(after)[-1] == ("allies", 2)
    board.station(board.force("allies", "Blue"), "Guadalcanal")
    assert not board.play(allies=counter).events(CaughtRearming)


@pytest.mark.rule("CS-71")
@pytest.mark.parametrize(("outlasts", "place"), [(True, "Brisbane"), (False, "Cairns")])
def test_a_dummy_draws_off_land_bombers_and_sails_on(outlasts, place):
    board = Board.quiet()
    board.vary("combat", dummies_outlast_bombers=outlasts)
    after = board.play(
        allies=force("Dummy", sail=["Coral Sea", "Brisbane"]),
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    assert after.results("Rabaul Bomber 1", "japan") == [Result.DRAWN_OFF]
    assert [each.is_sent_home for each in after.events(DummyExposed)] == [not outlasts]
    assert board.force("allies", "Dummy").place == place


@pytest.mark.parametrize("ships", [["Sims"], BLUE])
def test_never_withdrawing_gets_a_warning_and_a_remedy(ships):
    board = Board.duel(ships, RED)
    forecast = board.check("allies", force("Blue", withdraw="never")).forecast
    (warning,) = [each for each in forecast if each.warning]
    assert "stays under air attack" in warning.text
    assert warning.fix.typed == "withdraw: when outmatched"


def test_closing_without_cruisers_gets_a_warning():
    def warned(ships):
        forecast = Board.duel(ships, RED).check("allies", force("Blue", close=True)).forecast
        return [each.fix.typed for each in forecast if each.warning]

    assert (warned(BLUE), warned(["Yorktown", "Sims"])) == ([], ["close: no"])
