"""An amendment cannot leave a state that the rules could not play on from."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.state import End, Fate
from pbem.games.samar.model.tables import Box, Kind
from tests.games.samar.board import Board

CLOCK = "the clock is before the start or past the end"
OFF_THE_CHART = "Hoel is off the chart, or could sail off it before the end"
NOT_ON_THE_SHEET = "Hoel has boxes that are not on its sheet"
SUNK_OR_NOT = "Hoel must be sunk if, and only if, it has no hull left"


@pytest.fixture
def board():
    return Board({"Hoel": 0, "Tone": 9})


def faults(board):
    return list(board.rules.validate(board.state))


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("initiative", "japan", []),
        ("initiative", "Japan", ["the initiative must be allies, japan or null"]),
        ("round", -1, [CLOCK]),
        ("round", 0, []),
        ("round", 4, []),
        ("round", 5, [CLOCK]),
        ("cycle", -1, [CLOCK]),
        ("cycle", 5, []),
        ("cycle", 6, [CLOCK]),
        ("commands", {}, ["each side must have its command, and there can be no other"]),
        ("ships", [], ["the ships are not those of the scenario"]),
    ],
)
def test_a_broken_battle_is_refused(board, key, value, expected):
    setattr(board.state, key, value)
    assert faults(board) == expected


@pytest.mark.parametrize(
    ("key", "value", "fault"),
    [
        *(
            (counter, -1, f"Hoel's {counter} cannot be negative")
            for counter in ("speed_lost", "evading", "silent_until", "reloads")
        ),
        ("heading", 6, "Hoel's heading must be from 0 to 5"),
        ("heading", -1, "Hoel's heading must be from 0 to 5"),
        ("side", "Japan", "Hoel's side must be allies, as in the scenario"),
        ("group", "Escorts", "Hoel's group must be Destroyers, as in the scenario"),
        ("kind", Kind.CARRIER, "Hoel's kind must be DD, as in the scenario"),
        ("full_hull", 0, "Hoel's full_hull must be 5, as in the scenario"),
        ("full_speed", 9, "Hoel's full_speed must be 4, as in the scenario"),
        ("at", Hex(60, 0), OFF_THE_CHART),
        ("at", Hex(30, -60), OFF_THE_CHART),
        ("fate", Fate.SUNK, SUNK_OR_NOT),
    ],
)
def test_a_broken_ship_is_refused(key, value, fault):
    board = Board({"Hoel": 0, "Dennis": 0, "Tone": 9})
    setattr(board["Hoel"], key, value)
    assert faults(board) == [fault]


@pytest.mark.parametrize(
    ("box", "left", "expected"),
    [
        (Box.TERTIARY, -1, [NOT_ON_THE_SHEET]),
        (Box.TERTIARY, 0, []),
        (Box.TERTIARY, 4, [NOT_ON_THE_SHEET]),
        (Box.HULL, 1, []),
        (Box.HULL, 0, [SUNK_OR_NOT]),
    ],
)
def test_boxes_must_fit_the_ships_sheet(board, box, left, expected):
    board["Hoel"].boxes[box] = left
    assert faults(board) == expected


def test_a_sheet_cannot_lack_a_row(board):
    del board["Hoel"].boxes[Box.TERTIARY]
    assert faults(board) == [NOT_ON_THE_SHEET]


@pytest.mark.parametrize(
    ("round_number", "cycle", "fate", "farthest"),
    [
        (0, 0, Fate.IN_PLAY, 23),
        (1, 0, Fate.IN_PLAY, 23),
        (2, 2, Fate.IN_PLAY, 30),
        (4, 5, Fate.IN_PLAY, 43),
        (1, 0, Fate.EXITED, 49),
    ],
)
def test_a_ship_needs_room_for_her_remaining_moves_and_six_hexes_of_sight(
    round_number, cycle, fate, farthest
):
    board = Board({"Hoel": farthest, "Dennis": 0, "Tone": 9})
    board.state.round, board.state.cycle, board["Hoel"].fate = round_number, cycle, fate
    assert faults(board) == []
    board["Hoel"].at = Hex(farthest + 1, 0)
    assert faults(board) == [OFF_THE_CHART]


def test_a_battle_with_one_side_left_must_have_ended(board):
    assert faults(board.sink("Hoel")) == ["the battle goes on though one side has no ship"]
    board.state.end = End.EMPTY_SEA
    assert faults(board) == []


@pytest.mark.parametrize(
    ("group", "expected"),
    [("Destroyers", ["Hoel is in a group that has no orders"]), ("Escorts", [])],
)
def test_a_group_needs_orders_while_it_has_a_ship_in_play(board, group, expected):
    del board.state.commands["allies"].signals[group]
    assert faults(board) == expected


@pytest.mark.rule("SA-B3")
@pytest.mark.parametrize(("ships", "expected"), [(8, []), (9, ["allies has 9 ships in 5150"])])
def test_a_hex_holds_eight_ships_of_a_side(ships, expected):
    names = [ship.name for ship in Board().state.fleet("allies")][:ships]
    assert faults(Board(dict.fromkeys([*names, "Tone"], 1))) == expected
