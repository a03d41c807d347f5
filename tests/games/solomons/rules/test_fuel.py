"""Fuel bills and debt."""

import pytest

from pbem.games.solomons.rules import fuel
from tests.games.solomons.board import Board, plans


@pytest.mark.rule("SO-19", "SO-20", "SO-21")
@pytest.mark.parametrize(
    ("hull", "hexes", "capacity", "cost"),
    [(16, 0, 0, 5), (16, 2, 4, 9), (16, 2, 5, 10), (2, 4, 0, 5)],
)
def test_a_bill_is_rounded_up_only_if_it_has_a_fraction(hull, hexes, capacity, cost):
    assert fuel.bill(Board().theatre, hull, hexes, capacity) == cost


@pytest.mark.rule("SO-21")
def test_a_tenders_floatplanes_fly_no_air_patrol():
    board = Board()
    board.put("japan", "J", ["Chitose"])
    board.base("japan", "Chitose", "Pete")
    assert board.play().fuel("japan") == [1]


@pytest.mark.rule("SO-23")
@pytest.mark.parametrize(("points", "recalled"), [(2, False), (1, True)])
def test_only_a_balance_below_zero_recalls_the_forces_at_sea(points, recalled):
    board = Board()
    board.put("japan", "J", ["Kongo"])
    board.put("japan", "K", ["Aoba"], "Rabaul")
    board.japan.points = points
    after = board.play(japan=plans(J=["wait 5"], K=["wait 5"]))
    line = "J is recalled to port and its plan lapses, for fuel has put us in debt."
    assert after.lines("japan") == [line] * recalled
    force = board.force("J")
    assert (force.recalled, force.progress, board.steps("J"), board.steps("K")) == (
        (True, 0, [], ["wait"]) if recalled else (False, 1, ["wait"], ["wait"])
    )


@pytest.mark.rule("SO-23")
@pytest.mark.parametrize(("points", "sails"), [(-10, False), (-9, True)])
def test_no_force_sails_until_the_balance_is_above_zero(points, sails):
    board = Board()
    board.put("japan", "J", ["Aoba"], "Rabaul").recalled = True
    board.japan.points = points
    after = board.play(2, japan=plans(J=["wait", "sail to 1504"]))
    assert (board.where("J") != "Rabaul") is sails
    assert after.lines("japan", "hitch") == ["J stays in port until the balance is above zero."] * (
        not sails
    )


@pytest.mark.rule("SO-23")
def test_a_recalled_force_makes_for_the_nearest_port_at_fourteen_knots():
    board = Board()
    board.put("allies", "A", ["Quincy"], "0316", speed=28).recalled = True
    board.play()
    assert board.where("A") != "Port Moresby"
    board.play()
    assert board.where("A") == "Port Moresby"


@pytest.mark.rule("SO-22")
@pytest.mark.parametrize(
    ("voyages", "lowest"),
    [([], 100), ([(0, 50)], 100), ([(3, 4)], 96), ([(3, 15)], 75), ([(2, 20), (5, 3)], 64)],
)
def test_the_lowest_balance_on_the_way_home_counts_fuel_before_income(voyages, lowest):
    assert fuel.lowest_balance(100, 10, voyages) == lowest


@pytest.mark.rule("SO-22")
@pytest.mark.parametrize(("place", "lowest"), [("1404", 186), ("1504", 184)])
def test_the_way_home_is_reckoned_at_fourteen_knots_by_day(place, lowest):
    board = Board()
    board.put("japan", "J", ["Shokaku", "Yamato", "Nagato", "Kongo", "Fubuki"], place)
    board.base("japan", "Shokaku", "Zero")
    assert fuel.lowest_on_the_way_home(board.turn(), board.japan) == lowest
