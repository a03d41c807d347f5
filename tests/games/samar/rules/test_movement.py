import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindrance, Moved
from pbem.games.samar.model.orders import Move, Verb
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, orders

EAST = {"move": "steer east"}
DESRON_2 = ("Noshiro", "Shimakaze", "Hayashimo", "Akishimo", "Kishinami", "Okinami", "Hamanami")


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
    board = Board({**dict.fromkeys(DESRON_2, 1), "Tone": 0, "Kumano": 0, "Hoel": 20})
    board.play(japan=orders(CruDiv_7=EAST))
    assert (board.moves("Tone"), board.hindrances("Tone")) == ([], {Hindrance.HEX_FULL})


@pytest.mark.parametrize(("die", "engines"), [(2, "wrecked"), (3, "stopped"), (6, "running")])
def test_a_stopped_ship_tries_her_engines_as_the_round_ends(die, engines):
    board = Board({"Hoel": 0, "Tone": 9})
    board["Hoel"].engines = Engines.STOPPED
    board.play(orders(Hoel=EAST), rolls={"restart": [die]})
    assert (board.moves("Hoel"), board["Hoel"].engines) == ([], engines)


def test_the_forecast_is_what_happens_if_the_enemy_lies_still():
    board = Board({"Hoel": 0, "St. Lo": -1, "Tone": 9})
    board.play(orders(Carriers={"move": "flee"}, Destroyers={"move": "screen Carriers"}))
    forecast = board.rules.forecast(board.view("allies"), board.play().views["allies"].orders)
    ends = {each.path[1]: each.figures.get("track", [])[-1:] for each in forecast}
    assert (ends["Carriers"], ends["Destroyers"]) == (["4350"], ["4450"])
    assert (board["St. Lo"].at, board["Hoel"].at) == (Hex(-7, 0), Hex(-6, 0))


def test_a_course_may_be_given_by_its_initials():
    board = Board({"Hoel": 0, "Tone": 9}).play(orders(Hoel={"move": "steer sw"}))
    assert board["Hoel"].at == Hex(-5, 5)
    assert board.view("allies").known.command.signals["Hoel"].move == Move(Verb.STEER, "south-west")


def test_a_ships_own_move_outranks_her_groups_order_for_after_launch():
    board = Board({"Hoel": 0, "Johnston": 0, "Tone": -9})
    board["Hoel"].loaded = False
    board.play(orders(Destroyers={"after launch": "steer west"}, Hoel=EAST))
    assert board["Hoel"].at == Hex(5, 0)
    assert board.play(orders(Hoel={"after launch": "steer west"}))["Hoel"].at == Hex(0, 0)


def test_an_enemy_group_can_be_chased_and_preferred():
    board = Board({"Hoel": 0, "Tone": 4, "Haguro": -3, "Nowaki": 3})
    board.play(orders(Hoel={"move": "chase CruDiv 7", "distance": 2, "targets": ["CruDiv 7"]}))
    assert (board["Hoel"].at, board.salvoes("Hoel")[-1].target) == (Hex(2, 0), "Tone")


def test_the_forecast_has_a_line_for_each_track_and_each_ship_with_her_own_move():
    board, bound = Board({"Hoel": 0, "Johnston": 0, "Heermann": 4, "Tone": 9}), "make for 5250"
    lines = board.forecast("allies", orders(Destroyers={"move": bound}, Hoel={"move": bound}))
    assert [line.split(",")[0] for line in lines] == [
        "Johnston: to 5250 by 5150",
        "Hoel: to 5250 by 5150",
        "Heermann: to 5250 by 5350",
    ]


def test_the_forecast_warns_of_each_ship_that_starts_on_her_order_for_after_launch():
    board = Board({"Hoel": 0, "Johnston": 0, "Dennis": 0, "Tone": 9})
    board["Hoel"].loaded = board["Dennis"].loaded = False
    sent = orders(Destroyers={"after launch": "flee"}, Dennis={"after launch": "steer east"})
    assert [line.split(" (")[0] for line in board.forecast("allies", sent)[-2:]] == [
        "Hoel will flee, and not stop, with no torpedoes ready",
        "Dennis will steer east, and not stop, with no torpedoes ready",
    ]


def test_an_order_for_a_ship_that_is_gone_says_so():
    board = Board({"Johnston": 0, "Gambier Bay": 1, "Yamato": 9})
    [problem] = board.problems("allies", {"ships": {"Hoel": {"move": "flee"}}})
    assert "Hoel is out of the game" in problem


@pytest.mark.rule("SA-B3")
def test_an_eighth_ship_can_enter_a_hex_and_enemies_there_do_not_count():
    board = Board({**dict.fromkeys(DESRON_2, 1), "Hoel": 1, "Tone": 0})
    board.play(japan=orders(CruDiv_7=EAST))
    assert (board.moves("Tone"), board.hindered("Tone")) == ([3, 7, 11, 15], [])


@pytest.mark.rule("SA-B3")
def test_a_ship_takes_the_next_best_hex_if_the_best_is_full():
    board = Board({**dict.fromkeys((*DESRON_2, "Kongo"), 1), "Tone": 0, "Hoel": (9, 1)})
    board.play(japan=orders(CruDiv_7={"move": "chase Hoel"}))
    assert board.events(Moved)[0] == Moved(3, "japan", ("Tone",), Hex(0, 0), Hex(0, 1))
    assert board.hindered("Tone") == [(3, Hindrance.HEX_FULL)]


@pytest.mark.rule("SA-B7")
@pytest.mark.parametrize(("move", "heading"), [("steer south-west", 4), ("stop", 2)])
def test_a_ship_faces_the_way_that_she_last_moved(move, heading):
    board = Board({"Hoel": 0, "Tone": 9})
    board["Hoel"].heading = 2
    assert board.play(orders(Hoel={"move": move}))["Hoel"].heading == heading


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(
    ("loaded", "tubes", "end", "told"),
    [(True, 1, 5, set()), (True, 0, -5, {"switched"}), (False, 1, -5, {"switched"})],
)
def test_after_launch_takes_over_while_the_tubes_are_empty_or_wrecked(loaded, tubes, end, told):
    board = Board({"Hoel": 0, "Tone": 15})
    board["Hoel"].loaded, board["Hoel"].boxes[Box.TORPEDO] = loaded, tubes
    board.play(orders(Destroyers={**EAST, "after launch": "steer west"}))
    assert (board["Hoel"].at, board.hindrances("Hoel")) == ((end, 0), told)


def test_a_ship_with_no_order_for_after_launch_holds_her_course():
    board = Board({"Hoel": 0, "Tone": 15})
    board["Hoel"].loaded = False
    assert board.play(orders(Destroyers=EAST))["Hoel"].at == (5, 0)
