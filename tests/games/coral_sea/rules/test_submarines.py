"""Submarines: the search for them, their torpedoes and the answer."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    Result,
    SubmarineFound,
    Weapon,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn

SCREEN = ["Morris", "Anderson", "Sims"]


@pytest.mark.rule("CS-33")
def test_a_submarine_can_sink_a_carrier():
    after = Board.duel(["Yorktown", "Astoria"], ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA]), rolls={"torpedo": [9, 8]}
    )
    assert [loss.name for loss in after.known().sunk] == ["Yorktown"]


@pytest.mark.parametrize(("destroyers", "modifier"), [(2, 1), (3, -1)])
def test_an_unseen_boat_adds_one_and_a_screen_of_three_takes_two_away(destroyers, modifier):
    after = Board.duel(["Yorktown", *SCREEN[:destroyers]], ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA])
    )
    assert [shot.roll.modifier for shot in after.shots(Weapon.TORPEDO)] == [modifier] * 2


@pytest.mark.rule("CS-70")
@pytest.mark.parametrize(("bonus", "modifier"), [(3, 4), (0, 1)])
def test_a_boat_that_lies_in_wait_adds_more(bonus, modifier):
    board = Board.quiet()
    board.vary("combat", ambush_bonus=bonus)
    board.put("Red", ["RO-33"], "Brisbane")
    after = board.play(allies=force("Chicago", sail=["Brisbane"]))
    assert [shot.roll.modifier for shot in after.shots(Weapon.TORPEDO)] == [modifier] * 2


def test_a_boat_that_was_found_loses_its_bonus():
    board = Board.quiet()
    board.put("Blue", ["Astoria"], OPEN_SEA)
    board.put("Red", ["RO-33"], "Guadalcanal")
    after = board.play(japan=force("Red", attack=[OPEN_SEA]), rolls={"naval search": [6]})
    assert [shot.roll.modifier for shot in after.shots(Weapon.TORPEDO)] == [0, 0]


def test_two_destroyers_answer_at_minus_one_and_a_sunk_boat_scores_nothing():
    after = Board.duel(SCREEN, ["RO-33"]).play(
        japan=force("Red", attack=[OPEN_SEA]), rolls={"depth charge": [9, 8]}
    )
    assert [shot.roll.total for shot in after.shots(Weapon.DEPTH_CHARGE)] == [8, 7]
    assert [loss.name for loss in after.known().sunk] == ["RO-33"]
    assert after.score["japan"] == 0


def test_a_boat_fires_one_salvo_in_a_phase():
    board = Board.quiet()
    board.put("Red", ["RO-33"], "Brisbane")
    forces = {name: {"sail": ["Brisbane"]} for name in ("Chicago", "Australia")}
    after = board.play(allies={"forces": forces}, japan=force("Red", attack=["Brisbane"]))
    assert len(after.shots(Weapon.TORPEDO)) == 2
    assert "one salvo" in after.outcomes("japan")["Red"]


@pytest.mark.rule("CS-21")
def test_a_submarine_is_not_intercepted_on_its_way():
    board = Board.quiet()
    board.put("Blue", SCREEN, "Solomon Sea")
    after = board.play(
        allies=air("Moresby Bomber", intercept="anything"),
        japan=force("RO-33", sail=["Solomon Sea", "Guadalcanal"]),
    )
    assert not after.events(ActionBegan)


@pytest.mark.rule("CS-21", "CS-F6")
@pytest.mark.parametrize(("die", "actions"), [(2, []), (3, [ActionKind.AIR_ATTACK])])
def test_aircraft_find_it_where_its_move_ends_on_a_die_of_the_distance_or_more(die, actions):
    board = Board.quiet()
    board.air("Cairns Bomber").steps = 0
    after = board.play(
        allies=air("Moresby Bomber", intercept="anything"),
        japan=force("RO-33", sail=["Solomon Sea"]),
        rolls={"air search": [die]},
    )
    assert [each.kind for each in after.events(ActionBegan)] == actions
    assert len(after.events(SubmarineFound)) == len(after.known().sightings) == len(actions)


@pytest.mark.rule("CS-21", "CS-F6")
@pytest.mark.parametrize(("die", "actions"), [(5, []), (6, [ActionKind.HUNT])])
def test_destroyers_hunt_a_boat_that_the_naval_search_finds(die, actions):
    board = Board.quiet()
    board.put("Blue", SCREEN, OPEN_SEA)
    board.put("Red", ["RO-33"], "Guadalcanal")
    after = board.play(japan=force("Red", sail=[OPEN_SEA]), rolls={"naval search": [die]})
    assert [each.kind for each in after.events(ActionBegan)] == actions


def test_a_submarine_sees_through_a_dummy_and_its_owner_never_knows():
    board = Board.quiet()
    board.put("Red", ["RO-33"], "Brisbane")
    sail = force("Dummy", sail=["Brisbane"])
    after = board.play(allies=sail)
    assert [each.ships for each in after.known("japan").sightings] == [()]
    assert after.seen_by("allies") == Board.quiet().play(allies=sail).seen_by("allies")


SIX = ["Astoria", "Portland", "Chester", "Morris", "Anderson", "Sims"]
SIX_MORE = ["Minneapolis", "New Orleans", "Phelps", "Dewey", "Farragut", "Aylwin"]


def boat_enters(board, area, **play):
    board.put("Red", ["RO-33"], "Guadalcanal")
    return board.play(japan=force("Red", sail=[area]), **play)


def finding_roll(after):
    (found,) = after.events(SubmarineFound)
    return found.roll


@pytest.mark.rule("CS-21")
@pytest.mark.parametrize(
    ("groups", "area", "needed"),
    [
        pytest.param([["Sims"]], OPEN_SEA, 6, id="a six always finds"),
        pytest.param([SIX, SIX_MORE], OPEN_SEA, 6, id="two large forces"),
        pytest.param([SIX, SIX_MORE, ["Yorktown"]], OPEN_SEA, 5, id="and carrier aircraft"),
        pytest.param([SIX, SIX_MORE], "Coral Sea", 5, id="and land aircraft"),
        pytest.param([SIX, SIX_MORE[:5]], "Coral Sea", 6, id="five ships are not a large force"),
    ],
)
def test_a_naval_search_needs_eight_less_one_for_each_large_force_and_for_aircraft(
    groups, area, needed
):
    board = Board.quiet()
    for ships in groups:
        board.put(ships[0], ships, area)
    assert finding_roll(boat_enters(board, area, rolls={"naval search": [6]})).at_least == needed


@pytest.mark.rule("CS-21")
def test_however_easy_the_naval_search_a_one_never_finds():
    board = Board.quiet()
    board.vary("search", submarine_modifier=9)
    board.put("Blue", ["Sims"], OPEN_SEA)
    assert finding_roll(boat_enters(board, OPEN_SEA, rolls={"naval search": [2]})).at_least == 2


@pytest.mark.rule("CS-21")
@pytest.mark.parametrize(("ship", "bonus"), [("Astoria", 1), ("S-42", 0)])
def test_each_base_searches_once_with_one_more_for_surface_ships_in_the_area(ship, bonus):
    board = Board.quiet()
    board.put("Blue", [ship], "Coral Sea")
    board.air("Moresby Bomber").steps = board.air("Moresby Fighter").steps = 0
    roll = finding_roll(boat_enters(board, "Coral Sea", rolls={"air search": [1, 6]}))
    assert (roll.modifier, roll.at_least) == (bonus, 5)


@pytest.mark.rule("CS-21")
@pytest.mark.parametrize(("longest", "searches"), [(6, 1), (5, 0)])
def test_aircraft_search_no_further_than_the_longest_search(longest, searches):
    board = Board.quiet()
    board.vary("search", longest_air_search=longest)
    after = board.play(allies=force("S-42", sail=["Coral Sea"]), usual={"air search": 6})
    assert len(after.events(SubmarineFound)) == searches


@pytest.mark.rule("CS-F6")
def test_only_the_searcher_sees_the_roll_and_only_the_owner_the_name():
    after = boat_enters(Board.quiet(), "Coral Sea", rolls={"air search": [2]})
    assert after.events(SubmarineFound, "japan") == [
        SubmarineFound("japan", "Red", "Coral Sea", None)
    ]
    assert [(e.name, e.roll.total) for e in after.events(SubmarineFound)] == [("a submarine", 2)]


@pytest.mark.parametrize(
    ("ships", "intercept", "hunts"),
    [
        (["Sims"], "anything", 1),
        (["Sims"], "small groups", 1),
        (["Sims"], "task forces", 0),
        (["Astoria"], "anything", 0),
    ],
)
def test_a_hunt_needs_destroyers_that_go_for_small_groups(ships, intercept, hunts):
    board = Board.quiet()
    board.put("Blue", ships, OPEN_SEA)
    after = boat_enters(
        board, OPEN_SEA, allies=force("Blue", intercept=intercept), rolls={"naval search": [6]}
    )
    assert after.actions() == [(ActionKind.HUNT, OPEN_SEA)] * hunts
    assert len(after.shots(Weapon.DEPTH_CHARGE)) == hunts
    assert after.results("Blue").count(Result.INTERCEPTED) == hunts


@pytest.mark.parametrize(
    ("intercept", "charges", "runs"),
    [("anything", [2, 2], 2), ("small groups", [2, 2], 0), ("anything", [12, 12], 0)],
)
def test_a_boat_that_outlives_the_hunt_is_bombed_by_those_that_go_for_anything(
    intercept, charges, runs
):
    board = Board.quiet()
    board.put("Blue", SCREEN, "Coral Sea")
    after = boat_enters(
        board,
        "Coral Sea",
        allies=air("Cairns Bomber", intercept=intercept),
        rolls={"naval search": [6], "depth charge": charges},
    )
    assert len(after.shots(Weapon.BOMB)) == runs
    assert (Result.INTERCEPTED in after.results("Cairns Bomber")) == bool(runs)


def test_a_damaged_boat_fires_one_torpedo():
    board = Board.duel(["Astoria"], ["RO-33"])
    board.ship("RO-33").steps = 1
    assert len(board.play(japan=force("Red", attack=[OPEN_SEA])).shots(Weapon.TORPEDO)) == 1


@pytest.mark.rule("CS-F6")
def test_a_boat_left_with_nothing_to_fire_at_stays_unseen():
    after = Board.duel(["Sims"], ["RO-33", "RO-34"]).play(
        japan=force("Red", attack=[OPEN_SEA]), rolls={"torpedo": [12, 12]}
    )
    assert [each.contact for each in after.known().sightings] == ["RO-33"]


def test_a_force_intercepts_while_one_of_its_boats_has_a_salvo_left():
    board = Board.quiet()
    board.put("Red", ["RO-33", "RO-34"], "Brisbane")
    movers = {name: {"sail": ["Brisbane"]} for name in ("Chicago", "TF 17", "TF 11")}
    after = board.play(allies=in_turn(movers), rolls={"torpedo": [12, 12]})
    assert [shot.firer for shot in after.shots(Weapon.TORPEDO)] == ["RO-33"] * 2 + ["RO-34"] * 2
    assert len(after.actions()) == 2
