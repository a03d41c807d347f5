"""Each impossible position draws its own complaint, and the census counts every unit once."""

from collections import Counter

import pytest

from pbem.games.solomons.model.state import Loss
from tests.games.solomons.board import Board


def faults(board):
    return list(board.rules.validate(board.state))


@pytest.mark.parametrize(
    ("ship", "state", "fault"),
    [
        ("Aoba", {"damage": 2, "torpedo_attacks": 2}, None),
        ("Aoba", {"damage": 3}, "has impossible damage or ammunition"),
        ("Aoba", {"damage": -1}, "has impossible damage or ammunition"),
        ("Aoba", {"torpedo_attacks": 3}, "has impossible damage or ammunition"),
        ("Transport", {"troops": 7}, None),
        ("Transport", {"troops": 8}, "is overloaded"),
        ("Transport", {"troops": -1}, "is overloaded"),
        ("Transport", {"troops": 1, "cargo": 1}, "is overloaded"),
    ],
)
def test_a_ships_damage_ammunition_and_load(ship, state, fault):
    board = Board()
    (unit,) = board.put("japan", "J", [ship]).ships
    for name, value in state.items():
        setattr(unit, name, value)
    assert faults(board) == [f"{unit.name} {fault}"] * bool(fault)


@pytest.mark.parametrize(
    ("ships", "place", "contact", "fault"),
    [
        (["Aoba"], "0410", "Able", "J is aground"),
        (["Aoba", "Kaidai"], "1518", "Able", "J mixes submarines and surface ships"),
        (["Aoba"], "Rabaul", "Able", "J is tracked where it should be hidden"),
        (["Kaidai"], "1518", "Able", "J is tracked where it should be hidden"),
        (["Aoba"], "1518", "K", None),
    ],
)
def test_a_forces_place_contents_and_contact_name(ships, place, contact, fault):
    board = Board()
    board.put("japan", "K", ["Kako"])
    board.put("japan", "J", ships, place).contact = contact
    assert faults(board) == [fault] * bool(fault)


def test_two_forces_may_not_share_a_name():
    board = Board()
    board.put("japan", "J", ["Kako"], "Rabaul")
    board.put("japan", "J", ["Aoba"], "Rabaul")
    assert faults(board) == ["two forces are called J"]


@pytest.mark.parametrize(
    ("base", "number", "fault"),
    [
        ("Bougainville", 3, None),
        ("Bougainville", 4, "Bougainville holds too many squadrons"),
        ("Port Moresby", 1, "Zero 1 is on an island that its side does not hold"),
        ("Shokaku", 1, "Zero 1 has no base"),
        ("Zuiho", 4, None),
        ("Zuiho", 5, "Zuiho carries too many squadrons"),
    ],
)
def test_a_squadrons_base(base, number, fault):
    board = Board()
    board.put("japan", "J", ["Zuiho"])
    board.base("japan", base, *["Zero"] * number)
    assert set(faults(board)) == {fault} - {None}


def test_the_only_side_with_troops_must_hold_the_island():
    board = Board()
    board.islands["Guadalcanal"].troops = {"allies": 1}
    assert faults(board) == ["Guadalcanal is not held by the only side with troops there"]


def census(board):
    return Counter(board.rules.census(board.state))


def test_the_census_counts_each_named_ship_once_whether_afloat_sunk_or_unbought():
    board = Board()
    unbought = census(board)
    board.put("japan", "J", ["Kongo"])
    board.sink("japan", "Hiei")
    board.state.sunk.append(Loss(1, "japan", "Fubuki", ""))
    assert (census(board), unbought["Kongo"], unbought["Fubuki"]) == (unbought, 1, 0)
    board.sink("japan", "Kongo")
    assert census(board) - unbought == {"Kongo": 1}


@pytest.mark.parametrize(("bought", "numbers"), [(3, [1, 2, 3]), (2, [1, 1, 2]), (None, [1, 1, 1])])
def test_the_census_shows_a_unit_that_was_never_bought_as_a_duplicate(bought, numbers):
    board = Board()
    unbought = census(board)
    board.put("japan", "J", ["Fubuki"] * 2)
    board.japan.struck_off["Fubuki"] = 1
    board.japan.serials = {"Fubuki": bought} if bought else {}
    assert census(board) - unbought == Counter(f"japan Fubuki {number}" for number in numbers)
