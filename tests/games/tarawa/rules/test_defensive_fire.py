"""First fire and defensive fire: the shots that each unit has against the enemy's move."""

import pytest

from tests.games.tarawa.board import flat

MISS = (6, 4)


def fired(board, name, phase=None):
    return [(e.target, e.firepower) for e in board.shots(name) if phase in (None, e.phase)]


@pytest.mark.rule("TA-B5")
def test_first_fire_harms_only_those_who_moved():
    board = flat({"Baker 1": "C5", "Baker 2": "C6", "Rifle 3": "C9"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6"}}, fire=[MISS, (5, 4)], pin_check=[8])
    assert (board.fates("Baker 1"), board.befell("Baker 2")) == (["pinned"], [])


def test_first_fire_at_an_lvt_reaches_its_passengers_and_no_others():
    units = {"LVT 1": "C2", "Able 2": "LVT 1", "LVT 2": "C3", "Able 4": "LVT 2", "Rifle 3": "C5"}
    board = flat(units, alert=["Rifle 3"]).play({"LVT 1": {"move": "C3"}}, fire=[MISS, (3, 1)])
    assert [len(board.befell(name)) for name in ("LVT 1", "Able 2", "LVT 2", "Able 4")] == [
        1,
        1,
        0,
        0,
    ]


def test_passengers_count_towards_the_choice_of_a_target_for_first_fire():
    units = {"LVT 1": "B2", "LVT 2": "D2", "Able 4": "LVT 2", "Rifle 3": "C5"}
    board = flat(units, alert=["Rifle 3"]).play({"LVT 1": {"move": "B3"}, "LVT 2": {"move": "D3"}})
    assert fired(board, "Rifle 3", "movement") == [("D3", 4)]


@pytest.mark.rule("TA-B5")
def test_infantry_have_one_full_shot_and_one_at_half_against_a_move():
    board = flat({"Baker 1": "B5", "Rifle 3": "C7"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6, D6, D7"}}, fire=[(6, 5)] * 3)
    assert fired(board, "Rifle 3") == [("B5", 4), ("C6", 8), ("D6", 4)]


def test_a_shot_not_taken_in_first_fire_is_left_for_defensive_fire():
    board = flat({"Baker 1": "C5", "Rifle 3": "C7"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6"}, "Rifle 3": {"watch": ["E5"]}})
    assert fired(board, "Rifle 3", "defensive fire") == [("C6", 8)]


@pytest.mark.parametrize("name", ["LVT 1", "Sherman"])
def test_vehicles_and_guns_have_no_second_shot(name):
    board = flat({"Rifle 3": "C8", name: "C6"}, "C7=s0", alert=[name])
    board.play({"Rifle 3": {"move": "C7"}})
    assert [each.phase for each in board.shots(name)] == ["movement", "advancing fire"]


def test_an_emplaced_gun_has_no_second_shot():
    board = flat({"Baker 1": "C5", "West gun": "C7"}, alert=["West gun"])
    board.play({"Baker 1": {"move": "C6"}})
    assert [each.phase for each in board.shells("West gun")] == ["prep fire", "movement"]


def test_rate_gives_up_to_four_shots_in_first_fire():
    board = flat({"Baker 1": "A4", "Captain": "Baker 1", "HMG": "D9"}, alert=["HMG"])
    board.play({"Baker 1": {"move": "B4, C4, D4, E4, F4, G4"}}, fire=[MISS, *[(3, 6)] * 4])
    assert [target for target, _ in fired(board, "HMG")] == ["A4", "B4", "C4", "D4", "E4"]


@pytest.mark.parametrize(
    ("place", "state", "shots"),
    [("E8", {}, 1), ("F8", {}, 2), ("E8", {"concealed": True}, 2), ("C9", {}, 2)],
)
def test_a_second_shot_goes_no_farther_than_the_nearest_known_enemy(place, state, shots):
    board = flat({"Baker 1": "B4", "Captain": place, "Rifle 3": "C7"}, "C8=j0", alert=["Rifle 3"])
    board.set("Captain", **state).play(
        {"Baker 1": {"move": "C5, C4"}, "Rifle 3": {"again": "always"}}
    )
    assert len(fired(board, "Rifle 3", "movement")) == shots


def test_no_first_fire_is_wasted_on_a_dummy_that_has_vanished():
    board = flat({"Dummy 1": "C8", "Baker 1": "C5"}, alert=["Baker 1"])
    assert fired(board.play({"Dummy 1": {"move": "C7"}}), "Baker 1", "movement") == []
