"""Income, loans, builds, the Transfer Pool, oil and gas."""

import pytest

from pbem.games.atlantic.model.events import Bought, Earned, Lent
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules.production import allowance
from tests.games.atlantic.board import Board, buy


def british(board, *items, rolls=None, **policy):
    board.cw.yards.build_points = 20
    return board.play(rolls, allies={"commonwealth": buy(*items) | policy}).events(Bought)


@pytest.mark.rule("AT-15", "AT-T10")
def test_income_over_the_war():
    theatre = Board().theatre
    totals = [sum(allowance(theatre, power, turn) for turn in range(1, 37)) for power in Power]
    assert totals == [144, 142, 108, 44]
    assert [each.points for each in Board(15).play().events(Earned)] == [6, 6, 4, 2]


@pytest.mark.rule("AT-16", "AT-T4")
@pytest.mark.parametrize(("delivered", "income"), [(4, 4), (6, 6), (12, 6)])
def test_britain_earns_no_more_than_it_lands(delivered, income):
    assert Board(9).deliver(delivered).cw.yards.build_points == income


@pytest.mark.rule("AT-17", "AT-18")
def test_build_points_are_saved_and_pass_freely_within_the_axis():
    board = Board().play().play(axis={"germany": {"lend": 4}})
    assert (board.germany.yards.build_points, board.italy.yards.build_points) == (0, 6)
    board.play(axis={"germany": {"lend": 0}, "italy": {"lend": 7}})
    assert (board.germany.yards.build_points, board.italy.yards.build_points) == (10, 1)


@pytest.mark.rule("AT-19", "AT-21")
def test_the_usa_lends_two_build_points_from_1942_if_there_are_spare_convoys():
    spare = {"routes": {"Lend-Lease": {"points": 7}, "Cape": {"points": 0}, "Guiana": None}}
    early, late = Board(14), Board(15)
    for board in (early, late):
        board.cw.convoys.at_sea, board.cw.convoys.ready = {}, 70
        board.play(allies=spare)
    assert (early.cw.yards.build_points, early.usa.yards.build_points) == (6, 4)
    assert (late.cw.yards.build_points, late.usa.yards.build_points) == (8, 4)
    assert late.last.delivered == early.last.delivered
    assert Board(15).play().events(Lent)[0].points == 0


@pytest.mark.rule("AT-19", "AT-20", "AT-22")
@pytest.mark.parametrize(
    ("turn", "orders"),
    [
        (15, {"usa": {"lend": 3}}),
        (15, {"commonwealth": {"lend": 1}}),
        (6, {"usa": {"lend resources": 6}}),
    ],
)
def test_other_loans_are_refused(turn, orders):
    assert "lend" in Board(turn).problems("allies", orders)


@pytest.mark.rule("AT-23", "AT-T11")
@pytest.mark.parametrize(
    ("draws", "scrap", "kept", "scrapped"),
    [([1, 3], True, 1942, ("Sunderland 1939",)), ([2], True, 1940, ()), ([1], False, 1939, ())],
)
def test_a_plane_over_two_years_old_may_be_scrapped(draws, scrap, kept, scrapped):
    (plane,) = british(Board(15), "flying boat", rolls={"draw": draws}, **{"scrap old": scrap})
    assert (plane.unit, plane.scrapped) == (f"Sunderland {kept}", scrapped)


@pytest.mark.rule("AT-24")
@pytest.mark.parametrize(("other", "left"), [("return", True), ("scrap", False)])
def test_a_land_bomber_is_the_pick_of_two(other, left):
    board = Board(9)
    (plane,) = british(board, "LND", rolls={"draw": [1, 2]}, **{"other bomber": other})
    assert (plane.unit, plane.cost) == ("Wellington 1941", 3)
    assert ("Wellington 1939" in board.cw.yards.pool) is left


@pytest.mark.rule("AT-T1", "AT-T2", "AT-27", "AT-28", "AT-30")
@pytest.mark.parametrize(("plane", "cost"), [("carrier plane", 7), ("light carrier plane", 6)])
def test_formidable_costs_seven_and_takes_six_turns(plane, cost):
    board = Board()
    (ship,) = british(board, "Formidable", **{"carrier planes": plane})
    assert (ship.cost, board.cw.yards.build_points) == (cost, 22 - cost)
    for _ in range(5):
        assert board.unit("Formidable") is None
        board.play()
    assert (board.state.situation.turn, board.unit("Formidable").plane) == (7, plane)


@pytest.mark.rule("AT-T3", "AT-29")
def test_hermes_arrives_next_turn_and_leaves_the_list():
    board = Board(4)
    british(board, "Hermes", "2 convoy points")
    assert board.unit("Hermes").place == "Liverpool"
    assert [each.item for each in board.cw.orders.policy.build] == ["convoy point"]


@pytest.mark.rule("AT-106")
def test_the_list_skips_what_is_too_dear_and_is_bought_again_each_turn():
    board = Board().play(allies={"commonwealth": buy("Hood", "CP")})
    assert [each.item for each in board.events(Bought)] == ["convoy point"]
    assert [each.item for each in board.play().events(Bought)] == ["convoy point"]


@pytest.mark.rule("AT-107", "AT-80")
def test_a_submarine_takes_two_cycles_and_joins_a_pack():
    board = Board()
    board.germany.yards.build_points = 20
    board.play(axis={"germany": buy("a sub")}).play(axis={"germany": buy()})
    assert "U-boat 5" in board.germany.yards.hulls
    board.play(axis={"germany": buy("complete U-boat 5")}).play()
    assert board.germany.orders.forces["Wolf Pack"].units == ("U-boat 1", "U-boat 2", "U-boat 5")


@pytest.mark.rule("AT-107")
def test_a_plane_waits_for_a_pilot():
    board = Board().play(allies={"commonwealth": buy("pilot")}).play(allies={"commonwealth": buy()})
    assert board.unit("Beaufort 1939") is None
    assert board.play().unit("Beaufort 1939").place == "Liverpool"


def test_a_plane_can_be_ordered_by_its_type():
    assert british(Board(), "a Sunderland")[0].unit == "Sunderland 1939"


@pytest.mark.rule("AT-106")
def test_a_ship_can_be_listed_before_it_joins_the_transfer_pool():
    board = Board(4)
    board.germany.yards.build_points = 5
    orders = {"germany": buy("Bismarck")}
    assert "Bismarck must first join its Transfer Pool" in board.forecast("axis", orders)
    assert board.play(axis=orders).unit("Bismarck") is None
    assert board.play().unit("Bismarck").place == "Kiel"
