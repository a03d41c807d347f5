"""Resources, convoy chains and victory."""

from random import Random

import networkx
import pytest

from pbem.games.atlantic.model.events import ConvoysMoved
from pbem.games.atlantic.model.state import Tally
from pbem.games.atlantic.rules import victory
from pbem.games.atlantic.rules.shipping import Trade, delivered, routes_of
from pbem.local.simulation import play_out, untouched_form
from tests.games.atlantic.board import BISCAY, EAST_COAST, FAEROES, Board


def shipped(turn, areas):
    board = Board(turn)
    everywhere = dict.fromkeys(areas or board.theatre.areas, 50)
    cargo = {}
    for each in Trade(board.theatre, board.state.situation, everywhere, everywhere, 5).ship():
        cargo[each.origin, each.cargo] = cargo.get((each.origin, each.cargo), 0) + each.count
    return cargo


@pytest.mark.rule("AT-31", "AT-32", "AT-34", "AT-35", "AT-40")
def test_what_there_is_to_ship():
    assert shipped(5, ()) == {
        ("Canada", "resources"): 3,
        ("Trinidad", "oil"): 1,
        ("British Guiana", "resources"): 1,
        ("Venezuela", "oil"): 3,
        ("Venezuela", "American oil"): 3,
        ("Southern Africa", "resources"): 3,
        ("the Pacific", "resources"): 6,
    }
    later = {("the Congo", "resources"): 1, ("the USA", "resources"): 5}
    assert shipped(6, ()) == shipped(5, ()) | later


@pytest.mark.rule("AT-33", "AT-93")
def test_pacific_cargo_needs_an_unbroken_chain_from_the_cape_basin():
    chain = ["Cape Basin", "Gulf of Guinea", "Cape Verde Basin", "Cape St Vincent", BISCAY]
    assert shipped(1, chain)["the Pacific", "resources"] == 6
    assert not any(shipped(1, [area for area in chain if area != gap]) for gap in chain)


@pytest.mark.rule("AT-20", "AT-21")
def test_lent_resources_count_for_britain_and_cost_the_usa_nothing():
    whole, none = Board(6).play(), Board(6).play(allies={"usa": {"lend resources": 0}})
    assert whole.last.delivered - none.last.delivered == 5
    assert whole.usa.yards.build_points == none.usa.yards.build_points == 2


@pytest.mark.rule("AT-93")
def test_deliveries_are_the_maximum_flow_whatever_the_routes():
    board, rng = Board(6), Random(0)
    for _ in range(150):
        points = {area: rng.choice([0, 1, 3, 6, 12]) for area in board.theatre.areas}
        trade = Trade(board.theatre, board.state.situation, points, {}, 5)
        graph = networkx.DiGraph()
        for area, neighbours in board.theatre.links.items():
            graph.add_edge(("in", area), area, capacity=points[area])
            graph.add_edges_from((area, ("in", each)) for each in neighbours)
        for cargo in trade.cargoes:
            graph.add_edge("source", (cargo.name,), capacity=cargo.count)
            graph.add_edges_from(((cargo.name,), ("in", area)) for area in cargo.areas)
        graph.add_edges_from((area, "Britain") for area in (FAEROES, BISCAY, "North Sea"))
        most = networkx.maximum_flow_value(graph, "source", "Britain")
        assert delivered(trade.ship()) == delivered(trade.ship(routes_of(board.state))) == most


@pytest.mark.rule("AT-43")
def test_american_points_carry_to_britain_once_merchantmen_are_armed():
    route = {"sail": [EAST_COAST, "North Atlantic", FAEROES], "flag": "usa"}
    orders = {"routes": {"Lend-Lease": None, "Extra": route}}
    boards = [Board(turn) for turn in (13, 14)]
    for board in boards:
        board.usa.convoys.ready = 3
    assert [board.play(allies=orders).last.delivered for board in boards] == [16, 17]


@pytest.mark.rule("AT-91", "AT-92")
@pytest.mark.parametrize(("refill", "mended"), [(True, True), (False, False)])
def test_the_staff_mends_a_broken_chain_with_spare_moves(refill, mended):
    board = Board()
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=4)
    board.play({"axis search": [1]}, allies={"commonwealth": {"refill": refill}})
    moves = board.events(ConvoysMoved)
    assert bool(moves) is mended
    assert {(move.area, move.round) for move in moves} <= {(FAEROES, 2), (FAEROES, 3)}
    assert (board.last.delivered > 9) is mended


