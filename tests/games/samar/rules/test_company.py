"""Which ships move together, and what it costs to part (SA-B2, SA-17, SA-19)."""

import pytest

from pbem.games.samar.model.events import Hindrance
from tests.games.samar.board import Board, orders

EAST, WEST = {"move": "steer east"}, {"move": "steer west"}


def cruisers(*names, **how):
    return Board({**dict.fromkeys(names, 0), "Hoel": 20}, **how)


def detached(board):
    return board.view("japan").known.command.detached


@pytest.mark.rule("SA-19")
def test_an_allied_escort_leaves_her_group_and_moves_at_once_but_a_japanese_ship_cannot():
    board = Board({"Hoel": 0, "Johnston": 0, "Nowaki": 20, "Yahagi": 20})
    board.play(orders(Johnston=EAST), orders(Nowaki=EAST))
    assert board.moves("Johnston") == [2, 6, 10, 14, 18]
    assert board.moves("Nowaki") == [7, 11, 15, 19]
    assert board.hindrances("Nowaki") == {Hindrance.LOST_MOVE}
    assert len(board.play().moves("Nowaki")) == 5


def test_a_leader_with_no_torpedoes_parts_from_her_squadron_and_not_it_from_her():
    board = Board({"Noshiro": 0, "Shimakaze": 0, "Okinami": 0, "Hoel": 15})
    board["Noshiro"].loaded = False
    board.play(japan=orders(DesRon_2={**EAST, "after launch": "flee"}))
    assert [len(board.moves(ship)) for ship in ("Noshiro", "Shimakaze", "Okinami")] == [4, 5, 5]


def test_ships_that_share_the_first_ships_own_move_are_the_main_body():
    board = Board({"Tone": 0, "Chikuma": 0, "Hoel": 20})
    board.play(japan=orders(Tone=EAST, Chikuma=EAST))
    assert board.moves("Tone") == board.moves("Chikuma") == [3, 7, 11, 15]
    board.play(japan=orders(Chikuma={"move": "steer west"}))
    assert (board.moves("Tone"), board.moves("Chikuma")) == ([3, 7, 11, 15], [7, 11, 15])


def test_a_ship_on_her_own_move_passes_through_her_group_freely():
    board = Board({"Tone": 0, "Kumano": 2, "Hoel": 20}).play(japan=orders(Tone=EAST))
    assert board.moves("Tone") == [3, 7, 11, 15]


@pytest.mark.rule("SA-B2")
@pytest.mark.parametrize("own", [WEST, EAST, {"distance": 3}])
def test_the_first_ship_parts_from_the_rest_if_she_has_her_own_move_or_distance(own):
    board = cruisers("Kumano", "Suzuya", "Tone").play(japan=orders(CruDiv_7=EAST, Kumano=own))
    assert board.moves("Suzuya") == board.moves("Tone") == [3, 7, 11, 15]
    assert board.moves("Kumano") == [7, 11, 15]
    assert (board.hindered("Kumano"), board.hindered("Tone")) == ([(3, Hindrance.LOST_MOVE)], [])
    assert detached(board) == ("Kumano",)


@pytest.mark.rule("SA-B2")
def test_other_orders_of_her_own_do_not_part_a_ship_from_her_group():
    board = cruisers("Kumano", "Tone").play(japan=orders(CruDiv_7=EAST, Tone={"exit": "no"}))
    assert (board.moves("Tone"), detached(board)) == ([3, 7, 11, 15], ())


@pytest.mark.rule("SA-B2")
@pytest.mark.parametrize(
    ("stragglers", "kumano", "tone", "told"),
    [
        ("leave", [3, 7, 11, 15], [7, 15], ([], [(3, Hindrance.LOST_MOVE)])),
        ("wait", [3, 7, 15], [3, 7, 15], ([(11, Hindrance.WAITED)], [])),
    ],
)
def test_a_damaged_ship_is_left_or_waited_for(stragglers, kumano, tone, told):
    board = cruisers("Kumano", "Tone")
    board["Tone"].speed_lost = 1
    board.play(japan=orders(CruDiv_7={**EAST, "stragglers": stragglers}))
    assert (board.moves("Kumano"), board.moves("Tone")) == (kumano, tone)
    assert (board.hindered("Kumano"), board.hindered("Tone")) == told


@pytest.mark.rule("SA-B2")
def test_parting_costs_nothing_in_an_impulse_in_which_she_would_not_move():
    board = cruisers("Kumano", "Tone")
    board["Tone"].speed_lost = 2
    board.play(japan=orders(CruDiv_7=EAST))
    assert (board.moves("Tone"), board.hindered("Tone")) == ([7, 15], [(3, Hindrance.LEFT)])


@pytest.mark.rule("SA-17")
def test_a_ship_that_drops_out_to_dodge_aircraft_is_told_as_such():
    board = cruisers("Kumano", "Tone", flights=[4])
    board.play({"air": {"Flight 1": "Tone"}}, orders(CruDiv_7=EAST), {"evasion": [3]})
    assert board.hindered("Tone") == [(3, Hindrance.LEFT_EVADING)]


@pytest.mark.rule("SA-19")
def test_a_carrier_parts_company_and_moves_at_once():
    board = Board({"St. Lo": 0, "Gambier Bay": 0, "Tone": 15}).play(orders(Gambier_Bay=WEST))
    assert board.moves("Gambier Bay") == [2, 6, 14]
    assert board.hindered("Gambier Bay") == [(2, Hindrance.LEFT)]


@pytest.mark.rule("SA-B2")
def test_a_ship_that_has_parted_rejoins_once_she_is_with_her_group_and_on_its_move():
    board = cruisers("Kumano", "Tone").play(japan=orders(Tone={"move": "stop"}))
    assert (board.hindered("Tone"), detached(board)) == ([(3, Hindrance.LOST_MOVE)], ("Tone",))
    board.play(japan=orders(CruDiv_7=EAST, Tone=None))
    assert (board.moves("Tone"), detached(board)) == ([3, 7, 11, 15], ())


@pytest.mark.rule("SA-B2")
def test_a_ship_that_has_parted_does_not_pay_again_to_leave_the_hex():
    board = cruisers("Kumano", "Suzuya", "Tone").play(japan=orders(Tone={"move": "stop"}))
    board.play(japan=orders(Tone=EAST))
    assert (board.moves("Tone"), board.hindered("Tone")) == ([3, 7, 11, 15], [])


@pytest.mark.parametrize(
    ("others", "apart"), [({"Haguro": 5}, ()), ({"Kumano": 5}, ("Chikuma", "Tone"))]
)
def test_ships_on_their_own_moves_are_detached_unless_they_are_the_whole_group(others, apart):
    board = Board({"Tone": 0, "Chikuma": 0, **others, "Hoel": 20})
    assert detached(board.play(japan=orders(Tone=WEST, Chikuma=WEST))) == apart


def test_a_ship_has_nobody_to_part_from_if_the_others_in_her_hex_are_detached():
    board = cruisers("Kumano", "Tone")
    board.state.commands["japan"].detached = ("Kumano",)
    board.play(japan=orders(Tone=EAST))
    assert (board.moves("Tone"), board.hindered("Tone")) == ([3, 7, 11, 15], [])
