"""How the staff keeps convoy points on their routes."""

import pytest

from pbem.games.atlantic.model.events import ConvoysMoved
from pbem.games.atlantic.model.orders import RouteOrders
from pbem.games.atlantic.model.state import Convoys
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules import convoys
from pbem.games.atlantic.rules.shipping import Trade
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, EAST_COAST, FAEROES, NORWAY, Board

FROM_CANADA = (CANADA, ATLANTIC, FAEROES)
FROM_THE_CARIBBEAN = ("Caribbean", EAST_COAST, ATLANTIC, FAEROES)


def canada_route(at_sea, ready=0, spent=0, points=3):
    """In the second turn, with one British route and no other convoy points."""
    board = Board(2).convoys()
    board.cw.orders.routes = {"Canada": RouteOrders(FROM_CANADA, points)}
    board.cw.convoys = Convoys(at_sea, ready, spent)
    return board


def moves(board):
    return [
        (each.round, each.origin, each.area, each.points) for each in board.events(ConvoysMoved)
    ]


def acting(*actions, **policy):
    return {"commonwealth": {"actions": list(actions), **policy}}


@pytest.mark.rule("AT-91")
@pytest.mark.parametrize(
    ("points", "canada", "indies"),
    [
        (2, 0, 0),
        (8, 2, 0),
        (11, 3, 0),
        (12, 4, 0),
        (13, 3, 1),
        (25, 3, 4),
        (28, 4, 4),
        (34, 5, 4),
        (99, 5, 6),
    ],
)
def test_too_few_points_make_whole_chains_laden_and_short_ones_first(points, canada, indies):
    board = Board()
    board.cw.orders.routes = {
        "Antilles": RouteOrders(FROM_THE_CARIBBEAN, 6),
        "Canada": RouteOrders(FROM_CANADA, 5),
    }
    chains = convoys.manning(Trade.of(board.theatre, board.state), board.cw, points)
    assert (chains["Canada"], chains["Antilles"]) == (canada, indies)


@pytest.mark.rule("AT-91")
@pytest.mark.parametrize(("points", "second", "indies"), [(13, 1, 1), (25, 1, 4), (28, 2, 4)])
def test_two_routes_do_not_count_on_the_same_cargo(points, second, indies):
    board = Board()
    board.cw.orders.routes = {
        "First": RouteOrders(FROM_CANADA, 2),
        "Second": RouteOrders(FROM_CANADA, 2),
        "Indies": RouteOrders(FROM_THE_CARIBBEAN, 4),
    }
    chains = convoys.manning(Trade.of(board.theatre, board.state), board.cw, points)
    assert chains == {"First": 2, "Second": second, "Indies": indies}


@pytest.mark.rule("AT-91")
def test_a_route_with_two_cargoes_takes_no_more_than_its_points_from_the_others():
    board = Board()
    board.cw.orders.routes = {
        "Antilles": RouteOrders(FROM_THE_CARIBBEAN, 3),
        "Canada": RouteOrders((CANADA, EAST_COAST, ATLANTIC, FAEROES), 5),
        "Cape": RouteOrders(board.cw.orders.routes["Cape"].sail, 1),
    }
    chains = convoys.manning(Trade.of(board.theatre, board.state), board.cw, 29)
    assert chains == {"Antilles": 3, "Canada": 3, "Cape": 1}


@pytest.mark.rule("AT-43", "AT-90", "AT-91")
@pytest.mark.parametrize(
    ("turn", "sail", "flag", "cargoes"),
    [
        (5, (EAST_COAST, ATLANTIC, FAEROES), Power.COMMONWEALTH, []),
        (6, (EAST_COAST, ATLANTIC, FAEROES), Power.COMMONWEALTH, ["the USA"]),
        (1, FROM_THE_CARIBBEAN, Power.COMMONWEALTH, ["Venezuela", "Trinidad"]),
        (1, FROM_THE_CARIBBEAN, Power.USA, []),
        (1, FROM_THE_CARIBBEAN[:2], Power.USA, ["Venezuela"]),
        (1, FROM_THE_CARIBBEAN[:2], Power.COMMONWEALTH, []),
    ],
)
def test_what_a_route_can_load(turn, sail, flag, cargoes):
    board = Board(turn)
    loads = convoys.cargoes_for(Trade.of(board.theatre, board.state), RouteOrders(sail, 1, flag))
    assert [each.name for each in loads] == cargoes


