import pytest

from pbem.games.samar.model.events import Deployed, Initiative, Salvo
from pbem.games.samar.model.state import End
from tests.games.samar.board import Board, orders


def test_the_set_up_comes_before_the_first_impulse_of_round_one():
    board = Board().play()
    assert board.views["japan"].events == (Deployed(0),)
    assert (board.state.round, board.state.cycle, board.state.initiative) == (1, 0, None)


@pytest.mark.rule("SA-B1")
def test_a_cycle_is_two_moves_then_squalls_and_guns_then_torpedoes():
    board = Board({"St. Lo": 0, "Tone": 2}, flights=[1], orders="every cycle")
    east = {"move": "steer east"}
    board.play(orders(Carriers=east), orders(CruDiv_7={**east, "torpedoes": "within 2"}))
    assert [(event.impulse, type(event).__name__) for event in board.views["allies"].events] == [
        (1, "Initiative"),
        (1, "AirAttack"),
        (1, "Evaded"),
        (2, "Moved"),
        (3, "Moved"),
        (4, "SquallRolled"),
        *[(4, "Salvo")] * 3,
        (5, "Salvo"),
    ]


@pytest.mark.rule("SA-B1")
def test_the_initiative_is_rolled_once_a_round_and_holds_for_all_its_cycles():
    board = Board({"Hoel": 0, "Tone": 9}, orders="every cycle")
    board.play(orders(Hoel={"move": "flee"}), rolls={"initiative": [5, 2]})
    assert [event.contest.winner for event in board.events(Initiative, "japan")] == ["allies"]
    board.play()
    assert (board.events(Initiative), board.moves("Hoel")) == ([], [7])


@pytest.mark.rule("SA-B13")
def test_play_stops_with_the_cycle_in_which_a_sides_last_ship_sinks():
    board = Board({"Hoel": 0, "Nowaki": 2}).play(rolls={"Hoel": ["", "66"], "damage": [9, 9]})
    assert (board.state.end, board.state.round, board.state.cycle) == (End.EMPTY_SEA, 1, 2)
    assert board.events(Salvo)[-1].impulse == 8


def test_each_roll_is_labelled_with_its_round_and_impulse():
    board = Board({"Hoel": 0, "Nowaki": 2}, flights=[1]).play(rolls={"Hoel": ["6"], "damage": [6]})
    labels = [throw.label for throw in board.throws]
    assert labels[2:6] == [
        (1, 1, "flak", "Flight 1"),
        (1, 1, "evasion", "Flight 1"),
        (1, 4, "guns", "Hoel", "tertiary"),
        (1, 4, "damage", "Hoel", "tertiary", 0),
    ]
    assert labels[-6:] == [(2, 0, "make-up", flight) for flight in (1, 2, 3, 4, 5, 6)]


def test_orders_every_cycle_play_the_same_round_in_five_exchanges():
    whole, parts = Board().play().play(), Board(orders="every cycle").play()
    for cycle in range(5):
        assert parts.rules.form(parts.view("allies")).fields["air"].listed == (cycle == 0)
        assert parts.state.round == 1
        parts.play()
    assert (parts.state.round, parts.state.ships) == (2, whole.state.ships)


def test_orders_every_cycle_can_be_changed_inside_the_round():
    board = Board({"Hoel": 0, "Tone": 9}, orders="every cycle")
    board.play(orders(Hoel={"move": "steer east"})).play(orders(Hoel={"move": "steer west"}))
    assert (board.moves("Hoel"), board["Hoel"].at) == ([6], (0, 0))
    assert board.rules.brief(board.views["japan"]).moment == "end of round 1, cycle 2"
