"""The complaints that an impossible state draws."""

import pytest
from msgspec.structs import replace

from pbem.games.atlantic.model.state import Unit
from pbem.games.atlantic.rules import invariants
from tests.games.atlantic.board import FAEROES, Board


def complaints(board):
    return list(invariants.validate(board.theatre, board.state))


@pytest.mark.parametrize(("turn", "is_possible"), [(0, False), (1, True), (36, True), (37, False)])
def test_the_turn_must_be_in_the_calendar(turn, is_possible):
    board = Board()
    board.state.situation = replace(board.state.situation, turn=turn)
    assert (f"there is no turn {turn}" not in complaints(board)) is is_possible


@pytest.mark.parametrize("name", ["Nautilus", "Hood"])
def test_a_power_holds_only_its_own_units(name):
    board = Board()
    board.germany.yards.gone.append(name)
    assert complaints(board) == [f"germany has no unit called {name}"]


@pytest.mark.parametrize(
    ("part", "stock"),
    [
        ("yards", "build_points"),
        ("yards", "pilots"),
        ("yards", "oil"),
        ("yards", "gas"),
        ("convoys", "ready"),
        ("convoys", "spent"),
    ],
)
def test_no_stock_is_negative(part, stock):
    board = Board()
    setattr(getattr(board.usa, part), stock, -1)
    assert complaints(board) == ["usa has less than none of something"]


@pytest.mark.parametrize(("area", "points"), [(FAEROES, 0), ("Liverpool", 1)])
def test_convoy_points_lie_in_sea_areas(area, points):
    board = Board().convoys({area: points})
    assert complaints(board) == [f"commonwealth cannot have {points} convoy points in {area}"]


def test_every_unit_on_the_map_is_in_a_force():
    board = Board()
    board.germany.units.append(Unit("Graf Spee", "Kiel"))
    assert complaints(board) == [
        "each unit that germany has on the map must be in one of its forces"
    ]


@pytest.mark.parametrize(
    ("place", "how", "complaint"),
    [
        (FAEROES, {"box": 0}, None),
        (FAEROES, {"box": 4}, None),
        (FAEROES, {"box": -1}, "York cannot be in box -1"),
        (FAEROES, {"box": 5}, "York cannot be in box 5"),
        ("Halifax", {"box": 1}, "York is in a sea box, but Halifax is no sea area"),
        ("Kiel", {}, "York is in no sea box, and Kiel is no port that it may use"),
        ("Halifax", {"damaged": True}, "York is damaged, and belongs among the repairs"),
    ],
)
def test_a_unit_is_undamaged_and_in_a_sea_box_or_a_friendly_port(place, how, complaint):
    board = Board()
    board.place(place, "York", **how)
    assert complaints(board) == ([complaint] if complaint else [])


@pytest.mark.parametrize("turn", [1, 3, 36])
def test_the_census_counts_every_unit_once(turn):
    board = Board(turn)
    assert sorted(invariants.census(board.theatre, board.state)) == sorted(board.theatre.roster)