@pytest.mark.rule("AT-90")
@pytest.mark.parametrize(
    ("sail", "cause"),
    [
        (["Canadian Coast", FAEROES], "Go by way of the Denmark Strait"),
        (["Canadian Coast", "North Atlantic"], "End it in"),
        (["North Atlantic", FAEROES], "nothing is loaded"),
    ],
)
def test_a_route_must_lead_from_cargo_to_market(sail, cause):
    assert cause in Board().problems("allies", {"routes": {"Canada": {"sail": sail}}})


@pytest.mark.rule("AT-52", "AT-T5")
def test_points_for_deliveries():
    scenario = Board().rules.scenario
    points = [victory.points(scenario, number, 3) for number in (0, 5, 9, 10, 11, 15, 20)]
    assert [allies - axis for allies, axis in points] == [-5, -5, -1, 0, 1, 5, 5]
    assert Board(2).deliver(7).last.axis_points == 3


@pytest.mark.rule("AT-53", "AT-54", "AT-T6")
def test_each_american_oil_that_is_lost_scores_for_the_axis():
    board = Board(2)
    board.usa.convoys.at_sea, board.usa.convoys.ready = {"Caribbean": 1, EAST_COAST: 1}, 0
    last = board.deliver(13).last
    assert (last.allied_points, last.axis_points, victory.net([last])) == (3, 2, 1)


@pytest.mark.rule("AT-55", "AT-56", "AT-57", "AT-T7", "AT-T8")
@pytest.mark.parametrize(
    ("turns", "net", "result"),
    [
        (20, 75, (("allies",), "a major victory")),
        (20, 74, None),
        (20, -24, None),
        (20, -25, (("axis",), "a major victory")),
        (36, 50, (("allies",), "a minor victory")),
        (36, 49, ((), "on points")),
        (36, 1, ((), "on points")),
        (36, 0, (("axis",), "a minor victory")),
    ],
)
def test_the_marks_of_victory(turns, net, result):
    history = [Tally(10, 3, 0, 0, 0, 0)] * (turns - 1) + [Tally(0, 0, 99 + net, 99, 0, 0)]
    outcome = victory.outcome(Board().theatre, history)
    assert (outcome and (outcome.winners, outcome.grade)) == result


@pytest.mark.rule("AT-58")
def test_the_war_runs_from_september_1939_to_august_1945():
    board = Board(35)
    assert [board.theatre.date(turn) for turn in (1, 36)] == ["Sep/Oct 1939", "Jul/Aug 1945"]
    assert board.play().position.outcome is None
    assert board.play().position.outcome.grade == "on points"


@pytest.mark.rule("AT-T9", "AT-74", "AT-76")
@pytest.mark.parametrize(("turns", "exchanges"), [(1, 15), (6, 3)])
def test_an_idle_axis_loses_in_january_1942(turns, exchanges):
    rules = Board(**{"turns per exchange": turns}).rules
    *_, last = play_out(rules, dict.fromkeys(("allies", "axis"), untouched_form), seed=1)
    assert (last.exchange, last.outcome.winners) == (exchanges, ("allies",))
    assert rules.brief(last.views["axis"]).moment == "end of Jan/Feb 1942, turn 15 of 36"
    assert rules.turns(last.views["axis"]) == 15


@pytest.mark.rule("AT-T9")
def test_allies_who_land_nothing_lose_in_may_1940():
    board = Board()
    assert [board.deliver(0).position.outcome is None for _ in range(5)] == [True] * 4 + [False]


def test_the_forecast_warns_that_a_closed_route_delivers_for_the_last_time():
    board, closing = Board().play().play(), {"routes": {"Canada": None}}
    assert "last time" not in board.forecast("allies", {})
    assert "bring 3 of those for the last time" in board.forecast("allies", closing)
    assert board.play(allies=closing).last.delivered - board.play().last.delivered == 3


def test_the_form_gives_each_of_two_routes_on_one_way_its_own_cargo():
    board = Board()
    way = list(board.cw.orders.routes["Canada"].sail)
    board.play(allies={"routes": {"Canada": {"points": 2}, "Twin": {"sail": way, "points": 1}}})
    routes = board.rules.form(board.view("allies")).fields["routes"].members
    assert (routes["Canada"].note, routes["Twin"].note) == ("Carried 2", "Carried 1")


def test_the_forecast_says_when_an_american_loan_will_start():
    loan = {"usa": {"lend": 2}}
    assert "lends no build points until Jan/Feb 1942" in Board().forecast("allies", loan)
    assert "lends no build points until" not in Board(15).forecast("allies", loan)
