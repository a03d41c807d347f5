"""The options for oil and gas."""

import pytest
from msgspec.structs import replace

from pbem.games.atlantic.model.events import ActionChanged, Refuelled
from pbem.games.atlantic.model.state import Convoys
from pbem.games.atlantic.model.terms import Impulse
from pbem.games.atlantic.rules.fuel import recover
from pbem.games.atlantic.rules.impulses import take_action
from tests.games.atlantic.board import FAEROES, Board


def refuel(board, convoy_points, *units, saved=0, landed=0):
    board.cw.convoys, board.cw.yards.oil = Convoys(ready=1, spent=convoy_points), saved
    for unit in units:
        board.place("Liverpool", unit, spent=True)
    recover(board.turn(), board.cw, landed)
    (refuelled,) = board.events(Refuelled, "allies")
    return refuelled


@pytest.mark.rule("AT-25")
@pytest.mark.parametrize(
    ("saved", "landed", "spent", "restored", "bill", "kept"),
    [
        (0, 1, 10, 9, 0, 0),
        (1, 0, 9, 9, 0, 1),
        (1, 0, 10, 10, 1, 0),
        (0, 2, 30, 29, 1, 0),
        (1, 3, 30, 30, 2, 0),
        (1, 4, 0, 0, 0, 1),
    ],
)
def test_one_oil_restores_twenty_convoy_points_to_the_nearest(
    saved, landed, spent, restored, bill, kept
):
    board = Board(oil=True)
    assert refuel(board, spent, saved=saved, landed=landed) == Refuelled(bill, (), spent - restored)
    assert board.cw.convoys == Convoys(ready=1 + restored, spent=spent - restored)
    assert board.cw.yards.oil == kept


def test_the_bill_is_rounded_to_the_nearest_at_an_odd_rate_too():
    board = Board(oil=True)
    board.with_tables(fuel=replace(board.rules.scenario.fuel, quarters_per_oil=5))
    assert refuel(board, 3) == Refuelled(0, (), 1)


@pytest.mark.rule("AT-25")
@pytest.mark.parametrize(
    ("unit", "worth"), [("York", 2), ("Beaufort 1939", 2), ("Sunderland 1939", 4)]
)
def test_a_ship_or_two_turn_plane_needs_the_oil_of_two_points_and_another_plane_four(unit, worth):
    assert refuel(Board(oil=True), 9 - worth, unit).left_spent == ()
    assert refuel(Board(oil=True), 10 - worth, unit).left_spent == (unit,)


@pytest.mark.rule("AT-25")
@pytest.mark.parametrize("served", range(5))
def test_oil_goes_to_escorts_planes_cruisers_carriers_and_battleships_in_turn(served):
    board, queue = Board(oil=True), ("Escort 1", "Beaufort 1939", "York", "Eagle", "Hood")
    assert refuel(board, 9 - 2 * served, *reversed(queue)).left_spent == queue[served:]
    assert {unit.name for unit in board.cw.units if unit.spent} == set(queue[served:])


@pytest.mark.rule("AT-25", "AT-83")
@pytest.mark.parametrize(("option", "power"), [({}, "commonwealth"), ({"oil": True}, "usa")])
def test_everyone_else_recovers_for_nothing(option, power):
    board = Board(**option)
    navy = board.state.navies[power]
    navy.convoys = Convoys(ready=1, spent=30)
    recover(board.turn(), navy, 4)
    assert (navy.convoys, navy.yards.oil, navy.yards.gas) == (Convoys(ready=31), 0, 0)


@pytest.mark.rule("AT-26")
@pytest.mark.parametrize(
    ("before", "landed", "after"), [(0, 1, 4), (1, 3, 6), (1, 4, 11), (3, 4, 12)]
)
def test_two_oil_make_five_gas_and_britain_holds_from_four_to_twelve(before, landed, after):
    board = Board(gas=True)
    board.cw.yards.gas = before
    for navy in board.state.of():
        recover(board.turn(), navy, landed)
    assert [navy.yards.gas for navy in board.state.of()] == [after, 0, 0, 0]


@pytest.mark.rule("AT-26")
@pytest.mark.parametrize(
    ("gas", "wanted", "taken", "left"),
    [
        (4, "naval", "naval", 0),
        (3, "naval", "combined", 1),
        (1, "naval", "idle", 1),
        (2, "combined", "combined", 0),
        (5, "idle", "idle", 5),
    ],
)
def test_an_action_shrinks_to_the_gas_that_there_is(gas, wanted, taken, left):
    board = Board(gas=True)
    board.cw.yards.gas = gas
    assert (take_action(board.turn(), board.cw, Impulse(wanted)), board.cw.yards.gas) == (
        taken,
        left,
    )
    shrunk = [ActionChanged("commonwealth", 2, taken, for_want_of_gas=True)]
    assert board.events(ActionChanged) == ([] if taken == wanted else shrunk)


def test_an_action_that_the_scenario_gives_no_price_needs_no_gas():
    board = Board(gas=True)
    board.with_tables(fuel=replace(board.rules.scenario.fuel, gas_costs={Impulse.NAVAL: 4}))
    board.cw.yards.gas = 0
    assert take_action(board.turn(), board.cw, Impulse.NAVAL) == "combined"


@pytest.mark.rule("AT-26")
@pytest.mark.parametrize(("option", "british"), [({}, 0), ({"gas": True}, 10)])
def test_only_britain_starts_with_gas(option, british):
    assert [navy.yards.gas for navy in Board(**option).state.of()] == [british, 0, 0, 0]


@pytest.mark.rule("AT-25")
@pytest.mark.parametrize(("delivered", "left", "stock"), [(3, 3, 0), (5, 0, 0), (7, 0, 1)])
def test_half_the_oil_landed_restores_british_units(delivered, left, stock):
    board = Board(2, oil=True)
    board.place(FAEROES, *(unit.name for unit in board.cw.units), box=0)
    board.place(FAEROES, "Gneisenau", box=0, hunt="never")
    (oil,) = board.deliver(delivered).events(Refuelled)
    assert (len(oil.left_spent), board.cw.yards.oil) == (left, stock)
    assert sum(unit.spent for navy in board.state.of() for unit in navy.units) == left


@pytest.mark.rule("AT-26")
def test_british_actions_burn_gas_and_half_the_oil_landed_makes_more():
    board = Board(gas=True).play()
    assert board.cw.yards.gas == 10 - 8 + 2 * 5
    board.cw.yards.gas = 3
    changes = [(each.power, each.taken) for each in board.play().events(ActionChanged)]
    assert changes == [("commonwealth", each) for each in ("combined", "idle", "idle")]


def test_fuel_cannot_be_hoarded_and_a_dry_britain_can_still_mend_its_routes():
    assert Board(oil=True).play().play().cw.yards.oil == 1
    board = Board(gas=True).play().play()
    assert board.cw.yards.gas == 12
    assert board.deliver(0).deliver(0).cw.yards.gas == 4
    assert board.deliver(7).last.delivered == 7
