"""The build list, item by item, and what arrives from the yards."""

import pytest
from msgspec.structs import replace

from pbem.games.atlantic.model.events import Arrived, Bought, Evacuated, Lent, PortsChanged, Skipped
from pbem.games.atlantic.model.orders import RETURN, STAY, Keep, Purchase, Then
from pbem.games.atlantic.model.state import Arrival, Stage
from pbem.games.atlantic.rules import production
from tests.games.atlantic.board import FAEROES, Board


def build(board, points, *purchases, navy=None, rolls=None, **policy):
    """Go down a build list, by default Britain's, with so many points and no British income."""
    navy = navy or board.cw
    navy.yards.build_points, navy.yards.spiral = points, []
    navy.orders.policy = replace(navy.orders.policy, build=purchases, **policy)
    production.produce(board.turn(rolls), delivered=0, build_points_landed=0)
    return [(each.unit, each.cost, each.due) for each in board.events(Bought)]


def skipped(board):
    return [(each.item, each.cost) for each in board.events(Skipped)]


@pytest.mark.rule("AT-27", "AT-29", "AT-30", "AT-106")
@pytest.mark.parametrize(
    ("item", "unit", "cost", "due", "stage"),
    [
        ("convoy point", "", 1, 11, "convoy points"),
        ("pilot", "", 2, 12, "pilot"),
        ("escort", "Escort 5", 2, 12, "unit"),
        ("cruiser", "Colony 1", 1, 13, "hull"),
        ("carrier plane", "carrier plane", 1, 11, "carrier plane"),
        ("light carrier plane", "light carrier plane", 0, 11, "carrier plane"),
        ("Valiant", "Valiant", 3, 10, "unit"),
        ("Iron Duke", "Iron Duke", 3, 15, "unit"),
    ],
)
def test_what_each_item_costs_and_when_it_comes(item, unit, cost, due, stage):
    board = Board(9)
    assert build(board, cost, Purchase(item)) == [(unit, cost, due)]
    assert (board.cw.yards.build_points, board.cw.yards.spiral) == (0, [Arrival(due, stage, unit)])
    assert unit not in board.cw.yards.pool + board.cw.yards.transfer_pool


@pytest.mark.rule("AT-106")
@pytest.mark.parametrize(
    ("item", "points", "bought", "reason"),
    [
        ("convoy point", 9, 6, []),
        ("convoy point", 2, 2, [1]),
        ("escort", 3, 1, [2]),
        ("escort", 99, 2, [None]),
        ("Hood", 3, 0, [4]),
        ("Hood", 99, 1, []),
        ("York", 99, 0, []),
    ],
)
def test_buying_six_stops_at_the_first_that_cannot_be_had(item, points, bought, reason):
    board = Board()
    assert len(build(board, points, Purchase(item, 6))) == bought
    assert skipped(board) == [(item, cost) for cost in reason]


@pytest.mark.rule("AT-106")
def test_a_named_ship_stays_on_the_list_until_it_is_bought():
    board = Board()
    wanted = tuple(map(Purchase, ["Exeter", "Hood", "York", "escort"]))
    build(board, 2, *wanted)
    assert [each.item for each in board.cw.orders.policy.build] == ["Hood", "escort"]


@pytest.mark.rule("AT-106")
def test_a_ship_on_its_way_to_the_transfer_pool_is_skipped_once():
    board = Board()
    board.cw.orders.policy = replace(board.cw.orders.policy, build=(Purchase("Anson", 2),))
    production.produce(board.turn(), delivered=10, build_points_landed=0)
    assert skipped(board) == [("Anson", None)]


@pytest.mark.rule("AT-107")
def test_a_new_boat_needs_only_the_points_for_its_first_cycle():
    board = Board(27)
    assert build(board, 0, Purchase("submarine"), navy=board.germany) == [("U-boat 21", 1, 29)]


@pytest.mark.rule("AT-107")
@pytest.mark.parametrize(
    ("order", "waiting", "cost"), [("complete", "hulls", 2), ("repair", "repairs", 1)]
)
def test_a_hull_pays_for_its_second_cycle_and_a_repair_as_much_as_the_first(order, waiting, cost):
    board = Board()
    setattr(board.cw.yards, waiting, ["Valiant", "Revenge", "Resolution"])
    assert build(board, 2 * cost, Purchase(order, 2)) == [
        ("Valiant", cost, 7),
        ("Revenge", cost, 7),
    ]
    assert (getattr(board.cw.yards, waiting), skipped(board)) == (["Resolution"], [(order, cost)])
    assert board.cw.orders.policy.build == (Purchase(order, 2),)


@pytest.mark.rule("AT-107")
@pytest.mark.parametrize(("points", "left"), [(1, ["Valiant"]), (0, ["Valiant", "Revenge"])])
def test_the_repair_of_one_ship_stays_on_the_list_until_it_is_paid_for(points, left):
    board, order = Board(), Purchase("repair", unit="Revenge")
    board.cw.yards.repairs = ["Valiant", "Revenge"]
    build(board, points, order)
    assert board.cw.yards.repairs == left
    assert board.cw.orders.policy.build == (() if points else (order,))


