import pytest

from pbem.games.tarawa.model.events import Fought
from tests.games.tarawa.board import Board, first_scenario


def attacks(board):
    return {each.side: each for each in board.events(Fought, "Gunny")}


@pytest.mark.parametrize(
    ("roll", "left"), [(5, None), (6, "Japanese half-squad"), (7, "Japanese squad")]
)
def test_under_the_kill_number_kills_and_on_it_reduces(roll, left):
    board = Board({"Baker 1": "C5", "Rifle 3": "C6"})
    board.play({"Baker 1": {"advance": "C6"}}, close_combat=[roll, 12])
    assert {side: each.roll.at_most for side, each in attacks(board).items()} == {
        "us": 6,
        "japan": 4,
    }
    assert (None if board["Rifle 3"].lost else board["Rifle 3"].type) == left


def test_survivors_stay_locked_in_melee():
    board = Board({"Baker 1": "C5", "Rifle 3": "C6"}).play({"Baker 1": {"advance": "C6"}})
    assert (
        board.play({"Baker 1": {"move": "C5"}}).excuses("Baker 1") == "Baker 1 was locked in melee"
    )
    assert len(attacks(board)) == 2


def test_opponents_who_swap_hexes_fight_hand_to_hand_in_the_japanese_one():
    board = Board({"Baker 1": "C5", "Rifle 3": "C6"})
    board.play({"Baker 1": {"advance": "C6"}, "Rifle 3": {"advance": "C5", "min odds": "any"}})
    japanese = attacks(board)["japan"]
    assert (japanese.at, japanese.roll.at_most, japanese.roll.modifier) == ("C6", 4 + 2, -1)


def test_a_stack_does_not_advance_at_worse_than_its_least_odds():
    board = Board({"Baker 1": "C5", "Rifle 3": "C6"}).play({"Rifle 3": {"advance": "C5"}})
    assert (board["Rifle 3"].at, board.excuses("Rifle 3")) == (
        "C6",
        "odds of 4 to 6 were short of 1-1",
    )


def test_an_ambusher_strikes_first():
    board = Board({"Baker 1": "E7", "Rifle 3": "E6"}).hide("Rifle 3")
    board.play({"Baker 1": {"advance": "E6"}}, close_combat=[7])
    assert (list(attacks(board)), board["Baker 1"].lost) == (["japan"], True)


def test_infantry_assault_an_lvt_and_its_guns_answer():
    board = Board({"LVT 1": "C5", "Rifle 3": "C6"}).play(
        {"Rifle 3": {"advance": "C5"}}, assault=[6]
    )
    assert (board.fates("LVT 1"), board.shots("LVT 1")[0].firepower) == (["destroyed"], 14)


def last_turn(held, losses=0):
    squads = [
        f"{name} {n}" for name, most in (("Baker", 8), ("Able", 6)) for n in range(1, most + 1)
    ]
    places = [*held, *(f"{column}1" for column in "ABCDEFGHIJKLMN")]
    board = Board(dict(zip(squads[losses:], places, strict=False)), rules=first_scenario(2))
    board.state.turn = 9
    return board.play().views["us"].outcome


@pytest.mark.parametrize(
    ("held", "losses", "winners", "grade"),
    [
        ("D4 G4 K4 H7", 0, ("us",), "major"),
        ("D4 G4 K4", 7, ("us",), "minor"),
        ("D4 G4 K4", 8, (), "too high a price"),
        ("D4 G4", 0, (), "hold 2 of 4"),
        ("D4", 0, ("japan",), "minor"),
        ("", 0, ("japan",), "major"),
    ],
)
def test_with_no_points_victory_goes_by_objectives_and_losses(held, losses, winners, grade):
    outcome = last_turn(held.split(), losses)
    assert (outcome.winners, grade in outcome.grade) == (winners, True)


def test_a_side_with_no_infantry_loses_at_once():
    board = Board({"Baker 1": "C5", "Ensign": "C6"}).play(
        {"Baker 1": {"advance": "C6"}}, close_combat=[2, 12]
    )
    assert board.views["japan"].outcome.winners == ("us",)