@pytest.mark.rule("AT-75")
def test_in_the_first_turn_points_are_placed_straight_on_their_routes():
    board = Board().play(allies={"routes": {"Cape": {"points": 2}}} | acting("idle"))
    assert (board.cw.convoys.at_sea["Cape Basin"], moves(board)) == (2, [])
    assert (board.cw.convoys.ready, board.last.delivered) == (31 + 4, 10)


@pytest.mark.rule("AT-91")
def test_a_naval_action_fills_every_area_from_port():
    board = canada_route({CANADA: 2}, ready=10).play()
    assert moves(board) == [(1, None, FAEROES, 3), (1, None, ATLANTIC, 3), (1, None, CANADA, 1)]
    assert board.cw.convoys == Convoys(dict.fromkeys(FROM_CANADA, 3), ready=3)


@pytest.mark.rule("AT-91")
def test_points_come_from_the_area_that_can_best_spare_them():
    board = canada_route({CANADA: 3, ATLANTIC: 4, NORWAY: 2}).play()
    assert moves(board) == [(1, NORWAY, FAEROES, 2), (1, ATLANTIC, FAEROES, 1)]
    assert board.cw.convoys == Convoys(dict.fromkeys(FROM_CANADA, 3))


@pytest.mark.rule("AT-91")
def test_scattered_points_are_out_for_the_turn():
    board = canada_route({}, ready=6, spent=3)
    assert board.play().last.delivered == 2
    assert board.play().last.delivered == 3


@pytest.mark.rule("AT-77", "AT-92")
def test_scarce_moves_go_where_they_deliver_most_and_then_where_they_move_most():
    board = canada_route({CANADA: 2, ATLANTIC: 3, FAEROES: 1, BISCAY: 2}, ready=9, points=4)
    board.play(allies=acting("combined", "combined"))
    assert moves(board) == [(1, None, CANADA, 2), (1, None, FAEROES, 3), (2, None, ATLANTIC, 1)]


@pytest.mark.rule("AT-77")
def test_convoy_points_have_only_the_moves_that_ships_leave():
    board = canada_route({}, ready=9)
    board.place("Liverpool", "York", patrol=BISCAY)
    board.play(allies=acting("combined", "combined"))
    assert [move[0] for move in moves(board)] == [1, 2, 2]


@pytest.mark.rule("AT-92")
@pytest.mark.parametrize(
    ("actions", "rounds"),
    [(("combined", "combined"), [1, 1]), (("idle", "combined", "combined"), [2, 2])],
)
def test_without_refill_the_staff_works_only_in_the_first_action(actions, rounds):
    board = canada_route({}, ready=9).play(allies=acting(*actions, refill=False))
    assert [move[0] for move in moves(board)] == rounds


@pytest.mark.rule("AT-91")
def test_points_that_no_route_wants_deliver_once_more_and_go_back_to_port():
    board = canada_route(dict.fromkeys(FROM_CANADA, 3), points=1).play()
    assert board.last.delivered == 3
    assert board.cw.convoys == Convoys(dict.fromkeys(FROM_CANADA, 1), ready=6)


def test_only_the_allies_are_told_what_each_area_lacks():
    board = canada_route({CANADA: 3, ATLANTIC: 2, NORWAY: 1}).play(allies=acting("idle"))
    assert board.view("allies").known.shortfalls == {FAEROES: 3, ATLANTIC: 1}
    assert board.view("axis").known.shortfalls == {}
