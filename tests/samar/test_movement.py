import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.events import Hindrance, Moved
from pbem.games.samar.orders import Move, Verb
from pbem.games.samar.state import Engines
from tests.samar.board import Board, orders

EAST = {"move": "steer east"}


@pytest.mark.parametrize(
    ("lost", "impulses"),
    [(0, [2, 6, 10, 14, 18]), (1, [2, 6, 10, 14]), (2, [2, 6, 14]), (3, [6, 14]), (9, [6, 14])],
)
def test_a_ship_moves_in_the_impulses_of_her_speed(lost, impulses):
    board = Board({"Hoel": 0, "Tone": -9})
    board["Hoel"].speed_lost = lost
    assert board.play(orders(Hoel=EAST)).moves("Hoel") == impulses


def test_the_winner_of_the_initiative_moves_second():
    board = Board({"Hoel": 0, "Tone": -9})
    board.play(orders(Hoel=EAST), orders(Tone=EAST), {"initiative": [3, 3, 5, 2]})
    assert (board.moves("Tone")[0], board.moves("Hoel")[0]) == (2, 3)


@pytest.mark.rule("SA-19")
def test_an_allied_escort_leaves_her_group_and_moves_at_once_but_a_japanese_ship_cannot():
    board = Board({"Hoel": 0, "Johnston": 0, "Nowaki": 20, "Yahagi": 20})
    board.play(orders(Johnston=EAST), orders(Nowaki=EAST))
    assert board.moves("Johnston") == [2, 6, 10, 14, 18]
    assert board.moves("Nowaki") == [7, 11, 15, 19]
    assert board.hindrances("Nowaki") == {Hindrance.LOST_MOVE}
    assert len(board.play().moves("Nowaki")) == 5


@pytest.mark.parametrize(
    ("signal", "end"),
    [
        ({"move": "steer north"}, (3, -5)),
        ({"move": "steer south-west"}, (-5, 5)),
        ({"move": "make for 5152"}, (0, 2)),
        ({"move": "flee"}, (-5, 0)),
        ({"move": "chase Tone", "distance": 2}, (3, 0)),
        ({"move": "chase cruisers", "distance": 6}, (-1, 0)),
        ({"move": "screen St. Lo", "distance": 2}, (-1, 0)),
        ({"move": "stop"}, (0, 0)),
    ],
)
def test_where_each_order_leads(signal, end):
    board = Board({"Hoel": 0, "St. Lo": -3, "Tone": 5}).play(orders(Hoel=signal))
    assert board["Hoel"].at == end


def test_a_chase_follows_its_quarry_and_a_cut_off_gets_ahead_of_it():
    board = Board({"St. Lo": 0, "Nowaki": -1, "Okinami": -1})
    board["St. Lo"].speed_lost = 9
    hunters = orders(Nowaki={"move": "chase carriers"}, Okinami={"move": "cut off carriers"})
    board.play(orders(Carriers=EAST), hunters)
    assert [board[ship].at.q for ship in ("Nowaki", "St. Lo", "Okinami")] == [1, 2, 3]


def test_a_ship_turns_to_her_second_order_once_she_has_launched():
    signal = {"move": "chase Tone", "torpedoes": "within 2", "after launch": "flee"}
    board = Board({"Hoel": 0, "Tone": 4}).play(orders(Destroyers=signal))
    assert [move.end.q for move in board.events(Moved)] == [1, 2, 1, 0, -1]


def test_a_chase_passes_to_a_ship_of_the_same_kind_and_the_form_follows():
    board = Board({"Hoel": 0, "Nowaki": 2, "Isokaze": -9, "Tone": 8})
    signal = {"move": "chase Nowaki", "targets": ["Nowaki"]}
    board.play(orders(Destroyers=signal), rolls={"Hoel": ["66"], "damage": [10, 10]})
    assert board["Hoel"].at == Hex(-3, 0)
    standing = board.view("allies").known.command.signals["Destroyers"]
    assert (standing.move, standing.targets) == (Move(Verb.CHASE, "destroyers"), ("destroyers",))


def test_a_full_hex_cannot_be_entered():
    squadron = ("Noshiro", "Shimakaze", "Hayashimo", "Akishimo", "Kishinami", "Okinami", "Hamanami")
    board = Board({**dict.fromkeys(squadron, 1), "Tone": 0, "Kumano": 0, "Hoel": 20})
    board.play(japan=orders(CruDiv_7=EAST))
    assert (board.moves("Tone"), board.hindrances("Tone")) == ([], {Hindrance.HEX_FULL})


@pytest.mark.parametrize(("die", "engines"), [(2, "wrecked"), (3, "stopped"), (6, "running")])
def test_a_stopped_ship_tries_her_engines_as_the_round_ends(die, engines):
    board = Board({"Hoel": 0, "Tone": 9})
    board["Hoel"].engines = Engines.STOPPED
    board.play(orders(Hoel=EAST), rolls={"restart": [die]})
    assert (board.moves("Hoel"), board["Hoel"].engines) == ([], engines)


def test_a_tow_goes_away_from_the_enemy_at_speed_one():
    board, tow = Board({"Hoel": 1, "St. Lo": 0, "Tone": 9}), orders(Hoel={"move": "tow St. Lo"})
    assert "needs no tow (SA-B12)" in board.problems("allies", tow)[0]
    board["St. Lo"].engines = Engines.WRECKED
    assert board.play(tow).moves("St. Lo") == [6, 14]
    assert board["St. Lo"].at == board["Hoel"].at == Hex(-2, 0)


def test_the_forecast_is_what_happens_if_the_enemy_lies_still():
    board = Board({"Hoel": 0, "St. Lo": -1, "Tone": 9})
    board.play(orders(Carriers={"move": "flee"}, Destroyers={"move": "screen Carriers"}))
    forecast = board.rules.check(board.view("allies"), board.play().views["allies"].orders)
    ends = {each.path[1]: each.figures.get("track", [])[-1:] for each in forecast.forecast}
    assert (ends["Carriers"], ends["Destroyers"]) == (["4350"], ["4450"])
    assert (board["St. Lo"].at, board["Hoel"].at) == (Hex(-7, 0), Hex(-6, 0))
