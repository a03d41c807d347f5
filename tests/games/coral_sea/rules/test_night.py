"""The night move, and the battle at dawn."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    NightMove,
    StrikeLaunched,
    SubmarineFound,
    Weapon,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

BY_NIGHT = {"night action": True}
THE_LONG_WAY = ["Coral Sea", "Solomon Sea", "Coral Sea", "Brisbane", OPEN_SEA]


@pytest.mark.rule("CS-35")
def test_nothing_intercepts_a_night_move_and_a_side_has_only_one():
    board = Board.quiet()
    board.put("Red", ["Myoko"], "Coral Sea")
    after = board.play(
        allies=force("Chicago", sail=["Coral Sea", "Brisbane"]) | BY_NIGHT,
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    assert not after.events(ActionBegan)
    assert [problem.rule for problem in board.check("allies", BY_NIGHT).problems] == ["CS-35"]
    assert not board.check("japan", BY_NIGHT).problems


@pytest.mark.rule("CS-35", "CS-36")
@pytest.mark.parametrize(("dice", "first"), [([2, 5], "japan"), ([4, 4, 5, 2], "allies")])
def test_after_a_night_entry_the_higher_die_strikes_first_by_day(dice, first):
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], OPEN_SEA)
    board.put("Red", ["Zuikaku"], "Guadalcanal")
    after = board.play(
        japan=force("Red", sail=[OPEN_SEA], withdraw="at once") | BY_NIGHT,
        rolls={"first strike": dice},
    )
    assert [each.kind for each in after.events(ActionBegan)] == [ActionKind.DAWN]
    assert after.events(StrikeLaunched)[0].side == first


@pytest.mark.parametrize("first", ["allies", "japan"])
def test_dawn_exposes_both_sides_dummies_whoever_moved_first(first):
    board = Board.quiet(first=first)
    board.put("Blue", ["Astoria"], OPEN_SEA)
    board.put("Red", ["Myoko"], "Guadalcanal")
    for side in ("allies", "japan"):
        board.station(board.force(side, "Dummy"), OPEN_SEA)
    board.play(japan=force("Red", sail=[OPEN_SEA], withdraw="at once") | BY_NIGHT)
    assert not board.force("allies", "Dummy").at_sea
    assert not board.force("japan", "Dummy").at_sea


@pytest.mark.rule("CS-35", "CS-F1")
def test_both_sides_know_who_has_moved_by_night():
    after = Board.quiet().play(japan=BY_NIGHT)
    assert after.events(NightMove) == after.events(NightMove, "japan") == [NightMove("japan")]
    assert after.known().night_used == after.known("japan").night_used == ("japan",)


@pytest.mark.rule("CS-35")
def test_nothing_intercepts_the_coastal_route_by_night():
    board = Board.quiet()
    board.put("Red", ["Myoko"], "Coral Sea")
    assert board.play(allies=force("Australia", sail=["Brisbane"]) | BY_NIGHT).actions() == []


@pytest.mark.rule("CS-35")
def test_night_does_not_cover_the_attack_move():
    board = Board.quiet()
    board.put("Red", ["Myoko"], OPEN_SEA)
    after = board.play(
        allies=force("Chicago", sail=["Brisbane"], attack=[OPEN_SEA], withdraw="at once") | BY_NIGHT
    )
    assert after.actions() == [(ActionKind.INTERCEPTION, OPEN_SEA)]


@pytest.mark.rule("CS-35", "CS-36")
def test_a_submarine_that_comes_by_night_is_not_searched_for_and_starts_no_battle():
    board = Board.duel(["Sims"], ["Ushio"])
    board.put("Boat", ["RO-33"], "Guadalcanal")
    after = board.play(
        allies=force("S-42", sail=["Brisbane", OPEN_SEA], intercept="never"),
        japan=force("Boat", sail=[OPEN_SEA]) | BY_NIGHT,
        rolls={"naval search": [6]},
    )
    assert [each.side for each in after.events(SubmarineFound)] == ["allies"]
    assert after.actions() == [(ActionKind.HUNT, OPEN_SEA)]


@pytest.mark.rule("CS-36")
@pytest.mark.parametrize(("route", "battles"), [([OPEN_SEA], 1), (THE_LONG_WAY, 0)])
def test_a_dawn_battle_needs_one_force_there_on_standby(route, battles):
    board = Board.quiet(first="allies")
    board.put("Blue", ["Sims"], "Guadalcanal")
    board.put("Red", ["Ushio"], "Guadalcanal")
    after = board.play(
        allies=force("Blue", sail=THE_LONG_WAY, then="return to Cairns"),
        japan=force("Red", sail=route, then="return to Rabaul") | BY_NIGHT,
    )
    assert after.actions() == [(ActionKind.DAWN, OPEN_SEA)] * battles


@pytest.mark.rule("CS-36")
@pytest.mark.parametrize(("start", "end"), [(OPEN_SEA, "Brisbane"), ("Brisbane", OPEN_SEA)])
def test_there_is_no_dawn_battle_with_an_enemy_that_left_or_that_came_later(start, end):
    board = Board.quiet()
    board.put("Blue", ["Sims"], start)
    board.put("Red", ["Ushio"], "Guadalcanal")
    after = board.play(
        allies=force("Blue", sail=[end]),
        japan=force("Red", sail=[OPEN_SEA], intercept="never") | BY_NIGHT,
    )
    assert after.actions() == []


@pytest.mark.rule("CS-F3")
@pytest.mark.parametrize("first", ["allies", "japan"])
@pytest.mark.parametrize(("mover", "is_exposed"), [("Rabaul Flotilla", True), ("Dummy", False)])
def test_at_dawn_only_real_ships_expose_a_dummy(first, mover, is_exposed):
    board = Board.quiet(first=first)
    board.station(board.force("allies", "Dummy"), OPEN_SEA)
    board.station(board.force("japan", mover), "Guadalcanal")
    after = board.play(japan=force(mover, sail=[OPEN_SEA]) | BY_NIGHT)
    assert after.actions() == []
    assert board.force("allies", "Dummy").at_sea != is_exposed


@pytest.mark.parametrize(
    ("intercept", "boats"), [("anything", {"S-42", "RO-33"}), ("never", set())]
)
def test_both_sides_submarines_join_a_dawn_battle_unless_told_never_to(intercept, boats):
    board = Board.duel(["S-42"], ["RO-33"])
    board.put("Green", ["Astoria"], OPEN_SEA)
    board.put("Orange", ["Myoko"], "Guadalcanal")
    japanese = {"Orange": {"sail": [OPEN_SEA], "withdraw": "at once"}}
    after = board.play(
        allies=force("Blue", intercept=intercept),
        japan={"forces": japanese | {"Red": {"intercept": intercept}}} | BY_NIGHT,
    )
    assert {shot.firer for shot in after.shots(Weapon.TORPEDO)} == boats
