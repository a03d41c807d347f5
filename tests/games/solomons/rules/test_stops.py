"""What stops play, and what does not."""

import pytest

from pbem.games.solomons.model.events import Fought
from tests.games.solomons.board import Board, first_scenario, plans

ASKED = "you asked to stop here"


def stop(board, turns=12, **given):
    """The last turn played, and the reason that the Allies are given."""
    reason = board.play(turns, **given).reason()
    return board.state.turn - 1, reason


def landing(island, **how):
    board = Board(**how)
    board.put("allies", "A", ["Transport"], island, troops=4)
    return board, {"allies": plans(A=["wait 5", "unload"])}


@pytest.mark.rule("SO-F7")
def test_an_unopposed_landing_does_not_stop_play_but_an_opposed_one_does():
    board, orders = landing("Rennell")
    assert stop(board, **orders) == (12, ASKED)
    assert board.islands["Rennell"].holder == "allies"
    board, orders = landing("Guadalcanal")
    assert stop(board, **orders) == (6, "of a landing on Guadalcanal")


@pytest.mark.rule("SO-F7")
def test_taking_an_island_that_the_enemy_left_empty_stops_play():
    board, orders = landing("Rennell")
    board.hold("japan", "Rennell", troops=0)
    assert stop(board, **orders) == (6, "of the capture of Rennell")


def bombed(ship, **how):
    board = Board(**how)
    board.put("allies", "A", [ship, "Boise"], "Choiseul", attack=[])
    board.base("japan", "Bougainville", "Val")
    return board


@pytest.mark.rule("SO-F7")
@pytest.mark.parametrize(
    ("ship", "stopped"),
    [("Transport", (12, ASKED)), ("Hornet", (6, "of an air strike at Choiseul"))],
)
def test_a_strike_stops_play_only_for_a_capital_ship_and_not_before_the_sixth_turn(ship, stopped):
    board = bombed(ship)
    assert stop(board, rolls={"bombs": ["6" * 9]}) == stopped
    assert [(loss.turn, loss.side) for loss in board.state.sunk] == [(1, "allies")]


@pytest.mark.rule("SO-F7")
def test_a_battle_stops_play_if_a_force_breaks_off_but_not_if_it_is_wiped_out():
    def battle(**rolls):
        board = Board()
        board.put("allies", "A", ["Transport"], "1518", plan=[{"do": "wait", "with": 12}])
        board.put("japan", "J", ["Kongo"], "1618")
        return stop(board, japan=plans(J=["wait 6", "sail to 1518"]), rolls=rolls)

    assert battle() == (7, "of a surface action at 1518")
    assert battle(guns=6) == (12, ASKED)


def test_by_the_old_settings_every_fight_and_landing_stops_play_at_once():
    board, orders = landing("Rennell", scenario=first_scenario())
    assert stop(board, **orders) == (6, "of the capture of Rennell")
    assert stop(bombed("Transport", scenario=first_scenario())) == (
        1,
        "of an air strike at Choiseul",
    )


@pytest.mark.rule("SO-F3", "SO-F8")
@pytest.mark.parametrize("boats", [1, 3])
def test_boats_that_stay_hidden_do_not_move_the_stop(boats):
    def enemys_view(hidden):
        board = Board()
        board.put("allies", "A", ["Hornet"], "1518", attack=[], plan=[{"do": "sail", "to": "2918"}])
        if hidden:
            board.put("japan", "S", ["Kaidai"] * hidden, "1618", torpedo_range=0)
        after = board.play(9, rolls={"submarine contact": 6, "station": 1})
        assert len(after.events(Fought, "japan")) == bool(hidden)
        return after.views["allies"]

    assert enemys_view(boats) == enemys_view(0)


@pytest.mark.rule("SO-F7")
@pytest.mark.parametrize(("edition", "standing"), [(2, 80), (1, 25)])
def test_sleep_until_stands_when_play_stops_sooner(edition, standing):
    board = Board(scenario=first_scenario(), edition=edition)
    board.play(80, japan={"sleep until": 5})
    assert board.check("allies", {}).orders["sleep until"] == standing
    assert board.check("japan", {}).orders["sleep until"] == 25
