"""How far a unit can go, and where its orders send it next."""

import pytest

from pbem.games.atlantic.model.orders import RETURN_TO, ForceOrders, Then
from pbem.games.atlantic.model.state import Unit
from pbem.games.atlantic.rules import reach
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, EAST_COAST, FAEROES, Board


def next_voyage(board, name, place, at_box=None, port=None, **orders):
    then = Then(RETURN_TO, port) if port else Then()
    unit, situation = Unit(name, place, at_box), board.state.situation
    return reach.next_voyage(board.theatre, situation, unit, ForceOrders(then=then, **orders))


@pytest.mark.rule("AT-83")
@pytest.mark.parametrize(
    ("ship", "start", "area", "box"),
    [
        ("York", "Liverpool", FAEROES, 4),
        ("York", "Liverpool", EAST_COAST, 3),
        ("York", "Liverpool", "Caribbean", 2),
        ("York", "Liverpool", "Cape Basin", None),
        ("Valiant", "Liverpool", EAST_COAST, 1),
        ("Valiant", "Liverpool", "Caribbean", None),
        ("Valiant", FAEROES, ATLANTIC, 3),
        ("Graf Spee", "Kiel", "Gulf of Guinea", 0),
        ("Graf Spee", "Kiel", "Cape Basin", None),
    ],
)
def test_a_ship_within_its_range_takes_its_move_less_the_areas_entered(ship, start, area, box):
    assert reach.highest_box(Board().theatre, ship, start, area) == box


@pytest.mark.rule("AT-84")
@pytest.mark.parametrize(
    ("plane", "start", "area", "box"),
    [
        ("Warwick 1939", "Liverpool", FAEROES, 4),
        ("Warwick 1939", "Liverpool", ATLANTIC, 2),
        ("Warwick 1939", "Liverpool", EAST_COAST, None),
        ("Warwick 1939", FAEROES, ATLANTIC, None),
        ("Beaufort 1939", "Liverpool", ATLANTIC, 0),
        ("Blenheim 1939", "Liverpool", FAEROES, 1),
        ("Blenheim 1939", "Liverpool", ATLANTIC, None),
        ("Piaggio 1939", "La Spezia", "Cape St Vincent", None),
    ],
)
def test_a_plane_reaches_two_areas_from_a_base_on_the_map(plane, start, area, box):
    assert reach.highest_box(Board().theatre, plane, start, area) == box


@pytest.mark.rule("AT-83", "AT-84")
@pytest.mark.parametrize(
    ("unit", "place", "orders", "voyage"),
    [
        ("York", "Liverpool", {}, None),
        ("York", "Liverpool", {"patrol": EAST_COAST, "box": 4}, ("Liverpool", EAST_COAST, 3)),
        ("York", "Liverpool", {"patrol": EAST_COAST, "box": 1}, ("Liverpool", EAST_COAST, 1)),
        ("York", FAEROES, {"at_box": 0, "patrol": BISCAY}, (FAEROES, BISCAY, 4)),
        ("York", FAEROES, {"at_box": 0, "patrol": FAEROES, "port": "Halifax"}, None),
        ("York", FAEROES, {"at_box": 0, "port": "Halifax"}, None),
        ("Warwick 1939", FAEROES, {"at_box": 3, "patrol": BISCAY}, "airborne"),
    ],
)
def test_a_unit_goes_to_its_patrol(unit, place, orders, voyage):
    assert next_voyage(Board(), unit, place, **orders) == voyage


@pytest.mark.rule("AT-85")
@pytest.mark.parametrize(
    ("unit", "orders", "port"),
    [
        ("York", {"port": "Kingston"}, "Kingston"),
        ("Valiant", {"port": "Kingston"}, "Halifax"),
        ("York", {"port": "Cape Town"}, "Freetown"),
        ("Valiant", {"patrol": "Caribbean"}, "Halifax"),
        ("Blenheim 1939", {"port": "Cape Town"}, "Cape Town"),
        ("Blenheim 1939", {"patrol": "Cape Basin"}, "Cape Town"),
        ("Blenheim 1939", {"cover": (CANADA,)}, "Halifax"),
        ("Blenheim 1939", {"cover": ("Cape Basin", CANADA)}, "Cape Town"),
    ],
)
def test_a_unit_changes_base_towards_what_it_cannot_reach(unit, orders, port):
    assert next_voyage(Board(), unit, "Liverpool", **orders) == ("Liverpool", port, None)


@pytest.mark.rule("AT-85")
@pytest.mark.parametrize(
    ("unit", "orders", "cause"),
    [
        ("York", {"port": "Liverpool"}, None),
        ("York", {"port": "Norfolk"}, "port closed"),
        ("York", {"cover": ("Cape Basin",)}, None),
        ("Blenheim 1939", {}, None),
        ("Blenheim 1939", {"cover": (CANADA, FAEROES)}, None),
        ("Blenheim 1939", {"cover": (CANADA,), "port": "Liverpool"}, None),
        ("Blenheim 1939", {"patrol": "South Atlantic"}, "out of reach"),
    ],
)
def test_a_unit_stays_where_a_change_of_base_would_not_help(unit, orders, cause):
    assert next_voyage(Board(), unit, "Liverpool", **orders) == cause


@pytest.mark.rule("AT-85")
def test_a_ship_in_port_moves_only_to_a_nearer_one_but_a_ship_at_sea_puts_in_anywhere():
    board = Board()
    kept = ("Liverpool", "Plymouth", "Cape Town")
    ports = board.rules.scenario.ports
    board.with_tables(ports=tuple(p for p in ports if p.power != "commonwealth" or p.name in kept))
    assert next_voyage(board, "Valiant", "Liverpool", patrol="Cape Basin") == "out of reach"
    at_sea = next_voyage(board, "Valiant", BISCAY, at_box=1, patrol="Cape Basin")
    assert at_sea == (BISCAY, "Liverpool", None)


@pytest.mark.rule("AT-14", "AT-85")
def test_an_italian_plane_moves_to_france_although_that_is_further_from_its_patrol():
    board = Board(6).at_war("italy")
    voyage = next_voyage(board, "Piaggio 1939", "La Spezia", patrol="Cape St Vincent")
    assert voyage == ("La Spezia", "Brest", None)


@pytest.mark.rule("AT-88")
@pytest.mark.parametrize(
    ("wanted", "port"),
    [(None, "Halifax"), ("Liverpool", "Liverpool"), ("Lagos", "Halifax"), ("Norfolk", "Halifax")],
)
def test_a_ship_returns_to_a_named_port_that_is_friendly_and_in_reach(wanted, port):
    board, ship = Board(), Unit("York", CANADA, 0)
    assert reach.return_port(board.theatre, board.state.situation, ship, wanted) == port
