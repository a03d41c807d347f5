"""Interception by ships and land bombers, and the fighters that meet the bombers."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    Dogfight,
    DummyExposed,
    Harm,
    Result,
    Shot,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn

CANBERRA_SAILS = force("Canberra", sail=["Coral Sea"])
RABAUL_BOMBERS = ("Rabaul Bomber 1", "Rabaul Bomber 2")
BOTH_ON_WATCH = {"air": {name: {"intercept": "anything"} for name in RABAUL_BOMBERS}}
FIGHTER_UP = air("Moresby Fighter", intercept="anything")


@pytest.mark.rule("CS-T3", "CS-22", "CS-23", "CS-24")
def test_the_moresby_fighter_turns_back_one_of_two_bombers_and_the_other_flies_on():
    board = Board()
    after = board.play(allies=CANBERRA_SAILS, rolls={"dogfight": [3]})
    (raid,), (dogfight,) = after.events(ActionBegan), after.events(Dogfight)
    assert (raid.aircraft, raid.place) == (RABAUL_BOMBERS, "Coral Sea")
    assert (dogfight.roll.at_most, dogfight.over_port) == (4, "")
    assert [board.air(name).steps for name in RABAUL_BOMBERS] == [1, 2]
    assert {run.firer for run in after.events(Shot)} == {"Rabaul Bomber 2"}


@pytest.mark.rule("CS-24")
@pytest.mark.parametrize(("die", "runs"), [(4, 3), (5, 6)])
def test_a_fighter_hits_on_its_strength_plus_quality_or_less(die, runs):
    after = Board().play(allies=CANBERRA_SAILS, rolls={"dogfight": [die]})
    assert len(after.events(Shot)) == runs


@pytest.mark.rule("CS-T4", "CS-27", "CS-28", "CS-29", "CS-30")
def test_a_land_bomber_sinks_canberra_in_three_runs():
    after = Board().play(allies=CANBERRA_SAILS, rolls={"dogfight": [3], "bomb run": [4, 9, 6]})
    assert [(run.roll.total, run.roll.at_least, run.harm) for run in after.events(Shot)] == [
        (6, 10, Harm.NONE),
        (11, 10, Harm.DAMAGED),
        (8, 8, Harm.DESTROYED),
    ]
    assert after.score["allies"] == -2


@pytest.mark.rule("CS-T4")
def test_under_strict_scoring_that_phase_ends_as_the_source_has_it():
    board = Board(scoring="strict")
    after = board.play(allies=CANBERRA_SAILS, rolls={"dogfight": [3], "bomb run": [4, 9, 6]})
    assert after.score == {"allies": -2, "japan": 0}


@pytest.mark.rule("CS-29")
@pytest.mark.parametrize(("steps", "runs"), [(2, 3), (1, 2)])
def test_a_land_bombers_strength_is_halved_against_ships_rounding_up(steps, runs):
    board = Board.quiet()
    board.air("Rabaul Bomber 1").steps = steps
    after = board.play(allies=CANBERRA_SAILS, japan=air("Rabaul Bomber 1", intercept="anything"))
    assert len(after.events(Shot)) == runs


@pytest.mark.rule("CS-25", "CS-T3")
def test_over_its_own_port_the_fighter_needs_five():
    after = Board.quiet().play(
        allies=FIGHTER_UP,
        japan=air("Rabaul Bomber 1", strike=["Port Moresby port"]),
        rolls={"dogfight": [5]},
    )
    (dogfight,) = after.events(Dogfight)
    assert (dogfight.roll.at_most, dogfight.harm) == (5, Harm.DAMAGED)


@pytest.mark.rule("CS-22")
def test_bombers_fly_hex_by_hex_and_round_an_enemy_port():
    board = Board()
    theatre = board.rules.theatre
    path = theatre.flight(board.air("Rabaul Bomber 1"), "Cairns port")
    legs = zip([theatre.base_hex("Rabaul"), *path], path, strict=False)
    assert {here.distance(onward) for here, onward in legs} == {1}
    assert theatre.base_hex("Port Moresby") not in path
    after = Board.quiet().play(
        allies=FIGHTER_UP, japan=air("Rabaul Bomber 1", strike=["Cairns port"])
    )
    assert [(e.fighter, e.over_port) for e in after.events(Dogfight)] == [("Moresby Fighter", "")]


@pytest.mark.rule("CS-T6", "CS-24", "CS-41")
def test_a_carrier_fighter_destroys_the_reduced_bomber_and_japan_replaces_it():
    board = Board.quiet()
    board.state.commands["allies"].score = -2
    board.air("Rabaul Bomber 1").steps = 1
    after = board.play(
        allies=force("TF 17", intercept="anything"),
        japan=air("Rabaul Bomber 1", strike=["Cairns airfield"]),
        rolls={"dogfight": [3]},
    )
    assert [(e.roll.at_most, e.harm) for e in after.events(Dogfight)] == [(5, Harm.DESTROYED)]
    assert board.play(japan={"replace": ["Rabaul Bomber 1"]}).score == {"allies": -2, "japan": -2}
    assert board.air("Rabaul Bomber 1").steps == 2


@pytest.mark.rule("CS-26", "CS-20")
def test_a_carrier_fighter_counter_intercepts_the_moresby_fighter():
    board = Board.quiet()
    board.put("Red", ["Shoho"], "Solomon Sea")
    after = board.play(
        allies=FIGHTER_UP,
        japan=air("Rabaul Bomber 1", strike=["Cairns port"]),
        rolls={"dogfight": [5]},
    )
    duels = [(each.fighter, each.victim) for each in after.events(Dogfight, "japan")]
    assert duels == [("Shoho Air 1", "Moresby Fighter")]
    assert (board.air("Moresby Fighter").steps, board.air("Rabaul Bomber 1").steps) == (1, 2)


@pytest.mark.rule("CS-19")
@pytest.mark.parametrize(("area", "attacks"), [("Coral Sea", 1), ("Brisbane", 0)])
def test_bombers_intercept_only_within_their_range(area, attacks):
    after = Board.quiet().play(allies=force("Chicago", sail=[area]), japan=BOTH_ON_WATCH)
    assert len(after.events(ActionBegan)) == attacks


def test_a_bomber_intercepts_once_in_a_move():
    forces = {name: {"sail": ["Coral Sea"]} for name in ("Chicago", "Canberra")}
    after = Board.quiet().play(
        allies={"forces": forces, "sailing order": list(forces)}, japan=BOTH_ON_WATCH
    )
    assert {run.ship for run in after.events(Shot)} == {"Chicago"}


def test_a_bomber_with_strike_targets_does_not_intercept():
    orders = air("Rabaul Bomber 1", intercept="anything", strike=["Solomon Sea"])
    after = Board.quiet().play(allies=CANBERRA_SAILS, japan=orders)
    assert after.results("Rabaul Bomber 1", "japan") == [Result.NO_TARGET]


def test_a_bomber_strikes_ships_on_station():
    board = Board.quiet()
    contact = board.put("Blue", ["Chicago"], "Coral Sea").contact
    after = board.play(japan=air("Rabaul Bomber 1", strike=[contact]))
    assert [run.ship for run in after.events(Shot)] == ["Chicago"] * 3


@pytest.mark.parametrize(
    ("order", "victims"),
    [("task forces", {"Yorktown"}), ("small groups", {"Chicago"}), ("never", set())],
)
def test_an_interceptor_goes_only_for_what_it_was_told_to(order, victims):
    forces = {name: {"sail": ["Coral Sea"]} for name in ("Chicago", "TF 17")}
    after = Board.quiet().play(
        allies={"forces": forces}, japan=air("Rabaul Bomber 1", intercept=order)
    )
    assert {run.ship for run in after.events(Shot)} == victims


@pytest.mark.rule("CS-18")
@pytest.mark.parametrize(("station", "battles"), [(OPEN_SEA, 1), ("Guadalcanal", 0), ("Rabaul", 0)])
def test_ships_intercept_in_their_own_area_and_keep_their_standby(station, battles):
    board = Board.quiet()
    red = board.put("Red", ["Myoko", "Haguro"], station)
    after = board.play(allies=force("Chicago", sail=["Brisbane", OPEN_SEA]))
    assert [each.kind for each in after.events(ActionBegan)] == [ActionKind.INTERCEPTION] * battles
    now = board.force("japan", "Red")
    assert (now.place, now.standby) == (station, red.standby)


@pytest.mark.rule("CS-20")
def test_a_force_intercepts_any_number_of_movers_and_their_friends_counter_intercept():
    board = Board.duel(["Astoria"], ["Myoko", "Haguro", "Aoba"])
    forces = {name: {"sail": ["Brisbane", OPEN_SEA]} for name in ("Chicago", "Australia")}
    after = board.play(allies={"forces": forces, "sailing order": list(forces)})
    sides = [[p.name for p in e.parties if p.side == "allies"] for e in after.events(ActionBegan)]
    assert sides == [["Chicago", "Blue"], ["Australia"]]


@pytest.mark.rule("CS-19")
def test_a_bomber_intercepts_once_in_the_enemys_move_and_again_in_its_attacks():
    board = Board.quiet()
    board.put("Red", ["Ushio"], "Guadalcanal")
    after = board.play(
        allies=force("Chicago", sail=["Coral Sea"], attack=["Guadalcanal"]), japan=BOTH_ON_WATCH
    )
    assert after.actions() == [
        (ActionKind.AIR_ATTACK, "Coral Sea"),
        (ActionKind.AIR_ATTACK, "Guadalcanal"),
        (ActionKind.INTERCEPTION, "Guadalcanal"),
    ]


@pytest.mark.rule("CS-19")
def test_nothing_more_goes_for_a_force_that_the_first_bombers_sink():
    board = Board.quiet()
    board.put("Blue", ["Astoria"], "Coral Sea")
    board.put("Red", ["Ushio"], "Solomon Sea")
    watch = {name: {"intercept": "anything"} for name in ("Moresby Bomber", "Cairns Bomber")}
    after = board.play(
        allies={"air": watch}, japan=force("Red", sail=["Coral Sea"]), rolls={"bomb run": [12, 12]}
    )
    assert [each.aircraft for each in after.events(ActionBegan)] == [("Moresby Bomber",)]
    assert after.results("Red", "japan") == [Result.SUNK]


@pytest.mark.rule("CS-20")
@pytest.mark.parametrize(
    ("interceptors", "parties"),
    [
        (["Myoko"], ["Chicago", "Blue"]),
        (["RO-33"], ["Chicago"]),
        (["Myoko", "RO-33"], ["Chicago", "Blue"]),
    ],
)
def test_the_movers_friends_join_in_only_against_surface_ships(interceptors, parties):
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Brisbane")
    for ship in interceptors:
        board.put(ship, [ship], "Brisbane")
    (battle,) = board.play(allies=force("Chicago", sail=["Brisbane"])).events(ActionBegan)
    assert [party.name for party in battle.parties if party.side == "allies"] == parties


@pytest.mark.rule("CS-18")
def test_a_dummy_does_not_intercept():
    board = Board.quiet()
    board.station(board.force("japan", "Dummy"), "Brisbane")
    after = board.play(
        allies=force("Chicago", sail=["Brisbane"]), japan=force("Dummy", intercept="anything")
    )
    assert after.results("Dummy", "japan")[:2] == [Result.ON_STANDBY, Result.ON_STATION]
    assert not after.events(DummyExposed)


@pytest.mark.rule("CS-F3")
def test_ships_that_go_for_a_dummy_let_the_next_force_pass():
    board = Board.quiet()
    board.put("Red", ["Myoko"], "Brisbane")
    sail = {"sail": ["Brisbane"]}
    after = board.play(allies=in_turn({"Dummy": sail, "Chicago": sail}))
    assert after.actions() == []
    assert [each.drew_off for each in after.events(DummyExposed)] == [("Contact Myoko",)]
    assert [each.drew_off for each in after.events(DummyExposed, "japan")] == [("Red",)]
