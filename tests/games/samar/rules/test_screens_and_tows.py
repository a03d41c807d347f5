import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindrance
from pbem.games.samar.model.state import Engines
from tests.games.samar.board import Board, orders

TOW = {"move": "tow St. Lo"}


def test_a_tow_goes_away_from_the_enemy_at_speed_one():
    board, tow = Board({"Hoel": 1, "St. Lo": 0, "Tone": 9}), orders(Hoel={"move": "tow St. Lo"})
    assert "needs no tow (SA-B12)" in board.problems("allies", tow)[0]
    board["St. Lo"].engines = Engines.WRECKED
    assert board.play(tow).moves("St. Lo") == [6, 14]
    assert board["St. Lo"].at == board["Hoel"].at == Hex(-2, 0)


def test_a_ship_that_screens_her_group_takes_station_on_the_others():
    board = Board({"Raymond": 0, "Dennis": 0, "Tone": 9})
    board.play(orders(Raymond={"move": "screen Escorts"}))
    assert board["Raymond"].at == Hex(1, 0)


def test_a_group_can_screen_a_member_only_while_she_has_her_own_move():
    board, screen = Board({"Raymond": 0, "Dennis": 0, "Tone": 9}), {"move": "screen Raymond"}
    assert "needs a move of her own" in board.problems("allies", orders(Escorts=screen))[0]
    board.play(orders(Escorts=screen, Raymond={"move": "stop"}))
    assert board["Dennis"].at == Hex(1, 0)
    assert "needs a move of her own" in board.problems("allies", orders(Raymond=None))[0]


def test_a_group_flees_once_the_member_that_it_screened_has_sunk():
    board = Board({"Hoel": 0, "Heermann": 0, "Johnston": 0, "Tone": 9})
    board.play(orders(Destroyers={"move": "screen Johnston"}, Johnston={"move": "stop"}))
    board.sink("Johnston")
    assert "Hoel and Heermann will flee" in board.forecast("allies", {})[-1]
    assert board.play()["Hoel"].at == board["Heermann"].at == Hex(-4, 0)


def test_groups_that_screen_each_other_flee():
    board = Board({"Hoel": 0, "Dennis": 0, "Tone": 9})
    board.play(orders(Destroyers={"move": "screen Escorts"}, Escorts={"move": "screen Hoel"}))
    assert (board["Hoel"].at, board["Dennis"].at) == (Hex(-5, 0), Hex(-4, 0))


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(
    ("distance", "tone", "station"),
    [(0, 9, (3, 0)), (1, 9, (4, 0)), (3, (3, -9), (3, -3)), (2, (3, 9), (3, 2)), (2, 3, (3, 0))],
)
def test_a_screen_lies_towards_the_enemy_nearest_to_its_charge(distance, tone, station):
    board = Board({"Hoel": 0, "St. Lo": 3, "Tone": tone, "Kongo": -7})
    board.play(orders(Hoel={"move": "screen St. Lo", "distance": distance}))
    assert board["Hoel"].at == station


@pytest.mark.rule("SA-B4")
def test_a_screen_takes_station_on_where_its_charge_has_just_gone():
    board = Board({"Hoel": 1, "Dennis": 0, "Tone": 15})
    board.play(orders(Hoel={"move": "screen Dennis"}, Dennis={"move": "steer west"}))
    assert board.moves("Hoel") == board.moves("Dennis") == [2, 6, 10, 14]


@pytest.mark.rule("SA-B4")
def test_a_screen_can_itself_be_screened():
    board = Board({"St. Lo": 0, "Hoel": 0, "Dennis": 0, "Tone": 15})
    board.play(orders(Destroyers={"move": "screen Carriers"}, Escorts={"move": "screen Hoel"}))
    assert (board["Hoel"].at, board["Dennis"].at) == ((1, 0), (2, 0))


@pytest.mark.rule("SA-B4")
def test_three_groups_that_screen_each_other_in_a_ring_all_flee():
    board = Board({"St. Lo": 0, "Hoel": 0, "Dennis": 0, "Tone": 15})
    ring = {"Carriers": "Destroyers", "Destroyers": "Escorts", "Escorts": "Carriers"}
    board.play(orders(**{group: {"move": f"screen {other}"} for group, other in ring.items()}))
    assert [board[ship].at.q for ship in ("St. Lo", "Hoel", "Dennis")] == [-3, -5, -4]
    assert board.hindrances("Hoel") == {Hindrance.OBJECT_GONE}


def adrift(**others):
    board = Board({"St. Lo": 0, **others, "Tone": 15})
    board["St. Lo"].engines = Engines.WRECKED
    return board


@pytest.mark.rule("SA-B4")
def test_a_tug_comes_alongside_at_her_own_speed_and_then_slows():
    board = adrift(Hoel=3).play(orders(Hoel=TOW))
    assert (board.moves("Hoel"), board.moves("St. Lo")) == ([2, 6, 10, 14], [14])
    assert board.hindered("Hoel") == []


@pytest.mark.rule("SA-B12")
@pytest.mark.parametrize("second_tug", [0, -2])
def test_two_tugs_tow_no_faster_than_one(second_tug):
    board = adrift(Hoel=0, Dennis=second_tug).play(orders(Hoel=TOW, Dennis=TOW))
    assert (board.moves("St. Lo"), board["St. Lo"].at) == ([6, 14], (-2, 0))


@pytest.mark.rule("SA-B4")
def test_a_tug_takes_only_the_ship_named():
    board = adrift(Hoel=0, Dennis=0)
    board["Dennis"].engines = Engines.WRECKED
    assert board.play(orders(Hoel=TOW)).moves("Dennis") == []


@pytest.mark.rule("SA-B12")
def test_a_ship_that_gets_under_way_is_towed_no_more():
    board = adrift(Hoel=0)
    board["St. Lo"].engines = Engines.STOPPED
    board.play(orders(Hoel=TOW), rolls={"restart": [6]})
    assert board.play().moves("St. Lo") == []