@pytest.mark.rule("AT-23")
def test_old_planes_are_scrapped_until_one_is_new_enough_or_the_last():
    board = Board(27)
    board.cw.yards.pool = ["Blenheim 1941", "Blenheim 1940", "Blenheim 1939"]
    assert build(board, 2, Purchase("fighter"), rolls={"draw": [1, 2, 1]}) == [
        ("Blenheim 1940", 2, 29)
    ]
    assert (board.cw.yards.pool, board.cw.yards.gone) == ([], ["Blenheim 1939", "Blenheim 1941"])
    assert [(each.label, each.sides) for each in board.dice.thrown()] == [
        (("draw", "commonwealth", 1), 3),
        (("draw", "commonwealth", 2), 2),
        (("draw", "commonwealth", 3), 1),
    ]


@pytest.mark.rule("AT-24")
@pytest.mark.parametrize(
    ("turn", "draws", "keep", "year"),
    [(3, [2, 1], Keep.NEWER, 1940), (3, [1, 1], Keep.OLDER, 1939), (1, [1], Keep.NEWER, 1939)],
)
def test_the_bomber_that_is_kept(turn, draws, keep, year):
    board = Board(turn)
    bought = build(board, 3, Purchase("land bomber"), rolls={"draw": draws}, keep_bomber=keep)
    assert bought == [(f"Wellington {year}", 3, turn + 3)]


@pytest.mark.rule("AT-18")
def test_a_power_lends_no_more_than_it_has():
    board = Board().play(axis={"germany": {"lend": 9}})
    assert board.events(Lent) == [Lent("germany", 2, ordered=9)]
    assert (board.germany.yards.build_points, board.italy.yards.build_points) == (0, 3)


@pytest.mark.rule("AT-19")
@pytest.mark.parametrize(
    ("turn", "saved", "lend", "loan"), [(14, 9, 2, 0), (15, 0, 2, 2), (15, 9, 1, 1), (15, 1, 9, 7)]
)
def test_the_usa_offers_what_is_ordered_out_of_its_savings_and_income(turn, saved, lend, loan):
    board = Board(turn)
    board.usa.yards.build_points = saved
    board.usa.orders.policy = replace(board.usa.orders.policy, lend=lend)
    assert production.american_loan(board.turn()) == loan


@pytest.mark.rule("AT-107")
@pytest.mark.parametrize(
    ("pilots", "flying", "spare"),
    [
        (0, [], 0),
        (1, ["Beaufort 1939"], 0),
        (2, ["Blenheim 1939", "Beaufort 1939"], 0),
        (3, ["Blenheim 1939", "Beaufort 1939"], 1),
    ],
)
def test_each_plane_uses_up_a_pilot_and_the_hardest_hitter_goes_first(pilots, flying, spare):
    board = Board()
    board.cw.yards.reserve = ["Blenheim 1939", "Beaufort 1939"]
    board.cw.yards.pilots = pilots
    board.play()
    assert [unit.name for unit in board.cw.units if board.theatre.is_plane(unit.name)] == flying
    assert board.cw.yards.pilots == spare


@pytest.mark.rule("AT-28", "AT-107")
@pytest.mark.parametrize(
    ("ship", "box", "pilots", "plane", "spare"),
    [
        ("Eagle", None, 2, "carrier plane", 1),
        ("Eagle", None, 0, "", 0),
        ("Eagle", 3, 2, "", 2),
        ("Hood", None, 2, "", 2),
    ],
)
def test_an_empty_carrier_in_port_takes_the_best_plane_and_a_pilot(ship, box, pilots, plane, spare):
    board = Board()
    board.place(FAEROES if box else "Liverpool", ship, box=box, then=Then(STAY if box else RETURN))
    yards = board.cw.yards
    yards.reserve, yards.pilots = [], pilots
    yards.carrier_planes = ["carrier plane", "light carrier plane"]
    assert (board.play().unit(ship).plane, yards.pilots) == (plane, spare)
    assert board.unit("Argus").plane == "light carrier plane"


def test_an_arrival_comes_once_in_its_turn_and_only_its_side_is_told():
    board = Board()
    board.usa.yards.reserve, board.usa.yards.pilots = [], 1
    board.usa.yards.spiral = [Arrival(2, Stage.PILOT), Arrival(3, Stage.UNIT, "Hudson 1940")]
    assert board.play().events(Arrived, "allies", power="usa") == [
        Arrived("usa", Arrival(2, "pilot"))
    ]
    assert board.events(Arrived, "axis", power="usa") == []
    assert (board.usa.yards.pilots, len(board.usa.yards.spiral)) == (2, 1)


@pytest.mark.rule("AT-107")
def test_a_new_plane_goes_to_the_reserve():
    board = Board()
    board.usa.yards.spiral = [Arrival(2, Stage.UNIT, "Hudson 1940")]
    assert (board.play().usa.yards.reserve, board.usa.units) == (["Hudson 1940"], [])


@pytest.mark.rule("AT-60")
def test_a_new_year_adds_each_powers_own_units_once():
    before, first, second = (set(Board(turn).italy.yards.pool) for turn in (2, 3, 4))
    planes = ("Macchi", "Sparviero", "Airone", "Piaggio", "Cicogna")
    assert first - before == second - before == {f"{plane} 1940" for plane in planes}
    assert len(Board(4).italy.yards.pool) == 12


@pytest.mark.rule("AT-12", "AT-13")
@pytest.mark.parametrize(
    ("turn", "changes"),
    [
        (1, [(("Copenhagen",), ())]),
        (2, []),
        (28, [((), ("Brest", "Bordeaux", "Rotterdam", "Antwerp"))]),
    ],
)
def test_everyone_is_told_of_ports_gained_and_lost(turn, changes):
    board = Board(turn).play()
    assert [(each.gained, each.lost) for each in board.events(PortsChanged, "allies")] == changes
    assert board.events(Evacuated) == []
