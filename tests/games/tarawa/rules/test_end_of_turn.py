"""What lapses when a turn ends, what is remembered, and who holds the objectives."""

import pytest
from msgspec.structs import replace

from pbem.games.tarawa.model.events import Befell, Captured, Moved
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.rules import command, victory
from tests.games.tarawa.board import Board, first_scenario, flat


def test_pins_and_the_marks_of_a_move_last_only_the_turn():
    board = flat({"Baker 1": "C3", "Baker 2": "C8"}).set("Baker 2", pinned=True)
    board.play({"Baker 1": {"move": "C4"}})
    assert (board["Baker 1"].moved, board["Baker 1"].waded, board["Baker 2"].pinned) == (
        False,
        False,
        False,
    )


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("name", "land", "state", "concealed"),
    [
        ("Rifle 3", "C5=j0 C8=j0", {}, True),
        ("Rifle 3", "C8=j0", {}, False),
        ("Rifle 3", "C5=j0", {}, False),
        ("Rifle 3", "C5=j0 C8=j0", {"broken": True}, False),
    ],
)
def test_fit_men_in_cover_regain_concealment_out_of_sight(name, land, state, concealed):
    board = flat({name: "C8", "Gunny": "C2"}, land).set(name, **state)
    assert board.play()[name].concealed is concealed


def test_a_vehicle_is_never_concealed():
    board = flat({"LVT 1": "C4", "Ensign": "C8"}, "C6=j0", trenches="C4")
    assert not board.play()["LVT 1"].concealed


def test_the_choice_for_a_rally_forgets_those_who_are_lost():
    board = flat({"Baker 1": "C5", "Scout 1": "C7", "Rifle 3": "C7"})
    board.send({"us": {"self rally": ["Scout 1", "Baker 1"]}}, close_combat=[12, 2])
    assert board.views["us"].known.self_rally == ("Baker 1",)


@pytest.mark.rule("TA-B11")
@pytest.mark.parametrize(
    ("units", "state", "holder"),
    [
        ({"Scout 1": "D4"}, {}, "us"),
        ({"Scout 1": "D4"}, {"broken": True}, "japan"),
        ({"Captain": "D4"}, {}, "japan"),
        ({"LVT 1": "D4", "Scout 1": "LVT 1"}, {}, "japan"),
        ({"Scout 1": "D4", "Commander": "D4"}, {}, "japan"),
    ],
)
def test_an_objective_falls_to_unbroken_men_on_foot_who_have_it_to_themselves(units, state, holder):
    board = flat(units).set("Scout 1", **state).run(victory.take_objectives)
    assert board.state.holders["D4"] == holder
    assert len(board.events(Captured, "Ensign")) == (holder == "us")


@pytest.mark.parametrize(("halves", "winners"), [(18, ()), (19, ("japan",))])
def test_losses_count_only_when_they_are_over_60_percent(halves, winners):
    board = Board(rules=first_scenario(2))
    board.state.stage = Stage.OVER
    board.state.holders.update({"D4": "us", "G4": "us"})
    squads = [f"Baker {number}" for number in range(1, 9)]
    board.set(*squads, *[f"Scout {number}" for number in range(1, halves - 15)], lost=True)
    assert victory.marine_losses(board.island.scenario, board.state.units) == (halves, 31)
    assert board.rules.outcome(board.state).winners == winners


@pytest.mark.parametrize(("percent", "winners"), [(100, ()), (99, ("japan",))])
def test_losses_of_exactly_the_limit_are_not_over_it(percent, winners):
    board = Board({}, rules=first_scenario(2))
    board.state.stage = Stage.OVER
    board.state.holders.update({"D4": "us", "G4": "us"})
    scenario = board.island.scenario
    scenario = replace(scenario, victory=replace(scenario.victory, heavy_losses_percent=percent))
    assert victory.outcome(scenario, board.state).winners == winners


def test_if_both_sides_are_wiped_out_the_score_decides():
    board = flat({"Gunny": "C6", "Ensign": "C6"}).play(close_combat=[2, 2])
    assert "on points" in board.views["us"].outcome.grade


def test_a_stack_keeps_its_name_with_its_head_and_the_rest_take_their_first_units():
    board = flat(
        {"Baker 2": "C5", "Baker 1": "Baker 2", "Baker 3": "Baker 2", "Baker 4": "Baker 2"}
    )
    command.regroup(board.set("Baker 3", "Baker 4", at="C6").state.force("us"))
    stacks = [board[f"Baker {number}"].stack for number in range(1, 5)]
    assert stacks == ["Baker 2", "Baker 2", "Baker 3", "Baker 3"]


@pytest.mark.rule("TA-B13")
def test_orders_for_one_turn_lapse_and_standing_orders_stay():
    board = flat({"Baker 1": "C5"})
    board.play({"Baker 1": {"fire": "C7", "advance": "C6", "min firepower": 4}})
    assert board["Baker 1"].orders == StackOrders(hold_fire=True, min_firepower=4)


@pytest.mark.rule("TA-F2")
def test_a_hex_that_passes_out_of_sight_is_remembered_until_it_is_seen_again():
    board = flat({"Gunny": "E5", "Rifle 3": "E8", "Rifle 4": "E9"}, "D6=j0 D7=j0 D5=j0").hide(
        "Rifle 4"
    )
    board.play({"Gunny": {"move": "D4, C5"}})
    assert [old.at for old in board.views["us"].known.old_sightings] == ["E8"]
    board.play({"Gunny": {"move": "D4, E5"}})
    assert "E8" not in [old.at for old in board.views["us"].known.old_sightings]


@pytest.mark.parametrize(("start", "end"), [("C7", "C8"), ("E7", "E8")])
def test_a_move_that_never_leaves_or_never_enters_sight_leaves_no_sighting(start, end):
    board = flat({"Gunny": "C2", "Rifle 3": start}, "C5=j0").play({"Rifle 3": {"move": end}})
    assert board.views["us"].known.old_sightings == ()
    assert len(board.events(Moved, "Gunny")) == (start == "E7")


def test_the_enemy_sees_the_dice_of_a_check_but_nothing_that_befalls_the_concealed():
    board = flat({"Rifle 3": "C4", "Rifle 4": "E4"}, wire="C4 E4").set(
        "Rifle 3", "Rifle 4", caught=True
    )
    board.set("Rifle 4", concealed=True).play(wire=[2, 3])
    assert [(e.who.at, e.roll.faces) for e in board.events(Befell, "Gunny")] == [("C4", (2,))]


def test_the_enemy_sees_who_is_aboard_but_not_the_name_of_their_lvt():
    seen = flat({"LVT 1": "C3", "Able 2": "LVT 1"}).view("japan").known.enemy["C3"]
    assert {(unit.type, unit.aboard) for unit in seen} == {
        ("LVT-2", None),
        ("Marine squad", "a vehicle"),
    }


def test_only_a_lost_vehicle_is_a_wreck():
    board = flat({"LVT 1": "C5", "LVT 2": "C6", "Baker 1": "C7"}).set("LVT 2", "Baker 1", lost=True)
    assert {wreck.at for wreck in board.view("us").known.wrecks} & {"C5", "C6", "C7"} == {"C6"}
