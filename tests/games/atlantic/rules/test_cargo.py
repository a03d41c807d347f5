"""Which cargo gets through, by which way, and in whose ships."""

import pytest

from pbem.games.atlantic.model.orders import RouteOrders
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules.flow import Network
from pbem.games.atlantic.rules.shipping import Trade
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, EAST_COAST, FAEROES, Board

OIL_RUN = ("Caribbean", EAST_COAST)
CROSSING = (EAST_COAST, ATLANTIC, FAEROES)
NORTHERN, SOUTHERN = (CANADA, ATLANTIC, FAEROES), (CANADA, ATLANTIC, BISCAY)


def trade(british=(), american=(), turn=1, at_war=(), lent=0):
    board = Board(turn).at_war(*at_war)
    return Trade(board.theatre, board.state.situation, dict(british), dict(american), lent)


def chain(points, *ways):
    return {area: points for way in ways for area in way}


def landed(passages):
    totals = {}
    for each in passages:
        totals[each.cargo] = totals.get(each.cargo, 0) + each.count
    return totals


@pytest.mark.rule("AT-43", "AT-93")
@pytest.mark.parametrize(
    ("turn", "at_war", "american_to_britain", "british_to_america"),
    [(13, (), False, False), (14, (), True, False), (1, ("usa",), True, True)],
)
def test_when_one_ally_may_carry_for_the_other(
    turn, at_war, american_to_britain, british_to_america
):
    now = trade(turn=turn, at_war=at_war)
    assert now.carries(Power.USA, to_britain=True) is american_to_britain
    assert now.carries(Power.COMMONWEALTH, to_britain=False) is british_to_america


@pytest.mark.rule("AT-43")
@pytest.mark.parametrize(
    ("turn", "at_war", "british", "american", "immune", "is_exposed"),
    [
        (13, (), 0, 0, 0, False),
        (13, (), 1, 0, 0, True),
        (13, (), 0, 2, 2, False),
        (13, (), 1, 2, 2, True),
        (14, (), 0, 2, 2, False),
        (14, (), 1, 2, 0, True),
        (1, ("usa",), 0, 2, 0, True),
    ],
)
def test_which_american_points_are_immune(turn, at_war, british, american, immune, is_exposed):
    points = [{ATLANTIC: each} if each else {} for each in (british, american)]
    now = trade(*points, turn, at_war)
    assert (now.immune(ATLANTIC), now.is_exposed(ATLANTIC)) == (immune, is_exposed)


@pytest.mark.rule("AT-93")
def test_oil_is_loaded_before_other_cargo():
    points = chain(9, OIL_RUN, NORTHERN) | {FAEROES: 5}
    assert landed(trade(points).ship()) == {"oil": 4, "resources": 1}


@pytest.mark.rule("AT-93")
@pytest.mark.parametrize(
    ("turn", "cargo"), [(13, {"American oil": 3}), (14, {"American oil": 3, "oil": 1})]
)
def test_american_points_carry_their_own_oil_first(turn, cargo):
    assert landed(trade((), chain(4, OIL_RUN, CROSSING), turn).ship()) == cargo


@pytest.mark.rule("AT-93")
@pytest.mark.parametrize(
    ("at_war", "british", "american_oil"),
    [((), 9, 1), (("usa",), 4, 1), (("usa",), 5, 2), (("usa",), 9, 3)],
)
def test_at_war_spare_british_points_carry_the_usas_oil(at_war, british, american_oil):
    passages = trade(chain(british, OIL_RUN, CROSSING), chain(1, OIL_RUN), at_war=at_war).ship()
    assert landed(passages) == {"oil": 4, "American oil": american_oil}


@pytest.mark.rule("AT-19")
@pytest.mark.parametrize(("points", "build_points"), [(7, 0), (8, 1), (9, 2), (10, 2)])
def test_lent_build_points_take_the_room_that_all_else_leaves(points, build_points):
    now = trade(chain(points, OIL_RUN, CROSSING), turn=15, at_war=["usa"])
    assert landed(now.ship(build_points=2)).get("build points", 0) == build_points


@pytest.mark.rule("AT-93")
@pytest.mark.parametrize(("northern", "southern"), [(1, 2), (2, 1)])
def test_routes_decide_among_equal_ways(northern, southern):
    routes = [
        ("North", RouteOrders(NORTHERN, northern)),
        ("South", RouteOrders(SOUTHERN, southern)),
    ]
    passages = trade(chain(3, NORTHERN, SOUTHERN)).ship(routes)
    assert [(each.route, each.way, each.count) for each in passages] == [
        ("North", NORTHERN, northern),
        ("South", SOUTHERN, southern),
    ]


@pytest.mark.rule("AT-93")
def test_a_route_carries_no_more_than_its_points_and_the_rest_goes_the_shortest_way():
    detour = (*OIL_RUN, CANADA, ATLANTIC, FAEROES)
    passages = trade(chain(4, detour)).ship([("Detour", RouteOrders(detour, 3))])
    assert [(each.route, each.way) for each in passages for _ in range(each.count)] == [
        *[("Detour", detour)] * 3,
        ("", (*OIL_RUN, ATLANTIC, FAEROES)),
    ]


def test_cargo_beyond_a_routes_points_is_not_credited_to_it():
    way = (*OIL_RUN, ATLANTIC, FAEROES)
    passages = trade(chain(4, way)).ship([("Indies", RouteOrders(way, 2))])
    assert sum(each.count for each in passages if each.route == "Indies") == 2


def test_the_stake_in_an_area_is_what_could_not_go_round_it():
    now = trade({CANADA: 3, FAEROES: 3}, {ATLANTIC: 2, BISCAY: 1}, at_war=["usa"])
    assert now.stakes() == {CANADA: 2, ATLANTIC: 2, FAEROES: 1, BISCAY: 0}


def test_cargo_is_turned_aside_to_make_room_for_cargo_that_has_no_other_way():
    links = {"fork": ["near", "far"], "blind": ["near"], "near": [], "far": []}
    network = Network(links, dict.fromkeys(links, 2), ends=["near", "far"])
    network.offer("first", 2, ["fork"])
    network.offer("second", 3, ["blind"])
    assert network.send("first", ["fork", "near"], most=5) == 2
    assert network.send("second", ["blind", "far"], most=5) == 0
    assert network.fill() == 2
    assert sorted(network.trace().rest()) == [
        ("first", ("fork", "far"), 2),
        ("second", ("blind", "near"), 2),
    ]
