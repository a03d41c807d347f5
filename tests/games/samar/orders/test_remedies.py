"""Problems and warnings, each with the fix that ends it."""

import copy

import pytest

from pbem.games.samar.model.state import Engines
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from pbem.referee.order_file import read_sheet
from tests.games.samar.board import Board, orders
from tests.games.storytelling import FILE_SYNTAX

CLICK = {"move": "make for 5450"}


def remarks(board, side, sent):
    judged = judge(board.rules, board.view(side), from_data(sent))
    return judged.orders, judged.problems or [line for line in judged.forecast if line.warning]


def mended(board, sent, side="allies"):
    """The one remark on these orders and its fix as typed, which must leave no remark."""
    read, [remark] = remarks(board, side, sent)
    assert not FILE_SYNTAX.search(remark.text)
    holder = fixed = copy.deepcopy(read)
    for key in remark.fix.path[:-1]:
        holder = holder[key]
    holder[remark.fix.path[-1]] = remark.fix.value
    judged = judge(board.rules, board.view(side), from_data(fixed))
    assert not judged.problems
    assert [line.text for line in judged.forecast if line.fix] == []
    return remark.text, remark.fix.typed


def test_a_move_that_after_launch_overrules_is_named_in_the_warning():
    board = Board({"Hoel": 0, "Tone": 9}).play(orders(Destroyers={"after launch": "flee"}))
    text, fix = mended(board, orders(Destroyers={**CLICK, "torpedoes": "within 2"}))
    assert text.startswith("Hoel will make for 5450 only until the torpedoes are away, then flee")
    board["Hoel"].loaded = False
    text, fix = mended(board, orders(Destroyers=CLICK))
    assert text.startswith("Hoel will flee, and not make for 5450, with no torpedoes ready")
    assert fix == "after launch: none"


def test_orders_given_together_are_taken_as_meant():
    signal = {"move": "chase Tone", "distance": 4, "torpedoes": "within 2", "after launch": "flee"}
    sent = orders(Destroyers=signal, Hoel={"move": "stop"})
    assert remarks(Board({"Hoel": 0, "Johnston": 0, "Tone": 3}), "allies", sent)[1] == []


@pytest.mark.parametrize(
    ("own", "general", "fix"),
    [
        ({"move": "stop"}, CLICK, "move: none"),
        ({"targets": ["Tone"]}, {"targets": ["Kongo"]}, "targets: []"),
        ({"smoke": "no"}, {"smoke": "yes"}, "smoke: none"),
    ],
)
def test_a_ships_standing_order_overrules_a_new_one_to_her_group(own, general, fix):
    board = Board({"Hoel": 0, "Johnston": 0, "Tone": 9, "Kongo": 9}).play(orders(Hoel=own))
    text, typed = mended(board, orders(Destroyers=general))
    assert text.startswith(f"Hoel keeps her own order for {next(iter(own))}")
    assert typed == fix


@pytest.mark.parametrize(
    ("standing", "enemy", "words", "fix"),
    [
        ({"distance": 5}, 4, "no closer than now, under orders to keep 5 hexes", "distance: 1"),
        ({"exit": "yes"}, 14, "will leave the battle, and not chase Tone", "exit: no"),
    ],
)
def test_a_chase_that_a_standing_order_would_spoil(standing, enemy, words, fix):
    board = Board({"Hoel": 0, "Tone": 4}).play(orders(Destroyers=standing))
    board["Tone"].at = board["Tone"].at._replace(q=enemy)
    text, typed = mended(board, orders(Destroyers={"move": "chase Tone"}))
    assert (words in text, typed) == (True, fix)


def test_a_move_that_waits_for_a_straggler():
    board = Board({"Hoel": 0, "Johnston": 0, "Tone": 9})
    board.play(orders(Destroyers={"stragglers": "wait"}))["Hoel"].speed_lost = 2
    text, fix = mended(board, orders(Destroyers=CLICK))
    assert text.startswith("Johnston will make for 5450 at speed 2, waiting for Hoel")
    board["Hoel"].engines = Engines.WRECKED
    text, fix = mended(board, orders(Destroyers=CLICK))
    assert text.startswith("Johnston will wait beside Hoel, dead in the water, and not make for")
    assert fix == "stragglers: leave"


@pytest.mark.parametrize(
    ("sent", "fix"),
    [
        (orders(Carriers={"smoke": "yes"}), "smoke: no"),
        (orders(Carriers={"move": "screen Carriers"}), "move: stop"),
        (orders(Hoel={"move": "tow St. Lo"}), "move: screen St. Lo"),
        (orders(Destroyers={"move": "screen Hoel"}), "move: flee"),
        ({"air": {"Flight 1": "Tone"}}, "Flight 1: none"),
    ],
)
def test_each_problem_has_its_fix(sent, fix):
    assert mended(Board({"Hoel": 0, "Johnston": 0, "St. Lo": 0, "Tone": 9}), sent)[1] == fix


def test_a_crowded_set_up_is_mended_without_undoing_the_players_choice():
    board = Board()
    set_up = remarks(board, "allies", {})[0]["set up"]
    escorts = ("Samuel B. Roberts", "Dennis", "Raymond", "John C. Butler")
    moved = next(name for name in escorts if set_up[name] == "D2")
    other = next(name for name in escorts if set_up[name] == "D4")
    assert mended(board, {"set up": {moved: "D4"}})[1] == f"{other}: D2"
    crowded = {"DesRon 2": "Z15", "DesRon 10": "Z15"}
    assert mended(board, {"set up": crowded}, "japan")[1].startswith("DesRon")


def test_a_sunk_ship_that_is_made_a_target_is_said_to_be_gone():
    board = Board({"Hoel": 0, "Tone": 2, "Haguro": 3})
    board.sink("Haguro")
    typed = "groups: {Destroyers: {targets: Haguro}}"
    (problem,) = read_sheet(board.rules, board.view("allies"), "game", typed).problems
    assert problem.text == "Destroyers: Haguro is out of the battle. Name another ship."
