import pytest

from pbem.games.samar.model.events import Hindered, Hindrance
from pbem.games.samar.model.orders import Move, Verb
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, orders


def signals(board, side="allies"):
    return board.view(side).known.command.signals


@pytest.mark.rule("SA-F1")
def test_a_side_sees_only_its_own_ships_before_the_set_up():
    known = Board().view("allies").known
    assert (len(known.ships), len(known.ours), known.theirs) == (13, 13, [])


def test_ours_and_theirs_are_the_ships_still_in_play():
    known = Board({"Hoel": 0, "Dennis": 0, "Tone": 9}).sink("Dennis").view("japan").known
    assert [[ship.name for ship in fleet] for fleet in (known.ours, known.theirs)] == [
        ["Tone"],
        ["Hoel"],
    ]


def test_a_view_does_not_change_with_later_damage():
    board = Board({"Hoel": 0, "Tone": 9})
    [hoel] = board.view("japan").known.theirs
    board.sink("Hoel")
    assert (hoel.in_play, hoel.boxes[Box.HULL]) == (True, 5)


@pytest.mark.rule("SA-F1")
def test_only_her_own_side_is_told_what_hindered_a_ship():
    board = Board({"Hoel": 0, "Tone": 6}).play(orders(Hoel={"exit": "yes"}))
    assert board.events(Hindered, "allies") == [Hindered(22, "Hoel", Hindrance.IN_SIGHT)]
    assert board.events(Hindered, "japan") == []


@pytest.mark.rule("SA-F1")
def test_a_side_sees_the_orders_of_its_own_ships_in_play_and_no_others():
    board = Board({"Hoel": 0, "Johnston": 0, "Dennis": 0, "Tone": 9})
    board.play(orders(Hoel={"smoke": "yes"}, Dennis={"smoke": "yes"})).sink("Dennis")
    assert set(signals(board)) == {"Destroyers", "Hoel"}
    assert set(signals(board, "japan")) == {"CruDiv 7"}


@pytest.mark.parametrize(
    ("sunk", "targets"),
    [
        ([], ("Tone", "cruisers", "Kongo")),
        (["Tone"], ("cruisers", "Kongo")),
        (["Kongo"], ("Tone", "cruisers")),
        (["Tone", "Haguro"], ("Kongo",)),
    ],
)
def test_a_lost_target_gives_way_to_her_kind_while_any_of_it_is_left(sunk, targets):
    board = Board({"Hoel": 0, "Tone": 9, "Haguro": 9, "Kongo": 9})
    board.play(orders(Hoel={"targets": ["Tone", "cruisers", "Kongo"]})).sink(*sunk)
    assert signals(board)["Hoel"].targets == targets


@pytest.mark.rule("SA-B4")
def test_standing_moves_are_shown_as_they_will_now_be_carried_out():
    board = Board({"Hoel": 0, "St. Lo": 0, "Gambier Bay": 0, "Tone": 15, "Kongo": 15})
    board.play(orders(Hoel={"move": "cut off Tone", "after launch": "screen St. Lo"}))
    hoel = signals(board.sink("Tone", "St. Lo"))["Hoel"]
    assert hoel.move == Move(Verb.CUT_OFF, "nearest")
    assert hoel.after_launch == Move(Verb.SCREEN, "Carriers")
